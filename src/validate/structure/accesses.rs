//! What instructions do with global memory, where that depends on the variable or on a layout.

use super::layouts::Layouts;
use super::rules;
use crate::analysis::AccessChain;
use crate::binary::{Id, Instruction, TypeId, views};
use crate::grammar::{Capability, ExecutionModel, Op, StorageClass as S};
use crate::module::Type;
use crate::validate::checker::{Checker, Site};
use crate::validate::stages::Requirement;

/// Without one of these, no rule here can be broken.
const CAPABILITIES: [Capability; 4] = [
    Capability::PhysicalStorageBufferAddresses,
    Capability::UntypedPointersKHR,
    Capability::MeshShadingEXT,
    Capability::TileShadingQCOM,
];

static NOT_IN_MESH: Requirement = Requirement {
    rule: &rules::MESH_OUTPUT_READ,
    holds: |stage| stage.model != ExecutionModel::MeshEXT,
    needs: "a stage that can read its outputs, which MeshEXT cannot",
};

pub fn check(check: &Checker, layouts: &mut Layouts) {
    if !CAPABILITIES.iter().any(|&capability| check.has(capability)) {
        return;
    }
    for function in check.module.function_table().keys() {
        check.module.function_instructions(function).scan_each(|instruction| {
            if check.is_faulty(instruction) {
                return;
            }
            if let Some((type_id, class)) = laid_out_type(check, instruction).filter(|_| check.is_vulkan()) {
                layouts.check_memory(type_id, class, instruction);
            }
            if let Some(views::Load { pointer, .. }) = instruction.view() {
                if check.module.storage_class(pointer) == Some(S::Output) {
                    check.require(instruction, NOT_IN_MESH);
                }
            } else if (Op::ImageQueryFormat.0..=Op::ImageQuerySamples.0).contains(&instruction.opcode().0) {
                check_query(check, instruction);
            }
        });
    }
}

/// The type as which an address or an untyped pointer sees memory, which no variable declares.
fn laid_out_type(check: &Checker, instruction: Instruction) -> Option<(TypeId, S)> {
    let module = check.module;
    let untyped = |pointer: Id, type_id| {
        module.pointee(pointer).is_none().then_some((type_id?, module.storage_class(pointer)?))
    };
    let of_access = match (instruction.view(), instruction.view(), instruction.view(), instruction.view()) {
        (Some(AccessChain { declared_type: Some(type_id), base, .. }), ..) => {
            Some((type_id, module.storage_class(base)?))
        }
        (_, Some(views::UntypedArrayLength { structure, pointer, .. }), ..) => {
            untyped(pointer, Some(structure))
        }
        (_, _, Some(views::Load { pointer, .. }), _) => untyped(pointer, instruction.result_type()),
        (.., Some(views::Store { pointer, object, .. })) => untyped(pointer, module.type_of(object)),
        _ => None,
    };
    of_access.or_else(|| match module.get_type(instruction.result_type()?)? {
        Type::Pointer { storage_class: class @ S::PhysicalStorageBuffer, pointee } => Some((pointee?, class)),
        _ => None,
    })
}

fn check_query(check: &Checker, query: Instruction) -> Option<()> {
    let views::Unary { operand } = query.view()?;
    let root = check.module.pointer_root(operand);
    if check.module.storage_class(root)? == S::TileAttachmentQCOM {
        let message =
            format!("{} cannot ask about {}, which is a tile attachment", query.opcode(), check.name(root));
        check.fail(&rules::TILE_ATTACHMENT_QUERY, Site::id(query, operand), message);
    }
    None
}
