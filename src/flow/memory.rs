//! Which stores to a variable can reach which loads, within one function.

use std::ops::Range;

use super::Direction;
use super::digraph::Digraph;
use super::pointers::{CHAIN_DEPTH, Derivation, Effect, derivation, effect, is_pointer};
use super::use_lists::UseLists;
use crate::binary::Id;
use crate::collections::sort_by_key;
use crate::module::Module;

/// Parts of a variable are told apart by this many indexes.
const PATH_LENGTH: usize = 8;
/// How many of one instruction's pointers are followed. A call can have thousands.
pub(super) const POINTER_OPERANDS: usize = 16;
/// How many stores to smaller parts a search remembers within one block.
const OVERWRITTEN_PARTS: usize = 16;
/// A search ends when it has found this many stores or loads.
const LINKED_ACCESSES: usize = 1000;

/// A part of a variable.
#[derive(Clone)]
struct Part {
    /// The indexes that lead to it, as far as they are constant.
    path: Vec<u32>,
    /// Whether `path` is the whole way.
    is_exact: bool,
}

impl Part {
    fn narrowed(&self, module: &Module, indexes: Option<&[u32]>) -> Self {
        let mut part = Self { path: self.path.clone(), is_exact: self.is_exact && indexes.is_some() };
        for &index in indexes.unwrap_or_default() {
            let is_fixed = module.constant(Id(index)).is_some_and(|constant| !constant.is_specializable);
            match module.constant_u32(Id(index)) {
                Some(value) if is_fixed && part.is_exact && part.path.len() < PATH_LENGTH => {
                    part.path.push(value)
                }
                _ => part.is_exact = false,
            }
        }
        if indexes.is_none() {
            part.path.clear();
        }
        part
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.path.iter().zip(&other.path).all(|(a, b)| a == b)
    }

    fn covers(&self, other: &Self) -> bool {
        self.is_exact && other.path.starts_with(&self.path)
    }
}

struct Access {
    instruction: u32,
    effect: Effect,
    /// A place in [`Accesses::parts`].
    part: u32,
}

/// What a search finds.
#[derive(Default)]
pub(super) struct Links {
    pub accesses: Vec<u32>,
    /// Whether a path leads back to the function's entry, where the variable has its first value.
    pub reaches_entry: bool,
}

/// All that one function does to one variable.
pub(super) struct Accesses {
    pub root: Id,
    /// In file order.
    list: Vec<Access>,
    parts: Vec<Part>,
}

impl Accesses {
    pub fn new(module: &Module, uses: &UseLists, root: Id, function: &Range<u32>) -> Self {
        let (mut list, mut parts) = (Vec::new(), vec![Part { path: Vec::new(), is_exact: true }]);
        let mut pending = vec![(root, 0, 1)];
        while let Some((pointer, part, depth)) = pending.pop() {
            let users = uses.users(pointer).into_iter().filter(|user| function.contains(user));
            for user in users.filter_map(|user| module.instruction(user)) {
                let Some(Derivation { base, indexes }) = derivation(user) else {
                    let instruction = user.index();
                    list.extend(effect(module, user, pointer).map(|effect| Access {
                        instruction,
                        effect,
                        part,
                    }));
                    continue;
                };
                // An id that is defined twice, or the root of a cycle, would be visited again and again.
                let is_first = |&id: &Id| {
                    id != root && module.definition(id).is_some_and(|first| first.index() == user.index())
                };
                let derived = user.result_id().filter(|&id| base == pointer && is_pointer(module, id));
                if let Some(derived) = derived.filter(|id| depth < CHAIN_DEPTH && is_first(id)) {
                    pending.push((derived, parts.len() as u32, depth + 1));
                    parts.push(parts[part as usize].narrowed(module, indexes));
                }
            }
        }
        sort_by_key(&mut list, |access| access.instruction.into());
        Self { root, list, parts }
    }

    fn within(&self, instructions: Range<u32>) -> &[Access] {
        let later = &self.list[self.list.partition_point(|access| access.instruction < instructions.start)..];
        &later[..later.partition_point(|access| access.instruction < instructions.end)]
    }

    /// Backward, adds the stores that can reach `instruction`. Forward, the loads that it can reach.
    pub fn link(&self, blocks: &Digraph, instruction: u32, direction: Direction, found: &mut Links) {
        let not_origin = if direction == Direction::Forward { Effect::Read } else { Effect::Write };
        let own = self.within(instruction..instruction + 1);
        for origin in own.iter().filter(|access| access.effect != not_origin).take(POINTER_OPERANDS) {
            self.search(blocks, origin, direction, found);
        }
    }

    /// Follows every path from `origin` until a store covers what it reads or wrote.
    fn search(&self, blocks: &Digraph, origin: &Access, direction: Direction, found: &mut Links) {
        let labels = blocks.nodes();
        if labels.is_empty() {
            return;
        }
        let whole = |place: usize| labels[place]..labels.get(place + 1).copied().unwrap_or(u32::MAX);
        let first = blocks.place(origin.instruction);
        let rest = match direction {
            Direction::Backward => whole(first).start..origin.instruction,
            Direction::Forward => origin.instruction + 1..whole(first).end,
        };
        let (mut pending, mut is_visited) = (vec![(first, rest)], vec![false; labels.len()]);
        while let Some((place, instructions)) = pending.pop() {
            if !self.passes_through(instructions, origin, direction, &mut found.accesses) {
                continue;
            }
            found.reaches_entry |= place == 0;
            for edge in blocks.edges(labels[place], direction).filter(|edge| !edge.is_structural()) {
                let next = blocks.place(edge.end(direction));
                if !std::mem::replace(&mut is_visited[next], true) {
                    pending.push((next, whole(next)));
                }
            }
        }
    }

    /// Collects what `origin` is linked to among these instructions. Returns whether the search goes on.
    fn passes_through(
        &self,
        instructions: Range<u32>,
        origin: &Access,
        direction: Direction,
        found: &mut Vec<u32>,
    ) -> bool {
        let wanted = &self.parts[origin.part as usize];
        let mut accesses = self.within(instructions).iter();
        let is_forward = direction == Direction::Forward;
        let unlinked = if is_forward { Effect::Write } else { Effect::Read };
        let mut overwritten: Vec<&Part> = Vec::new();
        while let Some(access) = if is_forward { accesses.next() } else { accesses.next_back() } {
            let part = &self.parts[access.part as usize];
            if !part.overlaps(wanted) || overwritten.iter().any(|written| written.covers(part)) {
                continue;
            }
            if access.effect != unlinked {
                found.push(access.instruction);
            }
            if access.effect == Effect::Write && part.is_exact && overwritten.len() < OVERWRITTEN_PARTS {
                overwritten.push(part);
            }
            if (access.effect == Effect::Write && part.covers(wanted)) || found.len() >= LINKED_ACCESSES {
                return false;
            }
        }
        true
    }
}
