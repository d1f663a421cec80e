//! The instructions that are the reason for a requirement.

use serde::Serialize;

/// The instructions that need something, by their index in the module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[cfg_attr(target_family = "wasm", tsify(type_prefix = "Needing"))]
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

    /// `indexes` may repeat, in any order. A set of bits is quicker than a sort, and less code.
    pub(super) fn new(indexes: &[u32], listed: usize) -> Self {
        let mut bits = vec![0_u32; indexes.iter().max().map_or(0, |&last| last as usize / 32 + 1)];
        for &index in indexes {
            bits[index as usize / 32] |= 1 << (index % 32);
        }
        let mut instructions = Self::default();
        for (mut word, position) in bits.into_iter().zip(0..) {
            instructions.count += word.count_ones();
            while word != 0 && instructions.first.len() < listed {
                instructions.first.push(position * 32 + word.trailing_zeros());
                word &= word - 1;
            }
        }
        instructions
    }
}
