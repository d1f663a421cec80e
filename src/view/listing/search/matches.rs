//! A set of instructions at one bit each, since every instruction of a huge module may match.

const BITS: u32 = u64::BITS;

#[derive(Default)]
pub(in crate::view::listing) struct Matches {
    words: Vec<u64>,
    count: u32,
}

impl Matches {
    pub fn insert(&mut self, instruction: u32) {
        let index = (instruction / BITS) as usize;
        if self.words.len() <= index {
            self.words.resize(index + 1, 0);
        }
        self.count += u32::from(!self.contains(instruction));
        self.words[index] |= 1 << (instruction % BITS);
    }

    pub fn contains(&self, instruction: u32) -> bool {
        self.words
            .get((instruction / BITS) as usize)
            .is_some_and(|word| word >> (instruction % BITS) & 1 == 1)
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    /// The number of matches before `instruction`.
    pub fn count_before(&self, instruction: u32) -> u32 {
        let index = (instruction / BITS) as usize;
        let whole: u32 = self.words.iter().take(index).map(|word| word.count_ones()).sum();
        let lower_bits = (1 << (instruction % BITS)) - 1;
        whole + self.words.get(index).map_or(0, |word| (word & lower_bits).count_ones())
    }

    /// The match that has `rank` matches before it.
    pub fn nth(&self, mut rank: u32) -> Option<u32> {
        for (word, first) in self.words.iter().zip((0..).step_by(BITS as usize)) {
            match rank.checked_sub(word.count_ones()) {
                Some(rest) => rank = rest,
                None => return (first..first + BITS).filter(|&bit| self.contains(bit)).nth(rank as usize),
            }
        }
        None
    }

    /// The match after or before `from`, going round at the ends.
    pub fn next(&self, from: Option<u32>, forward: bool) -> Option<u32> {
        let rank = match (from, forward) {
            (None, true) => 0,
            (Some(from), true) => self.count_before(from.saturating_add(1)),
            (_, false) => (self.count_before(from.unwrap_or(0)) + self.count).checked_sub(1)?,
        };
        self.nth(rank.checked_rem(self.count)?)
    }
}
