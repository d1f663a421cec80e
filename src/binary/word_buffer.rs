//! A file's bytes, held so that they become a module's words without a second copy.

use super::{Error, Position, Problem};
use crate::limits;

/// Bytes in memory that is aligned for words.
pub(crate) struct WordBuffer {
    words: Vec<u32>,
    byte_count: usize,
}

impl WordBuffer {
    /// Room for a file, to be filled through [`Self::bytes_mut`].
    pub fn zeroed(byte_count: usize) -> Result<Self, Error> {
        if byte_count > limits::INPUT_BYTES {
            return Err(Problem::TooLarge.at(Position::default()));
        }
        Ok(Self { words: vec![0; byte_count.div_ceil(4)], byte_count })
    }

    pub fn copy_of(bytes: &[u8]) -> Result<Self, Error> {
        let mut buffer = Self::zeroed(bytes.len())?;
        buffer.bytes_mut().copy_from_slice(bytes);
        Ok(buffer)
    }

    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.byte_count]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.byte_count]
    }

    /// The whole words, in the file's byte order.
    pub fn into_words(mut self) -> Vec<u32> {
        self.words.truncate(self.byte_count / 4);
        self.words
    }
}

impl From<Vec<u32>> for WordBuffer {
    fn from(words: Vec<u32>) -> Self {
        Self { byte_count: words.len() * 4, words }
    }
}
