//! Tensors, and the layouts and views through which cooperative matrices address them.

use super::cooperative::{KHR, check_callback};
use super::expect::*;
use super::facts::KnownType;
use super::memory::{Direction, check_access};
use super::scopes::check_memory_scope;
use super::subject::{Subject, Typed};
use super::types::check_unique;
use crate::binary::Id;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{
    Op, StorageClass as In, TensorAddressingOperands, TensorClampMode, TensorOperands as Bit,
};
use crate::limits;
use crate::module::ConstantValue;

pub const TENSOR: Expect = declared_by(Op::TypeTensorARM);
const LAYOUT: Expect = declared_by(Op::TypeTensorLayoutNV);
const VIEW: Expect = declared_by(Op::TypeTensorViewNV);
const INDEXES: Expect = array_of(&INT, &[]);
const MEMORY: Expect = pointer_in(&[In::Workgroup, In::StorageBuffer, In::PhysicalStorageBuffer]);

signatures! { Op:
    TypeTensorARM (SCALAR.as_type(), INT.constant(), INDEXES.constant()), then(check_type);
    TensorReadARM (TENSOR, INDEXES), then(check_element_access);
    TensorWriteARM (TENSOR, INDEXES, ANY), then(check_element_access);
    TensorQuerySizeARM (TENSOR, INT.constant()) -> INT, then(|subject| {
        let [tensor, dimension] = subject.values()?;
        let rank = rank(tensor)?;
        dimension.value_is(&rules::INDEX_RANGE, |index| index < rank, format_args!("below the rank, {rank}"))
    });

    TypeTensorLayoutNV (INT32, INT32), then(check_addressing_type);
    TypeTensorViewNV (INT32, BOOL, INT32.repeated()), then(check_addressing_type);
    CreateTensorLayoutNV () -> LAYOUT;
    CreateTensorViewNV () -> VIEW;
    TensorLayoutSetDimensionNV | TensorLayoutSetStrideNV | TensorLayoutSetBlockSizeNV | TensorLayoutSliceNV
        (SAME, INT32.repeated()) -> LAYOUT, then(check_one_per_dimension);
    TensorLayoutSetClampValueNV (SAME, INT32) -> LAYOUT;
    TensorViewSetDimensionNV | TensorViewSetStrideNV (SAME, INT32.repeated()) -> VIEW, then(check_one_per_dimension);
    TensorViewSetClipNV (SAME, INT32.repeated()) -> VIEW;
    CooperativeMatrixLoadTensorNV (MEMORY, SAME, LAYOUT) -> KHR, then(check_matrix_access);
    CooperativeMatrixStoreTensorNV (MEMORY, KHR, LAYOUT), then(check_matrix_access);
}

/// The tensor must have a rank. `None` also if specialization decides it.
fn rank(tensor: Typed) -> Option<u64> {
    let rank = tensor.ty.parameters().get(1);
    tensor.is(rank.is_some(), "a tensor with a rank")?;
    tensor.subject.check.integer(Id(*rank?))
}

/// The extents of a tensor type, where they are known.
fn extents<'c>(
    subject: &Subject<'c>,
    tensor: KnownType,
) -> Option<impl Iterator<Item = Option<u64>> + use<'c>> {
    let shape = subject.check.module.constant(Id(*tensor.parameters().get(2)?))?;
    let ConstantValue::Composite(extents) = &shape.value else { return None };
    (!shape.is_specializable)
        .then(|| extents.elements().iter().take(limits::TENSOR_RANK).map(ConstantValue::to_u64))
}

fn check_type(subject: &Subject) -> Option<()> {
    let tensor = subject.check.known_type(subject.instruction.result_id()?)?;
    if let Some([_, rank]) = subject.operands() {
        rank.value_is(&rules::TYPE_PARAMETER, |rank| rank > 0, "at least 1")?;
    }
    if let Some([_, rank, shape]) = subject.operands() {
        let shape = shape.value()?;
        shape.is(rank.integer().is_none_or(|rank| shape.ty.may_have(rank as u32)), "as long as the rank")?;
        let has_zero =
            extents(subject, tensor).is_some_and(|mut extents| extents.any(|extent| extent == Some(0)));
        shape.ensure(
            &rules::TYPE_PARAMETER,
            !has_zero,
            format_args!("cannot have an extent of 0 in {shape}"),
        )?;
    }
    check_unique(subject)
}

/// A constant tensor lists the slices along its outermost dimension.
pub fn check_constant(subject: &Subject) -> Option<()> {
    let result = subject.result()?;
    result.is(result.ty.parameters().len() == 3, "a tensor with a shape")?;
    let (element, own): (_, Vec<_>) = (result.ty.element()?, extents(subject, result.ty)?.collect());
    let (wanted, given) = ((*own.first()?)?, subject.all_operands().len() as u64);
    let complaint = format_args!("needs {wanted} constituents for {}, but is given {given}", result.ty);
    subject.ensure(&rules::CONSTITUENT_COUNT, given == wanted, complaint)?;
    for slice in subject.all_operands() {
        let slice = slice.value()?;
        if own.len() == 1 {
            slice.has_type(element, "like the elements of its result")?;
            continue;
        }
        let is_slice = slice.ty.opcode == Op::TypeTensorARM
            && slice.ty.element() == Some(element)
            && extents(subject, slice.ty)
                .is_some_and(|inner| inner.take(limits::TENSOR_RANK - 1).eq(own[1..].iter().copied()));
        slice.is(is_slice, format_args!("a tensor like {} without its first dimension", result.ty))?;
    }
    Some(())
}

