//! Arrays of words or bytes in C, C++ and Rust, and bare lists of such numbers.

use super::c_tokens::{Token, Tokens};
use crate::binary::ByteOrder;
use crate::text::assemble::{SyntaxError, digits, magnitude};

/// A list of numbers that starts with the magic number.
#[derive(Debug)]
pub(crate) struct Array {
    /// What it is declared as, and the line on which its numbers start.
    pub name: String,
    pub binary: Vec<u8>,
}

/// Every array in the text that holds SPIR-V. Other arrays and other code are passed over.
pub(super) fn read(text: &[u8]) -> Result<Vec<Array>, SyntaxError> {
    let (mut tokens, mut declaration) = (Tokens::new(text), Declaration::default());
    let (mut arrays, mut line, mut counted_bytes) = (Vec::new(), 1, 0);
    let mut may_start_list = true;
    loop {
        if may_start_list && let Some(element_bytes) = element_size(&tokens) {
            let start = tokens.clone().next().map_or(0, |first| first.byte_offset);
            line += text[counted_bytes..start].iter().filter(|&&byte| byte == b'\n').count();
            counted_bytes = start;
            let name = match declaration.name {
                Some(name) => format!("{} (line {line})", SyntaxError::excerpt(name)),
                None => format!("line {line}"),
            };
            arrays.push(Array { name, binary: elements(text, &mut tokens, element_bytes)? });
            declaration = Declaration::default();
        }
        let Some(token) = tokens.next() else { return Ok(arrays) };
        declaration.follow(token.text);
        may_start_list = matches!(token.text, b"{" | b"[");
    }
}

/// Finds the name that is being declared: the last one before the `=` or `{`, or Rust's before the `:`.
#[derive(Default)]
struct Declaration<'t> {
    name: Option<&'t [u8]>,
    is_named: bool,
    /// Names in parentheses and brackets are sizes and attributes.
    depth: usize,
    previous: [&'t [u8]; 2],
}

impl<'t> Declaration<'t> {
    fn follow(&mut self, token: &'t [u8]) {
        match token {
            b"(" | b"[" => self.depth += 1,
            b")" | b"]" => self.depth = self.depth.saturating_sub(1),
            _ if self.depth > 0 => {}
            b";" | b"}" | b"#" => *self = Self::default(),
            b"=" => self.is_named = true,
            b":" => {
                self.is_named |= matches!(self.previous[0], b"const" | b"static" | b"let" | b"mut")
                    && self.previous[1] != b"std"
            }
            [b'_', b'_', ..] if token.ends_with(b"__") => {}
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] if !self.is_named => self.name = Some(token),
            _ => {}
        }
        self.previous = [self.previous[1], token];
    }
}

/// If the magic number and more come next, the size in bytes of each number.
fn element_size(tokens: &Tokens) -> Option<usize> {
    [4, 1].into_iter().find(|&size| {
        let numbers =
            tokens.clone().filter(|token| token.text != b",").map_while(|token| element(token, size));
        let start: Vec<_> = numbers
            .take(4 / size + 1)
            .flat_map(|number| number.to_le_bytes().into_iter().take(size))
            .collect();
        start.len() > 4 && ByteOrder::of(&start).is_some()
    })
}

/// Reads numbers up to and including the bracket that closes the list.
fn elements(text: &[u8], tokens: &mut Tokens, size: usize) -> Result<Vec<u8>, SyntaxError> {
    let mut binary = Vec::new();
    let mut follows_number = false;
    for token in tokens.take_while(|token| !matches!(token.text, b"}" | b"]")) {
        // A second comma is an error: a number has been lost there.
        if std::mem::replace(&mut follows_number, token.text != b",") && token.text == b"," {
            continue;
        }
        let Some(number) = element(token, size) else {
            let (found, bits) = (SyntaxError::excerpt(token.text), size * 8);
            let message = format!(
                "Expected a number that fits in {bits} bits in the SPIR-V array, but found \"{found}\""
            );
            return Err(SyntaxError::new(text, token.byte_offset, message));
        };
        binary.extend_from_slice(&number.to_le_bytes()[..size]);
    }
    Ok(binary)
}

/// A number that fits in `size` bytes, signed or not, with any suffix and digit separators.
fn element(token: Token, size: usize) -> Option<u32> {
    let (is_negative, text) = token.text.strip_prefix(b"-").map_or((false, token.text), |rest| (true, rest));
    let value = magnitude(text).or_else(|| decorated_magnitude(text))?;
    let largest = if is_negative { 1 << (size * 8 - 1) } else { (1 << (size * 8)) - 1 };
    (value <= largest).then_some(if is_negative { value.wrapping_neg() } else { value } as u32)
}

fn decorated_magnitude(text: &[u8]) -> Option<u64> {
    let (number, suffix) =
        text.split_at(text.iter().position(|byte| b"uUlLi".contains(byte)).unwrap_or(text.len()));
    let is_suffix =
        suffix.iter().all(|byte| b"uUlL".contains(byte)) || matches!(suffix, b"u8" | b"i8" | b"u32" | b"i32");
    let number: Vec<_> = number.iter().copied().filter(|byte| !b"_'".contains(byte)).collect();
    let value = number.strip_prefix(b"0b").map_or_else(|| magnitude(&number), |bits| digits(bits, 2));
    value.filter(|_| is_suffix && text[0].is_ascii_digit())
}
