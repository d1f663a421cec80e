//! Access chains and array lengths.

use super::composites::check_index_count;
use super::expect::*;
use super::facts::{Contents, KnownType, Scalars};
use super::memory::is_in_uniform_block;
use super::subject::{Operand, Subject, Typed};
use super::uses::{is_logical_pointer, is_variable_pointer};
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, Op, RawAccessChainOperands, StorageClass};

const TYPED: Expect = declared_by(Op::TypePointer);
const UNTYPED: Expect = declared_by(Op::TypeUntypedPointerKHR);
const BUFFER_POINTER: Expect =
    pointer_in(&[StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer, StorageClass::Uniform]);

signatures! { Op:
    AccessChain | InBoundsAccessChain (TYPED) -> TYPED, then(check_chain);
    PtrAccessChain (TYPED, INT) -> TYPED, then(check_chain);
    InBoundsPtrAccessChain (TYPED, INT.advisory()) -> TYPED, then(check_chain);
    UntypedAccessChainKHR | UntypedInBoundsAccessChainKHR (TYPE, POINTER) -> UNTYPED, then(check_chain);
    UntypedPtrAccessChainKHR | UntypedInBoundsPtrAccessChainKHR (TYPE, POINTER, INT) -> UNTYPED, then(check_chain);
    RawAccessChainNV (POINTER.advisory(), INT.constant(), INT32, INT32) -> BUFFER_POINTER, then(check_raw_chain);
    ArrayLength (pointer_to(&declared_by(Op::TypeStruct), &[])) -> UINT.bits(&[32, 64]), then(check_length);
    UntypedArrayLengthKHR (declared_by(Op::TypeStruct).as_type(), UNTYPED) -> UINT.bits(&[32, 64]), then(check_length);
}

/// The type that an instruction starts from, and its pointer. The untyped forms name that type first.
fn base<'c>(subject: &'c Subject<'c>, is_untyped: bool) -> Option<(KnownType<'c>, Typed<'c>)> {
    let [first] = subject.operands()?;
    if is_untyped {
        let base_type = first.as_type()?;
        base_type.is(!base_type.ty.is_pointer(), "something other than a pointer")?;
        return Some((base_type.ty, first.next()?.value()?));
    }
    let pointer = first.value()?;
    pointer.expect(TYPED)?;
    Some((pointer.ty.element()?, pointer))
}

fn check_chain(subject: &Subject) -> Option<()> {
    let result = subject.result()?;
    let is_untyped = result.ty.opcode == Op::TypeUntypedPointerKHR;
    let (mut ty, base) = base(subject, is_untyped)?;
    let class = base.ty.storage_class?;
    result.is(result.ty.storage_class == Some(class), format_args!("a pointer in {class}, like {base}"))?;
    let has_element = matches!(
        subject.opcode,
        Op::PtrAccessChain
            | Op::InBoundsPtrAccessChain
            | Op::UntypedPtrAccessChainKHR
            | Op::UntypedInBoundsPtrAccessChainKHR
    );
    if has_element {
        check_element(base, ty)?;
    }
    let indexes = subject.all_operands().skip(1 + usize::from(is_untyped) + usize::from(has_element));
    check_index_count(subject, indexes.len(), 0, subject.check.options.max_access_chain_indexes)?;
    for index in indexes {
        ty = step(ty, index, base)?;
    }
    let expected = format_args!("a pointer to {ty}, which is what the indexes select in {base}");
    result.is(is_untyped || result.ty.element()? == ty, expected)
}

#[inline]
fn step<'c>(ty: KnownType<'c>, index: Operand<'c>, base: Typed) -> Option<KnownType<'c>> {
    let index = index.expect(INT)?;
    let is_indexable = ty.is_composite() || ty.opcode == Op::TypeNodePayloadArrayAMDX;
    index.ensure(
        &rules::INDEX_RANGE,
        is_indexable,
        format_args!("indexes into {ty}, which is not a composite"),
    )?;
    let value = index.integer();
    if ty.opcode != Op::TypeStruct {
        let is_negative = index.ty.scalar == Scalars::SIGNED
            && value.is_some_and(|value| value >> (index.ty.width.clamp(1, 64) - 1) & 1 == 1)
            && is_logical_pointer(base.subject.check, base.ty);
        let complaint =
            format_args!("has the negative index {index}, which logical addressing does not allow");
        index.ensure(&rules::INDEX_RANGE, !is_negative, complaint)?;
        return ty.element();
    }
    let complaint = format_args!("needs an OpConstant to select a member of {ty}, and {index} is not one");
    index.ensure(&rules::CONSTANT_OPERAND, value.is_some(), complaint)?;
    let (member, count) = (value?, ty.count?);
    let complaint = format_args!("selects member {member} of {ty}, which has only {count}");
    index.ensure(&rules::INDEX_RANGE, member < count.into(), complaint)?;
    ty.part(member as u32)
}

