//! Base64, on one line or wrapped.

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};

use super::dumps::{Form, Lines, error};
use super::embedded::ends_function;
use crate::text::assemble::SyntaxError;

/// Reads from `start` in the next line, up to the first line that cannot be more of the module.
pub(super) fn read<'t>(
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
