//! Standard output and error. Nothing from a module or a file name may command the terminal.

use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};
use serde::Serialize;

pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const FRAME: Style = AnsiColor::Blue.on_default().bold();
pub const STRONG: Style = Style::new().bold();

/// Prints text with its control characters, and those that turn the writing direction, as JSON's escapes.
pub struct Escaped<'t>(pub &'t str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_control = |letter: char| {
            letter.is_control() && letter != '\t'
                || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let mut rest = self.0;
        while let Some((index, control)) = rest.char_indices().find(|&(_, letter)| is_control(letter)) {
            write!(f, "{}\\u{:04x}", &rest[..index], u32::from(control))?;
            rest = &rest[index + control.len_utf8()..];
        }
        f.write_str(rest)
    }
}

/// A reader that has seen enough, such as `head`, is no failure.
fn finish(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// Text whose colours are kept on a terminal, unless `NO_COLOR` is set.
pub fn styled(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut text = Vec::new();
    write(&mut text)?;
    // Left to itself, the stream would make a system call for each piece between two colours.
    if anstream::stdout().current_choice() == ColorChoice::Never {
        text = anstream::adapter::strip_bytes(&text).into_vec();
    }
    let mut out = anstream::stdout().lock();
    finish(out.write_all(&text).and_then(|()| out.flush()))
}

/// The very bytes to a file or a pipe, and escaped to a terminal.
pub fn verbatim(bytes: &[u8]) -> io::Result<()> {
    if !io::stdout().is_terminal() {
        let mut out = io::stdout().lock();
        return finish(out.write_all(bytes).and_then(|()| out.flush()));
    }
    styled(|out| {
        String::from_utf8_lossy(bytes).lines().try_for_each(|line| writeln!(out, "{}", Escaped(line)))
    })
}

pub fn json(value: &impl Serialize) -> io::Result<()> {
    let mut text = serde_json::to_vec_pretty(value)?;
    text.push(b'\n');
    verbatim(&text)
}

pub fn complain(message: &str) {
    // With standard error closed, there is nobody left to tell.
    _ = writeln!(anstream::stderr(), "{ERROR}error{ERROR:#}: {}", Escaped(message));
}

/// `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
