//! Evaluates `OpSpecConstantOp`. What the specification leaves undefined stays unknown.

use super::constants::{Constants, null};
use super::{ConstantValue, Module, Type};
use crate::binary::{Id, Instruction, TypeId};
use crate::grammar::Op;
use crate::number::{FloatFormat, Number, NumberFormat};

pub(super) struct Folder<'a> {
    pub module: &'a Module,
    /// The constants before the one to fold.
    pub constants: &'a Constants,
    /// How many more elements of composites may be built.
    pub element_budget: &'a mut usize,
}

impl Folder<'_> {
    pub fn fold(&mut self, instruction: Instruction) -> ConstantValue {
        let [result_type, _, opcode, ref operands @ ..] = *instruction.operand_words() else {
            return ConstantValue::Unknown;
        };
        let result_type = TypeId(Id(result_type));
        match self.operation(Op(opcode), result_type, operands) {
            Some(ConstantValue::Null) => null(self.module.get_type(result_type)),
            value => value.unwrap_or(ConstantValue::Unknown),
        }
    }

    fn operation(&mut self, opcode: Op, result_type: TypeId, operands: &[u32]) -> Option<ConstantValue> {
        let constants = self.constants;
        match (opcode, operands) {
            (Op::CompositeExtract, &[composite, ref indexes @ ..]) => indexes
                .iter()
                .try_fold(constants.value(composite), |value, &index| value.element(index))
                .cloned(),
            (Op::CompositeInsert, &[object, composite, ref indexes @ ..]) => {
                self.insert(constants.value(object), constants.value(composite), result_type, indexes)
            }
            (Op::VectorShuffle, &[first, second, ref components @ ..]) => {
                let first_count = self.element_count(self.module.type_of(Id(first))?)?;
                self.build(result_type, &mut |_, index, _| match *components.get(index as usize)? {
                    u32::MAX => None,
                    component if component < first_count => {
                        constants.value(first).element(component).cloned()
                    }
                    component => constants.value(second).element(component - first_count).cloned(),
                })
            }
            (Op::Select, &[condition, if_true, if_false]) => match constants.value(condition) {
                ConstantValue::Bool(true) => Some(constants.value(if_true).clone()),
                ConstantValue::Bool(false) => Some(constants.value(if_false).clone()),
                _ => self.by_component(opcode, result_type, operands),
            },
            (_, [_] | [_, _]) => self.by_component(opcode, result_type, operands),
            _ => None,
        }
    }

    fn by_component(&mut self, opcode: Op, result_type: TypeId, operands: &[u32]) -> Option<ConstantValue> {
        let (module, constants) = (self.module, self.constants);
        let of = module.get_type(result_type)?;
        if !matches!(of, Type::Vector { .. }) {
            let values: Option<Vec<_>> = operands.iter().map(|&id| scalar(constants.value(id))).collect();
            return apply(opcode, of, &values?);
        }
        self.build(result_type, &mut |_, index, component_type| {
            let component = |&id| scalar(constants.value(id).element(index)?);
            let values: Option<Vec<_>> = operands.iter().map(component).collect();
            apply(opcode, module.get_type(component_type)?, &values?)
        })
    }

    fn insert(
        &mut self,
        object: &ConstantValue,
        composite: &ConstantValue,
        type_id: TypeId,
        indexes: &[u32],
    ) -> Option<ConstantValue> {
        let Some((&target, deeper)) = indexes.split_first() else { return Some(object.clone()) };
        self.build(type_id, &mut |folder, index, element_type| {
            let element = composite.element(index).unwrap_or(&ConstantValue::Unknown);
            if index == target {
                folder.insert(object, element, element_type, deeper)
            } else {
                Some(element.clone())
            }
        })
    }

    /// A composite of this type, from a function of each element's index and type.
    fn build(
        &mut self,
        type_id: TypeId,
        element: &mut dyn FnMut(&mut Self, u32, TypeId) -> Option<ConstantValue>,
    ) -> Option<ConstantValue> {
        let count = self.element_count(type_id)?;
        *self.element_budget = self.element_budget.checked_sub(count as usize)?;
        let mut elements = Vec::new();
        for index in 0..count {
            let element_type = self.module.element_type(type_id, index)?;
            elements.push(match element(self, index, element_type) {
                Some(ConstantValue::Null) => null(self.module.get_type(element_type)),
                value => value.unwrap_or(ConstantValue::Unknown),
            });
        }
        Some(ConstantValue::composite(elements, false))
    }

    fn element_count(&self, type_id: TypeId) -> Option<u32> {
        match self.module.get_type(type_id)? {
            Type::Vector { count, .. } | Type::Matrix { count, .. } => Some(count),
            Type::Struct { members } => Some(members.iter().len() as u32),
            Type::Array { length: count, .. } | Type::VectorId { count, .. } => {
                self.constants.value(count.0.0).to_u64()?.try_into().ok()
            }
            _ => None,
        }
    }
}

/// A scalar as a number. A Boolean is one bit, and an element of a null is zero in any format.
fn scalar(value: &ConstantValue) -> Option<Number> {
    let bit = |bit: bool| Number { format: NumberFormat::Unsigned(1), bits: bit.into() };
    match *value {
        ConstantValue::Number(number) => Some(number),
        ConstantValue::Bool(value) => Some(bit(value)),
        ConstantValue::Null => Some(bit(false)),
        _ => None,
    }
}

