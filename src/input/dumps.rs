//! Bare hex, base64, and the dumps of xxd, hexdump, od and debuggers.

use std::borrow::Cow;

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};

use super::OpenError;
use super::embedded::ends_function;
use super::parts::{LineCounter, Parts};
use super::prefix::{PREFIX_BYTES, Prefix, possible_ends};
use crate::binary::{ByteOrder, Problem};
use crate::limits;
use crate::text::assemble::{SyntaxError, digits};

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
            Some(Form::Base64(start)) => base64(text, start, &mut lines)?,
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
    let prefix =
        later_lines.find_map(|line| Some(&line[..possible_ends(line).find(|&end| is_start(&line[end..]))?]));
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

/// The lines that are not blank.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}

type Lines<I> = std::iter::Peekable<I>;

enum Form {
    Hex(GroupOrder),
    /// Hex with an offset before each line.
    Dump(GroupOrder),
    /// With the offset of its first symbol in the line.
    Base64(usize),
}

impl Form {
    fn at_start(line: &[u8]) -> Option<Self> {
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
    fn of(line: &[u8]) -> Option<Self> {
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
fn error(text: &[u8], part: &[u8], message: String) -> SyntaxError {
    SyntaxError::new(text, offset_of(text, part), message)
}

fn groups(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_separator = |byte: &u8| byte.is_ascii_whitespace() || b",:-[]".contains(byte);
    text.split(is_separator)
        .filter(|group| !group.is_empty())
        .map(|group| group.strip_prefix(b"0x").unwrap_or(group))
}

/// What a group of hex digits is.
#[derive(Clone, Copy)]
enum GroupOrder {
    /// Bytes as they stand in the file.
    Bytes,
    /// A little-endian number of this many digits, so its last byte comes first in the file.
    Number(usize),
    /// A little-endian number of 16 bits in octal, as `od` writes without options.
    Octal,
}

impl GroupOrder {
    /// The order in which `text` starts with the magic number, if it does.
    fn of(text: &[u8]) -> Option<Self> {
        let start: Vec<_> = groups(text).take(4).collect();
        match start[..] {
            [b"07230203", ..] => Some(Self::Number(8)),
            [first, ..] if first.len() == 16 && first.ends_with(b"07230203") => Some(Self::Number(16)),
            [b"0203", b"0723", ..] => Some(Self::Number(4)),
            [b"001003", b"003443", ..] => Some(Self::Octal),
            _ => {
                let pairs = start.iter().flat_map(|group| group.chunks(2)).take(4);
                let bytes: Vec<_> = pairs.map_while(byte).collect();
                ByteOrder::of(&bytes).map(|_| Self::Bytes)
            }
        }
    }
}

fn byte(pair: &[u8]) -> Option<u8> {
    digits(pair, 16).filter(|_| pair.len() == 2).map(|value| value as u8)
}

/// The offset and the hex digits of a dump's line, without the characters beside them.
fn split_dump_line(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let is_address = line.starts_with(b"0x");
    let line = line.strip_prefix(b"0x").unwrap_or(line);
    let (offset, mut rest) = line.split_at(line.iter().take_while(|byte| byte.is_ascii_hexdigit()).count());
    // gdb names the symbol after the address.
    if rest.starts_with(b" <") {
        rest = &rest[rest.windows(2).position(|pair| pair == b">:")? + 1..];
    }
    match rest {
        _ if offset.is_empty() => return None,
        // Tabs, which set gdb's numbers apart, are often pasted as spaces.
        [b':', hex @ ..] if hex.trim_ascii_start().starts_with(b"0x") => return Some((offset, hex)),
        [b':', ..] => {}
        [] | [b' ' | b'\t', ..] if !is_address => {}
        _ => return None,
    }
    let (hex, length) = match rest {
        // xxd sets the characters off with two spaces, hexdump and od with a mark.
        [b':', rest @ ..] => {
            let hex = rest.trim_ascii_start();
            (hex, hex.windows(2).position(|pair| pair == b"  "))
        }
        _ => (rest, rest.iter().position(|byte| b"|>".contains(byte))),
    };
    Some((offset, &hex[..length.unwrap_or(hex.len())]))
}

struct HexReader<'t> {
    text: &'t [u8],
    order: GroupOrder,
    binary: Vec<u8>,
}

impl HexReader<'_> {
    /// Takes the next line, unless the module is whole and other text or another module follows it.
    fn next_line<'t>(&self, lines: &mut Lines<impl Iterator<Item = &'t [u8]> + Clone>) -> Option<&'t [u8]> {
        let is_data = |line: &[u8]| {
            let first = groups(line).next().unwrap_or_default();
            first.len() > 1 && first.iter().all(u8::is_ascii_hexdigit) && Form::at_start(line).is_none()
        };
        let is_over = ends_function(&self.binary)
            && lines.peek().is_some_and(|line| !is_data(line))
            && (lines.peek().is_some_and(|line| Form::at_start(line).is_some())
                || !lines.clone().nth(1).is_some_and(is_data));
        if is_over { None } else { lines.next() }
    }

    fn bare<'t>(
        mut self,
        lines: &mut Lines<impl Iterator<Item = &'t [u8]> + Clone>,
    ) -> Result<Vec<u8>, SyntaxError> {
        while let Some(line) = self.next_line(lines) {
            self.groups(line)?;
        }
        Ok(self.binary)
    }

    fn groups(&mut self, hex: &[u8]) -> Result<(), SyntaxError> {
        for group in groups(hex) {
            let start = self.binary.len();
            let (expected, is_whole) = match self.order {
                GroupOrder::Octal => {
                    self.octal_group(group)?;
                    continue;
                }
                GroupOrder::Bytes => {
                    self.binary.extend(group.chunks(2).map_while(byte));
                    ("pairs of".into(), true)
                }
                GroupOrder::Number(length) => {
                    self.binary.extend(group.chunks(2).map_while(byte));
                    self.binary[start..].reverse();
                    (length.to_string(), group.len() == length)
                }
            };
            if !is_whole || (self.binary.len() - start) * 2 != group.len() {
                let rest = if is_whole { &group[(self.binary.len() - start) * 2..] } else { group };
                let message =
                    format!("Expected {expected} hex digits, but found \"{}\"", SyntaxError::excerpt(rest));
                return Err(error(self.text, rest, message));
            }
        }
        Ok(())
    }

    fn octal_group(&mut self, group: &[u8]) -> Result<(), SyntaxError> {
        let number =
            digits(group, 8).filter(|_| group.len() == 6).and_then(|value| u16::try_from(value).ok());
        let message = || format!("Expected 6 octal digits, but found \"{}\"", SyntaxError::excerpt(group));
        self.binary.extend(number.ok_or_else(|| error(self.text, group, message()))?.to_le_bytes());
        Ok(())
    }

    /// The offsets show whether lines are missing, and how often a `*` repeats the line before it.
    fn dump<'t>(
        mut self,
        lines: &mut Lines<impl Iterator<Item = &'t [u8]> + Clone>,
    ) -> Result<Vec<u8>, SyntaxError> {
        let (mut radixes, mut first_offset) = (vec![16, 8, 10], None);
        let (mut line_start, mut is_repeated) = (0, false);
        while let Some(line) = self.next_line(lines) {
            if line == b"*" {
                is_repeated = true;
                continue;
            }
            let Some((offset, hex)) = split_dump_line(line) else {
                // A debugger shows as much memory as it is asked for, and then its prompt.
                if line.starts_with(b"(")
                    && line.contains(&b')')
                    && !lines.peek().is_some_and(|next| split_dump_line(next).is_some())
                {
                    break;
                }
                return Err(error(self.text, line, "Expected a line of the dump, with its offset".into()));
            };
            let first_offset = *first_offset.get_or_insert(offset);
            let position = |radix| digits(offset, radix)?.checked_sub(digits(first_offset, radix)?);
            let length = self.binary.len() as u64;
            // od counts in octal and `xxd -d` in decimal, which the first few lines give away.
            if radixes.iter().any(|&radix| position(radix) == Some(length)) && !is_repeated {
                radixes.retain(|&radix| position(radix) == Some(length));
            }
            match position(radixes[0]) {
                Some(position) if position == length => {}
                Some(position) if position > limits::INPUT_BYTES as u64 => {
                    return Err(error(self.text, line, Problem::TooLarge.to_string()));
                }
                Some(position) if position > length && is_repeated && line_start < self.binary.len() => {
                    self.repeat(line_start, position as usize);
                }
                _ => {
                    let message = format!(
                        "Expected the dump's line for byte {length:#x}: lines are missing or mixed in"
                    );
                    return Err(error(self.text, line, message));
                }
            }
            (line_start, is_repeated) = (self.binary.len(), false);
            self.groups(hex)?;
        }
        Ok(self.binary)
    }

    /// Repeats the bytes from `start` on, until there are `length` in all.
    fn repeat(&mut self, start: usize, length: usize) {
        while self.binary.len() < length {
            let count = (self.binary.len() - start).min(length - self.binary.len());
            self.binary.extend_from_within(start..start + count);
        }
    }
}

