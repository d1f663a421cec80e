//! The `OpenCL.std` instructions.

use super::expect::*;
use super::kernels::check_size_type;
use super::subject::Subject;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Op, OpenClStd, StorageClass as In};

const COUNTS: &[u32] = &[1, 2, 3, 4, 8, 16];
const POWERS: &[u32] = &[2, 4, 8, 16];
const FLOATN: Expect = FLOATS.counted(COUNTS);
const INTN: Expect = INTS.counted(COUNTS);
const POINT: Expect = FLOATS.counted(&[1, 2, 3, 4]);
const ALL_SAME: Expect = SAME.repeated();
const INT32_PER_RESULT: Expect = INTS.bits(&[32]).sized_like(RESULT);
const WRITABLE: &[In] = &[In::Generic, In::CrossWorkgroup, In::Workgroup, In::Function];
const READABLE: &[In] = &[In::UniformConstant, In::Generic, In::CrossWorkgroup, In::Workgroup, In::Function];
const HALF: Expect = FLOAT.bits(&[16]);
const WIDE: Expect = FLOAT.bits(&[32, 64]);
const SHUFFLED: Expect = NUMBER.vector_of(POWERS).made_like(RESULT);
const MASK: Expect = INT.vector().sized_like(RESULT).wide_as(RESULT);

signatures! { OpenClStd:
    acos | acosh | acospi | asin | asinh | asinpi | atan | atan2 | atanh | atanpi | atan2pi | cbrt | ceil | copysign
        | cos | cosh | cospi | erfc | erf | exp | exp2 | exp10 | expm1 | fabs | fdim | floor | fma | fmax | fmin | fmod
        | hypot | lgamma | log | log2 | log10 | log1p | logb | mad | maxmag | minmag | nextafter | pow | powr
        | remainder | rint | round | rsqrt | sin | sinh | sinpi | sqrt | tan | tanh | tanpi | tgamma | trunc | half_cos
        | half_divide | half_exp | half_exp2 | half_exp10 | half_log | half_log2 | half_log10 | half_powr | half_recip
        | half_rsqrt | half_sin | half_sqrt | half_tan | native_cos | native_divide | native_exp | native_exp2
        | native_exp10 | native_log | native_log2 | native_log10 | native_powr | native_recip | native_rsqrt
        | native_sin | native_sqrt | native_tan | fclamp | degrees | fmax_common | fmin_common | mix | radians | step
        | smoothstep | sign (ALL_SAME) -> FLOATN;
    fract | modf | sincos (SAME, pointer_to(&SAME, WRITABLE)) -> FLOATN;
    frexp | lgamma_r (SAME, pointer_to(&INT32_PER_RESULT, WRITABLE)) -> FLOATN;
    remquo (SAME, SAME, pointer_to(&INT32_PER_RESULT, WRITABLE)) -> FLOATN;
    ilogb (FLOATS.sized_like(RESULT)) -> INTN.bits(&[32]);
    ldexp | pown | rootn (SAME, INT32_PER_RESULT) -> FLOATN;
    nan (INTS.sized_like(RESULT).wide_as(RESULT)) -> FLOATN;
    cross (SAME, SAME) -> FLOAT.vector_of(&[3, 4]);
    length | fast_length | distance | fast_distance (POINT.made_like(RESULT), same_as(FIRST)) -> FLOAT;
    normalize | fast_normalize (SAME) -> POINT;

    s_abs | s_abs_diff | s_add_sat | u_add_sat | s_hadd | u_hadd | s_rhadd | u_rhadd | s_clamp | u_clamp | clz | ctz
        | s_mad_hi | u_mad_sat | s_mad_sat | s_max | u_max | s_min | u_min | s_mul_hi | rotate | s_sub_sat | u_sub_sat
        | popcount | u_abs | u_abs_diff | u_mul_hi | u_mad_hi (ALL_SAME) -> INTN;
    s_mad24 | u_mad24 | s_mul24 | u_mul24 (ALL_SAME) -> INTN.bits(&[32]);
    u_upsample | s_upsample (INTS.sized_like(RESULT), same_as(FIRST)) -> INTN.bits(&[16, 32, 64]), then(|subject| {
        let ([high], result) = (subject.values()?, subject.result()?);
        high.is(high.ty.width == result.ty.width / 2, format_args!("half as wide as its result ({})", result.ty))
    });
    bitselect (ALL_SAME) -> NUMBERS.counted(COUNTS);
    select (SAME, SAME, INTS.sized_like(RESULT).wide_as(RESULT)) -> NUMBERS.counted(COUNTS);
    shuffle (SHUFFLED, MASK) -> NUMBER.vector_of(POWERS);
    shuffle2 (SHUFFLED, same_as(FIRST), MASK) -> NUMBER.vector_of(POWERS);

    vloadn (INT, pointer_to(&COMPONENT_OF_RESULT, READABLE)) -> NUMBER.vector_of(COUNTS), then(check_load);
    vload_half (INT, pointer_to(&HALF, READABLE)) -> FLOAT, then(check_load);
    vload_halfn | vloada_halfn (INT, pointer_to(&HALF, READABLE)) -> FLOAT.vector_of(COUNTS), then(check_load);
    vstoren (NUMBER.vector_of(COUNTS), INT, pointer_to(&NUMBER.made_like(FIRST), WRITABLE)) -> VOID, then(check_offset);
    vstore_half | vstore_half_r (WIDE, INT, pointer_to(&HALF, WRITABLE)) -> VOID, then(check_offset);
    vstore_halfn | vstore_halfn_r | vstorea_halfn | vstorea_halfn_r
        (WIDE.vector_of(COUNTS), INT, pointer_to(&HALF, WRITABLE)) -> VOID, then(check_offset);
    prefetch (pointer_to(&NUMBERS.counted(COUNTS), &[In::CrossWorkgroup]), INT) -> VOID, then(check_offset);
    printf (POINTER, ANY.repeated()) -> INT32, then(check_format);
}

fn check_offset(subject: &Subject) -> Option<()> {
    let [_, offset] = subject.values()?;
    check_size_type(offset)
}

fn check_load(subject: &Subject) -> Option<()> {
    let [offset, pointer] = subject.values()?;
    check_size_type(offset)?;
    let (Some(count), result) = (pointer.next(), subject.result()?) else { return Some(()) };
    count.literal_is(
        &rules::OPERAND_VALUE,
        result.ty.may_have(count.word),
        format_args!("the size of {}", result.ty),
    )
}

fn check_format(subject: &Subject) -> Option<()> {
    let [format] = subject.values()?;
    let is_relaxed = subject.check.has_extension("SPV_EXT_relaxed_printf_string_address_space");
    format.expect(pointer_in(if is_relaxed { READABLE } else { &[In::UniformConstant] }))?;
    let Some(text) = format.ty.element() else { return Some(()) };
    let character = if text.opcode == Op::TypeArray { text.element()? } else { text };
    format.is(INT.bits(&[8]).accepts(character, subject)?, "a pointer to 8-bit integers")
}
