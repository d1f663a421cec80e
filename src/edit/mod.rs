//! Changing a module: as assembly in an editor, and by stripping it.

mod check;
mod completion;
mod strip;

pub(crate) use check::check_assembly;
pub(crate) use completion::completions;

use crate::input::OpenError;
use crate::text::assemble::is_assembly;
use crate::{DisassemblyTooLong, IdStyle, Module};

/// Why an input cannot be edited.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NotEditable {
    #[error(transparent)]
    Input(#[from] OpenError),
    #[error(transparent)]
    Text(#[from] DisassemblyTooLong),
    #[error("This module is too large to edit: the limit is {} MiB.", .0 >> 20)]
    TooLarge(usize),
}

/// Assembly as it is written, with its comments and mistakes. Any other input is disassembled.
pub(crate) fn editable_text(input: &[u8], most_module_bytes: usize) -> Result<String, NotEditable> {
    let written = str::from_utf8(input).ok().filter(|text| is_assembly(text.as_bytes()));
    // Assembly from a log or a terminal opens, but the assembler alone does not take it.
    let module = match (Module::open(input), written) {
        (Ok(module), _) if size_of_val(module.words()) > most_module_bytes => {
            return Err(NotEditable::TooLarge(most_module_bytes));
        }
        (Ok(_), Some(text)) if crate::assemble(text).is_ok() => return Ok(with_line_feeds(text)),
        (Err(_), Some(text)) => return Ok(with_line_feeds(text)),
        (module, _) => module?,
    };
    Ok(String::from_utf8_lossy(&module.disassemble(IdStyle::Friendly)?).into_owned())
}

/// The assembler goes by the first line's end, and so does this.
fn with_line_feeds(text: &str) -> String {
    let is_crlf = text.split('\n').next().is_some_and(|line| line.ends_with('\r'));
    if is_crlf { text.replace("\r\n", "\n") } else { text.into() }
}
