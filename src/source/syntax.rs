//! Colours a line of source. GLSL, HLSL, Slang and OpenCL C are alike enough for one lexer.

use serde::Serialize;

const KEYWORDS: &str = "break buffer case cbuffer class const constant continue default discard do else enum \
    extern false flat for global groupshared if in inline inout kernel layout local namespace out private \
    readonly restrict return shared static struct switch template true typedef uniform volatile while writeonly";
/// A size may follow each: `vec4`, `float3x3`.
const TYPES: &str = "bool bvec char dmat double dvec float half int ivec long mat short size_t uchar uint ulong \
    unsigned ushort uvec vec void";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum SyntaxRole {
    Plain,
    Comment,
    Keyword,
    Type,
    Number,
    String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct SourceSpan<'t> {
    pub role: SyntaxRole,
    pub text: &'t str,
}

/// The line in pieces, no two neighbours with the same role.
pub(super) fn spans(line: &str, mut is_in_comment: bool) -> Vec<SourceSpan<'_>> {
    let (mut spans, mut end) = (Vec::<SourceSpan>::new(), 0);
    while end < line.len() {
        let (role, length) = next_token(&line[end..], &mut is_in_comment);
        let start = end - spans.pop_if(|last| last.role == role).map_or(0, |last| last.text.len());
        end += length;
        spans.push(SourceSpan { role, text: &line[start..end] });
    }
    spans
}

/// Whether a block comment is open at the end of a line.
pub(super) fn ends_in_comment(line: &str, mut is_in_comment: bool) -> bool {
    let mut rest = if line.contains('*') && line.contains('/') { line } else { "" };
    while !rest.is_empty() {
        rest = &rest[next_token(rest, &mut is_in_comment).1..];
    }
    is_in_comment
}

/// The role and length of the token that starts `text`, which is not empty.
fn next_token(text: &str, is_in_comment: &mut bool) -> (SyntaxRole, usize) {
    let length_while = |goes_on: fn(&u8) -> bool| 1 + text.bytes().skip(1).take_while(goes_on).count();
    match text.as_bytes() {
        _ if *is_in_comment => {
            let end = text.find("*/");
            *is_in_comment = end.is_none();
            (SyntaxRole::Comment, end.map_or(text.len(), |end| end + 2))
        }
        [b'/', b'*', ..] => {
            *is_in_comment = true;
            (SyntaxRole::Comment, 2)
        }
        [b'/', b'/', ..] => (SyntaxRole::Comment, text.len()),
        [b'"', ..] => (SyntaxRole::String, string_length(text)),
        [b'0'..=b'9', ..] => (SyntaxRole::Number, length_while(|byte| is_in_word(byte) || *byte == b'.')),
        [b'#', ..] => (SyntaxRole::Keyword, length_while(is_in_word)),
        [first, ..] if is_in_word(first) => {
            let length = length_while(is_in_word);
            (word_role(&text[..length]), length)
        }
        _ => (SyntaxRole::Plain, 1),
    }
}

/// All bytes of a character beyond ASCII count, so no token ends inside one.
fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii()
}

fn word_role(word: &str) -> SyntaxRole {
    let is_listed = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    if is_listed(KEYWORDS, word.trim_start_matches("__")) {
        SyntaxRole::Keyword
    } else if is_listed(TYPES, word.trim_end_matches(|last: char| last.is_ascii_digit() || last == 'x')) {
        SyntaxRole::Type
    } else {
        SyntaxRole::Plain
    }
}

fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    let close = text.bytes().skip(1).position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    close.map_or(text.len(), |close| close + 2)
}
