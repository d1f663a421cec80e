//! The instructions that are operators in GLSL.

use super::{Lifter, Operation};
use crate::code::tree::Operator::{
    Add, And, BitAnd, BitOr, BitXor, Divide, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, Multiply,
    NotEqual, Or, Remainder, ShiftLeft, ShiftRight, Subtract,
};
use crate::code::tree::Sign::{Signed, Unsigned};
use crate::code::tree::{Expression, Form, Operator, Sign, ValueType};
use crate::grammar::Op;

/// The operator of an opcode, and the sign that it reads its operands with, whatever their types say.
fn operator(opcode: Op) -> Option<(Operator, Option<Sign>)> {
    Some(match opcode {
        Op::IAdd | Op::FAdd => (Add, None),
        Op::ISub | Op::FSub => (Subtract, None),
        Op::IMul | Op::FMul | Op::VectorTimesScalar | Op::MatrixTimesScalar => (Multiply, None),
        Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix => (Multiply, None),
        Op::FDiv => (Divide, None),
        Op::UDiv => (Divide, Some(Unsigned)),
        Op::SDiv => (Divide, Some(Signed)),
        Op::UMod => (Remainder, Some(Unsigned)),
        Op::SMod | Op::SRem => (Remainder, Some(Signed)),
        Op::ShiftLeftLogical => (ShiftLeft, None),
        Op::ShiftRightLogical => (ShiftRight, Some(Unsigned)),
        Op::ShiftRightArithmetic => (ShiftRight, Some(Signed)),
        Op::BitwiseOr => (BitOr, None),
        Op::BitwiseXor => (BitXor, None),
        Op::BitwiseAnd => (BitAnd, None),
        Op::LogicalOr => (Or, None),
        Op::LogicalAnd => (And, None),
        Op::IEqual | Op::FOrdEqual | Op::LogicalEqual | Op::PtrEqual => (Equal, None),
        // Compilers write either of the float instructions for `!=`.
        Op::INotEqual | Op::FUnordNotEqual | Op::FOrdNotEqual | Op::LogicalNotEqual | Op::PtrNotEqual => {
            (NotEqual, None)
        }
        Op::FOrdLessThan => (Less, None),
        Op::ULessThan => (Less, Some(Unsigned)),
        Op::SLessThan => (Less, Some(Signed)),
        Op::FOrdLessThanEqual => (LessOrEqual, None),
        Op::ULessThanEqual => (LessOrEqual, Some(Unsigned)),
        Op::SLessThanEqual => (LessOrEqual, Some(Signed)),
        Op::FOrdGreaterThan => (Greater, None),
        Op::UGreaterThan => (Greater, Some(Unsigned)),
        Op::SGreaterThan => (Greater, Some(Signed)),
        Op::FOrdGreaterThanEqual => (GreaterOrEqual, None),
        Op::UGreaterThanEqual => (GreaterOrEqual, Some(Unsigned)),
        Op::SGreaterThanEqual => (GreaterOrEqual, Some(Signed)),
        _ => return None,
    })
}

/// A comparison that a NaN makes true is the negation of one that it makes false.
fn ordered_opposite(opcode: Op) -> Option<Op> {
    Some(match opcode {
        Op::FUnordLessThan => Op::FOrdGreaterThanEqual,
        Op::FUnordLessThanEqual => Op::FOrdGreaterThan,
        Op::FUnordGreaterThan => Op::FOrdLessThanEqual,
        Op::FUnordGreaterThanEqual => Op::FOrdLessThan,
        _ => return None,
    })
}

fn not(value: Expression) -> Expression {
    if value.value_type.is_vector() {
        Expression::call("not", value.value_type, vec![value])
    } else {
        value.negated()
    }
}

