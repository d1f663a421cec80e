//! Opens SPIR-V in whatever form people hold it.
//!
//! Two steps serve every form: take off what was wrapped around the text (`plain_text`, `prefix`,
//! `literals`), and look for the start of a module in what is left (`embedded`, `dumps`, `arrays`, `logs`).

mod arrays;
mod base64_lines;
mod c_tokens;
mod dumps;
mod embedded;
mod foreign;
mod hex;
mod literals;
mod log_lines;
mod logs;
mod parts;
mod plain_text;
mod prefix;

use std::borrow::Cow;

pub(crate) use parts::Part;
use parts::Parts;

use crate::binary::{self, ByteOrder, Position, Problem, WordBuffer};
use crate::limits;
use crate::module::Module;
use crate::module::Written;
use crate::text::assemble::{SyntaxError, assemble_snippet, assemble_with_names, is_assembly};

/// How many modules of a file an error lists by name.
const NAMED_MODULES: usize = 8;
/// A file with a NUL among its first so many bytes is no text.
const SNIFFED_BYTES: usize = 1024;

/// Why an input does not open.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// It is over the size limit, or its header is cut short.
    #[error("{}", .0.problem)]
    Binary(#[from] binary::Error),
    /// It is one of the text forms, with a mistake.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// It holds no module. The text says what it looks like, and what to do.
    #[error("This is not SPIR-V: {0}")]
    NotSpirv(Cow<'static, str>),
    /// It holds several modules, with these names. [`Module::open_all`] gives them.
    #[error("This file holds several SPIR-V modules ({} of them: {}). Give one at a time.", .0.len(), names(.0))]
    SeveralModules(Vec<String>),
    /// It holds more modules than the limit.
    #[error("This file holds more than the limit of {} modules", limits::MODULES_IN_FILE)]
    TooManyModules,
}

fn names(names: &[String]) -> String {
    names[..names.len().min(NAMED_MODULES)].join(", ")
        + if names.len() > NAMED_MODULES { ", …" } else { "" }
}

fn too_large() -> OpenError {
    Problem::TooLarge.at(Position::default()).into()
}

/// One of the modules in a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct NamedModule {
    /// Where it is in the file, such as `blur (line 12)` or `byte 0x2e0`.
    pub name: String,
    /// The module.
    pub module: Module,
}

impl Module {
    /// The size of the largest input that opens.
    pub const MAX_INPUT_BYTES: usize = limits::INPUT_BYTES;

    /// Opens a binary, any of the text forms, or the one module inside another file.
    ///
    /// ```
    /// use spirv_inspector::Module;
    ///
    /// let log = "Compiling\n1> OpCapability Linkage\n1> OpMemoryModel Logical GLSL450\nDone";
    /// assert_eq!(Module::open(log)?.instruction_count(), 2);
    /// # Ok::<(), spirv_inspector::OpenError>(())
    /// ```
    ///
    /// # Errors
    /// If the input holds no module or several, is over 256 MiB, or is a text with a mistake.
    pub fn open(input: impl AsRef<[u8]>) -> Result<Self, OpenError> {
        open(WordBuffer::copy_of(input.as_ref())?)
    }

    /// Opens every module in a file, such as an executable, a log or a header with several arrays.
    /// There is at least one.
    ///
    /// # Errors
    /// As [`Self::open`], but not for several modules.
    pub fn open_all(input: impl AsRef<[u8]>) -> Result<Vec<NamedModule>, OpenError> {
        split(WordBuffer::copy_of(input.as_ref())?)?.into_iter().map(Part::open).collect()
    }
}

/// Opens assembly that is only a part of a module.
pub(crate) fn open_snippet(input: &[u8]) -> Result<Module, OpenError> {
    let (words, written) = assemble_snippet(&plain_text::with_line_feeds(&plain_text::decode(input)))?;
    Ok(Part { name: String::new(), binary: words.into(), written }.open()?.module)
}

/// Opens the only module of the input.
pub(crate) fn open(buffer: WordBuffer) -> Result<Module, OpenError> {
    if ByteOrder::of(buffer.bytes()).is_some() {
        return Ok(Module::from_buffer(buffer)?);
    }
    match <[Part; 1]>::try_from(split(buffer)?) {
        Ok([only]) => Ok(only.open()?.module),
        Err(parts) => Err(OpenError::SeveralModules(parts.into_iter().map(|part| part.name).collect())),
    }
}

/// Every module that the input is, holds or spells. There is at least one.
pub(crate) fn split(buffer: WordBuffer) -> Result<Vec<Part>, OpenError> {
    let (bytes, mut parts) = (buffer.bytes(), Parts::default());
    // A lone binary keeps whatever follows it, which a driver would read too.
    if ByteOrder::of(bytes).is_some() && embedded::starts(bytes).all(|start| start == 0) {
        return Ok(vec![Part { name: embedded::name(0), binary: buffer, written: Written::default() }]);
    }
    embedded::read(bytes, &mut parts)?;
    if parts.is_empty() {
        let text = plain_text::decode(bytes);
        if let Some(advice) = foreign::by_signature(&text) {
            return Err(OpenError::NotSpirv(advice.into()));
        }
        // An image or a program would take long to search as text, and hold nothing.
        if !text.iter().take(SNIFFED_BYTES).any(|&byte| byte == 0) || is_assembly(&text) {
            read_text(&text, 0, &mut parts)?;
        }
        if parts.is_empty() {
            return Err(OpenError::NotSpirv(foreign::by_content(&text)));
        }
    }
    Ok(parts.into_vec())
}

/// `depth` is the number of string literals that the text was inside.
fn read_text(text: &[u8], depth: usize, parts: &mut Parts) -> Result<(), OpenError> {
    let text = plain_text::with_line_feeds(text);
    // Assembly is first read as it stands, since its strings may hold anything.
    if is_assembly(&text)
        && !logs::has_second_header(&text)
        && let Ok(assembled) = assemble_with_names(&text)
    {
        return parts.add_assembled(1, assembled);
    }
    let text = plain_text::without_colours(&text);
    let text = plain_text::without_html(&text);
    let text = plain_text::without_frame(&text);
    let count = parts.len();
    // Bytes come before assembly, because `dxc -Fh` writes a module in both ways.
    if !is_assembly(text) {
        let text = plain_text::with_plain_spaces(text);
        let text = dumps::without_prefixes(&text);
        dumps::read(&text, parts)?;
        if parts.len() == count {
            arrays::read(&text, depth, parts)?;
        }
    }
    if parts.len() == count {
        logs::read(text, parts)?;
    }
    if parts.len() == count && depth == 0 && is_assembly(text) {
        parts.add_assembled(1, assemble_with_names(text)?)?;
    }
    Ok(())
}
