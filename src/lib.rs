#![doc = include_str!("../docs/library.md")]
#![cfg_attr(
    not(all(feature = "full", target_family = "wasm")),
    allow(dead_code, unused_imports, reason = "what only the viewer needs is reached through wasm exports")
)]

// docs/architecture.md gives the order of the layers.
mod analysis;
mod binary;
mod code;
mod collections;
mod diagnostic;
pub mod diff;
mod edit;
#[cfg(fuzzing)]
pub mod fuzzing;
pub mod grammar;
mod hazards;
mod input;
pub mod inventory;
mod limits;
mod module;
mod number;
pub mod pipeline;
pub mod reflect;
mod report;
pub mod requirements;
mod source;
mod text;
mod validate;
mod verdict;
mod view;
#[cfg(target_family = "wasm")]
mod wasm;

pub use binary::{
    ByteOrder, ConstantId, Error, FunctionId, Generator, Header, Id, Instruction, Operand, OperandValue,
    Operands, Position, Problem, RawInstruction, Reader, TypeId, VariableId,
};
pub use code::{DecompileError, DecompileOptions};
pub use diagnostic::{Diagnostic, Environments, Related, Rule, Severity, SourceLocation};
pub use input::{NamedModule, OpenError};
pub use module::{
    AppliedDecoration, Composite, Constant, ConstantValue, EntryPointDeclaration, Function, ImageType,
    Instructions, Module, SpecializationError, Type, TypeIds, Variable,
};
pub use number::{FloatFormat, Number, NumberFormat};
pub use report::Report;
pub use text::assemble::{SyntaxError, assemble};
pub use text::{DisassemblyTooLong, IdStyle, Quote};
pub use validate::{Environment, UnknownEnvironment, ValidateOptions, Validation};

/// False in the viewer's first download, which leaves out what only text input and source lines need.
const IS_WHOLE: bool = cfg!(any(feature = "full", not(target_family = "wasm")));
