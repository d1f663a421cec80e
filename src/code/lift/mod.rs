//! Turns instructions into statements, one for each, with a variable for each result.
//!
//! Only what cannot change is put straight into its uses here: constants, paths into memory, parts of
//! values, and loads of memory that nothing writes. [`nesting`] then joins the simplest statements,
//! and the rest is left to `simplify`.

mod arithmetic;
mod bindings;
mod composites;
mod constants;
mod conversions;
mod functions;
mod images;
mod memory;
mod nesting;
mod stages;
mod synchronization;
mod use_counts;

use bindings::Bindings;
pub(super) use conversions::bit_cast_function;
pub(super) use synchronization::names_scopes;
use use_counts::UseCounts;

use super::Context;
use super::plan::{Passing, string_literal};
use super::tree::{
    Effect, Expression, Form, Local, LocalIndex, Locals, Origin, Statement, StatementKind, ValueType,
};
use crate::binary::{FunctionIndex, Id, Instruction, OperandValue, TypeId};
use crate::grammar::{Class, Decoration, Kind, Op};
use crate::limits;
use crate::module::Type;

/// What an id stands for where it is used.
#[derive(Clone)]
enum Binding {
    Value(Expression),
    /// A pointer, as the variable or part that it points to.
    Target(Expression),
}

/// An instruction's opcode and operands, or those that an `OpSpecConstantOp` holds.
#[derive(Clone, Copy)]
struct Operation<'m> {
    opcode: Op,
    result: Option<Id>,
    result_type: ValueType,
    /// The words after the result.
    operands: &'m [u32],
}

pub(super) struct Lifter<'m> {
    context: Context<'m>,
    pub locals: Locals,
    pub parameters: Vec<LocalIndex>,
    bindings: Bindings,
    /// The ids whose last use is the instruction at hand.
    spent: Vec<Id>,
    use_counts: UseCounts,
    nestables: Vec<nesting::Nestable>,
    /// The variables that nesting has left unused.
    spare_locals: Vec<LocalIndex>,
    /// The variable that the instruction at hand has made for its result.
    fresh_local: Option<LocalIndex>,
    /// How many more nodes may be made by repeating an expression or spelling out a composite.
    spare_nodes: usize,
    /// The statements of the block so far.
    statements: Vec<Statement>,
    /// The instruction at hand.
    origin: Origin,
    /// The first instruction of the block at hand.
    block_start: Origin,
    /// Outside a function there are no locals, whatever a damaged constant refers to.
    is_in_function: bool,
}

impl<'m> Lifter<'m> {
    /// A lifter for constants alone.
    pub fn new(context: Context<'m>) -> Self {
        Self {
            context,
            locals: Locals::new(),
            parameters: Vec::new(),
            bindings: Bindings::default(),
            spent: Vec::new(),
            use_counts: UseCounts::default(),
            nestables: Vec::new(),
            spare_locals: Vec::new(),
            fresh_local: None,
            spare_nodes: limits::SPARE_NODES,
            statements: Vec::new(),
            origin: None,
            block_start: None,
            is_in_function: false,
        }
    }

    pub fn for_function(context: Context<'m>, function: FunctionIndex) -> Self {
        let use_counts = UseCounts::new(context.module, function);
        let spare_nodes = limits::SPARE_NODES + limits::SPARE_NODES_PER_WORD * use_counts.word_count;
        let length = context.module.function_table()[function].instructions.len();
        let bindings = Bindings::new(context.module.id_map_for(length));
        Self { is_in_function: true, bindings, use_counts, spare_nodes, ..Self::new(context) }
    }

    /// The statements of one block. Phis and branches are left to `structure`.
    pub fn block(&mut self, instructions: impl Iterator<Item = Instruction<'m>>) -> Vec<Statement> {
        self.block_start = None;
        for instruction in instructions {
            self.origin = Some(instruction.key());
            self.block_start = self.block_start.or(self.origin);
            let count = self.statements.len();
            self.instruction(instruction);
            self.spent.drain(..).for_each(|id| _ = self.bindings.remove(id));
            let fresh = self.fresh_local.take();
            self.nest(self.statements.len() - count, fresh);
        }
        self.nestables.clear();
        std::mem::take(&mut self.statements)
    }

