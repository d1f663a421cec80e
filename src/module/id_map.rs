//! A side table over ids.

use rustc_hash::FxHashMap;

use crate::binary::Id;

/// An array doubles up to this length, and then takes its full one. More steps would leave holes in memory.
const LOW_IDS: usize = 1 << 14;

/// Maps ids to numbers below `u32::MAX`, usually indexes into a list.
///
/// It is an array for the ids that a file of this size can define, and a hash map for any beyond,
/// so a huge bound costs nothing. The default is all hash map, which suits a few ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct IdMap {
    /// Each value plus one, so that fresh zeroed memory is an empty map.
    dense: Vec<u32>,
    /// The length that the array may grow to.
    dense_limit: usize,
    sparse: FxHashMap<u32, u32>,
}

impl IdMap {
    /// A map for most of a module's ids, whose array has its full length at once.
    pub fn new(bound: u32, word_count: usize) -> Self {
        // A definition takes at least two words.
        let dense_limit = (bound as usize).min(word_count / 2);
        Self { dense: vec![0; dense_limit], dense_limit, ..Self::default() }
    }

    /// An empty map for the same ids. Its array grows as needed, since types tend to have low ids.
    pub fn empty_like(&self) -> Self {
        Self { dense_limit: self.dense_limit, ..Self::default() }
    }

    // The copies of this and of `insert` would add 2 KB to the first download.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn get(&self, id: Id) -> Option<u32> {
        match self.dense.get(id.0 as usize) {
            Some(stored) => stored.checked_sub(1),
            None if self.sparse.is_empty() => None,
            None => self.get_sparse(id),
        }
    }

    /// Whether the array holds all of these ids, which are then below the bound too.
    #[inline(always)]
    pub fn has_dense(&self, ids: &[Id]) -> bool {
        ids.iter().all(|&id| self.dense.get(id.0 as usize).is_some_and(|&stored| stored != 0))
    }

    /// The number of ids that the array has room for.
    pub fn dense_count(&self) -> usize {
        self.dense.len()
    }

    /// Inserts only if the array has room for `id` and no value for it yet.
    #[inline(always)]
    pub fn insert_new_dense(&mut self, id: Id, value: u32) -> Option<()> {
        *self.dense.get_mut(id.0 as usize).filter(|stored| **stored == 0)? = value + 1;
        Some(())
    }

    /// Returns the value that is replaced.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn insert(&mut self, id: Id, value: u32) -> Option<u32> {
        match self.dense.get_mut(id.0 as usize) {
            Some(stored) => std::mem::replace(stored, value.wrapping_add(1)).checked_sub(1),
            None => self.insert_beyond(id, value),
        }
    }

    #[inline(never)]
    fn get_sparse(&self, id: Id) -> Option<u32> {
        self.sparse.get(&id.0).copied()
    }

    #[inline(never)]
    fn insert_beyond(&mut self, id: Id, value: u32) -> Option<u32> {
        let index = id.0 as usize;
        if index >= self.dense_limit {
            return self.sparse.insert(id.0, value);
        }
        let length =
            if index < LOW_IDS { (index + 1).next_power_of_two().max(LOW_IDS / 4) } else { usize::MAX };
        let length = length.min(self.dense_limit);
        self.dense.reserve_exact(length - self.dense.len());
        self.dense.resize(length, 0);
        self.insert(id, value)
    }
}
