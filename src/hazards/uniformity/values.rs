//! Values, with the members of small composites kept apart.

use super::graph::{Dependencies, Node};
use crate::binary::{Id, TypeId};
use crate::module::{Module, Type};

/// The most parts, at all depths, that one value has. It also bounds the recursion over them.
const VALUE_PARTS: usize = 64;
/// The most elements that one composite is split into.
const ELEMENTS: usize = 32;

/// Tells values apart. Many share a node: two constants are both uniform, and a choice between them may not be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Identity(pub Id);

impl Identity {
    /// Of a value that depends on the way taken to a block, until the block gives it one of its own.
    pub const MIXED: Self = Self(Id(0));
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    Whole(Node, Identity),
    /// A range of [`Values::parts`], and the number of parts at all depths.
    Split {
        start: u32,
        length: u8,
        size: u8,
    },
}

impl Value {
    pub const UNDEFINED: Self = Self::Whole(Node::UNDEFINED, Identity::MIXED);

    pub fn length(self) -> Option<usize> {
        let Self::Split { length, .. } = self else { return None };
        Some(length.into())
    }

    fn size(self) -> usize {
        if let Self::Split { size, .. } = self { size.into() } else { 0 }
    }
}

pub(super) struct Values {
    pub graph: Dependencies,
    parts: Vec<Value>,
    /// The parts of the values that are being built.
    stack: Vec<Value>,
    /// Counts down, away from the ids.
    next_identity: u32,
}

impl Values {
    pub fn new(graph: Dependencies) -> Self {
        Self { graph, parts: Vec::new(), stack: Vec::new(), next_identity: u32::MAX }
    }

    /// A value that is unlike any other.
    pub fn fresh(&mut self, node: Node) -> Value {
        self.next_identity = self.next_identity.wrapping_sub(1);
        Value::Whole(node, Identity(Id(self.next_identity)))
    }

    /// A composite of `length` parts, or a whole if those are too many.
    pub fn build(&mut self, length: usize, part: &mut dyn FnMut(&mut Self, usize) -> Value) -> Value {
        let base = self.stack.len();
        for index in 0..length {
            let part = part(self, index);
            self.stack.push(part);
        }
        self.graph.spend(length);
        let size = length + self.stack[base..].iter().map(|part| part.size()).sum::<usize>();
        if size > VALUE_PARTS {
            let parts = self.stack.split_off(base);
            let node = self.join_all(parts);
            return self.fresh(node);
        }
        let start = self.parts.len() as u32;
        self.parts.extend(self.stack.drain(base..));
        Value::Split { start, length: length as u8, size: size as u8 }
    }

    /// The node that is as uniform as the least uniform part.
    #[inline]
    pub fn node(&mut self, value: Value) -> Node {
        match value {
            Value::Whole(node, _) => node,
            Value::Split { length, .. } => (0..length.into()).fold(Node::UNIFORM, |joined, index| {
                let node = self.node(self.part(value, index));
                self.graph.join(joined, node)
            }),
        }
    }

    /// Like [`Self::node`], once every dependency is known.
    pub fn least_uniform(&self, value: Value) -> Node {
        match value {
            Value::Whole(node, _) => node,
            Value::Split { length, .. } => (0..length.into())
                .map(|index| self.least_uniform(self.part(value, index)))
                .max_by_key(|&node| self.graph.uniformity(node))
                .unwrap_or(Node::UNIFORM),
        }
    }

    pub fn join_all(&mut self, values: impl IntoIterator<Item = Value>) -> Node {
        values.into_iter().fold(Node::UNIFORM, |joined, value| {
            let node = self.node(value);
            self.graph.join(joined, node)
        })
    }

    /// A whole stands for each of its parts.
    pub fn part(&self, value: Value, index: usize) -> Value {
        match value {
            Value::Split { start, length, .. } if index < length.into() => self.parts[start as usize + index],
            Value::Split { .. } => Value::Whole(Node::UNIFORM, Identity::MIXED),
            whole => whole,
        }
    }

    pub fn part_at(&self, value: Value, path: &[u32]) -> Value {
        path.iter().fold(value, |value, &index| self.part(value, index as usize))
    }

    /// Replaces each part that is not split further.
    pub fn map(&mut self, value: Value, change: &mut dyn FnMut(&mut Self, Node, Identity) -> Value) -> Value {
        match value {
            Value::Whole(node, identity) => change(self, node, identity),
            Value::Split { length, .. } => {
                self.build(length.into(), &mut |this, index| this.map(this.part(value, index), change))
            }
        }
    }

