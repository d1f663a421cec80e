//! Arithmetic, bit, relational and logical instructions.

use super::expect::*;
use super::facts::{Contents, Shapes};
use super::subject::{Operand, Subject, Typed};
use super::uses::check_same_buffer;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, Op};

/// Signedness is the instruction's business, so integer operands need not share it with the result.
const INTS_LIKE_RESULT: Expect = INTS.or_cooperative().sized_like(RESULT).wide_as(RESULT);
const INTS_PER_RESULT: Expect = INTS.sized_like(RESULT);

signatures! { Op:
    FNegate | FAdd | FSub | FMul | FDiv (SAME.repeated()) -> FLOATS.or_cooperative();
    FRem | FMod | FmaKHR (SAME.repeated()) -> FLOATS;
    SNegate | IAdd | ISub | IMul | SDiv (INTS_LIKE_RESULT.repeated()) -> INTS.or_cooperative();
    SRem | SMod (INTS_LIKE_RESULT.repeated()) -> INTS;
    UDiv (SAME, SAME) -> UINTS.or_cooperative();
    UMod (SAME, SAME) -> UINTS;
    IAddCarry | ISubBorrow | UMulExtended (ANY, ANY) -> pair(&UINTS, &UINTS), then(check_extended);
    SMulExtended (ANY, ANY) -> pair(&INTS, &INTS), then(check_extended);

    VectorTimesScalar (SAME, COMPONENT_OF_RESULT) -> FLOAT.vector();
    MatrixTimesScalar (SAME, COMPONENT_OF_RESULT) -> NUMBER.shaped(Shapes::MATRIX).or_cooperative();
    VectorTimesMatrix (FLOAT.vector().made_like(RESULT), MATRIX.made_like(RESULT)) -> FLOAT.vector(),
        then(check_product);
    MatrixTimesVector (MATRIX.made_like(RESULT), FLOAT.vector().made_like(RESULT)) -> FLOAT.vector(),
        then(check_product);
    MatrixTimesMatrix (MATRIX.made_like(RESULT).repeated()) -> MATRIX, then(check_product);
    OuterProduct (FLOAT.vector().made_like(RESULT).repeated()) -> MATRIX, then(check_product);
    Transpose (MATRIX.made_like(RESULT)) -> MATRIX, then(check_transpose);
    Dot (FLOAT.vector().made_like(RESULT), FLOAT.vector().made_like(RESULT).sized_like(FIRST)) -> FLOAT;
    SDot | SUDot (INTS, INTS) -> INT, then(check_integer_dot);
    UDot (INTS, INTS) -> UINT, then(check_integer_dot);
    SDotAccSat | SUDotAccSat (INTS, INTS, SAME) -> INT, then(check_integer_dot);
    UDotAccSat (INTS, INTS, SAME) -> UINT, then(check_integer_dot);
    FDot2MixAcc32VALVE (FLOAT.bits(&[16]).vector_of(&[2]), same_as(FIRST), SAME) -> FLOAT32;
    FDot2MixAcc16VALVE (FLOAT.vector_of(&[2]).made_like(RESULT), same_as(FIRST), SAME) -> FLOAT.bits(&[16]);
    FDot4MixAcc32VALVE (FLOAT.bits(&[8]).vector_of(&[4]), FLOAT.bits(&[8]).vector_of(&[4]), SAME) -> FLOAT32;

    ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical (INTS_LIKE_RESULT, INTS_PER_RESULT) -> INTS;
    BitwiseOr | BitwiseXor | BitwiseAnd | Not (INTS_LIKE_RESULT.repeated()) -> INTS;
    BitFieldInsert (SAME, SAME, INT, INT) -> INTS, then(check_bit_base);
    BitFieldSExtract | BitFieldUExtract (SAME, INT, INT) -> INTS, then(check_bit_base);
    BitReverse (SAME) -> INTS, then(check_bit_base);
    BitCount (INTS_PER_RESULT) -> INTS, then(check_bit_base);
    BitwiseFunctionINTEL (SAME, SAME, SAME, INT32.constant()) -> INTS, advisory();
    UCountLeadingZerosINTEL | UCountTrailingZerosINTEL | AbsISubINTEL | AbsUSubINTEL | IAddSatINTEL
        | UAddSatINTEL | IAverageINTEL | UAverageINTEL | IAverageRoundedINTEL | UAverageRoundedINTEL
        | ISubSatINTEL | USubSatINTEL | IMul32x16INTEL | UMul32x16INTEL (INTS_PER_RESULT.repeated()) -> INTS,
        advisory();
    ArithmeticFenceEXT (SAME) -> FLOATS, advisory();

    Any | All (BOOL.vector()) -> BOOL;
    IsNan | IsInf | IsFinite | IsNormal | SignBitSet (FLOATS.sized_like(RESULT)) -> BOOLS;
    FOrdEqual | FUnordEqual | FOrdNotEqual | FUnordNotEqual | FOrdLessThan | FUnordLessThan | FOrdGreaterThan
        | FUnordGreaterThan | FOrdLessThanEqual | FUnordLessThanEqual | FOrdGreaterThanEqual
        | FUnordGreaterThanEqual | LessOrGreater | Ordered | Unordered
        (FLOATS.sized_like(RESULT), same_as(FIRST)) -> BOOLS;
    IEqual | INotEqual | UGreaterThan | SGreaterThan | UGreaterThanEqual | SGreaterThanEqual | ULessThan
        | SLessThan | ULessThanEqual | SLessThanEqual
        (INTS_PER_RESULT, INTS.sized_like(FIRST).wide_as(FIRST)) -> BOOLS;
    LogicalEqual | LogicalNotEqual | LogicalOr | LogicalAnd | LogicalNot (SAME.repeated()) -> BOOLS;
    Select (BOOLS, SAME, SAME), then(check_select);
    AssumeTrueKHR (BOOL);
    ExpectKHR (SAME, SAME) -> SCALARS, then(|subject| {
        let result = subject.result()?;
        result.is(!FLOATS.accepts(result.ty, subject)?, "a Boolean or integer scalar or vector")
    });
}

