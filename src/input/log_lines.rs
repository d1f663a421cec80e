//! The lines of a log, each taken apart into a prefix and the assembly behind it.

use super::prefix::{Prefix, possible_ends};

#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    /// With its line end.
    pub text: &'t [u8],
    pub byte_offset: usize,
    /// From the first instruction or comment on. Empty if there is none.
    pub body: &'t [u8],
    /// Whether it goes on with a string from the line before.
    pub is_in_string: bool,
}

impl<'t> Line<'t> {
    fn new(text: &'t [u8], byte_offset: usize) -> Self {
        let is_body = |rest: &[u8]| match rest {
            [b';', ..] | [b'O', b'p', b'A'..=b'Z', ..] => true,
            [b'%', next, ..] => next.is_ascii_alphanumeric() || *next == b'_',
            _ => false,
        };
        let body = possible_ends(text).map(|end| &text[end..]).find(|rest| is_body(rest));
        Self { text, byte_offset, body: body.unwrap_or_default(), is_in_string: false }
    }

    pub fn end(self) -> usize {
        self.byte_offset + self.text.len()
    }

    fn before_body(self) -> &'t [u8] {
        &self.text[..self.text.len() - self.body.len()]
    }

    pub fn prefix(self) -> Prefix<'t> {
        // Web pages indent with no-break spaces.
        let mut text = self.before_body().trim_ascii_end();
        while let Some(rest) = text.strip_suffix("\u{a0}".as_bytes()) {
            text = rest.trim_ascii_end();
        }
        Prefix::new(text)
    }

    /// The words of the instruction.
    fn words(self) -> impl Iterator<Item = &'t [u8]> {
        let code = self.body.split(|&byte| byte == b';').next().unwrap_or_default();
        code.split(|byte| byte.is_ascii_whitespace() || !byte.is_ascii() || *byte == b'=')
            .filter(|word| !word.is_empty())
    }

    pub fn opcode(self) -> &'t [u8] {
        let word = self.words().nth(usize::from(self.body.starts_with(b"%"))).unwrap_or_default();
        &word[..word.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()]
    }

    pub fn is_header(self) -> bool {
        let rest = self.body.strip_prefix(b";").unwrap_or_default().trim_ascii();
        rest.strip_prefix("\u{a0}".as_bytes()).unwrap_or(rest) == b"SPIR-V"
    }

    /// Whether it is this opcode with so many names after it, and not a sentence about one.
    pub fn is(self, opcode: &[u8], operand_count: usize) -> bool {
        self.opcode() == opcode
            && self.words().count() == 1 + operand_count
            && self.words().flatten().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
    }
}

/// The lines of a text, with no regard to strings: other lines may have stray quotes.
pub(super) fn loose_lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    text.split_inclusive(|&byte| byte == b'\n').scan(0, |offset, text| {
        let line = Line::new(text, *offset);
        *offset = line.end();
        Some(line)
    })
}

/// The lines of a text that starts with assembly.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    loose_lines(text).scan(false, |is_in_string, line| {
        let line = if *is_in_string { Line { body: &[], is_in_string: true, ..line } } else { line };
        let mut bytes = if line.is_in_string { line.text } else { line.body }.iter();
        while let Some(byte) = bytes.next() {
            match byte {
                b'\\' if *is_in_string => _ = bytes.next(),
                b'"' => *is_in_string ^= true,
                b';' if !*is_in_string => break,
                _ => {}
            }
        }
        Some(line)
    })
}
