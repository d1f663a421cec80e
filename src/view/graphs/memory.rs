//! Which stores to a variable can reach which loads, within one function. A call counts as what its callee does.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::Direction;
use crate::analysis::{Access, ControlFlow, Derivation, Part};
use crate::binary::{FunctionIndex, Id, Instruction};
use crate::collections::sort_by_key;
use crate::grammar::Op;
use crate::limits;
use crate::module::Module;

/// How many of one instruction's pointers are followed. A call can have thousands.
const POINTER_OPERANDS: usize = 16;
/// How many stores to smaller parts a search remembers within one block.
const OVERWRITTEN_PARTS: usize = 16;
/// A search ends when it has found this many stores or loads.
const LINKED_ACCESSES: usize = 1000;

/// The pointers through which an instruction reads or writes, and the global variables that its callees do.
pub(super) fn accessed_pointers(module: &Module, instruction: Instruction) -> Vec<(Id, Access)> {
    let mut pointers = Vec::new();
    module.effects().for_each_access(module, instruction, &mut |pointer, access| {
        if pointers.len() < POINTER_OPERANDS && module.is_pointer(pointer) {
            pointers.push((pointer, access));
        }
    });
    for call in module.call_graph().calls_at(instruction.key()) {
        let callee = module.effects().of(call.callee);
        pointers.extend(callee.writes.variables.iter().map(|&variable| (variable, Access::WRITE)));
        pointers.extend(callee.reads.variables.iter().map(|&variable| (variable, Access::READ)));
    }
    pointers
}

/// Whether nothing of the old value is left where it writes.
pub(super) fn overwrites(instruction: Instruction, access: Access) -> bool {
    matches!(instruction.opcode(), Op::Store | Op::AtomicStore | Op::CopyMemory)
        && !access.contains(Access::READ)
}

/// One instruction's access to one part.
struct Touch {
    instruction: u32,
    access: Access,
    overwrites: bool,
    part: Part,
}

/// What a search finds.
#[derive(Default)]
pub(super) struct Links {
    pub accesses: Vec<u32>,
    /// The variables for which a path leads back to the function's entry, where they have their first value.
    pub unwritten: Vec<Id>,
}

/// All that one function does to one variable.
pub(super) struct Touches<'m> {
    root: Id,
    flow: &'m ControlFlow,
    /// In file order.
    list: Vec<Touch>,
}

impl<'m> Touches<'m> {
    pub fn new(module: &'m Module, function: FunctionIndex, root: Id) -> Self {
        let (uses, effects, mut list) = (module.use_lists(function), module.effects(), Vec::new());
        let mut pending = vec![(root, Part::WHOLE, 1)];
        while let Some((pointer, part, depth)) = pending.pop() {
            let mut users: Vec<_> = uses.users(pointer).collect();
            users.dedup();
            for user in users.into_iter().map(|user| module.at(user)) {
                let Some(derivation) = Derivation::of(user) else {
                    let mut access = Access::NONE;
                    effects.for_each_access(module, user, &mut |through, way| {
                        access = if through == pointer { access | way } else { access };
                    });
                    let (instruction, overwrites) = (user.index(), overwrites(user, access));
                    list.extend((access != Access::NONE).then_some(Touch {
                        instruction,
                        access,
                        overwrites,
                        part,
                    }));
                    continue;
                };
                // An id that is defined twice, or the root of a cycle, would be visited again and again.
                let is_first =
                    |id| id != root && module.definition(id).is_some_and(|first| first.key() == user.key());
                let derived =
                    user.result_id().filter(|&id| derivation.base == pointer && module.is_pointer(id));
                if let Some(derived) =
                    derived.filter(|&id| depth < limits::POINTER_DERIVATIONS && is_first(id))
                {
                    pending.push((derived, part.narrowed(module, derivation), depth + 1));
                }
            }
        }
        if is_global_variable(module, root) {
            for call in module.call_graph().calls_from(function) {
                let (instruction, access) = (call.site.0, effects.of(call.callee).access_to(module, root));
                let touch = Touch { instruction, access, overwrites: false, part: Part::UNKNOWN };
                list.extend((access != Access::NONE).then_some(touch));
            }
        }
        sort_by_key(&mut list, |touch| touch.instruction.into());
        Self { root, flow: module.control_flow(function), list }
    }

    fn within(&self, instructions: Range<u32>) -> &[Touch] {
        let later = &self.list[self.list.partition_point(|touch| touch.instruction < instructions.start)..];
        &later[..later.partition_point(|touch| touch.instruction < instructions.end)]
    }

    /// Backward, adds the stores that can reach `instruction`. Forward, the loads that it can reach.
    pub fn link(&self, instruction: u32, direction: Direction, found: &mut Links) {
        let own_way = if direction == Direction::Forward { Access::WRITE } else { Access::READ };
        let own = self.within(instruction..instruction + 1);
        for origin in own.iter().filter(|touch| touch.access.contains(own_way)).take(POINTER_OPERANDS) {
            self.search(origin, direction, found);
        }
    }

    /// Follows every path from `origin` until a store covers what it reads or wrote.
    fn search(&self, origin: &Touch, direction: Direction, found: &mut Links) {
        let ControlFlow { blocks, branches, .. } = self.flow;
        let Some(first) = self.flow.block_holding(origin.instruction) else { return };
        let rest = match direction {
            Direction::Backward => blocks[first].instructions.start..origin.instruction,
            Direction::Forward => origin.instruction + 1..blocks[first].instructions.end,
        };
        let (mut pending, mut visited) = (vec![(first, rest)], FixedBitSet::with_capacity(blocks.len()));
        while let Some((block, instructions)) = pending.pop() {
            if !self.passes_through(instructions, origin, direction, &mut found.accesses) {
                continue;
            }
            found.unwritten.extend((block.0 == 0).then_some(self.root));
            let neighbours = match direction {
                Direction::Backward => branches.predecessors(block),
                Direction::Forward => branches.successors(block),
            };
            for &next in neighbours.iter().filter(|&&next| !visited.put(next.into())) {
                pending.push((next, blocks[next].instructions.clone()));
            }
        }
    }

    /// Collects what `origin` is linked to among these instructions. Returns whether the search goes on.
    fn passes_through(
        &self,
        instructions: Range<u32>,
        origin: &Touch,
        direction: Direction,
        found: &mut Vec<u32>,
    ) -> bool {
        let mut touches = self.within(instructions).iter();
        let is_forward = direction == Direction::Forward;
        let linked_way = if is_forward { Access::READ } else { Access::WRITE };
        let mut overwritten: Vec<Part> = Vec::new();
        while let Some(touch) = if is_forward { touches.next() } else { touches.next_back() } {
            let part = touch.part;
            if !part.overlaps(&origin.part) || overwritten.iter().any(|written| written.covers(&part)) {
                continue;
            }
            if touch.access.contains(linked_way) {
                found.push(touch.instruction);
            }
            if touch.overwrites && part.is_exact && overwritten.len() < OVERWRITTEN_PARTS {
                overwritten.push(part);
            }
            if (touch.overwrites && part.covers(&origin.part)) || found.len() >= LINKED_ACCESSES {
                return false;
            }
        }
        true
    }
}

pub(super) fn is_global_variable(module: &Module, id: Id) -> bool {
    module
        .variable(id)
        .and(module.definition(id))
        .is_some_and(|found| module.function_holding(found.index()).is_none())
}
