#![doc = include_str!("../docs/library.md")]
// Layers that are still being built will use these.
#![allow(dead_code, unused_imports)]
#![cfg_attr(feature = "lite", allow(dead_code, unused_imports, reason = "it leaves out most exports"))]

mod collections;
mod limits;

// Each layer uses only those above it.
pub mod grammar;

mod number;

mod binary;

mod diagnostic;
mod module;

mod text;

mod input;
pub mod inventory;
mod source;

pub mod reflect;

pub mod requirements;

mod report;

mod flow;
mod statistics;

mod listing;
mod pipeline;

pub mod diff;

mod wasm;

#[cfg(fuzzing)]
pub mod fuzzing;

pub use binary::{
    ByteOrder, ConstantId, Error, FunctionId, Generator, Header, Id, Instruction, Operand, OperandValue,
    Operands, Position, Problem, RawInstruction, Reader, TypeId, VariableId,
};
pub use diagnostic::{Diagnostic, Severity};
pub use module::{
    AppliedDecoration, Composite, Constant, ConstantValue, EntryPointDeclaration, Function, ImageType,
    Instructions, Module, SpecializationError, Type, TypeIds, Variable,
};
pub use number::{FloatFormat, Number, NumberFormat};
pub use report::Report;
pub use text::assemble::*;
pub use text::{DisassemblyTooLong, IdStyle};
