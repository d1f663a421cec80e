//! The strings of JSON, C, Python and their like, which may hold a module's bytes or any text form of it.

use super::c_tokens::Tokens;
use crate::binary::ByteOrder;
use crate::text::assemble::digits;

/// The value of `first` and of the literals that are joined to it, which are taken from `tokens`.
pub(super) fn joined(first: &[u8], tokens: &mut Tokens) -> Vec<u8> {
    let mut literals = vec![first];
    loop {
        let mut ahead = tokens.clone();
        let next = ahead.next().and_then(|next| if next.text == b"+" { ahead.next() } else { Some(next) });
        let Some(next) = next.filter(|next| next.is_string()) else { break };
        literals.push(next.text);
        *tokens = ahead;
    }
    let value = |is_binary| {
        let mut value = Vec::new();
        literals.iter().for_each(|literal| unescape(content(literal), is_binary, &mut value));
        value
    };
    Some(value(false)).filter(|text| ByteOrder::of(text).is_none()).unwrap_or_else(|| value(true))
}

fn content(literal: &[u8]) -> &[u8] {
    let literal = literal.strip_prefix(b"b").unwrap_or(literal);
    literal[1..].strip_suffix(&literal[..1]).unwrap_or(&literal[1..])
}

/// In a binary, `\u00ff` is one byte.
fn unescape(mut text: &[u8], is_binary: bool, value: &mut Vec<u8>) {
    while let Some(backslash) = memchr::memchr(b'\\', text) {
        value.extend_from_slice(&text[..backslash]);
        text = &text[backslash + 1..];
        match text {
            [b'x', rest @ ..] => {
                text = rest;
                value.push(take_number(&mut text, 16, 2) as u8);
            }
            [b'0'..=b'7', ..] => value.push(take_number(&mut text, 8, 3) as u8),
            [b'u', ..] => {
                let mut units = Vec::new();
                while let Some(rest) = text.strip_prefix(if units.is_empty() { &b"u"[..] } else { b"\\u" }) {
                    text = rest;
                    units.push(take_number(&mut text, 16, 4) as u16);
                }
                if is_binary {
                    value.extend(units.iter().map(|&unit| unit as u8));
                } else {
                    value.extend(String::from_utf16_lossy(&units).bytes());
                }
            }
            [b'\r', b'\n', rest @ ..] | [b'\n', rest @ ..] => text = rest,
            [letter, rest @ ..] => {
                let control = b"abtnvfr".iter().position(|known| known == letter);
                value.push(control.map_or(*letter, |index| 7 + index as u8));
                text = rest;
            }
            [] => {}
        }
    }
    value.extend_from_slice(text);
}

fn take_number(text: &mut &[u8], radix: u32, most_digits: usize) -> u64 {
    let count = text.iter().take(most_digits).take_while(|&&byte| char::from(byte).is_digit(radix)).count();
    let (number, rest) = text.split_at(count);
    *text = rest;
    digits(number, radix).unwrap_or(0)
}
