//! Conversions and casts.

use super::expect::*;
use super::facts::Shapes;
use super::subject::{Subject, Typed};
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{AddressingModel, Capability, Op, StorageClass, Version};

const FROM_FLOATS: Expect = FLOATS.or_cooperative();
const FROM_INTS: Expect = INTS.or_cooperative();
const GENERIC: Expect = pointer_in(&[StorageClass::Generic]);
const SPECIFIC: Expect =
    pointer_in(&[StorageClass::Workgroup, StorageClass::CrossWorkgroup, StorageClass::Function]);
const IMAGE: Expect = declared_by(Op::TypeImage);
const SAMPLER: Expect = declared_by(Op::TypeSampler);
const SAMPLED_IMAGE: Expect = declared_by(Op::TypeSampledImage);

signatures! { Op:
    ConvertFToU (FROM_FLOATS) -> UINTS.or_cooperative(), then(check_size);
    ConvertFToS (FROM_FLOATS) -> INTS.or_cooperative(), then(check_size);
    ConvertSToF | ConvertUToF (FROM_INTS) -> FLOATS.or_cooperative(), then(check_size);
    UConvert (FROM_INTS) -> UINTS.or_cooperative(), then(check_width_change);
    SConvert (FROM_INTS) -> INTS.or_cooperative(), then(check_width_change);
    FConvert (FROM_FLOATS) -> FLOATS.or_cooperative(), then(check_width_change);
    QuantizeToF16 (SAME) -> FLOATS.bits(&[32]);
    SatConvertSToU | SatConvertUToS (INTS.sized_like(RESULT)) -> INTS;
    Bitcast (ANY), then(check_bitcast);

    ConvertPtrToU (POINTER) -> UINT, then(|subject| check_address(subject.values::<1>()?[0], subject.result()?));
    ConvertUToPtr (INT) -> POINTER, then(|subject| check_address(subject.result()?, subject.values::<1>()?[0]));
    PtrCastToGeneric (SPECIFIC) -> GENERIC, then(check_pointer_cast);
    GenericCastToPtr | GenericCastToPtrExplicit (GENERIC) -> SPECIFIC, then(check_pointer_cast);

    ConvertFToBF16INTEL (FLOATS.bits(&[32]).sized_like(RESULT)) -> INTS.bits(&[16]), advisory();
    ConvertBF16ToFINTEL (INTS.bits(&[16]).sized_like(RESULT)) -> FLOATS.bits(&[32]), advisory();
    RoundFToTF32INTEL (SAME) -> FLOATS.bits(&[32]), advisory();
    ConvertUToImageNV | ConvertHandleToImageINTEL (INTS) -> IMAGE, advisory();
    ConvertUToSamplerNV | ConvertHandleToSamplerINTEL (INTS) -> SAMPLER, advisory();
    ConvertUToSampledImageNV | ConvertHandleToSampledImageINTEL (INTS) -> SAMPLED_IMAGE, advisory();
    ConvertImageToUNV (IMAGE) -> INTS, advisory();
    ConvertSamplerToUNV (SAMPLER) -> INTS, advisory();
    ConvertSampledImageToUNV (SAMPLED_IMAGE) -> INTS, advisory();
    SamplerImageAddressingModeNV (LITERAL);
}

fn check_size(subject: &Subject) -> Option<()> {
    let ([value], result) = (subject.values()?, subject.result()?);
    let holds = value.ty.is_sized_like(result.ty) || super::cooperative::changes_use(value, result);
    value.is(holds, format_args!("of the same size as its result ({})", result.ty))
}

fn check_width_change(subject: &Subject) -> Option<()> {
    check_size(subject)?;
    let ([value], result) = (subject.values()?, subject.result()?);
    let changes = (value.ty.width, value.ty.encoding) != (result.ty.width, result.ty.encoding);
    value.is(changes, format_args!("of another width than its result ({})", result.ty))
}

fn check_bitcast(subject: &Subject) -> Option<()> {
    let ([value], result, check) = (subject.values()?, subject.result()?, subject.check);
    for side in [result, value] {
        let is_numeric = NUMBERS.or_cooperative().accepts(side.ty, subject)?;
        side.is(is_numeric || side.ty.is_pointer(), "a pointer, or an integer or float scalar or vector")?;
    }
    let has_address_vectors = check.version >= Version::new(1, 5)
        || check.has_extension("SPV_KHR_physical_storage_buffer")
        || check.has_extension("SPV_EXT_physical_storage_buffer");
    let check_address = |address: Typed| {
        let is_vector = has_address_vectors && INT32.vector().accepts(address.ty, subject)?;
        let vectors = if has_address_vectors { ", a vector of 32-bit integers" } else { "" };
        let expected =
            format_args!("a pointer{vectors} or an integer scalar, since the other side is a pointer");
        address.is(is_vector || INT.accepts(address.ty, subject)?, expected)
    };
    let has_cooperative_vector = [value, result].iter().any(|side| side.ty.opcode == Op::TypeVectorIdEXT)
        && !check.has(Capability::LongVectorEXT);
    match (value.ty.storage_class, result.ty.storage_class) {
        (Some(from), Some(to)) => {
            value.advisory().is(from == to, format_args!("a pointer in {to}, like its result"))
        }
        (Some(_), None) => check_address(result),
        (None, Some(_)) => check_address(value),
        _ if (value.ty.shape | result.ty.shape).contains(Shapes::COOPERATIVE_MATRIX)
            || has_cooperative_vector =>
        {
            value.expect(NUMBERS.or_cooperative().sized_like(RESULT).wide_as(RESULT))
        }
        _ => {
            let bits = result.ty.bit_count()?;
            value.is(
                value.ty.bit_count()? == bits,
                format_args!("{bits} bits in all, like its result ({})", result.ty),
            )
        }
    }
}

fn check_address(pointer: Typed, address: Typed) -> Option<()> {
    let model = pointer.subject.check.addressing_model;
    let complaint = "needs physical addresses, but the addressing model is Logical";
    pointer.subject.ensure(&rules::LOGICAL_POINTER, model != AddressingModel::Logical, complaint)?;
    if model == AddressingModel::PhysicalStorageBuffer64 {
        pointer.expect(pointer_in(&[StorageClass::PhysicalStorageBuffer]))?;
        address.is_by(&rules::ADDRESS_WIDTH, address.ty.width == 64, "a 64-bit integer")?;
    }
    Some(())
}

fn check_pointer_cast(subject: &Subject) -> Option<()> {
    let ([pointer], result) = (subject.values()?, subject.result()?);
    if let Some([_, class]) = subject.operands() {
        let class = StorageClass(class.word);
        result.is(result.ty.storage_class == Some(class), format_args!("a pointer in {class}"))?;
    }
    let Some(pointee) = result.ty.element() else { return Some(()) };
    let is_same = pointer.ty.element().is_none_or(|own| own == pointee);
    pointer.is(is_same, format_args!("a pointer to {pointee}, like its result"))
}
