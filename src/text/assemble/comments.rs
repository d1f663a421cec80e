//! Keeps the comments between instructions, for the listing.

use crate::module::Comment;

/// The lines that spirv-dis writes first. They say what the header does.
const HEADER_LINES: [&[u8]; 5] = [b"; SPIR-V", b"; Version:", b"; Generator:", b"; Bound:", b"; Schema:"];

/// Adds the comments in `gap`, the text between the instruction before `next` and that one, if there is one.
pub(super) fn collect(gap: &[u8], next: u32, is_last: bool, comments: &mut Vec<Comment>) {
    for (line_index, line) in gap.split(|&byte| byte == b'\n').enumerate() {
        let Some(start) = line.iter().position(|&byte| byte == b';') else { continue };
        let text = line[start..].trim_ascii_end();
        if next == 0 && HEADER_LINES.iter().any(|header| text.starts_with(header)) {
            continue;
        }
        let is_above = next == 0 || line_index > 0 && !is_last;
        comments.push(Comment { instruction: next - u32::from(!is_above), is_above, text: text.into() });
    }
}