/// Reads from `start` in the next line, up to the first line that cannot be more of the module.
fn base64<'t>(
    text: &[u8],
    start: usize,
    lines: &mut Lines<impl Iterator<Item = &'t [u8]>>,
) -> Result<Vec<u8>, SyntaxError> {
    // A text that is cut short still gives what it holds.
    const ENGINE: GeneralPurpose = GeneralPurpose::new(
        &alphabet::STANDARD,
        GeneralPurposeConfig::new()
            .with_decode_padding_mode(DecodePaddingMode::Indifferent)
            .with_decode_allow_trailing_bits(true),
    );
    /// The length of the shortest function in base64.
    const FUNCTION_SYMBOLS: usize = 32;
    let is_whole = |symbols: &[u8]| {
        ENGINE
            .decode(&symbols[symbols.len().saturating_sub(8) / 4 * 4..])
            .is_ok_and(|tail| ends_function(&tail))
    };
    let (mut symbols, mut line) = (Vec::new(), &lines.next().unwrap_or_default()[start..]);
    loop {
        for (index, &byte) in line.iter().enumerate() {
            match byte {
                b'-' => symbols.push(b'+'),
                b'_' => symbols.push(b'/'),
                b'+' | b'/' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => symbols.push(byte),
                b'=' if !line.get(index + 1).is_some_and(u8::is_ascii_alphanumeric) => {}
                _ if is_whole(&symbols)
                    && !line[index + 1..]
                        .first()
                        .is_some_and(|next| byte != b' ' && next.is_ascii_alphanumeric()) =>
                {
                    break;
                }
                b' ' | b'\t' => {}
                _ => {
                    return Err(error(
                        text,
                        &line[index..],
                        "This character does not belong in base64".into(),
                    ));
                }
            }
        }
        let could_go_on = |next: &[u8]| {
            !line.ends_with(b"=")
                && next.len() >= line.len().min(FUNCTION_SYMBOLS)
                && !next.contains(&b' ')
                && Form::of(next).is_none()
        };
        let Some(next) = lines.next_if(|next| !is_whole(&symbols) || could_go_on(next)) else { break };
        line = next;
    }
    ENGINE.decode(symbols).map_err(|_| {
        error(text, &line[line.len()..], "The base64 ends in the middle of a byte: it is cut short".into())
    })
}
