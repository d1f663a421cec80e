//! Undoes what editors, shells and web pages do to a text.

use std::borrow::Cow;

/// UTF-16 as UTF-8, by its byte-order mark. Other bytes stay as they are, for strings in assembly.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (units, to_unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, rest @ ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => return rest.into(),
    };
    let units: Vec<_> = units.as_chunks().0.iter().copied().map(to_unit).collect();
    String::from_utf16_lossy(&units).into_bytes().into()
}

/// If lines end in a lone CR, a comment would swallow all that follows it.
pub(super) fn with_line_feeds(text: &[u8]) -> Cow<'_, [u8]> {
    if text.contains(&b'\n') || !text.contains(&b'\r') {
        return text.into();
    }
    text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect()
}

/// Leaves out a Markdown fence, or the shell command that printed the text.
pub(super) fn without_frame(text: &[u8]) -> &[u8] {
    const FENCE: &[u8] = b"```";
    let start = text.trim_ascii_start();
    let has_frame = start.starts_with(FENCE) || start.starts_with(b"$ ");
    match start.iter().position(|&byte| byte == b'\n') {
        Some(line_end) if has_frame => {
            let rest = &start[line_end..];
            rest.trim_ascii_end().strip_suffix(FENCE).unwrap_or(rest)
        }
        _ => text,
    }
}

/// Web pages indent with no-break spaces. This is not for assembly, whose strings must keep theirs.
pub(super) fn with_plain_spaces(text: &[u8]) -> Cow<'_, [u8]> {
    match std::str::from_utf8(text) {
        Ok(text) if text.contains('\u{a0}') => text.replace('\u{a0}', " ").into_bytes().into(),
        _ => text.into(),
    }
}
