//! Tests of the grammar, the parser, the index and the disassembler.

mod constants;
mod damage;
mod disassembly;
pub mod every_entry;
mod grammar;
mod library;
