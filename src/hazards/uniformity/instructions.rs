//! How uniform the result of each instruction is.

use super::graph::{Node, Role};
use super::memory::for_each_change;
use super::sources::{self, Behaviour};
use super::values::{Identity, Value, element_count};
use super::variables::Slot;
use super::walk::Walk;
use crate::analysis::Access;
use crate::binary::{Id, Instruction, views};
use crate::grammar::{Class, Op};
use crate::module::Type;

impl Walk<'_> {
    pub(super) fn instruction(&mut self, instruction: Instruction) {
        let value = match instruction.opcode() {
            Op::Line | Op::NoLine | Op::Variable | Op::Branch | Op::SelectionMerge | Op::LoopMerge => return,
            Op::LifetimeStart | Op::LifetimeStop => return,
            Op::Phi => return self.change_memory(instruction, Node::UNIFORM),
            Op::Label => Some(Value::Whole(self.control(), Identity::MIXED)),
            Op::Load => self.load(instruction),
            Op::Store | Op::CopyMemory => self.store(instruction),
            Op::FunctionCall => self.call(instruction),
            Op::CopyObject | Op::CopyLogical => {
                instruction.view().map(|views::Unary { operand }| self.value(operand))
            }
            Op::CompositeExtract => self.extract(instruction),
            Op::CompositeInsert => self.insert(instruction),
            Op::CompositeConstruct => self.construct(instruction),
            Op::VectorShuffle => self.shuffle(instruction),
            opcode if opcode.is_terminator() => return self.terminate(instruction),
            _ if self.module.is_debug_information(instruction) => return,
            _ => self.operation(instruction),
        };
        if let (Some(result), Some(value)) = (instruction.result_id(), value) {
            self.define(result, value);
        }
    }

    fn load(&mut self, instruction: Instruction) -> Option<Value> {
        let (views::Load { pointer, .. }, result) = (instruction.view()?, instruction.result_id()?);
        let path = self.path(pointer);
        let value = self.read_at(pointer, path);
        self.check_load(instruction, pointer, path.root, value);
        Some(self.named(value, result))
    }

    /// It has no result.
    fn store(&mut self, instruction: Instruction) -> Option<Value> {
        let (pointer, value) = match instruction.view() {
            Some(views::Store { pointer, object, .. }) => {
                if self.module.is_pointer(object) {
                    self.write(object, Value::Whole(Node::UNIFORM, Identity::MIXED), false);
                }
                (pointer, self.value(object))
            }
            None => {
                let views::CopyMemory { target, source } = instruction.view()?;
                self.check_access(source);
                let value = self.read(source);
                (target, self.named(value, source))
            }
        };
        self.check_access(pointer);
        self.write(pointer, value, true);
        None
    }

    fn extract(&mut self, instruction: Instruction) -> Option<Value> {
        let views::CompositeExtract { composite, indexes } = instruction.view()?;
        let composite = self.value(composite);
        Some(self.named(self.values.part_at(composite, indexes), instruction.result_id()?))
    }

    fn insert(&mut self, instruction: Instruction) -> Option<Value> {
        let views::CompositeInsert { object, composite, indexes } = instruction.view()?;
        let (object, composite) = (self.value(object), self.value(composite));
        Some(self.values.replace(
            self.module,
            (composite, instruction.result_type()),
            indexes,
            &mut |_, _| object,
        ))
    }

    fn construct(&mut self, instruction: Instruction) -> Option<Value> {
        let (views::Composite { constituents }, module) = (instruction.view()?, self.module);
        let Some(length) = element_count(module, instruction.result_type()?) else {
            return self.operation(instruction);
        };
        let mut parts = Vec::with_capacity(length);
        for &constituent in constituents {
            let value = self.value(constituent);
            // A vector may be made of shorter ones.
            match module.value_type(constituent).filter(|_| constituents.len() < length) {
                Some(Type::Vector { count, .. }) => {
                    parts.extend((0..length.min(count as usize)).map(|index| self.component(value, index)));
                }
                _ => parts.push(value),
            }
        }
        Some(self.values.build(parts.len(), &mut |_, index| parts[index]))
    }

    fn shuffle(&mut self, instruction: Instruction) -> Option<Value> {
        let views::VectorShuffle { first, second, components } = instruction.view()?;
        let values = [first, second].map(|vector| self.value(vector));
        if let [Value::Whole(node, _), Value::Whole(other, _)] = values
            && node == other
        {
            return Some(Value::Whole(node, Identity(instruction.result_id()?)));
        }
        let Type::Vector { count, .. } = self.module.value_type(first)? else { return None };
        let component = |&index: &u32| match index.checked_sub(count) {
            None => self.component(values[0], index as usize),
            Some(index) => self.component(values[1], index as usize),
        };
        let parts: Vec<_> = components.iter().map(component).collect();
        Some(self.values.build(parts.len(), &mut |_, index| parts[index]))
    }

    fn component(&mut self, vector: Value, index: usize) -> Value {
        match self.values.part(vector, index) {
            Value::Whole(node, _) if node == Node::UNDEFINED => self.values.fresh(Node::UNIFORM),
            Value::Whole(node, _) if vector.length().is_none() => self.values.fresh(node),
            part => part,
        }
    }

    fn terminate(&mut self, instruction: Instruction) {
        match instruction.opcode() {
            Op::BranchConditional | Op::Switch => {
                let Some(views::Unary { operand }) = instruction.view() else { return };
                let condition = self.node(operand);
                self.conditions[self.block] = self.values.graph.marked(condition, Role::Branch, self.at);
            }
            Op::ReturnValue => {
                let Some(views::ReturnValue { value }) = instruction.view() else { return };
                let value = self.value(value);
                self.variables.set(Slot::RESULT, value);
            }
            Op::Return | Op::Unreachable => {}
            _ => {
                self.check_control(instruction);
                self.discard(Node::UNIFORM);
            }
        }
    }

    /// Notes that the invocations which come this far end here, or some of them if `among` is not uniform.
    pub(super) fn discard(&mut self, among: Node) -> Node {
        let control = self.local_control();
        let gone = self.values.graph.join(control, among);
        self.discarded = Some(self.values.graph.join(self.discarded.unwrap_or(Node::UNIFORM), gone));
        gone
    }

    /// Any instruction whose result follows from its operands and the memory that it reads.
    pub(super) fn operation(&mut self, instruction: Instruction) -> Option<Value> {
        let (module, opcode) = (self.module, instruction.opcode());
        let (mut node, mut split) = (Node::UNIFORM, None);
        module.for_each_used_id(instruction, &mut |operand| {
            let value = self.value(operand);
            split = split.or(value.length());
            let operand = self.values.node(value);
            node = self.values.graph.join(node, operand);
        });
        let keeps_length = || split == instruction.result_type().and_then(|id| element_count(module, id));
        if is_componentwise(opcode)
            || matches!(opcode, Op::Bitcast | Op::Select) && split.is_some() && keeps_length()
        {
            return match split {
                Some(length) if !node.is_fixed() => Some(self.componentwise(instruction, length)),
                _ => Some(Value::Whole(node, Identity(instruction.result_id()?))),
            };
        }
        self.check_control(instruction);
        self.check_indexes(instruction);
        module.for_each_access(instruction, &mut |pointer, access| {
            self.check_access(pointer);
            if access.contains(Access::READ) && module.is_pointer(pointer) {
                let content = self.read(pointer);
                let content = self.values.node(content);
                node = self.values.graph.join(node, content);
            }
        });
        match sources::behaviour(module, instruction) {
            Behaviour::Follows => {}
            Behaviour::Shares => node = self.values.graph.marked(node, Role::Shared, self.at),
            Behaviour::Is(source, uniformity) => node = self.values.graph.source(source, uniformity, self.at),
            Behaviour::Picks { value, invocation } => {
                let (value, invocation) = (self.node(value), self.node(invocation));
                let shared = self.values.graph.marked(value, Role::Shared, self.at);
                node = self.values.graph.join(shared, invocation);
            }
        }
        self.change_memory(instruction, node);
        Some(Value::Whole(node, Identity(instruction.result_id()?)))
    }

    fn change_memory(&mut self, instruction: Instruction, node: Node) {
        for_each_change(self.module, instruction, &mut |pointer| {
            self.write(pointer, Value::Whole(node, Identity::MIXED), false);
        });
    }

    fn componentwise(&mut self, instruction: Instruction, length: usize) -> Value {
        let mut operands = Vec::new();
        self.module.for_each_used_id(instruction, &mut |operand: Id| operands.push(self.value(operand)));
        self.values.build(length, &mut |values, index| {
            let node = operands.iter().fold(Node::UNIFORM, |joined, &operand| {
                let node = values.node(values.part(operand, index));
                values.graph.join(joined, node)
            });
            values.fresh(node)
        })
    }
}

/// Whether each component of the result comes from the same component of the operands, and from nothing else.
#[inline]
fn is_componentwise(opcode: Op) -> bool {
    (Op::SNegate..=Op::VectorTimesScalar).contains(&opcode)
        || (Op::ConvertFToU..=Op::QuantizeToF16).contains(&opcode)
        || opcode.class() == Class::Bit
        || opcode.class() == Class::RelationalAndLogical && !matches!(opcode, Op::Any | Op::All | Op::Select)
}
