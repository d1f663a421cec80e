//! Reads an instruction's words into the named fields of a [view](super::views).

use std::borrow::Cow;

use super::{ConstantId, FunctionId, Id, Instruction, TypeId, split_string};
use crate::grammar::{
    AddressingModel, Decoration, ExecutionMode, ExecutionModel, GroupOperation, MemoryModel, Op, StorageClass,
};

/// The operands of some opcodes, by name.
pub(crate) trait View<'m>: Sized {
    /// `None` if the instruction has another opcode, or is too short.
    fn of(instruction: Instruction<'m>) -> Option<Self>;
}

impl<'m> Instruction<'m> {
    /// The operands by name. `None` if the instruction has another opcode, or is too short.
    #[inline(always)]
    pub(crate) fn view<V: View<'m>>(self) -> Option<V> {
        V::of(self)
    }
}

/// The operand words that are still to be read.
pub(crate) struct Fields<'m> {
    pub words: &'m [u32],
}

impl<'m> Fields<'m> {
    /// Starts after the result type and the result.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn new(instruction: Instruction<'m>) -> Option<Self> {
        let shape = instruction.opcode().shape()?;
        let skipped = usize::from(shape.has_result_type) + usize::from(shape.has_result);
        Some(Self { words: instruction.operand_words().get(skipped..)? })
    }
}

/// What one operand, or all that are left, can be read as.
pub(crate) trait Field<'m>: Sized {
    fn read(fields: &mut Fields<'m>) -> Option<Self>;
}

impl Field<'_> for u32 {
    #[inline(always)]
    fn read(fields: &mut Fields) -> Option<Self> {
        fields.words.split_off_first().copied()
    }
}

macro_rules! wrappers {
    ($($name:ident),*) => {$(
        impl Field<'_> for $name {
            #[inline(always)]
            fn read(fields: &mut Fields) -> Option<Self> {
                Field::read(fields).map(Self)
            }
        }
    )*};
}
wrappers!(Id, TypeId, ConstantId, FunctionId, Op, StorageClass, Decoration, GroupOperation);
wrappers!(AddressingModel, MemoryModel, ExecutionModel, ExecutionMode);

impl<'m, T: Field<'m>> Field<'m> for Option<T> {
    #[inline(always)]
    fn read(fields: &mut Fields<'m>) -> Option<Self> {
        Some(if fields.words.is_empty() { None } else { T::read(fields) })
    }
}

impl<'m, T: bytemuck::Pod> Field<'m> for &'m [T] {
    #[inline(always)]
    fn read(fields: &mut Fields<'m>) -> Option<Self> {
        bytemuck::try_cast_slice(std::mem::take(&mut fields.words)).ok()
    }
}

/// A literal string, without its terminator.
#[derive(Clone, Copy)]
pub(crate) struct Text<'m>(pub &'m [u8]);

impl<'m> Text<'m> {
    /// With U+FFFD for what is not UTF-8.
    pub fn decode(self) -> Cow<'m, str> {
        String::from_utf8_lossy(self.0)
    }
}

impl<'m> Field<'m> for Text<'m> {
    fn read(fields: &mut Fields<'m>) -> Option<Self> {
        let (bytes, rest) = split_string(fields.words);
        fields.words = rest;
        Some(Self(bytes))
    }
}

/// Declares views: a name, its opcodes, and the operands that follow the result. Later ones may be left out.
macro_rules! views {
    ($($(#[$documentation:meta])* $name:ident $(<$life:lifetime>)? = $($opcode:ident)|+ {
        $($field:ident: $type:ty),*
    })*) => {$(
        $(#[$documentation])*
        #[derive(Clone, Copy)]
        #[allow(dead_code, reason = "an operand is named to reach those after it")]
        pub(crate) struct $name $(<$life>)? {
            $(pub $field: $type),*
        }

        impl<'m> $crate::binary::View<'m> for $name $(<$life>)? {
            #[cfg_attr(feature = "full", inline(always))]
            fn of(instruction: $crate::binary::Instruction<'m>) -> Option<Self> {
                if !matches!(instruction.opcode(), $($crate::grammar::Op::$opcode)|+) {
                    return None;
                }
                let mut fields = $crate::binary::Fields::new(instruction)?;
                Some(Self { $($field: $crate::binary::Field::read(&mut fields)?),* })
            }
        }
    )*};
}
pub(crate) use views;
