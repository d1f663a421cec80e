//! Numbers the lines of source text as a compiler does: by its `#line` directives.

use std::ops::Range;

use super::syntax::ends_in_comment;

/// What glslang puts before the text of a module that is too old for `OpModuleProcessed`.
const PREAMBLE_PREFIX: &str = "// OpModuleProcessed ";
/// In these versions of desktop GLSL, `#line` numbers its own line and not the next.
const OLD_GLSL_VERSIONS: Range<u32> = 110..300;

pub(super) struct TextLine<'t> {
    /// Its span in the text, without the line end.
    pub bytes: Range<u32>,
    /// 0 for a line that the compiler does not count.
    pub number: u32,
    /// The file that a directive says the following lines are from.
    pub next_file: Option<&'t str>,
    pub starts_in_comment: bool,
}

pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    let (mut start, mut next_number) = (0, 1u32);
    let (mut is_in_comment, mut is_in_preamble, mut is_old_glsl) = (false, true, false);
    text.split_inclusive('\n').map(move |whole| {
        let content = whole.trim_ascii_end();
        let mut line = TextLine {
            bytes: start..start + content.len() as u32,
            number: next_number,
            next_file: None,
            starts_in_comment: is_in_comment,
        };
        start += whole.len() as u32;
        next_number = next_number.saturating_add(1);
        is_in_preamble &= content.starts_with(PREAMBLE_PREFIX);
        match Directive::parse(content).filter(|_| !is_in_comment) {
            Some(Directive::Line { number, file }) => {
                (line.number, line.next_file) = (0, file);
                next_number = number.saturating_add(is_old_glsl.into());
            }
            Some(Directive::Version(version)) => is_old_glsl = OLD_GLSL_VERSIONS.contains(&version),
            None if is_in_preamble => line.number = 0,
            None => {}
        }
        is_in_comment = ends_in_comment(content, is_in_comment);
        line
    })
}

enum Directive<'t> {
    /// `#line 12 "file"`, or `# 12 "file"` as a C preprocessor leaves it.
    Line {
        number: u32,
        file: Option<&'t str>,
    },
    Version(u32),
}

impl<'t> Directive<'t> {
    fn parse(line: &'t str) -> Option<Self> {
        let directive = line.trim_ascii_start().strip_prefix('#')?.trim_ascii_start();
        if let Some(rest) = directive.strip_prefix("version") {
            return Some(Self::Version(leading_number(rest)?.0));
        }
        let (number, rest) = leading_number(directive.strip_prefix("line").unwrap_or(directive))?;
        let file = rest.trim_ascii_start().strip_prefix('"').and_then(|quoted| quoted.split('"').next());
        Some(Self::Line { number, file })
    }
}

fn leading_number(text: &str) -> Option<(u32, &str)> {
    let text = text.trim_ascii_start();
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}
