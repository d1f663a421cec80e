//! What is wrong with assembly, and where in its text.

use std::ops::Range;

use serde::Serialize;

use crate::text::assemble::{Draft, SyntaxError, Token, instruction_tokens};
use crate::{Diagnostic, Module, Severity, limits};

/// The outcome of checking a text. Offsets count UTF-16 code units, as JavaScript does.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct AssemblyCheck {
    /// If not, the findings are syntax errors.
    pub assembles: bool,
    pub findings: Vec<AssemblyFinding>,
    /// Where each of the module's instructions is written.
    pub instruction_starts: Vec<usize>,
}

/// A syntax error, a broken rule or a hazard.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct AssemblyFinding {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    #[cfg_attr(target_family = "wasm", tsify(type = "{ start: number; end: number }"))]
    pub span: Range<usize>,
}

/// Assembles `text`, and puts what `find` says of the module on the tokens that it is about.
pub(crate) fn check_assembly(text: &str, find: impl FnOnce(&Module) -> Vec<Diagnostic>) -> AssemblyCheck {
    let Draft { words, names, starts, errors } = Draft::assemble(text.as_bytes());
    let offsets = Utf16Offsets::new(text);
    let finding = |severity, code, message, span: Range<usize>| AssemblyFinding {
        severity,
        code,
        message,
        span: offsets.of(span.start)..offsets.of(span.end),
    };
    let syntax_error = |span, message| finding(Severity::Error, "syntax", message, span);
    let failure = |findings| AssemblyCheck { assembles: false, findings, instruction_starts: Vec::new() };
    if starts.is_empty() {
        return failure(vec![syntax_error(0..0, "There is no instruction.".into())]);
    }
    if !errors.is_empty() {
        return failure(
            errors.into_iter().map(|it| syntax_error(error_span(text, &it), it.message)).collect(),
        );
    }
    let mut module = match Module::from_buffer(words.into()) {
        Ok(module) => module,
        Err(error) => return failure(vec![syntax_error(0..0, error.problem.to_string())]),
    };
    module.written.names = names;

    // Raw words can make one written instruction into several.
    let written_at = |byte_offset: u32| {
        let after = starts.partition_point(|&(word_offset, _)| word_offset * 4 <= byte_offset as usize);
        starts[after.saturating_sub(1)].1
    };
    let located = |found: Diagnostic| {
        let start = written_at(found.byte_offset.unwrap_or(0));
        let tokens: Vec<_> = instruction_tokens(text.as_bytes(), start).collect();
        let span = token_of(&module, &found, &tokens).map_or(start..start, Token::span);
        finding(found.severity, found.code, found.message, span)
    };
    AssemblyCheck {
        assembles: true,
        findings: find(&module).into_iter().take(limits::LISTED_FAULTS).map(located).collect(),
        instruction_starts: module
            .instructions()
            .map(|it| offsets.of(written_at(it.byte_offset())))
            .collect(),
    }
}

/// The operand that a finding is about, or else the opcode.
fn token_of<'t>(module: &Module, found: &Diagnostic, tokens: &[Token<'t>]) -> Option<Token<'t>> {
    let has_result = tokens.first()?.is_assigned;
    let opcode_position = usize::from(has_result);
    let operand_position = || {
        let has_type = module.instruction(found.instruction?)?.result_type().is_some();
        // The binary has the result after its type, and the text has it before the opcode.
        Some(match found.operand? as usize {
            operand if has_result && operand == usize::from(has_type) => 0,
            0 if has_result => opcode_position + 1,
            operand => operand + 1,
        })
    };
    operand_position().and_then(|position| tokens.get(position)).or(tokens.get(opcode_position)).copied()
}

/// The word that an error points at, which is empty if something is missing there.
fn error_span(text: &str, error: &SyntaxError) -> Range<usize> {
    let line_start: usize = text.split_inclusive('\n').take(error.line - 1).map(str::len).sum();
    let start =
        line_start + text[line_start..].chars().take(error.column - 1).map(char::len_utf8).sum::<usize>();
    start..text[start..].find(char::is_whitespace).map_or(text.len(), |length| start + length)
}

/// Turns byte offsets into offsets in UTF-16.
struct Utf16Offsets {
    /// The end of each character that is not ASCII, and by how much the two differ from there on.
    differences: Vec<(usize, usize)>,
}

impl Utf16Offsets {
    fn new(text: &str) -> Self {
        let mut difference = 0;
        let wide = text.char_indices().filter(|(_, character)| !character.is_ascii());
        let differences = wide.map(|(offset, character)| {
            difference += character.len_utf8() - character.len_utf16();
            (offset + character.len_utf8(), difference)
        });
        Self { differences: differences.collect() }
    }

    fn of(&self, byte_offset: usize) -> usize {
        let passed = self.differences.partition_point(|&(end, _)| end <= byte_offset);
        byte_offset - self.differences[..passed].last().map_or(0, |&(_, difference)| difference)
    }
}
