//! Constants, as literals or by name.

use super::{Lifter, Operation};
use crate::binary::{Id, Instruction};
use crate::code::plan::string_literal;
use crate::code::tree::{Expression, Form, ValueType};
use crate::grammar::Op;
use crate::limits;
use crate::module::Type;
use crate::number::NumberFormat;

impl<'m> Lifter<'m> {
    /// A constant where it is used.
    pub(super) fn constant(&mut self, id: Id, depth: usize) -> Expression {
        let is_spelled_out =
            !self.context.plan.has_name(id) && depth < limits::SPELLED_OUT_DEPTH && self.spend(1).is_some();
        let definition = self.context.module.definition(id).filter(|_| is_spelled_out);
        let value = definition.and_then(|definition| self.spelled_out(definition, depth));
        value.unwrap_or_else(|| Expression::leaf(Form::Global(id), self.context.type_of(id)))
    }

    /// A constant where it is declared.
    pub fn initializer(&mut self, definition: Instruction<'m>) -> Expression {
        self.spare_nodes = limits::SPARE_NODES + limits::SPARE_NODES_PER_WORD * definition.word_count();
        self.origin = Some(definition.key());
        let value = self.spelled_out(definition, 0).or_else(|| self.specialized_operation(definition));
        value.unwrap_or_else(|| self.by_own_name(definition))
    }

    /// The first value of a global variable.
    pub fn global_value(&mut self, id: Id) -> Expression {
        match self.context.module.definition(id).filter(|_| !self.context.plan.has_name(id)) {
            Some(definition) => self.initializer(definition),
            None => self.value(id.0),
        }
    }

    fn spelled_out(&mut self, definition: Instruction<'m>, depth: usize) -> Option<Expression> {
        let Operation { opcode, result_type, operands, .. } = self.operation(definition);
        let literal = |bits| result_type.scalar().map(|_| Expression::literal(bits, result_type));
        let value = match (opcode, operands) {
            (Op::ConstantTrue | Op::SpecConstantTrue, []) => literal(1),
            (Op::ConstantFalse | Op::SpecConstantFalse, []) => literal(0),
            (Op::Constant | Op::SpecConstant, &[word]) => literal(word.into()),
            (Op::Constant | Op::SpecConstant, &[low, high]) => {
                literal(u64::from(high) << 32 | u64::from(low))
            }
            (Op::ConstantNull, []) => {
                Some(self.zero(result_type, depth).unwrap_or_else(|| Expression::word("{}")))
            }
            (Op::ConstantComposite, parts) if self.as_text(parts).is_some() => {
                Some(Expression::leaf(Form::String(string_literal(&self.as_text(parts)?)), result_type))
            }
            (Op::ConstantComposite | Op::SpecConstantComposite, parts) => {
                let parts = parts.iter().map(|&part| self.constant_part(Id(part), depth + 1)).collect();
                self.construct(result_type, parts, false)
            }
            (Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT, &[part]) => {
                let part = self.constant_part(Id(part), depth + 1);
                self.construct(result_type, vec![part], true)
            }
            _ => None,
        };
        Some(value?.at(Some(definition.key())))
    }

    /// A kernel's string is an array of bytes that ends in the only zero.
    fn as_text(&self, parts: &[u32]) -> Option<String> {
        let (context, byte) = (self.context, ValueType::number(NumberFormat::Unsigned(8)));
        let is_text = context.plan.is_kernel
            && parts.len() <= limits::SOURCE_LINE_BYTES
            && context.type_of(Id(*parts.first()?)) == byte;
        let bytes = parts.iter().map(|&part| u8::try_from(context.fixed_u32(part).filter(|_| is_text)?).ok());
        let text = String::from_utf8(bytes.collect::<Option<_>>()?).ok()?;
        let is_readable = |text: &&str| {
            text.len() > 1 && !text.contains(|letter: char| letter.is_control() && !letter.is_whitespace())
        };
        text.strip_suffix('\0').filter(is_readable).map(String::from)
    }

    /// A constant expression cannot read the variable that stands for `OpUndef`, and any value will do.
    fn constant_part(&mut self, id: Id, depth: usize) -> Expression {
        let is_undefined =
            self.context.module.definition(id).is_some_and(|found| found.opcode() == Op::Undef);
        let zero = is_undefined.then(|| self.zero(self.context.type_of(id), depth)).flatten();
        zero.unwrap_or_else(|| self.constant(id, depth))
    }

    fn specialized_operation(&mut self, definition: Instruction<'m>) -> Option<Expression> {
        let outer = self.operation(definition);
        let (&opcode, operands) =
            outer.operands.split_first().filter(|_| outer.opcode == Op::SpecConstantOp)?;
        let operation = Operation { opcode: Op(opcode), operands, ..outer };
        let value = self.computation(operation).or_else(|| self.selection(operation))?;
        Some(value.with_sign_of(operation.result_type))
    }

    fn zero(&mut self, value_type: ValueType, depth: usize) -> Option<Expression> {
        let context = self.context;
        let parts = match value_type.declaration(context.module) {
            _ if value_type.count() == 1 => return Some(Expression::literal(0, value_type)),
            _ if context.is_buffer_reference(value_type) => vec![Expression::literal(0, ValueType::UINT64)],
            None | Some(Type::Other(Op::TypeCooperativeMatrixKHR)) => {
                vec![Expression::literal(0, context.element_type(value_type)?)]
            }
            Some(Type::Matrix { .. }) => {
                vec![Expression::literal(0, context.element_type(value_type)?.with_count(1))]
            }
            Some(Type::Array { .. } | Type::Struct { .. }) => {
                let length = context
                    .length(value_type)
                    .filter(|&length| length as usize <= limits::EXPRESSION_NODES)?;
                self.spend(length as usize).filter(|_| depth < limits::SPELLED_OUT_DEPTH)?;
                let parts =
                    (0..length).map(|index| self.zero(context.part_type(value_type, index)?, depth + 1));
                parts.collect::<Option<_>>()?
            }
            Some(_) => return Some(Expression::word("NULL")),
        };
        Some(Expression::new(Form::Construct, value_type, parts))
    }
}
