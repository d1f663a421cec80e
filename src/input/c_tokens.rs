//! Enough of C and the languages like it to find arrays and strings: words and marks, without comments and `#if 0` blocks.

/// A name, a number, a string or one punctuation mark. It is never empty.
#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    pub text: &'t [u8],
    pub byte_offset: usize,
}

impl Token<'_> {
    pub fn is_string(self) -> bool {
        matches!(self.text, [b'"', ..] | [b'\'', _, ..] | [b'b', b'"' | b'\'', ..])
    }
}

#[derive(Clone)]
pub(super) struct Tokens<'t> {
    text: &'t [u8],
    position: usize,
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        Self { text, position: 0 }
    }
}

impl<'t> Iterator for Tokens<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        loop {
            let (byte_offset, rest) = (self.position, self.text.get(self.position..)?);
            let (length, is_token) = match rest {
                [] => return None,
                [b' ' | b'\t' | b'\r' | b'\n' | b'\\', ..] => (1, false),
                [b'/', b'/', ..] => (line(rest).len(), false),
                [b'/', b'*', ..] => (block_comment_length(rest), false),
                [b'#', ..] if is_disabled(rest) => (disabled_length(rest), false),
                [b'"', ..] => (string_length(rest), true),
                [b'b', b'"' | b'\'', ..] => (1 + string_length(&rest[1..]), true),
                [b'\'', content @ ..] if is_worth_quoting(content) => (string_length(rest), true),
                [b'-', b'0'..=b'9', ..] | [b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                    (word_length(rest), true)
                }
                // The whole of a character that is not ASCII, so that an error can quote it.
                [0x80..=0xff, ..] => (rest.iter().take_while(|byte| !byte.is_ascii()).count(), true),
                _ => (1, true),
            };
            self.position += length;
            if is_token {
                return Some(Token { text: &rest[..length], byte_offset });
            }
        }
    }
}

fn line(text: &[u8]) -> &[u8] {
    text.split(|&byte| byte == b'\n').next().unwrap_or_default()
}

/// C++ groups digits with an apostrophe.
fn word_length(text: &[u8]) -> usize {
    1 + text[1..]
        .iter()
        .take_while(|&&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\''))
        .count()
}

fn block_comment_length(text: &[u8]) -> usize {
    text[2..].windows(2).position(|pair| pair == b"*/").map_or(text.len(), |inside| inside + "/**/".len())
}

/// A single quote is as often an apostrophe or a lifetime, so it starts a string only before a module.
fn is_worth_quoting(text: &[u8]) -> bool {
    ["\\", "; SPIR-V", "OpCapability", "AwIjB", "ByMCA", "0302"]
        .iter()
        .any(|start| text.starts_with(start.as_bytes()))
}

/// A string ends with its line at the latest, so that a stray quote hides little.
fn string_length(text: &[u8]) -> usize {
    let mut length = 1;
    while let Some(&byte) = text.get(length) {
        length += if byte == b'\\' { 2 } else { 1 };
        if byte == text[0] || byte == b'\n' {
            break;
        }
    }
    length.min(text.len())
}

/// What follows the `#` of a preprocessor directive.
fn directive(text: &[u8]) -> &[u8] {
    text.trim_ascii_start().strip_prefix(b"#").unwrap_or_default().trim_ascii_start()
}

fn is_disabled(text: &[u8]) -> bool {
    matches!(directive(text), [b'i', b'f', b' ', b'0', b' ' | b'\r' | b'\n', ..])
}

/// dxc writes the disassembly, and any source in it, between `#if 0` and `#endif`.
fn disabled_length(text: &[u8]) -> usize {
    let (mut length, mut depth) = (0, 0);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        length += line.len();
        match directive(line) {
            [b'i', b'f', ..] => depth += 1,
            [b'e', b'n', b'd', ..] => depth -= 1,
            [b'e', b'l', ..] if depth == 1 => depth = 0,
            _ => {}
        }
        if depth == 0 {
            break;
        }
    }
    length
}
