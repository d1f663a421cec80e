//! SPIR-V assembly: friendly names, disassembly and the assembler.

pub(crate) mod assemble;
mod disassemble;
mod friendly_names;
mod output;
mod printer;
mod quote;

pub use disassemble::{DisassemblyTooLong, IdStyle};
pub(crate) use friendly_names::FriendlyNames;
pub(crate) use printer::Printer;
pub use quote::Quote;