    fn instruction(&mut self, instruction: Instruction<'m>) {
        let operation = self.operation(instruction);
        let is_lifted = match operation.opcode {
            Op::Nop | Op::Function | Op::FunctionEnd | Op::Label | Op::Unreachable => Some(()),
            Op::SelectionMerge | Op::LoopMerge | Op::Branch | Op::BranchConditional | Op::Switch => Some(()),
            Op::LifetimeStart | Op::LifetimeStop => Some(()),
            _ if self.context.module.is_debug_information(instruction) => Some(()),
            Op::Phi => operation.result.map(|id| _ = self.local_for(id)),
            Op::Undef => operation.result.map(|id| {
                let local = self.local_for(id);
                self.locals[local].purpose = Some("undefined");
            }),
            Op::FunctionParameter => self.parameter(operation),
            Op::FunctionCall => self.function_call(operation),
            Op::ExtInst => self.extended(instruction, operation),
            _ => self
                .memory(operation)
                .or_else(|| self.composite(operation))
                .or_else(|| self.computation(operation).map(|value| self.define(operation, value)))
                .or_else(|| self.with_two_results(operation))
                .or_else(|| self.image(operation))
                .or_else(|| self.synchronization(operation))
                .or_else(|| self.stage_operation(operation)),
        };
        if is_lifted.is_none() {
            let call = self.by_own_name(instruction);
            self.define(operation, call);
        }
    }

