//! The `GLSL.std.450` instructions.

use super::expect::*;
use super::shaders::stages;
use super::subject::Subject;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, ExecutionModel, GlslStd450, Op, StorageClass};
use crate::validate::stages::Requirement;

const ALL_SAME: Expect = SAME.repeated();
const INTS_LIKE_RESULT: Expect = INTS.sized_like(RESULT).wide_as(RESULT);
const VEC2: Expect = FLOAT32.vector_of(&[2]);
const VEC4: Expect = FLOAT32.vector_of(&[4]);
const EXPONENTS: Expect = INTS.sized_like(FIRST);
const FRAGMENT: Requirement = stages(|stage| stage.model == ExecutionModel::Fragment, "the Fragment stage");

signatures! { GlslStd450:
    Round | RoundEven | Trunc | FAbs | FSign | Floor | Ceil | Fract | Sqrt | InverseSqrt | FMin | FMax | FClamp | FMix
        | Step | SmoothStep | Fma | Normalize | FaceForward | Reflect | NMin | NMax | NClamp (ALL_SAME) -> FLOATS;
    Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh | Asinh | Acosh | Atanh | Atan2 | Pow
        | Exp | Log | Exp2 | Log2 (ALL_SAME) -> FLOATS.bits(&[16, 32]);
    SAbs | SSign | UMin | SMin | UMax | SMax | UClamp | SClamp | FindILsb (INTS_LIKE_RESULT.repeated()) -> INTS;
    FindSMsb | FindUMsb (INTS_LIKE_RESULT) -> INTS.bits(&[32]);
    IMix (), then(|subject| subject.ensure(&rules::RESERVED_OPERATION, false, "is reserved, and must not be used"));
    Determinant (MATRIX.made_like(RESULT)) -> FLOAT, then(check_square);
    MatrixInverse (SAME) -> MATRIX, then(check_square);
    Modf (SAME, pointer_to(&SAME, &[])) -> FLOATS;
    ModfStruct (FLOATS) -> pair(&FLOATS, &FLOATS), then(check_split);
    Frexp (SAME, pointer_to(&EXPONENTS, &[])) -> FLOATS, then(check_split);
    FrexpStruct (FLOATS) -> pair(&FLOATS, &INTS), then(check_split);
    Ldexp (SAME, EXPONENTS) -> FLOATS;
    PackSnorm4x8 | PackUnorm4x8 (VEC4) -> INT32;
    PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 (VEC2) -> INT32;
    PackDouble2x32 (INT32.vector_of(&[2])) -> FLOAT.bits(&[64]);
    UnpackSnorm4x8 | UnpackUnorm4x8 (INT32) -> VEC4;
    UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16 (INT32) -> VEC2;
    UnpackDouble2x32 (FLOAT.bits(&[64])) -> INT32.vector_of(&[2]);
    Length | Distance (FLOATS.made_like(RESULT), FLOATS.made_like(RESULT).sized_like(FIRST)) -> FLOAT;
    Cross (SAME, SAME) -> FLOAT.vector_of(&[3]);
    Refract (SAME, SAME, FLOAT) -> FLOATS;
    InterpolateAtCentroid | InterpolateAtSample (ANY, INT32) -> FLOATS.bits(&[32]), only_in(FRAGMENT), then(check_interpolant);
    InterpolateAtOffset (ANY, VEC2) -> FLOATS.bits(&[32]), only_in(FRAGMENT), then(check_interpolant);
}

fn check_square(subject: &Subject) -> Option<()> {
    let [matrix] = subject.values()?;
    matrix.is(matrix.ty.is_sized_like(matrix.ty.element()?), "a square matrix")
}

/// A number is split in two, and the second part goes into the result or through a pointer.
fn check_split(subject: &Subject) -> Option<()> {
    let ([number], result) = (subject.values()?, subject.result()?);
    let (holder, second) = match number.next() {
        Some(pointer) => (pointer.value()?, pointer.value()?.ty.element()?),
        None => {
            number.has_type(result.ty.part(0)?, "like the first member of its result")?;
            (result, result.ty.part(1)?)
        }
    };
    if subject.instruction.word(subject.first_operand - 1)? == GlslStd450::ModfStruct.0 {
        return result.is(second == number.ty, "a struct of two members of one type");
    }
    let is_short = second.width == 16 && subject.check.has_extension("SPV_AMD_gpu_shader_int16");
    let holds = (second.width == 32 || is_short) && second.is_sized_like(number.ty);
    holder.is(holds, format_args!("made for a 32-bit exponent of each component of {number}"))
}

fn check_interpolant(subject: &Subject) -> Option<()> {
    let [interpolant] = subject.values()?;
    interpolant.needs(Capability::InterpolationFunction, "of an input")?;
    // Legalization turns a loaded input into its pointer.
    if subject.check.options.before_hlsl_legalization && interpolant.definition()?.opcode() == Op::Load {
        return interpolant.expect(SAME);
    }
    interpolant.expect(pointer_to(&SAME, &[StorageClass::Input]))
}
