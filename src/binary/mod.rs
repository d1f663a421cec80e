//! Words as a header, instructions and operands, and what can be wrong with them.

mod error;
mod header;
mod id;
mod instruction;
mod operand;
mod operands;
mod reader;
mod word_buffer;

pub use error::{Error, Position, Problem};
pub use header::{ByteOrder, Generator, Header};
pub use id::{ConstantId, FunctionId, Id, TypeId, VariableId};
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
