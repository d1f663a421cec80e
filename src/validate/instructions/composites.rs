//! Instructions that build composites and take them apart.

use super::expect::*;
use super::facts::{KnownType, Shapes};
use super::subject::{Operand, Subject, Typed};
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, Class, Op};
use crate::limits;

const VECTOR_LIKE_RESULT: Expect = SCALAR.vector().made_like(RESULT);

signatures! { Op:
    VectorExtractDynamic (VECTOR_LIKE_RESULT, INT) -> SCALAR;
    VectorInsertDynamic (SAME, COMPONENT_OF_RESULT, INT) -> SCALAR.vector();
    VectorShuffle (VECTOR_LIKE_RESULT, VECTOR_LIKE_RESULT) -> SCALAR.vector(), then(check_shuffle);
    CompositeConstruct (), then(check_construct);
    CompositeConstructReplicateEXT (ANY), then(check_replicate);
    CompositeExtract (ANY), then(check_extract);
    CompositeInsert (ANY, SAME), then(check_insert);
    CopyObject (SAME), then(|subject| is_not_void(subject.result()?));
    FreezeKHR (SAME), advisory();
    CopyLogical (ANY), then(check_logical_copy);
}

pub fn is_not_void(typed: Typed) -> Option<()> {
    typed.is(typed.ty.opcode != Op::TypeVoid, "something other than void")
}

fn check_shuffle(subject: &Subject) -> Option<()> {
    const UNDEFINED: u32 = u32::MAX;
    let ([first, second], result) = (subject.values()?, subject.result()?);
    let components = subject.all_operands().skip(2);
    let count = components.len() as u32;
    result.is(
        result.ty.may_have(count),
        format_args!("a vector of {count} components, one for each selected"),
    )?;
    let total = first.ty.count?.saturating_add(second.ty.count?);
    for component in components {
        let index = component.word;
        let complaint =
            format_args!("selects component {index}, but {first} and {second} have only {total} together");
        component.ensure(&rules::INDEX_RANGE, index < total || index == UNDEFINED, complaint)?;
    }
    Some(())
}

fn check_construct(subject: &Subject) -> Option<()> {
    let result = subject.result()?;
    if result.ty.shape != Shapes::VECTOR {
        return check_constituents(subject);
    }
    let mut total = Some(0_u32);
    for constituent in subject.all_operands() {
        let count = constituent.expect(SCALARS.made_like(RESULT))?.ty.count;
        total = total.zip(count).map(|(total, count)| total.saturating_add(count));
    }
    let has_several = subject.all_operands().len() >= 2 || result.ty.opcode == Op::TypeVectorIdEXT;
    subject.ensure(&rules::CONSTITUENT_COUNT, has_several, "needs at least two constituents for a vector")?;
    let (wanted, total) = (result.ty.count?, total?);
    let complaint = format_args!("needs {wanted} components for {}, but is given {total}", result.ty);
    subject.ensure(&rules::CONSTITUENT_COUNT, total == wanted, complaint)
}

fn is_constructible(result: Typed) -> Option<()> {
    result.is(result.ty.is_composite(), "a vector, a matrix, an array or a struct")?;
    let is_constant = result.subject.opcode.class() == Class::ConstantCreation;
    result.advisory_if(is_constant).is(result.ty.opcode != Op::TypeRuntimeArray, "of a known length")
}

/// There is one constituent for each part of the result, and of its type.
pub fn check_constituents(subject: &Subject) -> Option<()> {
    let result = subject.result()?;
    is_constructible(result)?;
    let given = subject.all_operands().len() as u32;
    let wanted =
        if result.ty.shape == Shapes::COOPERATIVE_MATRIX { 1 } else { result.ty.count.unwrap_or(given) };
    let is_continued = subject.check.has(Capability::LongCompositesINTEL);
    let complaint = format_args!("needs {wanted} constituents for {}, but is given {given}", result.ty);
    subject.ensure(&rules::CONSTITUENT_COUNT, given == wanted || is_continued, complaint)?;
    for (constituent, index) in subject.all_operands().zip(0..) {
        constituent
            .used_value()?
            .has_type(result.ty.part(index)?, format_args!("like that part of its result ({})", result.ty))?;
    }
    Some(())
}

pub fn check_replicate(subject: &Subject) -> Option<()> {
    let ([value], result) = (subject.values()?, subject.result()?);
    if result.ty.opcode != Op::TypeTensorARM {
        is_constructible(result)?;
    }
    // A wide struct is gone through once, however often it is built.
    let is_new_struct = result.ty.opcode == Op::TypeStruct && subject.earlier(vec![result.word]).is_none();
    let distinct_parts = if is_new_struct { result.ty.count? } else { 1 };
    (0..distinct_parts)
        .try_for_each(|index| value.has_type(result.ty.part(index)?, "like each part of its result"))
}

fn check_extract(subject: &Subject) -> Option<()> {
    let ([composite], result) = (subject.values()?, subject.result()?);
    let part = follow_indexes(composite, subject.all_operands().skip(1))?;
    result.has_type(part, format_args!("which is what the indexes select in {composite}"))
}

fn check_insert(subject: &Subject) -> Option<()> {
    let [object, composite] = subject.values()?;
    let part = follow_indexes(composite, subject.all_operands().skip(2))?;
    object.has_type(part, format_args!("which is what the indexes select in {composite}"))
}

fn follow_indexes<'c>(
    composite: Typed<'c>,
    indexes: impl ExactSizeIterator<Item = Operand<'c>>,
) -> Option<KnownType<'c>> {
    check_index_count(composite.subject, indexes.len(), 1, None)?;
    let mut ty = composite.ty;
    for operand in indexes {
        let index = operand.word;
        let complaint = format_args!("indexes into {ty}, which is not a composite");
        operand.ensure(&rules::INDEX_RANGE, ty.is_composite(), complaint)?;
        let count = ty.count.unwrap_or(u32::MAX);
        let complaint = format_args!("selects part {index} of {ty}, which has only {count}");
        operand.advisory_if(ty.opcode == Op::TypeVectorIdEXT).ensure(
            &rules::INDEX_RANGE,
            ty.count.is_none() || index < count,
            complaint,
        )?;
        ty = ty.part(index)?;
    }
    Some(ty)
}

pub fn check_index_count(subject: &Subject, count: usize, least: usize, most: Option<u32>) -> Option<()> {
    let most = most.unwrap_or(limits::PORTABLE_INDEXES) as usize;
    let complaint = format_args!("has {count} indexes, but must have {least} to {most}");
    subject.ensure(&rules::INDEX_COUNT, (least..=most).contains(&count), complaint)
}

fn check_logical_copy(subject: &Subject) -> Option<()> {
    let ([value], result) = (subject.values()?, subject.result()?);
    value.is(value.ty != result.ty, "of another type than its result (OpCopyObject keeps a type)")?;
    let expected = format_args!("made of the same arrays and structs as its result ({})", result.ty);
    value.is(value.ty.logical_form == result.ty.logical_form, expected)
}