fn check_element_access(subject: &Subject) -> Option<()> {
    let [tensor, coordinates] = subject.values()?;
    let (data, mask) = match subject.result() {
        Some(result) => (result, coordinates.next()),
        None => (coordinates.next()?.value()?, coordinates.next()?.next()),
    };
    let element = tensor.ty.element()?;
    let holds = data.ty == element || data.ty.opcode == Op::TypeArray && data.ty.element()? == element;
    data.is(holds, format_args!("{element} or an array of it, like the elements of {tensor}"))?;
    let rank = rank(tensor)?;
    coordinates
        .is(coordinates.ty.may_have(rank as u32), format_args!("an array of {rank}, the rank of {tensor}"))?;
    let Some(mask) = mask else { return Some(()) };
    let mut parameters = std::iter::successors(mask.next(), |operand| operand.next());
    let has = |bit: Bit| mask.word & bit.0 != 0;
    for (bit, is_for_reads) in [
        (Bit::OutOfBoundsValueARM, true),
        (Bit::MakeElementAvailableARM, false),
        (Bit::MakeElementVisibleARM, true),
    ] {
        if !has(bit) {
            continue;
        }
        let is_allowed = is_for_reads == subject.result_type.is_some();
        mask.ensure(&rules::MEMORY_OPERANDS, is_allowed, format_args!("cannot have the {bit} operand"))?;
        if bit == Bit::OutOfBoundsValueARM {
            let value = parameters.next()?.value()?;
            value
                .advisory_if(value.ty.element() == Some(element))
                .has_type(element, format_args!("like the elements of {tensor}"))?;
        } else {
            let complaint = format_args!("has {bit}, and so needs NonPrivateElementARM too");
            mask.ensure(&rules::MEMORY_OPERANDS, has(Bit::NonPrivateElementARM), complaint)?;
            check_memory_scope(parameters.next()?.advisory())?;
        }
    }
    Some(())
}

fn check_addressing_type(subject: &Subject) -> Option<()> {
    let [dimensions, second] = subject.operands()?;
    dimensions.value_is(&rules::TYPE_PARAMETER, |count| (1..=5).contains(&count), "1 to 5")?;
    if subject.opcode == Op::TypeTensorLayoutNV {
        second.value_is(
            &rules::TYPE_PARAMETER,
            |mode| TensorClampMode(mode as u32).entry().is_some(),
            "a clamp mode",
        )?;
    } else if let Some(count) = dimensions.integer() {
        let mut order: Vec<_> =
            subject.all_operands().skip(2).map(|index| index.integer()).collect::<Option<_>>()?;
        order.sort_unstable();
        let complaint = format_args!("needs a permutation of its {count} dimensions");
        subject.ensure(&rules::TYPE_PARAMETER, order.into_iter().eq(0..count), complaint)?;
    }
    check_unique(subject)
}

fn dimension_count(typed: Typed) -> Option<u64> {
    typed.subject.check.integer(Id(*typed.ty.parameters().first()?))
}

fn check_one_per_dimension(subject: &Subject) -> Option<()> {
    let result = subject.result()?;
    // A slice has an offset and a span for each.
    let wanted = dimension_count(result)? * if subject.opcode == Op::TensorLayoutSliceNV { 2 } else { 1 };
    let given = subject.all_operands().len() as u64 - 1;
    let complaint = format_args!("needs {wanted} values for {}, but is given {given}", result.ty);
    subject.ensure(&rules::ARGUMENT_COUNT, given == wanted, complaint)
}

fn check_matrix_access(subject: &Subject) -> Option<()> {
    let [pointer, matrix, layout] = subject.values()?;
    let direction = if subject.result_type.is_some() { Direction::Read } else { Direction::Write };
    let mask = check_access(&[pointer], layout.next(), direction, None)??;
    let mut parameters = std::iter::successors(mask.next(), |operand| operand.next());
    if mask.word & TensorAddressingOperands::TensorView.0 != 0 {
        parameters.next()?.expect(VIEW)?;
    }
    let Some(decode) = parameters.next() else { return Some(()) };
    mask.ensure(&rules::MEMORY_OPERANDS, direction == Direction::Read, "cannot have the DecodeFunc operand")?;
    let is_coordinate = |ty: KnownType| {
        array_of(&INT32, &[]).accepts(ty, subject) == Some(true)
            && dimension_count(layout).is_none_or(|count| ty.may_have(count as u32))
    };
    let fits = |parameters: &[KnownType]| {
        matches!(*parameters, [block, outer, inner]
            if block.storage_class == Some(In::PhysicalStorageBuffer) && is_coordinate(outer) && is_coordinate(inner))
    };
    check_callback(decode, matrix.ty.component(), fits, "a physical pointer and two arrays of coordinates")
}
