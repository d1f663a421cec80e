//! One instruction, and checked access to its words.

use super::{Id, InstructionIndex, Position, TypeId};
use crate::grammar::Op;

/// One instruction, borrowed from its module. [`Module::operands`](crate::Module::operands) decodes it.
#[derive(Clone, Copy, Debug)]
pub struct Instruction<'m> {
    opcode: Op,
    operand_words: &'m [u32],
    index: u32,
    word_offset: u32,
}

/// An instruction's operands but for its result, in their order.
pub(crate) struct PlainOperands<'m> {
    pub result_type: Option<Id>,
    pub ids: &'m [u32],
    pub integers: &'m [u32],
}

impl<'m> Instruction<'m> {
    /// The opcode and the word count in an instruction's first word.
    #[inline(always)]
    pub(crate) fn unpack(first_word: u32) -> (Op, usize) {
        (Op(first_word & 0xffff), (first_word >> 16) as usize)
    }

    /// The instruction that starts at `word_offset` of a module's `words`, if all of it is there.
    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn at(words: &'m [u32], word_offset: usize, index: u32) -> Option<Self> {
        let (opcode, word_count) = Self::unpack(*words.get(word_offset)?);
        let operand_words = words.get(word_offset + 1..word_offset + word_count)?;
        Some(Self { opcode, operand_words, index, word_offset: word_offset as u32 })
    }

    /// The opcode, which the grammar may not know.
    #[inline(always)]
    pub fn opcode(self) -> Op {
        self.opcode
    }

    /// The words after the first.
    #[inline(always)]
    pub fn operand_words(self) -> &'m [u32] {
        self.operand_words
    }

    /// The number of words, the first included.
    #[inline(always)]
    pub fn word_count(self) -> usize {
        self.operand_words.len() + 1
    }

    /// The index among the module's instructions, counted from 0.
    #[inline(always)]
    pub fn index(self) -> u32 {
        self.index
    }

    /// [`Self::index`] with its type, which [`Module::at`](crate::Module::at) turns back into this.
    #[inline(always)]
    pub(crate) fn key(self) -> InstructionIndex {
        InstructionIndex(self.index)
    }

    /// Where the instruction starts in the file.
    pub fn byte_offset(self) -> u32 {
        self.word_offset * 4
    }

    /// The id that the instruction defines.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn result_id(self) -> Option<Id> {
        let shape = self.opcode.shape().filter(|shape| shape.has_result)?;
        self.operand_words.get(usize::from(shape.has_result_type)).map(|&id| Id(id))
    }

    /// The type of the instruction's result.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn result_type(self) -> Option<TypeId> {
        self.opcode.shape().filter(|shape| shape.has_result_type)?;
        self.operand_words.first().map(|&id| TypeId(Id(id)))
    }

    /// Every id, if the opcode and word count alone show the operands to be ids and then plain integers.
    /// Most instructions are like that, and passes over whole modules skip the decoder for them.
    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn plain_ids(self) -> Option<&'m [Id]> {
        self.operand_words
            .get(..self.opcode.shape()?.plain_ids(self.operand_words.len())?)
            .map(bytemuck::cast_slice)
    }

    /// The operands by role, where there are [`Self::plain_ids`].
    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn plain_operands(self) -> Option<PlainOperands<'m>> {
        let shape = self.opcode.shape()?;
        let (ids, integers) =
            self.operand_words.split_at_checked(shape.plain_ids(self.operand_words.len())?)?;
        let (result_type, ids) = ids.split_at_checked(shape.has_result_type.into())?;
        let ids = ids.get(shape.has_result.into()..)?;
        Some(PlainOperands { result_type: result_type.first().map(|&id| Id(id)), ids, integers })
    }

    /// The operand word at an index that a table gives. A fixed operand is read through a view.
    #[inline(always)]
    pub(crate) fn word(self, index: usize) -> Option<u32> {
        self.operand_words.get(index).copied()
    }

    #[inline(always)]
    pub(crate) fn words_from(self, index: usize) -> &'m [u32] {
        self.operand_words.get(index..).unwrap_or_default()
    }

    pub(crate) fn position(self) -> Position {
        Position::instruction(self.word_offset as usize, self.index)
    }
}

/// The bytes of the literal string at the start of `words`, and the words after it.
/// A string with no terminator takes all the words.
pub(crate) fn split_string(words: &[u32]) -> (&[u8], &[u32]) {
    let bytes: &[u8] = bytemuck::cast_slice(words);
    for (index, word) in words.iter().enumerate() {
        // The lowest bit that is set here is in the word's first zero byte.
        let zeros = word.wrapping_sub(0x0101_0101) & !word & 0x8080_8080;
        if zeros != 0 {
            return (&bytes[..index * 4 + zeros.trailing_zeros() as usize / 8], &words[index + 1..]);
        }
    }
    (bytes, &[])
}
