//! The variables that belong to one invocation, followed from each store to the loads that it reaches.
//!
//! This is the usual construction of SSA form: phis go on the iterated dominance frontiers of the stores.

use typed_index_collections::TiVec;

use super::graph::Node;
use super::paths::{LoopIndex, Paths};
use super::values::{Identity, Value};
use crate::binary::{BlockIndex, Id, TypeId, index_type};
use crate::module::IdMap;

index_type! {
    /// A variable among those that one function uses.
    Slot
}

impl Slot {
    /// What the function returns.
    pub const RESULT: Self = Self(0);
    /// Which invocations have ended in the functions that it has called.
    pub const DISCARDED: Self = Self(1);
}

pub(super) struct Variable {
    /// The variable or pointer parameter.
    pub id: Id,
    pub type_id: Option<TypeId>,
    pub value: Value,
    /// What it holds when the function starts, if it outlives the function.
    pub incoming: Option<Value>,
    /// The blocks that store to it.
    stores: Vec<BlockIndex>,
    /// A bit for each of its members that some loop stores to.
    pub members_changed_in_loops: u64,
}

impl Variable {
    pub fn is_stored(&self) -> bool {
        !self.stores.is_empty()
    }
}

/// A variable at a block where its values meet.
#[derive(Clone, Copy)]
pub(super) struct Phi {
    pub slot: Slot,
    /// What has come in so far. Once the block is entered, what back edges feed.
    pub value: Value,
}

#[derive(Default)]
pub(super) struct Variables {
    pub list: TiVec<Slot, Variable>,
    /// It serves one function after another, so an entry counts only if its slot names the id.
    slots: IdMap,
    /// The values to put back on leaving a part of the dominator tree.
    overwritten: Vec<(Slot, Value)>,
    /// The blocks from the entry down the dominator tree, each with the length of that list before it.
    open_blocks: Vec<(BlockIndex, usize)>,
    pub phis: TiVec<BlockIndex, Vec<Phi>>,
}

impl Variables {
    pub fn new(slots: IdMap) -> Self {
        Self { slots, ..Self::default() }
    }

    pub fn start_function(&mut self, result_type: Option<TypeId>) {
        *self = Self::new(std::mem::take(&mut self.slots));
        self.add(Id(0), result_type, Value::UNDEFINED, None);
        self.add(Id(0), None, Value::Whole(Node::UNIFORM, Identity::MIXED), None);
    }

    pub fn add(&mut self, id: Id, type_id: Option<TypeId>, value: Value, incoming: Option<Value>) -> Slot {
        let variable =
            Variable { id, type_id, value, incoming, stores: Vec::new(), members_changed_in_loops: 0 };
        let slot = self.list.push_and_get_key(variable);
        self.slots.insert(id, slot.0);
        slot
    }

    #[inline]
    pub fn slot(&self, id: Id) -> Option<Slot> {
        self.slots.get(id).map(Slot).filter(|&slot| self.list.get(slot).is_some_and(|found| found.id == id))
    }

    /// Notes a store before the walk. `member` is the first index on the way to what is stored.
    pub fn expect_store(&mut self, paths: &Paths, slot: Slot, member: Option<u32>, block: BlockIndex) {
        let variable = &mut self.list[slot];
        if variable.stores.last() != Some(&block) {
            variable.stores.push(block);
        }
        if paths.innermost[block] != LoopIndex::NONE {
            variable.members_changed_in_loops |=
                member.and_then(|member| 1_u64.checked_shl(member)).unwrap_or(u64::MAX);
        }
    }

    /// Gives the number of steps taken, and stops once they are over `limit`.
    pub fn add_phis(&mut self, paths: &Paths, limit: usize) -> usize {
        self.phis = vec![Vec::new(); paths.branches.node_count()].into();
        let (mut steps, mut pending) = (0, Vec::new());
        for (slot, variable) in self.list.iter_enumerated() {
            let outlives = variable.incoming.is_some() || slot <= Slot::DISCARDED;
            pending.clone_from(&variable.stores);
            while let Some(block) = pending.pop().filter(|_| steps <= limit) {
                for &join in paths.joins.successors(block) {
                    steps += 1;
                    let is_new = self.phis[join].last().is_none_or(|phi| phi.slot != slot);
                    if is_new && (outlives || join != paths.exit) {
                        self.phis[join].push(Phi { slot, value: Value::UNDEFINED });
                        pending.push(join);
                    }
                }
            }
        }
        steps
    }

    /// Gives each variable the value that it has at the end of the block's immediate dominator.
    pub fn enter(&mut self, block: BlockIndex, dominator: Option<BlockIndex>) {
        while let Some((_, length)) = self.open_blocks.pop_if(|(open, _)| Some(*open) != dominator) {
            for (slot, value) in self.overwritten.drain(length..).rev() {
                self.list[slot].value = value;
            }
        }
        self.open_blocks.push((block, self.overwritten.len()));
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, value: Value) {
        self.overwritten.push((slot, std::mem::replace(&mut self.list[slot].value, value)));
    }
}
