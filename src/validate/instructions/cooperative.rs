//! Cooperative matrices and vectors.

use rustc_hash::FxHashSet;

use super::expect::*;
use super::facts::{KnownType, Scalars, Shapes};
use super::functions::function_type;
use super::memory::{Direction, check_access};
use super::subject::{Operand, Subject, Typed};
use super::types::check_unique;
use crate::binary::{Id, Instruction};
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{
    Capability, ComponentType, CooperativeMatrixLayout, CooperativeMatrixReduce as Reduce,
    CooperativeMatrixUse as Use, ExecutionMode, Op, Scope, StorageClass as In,
};
use crate::module::Globals;

pub const KHR: Expect = declared_by(Op::TypeCooperativeMatrixKHR);
const NV: Expect = declared_by(Op::TypeCooperativeMatrixNV);
const VECTOR: Expect = declared_by(Op::TypeVectorIdEXT);
const SIZE: Expect = INT.constant();
const CHOICE: Expect = INT32.constant();
const STRIDE: Expect = INT32.advisory();
const MEMORY: &[In] = &[In::Workgroup, In::StorageBuffer, In::PhysicalStorageBuffer];
const ELEMENTS: Expect = pointer_to(&NUMBERS, MEMORY);
const WORDS: Expect = array_of(&NUMBER.bits(&[16, 32]), &[]);

signatures! { Op:
    TypeCooperativeMatrixKHR (NUMBER.as_type(), SIZE, SIZE, SIZE, SIZE), then(check_type);
    TypeCooperativeMatrixNV (NUMBER.as_type(), SIZE, SIZE, SIZE), then(check_type);
    CooperativeMatrixLengthKHR (KHR.as_type()) -> UINT32;
    CooperativeMatrixLengthNV (NV.as_type()) -> UINT32;
    CooperativeMatrixLoadKHR (pointer_to(&NUMBERS, &[]), CHOICE, INT) -> KHR, then(check_matrix_access);
    CooperativeMatrixStoreKHR (pointer_to(&NUMBERS, &[]), KHR, CHOICE, INT), then(check_matrix_access);
    CooperativeMatrixLoadNV (ELEMENTS, INT, BOOL.constant()) -> NV, then(check_memory_operands::<3>);
    CooperativeMatrixStoreNV (ELEMENTS, NV, INT, BOOL.constant()), then(check_memory_operands::<4>);
    CooperativeMatrixMulAddKHR (KHR, KHR, KHR) -> KHR, then(check_multiply_add);
    CooperativeMatrixMulAddNV (NV, NV, NV) -> NV, then(check_multiply_add);
    CooperativeMatrixConvertNV (NUMBER.shaped(Shapes::COOPERATIVE_MATRIX).made_like(RESULT)) -> KHR, then(check_conversion);
    CooperativeMatrixTransposeNV (KHR) -> KHR, then(check_conversion);
    CooperativeMatrixReduceNV (NUMBER.shaped(Shapes::COOPERATIVE_MATRIX).made_like(RESULT)) -> KHR, then(check_reduction);
    CooperativeMatrixPerElementOpNV (SAME, UNCHECKED, ANY.repeated()) -> KHR, then(check_per_element);
    BitCastArrayQCOM (WORDS) -> WORDS, then(check_array_cast);
    ExtractSubArrayQCOM (WORDS, INT32) -> WORDS, then(check_array_cast);
    CompositeConstructCoopMatQCOM (array_of(&NUMBER, &[])) -> KHR,
        then(|subject| check_slice(subject.operand(0)?.value()?, subject.result()?));
    CompositeExtractCoopMatQCOM (KHR) -> array_of(&NUMBER, &[]),
        then(|subject| check_slice(subject.result()?, subject.operand(0)?.value()?));

    CooperativeVectorLoadNV (POINTER, INT) -> VECTOR, then(check_vector_access::<2>);
    CooperativeVectorStoreNV (POINTER, INT, VECTOR), then(check_vector_access::<3>);
    CooperativeVectorReduceSumAccumulateNV (POINTER, INT32, VECTOR), then(check_vector_access::<3>);
    CooperativeVectorOuterProductAccumulateNV (POINTER, INT32, VECTOR, VECTOR, INT32, INT32, STRIDE), then(|subject| {
        let [pointer, _, a, b] = subject.values()?;
        check_array_pointer(pointer)?;
        b.is(a.ty.component() == b.ty.component(), format_args!("made of {}, like {a}", a.ty.component()))
    });
    CooperativeVectorMatrixMulNV (VECTOR.advisory(), CHOICE, POINTER, INT32, CHOICE, CHOICE, CHOICE, CHOICE, BOOL.constant(), STRIDE)
        -> VECTOR, then(check_vector_product);
    CooperativeVectorMatrixMulAddNV
        (VECTOR.advisory(), CHOICE, POINTER, INT32, CHOICE, POINTER, INT32, CHOICE, CHOICE, CHOICE, CHOICE, BOOL.constant(), STRIDE)
        -> VECTOR, then(check_vector_product);
}

