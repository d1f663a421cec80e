//! A finding with all that the formats need, so that its module can be closed.

use std::collections::BTreeMap;

use serde::Serialize;
use spirv_inspector::{Diagnostic, Module, Quote, Rule, Severity, SourceLocation};

use crate::files::Origin;

pub const DEVICE_UNSUPPORTED: &str = "device-unsupported";
pub const DEVICE_UNKNOWN: &str = "device-unknown";

/// The library's rules, and the two of `--device`.
pub fn rule_summaries() -> BTreeMap<&'static str, &'static str> {
    let mut summaries = Rule::summaries();
    summaries.extend([
        (DEVICE_UNSUPPORTED, "The device has what the module needs."),
        (DEVICE_UNKNOWN, "The device's file says that it has what the module needs."),
    ]);
    summaries
}

/// In JSON, it has the fields of the library's `Diagnostic`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
    pub operand: Option<u32>,
    pub vuid: Option<String>,
    pub related: Vec<Note>,
    #[serde(skip)]
    pub quote: Option<Quote>,
    #[serde(skip)]
    pub source_line: Option<String>,
    /// The name of the function that it is in.
    #[serde(skip)]
    pub function: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Location {
    #[serde(flatten)]
    pub origin: Origin,
    pub byte_offset: Option<u32>,
    pub instruction: Option<u32>,
    pub source: Option<SourceLocation>,
}

#[derive(Serialize)]
pub struct Note {
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
}

/// An open module, and where it came from.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub origin: &'s Origin,
    pub module: &'s Module,
}

impl Subject<'_> {
    fn location(self, instruction: Option<u32>) -> Location {
        Location {
            origin: self.origin.clone(),
            byte_offset: instruction.and_then(|index| Some(self.module.instruction(index)?.byte_offset())),
            instruction,
            source: instruction.and_then(|index| self.module.source_location(index)),
        }
    }

    pub fn note(self, instruction: u32, message: String) -> Note {
        Note { message, location: self.location(Some(instruction)) }
    }

    pub fn error(
        self,
        code: &'static str,
        message: String,
        index: Option<u32>,
        operand: Option<u32>,
    ) -> Finding {
        let module = self.module;
        let function = index.and_then(|index| {
            let functions = module.functions();
            let next =
                functions.get(functions.partition_point(|function| function.instructions.end <= index))?;
            module.name(next.id).filter(|_| next.instructions.contains(&index))
        });
        Finding {
            severity: Severity::Error,
            code,
            message,
            location: self.location(index),
            operand,
            vuid: None,
            related: Vec::new(),
            quote: index.and_then(|index| Some(module.quote(module.instruction(index)?, operand))),
            source_line: index.and_then(|index| Some(module.source_line(index)?.trim().into())),
            function: function.map(Into::into),
        }
    }

    pub fn finding(self, diagnostic: Diagnostic) -> Finding {
        let mut finding =
            self.error(diagnostic.code, diagnostic.message, diagnostic.instruction, diagnostic.operand);
        finding.severity = diagnostic.severity;
        finding.location.byte_offset = diagnostic.byte_offset.or(finding.location.byte_offset);
        finding.vuid = diagnostic.vuid.map(Into::into);
        finding.related =
            diagnostic.related.into_iter().map(|other| self.note(other.instruction, other.message)).collect();
        finding
    }
}

impl Finding {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
