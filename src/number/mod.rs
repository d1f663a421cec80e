//! Typed literal numbers: integers of any width up to 64 bits, and every float encoding.

mod decimal;
mod float;
mod parse;
mod print;

pub use float::FloatFormat;

/// How the bits of a number are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NumberFormat {
    /// An unsigned integer of this many bits.
    Unsigned(u32),
    /// A two's complement integer of this many bits.
    Signed(u32),
    /// A floating-point number.
    Float(FloatFormat),
}

impl NumberFormat {
    /// The number of bits.
    pub fn width(self) -> u32 {
        match self {
            Self::Unsigned(width) | Self::Signed(width) => width,
            Self::Float(format) => format.width(),
        }
    }

    /// The number of words that a literal takes.
    pub(crate) fn word_count(self) -> usize {
        self.width().div_ceil(32).max(1) as usize
    }
}

/// A number of at most 64 bits. It prints as the shortest text that reads back as the same value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Number {
    /// How the bits are read.
    pub format: NumberFormat,
    /// The literal's words. A narrow signed integer is sign-extended through its word.
    pub bits: u64,
}

impl Number {
    /// The number at the start of `words`, unless they are too few or it has over 64 bits.
    #[inline]
    pub(crate) fn from_words(format: NumberFormat, words: &[u32]) -> Option<Self> {
        match *words.get(..format.word_count())? {
            [bits] => Some(Self { format, bits: bits.into() }),
            [low, high] => Some(Self { format, bits: u64::from(high) << 32 | u64::from(low) }),
            _ => None,
        }
    }

    /// The number whose value is in the low bits of `bits`, filled up as a literal must be.
    pub(crate) fn wrapping(format: NumberFormat, bits: u64) -> Self {
        let number = Self { format, bits };
        let bits = match format {
            NumberFormat::Signed(..=32) => u64::from(number.signed() as u32),
            NumberFormat::Signed(_) => number.signed() as u64,
            _ => number.unsigned(),
        };
        Self { format, bits }
    }

    /// The bits within the width, read as an unsigned integer.
    pub fn unsigned(self) -> u64 {
        self.bits << self.unused_bits() >> self.unused_bits()
    }

    /// The bits within the width, read as a two's complement integer.
    pub fn signed(self) -> i64 {
        (self.bits << self.unused_bits()) as i64 >> self.unused_bits()
    }

    /// The nearest `f64`, which is exact for every float.
    pub fn to_f64(self) -> f64 {
        match self.format {
            NumberFormat::Unsigned(_) => self.unsigned() as f64,
            NumberFormat::Signed(_) => self.signed() as f64,
            NumberFormat::Float(format) => format.decode(self.bits),
        }
    }

    fn unused_bits(self) -> u32 {
        u64::BITS - self.format.width().clamp(1, u64::BITS)
    }
}