/// `&&` and `||` take no vectors, but `mix` selects by component.
fn logical(operator: Operator, left: Expression, right: Expression) -> Expression {
    let value_type = left.value_type;
    if !value_type.is_vector() {
        return Expression::binary(operator, value_type, left, right);
    }
    let decided = Expression::boolean(operator == Or).inside(Form::Construct, value_type);
    let arguments = if operator == Or { vec![right, decided, left] } else { vec![decided, right, left] };
    Expression::call("mix", value_type, arguments)
}

impl Lifter<'_> {
    pub(super) fn arithmetic(&mut self, operation: Operation) -> Option<Expression> {
        let Operation { opcode, result_type, operands, .. } = operation;
        let is_kernel = self.context.plan.is_kernel;
        let value = match (opcode, operands) {
            (Op::SNegate | Op::FNegate | Op::Not, &[operand]) => {
                let operand = self.value(operand).with_sign_of(result_type);
                operand.inside(Form::Prefix(if opcode == Op::Not { "~" } else { "-" }), result_type)
            }
            (Op::LogicalNot, &[operand]) => not(self.value(operand)),
            (Op::Select, &[condition, if_true, if_false]) => {
                let (condition, if_true, if_false) =
                    (self.value(condition), self.value(if_true), self.value(if_false));
                if condition.value_type.is_vector() {
                    Expression::call("mix", result_type, vec![if_false, if_true, condition])
                } else {
                    Expression::new(Form::Select, result_type, vec![condition, if_true, if_false])
                }
            }
            // A kernel's `%` is that of C, and a shader's follows the divisor's sign.
            (Op::SMod, _) if is_kernel => return None,
            (Op::SRem | Op::FRem, &[dividend, divisor]) if !(is_kernel && opcode == Op::SRem) => {
                self.truncated_remainder(dividend, divisor)
            }
            (Op::FUnordEqual, &[_, _]) => {
                let [less, greater] = [Op::FOrdLessThan, Op::FOrdGreaterThan]
                    .map(|opcode| self.arithmetic(Operation { opcode, ..operation }));
                not(logical(Or, less?, greater?))
            }
            _ if ordered_opposite(opcode).is_some() => {
                not(self.arithmetic(Operation { opcode: ordered_opposite(opcode)?, ..operation })?)
            }
            (_, &[left, right]) => {
                let (operator, sign) = operator(opcode)?;
                let (left, right) = (self.value(left), self.value(right));
                binary(operator, sign, result_type, left, right)
            }
            _ => return None,
        };
        Some(value.at(self.origin))
    }

    fn truncated_remainder(&mut self, dividend: u32, divisor: u32) -> Expression {
        let (dividend, divisor) =
            (self.value(dividend).with_sign(Signed), self.value(divisor).with_sign(Signed));
        let value_type = dividend.value_type;
        let mut quotient = Expression::binary(Divide, value_type, dividend.clone(), divisor.clone());
        if value_type.is_float() {
            quotient = Expression::call("trunc", value_type, vec![quotient]);
        }
        Expression::binary(
            Subtract,
            value_type,
            dividend,
            Expression::binary(Multiply, value_type, divisor, quotient),
        )
    }
}

fn binary(
    operator: Operator,
    sign: Option<Sign>,
    result_type: ValueType,
    left: Expression,
    right: Expression,
) -> Expression {
    if operator.short_circuits() {
        return logical(operator, left, right);
    }
    let leading = if matches!(left.form, Form::Literal(_)) { &right } else { &left };
    let (left, right) = match sign.or(result_type.sign()).or(leading.value_type.sign()) {
        Some(sign) if matches!(operator, ShiftLeft | ShiftRight) => (left.with_sign(sign), right),
        Some(sign) => (left.with_sign(sign), right.with_sign(sign)),
        None => (left, right),
    };
    match operator.vector_comparison() {
        Some(function) if result_type.is_vector() => {
            Expression::call(function, result_type, vec![left, right])
        }
        _ => Expression::binary(
            operator,
            sign.map_or(result_type, |sign| result_type.with_sign(sign)),
            left,
            right,
        ),
    }
}