/// The parameters of a matrix type, each `None` if specialization decides it.
#[derive(Clone, Copy)]
struct Matrix {
    scope: Option<u64>,
    rows: Option<u64>,
    columns: Option<u64>,
    usage: Option<u64>,
}

impl Matrix {
    fn of(typed: Typed) -> Self {
        let mut values = typed.ty.parameters().iter().skip(1).map(|&id| typed.subject.check.integer(Id(id)));
        let [scope, rows, columns, usage] = std::array::from_fn(|_| values.next().flatten());
        Self { scope, rows, columns, usage }
    }

    fn is_for(self, usage: Use) -> bool {
        agree(self.usage, Some(usage.0.into()))
    }

    fn has_size(self, rows: Option<u64>, columns: Option<u64>) -> bool {
        agree(self.rows, rows) && agree(self.columns, columns)
    }
}

fn agree(a: Option<u64>, b: Option<u64>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a == b)
}

/// Whether a conversion turns an accumulator into an operand of the same size, and may.
pub fn changes_use(value: Typed, result: Typed) -> bool {
    let (from, to) = (Matrix::of(value), Matrix::of(result));
    [value, result].iter().all(|typed| typed.ty.opcode == Op::TypeCooperativeMatrixKHR)
        && value.subject.check.has(Capability::CooperativeMatrixConversionsNV)
        && from.is_for(Use::MatrixAccumulatorKHR)
        && agree(from.scope, to.scope)
        && from.has_size(to.rows, to.columns)
}

fn check_type(subject: &Subject) -> Option<()> {
    let [_, scope] = subject.operands()?;
    let is_local = |scope| matches!(Scope(scope as u32), Scope::Workgroup | Scope::Subgroup);
    scope.value_is(&rules::MATRIX_SCOPE, is_local, "Workgroup (2) or Subgroup (3)")?;
    if scope.integer() == Some(Scope::Workgroup.0.into()) && subject.earlier(Vec::new()).is_none() {
        check_workgroups_are_sized(scope)?;
    }
    check_unique(subject)
}

fn check_workgroups_are_sized(scope: Operand) -> Option<()> {
    let module = scope.subject.check.module;
    let sized_function = |found: Instruction| match (found.opcode(), found.operand_words()) {
        (Op::ExecutionMode | Op::ExecutionModeId, &[function, mode, ..]) => {
            matches!(ExecutionMode(mode), ExecutionMode::LocalSize | ExecutionMode::LocalSizeId)
                .then_some(Id(function))
        }
        _ => None,
    };
    let sized: FxHashSet<_> = module.globals(Globals::Settings).filter_map(sized_function).collect();
    let Some(entry) = module.entry_points().find(|entry| !sized.contains(&entry.function.0)) else {
        return Some(());
    };
    let complaint =
        format_args!("of the scope Workgroup needs LocalSize or LocalSizeId, which {:?} lacks", entry.name);
    scope.ensure(&rules::SCOPE, false, complaint)
}

/// The memory operands follow `REQUIRED` others.
fn check_memory_operands<const REQUIRED: usize>(subject: &Subject) -> Option<()> {
    let direction = if subject.result_type.is_some() { Direction::Read } else { Direction::Write };
    check_access(&subject.values::<1>()?, subject.operand(REQUIRED), direction, None).map(drop)
}

