//! Opens SPIR-V in whatever form people hold it.

mod arrays;
mod c_tokens;
mod dumps;
mod foreign;
mod plain_text;

use std::borrow::Cow;

pub(crate) use arrays::Array;

use crate::binary::{self, ByteOrder, WordBuffer};
use crate::module::Module;
use crate::text::assemble::{SyntaxError, WrittenNames, assemble_with_names, is_assembly};

/// How many arrays of a header an error lists by name.
const NAMED_ARRAYS: usize = 8;

/// Why an input does not open.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{}", .0.problem)]
    Binary(#[from] binary::Error),
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("This is not SPIR-V: {0}")]
    NotSpirv(Cow<'static, str>),
    #[error("This text holds several SPIR-V arrays ({} of them: {}). Give one array at a time.", .0.len(), names(.0))]
    SeveralArrays(Vec<Array>),
}

fn names(arrays: &[Array]) -> String {
    let names: Vec<_> = arrays.iter().take(NAMED_ARRAYS).map(|array| array.name.as_str()).collect();
    names.join(", ") + if arrays.len() > NAMED_ARRAYS { ", …" } else { "" }
}

/// Opens a binary or any of the text forms.
pub(crate) fn open(buffer: WordBuffer) -> Result<Module, Error> {
    let (binary, written_names) = to_binary(buffer)?;
    let mut module = Module::from_buffer(binary)?;
    module.written_names = written_names;
    Ok(module)
}

/// The binary that the input is, or spells.
pub(crate) fn to_binary(buffer: WordBuffer) -> Result<(WordBuffer, WrittenNames), Error> {
    let bytes = buffer.bytes();
    if ByteOrder::of(bytes).is_some() {
        return Ok((buffer, Vec::new()));
    }
    let text = plain_text::decode(bytes);
    if let Some(advice) = foreign::by_signature(&text) {
        return Err(Error::NotSpirv(advice.into()));
    }
    let pasted = plain_text::with_line_feeds(&text);
    let pasted = plain_text::without_frame(&pasted);
    if is_assembly(pasted) {
        let (words, names) = assemble_with_names(pasted)?;
        return Ok((words.into(), names));
    }
    let pasted = plain_text::with_plain_spaces(pasted);
    if let Some(binary) = dumps::read(&pasted)? {
        return Ok((WordBuffer::copy_of(&binary)?, Vec::new()));
    }
    let arrays = arrays::read(&pasted)?;
    match &arrays[..] {
        [] => Err(Error::NotSpirv(foreign::by_content(&text))),
        [only] => Ok((WordBuffer::copy_of(&only.binary)?, Vec::new())),
        _ => Err(Error::SeveralArrays(arrays)),
    }
}
