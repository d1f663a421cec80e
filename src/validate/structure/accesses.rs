//! What instructions do with global memory, where that depends on the variable or on a layout.

use super::layouts::Layouts;
use super::summaries::Summaries;
use super::{per_view, rules, volatility};
use crate::analysis::AccessChain;
use crate::binary::{FunctionIndex, Id, Instruction, TypeId, views};
use crate::grammar::{Capability, Decoration, ExecutionModel, Op, StorageClass as S};
use crate::module::{Grade, Type};
use crate::validate::checker::{Checker, Site};
use crate::validate::stages::Requirement;

/// Without one of these, no rule here can be broken.
const CAPABILITIES: [Capability; 8] = [
    Capability::PhysicalStorageBufferAddresses,
    Capability::UntypedPointersKHR,
    Capability::MeshShadingEXT,
    Capability::MeshShadingNV,
    Capability::PerViewAttributesNV,
    Capability::RayTracingKHR,
    Capability::RayTracingNV,
    Capability::TileShadingQCOM,
];

static NOT_IN_MESH: Requirement = Requirement {
    rule: &rules::MESH_OUTPUT_READ,
    holds: |stage| stage.model != ExecutionModel::MeshEXT,
    needs: "a stage that can read its outputs, which MeshEXT cannot",
};

pub fn check(check: &Checker, summaries: &Summaries, layouts: &mut Layouts) {
    if !CAPABILITIES.iter().any(|&capability| check.has(capability)) {
        return;
    }
    let module = check.module;
    let has_addresses = check.is_vulkan()
        && (check.has(Capability::PhysicalStorageBufferAddresses)
            || check.has(Capability::UntypedPointersKHR));
    let mut heap_layouts = None;
    for function in module.function_table().keys() {
        module.function_instructions(function).scan_unless(Grade::ROUTINE, |instruction| {
            if check.is_faulty(instruction) {
                return;
            }
            if has_addresses && let Some((type_id, class)) = laid_out_type(check, instruction) {
                layouts.check_memory(type_id, class, instruction);
            }
            if let Some(load @ views::Load { pointer, .. }) = instruction.view() {
                match module.storage_class(pointer) {
                    Some(S::Output) => check.require(instruction, NOT_IN_MESH),
                    Some(S::Input) => _ = volatility::check_load(check, instruction, load),
                    _ => {}
                }
            } else if let Some(chain @ AccessChain { base, .. }) = instruction.view() {
                _ = match module.storage_class(base) {
                    Some(S::Input | S::Output) => per_view::check_view_index(check, instruction, chain),
                    Some(S::PhysicalStorageBuffer) => check_row_major(check, function, instruction, chain),
                    _ => None,
                };
            } else if instruction.opcode() == Op::BufferPointerEXT {
                let rule = Some(&rules::BUFFER_POINTER_LAYOUT);
                let layouts = heap_layouts.get_or_insert_with(|| Layouts::new(check, summaries, rule));
                if let Some(Type::Pointer { storage_class, pointee: Some(pointee) }) =
                    instruction.result_type().and_then(|id| module.get_type(id))
                {
                    layouts.check_memory(pointee, storage_class, instruction);
                }
            } else if (Op::ImageQueryFormat.0..=Op::ImageQuerySamples.0).contains(&instruction.opcode().0) {
                check_query(check, instruction);
            }
        });
    }
}

/// A column of a row-major matrix is not in one piece, which an address alone cannot say.
fn check_row_major(
    check: &Checker,
    function: FunctionIndex,
    instruction: Instruction,
    chain: AccessChain,
) -> Option<()> {
    let (module, pointer) = (check.module, instruction.result_id()?);
    let mut is_row_major = false;
    chain.steps(module).find(|step| {
        if let Some(member) = step.member {
            is_row_major = module.member_decoration(step.composite, member, Decoration::RowMajor).is_some();
        }
        is_row_major && matches!(module.get_type(step.composite), Some(Type::Matrix { .. }))
    })?;
    let only_accesses = |user: &Instruction| match user.view() {
        Some(views::Store { object, .. }) => object != pointer,
        None => user.opcode() == Op::Load || module.is_debug_information(*user),
    };
    let user =
        module.use_lists(function).users(pointer).map(|it| module.at(it)).find(|it| !only_accesses(it))?;
    let message = format!(
        "{} uses {}, which points into a RowMajor matrix, and so is only for OpLoad and OpStore",
        user.opcode(),
        check.name(pointer)
    );
    let finding = check.finding(&rules::ROW_MAJOR_POINTER, Site::id(user, pointer), message);
    check.report(finding.related(instruction, "The pointer is made here"));
    None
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
