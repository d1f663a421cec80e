//! What is wrong with a text, and where.

/// The longest piece of the text that a message quotes, in bytes.
const QUOTED_BYTES: usize = 64;

/// A mistake in a text, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} (at line {line}, column {column})")]
#[non_exhaustive]
pub struct SyntaxError {
    /// The line, counted from 1.
    pub line: usize,
    /// The character in the line, counted from 1.
    pub column: usize,
    /// What is wrong. For a name that is not known, it ends with the nearest one that is.
    pub message: String,
}

impl SyntaxError {
    #[cold]
    pub(crate) fn new(text: &[u8], byte_offset: usize, message: String) -> Self {
        let mut lines = text[..byte_offset].rsplit(|&byte| byte == b'\n');
        let column = lines.next().map_or(0, |line| String::from_utf8_lossy(line).chars().count()) + 1;
        Self { line: lines.count() + 1, column, message }
    }

    /// The start of a piece of text, short enough for a message.
    pub(crate) fn excerpt(text: &[u8]) -> String {
        let length = text.iter().take(QUOTED_BYTES).take_while(|byte| !b"\r\n".contains(byte)).count();
        String::from_utf8_lossy(&text[..length]).into_owned() + if length < text.len() { "…" } else { "" }
    }
}
