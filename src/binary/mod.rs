//! Words as a header, instructions and operands, and what can be wrong with them.

mod error;
mod fields;
mod header;
mod id;
mod index;
mod instruction;
mod operand;
mod operands;
mod reader;
pub(crate) mod views;
mod word_buffer;

pub use error::{Error, Position, Problem};
pub(crate) use fields::{Field, Fields, Text, View, views};
pub use header::{ByteOrder, Generator, Header};
pub use id::{ConstantId, FunctionId, Id, TypeId, VariableId};
pub(crate) use index::{BlockIndex, FunctionIndex, InstructionIndex, index_type};
pub use instruction::Instruction;
pub(crate) use instruction::split_string;
pub use operand::{Operand, OperandValue};
pub use operands::Operands;
pub(crate) use operands::{Context, Import};
pub(crate) use reader::read_up_to;
pub use reader::{RawInstruction, Reader};
pub(crate) use word_buffer::WordBuffer;

#[cfg(target_endian = "big")]
compile_error!("strings are borrowed from words, which needs a little-endian host");
