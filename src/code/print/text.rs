//! Lines of tokens, each of which knows its instruction and its id.

use std::ops::Range;

use serde::Serialize;

use crate::binary::{Id, InstructionIndex};
use crate::limits;

const INDENT: &str = "    ";

/// What a token is, for its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify), tsify(rename = "CodeRole"))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Role {
    Keyword,
    Type,
    Variable,
    Member,
    Function,
    Number,
    String,
    Comment,
    /// `=`, `+=`, `++` and the like. An empty one stands for a store that another one, or an `out` argument, makes too.
    Assignment,
    /// Operators, punctuation and spaces.
    Plain,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub role: Role,
    pub instruction: Option<InstructionIndex>,
    /// What it names.
    pub id: Option<Id>,
    /// Where it ends in the text, in bytes.
    end: u32,
}

#[derive(Clone, Copy)]
struct Line {
    /// The number of tokens up to its end.
    end: u32,
    depth: u32,
}

/// The declarations, or one function.
#[derive(Default)]
pub(crate) struct Text {
    /// Without indentation and line breaks.
    characters: String,
    tokens: Vec<Token>,
    lines: Vec<Line>,
}

impl Text {
    /// Whether it reached the limit, after which nothing more is added.
    pub fn is_cut(&self) -> bool {
        self.characters.len() > limits::CODE_BYTES
    }

    pub(super) fn push(
        &mut self,
        role: Role,
        text: &str,
        instruction: Option<InstructionIndex>,
        id: Option<Id>,
    ) {
        if self.is_cut() {
            return;
        }
        self.characters += text;
        let end = self.characters.len() as u32;
        let own_line = &mut self.tokens[self.lines.last().map_or(0, |line| line.end as usize)..];
        match own_line.last_mut() {
            Some(last) if role == Role::Plain && (last.role, last.instruction) == (role, instruction) => {
                last.end = end
            }
            _ => self.tokens.push(Token { role, instruction, id, end }),
        }
    }

    pub(super) fn end_line(&mut self, depth: u32) {
        self.lines.push(Line { end: self.tokens.len() as u32, depth });
    }

    pub(super) fn drop_empty_last_line(&mut self) {
        if self.line_count().checked_sub(1).is_some_and(|last| self.line(last).is_empty()) {
            self.lines.pop();
        }
    }

    /// The bytes of the line that is being written.
    pub(super) fn open_line_length(&self) -> usize {
        self.characters.len() - self.offset_of(self.lines.last().map_or(0, |line| line.end as usize))
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// How many levels a line is indented.
    pub fn depth(&self, line: usize) -> u32 {
        self.lines[line].depth
    }

    fn token_span(&self, line: usize) -> Range<usize> {
        line.checked_sub(1).map_or(0, |before| self.lines[before].end as usize)..self.lines[line].end as usize
    }

    fn offset_of(&self, token: usize) -> usize {
        token.checked_sub(1).map_or(0, |before| self.tokens[before].end as usize)
    }

    pub fn tokens(&self, line: usize) -> impl Iterator<Item = (&str, Token)> {
        self.token_span(line).map(|token| {
            (&self.characters[self.offset_of(token)..self.offset_of(token + 1)], self.tokens[token])
        })
    }

    /// Without its indentation.
    pub fn line(&self, line: usize) -> &str {
        let tokens = self.token_span(line);
        &self.characters[self.offset_of(tokens.start)..self.offset_of(tokens.end)]
    }

    pub fn write_line(&self, line: usize, out: &mut String) {
        out.extend(std::iter::repeat_n(INDENT, self.depth(line) as usize));
        out.extend([self.line(line), "\n"]);
    }

    pub fn write_to(&self, out: &mut String) {
        for line in 0..self.line_count() {
            if out.len() <= limits::CODE_BYTES {
                self.write_line(line, out);
            }
        }
    }
}
