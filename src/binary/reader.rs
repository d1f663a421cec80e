//! Reading a binary as a stream, one instruction at a time.

use std::io::Read;

use super::{Error, Header, Instruction, Position, Problem};
use crate::grammar::Op;

/// An instruction whose operands are not decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RawInstruction {
    /// The opcode, which the grammar may not know.
    pub opcode: Op,
    /// The words after the first, whatever the file's byte order.
    pub operand_words: Vec<u32>,
    /// Where the instruction stands.
    pub position: Position,
}

/// Gives a binary's header and then its instructions, holding only one at a time.
///
/// It reads in small pieces, so wrap a file in a [`BufReader`](std::io::BufReader).
/// The first error ends the iteration.
#[derive(Debug)]
pub struct Reader<R> {
    source: R,
    header: Header,
    /// `None` after an error.
    next_position: Option<Position>,
}

impl<R: Read> Reader<R> {
    /// Reads the header.
    ///
    /// # Errors
    /// If reading fails, or the source does not start with a whole SPIR-V header.
    pub fn new(mut source: R) -> Result<Self, Error> {
        let header = Header::parse(&read_up_to(&mut source, Header::WORD_COUNT * 4, Position::default())?)?;
        Ok(Self { source, header, next_position: Some(Position::instruction(Header::WORD_COUNT, 0)) })
    }

    /// The header that was read.
    pub fn header(&self) -> &Header {
        &self.header
    }

    fn words(&self, bytes: &[u8]) -> Vec<u32> {
        let mut words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        self.header.byte_order.correct(&mut words);
        words
    }

    fn read_instruction(&mut self, position: Position) -> Result<Option<RawInstruction>, Error> {
        let bytes = read_up_to(&mut self.source, 4, position)?;
        let (opcode, word_count) = match self.words(&bytes).first() {
            Some(&first_word) => Instruction::unpack(first_word),
            None if bytes.is_empty() => return Ok(None),
            None => return Err(Problem::TrailingBytes { byte_count: bytes.len() }.at(position)),
        };
        let operand_count = word_count.checked_sub(1).ok_or(Problem::ZeroWordCount.at(position))?;
        let bytes = read_up_to(&mut self.source, operand_count * 4, position)?;
        let operand_words = self.words(&bytes);
        if operand_words.len() < operand_count {
            let words_left = operand_words.len() + 1;
            return Err(Problem::TruncatedInstruction { opcode, word_count, words_left }.at(position));
        }
        self.next_position = Some(Position {
            byte_offset: position.byte_offset.saturating_add(word_count as u32 * 4),
            instruction: position.instruction.map(|index| index.saturating_add(1)),
        });
        Ok(Some(RawInstruction { opcode, operand_words, position }))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<RawInstruction, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let position = self.next_position.take()?;
        self.read_instruction(position).transpose()
    }
}

/// Reads `byte_count` bytes, or fewer at the end of the source.
pub(crate) fn read_up_to(source: impl Read, byte_count: usize, position: Position) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    source.take(byte_count as u64).read_to_end(&mut bytes).map_err(|error| Error::io(error, position))?;
    Ok(bytes)
}
