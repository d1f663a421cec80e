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

/// Leaves out a terminal's colour codes, however their escape character has been written or lost.
/// strip-ansi-escapes would also drop the tabs, which end prefixes and stand in strings.
pub(super) fn without_colours(text: &[u8]) -> Cow<'_, [u8]> {
    const ESCAPES: [&str; 9] = ["\x1b", "^[", "␛", "←", "\u{fffd}", "\\033", "\\x1b", "\\e", "#033"];
    let mut plain = Vec::new();
    let mut copied = 0;
    for bracket in memchr::memchr_iter(b'[', text) {
        let (before, after) = (&text[copied.min(bracket)..bracket], &text[bracket + 1..]);
        let length = after.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b';' | b'?')).count();
        let unescaped = ESCAPES.iter().find_map(|escape| before.strip_suffix(escape.as_bytes()));
        let is_code = match after.get(length) {
            Some(b'm') if length > 0 && after.get(length + 1) != Some(&b's') => true,
            last => last.is_some_and(u8::is_ascii_alphabetic) && unescaped.is_some(),
        };
        if is_code {
            plain.extend_from_slice(unescaped.unwrap_or(before));
            copied = bracket + length + 2;
        }
    }
    if copied == 0 { text.into() } else { [&plain, &text[copied..]].concat().into() }
}

/// Undoes entities and leaves out tags, if some stand outside strings, where code has no use for them.
pub(super) fn without_html(text: &[u8]) -> Cow<'_, [u8]> {
    let is_markup = |rest: &[u8]| {
        let entities = ["&quot;", "&lt;", "&gt;", "&amp;", "&nbsp;", "&percnt;", "&#"];
        entities.iter().any(|entity| rest.starts_with(entity.as_bytes())) || tag_length(rest).is_some()
    };
    let has_markup = |code: &[u8]| memchr::memchr2_iter(b'&', b'<', code).any(|at| is_markup(&code[at..]));
    let mut lines = text.split(|&byte| byte == b'\n');
    if !has_markup(text) || !lines.any(|line| line.split(|&byte| byte == b'"').next().is_some_and(has_markup))
    {
        return text.into();
    }
    let (mut plain, mut rest) = (Vec::new(), text);
    while let Some(start) = memchr::memchr(b'<', rest) {
        plain.extend_from_slice(&rest[..start]);
        let (tag, tail) = rest[start..].split_at(tag_length(&rest[start..]).unwrap_or(1));
        match tag {
            b"<" => plain.push(b'<'),
            [b'<', b'b', b'r', ..] | b"</div>" | b"</p>" | b"</tr>"
                if !matches!(tail, [b'\r' | b'\n', ..]) =>
            {
                plain.push(b'\n')
            }
            _ => {}
        }
        rest = tail;
    }
    plain.extend_from_slice(rest);
    html_escape::decode_html_entities(&String::from_utf8_lossy(&plain)).into_owned().into_bytes().into()
}

/// The length of the tag that starts the text, if it is of a kind that pages put around code.
fn tag_length(text: &[u8]) -> Option<usize> {
    const NAMES: [&[u8]; 9] = [b"pre", b"code", b"span", b"br", b"div", b"p", b"font", b"tr", b"td"];
    let inside = text.strip_prefix(b"</").or(text.strip_prefix(b"<"))?;
    let (name, rest) = inside.split_at(inside.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count());
    let length = rest.iter().position(|byte| b"<>\n".contains(byte)).unwrap_or(rest.len());
    let is_tag = NAMES.contains(&name)
        && matches!(rest, [] | [b' ' | b'/' | b'>', ..])
        && matches!(rest.get(length), None | Some(b'>'));
    is_tag.then(|| text.len().min(text.len() - rest.len() + length + 1))
}
