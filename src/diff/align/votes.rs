//! Corrects the matching by how ids are used.
//!
//! Definitions can look alike, as unnamed variables do, or unlike, when an `OpFAdd` becomes an
//! `OpFSub`. Each pair of aligned instructions votes for matching its operands.

use std::cmp::Reverse;

use super::matching::Matcher;
use crate::diff::{AFTER, BEFORE, Both, SIDES};
use crate::grammar::Op;

impl Matcher<'_> {
    pub fn rematch_by_uses<'p>(&mut self, aligned: impl Iterator<Item = &'p Both<u32>>) {
        let [before, after] = &self.digests;
        // The votes for the present partnership of each definition of the earlier module.
        let mut support = vec![0; before.module.instruction_count() as usize];
        let mut dissent = Vec::new();
        for &[old_user, new_user] in aligned {
            for (&old, &new) in before.uses(old_user).iter().zip(after.uses(new_user)) {
                if self.partners.of(BEFORE, old) == Some(new) {
                    support[old as usize] += 1;
                } else {
                    dissent.push([old, new]);
                }
            }
        }
        dissent.sort_unstable();
        let mut proposals: Vec<_> =
            dissent.chunk_by(PartialEq::eq).map(|votes| (Reverse(votes.len() as u32), votes[0])).collect();
        proposals.sort_unstable();

        for (Reverse(votes), [old, new]) in proposals {
            let rival = self.partners.of(AFTER, new);
            let is_outvoted = |index: u32| support[index as usize] < votes;
            if is_outvoted(old) && rival.is_none_or(is_outvoted) && self.may_rematch([old, new]) {
                self.partners.join([old, new]);
                support[old as usize] = votes;
                if let Some(rival) = rival {
                    support[rival as usize] = 0;
                }
            }
        }
    }

    /// Another name, binding or callee is a change that should show where it is used.
    fn may_rematch(&self, pair: Both<u32>) -> bool {
        let [before, after] = &self.digests;
        let [old, new] = pair;
        let are_local = SIDES.map(|side| self.digests[side].is_local(pair[side]));
        if are_local == [true; 2] && self.partners.are_free(pair) {
            return true;
        }
        are_local[BEFORE] == are_local[AFTER]
            && before.opcode(old) != Op::Function
            && before.literals(old) == after.literals(new)
            && before.decorations(old) == after.decorations(new)
            && self.use_the_same(pair)
            && before.name(old).zip(after.name(new)).is_none_or(|(first, second)| first == second)
    }

    /// Only the first few operands are looked at, as one long instruction can be proposed very often.
    fn use_the_same(&self, pair: Both<u32>) -> bool {
        const COMPARED_USES: usize = 16;
        let [first, second] = SIDES.map(|side| {
            let digest = &self.digests[side];
            let identity =
                move |&used: &u32| (!digest.is_local(used)).then(|| self.partners.identity(side, used));
            digest.uses(pair[side]).iter().take(COMPARED_USES).map(identity)
        });
        first.eq(second)
    }
}
