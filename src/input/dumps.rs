//! Bare hex, base64, and the dumps of xxd, hexdump and od.

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{DecodeError, Engine, alphabet};

use crate::binary::{ByteOrder, Problem};
use crate::limits;
use crate::text::assemble::{SyntaxError, digits};

/// The binary that the text spells. `None` if it does not start with the magic number in such a form.
pub(super) fn read(text: &[u8]) -> Result<Option<Vec<u8>>, SyntaxError> {
    let start = text.trim_ascii_start();
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    if let Some(order) = GroupOrder::of(start) {
        let mut reader = HexReader { text, order, binary: Vec::new() };
        reader.groups(start)?;
        Ok(Some(reader.binary))
    } else if let Some(order) = GroupOrder::of(split_dump_line(first_line).1) {
        HexReader { text, order, binary: Vec::new() }.dump().map(Some)
    } else {
        base64_start(start).map(|payload| base64(text, payload)).transpose()
    }
}

/// The error at `part`, which is a slice of `text`.
fn error(text: &[u8], part: &[u8], message: String) -> SyntaxError {
    SyntaxError::new(text, part.as_ptr().addr() - text.as_ptr().addr(), message)
}

fn groups(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_separator = |byte: &u8| byte.is_ascii_whitespace() || b",:-".contains(byte);
    text.split(is_separator).filter(|group| !group.is_empty())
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
fn split_dump_line(line: &[u8]) -> (&[u8], &[u8]) {
    let line = line.trim_ascii_start();
    let (offset, rest) = line.split_at(line.iter().take_while(|byte| byte.is_ascii_hexdigit()).count());
    let (hex, length) = match rest {
        // xxd sets the characters off with two spaces, hexdump and od with a mark.
        [b':', rest @ ..] => {
            let hex = rest.trim_ascii_start();
            (hex, hex.windows(2).position(|pair| pair == b"  "))
        }
        _ => (rest, rest.iter().position(|byte| b"|>".contains(byte))),
    };
    (offset, &hex[..length.unwrap_or(hex.len())])
}

struct HexReader<'t> {
    text: &'t [u8],
    order: GroupOrder,
    binary: Vec<u8>,
}

impl HexReader<'_> {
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
    fn dump(mut self) -> Result<Vec<u8>, SyntaxError> {
        let (mut radixes, mut first_offset) = (vec![16, 8, 10], None);
        let (mut line_start, mut is_repeated) = (0, false);
        for line in
            self.text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
        {
            if line == b"*" {
                is_repeated = true;
                continue;
            }
            let (offset, hex) = split_dump_line(line);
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

/// The base64 of a module, bare or in quotes or in a `data:` URL.
fn base64_start(text: &[u8]) -> Option<&[u8]> {
    let text = text.trim_ascii_end();
    let text = text.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(text);
    let payload =
        if text.starts_with(b"data:") { text.splitn(2, |&byte| byte == b',').last()? } else { text };
    // The magic number, in each byte order.
    (payload.starts_with(b"AwIjB") || payload.starts_with(b"ByMCA")).then_some(payload)
}

fn base64(text: &[u8], payload: &[u8]) -> Result<Vec<u8>, SyntaxError> {
    // A text that is cut short still gives what it holds.
    const CONFIG: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true);
    let places = || (0..payload.len()).filter(|&place| !payload[place].is_ascii_whitespace());
    let standard = |place: usize| match payload[place] {
        b'-' => b'+',
        b'_' => b'/',
        symbol => symbol,
    };
    let symbols: Vec<_> = places().map(standard).collect();
    GeneralPurpose::new(&alphabet::STANDARD, CONFIG).decode(symbols).map_err(|fault| {
        let (place, message) = match fault {
            DecodeError::InvalidByte(index, _) => {
                (places().nth(index), "This character does not belong in base64")
            }
            _ => (None, "The base64 ends in the middle of a byte: it is cut short"),
        };
        error(text, &payload[place.unwrap_or(payload.len())..], message.into())
    })
}
