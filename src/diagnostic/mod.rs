//! The one type of finding, and the table of rules.

mod rule;
pub(crate) mod rules;

use std::borrow::Cow;

use serde::Serialize;

pub(crate) use rule::rules;
pub use rule::{Environments, Rule, Severity};

use crate::binary::{Error, Instruction, Position};

/// A finding and its location.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// The [code](Rule::code) of the rule that is broken, such as `unknown-opcode`.
    pub code: &'static str,
    /// What is wrong, for people.
    pub message: String,
    /// Where the instruction, or the header word, starts in the binary.
    pub byte_offset: Option<u32>,
    /// The instruction's index, counted from 0.
    pub instruction: Option<u32>,
    /// The index among the instruction's operands, of which the result type and the result are the first.
    pub operand: Option<u32>,
    /// Vulkan's identifier for the rule, such as `VUID-StandaloneSpirv-Flat-04744`.
    pub vuid: Option<Cow<'static, str>>,
    /// The line that the instruction was compiled from.
    pub source: Option<SourceLocation>,
    /// The other instructions involved.
    pub related: Vec<Related>,
}

/// A line of the source that a module was compiled from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SourceLocation {
    /// The file's name, as the compiler wrote it.
    pub file: Option<String>,
    /// Counted from 1.
    pub line: u32,
}

/// Another instruction that has a part in a finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Related {
    /// Its index.
    pub instruction: u32,
    /// What part it has.
    pub message: String,
}

impl Diagnostic {
    pub(crate) fn new(rule: &'static Rule, message: impl Into<String>) -> Self {
        Self {
            severity: rule.severity,
            code: rule.code,
            message: message.into(),
            byte_offset: None,
            instruction: None,
            operand: None,
            vuid: rule.vuid().map(Cow::Borrowed),
            source: None,
            related: Vec::new(),
        }
    }

    pub(crate) fn at(self, instruction: Instruction) -> Self {
        self.at_position(instruction.position())
    }

    pub(crate) fn at_position(self, position: Position) -> Self {
        Self { byte_offset: Some(position.byte_offset), instruction: position.instruction, ..self }
    }

    pub(crate) fn on_operand(self, operand: u32) -> Self {
        Self { operand: Some(operand), ..self }
    }

    /// For a rule that Vulkan numbers anew for each of its subjects, such as each built-in.
    pub(crate) fn with_vuid(self, vuid: impl Into<Cow<'static, str>>) -> Self {
        Self { vuid: Some(vuid.into()), ..self }
    }

    pub(crate) fn related(mut self, instruction: Instruction, message: impl Into<String>) -> Self {
        self.related.push(Related { instruction: instruction.index(), message: message.into() });
        self
    }

    /// Whether the specification forbids what was found.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl From<&Error> for Diagnostic {
    fn from(error: &Error) -> Self {
        let diagnostic = Self::new(error.problem.rule(), error.problem.to_string());
        Self { operand: error.operand, ..diagnostic.at_position(error.position) }
    }
}
