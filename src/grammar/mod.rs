//! What SPIR-V can say: Khronos' grammar as flat tables, and lookups over them.
//!
//! Opcodes, extended instructions and enumerants all are an [`Entry`] of some [`Kind`].

#[macro_use]
mod macros;

mod entry;
#[rustfmt::skip]
mod generated_names;
#[rustfmt::skip]
mod generated_tables;
mod glsl_names;
mod kind;
mod lookup;
mod opcode;
mod rows;
mod version;

pub use entry::{Entry, OperandSpec, Quantifier};
pub use generated_names::*;
pub(crate) use kind::Category;
pub use kind::Kind;
pub(crate) use lookup::{EntryDescription, generator_name};
pub(crate) use opcode::Class;
pub use version::Version;
