//! Opens SPIR-V in whatever form people hold it.

use crate::binary::{Error, WordBuffer};
use crate::module::Module;

pub(crate) fn open(buffer: WordBuffer) -> Result<Module, Error> {
    Module::from_buffer(buffer)
}
