//! Finds the variables that have moved to another binding or location, where no name says so.
//!
//! Going by their slots, two samplers that have swapped bindings would look unchanged, and all
//! their uses changed. So such a variable is known by all that is done with it.

use super::digest::Digest;
use super::globals::slot;
use super::matching::Matcher;
use crate::diff::keys::{Key, pair_equal, unique};
use crate::diff::{AFTER, BEFORE, Both, SIDES};
use crate::grammar::Decoration;

impl Matcher<'_> {
    /// Matches those definitions, and returns them.
    pub fn match_moved(&mut self) -> Vec<Both<u32>> {
        let [before, after] = &self.digests;
        let movable = self.digests.each_ref().map(movable_definitions);
        if SIDES
            .iter()
            .all(|&side| movable[side].iter().all(|&index| self.digests[side].name(index).is_some()))
        {
            return Vec::new();
        }
        let code = self.digests.each_ref().map(code);
        let operations =
            |side: usize| code[side].iter().map(move |&index| [before, after][side].literals(index));
        let has_same_operations = operations(BEFORE).eq(operations(AFTER));
        let keyed = SIDES.map(|side| {
            let digest = &self.digests[side];
            let usage = usage_keys(digest, &code[side], has_same_operations);
            let keyed = |&index: &u32| (digest.literals(index).and(usage[index as usize]), index);
            unique(movable[side].iter().map(keyed).collect())
        });
        let mut moved = pair_equal(keyed);
        moved.retain(|&[old, new]| {
            before.name(old).and(after.name(new)).is_none() && slot(before, old) != slot(after, new)
        });
        moved.iter().for_each(|&pair| self.partners.join(pair));
        moved
    }
}

fn movable_definitions(digest: &Digest) -> Vec<u32> {
    let module = digest.module;
    let has_number = |id| {
        [Decoration::Binding, Decoration::Location, Decoration::SpecId]
            .into_iter()
            .any(|decoration| module.decoration(id, decoration).is_some())
    };
    module
        .global_instructions()
        .filter(|it| it.result_id().is_some_and(has_number))
        .map(|it| it.index())
        .collect()
}

/// The instructions in functions, without debug information.
fn code(digest: &Digest) -> Vec<u32> {
    (0..digest.module.instruction_count())
        .filter(|&index| digest.is_local(index) && !digest.is_debug(index))
        .collect()
}

/// For each instruction, a key of all the operations that its result flows into. Where both modules
/// have the same operations, their positions count too, which tells apart uses that look alike.
fn usage_keys(digest: &Digest, code: &[u32], positions_count: bool) -> Vec<Key> {
    let mut keys = vec![Key::default(); digest.module.instruction_count() as usize];
    for (position, &user) in code.iter().enumerate().rev() {
        let key = digest
            .literals(user)
            .and(keys[user as usize])
            .and_all(positions_count.then_some(position as u32));
        for (operand, &used) in (0u32..).zip(digest.uses(user)) {
            keys[used as usize].insert(key.and(operand));
        }
    }
    keys
}