/// The base of a chain with an Element operand counts as an element of an array.
fn check_element(base: Typed, element_type: KnownType) -> Option<()> {
    let (check, class) = (base.subject.check, base.ty.storage_class?);
    let is_allowed = matches!(
        class,
        StorageClass::Workgroup | StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer
    );
    base.is_by(
        &rules::POINTER_CHAIN_CLASS,
        is_allowed,
        "a pointer in Workgroup, StorageBuffer or PhysicalStorageBuffer",
    )?;
    let is_in_matrix = element_type.contents.contains(Contents::MATRIX) && is_logical_pointer(check, base.ty);
    let complaint = format_args!("makes a variable pointer to {element_type}, which is or contains a matrix");
    base.ensure(&rules::VARIABLE_POINTER, !is_in_matrix, complaint)?;
    if element_type.is_block {
        base.next()?.value_is(
            &rules::OPERAND_VALUE,
            |element| element == 0,
            "0, since the base is a block",
        )?;
    }
    let is_laid_out = match class {
        StorageClass::Workgroup => check.has(Capability::WorkgroupMemoryExplicitLayoutKHR),
        StorageClass::PhysicalStorageBuffer | StorageClass::StorageBuffer => true,
        class => matches!(class, StorageClass::Uniform | StorageClass::PushConstant),
    };

    let needs_stride = is_laid_out && check.has(Capability::Shader);
    base.is(base.ty.has_array_stride || !needs_stride, "of a pointer type with an ArrayStride")
}

fn check_raw_chain(subject: &Subject) -> Option<()> {
    let ([_, stride, _, offset], result) = (subject.values()?, subject.result()?);
    let pointee = result.ty.element()?;
    result.is(
        !matches!(pointee.opcode, Op::TypeArray | Op::TypeMatrix | Op::TypeStruct),
        "a pointer to a scalar or vector",
    )?;
    stride.made_by(Op::Constant)?;
    let Some(mask) = offset.next() else { return Some(()) };
    let per_element = mask.word & RawAccessChainOperands::RobustnessPerElementNV.0 != 0;
    if per_element {
        stride.value_is(
            &rules::OPERAND_VALUE,
            |stride| stride != 0,
            "above 0 with RobustnessPerElementNV",
        )?;
    }
    let most = u32::from(result.ty.storage_class != Some(StorageClass::PhysicalStorageBuffer));
    let expected = if most == 0 { "None for a physical pointer" } else { "one kind of robustness at most" };
    mask.literal_is(&rules::MEMORY_OPERANDS, mask.word.count_ones() <= most, expected)
}

fn check_length(subject: &Subject) -> Option<()> {
    let (block, pointer) = base(subject, subject.opcode == Op::UntypedArrayLengthKHR)?;
    let (member, last) = (pointer.next()?, block.count?.saturating_sub(1));
    let complaint = format_args!("cannot measure an array through the variable pointer {pointer}");
    pointer.ensure(&rules::VARIABLE_POINTER, !is_variable_pointer(pointer), complaint)?;
    let ends_in_array = block.part(last).is_some_and(|last| last.opcode == Op::TypeRuntimeArray);
    pointer.is(ends_in_array, "a pointer to a struct that ends in a runtime array")?;
    member.literal_is(
        &rules::INDEX_RANGE,
        member.word == last,
        format_args!("{last}, the last member of {block}"),
    )?;
    let complaint = format_args!("cannot measure an array in {pointer}, which is a uniform buffer");
    pointer.ensure(&rules::UNIFORM_ARRAY_LENGTH, !is_in_uniform_block(pointer), complaint)
}
