//! Constants, specialization constants and undefined values.

use super::composites::{check_constituents, check_replicate, is_not_void};
use super::expect::*;
use super::facts::{Contents, Scalars};
use super::subject::{Operand, Subject};
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, Class, Op, Version};

signatures! { Op:
    ConstantTrue | ConstantFalse | SpecConstantTrue | SpecConstantFalse () -> BOOL;
    Constant | SpecConstant () -> NUMBER, then(check_number);
    ConstantComposite | SpecConstantComposite (), then(check_composite);
    ConstantCompositeReplicateEXT | SpecConstantCompositeReplicateEXT (), then(|subject| {
        check_replicate(subject)?;
        subject.all_operands().try_for_each(check_is_constant)
    });
    ConstantNull (), then(check_null);
    ConstantSampler () -> declared_by(Op::TypeSampler);
    ConstantSizeOfEXT (TYPE) -> INT.bits(&[32, 64]), then(check_size_of);
    ConstantDataKHR | SpecConstantDataKHR () -> array_of(&INT, &[]), then(check_data);
    SpecConstantOp (), then(check_operation);
    PoisonKHR ();
    Undef (), then(|subject| is_not_void(subject.result()?));
}

fn check_number(subject: &Subject) -> Option<()> {
    let ([value], result) = (subject.operands()?, subject.result()?);
    let spare_bits = 32_u32.saturating_sub(result.ty.width).min(31);
    let (extended, how) = match result.ty.scalar {
        Scalars::SIGNED => {
            (((value.word << spare_bits).cast_signed() >> spare_bits).cast_unsigned(), "its sign")
        }
        _ => (value.word << spare_bits >> spare_bits, "zeros"),
    };
    let complaint = format_args!(
        "of {} must fill the rest of its word with {how}, but holds {:#x}",
        result.ty, value.word
    );
    value.ensure(&rules::LITERAL_PADDING, value.word == extended, complaint)
}

fn check_is_constant(operand: Operand) -> Option<()> {
    let opcode = operand.definition()?.opcode();
    if matches!(opcode, Op::Undef | Op::PoisonKHR) {
        return Some(());
    }
    operand.constant(&rules::CONSTANT_OPERAND)?;
    let is_fixed =
        matches!(operand.subject.opcode, Op::ConstantComposite | Op::ConstantCompositeReplicateEXT);
    let complaint =
        format_args!("cannot hold the specialization constant {operand}: use OpSpecConstantComposite");
    operand.ensure(&rules::CONSTANT_OPERAND, !is_fixed || !is_specializable(opcode), complaint)
}

pub fn is_specializable(opcode: Op) -> bool {
    opcode.class() == Class::ConstantCreation
        && opcode.entry().is_some_and(|entry| entry.name().starts_with("OpSpec"))
}

fn check_composite(subject: &Subject) -> Option<()> {
    match subject.result()?.ty.opcode {
        Op::TypeTensorARM => super::tensors::check_constant(subject)?,
        _ => check_constituents(subject)?,
    }
    subject.all_operands().try_for_each(check_is_constant)
}

fn check_null(subject: &Subject) -> Option<()> {
    let result = subject.result()?;
    let is_unshaped = result.ty.opcode == Op::TypeTensorARM && result.ty.parameters().len() < 3;
    result.is(!result.ty.contents.contains(Contents::NO_NULL) && !is_unshaped, "one that has a null value")
}

fn check_size_of(subject: &Subject) -> Option<()> {
    let [measured] = subject.operands()?;
    let measured = measured.as_type()?;
    let is_descriptor = measured.ty.contents.contains(Contents::DESCRIPTOR) && !measured.ty.is_composite();
    measured.is(is_descriptor && measured.ty.opcode != Op::TypeSampledImage, "a descriptor type")
}

fn check_data(subject: &Subject) -> Option<()> {
    let result = subject.result()?;
    let wanted = (u64::from(result.ty.count?) * u64::from(result.ty.element()?.width)).div_ceil(32);
    let given = subject.all_operands().len() as u64;
    let complaint = format_args!("needs {wanted} words of data for {}, but is given {given}", result.ty);
    subject.ensure(&rules::CONSTITUENT_COUNT, given == wanted, complaint)
}

#[rustfmt::skip]
const ALWAYS_FOLDABLE: &[Op] = &[
    Op::SConvert, Op::FConvert, Op::SNegate, Op::Not, Op::IAdd, Op::ISub, Op::IMul, Op::UDiv, Op::SDiv, Op::UMod,
    Op::SRem, Op::SMod, Op::ShiftRightLogical, Op::ShiftRightArithmetic, Op::ShiftLeftLogical, Op::BitwiseOr,
    Op::BitwiseXor, Op::BitwiseAnd, Op::VectorShuffle, Op::CompositeExtract, Op::CompositeInsert, Op::LogicalOr,
    Op::LogicalAnd, Op::LogicalNot, Op::LogicalEqual, Op::LogicalNotEqual, Op::Select, Op::IEqual, Op::INotEqual,
    Op::ULessThan, Op::SLessThan, Op::UGreaterThan, Op::SGreaterThan, Op::ULessThanEqual, Op::SLessThanEqual,
    Op::UGreaterThanEqual, Op::SGreaterThanEqual, Op::CooperativeMatrixLengthNV, Op::CooperativeMatrixLengthKHR,
];
#[rustfmt::skip]
const FOLDABLE_IN_KERNELS: &[Op] = &[
    Op::ConvertFToS, Op::ConvertSToF, Op::ConvertFToU, Op::ConvertUToF, Op::UConvert, Op::ConvertPtrToU,
    Op::ConvertUToPtr, Op::GenericCastToPtr, Op::PtrCastToGeneric, Op::Bitcast, Op::FNegate, Op::FAdd, Op::FSub,
    Op::FMul, Op::FDiv, Op::FRem, Op::FMod, Op::AccessChain, Op::InBoundsAccessChain, Op::PtrAccessChain,
    Op::InBoundsPtrAccessChain, Op::UntypedAccessChainKHR, Op::UntypedInBoundsAccessChainKHR,
    Op::UntypedPtrAccessChainKHR, Op::UntypedInBoundsPtrAccessChainKHR,
];

fn check_operation(subject: &Subject) -> Option<()> {
    let ([operation], check) = (subject.operands()?, subject.check);
    let opcode = Op(operation.word);
    match opcode {
        Op::UConvert
            if check.version >= Version::new(1, 4) || check.has_extension("SPV_AMD_gpu_shader_int16") => {}
        Op::QuantizeToF16 => operation.needs(Capability::Shader, format_args!("of {opcode}"))?,
        _ if FOLDABLE_IN_KERNELS.contains(&opcode) => {
            operation.needs(Capability::Kernel, format_args!("of {opcode}"))?
        }
        _ => operation.ensure(
            &rules::RESERVED_OPERATION,
            ALWAYS_FOLDABLE.contains(&opcode),
            format_args!("cannot compute {opcode}"),
        )?,
    }
    let is_advisory = opcode.class() == Class::Memory;
    super::CORE.get(opcode.0)?.check(Subject {
        opcode,
        first_operand: subject.first_operand + 1,
        is_advisory,
        ..*subject
    })
}
