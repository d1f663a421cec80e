//! The instructions that are the reason for a requirement.

use serde::Serialize;
use tsify::Tsify;

/// The instructions that need something, by their index in the module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[tsify(type_prefix = "Needing")]
#[non_exhaustive]
pub struct Instructions {
    /// How many there are.
    pub count: u32,
    /// The first few, in rising order.
    pub first: Vec<u32>,
}

impl Instructions {
    /// How many a report lists.
    pub(super) const IN_REPORT: usize = 5;

    pub(super) fn new(mut indexes: Vec<u32>, listed: usize) -> Self {
        indexes.sort_unstable();
        indexes.dedup();
        Self { count: indexes.len() as u32, first: indexes[..listed.min(indexes.len())].to_vec() }
    }
}
