//! The modules that have been found in a file so far.

use super::{NamedModule, OpenError, too_large};
use crate::binary::WordBuffer;
use crate::limits;
use crate::module::Module;
use crate::module::Written;

/// A module in a file, as a binary.
pub(crate) struct Part {
    pub name: String,
    pub binary: WordBuffer,
    pub written: Written,
}

impl Part {
    pub(super) fn open(self) -> Result<NamedModule, OpenError> {
        let mut module = Module::from_buffer(self.binary)?;
        module.written = self.written;
        Ok(NamedModule { name: self.name, module })
    }
}

/// Holds the number of parts and their total size within the limits.
#[derive(Default)]
pub(super) struct Parts {
    parts: Vec<Part>,
    byte_count: usize,
}

impl Parts {
    pub fn len(&self) -> usize {
        self.parts.len()
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn into_vec(self) -> Vec<Part> {
        self.parts
    }

    pub fn add_bytes(&mut self, name: String, bytes: &[u8]) -> Result<(), OpenError> {
        self.add(Part { name, binary: WordBuffer::copy_of(bytes)?, written: Written::default() })
    }

    pub fn add_assembled(&mut self, line: usize, module: (Vec<u32>, Written)) -> Result<(), OpenError> {
        self.add(Part { name: format!("line {line}"), binary: module.0.into(), written: module.1 })
    }

    pub fn add(&mut self, part: Part) -> Result<(), OpenError> {
        self.byte_count += part.binary.bytes().len();
        if self.byte_count > limits::INPUT_BYTES {
            return Err(too_large());
        }
        if self.parts.len() == limits::MODULES_IN_FILE {
            return Err(OpenError::TooManyModules);
        }
        self.parts.push(part);
        Ok(())
    }
}

/// Gives the line numbers of offsets that never go back, in one pass over the text.
pub(super) struct LineCounter<'t> {
    text: &'t [u8],
    byte_offset: usize,
    line: usize,
}

impl<'t> LineCounter<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        Self { text, byte_offset: 0, line: 1 }
    }

    pub fn line_at(&mut self, byte_offset: usize) -> usize {
        self.line += memchr::memchr_iter(b'\n', &self.text[self.byte_offset..byte_offset]).count();
        self.byte_offset = byte_offset;
        self.line
    }
}
