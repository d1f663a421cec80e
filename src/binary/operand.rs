//! A decoded operand.

use super::Id;
use crate::grammar::{Kind, OperandSpec};
use crate::number::Number;

/// One operand of an instruction. A pair, such as a case of `OpSwitch`, is two.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Operand<'m> {
    /// The grammar's name and kind for it. `None` for words that the grammar has no place for.
    pub spec: Option<&'static OperandSpec>,
    /// The words that it takes.
    pub words: &'m [u32],
    /// What they mean.
    pub value: OperandValue<'m>,
}

/// What an operand's words mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OperandValue<'m> {
    /// The id that the instruction defines.
    Result(Id),
    /// An id that the instruction refers to, the result type included.
    Id(Id),
    /// A plain unsigned literal.
    Integer(u32),
    /// A literal whose type comes from its context.
    Number(Number),
    /// A literal of over 64 bits, the lowest word first.
    WideNumber,
    /// A string without its terminator. Nothing guarantees that it is UTF-8.
    String(&'m [u8]),
    /// An enumerant, a mask, an extended instruction or the opcode of `OpSpecConstantOp`.
    /// The grammar may not know the value.
    Enumerant(Kind, u32),
    /// A word that cannot be decoded.
    Raw(u32),
}
