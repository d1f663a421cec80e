//! The header, from the comment with which a disassembly starts.

use super::tokens::Tokens;
use crate::binary::Header;
use crate::grammar::{Version, generator_name};

/// The header's words. The bound is at least `lowest_bound`, as ids may have been added to the text.
pub(super) fn words(text: &[u8], lowest_bound: u32) -> [u32; Header::WORD_COUNT] {
    let comment = String::from_utf8_lossy(Tokens::new(text).passed()).replace('\u{a0}', " ");
    let field = |label: &str| {
        let mut lines = comment.split('\n').map(|line| line.trim_ascii().trim_start_matches(';'));
        lines.find_map(|line| line.trim_ascii_start().strip_prefix(label)).map(str::trim_ascii)
    };
    let number = |label| field(label).and_then(|text| text.parse().ok()).unwrap_or(0);
    [
        Header::MAGIC,
        field("Version:").and_then(version).unwrap_or(Version::LATEST).to_word(),
        field("Generator:").and_then(generator).unwrap_or(0),
        lowest_bound.max(number("Bound:")),
        number("Schema:"),
    ]
}

fn version(text: &str) -> Option<Version> {
    let (major, minor) = text.split_once('.')?;
    Some(Version::new(major.parse().ok()?, minor.parse().ok()?))
}

/// Reads `Google spiregg; 0`, or `Unknown(99); 0`.
fn generator(text: &str) -> Option<u32> {
    let (name, version) = text.split_once(';')?;
    let tool: u16 = match name.strip_prefix("Unknown(") {
        Some(number) => number.strip_suffix(')')?.parse().ok()?,
        None => (0..).map_while(generator_name).position(|known| known == name)? as u16,
    };
    Some(u32::from(tool) << 16 | u32::from(version.trim_ascii().parse::<u16>().ok()?))
}