    fn operation(&self, instruction: Instruction<'m>) -> Operation<'m> {
        let (result, result_type) = (instruction.result_id(), instruction.result_type());
        Operation {
            opcode: instruction.opcode(),
            result,
            result_type: result_type.map_or(ValueType::Unknown, |id| self.context.value_type(id)),
            operands: &instruction.operand_words()
                [usize::from(result.is_some()) + usize::from(result_type.is_some())..],
        }
    }

    /// An operation that only computes a value from its operands.
    fn computation(&mut self, operation: Operation) -> Option<Expression> {
        self.arithmetic(operation)
            .or_else(|| self.conversion(operation))
            .or_else(|| self.core_function(operation))
    }

    fn emit(&mut self, kind: StatementKind) {
        self.statements.push(kind.at(self.origin));
    }

    fn assign(&mut self, target: Expression, value: Expression) {
        let value = value.with_sign_of(target.value_type);
        self.statements.push(Statement::assign(target, value, self.origin));
    }

    /// Gives the result a variable of its own.
    fn define(&mut self, operation: Operation, mut value: Expression) {
        value.origin = value.origin.or(self.origin);
        let is_void = matches!(operation.result_type.declaration(self.context.module), Some(Type::Void));
        match operation.result.filter(|_| !is_void) {
            Some(id) => {
                let is_fresh = self.bindings.get(id).is_none();
                let target = self.variable_for(id);
                self.fresh_local = target.as_local().filter(|_| is_fresh);
                self.assign(target, value);
            }
            None => self.emit(StatementKind::Evaluate(value)),
        }
    }

    /// Lets the uses of the result repeat `value`, which must be the same wherever it is evaluated.
    fn forward(&mut self, operation: Operation, mut value: Expression) {
        value.origin = value.origin.or(self.origin);
        let mut value = value.with_sign_of(operation.result_type);
        // GLSL has no variables of opaque types.
        let is_opaque = self.context.is_opaque(value.value_type);
        if is_opaque
            && operation
                .result
                .is_some_and(|id| self.context.module.decoration(id, Decoration::NonUniform).is_some())
        {
            memory::mark_non_uniform(&mut value);
        }
        let most_nodes = if is_opaque { limits::EXPRESSION_NODES } else { limits::REPEATED_NODES };
        match operation.result {
            Some(id)
                if (is_opaque || self.context.given_name(id).is_none())
                    && self.can_repeat(id, &value, most_nodes) =>
            {
                self.bind(id, Binding::Value(value));
            }
            _ => self.define(operation, value),
        }
    }

    fn can_repeat(&mut self, id: Id, value: &Expression, most_nodes: usize) -> bool {
        let (size, uses) = (value.size(), self.use_count(id));
        let is_small = size <= most_nodes || uses <= 1 && size <= limits::EXPRESSION_NODES;
        is_small && self.bindings.get(id).is_none() && self.spend(size.saturating_mul(uses)).is_some()
    }

    fn spend(&mut self, nodes: usize) -> Option<()> {
        self.spare_nodes = self.spare_nodes.checked_sub(nodes)?;
        Some(())
    }

    fn use_count(&self, id: Id) -> usize {
        self.use_counts.of(self.context.module, id).operands as usize
    }

    fn new_local(&mut self, id: Id, value_type: ValueType) -> LocalIndex {
        let is_precise = self.context.module.decoration(id, Decoration::NoContraction).is_some();
        let name = self.context.given_name(id);
        let local = Local { id: Some(id), value_type, name, is_precise, is_result: true, ..Local::default() };
        match self.spare_locals.pop() {
            Some(index) => {
                self.locals[index] = local;
                index
            }
            None => self.locals.push_and_get_key(local),
        }
    }

    /// The variable that holds a result. In a damaged function, a use can come first.
    pub fn local_for(&mut self, id: Id) -> LocalIndex {
        if let Some(Binding::Value(value)) = self.bindings.get(id)
            && let Some(local) = value.as_local()
        {
            return local;
        }
        let value_type = self.context.type_of(id);
        let local = self.new_local(id, value_type);
        self.bindings.insert(id, Binding::Value(Expression::local(local, value_type)));
        local
    }

    fn variable_for(&mut self, id: Id) -> Expression {
        let local = self.local_for(id);
        Expression::local(local, self.locals[local].value_type)
    }

    /// A variable stays bound after its last use, because a branch may yet assign it as a phi.
    fn use_binding(&mut self, id: Id) -> Option<Binding> {
        let binding @ (Binding::Value(whole) | Binding::Target(whole)) = self.bindings.get(id)?;
        if whole.as_local().is_none() && self.use_count(id) == 1 {
            self.spent.push(id);
        }
        Some(binding.clone())
    }

    /// The value of the id in an operand word.
    pub fn value(&mut self, word: u32) -> Expression {
        let (id, module) = (Id(word), self.context.module);
        match self.use_binding(id) {
            Some(Binding::Value(value)) => return value,
            Some(Binding::Target(target)) => return self.address_of(target, self.context.type_of(id)),
            None => {}
        }
        let Some(definition) = module.definition(id) else {
            return Expression::word(format!("undefined_{word}"));
        };
        match definition.opcode() {
            Op::Function => Expression::leaf(Form::Global(id), ValueType::Unknown),
            _ if self.is_in_function && module.function_holding(definition.index()).is_some() => {
                self.variable_for(id)
            }
            _ if self.context.plan.variable(id).is_some() => {
                let target = self.target(word);
                self.address_of(target, self.context.type_of(id))
            }
            Op::String => Expression::leaf(
                Form::String(string_literal(&self.context.module.string(id).unwrap_or_default())),
                ValueType::Unknown,
            ),
            opcode if opcode.class() == Class::TypeDeclaration => {
                Expression::word(self.context.type_name(self.context.value_type(TypeId(id))))
            }
            _ => self.constant(id, 0),
        }
    }

    fn values(&mut self, words: &[u32]) -> Vec<Expression> {
        words.iter().map(|&word| self.value(word)).collect()
    }

    fn parameter(&mut self, operation: Operation) -> Option<()> {
        let id = operation.result?;
        let passing = self.context.plan.passing(id);
        let pointee = self.context.pointee(operation.result_type).filter(|_| passing != Passing::Value);
        let value_type = pointee.unwrap_or(operation.result_type);
        let local = self.new_local(id, value_type);
        (self.locals[local].is_parameter, self.locals[local].is_result) = (true, false);
        self.locals[local].is_aliased = passing == Passing::Shared;
        self.parameters.push(local);
        let bind = if pointee.is_some() { Binding::Target } else { Binding::Value };
        self.bindings.insert(id, bind(Expression::local(local, value_type)));
        Some(())
    }

    fn function_call(&mut self, operation: Operation) -> Option<()> {
        let (&callee, words) = operation.operands.split_first()?;
        let signature = self.context.plan.signature(Id(callee))?;
        let arguments = words.iter().enumerate().map(|(position, &word)| {
            match signature
                .parameters
                .get(position)
                .map_or(Passing::Value, |&id| self.context.plan.passing(id))
            {
                Passing::Value => self.value(word),
                Passing::In => self.target(word),
                Passing::Out | Passing::InOut | Passing::Shared => self.target(word).by_reference(),
            }
        });
        let call =
            Expression::new(Form::CallFunction(Id(callee)), operation.result_type, arguments.collect());
        self.define(operation, call.with_effect(signature.effect));
        Some(())
    }

    /// What GLSL lacks, and what is malformed, reads as a call by the name of the instruction.
    fn by_own_name(&mut self, instruction: Instruction<'m>) -> Expression {
        let (module, opcode) = (self.context.module, instruction.opcode());
        let mut name = opcode.entry().map_or_else(|| format!("Op{}", opcode.0), |entry| entry.name().into());
        let mut arguments = Vec::new();
        for operand in module.operands(instruction).skip(instruction.result_type().is_some().into()) {
            let argument = match operand.value {
                OperandValue::Result(_) => continue,
                OperandValue::Enumerant(set, number) if set.is_extended_set() && set.has_value(number) => {
                    name = set.value_name(number).into();
                    arguments.clear();
                    continue;
                }
                OperandValue::Id(id) => match operand.spec.map(|spec| spec.kind) {
                    Some(Kind::IdScope) => self.enumerant(Kind::Scope, id),
                    Some(Kind::IdMemorySemantics) => self.enumerant(Kind::MemorySemantics, id),
                    _ => self.value(id.0),
                },
                OperandValue::Enumerant(kind, value) => Expression::word(kind.value_name(value)),
                OperandValue::Number(number) => {
                    Expression::literal(number.bits, ValueType::number(number.format))
                }
                OperandValue::String(bytes) => Expression::leaf(
                    Form::String(string_literal(&String::from_utf8_lossy(bytes))),
                    ValueType::Unknown,
                ),
                OperandValue::Integer(word) => Expression::int(word),
                OperandValue::Raw(word) => Expression::literal(word.into(), ValueType::UINT),
                OperandValue::WideNumber => {
                    let words =
                        operand.words.iter().map(|&word| Expression::literal(word.into(), ValueType::UINT));
                    Expression::call("words", ValueType::Unknown, words.collect())
                }
            };
            arguments.push(argument);
        }
        let takes_pointer = arguments.iter().any(|argument| self.context.is_pointer(argument.value_type));
        let effect = match opcode.class() {
            Class::Arithmetic
            | Class::Bit
            | Class::RelationalAndLogical
            | Class::Conversion
            | Class::Composite => Effect::None,
            Class::NonUniform | Class::Derivative => Effect::Convergent,
            _ if takes_pointer || !self.context.is_mathematics(instruction) => Effect::Writes,
            _ => Effect::None,
        };
        Expression::call(name, self.operation(instruction).result_type, arguments).with_effect(effect)
    }

    /// An enumerant that is passed as the id of a constant.
    fn enumerant(&mut self, kind: Kind, id: Id) -> Expression {
        match self.context.fixed_u32(id.0) {
            Some(value) => Expression::word(kind.value_name(value)),
            None => self.value(id.0),
        }
    }
}
