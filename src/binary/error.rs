//! What can be wrong with a binary, and where.

use std::sync::Arc;
use std::{fmt, io};

use super::Id;
use crate::grammar::{Kind, Op, Version};
use crate::limits;

/// A location in a binary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// Where the instruction, or the header word, starts.
    pub byte_offset: u32,
    /// The instruction's index, counted from 0. `None` where there is no whole instruction.
    pub instruction: Option<u32>,
}

impl Position {
    pub(crate) fn word(word_offset: usize) -> Self {
        Self { byte_offset: (word_offset as u32).saturating_mul(4), instruction: None }
    }

    pub(crate) fn instruction(word_offset: usize, index: u32) -> Self {
        Self { instruction: Some(index), ..Self::word(word_offset) }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(index) = self.instruction {
            write!(f, "instruction {index}, ")?;
        }
        write!(f, "byte {:#x}", self.byte_offset)
    }
}

/// A problem and its location.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{problem} (at {position})")]
#[non_exhaustive]
pub struct Error {
    /// What is wrong.
    pub problem: Problem,
    /// Where it is.
    pub position: Position,
    /// The index of the operand at fault.
    pub(crate) operand: Option<u32>,
    source: Option<Arc<io::Error>>,
}

impl Error {
    pub(crate) fn io(error: io::Error, position: Position) -> Self {
        Self { problem: Problem::Io(error.kind()), position, operand: None, source: Some(Arc::new(error)) }
    }
}

/// What is wrong. The first four keep a module from opening; with any other, the rest is still read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
#[non_exhaustive]
pub enum Problem {
    #[error("Reading failed: {0}")]
    Io(io::ErrorKind),
    #[error("The input is larger than the limit of {} MiB", limits::INPUT_BYTES >> 20)]
    TooLarge,
    #[error("This is not SPIR-V: it does not start with the magic number 0x07230203")]
    NotSpirv,
    #[error("The SPIR-V header is cut short: it has {byte_count} of its 20 bytes")]
    TruncatedHeader { byte_count: usize },

    #[error("The version word {word:#010x} is not one of SPIR-V {} to {}", Version::FIRST, Version::LATEST)]
    UnknownVersion { word: u32 },
    #[error("The id bound {bound} is over {}, the most that every driver takes", limits::PORTABLE_ID_BOUND)]
    LargeBound { bound: u32 },
    #[error("The file is cut short, or a word count is wrong: {} needs {word_count} words and {words_left} are left", opcode_name(*.opcode))]
    TruncatedInstruction { opcode: Op, word_count: usize, words_left: usize },
    #[error("An instruction has a word count of 0, so nothing from here on can be read")]
    ZeroWordCount,
    #[error("The module is followed by {byte_count} zero bytes, which a driver would read as code")]
    TrailingZeros { byte_count: usize },
    #[error("The file ends with {byte_count} of a word's 4 bytes: it is cut short, or was copied as text")]
    TrailingBytes { byte_count: usize },
    #[error("The module has no OpMemoryModel: it may be cut short")]
    MissingMemoryModel,
    #[error("Function {id} has no OpFunctionEnd: the module may be cut short")]
    UnterminatedFunction { id: Id },

    #[error("Opcode {} is not in the grammar", .opcode.0)]
    UnknownOpcode { opcode: Op },
    #[error("{value} is not a known value of {kind}")]
    InvalidOperandValue { kind: Kind, value: u32 },
    #[error("{} is too short: its operand \"{operand}\" is missing or incomplete", opcode_name(*.opcode))]
    InstructionTooShort { opcode: Op, operand: &'static str },
    #[error("{} is too long: its operands leave {extra_words} of its words over", opcode_name(*.opcode))]
    InstructionTooLong { opcode: Op, extra_words: usize },
    #[error("A string runs to the end of {} without a terminating NUL", opcode_name(*.opcode))]
    UnterminatedString { opcode: Op },
    #[error("The literal cannot be read, because {id} gives it no integer or floating-point type")]
    UntypedLiteral { id: Id },
    #[error("{id} imports an instruction set under a name that Khronos has not published")]
    UnknownInstructionSet { id: Id },
    #[error("{id} is used as an instruction set, but is not an OpExtInstImport")]
    NotAnInstructionSet { id: Id },

    #[error("{} holds id 0, but ids start at 1", opcode_name(*.opcode))]
    ZeroId { opcode: Op },
    #[error("{id} is out of range: the header's bound is {bound}")]
    IdOutOfRange { id: Id, bound: u32 },
    #[error("{id} is defined twice, first by instruction {first}")]
    DuplicateId { id: Id, first: u32 },
    #[error("{id} is used but never defined")]
    UndefinedId { id: Id },
    #[error("{id} is used as a type, but is not one")]
    NotAType { id: Id },
    #[error("Type {id} contains {part}, which is not declared before it: the types may form a cycle")]
    CyclicType { id: Id, part: Id },
    #[error("{id} is nested deeper than the limit of {}", limits::NESTING_DEPTH)]
    NestedTooDeep { id: Id },
    #[error(
        "Groups apply over {} words of decorations, and the rest are left out",
        limits::GROUP_DECORATION_WORDS
    )]
    TooManyGroupDecorations,
    #[error("There are over {} faults, and the rest are not listed", limits::LISTED_FAULTS)]
    TooManyFaults,
}

fn opcode_name(opcode: Op) -> String {
    opcode.entry().map_or_else(|| format!("opcode {opcode}"), |entry| entry.name().into())
}

impl Problem {
    pub(crate) fn at(self, position: Position) -> Error {
        Error { problem: self, position, operand: None, source: None }
    }
}
