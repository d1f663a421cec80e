//! Hex digits: bare, or as xxd, hexdump, od and debuggers write them.

use super::dumps::{Form, Lines, error};
use super::embedded::ends_function;
use crate::binary::{ByteOrder, Problem};
use crate::limits;
use crate::text::assemble::{SyntaxError, digits};

fn groups(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_separator = |byte: &u8| byte.is_ascii_whitespace() || b",:-[]".contains(byte);
    text.split(is_separator)
        .filter(|group| !group.is_empty())
        .map(|group| group.strip_prefix(b"0x").unwrap_or(group))
}

/// What a group of hex digits is.
#[derive(Clone, Copy)]
pub(super) enum GroupOrder {
    /// Bytes as they stand in the file.
    Bytes,
    /// A little-endian number of this many digits, so its last byte comes first in the file.
    Number(usize),
    /// A little-endian number of 16 bits in octal, as `od` writes without options.
    Octal,
}

impl GroupOrder {
    /// The order in which `text` starts with the magic number, if it does.
    pub fn of(text: &[u8]) -> Option<Self> {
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
pub(super) fn split_dump_line(line: &[u8]) -> Option<(&[u8], &[u8])> {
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

pub(super) struct HexReader<'t> {
    pub text: &'t [u8],
    pub order: GroupOrder,
    pub binary: Vec<u8>,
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

    pub fn bare<'t>(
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
    pub fn dump<'t>(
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
                    && lines.peek().is_none_or(|next| split_dump_line(next).is_none())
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
