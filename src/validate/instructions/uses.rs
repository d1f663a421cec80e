//! Values that only some instructions may take or make: logical pointers, sampled images and encoded floats.

use super::facts::{Contents, KnownType};
use super::subject::{Operand, Typed};
use crate::analysis::AccessChain;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{AddressingModel, Capability, Class, Op, StorageClass};
use crate::module::Type;
use crate::validate::checker::Checker;

#[inline(always)]
pub fn check_operand(value: Typed) -> Option<()> {
    let special = Contents::POINTER | Contents::SAMPLED_IMAGE | Contents::ENCODED_FLOAT;
    let is_plain = !value.ty.contents.intersects(special);
    if is_plain { Some(()) } else { check_special_operand(value.enforced()) }
}

fn check_special_operand(value: Typed) -> Option<()> {
    let opcode = value.subject.opcode;
    if value.ty.is_pointer() {
        return check_pointer_operand(value);
    }
    if value.ty.opcode == Op::TypeSampledImage && value.definition()?.opcode() == Op::SampledImage {
        let complaint = format_args!("cannot take {value}, because it comes from OpSampledImage");
        value.ensure(&rules::SAMPLED_IMAGE_USE, !matches!(opcode, Op::Phi | Op::Select), complaint)?;
        let is_in_block = value.subject.context.label.get()?.0 < value.definition()?.index();
        let complaint = format_args!("must be in the same block as the OpSampledImage that makes {value}");
        value.ensure(&rules::SAMPLED_IMAGE_USE, is_in_block, complaint)?;
    }
    if value.ty.encoding.is_some() {
        let complaint = format_args!("has no arithmetic for {}: convert {value} first", value.ty.component());
        let is_tolerated =
            value.subject.is_advisory || matches!(opcode, Op::FmaKHR | Op::GroupNonUniformFMax);
        value.advisory_if(is_tolerated).ensure(
            &rules::ENCODED_FLOAT_USE,
            takes_encoded_floats(opcode),
            complaint,
        )?;
    }
    Some(())
}

fn takes_encoded_floats(opcode: Op) -> bool {
    match opcode {
        Op::Dot | Op::Select | Op::CooperativeMatrixMulAddKHR | Op::CooperativeMatrixReduceNV => true,
        _ => matches!(
            opcode.class(),
            Class::Memory
                | Class::Composite
                | Class::Conversion
                | Class::ConstantCreation
                | Class::Function
                | Class::ControlFlow
                | Class::Tensor
                | Class::Miscellaneous
                | Class::Reserved
        ),
    }
}

/// Whether it is a pointer with no numeric value, to which the rules of logical addressing apply.
pub fn is_logical_pointer(check: &Checker, ty: KnownType) -> bool {
    ty.storage_class.is_some_and(|class| class != StorageClass::PhysicalStorageBuffer)
        && has_logical_rules(check)
}

pub fn has_logical_rules(check: &Checker) -> bool {
    matches!(check.addressing_model, AddressingModel::Logical | AddressingModel::PhysicalStorageBuffer64)
        && !check.options.relax_logical_pointer
}

/// Whether the module may choose among pointers of this storage class at run time.
pub fn allows_variable_pointers(check: &Checker, class: StorageClass) -> bool {
    match class {
        StorageClass::StorageBuffer => check.has(Capability::VariablePointersStorageBuffer),
        StorageClass::Workgroup => check.has(Capability::VariablePointers),
        _ => false,
    }
}

/// Whether it is a logical pointer that is chosen at run time.
pub fn is_variable_pointer(pointer: Typed) -> bool {
    let check = pointer.subject.check;
    let root = check.module.definition(check.module.pointer_root(pointer.id()));
    is_logical_pointer(check, pointer.ty)
        && root.is_some_and(|root| {
            matches!(root.opcode(), Op::Select | Op::Phi | Op::FunctionCall | Op::Load | Op::ConstantNull)
        })
}

pub fn check_variable_pointer(pointer: Typed, ty: KnownType, verb: &str) -> Option<()> {
    let class = ty.storage_class?;
    let reason = match class {
        StorageClass::StorageBuffer => "that needs the VariablePointersStorageBuffer capability",
        StorageClass::Workgroup => "that needs the VariablePointers capability",
        _ => "with logical addressing, only StorageBuffer and Workgroup pointers can vary",
    };
    let is_allowed = allows_variable_pointers(pointer.subject.check, class);
    pointer.ensure(
        &rules::VARIABLE_POINTER,
        is_allowed,
        format_args!("{verb} a pointer in {class}: {reason}"),
    )
}

pub fn check_is_not_logical_pointer(operand: Operand) -> Option<()> {
    let check = operand.subject.check;
    let ty = check.module.type_of(operand.id()).and_then(|ty| check.known_type(ty));
    let complaint = format_args!("cannot take the pointer {operand} with logical addressing");
    operand.ensure(&rules::LOGICAL_POINTER, !ty.is_some_and(|ty| is_logical_pointer(check, ty)), complaint)
}