fn check_extended(subject: &Subject) -> Option<()> {
    let result = subject.result()?;
    let half = result.ty.part(0)?;
    result.is(half == result.ty.part(1)?, "a struct of two members of one type")?;
    subject.values::<2>()?.iter().try_for_each(|value| value.has_type(half, "like the members of its result"))
}

/// Rows and columns. A vector is one column.
fn dimensions(typed: Typed) -> Option<(u32, u32)> {
    let count = typed.ty.count?;
    Some(if typed.ty.shape == Shapes::MATRIX { (typed.ty.element()?.count?, count) } else { (count, 1) })
}

fn check_product(subject: &Subject) -> Option<()> {
    let ([left, right], result) = (subject.values()?, subject.result()?);
    let as_row_if = |is_row, (rows, columns)| if is_row { (columns, rows) } else { (rows, columns) };
    let is_row_product = subject.opcode == Op::VectorTimesMatrix;
    let (rows, left_columns) = as_row_if(is_row_product, dimensions(left)?);
    let (right_rows, columns) = as_row_if(subject.opcode == Op::OuterProduct, dimensions(right)?);
    let complaint = format_args!(
        "cannot multiply {} by {}: {left} has {left_columns} columns, and {right} has {right_rows} rows",
        left.ty, right.ty
    );
    right.ensure(&rules::OPERAND_TYPE, left_columns == right_rows, complaint)?;
    has_dimensions(result, as_row_if(is_row_product, (rows, columns)))
}

fn check_transpose(subject: &Subject) -> Option<()> {
    let [matrix] = subject.values()?;
    let (rows, columns) = dimensions(matrix)?;
    has_dimensions(subject.result()?, (columns, rows))
}

fn has_dimensions(result: Typed, (rows, columns): (u32, u32)) -> Option<()> {
    let holds = dimensions(result)? == (rows, columns);
    match columns {
        1 => result.is(holds, format_args!("a vector of {rows} components")),
        _ => result.is(holds, format_args!("a matrix of {columns} columns and {rows} rows")),
    }
}

fn check_integer_dot(subject: &Subject) -> Option<()> {
    let ([first, second], result) = (subject.values()?, subject.result()?);
    let accumulates = matches!(subject.opcode, Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat);
    let is_packed = subject.operand(2 + usize::from(accumulates)).is_some();
    second.expect(INTS.sized_like(FIRST).wide_as(FIRST))?;
    second.is(second.ty.shape == first.ty.shape, format_args!("packed exactly if {first} is"))?;
    if first.ty.shape == Shapes::SCALAR {
        first.is(is_packed, "a vector, since no packed format is given")?;
        return first.expect(INT32);
    }
    first.advisory().is(!is_packed, "a scalar, since a packed format is given")?;
    if matches!(subject.opcode, Op::UDot | Op::UDotAccSat) {
        first.expect(UINTS)?;
    }
    if !matches!(subject.opcode, Op::SDot | Op::SDotAccSat) {
        second.expect(UINTS)?;
    }
    result
        .is(result.ty.width >= first.ty.width, format_args!("at least as wide as the components of {first}"))
}

fn check_bit_base(subject: &Subject) -> Option<()> {
    let [base] = subject.values()?;
    let is_allowed = base.ty.width == 32 || subject.check.options.allow_vulkan_32_bit_bitwise;
    base.is_by(&rules::BIT_BASE_WIDTH, is_allowed, "made of 32-bit integers, unless maintenance9 is enabled")
}

fn check_select(subject: &Subject) -> Option<()> {
    let ([condition], result, check) = (subject.values()?, subject.result()?, subject.check);
    check_same_buffer(subject.all_operands().skip(1).filter_map(Operand::value))?;
    let is_simple = result.ty.shape.intersects(Shapes::SCALAR | Shapes::VECTOR) || result.ty.is_pointer();
    let is_bindless =
        result.ty.contents.contains(Contents::DESCRIPTOR) && check.has(Capability::BindlessTextureNV);
    let is_composite = matches!(result.ty.opcode, Op::TypeMatrix | Op::TypeArray | Op::TypeStruct);
    result.is(is_simple || is_bindless || is_composite, "a scalar, a composite or a pointer")?;
    match (condition.ty.shape, result.ty.shape) {
        (Shapes::VECTOR, Shapes::VECTOR) => condition.expect(BOOLS.sized_like(RESULT)),
        _ => condition.expect(BOOL),
    }
}
