//! Tests of the grammar, the parser, the index and the disassembler.

mod disassembly;
