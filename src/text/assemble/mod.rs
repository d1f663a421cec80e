//! Assembly text to words, in the syntax of spirv-as.

mod comments;
mod draft;
mod error;
mod header;
mod ids;
mod instructions;
mod literals;
mod names;
mod operands;
mod snippet;
mod tokens;

pub(crate) use draft::{Draft, instruction_tokens};
pub use error::SyntaxError;
use instructions::Assembler;
pub(crate) use literals::{digits, magnitude};
pub(crate) use snippet::assemble_snippet;
pub(crate) use tokens::{Token, Tokens};

use crate::binary::Problem;
use crate::limits;
use crate::module::Written;

/// Assembles the syntax of spirv-as and spirv-dis into the words of a module.
///
/// Numeric ids keep their numbers, as with `spirv-as --preserve-numeric-ids`. The header is what the
/// leading comment of a disassembly says, and otherwise that of SPIR-V 1.6. The text may be bytes,
/// because the strings in it need not be UTF-8.
///
/// ```
/// let words = spirv_inspector::assemble("OpCapability Shader")?;
/// assert_eq!(words[5..], [0x0002_0011, 1]);
///
/// let error = spirv_inspector::assemble("OpCapability Shadre").unwrap_err();
/// assert_eq!((error.line, error.column), (1, 14));
/// assert!(error.message.ends_with("Did you mean Shader?"));
/// # Ok::<(), spirv_inspector::SyntaxError>(())
/// ```
///
/// # Errors
/// At the first token that is not valid assembly, or if the text or the module is over 256 MiB.
pub fn assemble(text: impl AsRef<[u8]>) -> Result<Vec<u32>, SyntaxError> {
    let text = text.as_ref();
    if text.len() > limits::INPUT_BYTES {
        return Err(SyntaxError::new(text, 0, Problem::TooLarge.to_string()));
    }
    Ok(Assembler::new(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)).run(None)?.0)
}

/// Like [`assemble`], with the names and comments of the text.
pub(crate) fn assemble_with_names(text: &[u8]) -> Result<(Vec<u32>, Written), SyntaxError> {
    let mut comments = Vec::new();
    let (words, ids) = Assembler::new(text).run(Some(&mut comments))?;
    Ok((words, Written { names: ids.into_names(), comments, snippet_start: None }))
}

/// Whether `text` starts as assembly does, however it goes on.
pub(crate) fn is_assembly(text: &[u8]) -> bool {
    text.starts_with(b"; SPIR-V")
        || Tokens::new(text).next().is_some_and(|first| first.starts_instruction() || first.is_raw_word())
}
