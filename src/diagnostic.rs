//! A finding in the form that reports give it.

use serde::Serialize;
use tsify::Tsify;

use crate::binary::{Error, Instruction, Position};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Severity {
    /// The specification forbids it.
    Error,
    /// It may be right, but deserves a look.
    Warning,
}

/// A finding and its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A stable name for the kind of finding, such as `unknown-opcode`.
    pub code: &'static str,
    /// What is wrong, for people.
    pub message: String,
    /// Where the instruction, or the header word, starts in the binary.
    pub byte_offset: Option<u32>,
    /// The instruction's index, counted from 0.
    pub instruction: Option<u32>,
}

impl Diagnostic {
    pub(crate) fn error(code: &'static str, message: String) -> Self {
        Self { severity: Severity::Error, code, message, byte_offset: None, instruction: None }
    }

    pub(crate) fn warning(code: &'static str, message: String) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    pub(crate) fn at(self, instruction: Instruction) -> Self {
        self.at_position(instruction.position())
    }

    fn at_position(self, position: Position) -> Self {
        Self { byte_offset: Some(position.byte_offset), instruction: position.instruction, ..self }
    }
}

impl From<&Error> for Diagnostic {
    fn from(error: &Error) -> Self {
        let new = if error.problem.is_warning() { Self::warning } else { Self::error };
        new(error.problem.code(), error.problem.to_string()).at_position(error.position)
    }
}