fn check_pointer_operand(pointer: Typed) -> Option<()> {
    let (check, opcode) = (pointer.subject.check, pointer.subject.opcode);
    match opcode {
        Op::AccessChain | Op::CopyObject | Op::ExtInst | Op::FunctionCall => Some(()),
        Op::Load | Op::Store => {
            let is_undefined =
                pointer.definition()?.opcode() == Op::Undef && is_logical_pointer(check, pointer.ty);
            pointer.ensure(
                &rules::LOGICAL_POINTER,
                !is_undefined,
                format_args!("cannot take the undefined pointer {pointer}"),
            )
        }
        _ if !is_logical_pointer(check, pointer.ty) => Some(()),
        Op::PtrAccessChain => check_is_outside_matrices(pointer),
        Op::Select | Op::Phi | Op::ReturnValue => {
            check_variable_pointer(pointer, pointer.ty, "takes")?;
            check_is_outside_matrices(pointer)
        }
        Op::Bitcast if check.has(Capability::UntypedPointersKHR) => Some(()),
        _ if matches!(opcode.class(), Class::Composite | Class::Conversion | Class::NonUniform) => {
            check_is_not_logical_pointer(*pointer)
        }
        _ => Some(()),
    }
}

#[inline(always)]
pub fn check_result(result: Typed) -> Option<()> {
    if result.ty.is_pointer() { check_pointer_result(result.enforced()) } else { Some(()) }
}

fn check_pointer_result(result: Typed) -> Option<()> {
    let check = result.subject.check;
    match result.subject.opcode {
        Op::AccessChain
        | Op::InBoundsAccessChain
        | Op::UntypedAccessChainKHR
        | Op::UntypedInBoundsAccessChainKHR
        | Op::RawAccessChainNV
        | Op::Variable
        | Op::UntypedVariableKHR
        | Op::FunctionParameter
        | Op::ImageTexelPointer
        | Op::UntypedImageTexelPointerEXT
        | Op::BufferPointerEXT
        | Op::AllocateNodePayloadsAMDX
        | Op::CopyObject
        | Op::Undef => Some(()),
        _ if !is_logical_pointer(check, result.ty) => Some(()),
        Op::Function => check_variable_pointer(result, result.ty, "returns"),
        Op::Select
        | Op::Phi
        | Op::FunctionCall
        | Op::PtrAccessChain
        | Op::UntypedPtrAccessChainKHR
        | Op::Load
        | Op::ConstantNull => {
            check_variable_pointer(result, result.ty, "makes")?;
            check_variable_pointee(result)
        }
        _ => result.ensure(&rules::LOGICAL_POINTER, false, "cannot make a pointer with logical addressing"),
    }
}

fn check_is_outside_matrices(pointer: Typed) -> Option<()> {
    let module = pointer.subject.check.module;
    let pointers = std::iter::once(pointer.id()).chain(module.derivations(pointer.id()).map(|it| it.base));
    let mut steps = pointers
        .filter_map(|id| module.definition(id)?.view::<AccessChain>())
        .flat_map(|chain| chain.steps(module));
    let is_inside = steps.any(|step| matches!(module.get_type(step.composite), Some(Type::Matrix { .. })));
    pointer.ensure(
        &rules::VARIABLE_POINTER,
        !is_inside,
        format_args!("makes a variable pointer of {pointer}, which points into a matrix"),
    )
}

/// Without `VariablePointers`, a choice among pointers stays within one buffer.
pub fn check_same_buffer<'c>(choices: impl Iterator<Item = Typed<'c>>) -> Option<()> {
    let mut first = None;
    for choice in choices {
        let check = choice.subject.check;
        if choice.ty.storage_class != Some(StorageClass::StorageBuffer)
            || check.has(Capability::VariablePointers)
            || !has_logical_rules(check)
        {
            return Some(());
        }
        let Some(variable) = check.module.variable(check.module.pointer_root(choice.id())) else { continue };
        if *first.get_or_insert(variable.id) != variable.id {
            choice.needs(Capability::VariablePointers, "between pointers into different buffers")?;
        }
    }
    Some(())
}

fn check_variable_pointee(result: Typed) -> Option<()> {
    let Some(pointee) = result.ty.element() else { return Some(()) };
    let complaint = format_args!("makes a variable pointer to {pointee}, which is or contains a matrix");
    result.ensure(&rules::VARIABLE_POINTER, !pointee.contents.contains(Contents::MATRIX), complaint)?;
    let is_block_array = pointee.is_array() && pointee.element()?.is_block;
    let complaint = format_args!("makes a variable pointer to {pointee}, which is an array of blocks");
    result.ensure(&rules::VARIABLE_POINTER, !is_block_array, complaint)
}
