//! Loads and stores: which variable a pointer leads to, and what it holds there.

use super::graph::{Node, Role};
use super::paths::LoopIndex;
use super::sources;
use super::values::{Identity, Value};
use super::variables::Slot;
use super::walk::Walk;
use crate::analysis::{Access, Part, PointerPath};
use crate::binary::{BlockIndex, Id, Instruction, views};
use crate::grammar::{Op, StorageClass};
use crate::module::{ConstantValue, Module};

impl Walk<'_> {
    #[inline]
    pub(super) fn path(&self, pointer: Id) -> PointerPath {
        match self.variables.slot(pointer) {
            Some(_) => PointerPath { root: pointer, part: Part::WHOLE },
            None => self.module.pointer_path(pointer),
        }
    }

    /// The slot of a variable or pointer parameter whose memory is the invocation's own.
    #[inline]
    pub(super) fn slot(&mut self, root: Id) -> Option<Slot> {
        self.variables.slot(root).or_else(|| self.add_slot(root))
    }

    fn add_slot(&mut self, root: Id) -> Option<Slot> {
        let module = self.module;
        let class = module.storage_class(root)?;
        if !matches!(
            class,
            StorageClass::Function | StorageClass::Private | StorageClass::Output | StorageClass::Generic
        ) {
            return None;
        }
        let variable = module.variable(root);
        if let Some(local) = variable.filter(|_| class == StorageClass::Function) {
            let value =
                local.initializer.map_or(Value::UNDEFINED, |id| Value::Whole(Node::UNIFORM, Identity(id)));
            return Some(self.variables.add(root, local.data_type, value, None));
        }
        let definition = module
            .definition(root)
            .filter(|found| variable.is_some() || found.opcode() == Op::FunctionParameter)?;
        let type_id = module.pointee(root);
        let value = self
            .values
            .open(module, type_id, &mut |graph| graph.add(Role::Silent, definition.key(), LoopIndex::NONE));
        Some(self.variables.add(root, type_id, value, Some(value)))
    }

    pub(super) fn read(&mut self, pointer: Id) -> Value {
        let path = self.path(pointer);
        self.read_at(pointer, path)
    }

    pub(super) fn read_at(&mut self, pointer: Id, PointerPath { root, part }: PointerPath) -> Value {
        let content = match self.slot(root) {
            Some(slot) => self.values.part_at(self.variables.list[slot].value, part.path()),
            None => sources::content(self.module, self.values, root, part.path(), self.stages, self.at),
        };
        let content = self.seen_from(content, self.block);
        let address = self.node(pointer);
        match content {
            Value::Whole(Node::UNDEFINED, _) => content,
            _ if part.is_exact && address.is_fixed() => content,
            _ => {
                let content = self.values.node(content);
                let node = self.values.graph.join(address, content);
                self.values.fresh(node)
            }
        }
    }

    /// `is_whole` says that it surely replaces all that the pointer points to.
    pub(super) fn write(&mut self, pointer: Id, value: Value, is_whole: bool) {
        let PointerPath { root, part } = self.path(pointer);
        let Some(slot) = self.slot(root) else { return };
        let variable = &self.variables.list[slot];
        if is_whole && part == Part::WHOLE {
            return self.variables.set(slot, value);
        }
        let (old, type_id) = (variable.value, variable.type_id);
        let (old, address) = (self.seen_from(old, self.block), self.value(pointer));
        let new = self.values.replace(self.module, (old, type_id), part.path(), &mut |values, old| {
            if is_whole && part.is_exact {
                return value;
            }
            let node = values.join_all([value, address]);
            values.blend(old, Value::Whole(node, Identity::MIXED))
        });
        self.variables.set(slot, new);
    }

    /// Finds the stores of a block before the walk, so that phis can be placed.
    pub(super) fn expect_stores(&mut self, block: BlockIndex, instruction: Instruction) {
        if let Some(views::FunctionCall { function, arguments }) = instruction.view() {
            return self.expect_call(block, function, arguments);
        }
        if instruction.opcode() == Op::ReturnValue {
            return self.variables.expect_store(self.paths, Slot::RESULT, None, block);
        }
        for_each_change(self.module, instruction, &mut |pointer| self.expect_store(block, pointer));
    }

    pub(super) fn expect_store(&mut self, block: BlockIndex, pointer: Id) {
        let PointerPath { root, part } = self.path(pointer);
        if let Some(slot) = self.slot(root) {
            self.variables.expect_store(self.paths, slot, part.path().first().copied(), block);
        }
    }

    /// Gives a part of another value an identity of its own, unless it is a constant.
    pub(super) fn named(&self, value: Value, result: Id) -> Value {
        match value {
            Value::Whole(Node::UNIFORM, Identity(id)) if self.is_number(id) => value,
            Value::Whole(node, _) => {
                Value::Whole(if node.is_fixed() { Node::UNIFORM } else { node }, Identity(result))
            }
            Value::Split { .. } => value,
        }
    }

    fn is_number(&self, id: Id) -> bool {
        self.module.constant(id).is_some_and(|constant| matches!(constant.value, ConstantValue::Number(_)))
    }
}

/// Visits the pointers that an instruction other than a call writes through, or lets out of sight. From
/// then on, anything may have been stored there.
#[inline]
pub(super) fn for_each_change(module: &Module, instruction: Instruction, visit: &mut dyn FnMut(Id)) {
    let mut escape = |value| {
        if module.is_pointer(value) {
            visit(value);
        }
    };
    match instruction.opcode() {
        Op::Load | Op::LifetimeStart | Op::LifetimeStop | Op::AccessChain => {}
        Op::Store => {
            let Some(views::Store { pointer, object, .. }) = instruction.view() else { return };
            escape(object);
            visit(pointer);
        }
        Op::Phi | Op::Select if !instruction.result_id().is_some_and(|result| module.is_pointer(result)) => {}
        Op::Phi | Op::Select => module.for_each_used_id(instruction, &mut escape),
        _ => module.for_each_access(instruction, &mut |pointer, access| {
            if access.contains(Access::WRITE) {
                escape(pointer);
            }
        }),
    }
}