fn check_matrix_access(subject: &Subject) -> Option<()> {
    let [pointer] = subject.values()?;
    let expected = "a pointer in Workgroup, StorageBuffer or PhysicalStorageBuffer";
    pointer.is_by(&rules::MATRIX_POINTER_CLASS, MEMORY.contains(&pointer.ty.storage_class?), expected)?;
    let is_load = subject.result_type.is_some();
    let layout = subject.operand(if is_load { 1 } else { 2 })?;
    let is_strided =
        layout.integer().is_some_and(|layout| layout <= CooperativeMatrixLayout::ColumnMajorKHR.0.into());
    layout.ensure(
        &rules::ARGUMENT_COUNT,
        !is_strided || layout.next().is_some(),
        "needs a Stride for this layout",
    )?;
    if is_load { check_memory_operands::<3>(subject) } else { check_memory_operands::<4>(subject) }
}

fn check_multiply_add(subject: &Subject) -> Option<()> {
    let ([a, b, c], result) = (subject.values()?, subject.result()?);
    let [left, right, product] = [a, b, result].map(Matrix::of);
    for (typed, usage, rows, columns) in [
        (result, Use::MatrixAccumulatorKHR, None, None),
        (a, Use::MatrixAKHR, product.rows, None),
        (b, Use::MatrixBKHR, left.columns, product.columns),
        (c, Use::MatrixAccumulatorKHR, product.rows.or(left.rows), product.columns.or(right.columns)),
    ] {
        let matrix = Matrix::of(typed);
        let holds = matrix.has_size(rows, columns) && agree(matrix.scope, product.scope);
        typed.is(holds, "of the scope and size that the other matrices call for")?;
        typed.is(matrix.is_for(usage), format_args!("a matrix with the use {usage}"))?;
    }
    Some(())
}

fn check_conversion(subject: &Subject) -> Option<()> {
    let ([value], result) = (subject.values()?, subject.result()?);
    let (from, to) = (Matrix::of(value), Matrix::of(result));
    let is_transposed = subject.opcode == Op::CooperativeMatrixTransposeNV;
    let has_size =
        if is_transposed { from.has_size(to.columns, to.rows) } else { from.has_size(to.rows, to.columns) };
    value.is(
        has_size && agree(from.scope, to.scope),
        format_args!("of the scope and size that {} calls for", result.ty),
    )?;
    value.is(from.is_for(Use::MatrixAccumulatorKHR) || agree(from.usage, to.usage), "an accumulator")?;
    result.is(!is_transposed || to.is_for(Use::MatrixBKHR), "a matrix with the use MatrixBKHR")
}

fn check_reduction(subject: &Subject) -> Option<()> {
    let ([value, mode, combine], result) = (subject.operands()?, subject.result()?);
    let value = value.value()?;
    let (from, to) = (Matrix::of(value), Matrix::of(result));
    for typed in [result, value] {
        typed.is(Matrix::of(typed).is_for(Use::MatrixAccumulatorKHR), "an accumulator")?;
    }
    let halved = |size: Option<u64>| size.map(|size| size / 2);
    let (rows, columns) = match Reduce(mode.word) {
        Reduce::Row => (from.rows, None),
        Reduce::Column => (None, from.columns),
        Reduce::CooperativeMatrixReduce2x2 => (halved(from.rows), halved(from.columns)),
        _ => (None, None),
    };
    mode.literal_is(
        &rules::OPERAND_VALUE,
        mode.word <= Reduce::CooperativeMatrixReduce2x2.0,
        "2x2 alone, or rows and columns",
    )?;
    result.is(
        to.has_size(rows, columns) && agree(from.scope, to.scope),
        format_args!("of the scope and size that {value} gives"),
    )?;
    let component = result.ty.component();
    check_callback(combine, component, |parameters| parameters == [component; 2], "two components")
}

fn check_per_element(subject: &Subject) -> Option<()> {
    let ([_, function], component) = (subject.operands()?, subject.result()?.ty.component());
    let fits = |parameters: &[KnownType]| match *parameters {
        [row, column, element, ..] => {
            [row, column].iter().all(|&it| INT32.accepts(it, subject) == Some(true)) && element == component
        }
        _ => false,
    };
    check_callback(function, component, fits, "a row, a column and a component")
}

