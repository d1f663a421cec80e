//! Hashes that propose what to pair. A collision can make a diff longer, never wrong.

use super::Both;

/// It has 64 bits on every target, so that a diff is the same natively and in wasm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(u64);

/// 2^64 over the golden ratio.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

impl Key {
    pub fn of(value: impl Into<u64>) -> Self {
        Self::default().and(value)
    }

    pub fn of_text(text: &str) -> Self {
        Self::default().and_all(text.bytes())
    }

    #[inline]
    pub fn and(self, value: impl Into<u64>) -> Self {
        let spread = (self.0.rotate_left(23) ^ value.into()).wrapping_add(1).wrapping_mul(MULTIPLIER);
        Self(spread ^ spread >> 32)
    }

    pub fn and_all(self, values: impl IntoIterator<Item = impl Into<u64>>) -> Self {
        values.into_iter().fold(self, Self::and)
    }

    /// Adds a member to a set, whose order does not count.
    pub fn insert(&mut self, member: Key) {
        self.0 = self.0.wrapping_add(member.0);
    }
}

impl From<Key> for u64 {
    fn from(key: Key) -> u64 {
        key.0
    }
}

/// Pairs the items that have equal keys: of each key, the lowest with the lowest, and so on.
pub(crate) fn pair_equal(lists: Both<Vec<(Key, u32)>>) -> Vec<Both<u32>> {
    let [before, after] = lists.map(|mut list| {
        list.sort_unstable();
        list
    });
    let mut after = after.into_iter().peekable();
    let partner = |(key, old): (Key, u32)| {
        while after.next_if(|&(other, _)| other < key).is_some() {}
        after.next_if(|&(other, _)| other == key).map(|(_, new)| [old, new])
    };
    before.into_iter().filter_map(partner).collect()
}

/// The items whose key no other has.
pub(crate) fn unique(mut list: Vec<(Key, u32)>) -> Vec<(Key, u32)> {
    list.sort_unstable();
    list.chunk_by(|first, second| first.0 == second.0)
        .filter(|run| run.len() == 1)
        .map(|run| run[0])
        .collect()
}