    /// Visits each part of `shape` that is not split further, with the same part of `value`.
    pub fn zip(&mut self, shape: Value, value: Value, visit: &mut dyn FnMut(&mut Self, Value, Value)) {
        match shape.length() {
            None => visit(self, shape, value),
            Some(length) => {
                (0..length).for_each(|at| self.zip(self.part(shape, at), self.part(value, at), visit))
            }
        }
    }

    /// Makes each part of `open` depend on the same part of `value`, and on `also`.
    pub fn feed(&mut self, open: Value, value: Value, also: Node) {
        self.zip(open, value, &mut |this, open, value| {
            let (user, input) = (this.node(open), this.node(value));
            this.graph.feed(user, input);
            this.graph.feed(user, also);
        });
    }

    /// One value or the other. The parts in which they differ are marked as mixed.
    pub fn either(&mut self, first: Value, second: Value) -> Value {
        match (first, second) {
            _ if first == second => first,
            (Value::Whole(Node::UNDEFINED, _), other) | (other, Value::Whole(Node::UNDEFINED, _)) => other,
            (Value::Whole(first, identity), Value::Whole(second, other)) => Value::Whole(
                self.graph.join(first, second),
                if identity == other { identity } else { Identity::MIXED },
            ),
            _ => self.build(first.length().max(second.length()).unwrap_or(0), &mut |this, index| {
                this.either(this.part(first, index), this.part(second, index))
            }),
        }
    }

    /// Makes the mixed parts depend on what chooses between their alternatives.
    pub fn settle(&mut self, value: Value, choice: Node) -> Value {
        self.map(value, &mut |this, node, identity| {
            if identity != Identity::MIXED || node == Node::UNDEFINED {
                return Value::Whole(node, identity);
            }
            let node = this.graph.join(node, choice);
            this.fresh(node)
        })
    }

    /// The value of a variable after a store that may have changed any part of it.
    pub fn blend(&mut self, old: Value, new: Value) -> Value {
        let new = self.node(new);
        self.map(old, &mut |this, old, _| {
            let node = this.graph.join(old, new);
            this.fresh(node)
        })
    }

    /// `value` with the part at `path` changed. A composite that is too large to split is blended.
    pub fn replace(
        &mut self,
        module: &Module,
        (value, type_id): (Value, Option<TypeId>),
        path: &[u32],
        change: &mut dyn FnMut(&mut Self, Value) -> Value,
    ) -> Value {
        let Some((&first, rest)) = path.split_first() else { return change(self, value) };
        let Some(length) =
            type_id.and_then(|type_id| element_count(module, type_id)).filter(|_| rest.len() < VALUE_PARTS)
        else {
            let new = change(self, value);
            return self.blend(value, new);
        };
        let element = type_id.and_then(|type_id| module.element_type(type_id, first));
        self.build(length, &mut |this, index| match this.part(value, index) {
            part if index == first as usize => this.replace(module, (part, element), rest, change),
            part => part,
        })
    }

    /// A value with a new node for each member, to be fed later. Float vectors stay whole: they are most
    /// of a shader's values, and seldom mix what is uniform with what is not.
    pub fn open(
        &mut self,
        module: &Module,
        type_id: Option<TypeId>,
        node: &mut dyn FnMut(&mut Dependencies) -> Node,
    ) -> Value {
        self.open_within(module, type_id, &mut { VALUE_PARTS }, node)
    }

    fn open_within(
        &mut self,
        module: &Module,
        type_id: Option<TypeId>,
        room: &mut usize,
        node: &mut dyn FnMut(&mut Dependencies) -> Node,
    ) -> Value {
        let is_split = |&type_id: &TypeId| match module.get_type(type_id) {
            Some(Type::Vector { component, .. }) => {
                !matches!(module.get_type(component), Some(Type::Float { .. }))
            }
            other => matches!(other, Some(Type::Struct { .. })),
        };
        let split =
            type_id.filter(is_split).and_then(|type_id| Some((type_id, element_count(module, type_id)?)));
        let Some((type_id, length)) = split.filter(|&(_, length)| length <= *room) else {
            let node = node(&mut self.graph);
            return self.fresh(node);
        };
        *room -= length;
        self.build(length, &mut |this, index| {
            this.open_within(module, module.element_type(type_id, index as u32), room, node)
        })
    }
}

/// The number of a composite's elements, if they are few enough to keep apart.
pub(super) fn element_count(module: &Module, type_id: TypeId) -> Option<usize> {
    let count = match module.get_type(type_id)? {
        Type::Struct { members } => members.iter().len(),
        Type::Vector { count, .. } | Type::Matrix { count, .. } => count as usize,
        Type::Array { length, .. } => module.fixed_u32(length)? as usize,
        _ => return None,
    };
    (count <= ELEMENTS).then_some(count)
}
