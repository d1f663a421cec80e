//! A side table over ids.

use rustc_hash::FxHashMap;

use crate::binary::Id;

/// Maps ids to numbers below `u32::MAX`, usually indexes into a list.
///
/// It is an array for the ids that a file of this size can define, and a hash map for any beyond,
/// so a huge bound costs nothing. The default is all hash map, which suits a few ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct IdMap {
    /// Each value plus one, so that fresh zeroed memory is an empty map.
    dense: Vec<u32>,
    sparse: FxHashMap<u32, u32>,
}

impl IdMap {
    pub fn new(bound: u32, word_count: usize) -> Self {
        // A definition takes at least two words.
        Self { dense: vec![0; (bound as usize).min(word_count / 2)], sparse: FxHashMap::default() }
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> Option<u32> {
        match self.dense.get(id.0 as usize) {
            Some(stored) => stored.checked_sub(1),
            None if self.sparse.is_empty() => None,
            None => self.get_sparse(id),
        }
    }

    /// Whether the array holds all of these ids, which are then below the bound too.
    #[inline(always)]
    pub fn has_dense(&self, ids: &[u32]) -> bool {
        ids.iter().all(|&id| self.dense.get(id as usize).is_some_and(|&stored| stored != 0))
    }

    /// Returns the value that is replaced.
    #[inline(always)]
    pub fn insert(&mut self, id: Id, value: u32) -> Option<u32> {
        match self.dense.get_mut(id.0 as usize) {
            Some(stored) => std::mem::replace(stored, value.wrapping_add(1)).checked_sub(1),
            None => self.insert_sparse(id, value),
        }
    }

    #[inline(never)]
    fn get_sparse(&self, id: Id) -> Option<u32> {
        self.sparse.get(&id.0).copied()
    }

    #[inline(never)]
    fn insert_sparse(&mut self, id: Id, value: u32) -> Option<u32> {
        self.sparse.insert(id.0, value)
    }
}
