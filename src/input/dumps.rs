//! Finds the lines on which hex or base64 starts.

use std::borrow::Cow;

use super::hex::{GroupOrder, HexReader, split_dump_line};
use super::parts::{LineCounter, Parts};
use super::prefix::{PREFIX_BYTES, Prefix, possible_ends};
use super::{OpenError, base64_lines};
use crate::text::assemble::SyntaxError;

/// The length of the magic number as bytes in hex, with a separator between them.
const MAGIC_DIGITS: usize = 11;

/// Finds every line that starts with the magic number in such a form, and reads on from there.
pub(super) fn read(text: &[u8], parts: &mut Parts) -> Result<(), OpenError> {
    let (mut lines, mut counter) = (lines(text).peekable(), LineCounter::new(text));
    while let Some(&line) = lines.peek() {
        let hex = |order| HexReader { text, order, binary: Vec::new() };
        // Bare hex may have as little as one byte on each line.
        let with_next = || {
            Some(&text[offset_of(text, line)..]).filter(|_| line.len() < MAGIC_DIGITS).and_then(Form::bare)
        };
        let binary = match Form::of(line).or_else(with_next) {
            Some(Form::Hex(order)) => hex(order).bare(&mut lines)?,
            Some(Form::Dump(order)) => hex(order).dump(&mut lines)?,
            Some(Form::Base64(start)) => base64_lines::read(text, start, &mut lines)?,
            None => {
                lines.next();
                continue;
            }
        };
        parts.add_bytes(format!("line {}", counter.line_at(offset_of(text, line))), &binary)?;
    }
    Ok(())
}

pub(super) fn has_magic(text: &[u8]) -> bool {
    lines(text).any(|line| Form::of(line).is_some() || line.starts_with(b"0x07230203"))
}

/// Takes off the prefix that the line with the magic number shares with the next.
pub(super) fn without_prefixes(text: &[u8]) -> Cow<'_, [u8]> {
    let is_start = |rest: &[u8]| {
        matches!(rest, [b'0'..=b'9', ..] | [b'A', b'w', ..] | [b'B', b'y', ..])
            && (Form::at_start(rest).is_some()
                || rest.starts_with(b"0x07230203")
                || rest.starts_with(b"0x03, 0x02, 0x23"))
    };
    let mut later_lines = lines(text);
    let prefix = later_lines
        .by_ref()
        .filter(|line| may_hold_magic(line))
        .find_map(|line| Some(&line[..possible_ends(line).find(|&end| is_start(&line[end..]))?]));
    let opens_list =
        |prefix: &&[u8]| prefix.trim_ascii_end().last().is_none_or(|last| b"{[(=\"'".contains(last));
    match prefix.filter(|prefix| !opens_list(prefix)).map(Prefix::new) {
        Some(prefix) if later_lines.next().is_some_and(|next| prefix.strip(next).is_some()) => {
            let lines = text.split_inclusive(|&byte| byte == b'\n');
            lines.flat_map(|line| prefix.strip(line).unwrap_or(line)).copied().collect()
        }
        _ => text.into(),
    }
}

/// Spares most lines a closer look. The magic number has one of these pairs in hex, octal and base64.
fn may_hold_magic(line: &[u8]) -> bool {
    let follows = |at: usize| {
        at.checked_sub(1).is_some_and(|before| matches!(&line[before..=at], b"23" | b"03" | b"Aw" | b"By"))
    };
    memchr::memchr3_iter(b'3', b'w', b'y', line).any(follows)
}

/// The lines that are not blank.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}

pub(super) type Lines<I> = std::iter::Peekable<I>;

pub(super) enum Form {
    Hex(GroupOrder),
    /// Hex with an offset before each line.
    Dump(GroupOrder),
    /// With the offset of its first symbol in the line.
    Base64(usize),
}

impl Form {
    pub fn at_start(line: &[u8]) -> Option<Self> {
        // The magic number, in each byte order.
        if line.starts_with(b"AwIjB") || line.starts_with(b"ByMCA") {
            return Some(Self::Base64(0));
        }
        // Only the start matters, and a line may be the whole file.
        let line = &line[..line.len().min(PREFIX_BYTES)];
        Self::bare(line).or_else(|| GroupOrder::of(split_dump_line(line)?.1).map(Self::Dump))
    }

    /// Numbers with `0x` are an array's.
    fn bare(text: &[u8]) -> Option<Self> {
        let start = &text[..text.len().min(PREFIX_BYTES)];
        match start.strip_prefix(b"[").unwrap_or(start) {
            [b'0', b'0'..=b'9', ..] => GroupOrder::of(start).map(Self::Hex),
            _ => None,
        }
    }

    /// Base64 may also follow a label, as in a `data:` URL. In quotes on one line, it is a string's to unescape.
    pub fn of(line: &[u8]) -> Option<Self> {
        if !may_hold_magic(line) {
            return None;
        }
        Self::at_start(line).or_else(|| {
            let start = possible_ends(line)
                .find(|&end| line[end..].starts_with(b"AwIjB") || line[end..].starts_with(b"ByMCA"))?;
            let is_quoted = |part: &[u8]| part.iter().any(|byte| b"\"'".contains(byte));
            (!is_quoted(&line[..start]) || !is_quoted(&line[start..]) && !line.ends_with(b"\\"))
                .then_some(Self::Base64(start))
        })
    }
}

/// Where `part`, which is a slice of `text`, starts.
fn offset_of(text: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The error at `part`, which is a slice of `text`.
pub(super) fn error(text: &[u8], part: &[u8], message: String) -> SyntaxError {
    SyntaxError::new(text, offset_of(text, part), message)
}
