//! Assembly as words of text, without the blanks and comments between them.

use std::fmt;

use super::SyntaxError;

/// A blank, because web pages indent with it.
const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

/// A name, number, id, string with its quotes, or a punctuation mark. It is never empty.
#[derive(Clone, Copy)]
pub(crate) struct Token<'t> {
    pub text: &'t [u8],
    pub byte_offset: usize,
    pub starts_line: bool,
    /// Whether an `=` follows, which is then no token of its own.
    pub is_assigned: bool,
}

impl<'t> Token<'t> {
    /// Line ends mean nothing in assembly: this is how the operands of an instruction end.
    pub fn starts_instruction(self) -> bool {
        matches!((self.text, self.is_assigned), ([b'%', ..], true) | ([b'O', b'p', b'A'..=b'Z', ..], _))
    }

    /// Its bytes in the text.
    pub fn span(self) -> std::ops::Range<usize> {
        self.byte_offset..self.byte_offset + self.text.len()
    }

    pub fn is_raw_word(self) -> bool {
        matches!(self.text, [b'!', b'+' | b'-' | b'0'..=b'9', ..])
    }

    /// The name of an id, without its `%`.
    pub fn id_name(self) -> Option<&'t [u8]> {
        self.text.strip_prefix(b"%")
    }

    /// A part of this token, with its own position.
    pub fn part(self, start: usize, length: usize) -> Self {
        Self { text: &self.text[start..start + length], byte_offset: self.byte_offset + start, ..self }
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quote = if self.text.starts_with(b"\"") { "" } else { "\"" };
        write!(f, "{quote}{}{quote}", SyntaxError::excerpt(self.text))
    }
}

pub(crate) struct Tokens<'t> {
    text: &'t [u8],
    /// Where the next token starts.
    position: usize,
    is_on_new_line: bool,
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        let mut tokens = Self { text, position: 0, is_on_new_line: true };
        tokens.skip_blanks();
        tokens
    }

    /// The text from the start to the next token.
    pub fn passed(&self) -> &'t [u8] {
        &self.text[..self.position]
    }

    fn byte(&self) -> Option<u8> {
        self.text.get(self.position).copied()
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        self.position += self.text[self.position..].iter().take_while(|&&byte| is_skipped(byte)).count();
    }

    fn skip_blanks(&mut self) {
        loop {
            self.skip_while(|byte| matches!(byte, b' ' | b'\t' | b'\r'));
            match self.byte() {
                Some(b';') => self.skip_while(|byte| byte != b'\n'),
                Some(b'\n') => (self.position, self.is_on_new_line) = (self.position + 1, true),
                _ if self.is_at_no_break_space() => self.position += NO_BREAK_SPACE.len(),
                _ => return,
            }
        }
    }

    fn is_at_no_break_space(&self) -> bool {
        self.text[self.position..].starts_with(NO_BREAK_SPACE)
    }

    fn skip_word(&mut self) {
        while self.byte().is_some_and(|byte| !ends_word(byte)) && !self.is_at_no_break_space() {
            self.position += 1;
        }
    }

    /// Goes past the closing quote, or to the end if there is none.
    fn skip_string(&mut self) {
        while let Some(byte) = self.byte() {
            self.position = self.text.len().min(self.position + if byte == b'\\' { 2 } else { 1 });
            if byte == b'"' {
                return;
            }
        }
    }
}

fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b';' | b'=' | b'(' | b')' | b',')
}

impl<'t> Iterator for Tokens<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        let (first, byte_offset) = (self.byte()?, self.position);
        self.position += 1;
        if first == b'"' {
            self.skip_string();
        }
        if !ends_word(first) {
            self.skip_word();
        }
        let text = &self.text[byte_offset..self.position];
        let starts_line = std::mem::take(&mut self.is_on_new_line);
        self.skip_blanks();
        let is_assigned = first == b'%' && self.byte() == Some(b'=');
        if is_assigned {
            self.position += 1;
            self.skip_blanks();
        }
        Some(Token { text, byte_offset, starts_line, is_assigned })
    }
}
