//! Which definition of one module stands for which of the other.

use super::Counterparts;
use super::digest::Digest;
use crate::diff::keys::{Key, pair_equal};
use crate::diff::{AFTER, BEFORE, Both, DiffOptions, SIDES};

const UNMATCHED: u32 = u32::MAX;

/// A one-to-one map between some instructions of each module.
#[derive(Default)]
pub(super) struct Partners(Both<Vec<u32>>);

impl Partners {
    pub fn of(&self, side: usize, index: u32) -> Option<u32> {
        self.0[side].get(index as usize).copied().filter(|&partner| partner != UNMATCHED)
    }

    pub fn are_free(&self, pair: Both<u32>) -> bool {
        SIDES.iter().all(|&side| self.of(side, pair[side]).is_none())
    }

    /// Parts both from any partners that they have.
    pub fn join(&mut self, pair: Both<u32>) {
        for [side, other] in [[BEFORE, AFTER], [AFTER, BEFORE]] {
            if let Some(former) = self.of(side, pair[side]) {
                self.0[other][former as usize] = UNMATCHED;
            }
            self.0[side][pair[side] as usize] = pair[other];
        }
    }

    /// A number that an instruction shares with its partner, and with no other of either module.
    pub fn identity(&self, side: usize, index: u32) -> u64 {
        match side {
            BEFORE => index.into(),
            _ => self.of(side, index).map_or(1 << 32 | u64::from(index), u64::from),
        }
    }

    /// The identity of an instruction that has a partner.
    pub fn shared_identity(&self, side: usize, index: u32) -> Option<Key> {
        self.of(side, index).map(|_| Key::of(u64::MAX).and(self.identity(side, index)))
    }
}

/// What the passes share. Each file adds its own pass.
pub(super) struct Matcher<'m> {
    pub digests: Both<Digest<'m>>,
    pub partners: Partners,
    options: DiffOptions,
}

impl<'m> Matcher<'m> {
    pub fn new(digests: Both<Digest<'m>>, options: DiffOptions) -> Self {
        let counts = digests.each_ref().map(|digest| digest.module.instruction_count() as usize);
        Self { digests, partners: Partners(counts.map(|count| vec![UNMATCHED; count])), options }
    }

    pub fn is_shown(&self, side: usize, index: u32) -> bool {
        !(self.options.ignore_debug && self.digests[side].is_debug(index))
    }

    /// The `candidates` that have no partner and get a key, each with it.
    pub fn keyed(
        &self,
        candidates: &Both<Vec<u32>>,
        mut key: impl FnMut(usize, u32) -> Option<Key>,
    ) -> Both<Vec<(Key, u32)>> {
        SIDES.map(|side| {
            let free = candidates[side].iter().filter(|&&index| self.partners.of(side, index).is_none());
            free.filter_map(|&index| Some((key(side, index)?, index))).collect()
        })
    }

    pub fn join_equal(&mut self, keyed: Both<Vec<(Key, u32)>>) {
        pair_equal(keyed).into_iter().for_each(|pair| self.partners.join(pair));
    }

    /// Matches the results of instructions that have been put side by side.
    pub fn join_results(&mut self, pairs: &[Both<u32>]) {
        for &pair in pairs {
            if self.partners.are_free(pair) && self.digests[BEFORE].result(pair[BEFORE]).is_some() {
                self.partners.join(pair);
            }
        }
    }

    /// An instruction's literals, and for each use the partnership or else what `unmatched` gives.
    pub fn key_with(&self, side: usize, index: u32, unmatched: impl Fn(u32) -> Key) -> Key {
        let digest = &self.digests[side];
        let of_use =
            |&used: &u32| self.partners.shared_identity(side, used).unwrap_or_else(|| unmatched(used));
        digest.literals(index).and_all(digest.uses(index).iter().map(of_use))
    }

    /// Equal for instructions that may turn out to be the same once all that they use is matched.
    pub fn shallow_key(&self, side: usize, index: u32) -> Key {
        self.key_with(side, index, |_| Key::default())
    }

    /// Equal for instructions that are the same as things are matched now.
    pub fn exact_key(&self, side: usize, index: u32) -> Key {
        self.key_with(side, index, |used| Key::of(self.partners.identity(side, used)))
            .and_all(self.partners.shared_identity(side, index))
    }
}

/// Rows for two rising lists, in the order of the later one. `pairs` may cross. What only the earlier
/// list has follows the item that it followed there.
pub(super) fn merge(lists: &Both<Vec<u32>>, mut pairs: Vec<Both<u32>>) -> Vec<Counterparts> {
    pairs.sort_unstable();
    let mut partners = pairs.iter().peekable();
    let mut followed = None;
    let mut rows = Vec::with_capacity(lists[AFTER].len());
    for &old in &lists[BEFORE] {
        let new = partners.next_if(|pair| pair[BEFORE] == old).map(|pair| pair[AFTER]);
        followed = new.or(followed);
        rows.push((followed, [Some(old), new]));
    }
    let mut paired: Vec<_> = pairs.iter().map(|pair| pair[AFTER]).collect();
    paired.sort_unstable();
    let added = lists[AFTER].iter().filter(|new| paired.binary_search(new).is_err());
    rows.extend(added.map(|&new| (Some(new), [None, Some(new)])));
    rows.sort_by_key(|&(followed, _)| followed);
    rows.into_iter().map(|(_, row)| row).collect()
}
