//! Arrays of words or bytes and string literals in source code or JSON, and bare lists of such numbers.

use super::c_tokens::{Token, Tokens};
use super::parts::{LineCounter, Part, Parts};
use super::{OpenError, dumps, embedded, literals, read_text};
use crate::binary::{ByteOrder, Header, Problem};
use crate::limits;
use crate::text::assemble::{SyntaxError, digits, magnitude};

/// Finds every array and string that holds SPIR-V. Other arrays and other code are passed over.
pub(super) fn read(text: &[u8], depth: usize, parts: &mut Parts) -> Result<(), OpenError> {
    let (mut tokens, mut declaration) = (Tokens::new(text), Declaration::default());
    let (mut counter, mut starts_list) = (LineCounter::new(text), true);
    loop {
        let at_token = tokens.clone();
        let Some(token) = tokens.next() else { return Ok(()) };
        let mut name = |declaration: &Declaration| {
            let line = counter.line_at(token.byte_offset);
            match declaration.name {
                Some(name) => format!("{} (line {line})", SyntaxError::excerpt(name)),
                None => format!("line {line}"),
            }
        };
        if token.is_string() {
            let value = literals::joined(token.text, &mut tokens);
            let found = read_string(&value, depth).map_err(|error| in_string(error, &name(&declaration)))?;
            for part in found {
                parts.add(Part { name: name(&declaration), ..part })?;
            }
        } else if let Some(size) = element_size(token, &at_token, starts_list) {
            tokens = at_token;
            parts.add_bytes(name(&declaration), &elements(text, &mut tokens, size)?)?;
            declaration = Declaration::default();
        }
        declaration.follow(token.text);
        starts_list = matches!(token.text, b"{" | b"[");
    }
}

/// The modules that a string holds, as bytes or in any text form.
fn read_string(value: &[u8], depth: usize) -> Result<Vec<Part>, OpenError> {
    let mut parts = Parts::default();
    if value.len() < Header::WORD_COUNT * 4 {
        return Ok(Vec::new());
    }
    if ByteOrder::of(value).is_some() {
        parts.add_bytes(String::new(), value)?;
    } else if embedded::starts(value).next().is_some() {
        embedded::read(value, &mut parts)?;
    } else if depth < limits::STRING_NESTING
        && (memchr::memmem::find(value, b"OpMemoryModel").is_some() || dumps::has_magic(value))
    {
        read_text(value, depth + 1, &mut parts)?;
    }
    Ok(parts.into_vec())
}

fn in_string(mut error: OpenError, name: &str) -> OpenError {
    if let OpenError::Syntax(error) = &mut error {
        error.message = format!("In the text of the string at {name}: {}", error.message);
    }
    error
}

/// Finds the name that is being declared: the last one before the `=` or `{`, Rust's before the `:`, or a key.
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
            // Without semicolons, each `=` has a name of its own.
            b"=" if self.is_named
                && self.previous[1].first().is_some_and(u8::is_ascii_lowercase)
                && self.previous[0] != b":" =>
            {
                self.name = Some(self.previous[1]);
            }
            b"=" => self.is_named = true,
            b":" if self.previous[1].starts_with(b"\"") => {
                self.name = self.previous[1].split(|&byte| byte == b'"').nth(1);
            }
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

/// If a module starts at `first`, the size in bytes of each number. Outside brackets, the magic number
/// alone does not say so: the version must follow.
fn element_size(first: Token, tokens: &Tokens, starts_list: bool) -> Option<usize> {
    let start = first.text[0].is_ascii_digit().then(|| element(first, 4))??;
    if !matches!(start, 0x03 | 0x07) && ByteOrder::of(&start.to_le_bytes()).is_none() {
        return None;
    }
    [4, 1].into_iter().find(|&size| {
        let mut tokens = tokens.clone();
        let items = std::iter::from_fn(|| next_item(&mut tokens)).take(16).filter(|token| token.text != b",");
        let mut bytes = items
            .map_while(|token| element(token, size))
            .flat_map(|number| number.to_le_bytes().into_iter().take(size));
        let mut start = Vec::from_iter(bytes.by_ref().take(4));
        ByteOrder::of(&start).is_some() && {
            start.extend(bytes.take(4));
            starts_list && start.len() > 4 || embedded::has_version(&start)
        }
    })
}

/// The next token that is no part of a cast, such as Java's `(byte) 3` or Kotlin's `3.toByte()`.
fn next_item<'t>(tokens: &mut Tokens<'t>) -> Option<Token<'t>> {
    let is_name = |token: &Token| token.text[0].is_ascii_alphabetic();
    loop {
        let token = tokens.next()?;
        let mut ahead = tokens.clone();
        let is_cast = match token.text {
            b"(" => {
                ahead.next().is_some_and(|name| is_name(&name))
                    && ahead
                        .by_ref()
                        .take(2)
                        .find(|next| !is_name(next))
                        .is_some_and(|next| next.text == b")")
            }
            b"." => {
                let mut next = || ahead.next().map_or(&[][..], |token| token.text);
                next().starts_with(b"to") && next() == b"(" && next() == b")"
            }
            b"as" => ahead.next().is_some(),
            _ => false,
        };
        if !is_cast {
            return Some(token);
        }
        *tokens = ahead;
    }
}

/// Reads numbers up to the bracket that closes the list, or the other lines that follow a bare one.
fn elements(text: &[u8], tokens: &mut Tokens, size: usize) -> Result<Vec<u8>, SyntaxError> {
    let mut binary = Vec::new();
    let mut follows_number = false;
    while let Some(token) = next_item(tokens).filter(|token| !matches!(token.text, b"}" | b"]" | b")")) {
        // A second comma is an error: a number has been lost there.
        if std::mem::replace(&mut follows_number, token.text != b",") && token.text == b"," {
            continue;
        }
        let Some(number) = element(token, size) else {
            let rest_of_line =
                text[token.byte_offset..].split(|&byte| byte == b'\n').next().unwrap_or_default();
            let is_other_line = text[..token.byte_offset].iter().rfind(|byte| !b" \t".contains(byte))
                == Some(&b'\n')
                && !token.text[0].is_ascii_digit()
                && token.text != b"#"
                && !rest_of_line.trim_ascii_end().ends_with(b",");
            if is_other_line && embedded::ends_function(&binary) {
                break;
            }
            let (found, bits) = (SyntaxError::excerpt(token.text), size * 8);
            let message = format!(
                "Expected a number that fits in {bits} bits in the SPIR-V array, but found \"{found}\""
            );
            return Err(SyntaxError::new(text, token.byte_offset, message));
        };
        let count = repeats(tokens).unwrap_or(1);
        if count.saturating_mul(size as u64) > (limits::INPUT_BYTES - binary.len()) as u64 {
            return Err(SyntaxError::new(text, token.byte_offset, Problem::TooLarge.to_string()));
        }
        (0..count).for_each(|_| binary.extend_from_slice(&number.to_le_bytes()[..size]));
    }
    Ok(binary)
}

/// Takes gdb's `<repeats 12 times>`, if that comes next.
fn repeats(tokens: &mut Tokens) -> Option<u64> {
    let mut ahead = tokens.clone();
    let mut next = || ahead.next().map(|token| token.text);
    let count = (next()? == b"<" && next()? == b"repeats").then(|| magnitude(next()?))??;
    (next()? == b"times" && next()? == b">").then(|| *tokens = ahead)?;
    Some(count)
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