/// The operand is a function with this result, and with parameters that fit.
pub fn check_callback(
    function: Operand,
    result: KnownType,
    fit: impl Fn(&[KnownType]) -> bool,
    takes: &str,
) -> Option<()> {
    let (return_type, parameters) = function_type(function.subject, function.made_by(Op::Function)?)?;
    let parameters = parameters.iter().take(8).map(|&id| function.subject.check.known_type(Id(id)));
    let holds = return_type == result && fit(&parameters.collect::<Option<Vec<_>>>()?);
    function.ensure(
        &rules::OPERAND_TYPE,
        holds,
        format_args!("needs {function} to take {takes}, and to return {result}"),
    )
}

fn check_array_cast(subject: &Subject) -> Option<()> {
    let ([source], result) = (subject.values()?, subject.result()?);
    let (from, to) = (source.ty.element()?, result.ty.element()?);
    if subject.opcode == Op::ExtractSubArrayQCOM {
        return source.is(from == to, format_args!("an array of {to}, like its result"));
    }
    let bits = |array: Typed, element: KnownType| Some(u64::from(array.ty.count?) * u64::from(element.width));
    source.is(
        agree(bits(source, from), bits(result, to)),
        format_args!("as large as its result ({})", result.ty),
    )
}

/// Each invocation's array is one row of the matrix, or one column of a `MatrixBKHR`.
fn check_slice(array: Typed, matrix: Typed) -> Option<()> {
    let (shape, element) = (Matrix::of(matrix), array.ty.element()?);
    matrix.is(agree(shape.scope, Some(Scope::Subgroup.0.into())), "of the scope Subgroup")?;
    let is_packed = element.scalar == Scalars::UNSIGNED && element.width == 32;
    array.is(
        is_packed || element == matrix.ty.component(),
        format_args!("an array of uint or {}", matrix.ty.component()),
    )?;
    let length = if shape.usage? == u64::from(Use::MatrixBKHR.0) { shape.rows? } else { shape.columns? };
    let bits = length.saturating_mul(matrix.ty.width.into());
    matrix.is(shape.is_for(Use::MatrixAccumulatorKHR) || bits == 256, "256 bits across")?;
    array.is(
        u64::from(array.ty.count?) * u64::from(element.width) == bits,
        format_args!("{bits} bits long, like a slice of {}", matrix.ty),
    )
}

fn check_array_pointer(pointer: Typed) -> Option<()> {
    pointer.expect(pointer_in(MEMORY))?;
    let Some(array) = pointer.ty.element() else { return Some(()) };
    let holds = array.is_array() && NUMBERS.accepts(array.element()?, pointer.subject)?;
    pointer.is(holds, "a pointer to an array of scalars or vectors")
}

fn check_vector_access<const REQUIRED: usize>(subject: &Subject) -> Option<()> {
    check_array_pointer(subject.operand(0)?.value()?)?;
    let has_memory_operands = subject.opcode != Op::CooperativeVectorReduceSumAccumulateNV;
    if has_memory_operands { check_memory_operands::<REQUIRED>(subject) } else { Some(()) }
}

fn check_vector_product(subject: &Subject) -> Option<()> {
    let ([input, interpretation, matrix], result) = (subject.values()?, subject.result()?);
    check_array_pointer(matrix)?;
    let has_bias = subject.opcode == Op::CooperativeVectorMatrixMulAddNV;
    if has_bias {
        check_array_pointer(subject.operand(5)?.value()?)?;
    }
    let is_float = result.ty.scalar == Scalars::FLOAT;
    result.is(
        result.ty.width == 32 || is_float && result.ty.width == 16,
        "made of 32-bit numbers or 16-bit floats",
    )?;
    let rows = subject.operand(if has_bias { 8 } else { 5 })?;
    rows.value_is(
        &rules::OPERAND_VALUE,
        |rows| result.ty.may_have(rows as u32),
        format_args!("the size of {}", result.ty),
    )?;
    let packed = [ComponentType::SignedInt8PackedNV, ComponentType::UnsignedInt8PackedNV];
    if packed.contains(&ComponentType(interpretation.integer()? as u32)) {
        return Some(());
    }
    rows.next()?.value_is(
        &rules::OPERAND_VALUE,
        |columns| input.ty.may_have(columns as u32),
        format_args!("the size of {input}"),
    )
}