fn apply(opcode: Op, result_type: Type, operands: &[Number]) -> Option<ConstantValue> {
    let format = result_type.number_format();
    let bits = match (opcode, operands, format) {
        (Op::Select, &[condition, if_true, if_false], _) => {
            if condition.bits != 0 { if_true } else { if_false }.bits
        }
        (Op::Bitcast, &[value], Some(format)) if format.width() == value.format.width() => value.bits,
        (_, _, Some(NumberFormat::Float(float))) => float.encode(float_operation(opcode, operands)?),
        (_, _, Some(integer)) => integer_operation(opcode, operands, integer.width())?,
        (_, _, None) => predicate(opcode, operands)?.into(),
    };
    Some(match format {
        Some(format) => ConstantValue::Number(Number::wrapping(format, bits)),
        None => ConstantValue::Bool(bits != 0),
    })
}

fn integer_operation(opcode: Op, operands: &[Number], width: u32) -> Option<u64> {
    let (first, second) = (operands.first()?, operands.last()?);
    let (a, b, signed_a, signed_b) = (first.unsigned(), second.unsigned(), first.signed(), second.signed());
    let shift = || (b < width.min(u64::BITS).into()).then_some(b);
    Some(match opcode {
        Op::UConvert => a,
        Op::SConvert => signed_a as u64,
        Op::ConvertFToU => first.to_f64() as u64,
        Op::ConvertFToS => first.to_f64() as i64 as u64,
        Op::SNegate => a.wrapping_neg(),
        Op::Not => !a,
        Op::IAdd => a.wrapping_add(b),
        Op::ISub => a.wrapping_sub(b),
        Op::IMul => a.wrapping_mul(b),
        Op::UDiv => a.checked_div(b)?,
        Op::SDiv => signed_a.checked_div(signed_b)? as u64,
        Op::UMod => a.checked_rem(b)?,
        Op::SRem => signed_a.checked_rem(signed_b)? as u64,
        // Unlike the remainder, it has the sign of the divisor.
        Op::SMod => match signed_a.checked_rem(signed_b)? {
            rest if rest != 0 && (rest < 0) != (signed_b < 0) => (rest + signed_b) as u64,
            rest => rest as u64,
        },
        Op::ShiftRightLogical => a >> shift()?,
        Op::ShiftRightArithmetic => (signed_a >> shift()?) as u64,
        Op::ShiftLeftLogical => a << shift()?,
        Op::BitwiseOr => a | b,
        Op::BitwiseXor => a ^ b,
        Op::BitwiseAnd => a & b,
        _ => return None,
    })
}

fn float_operation(opcode: Op, operands: &[Number]) -> Option<f64> {
    let (first, second) = (operands.first()?, operands.last()?);
    let (a, b) = (first.to_f64(), second.to_f64());
    Some(match opcode {
        Op::FConvert => a,
        Op::ConvertSToF => first.signed() as f64,
        Op::ConvertUToF => first.unsigned() as f64,
        Op::QuantizeToF16 => quantize_to_half(a),
        Op::FNegate => -a,
        Op::FAdd => a + b,
        Op::FSub => a - b,
        Op::FMul => a * b,
        Op::FDiv => a / b,
        Op::FRem if b != 0.0 => remainder(a, b),
        Op::FMod if b != 0.0 => a - b * (a / b).floor(),
        _ => return None,
    })
}

/// `a % b`, by long division, in which each step is exact. The operator would add 2 KB to the first download.
fn remainder(a: f64, b: f64) -> f64 {
    if !a.is_finite() || b.is_nan() {
        return f64::NAN;
    }
    let (mut rest, mut multiple) = (a.abs(), b.abs());
    while multiple * 2.0 <= rest {
        multiple *= 2.0;
    }
    while rest >= b.abs() {
        if rest >= multiple {
            rest -= multiple;
        }
        multiple /= 2.0;
    }
    rest.copysign(a)
}

#[test]
fn the_remainder_is_that_of_the_operator() {
    let values =
        [0.0, -0.1, 1.0, 5.5, -7.0, 3e-320, f64::MIN_POSITIVE, 1e300, f64::MAX, f64::INFINITY, f64::NAN];
    for (a, b) in values.iter().flat_map(|&a| values[1..].iter().map(move |&b| (a, b))) {
        assert_eq!(format!("{:?}", remainder(a, b)), format!("{:?}", a % b), "{a} % {b}");
    }
}

/// What is too small for a normal half becomes zero.
fn quantize_to_half(value: f64) -> f64 {
    let half = FloatFormat::Half;
    let smallest_normal = half.decode(1 << half.fraction_bits());
    if value.abs() < smallest_normal { 0.0_f64.copysign(value) } else { half.decode(half.encode(value)) }
}

fn predicate(opcode: Op, operands: &[Number]) -> Option<bool> {
    let (first, second) = (operands.first()?, operands.last()?);
    let (a, b, signed_a, signed_b) = (first.unsigned(), second.unsigned(), first.signed(), second.signed());
    Some(match opcode {
        Op::LogicalNot => a == 0,
        Op::LogicalOr => a | b != 0,
        Op::LogicalAnd => a & b != 0,
        Op::LogicalEqual | Op::IEqual => a == b,
        Op::LogicalNotEqual | Op::INotEqual => a != b,
        Op::ULessThan => a < b,
        Op::UGreaterThan => a > b,
        Op::ULessThanEqual => a <= b,
        Op::UGreaterThanEqual => a >= b,
        Op::SLessThan => signed_a < signed_b,
        Op::SGreaterThan => signed_a > signed_b,
        Op::SLessThanEqual => signed_a <= signed_b,
        Op::SGreaterThanEqual => signed_a >= signed_b,
        _ => return None,
    })
}
