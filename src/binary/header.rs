//! The five words before the first instruction.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Error, Position, Problem};
use crate::grammar::{Version, generator_name};

/// The order of the bytes within each word of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ByteOrder {
    /// The lowest byte first, as nearly every producer writes.
    Little,
    /// The highest byte first.
    Big,
}

impl ByteOrder {
    /// The order in which `bytes` start with the magic number, if they do.
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        match *bytes.first_chunk()? {
            first if first == Header::MAGIC.to_le_bytes() => Some(Self::Little),
            first if first == Header::MAGIC.to_be_bytes() => Some(Self::Big),
            _ => None,
        }
    }

    /// Turns words that were copied from a file into numbers.
    pub(crate) fn correct(self, words: &mut [u32]) {
        if self == Self::Big {
            words.iter_mut().for_each(|word| *word = word.swap_bytes());
        }
    }
}

/// The tool that wrote a module. It prints and serializes as its registered name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generator(pub u16);

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match generator_name(self.0) {
            Some(name) => f.write_str(name),
            None => write!(f, "Unknown({})", self.0),
        }
    }
}

impl Serialize for Generator {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

/// A module's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Header {
    /// The version of SPIR-V, such as "1.5".
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub version: Version,
    /// The tool that wrote the module.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub generator: Generator,
    /// That tool's own version number.
    pub generator_version: u16,
    /// Every id is below this.
    pub bound: u32,
    /// Reserved, and 0.
    pub schema: u32,
    /// The byte order of the file.
    pub byte_order: ByteOrder,
}

impl Header {
    pub(crate) const MAGIC: u32 = 0x0723_0203;
    pub(crate) const WORD_COUNT: usize = 5;
    pub(crate) const VERSION_WORD: usize = 1;
    pub(crate) const BOUND_WORD: usize = 3;

    /// Reads the header at the start of a file.
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let byte_order = ByteOrder::of(bytes).ok_or(Problem::NotSpirv.at(Position::default()))?;
        let truncated = Problem::TruncatedHeader { byte_count: bytes.len() }.at(Position::default());
        let bytes: &[u8; Self::WORD_COUNT * 4] = bytes.first_chunk().ok_or(truncated)?;
        let mut words: [u32; Self::WORD_COUNT] = bytemuck::cast(*bytes);
        byte_order.correct(&mut words);
        let [_, version, generator, bound, schema] = words;
        Ok(Self {
            version: Version::from_word(version),
            generator: Generator((generator >> 16) as u16),
            generator_version: generator as u16,
            bound,
            schema,
            byte_order,
        })
    }
}
