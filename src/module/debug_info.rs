//! One reader for DebugInfo, OpenCL.DebugInfo.100 and NonSemantic.Shader.DebugInfo.
//!
//! The three sets number their instructions alike but order the operands differently, so operands
//! are found by the names that the grammar gives them.

use std::borrow::Cow;

use super::Module;
use crate::binary::views;
use crate::binary::{Id, Instruction};
use crate::grammar::{Class, Kind, ShaderDebugInfo};
use crate::limits;

pub(crate) fn is_debug_set(set: Kind) -> bool {
    matches!(set, Kind::DebugInfo | Kind::OpenClDebugInfo | Kind::ShaderDebugInfo)
}

/// Any number of ids can share one name, and each gets a copy of it.
fn is_short(string: Instruction) -> bool {
    string.word_count() * 4 <= limits::FRIENDLY_NAME_BYTES
}

/// An instruction of one of the debug sets.
#[derive(Clone, Copy)]
pub(crate) struct DebugInstruction<'m> {
    module: &'m Module,
    set: Kind,
    pub kind: ShaderDebugInfo,
    pub instruction: Instruction<'m>,
}

impl<'m> DebugInstruction<'m> {
    pub fn operand_words(self) -> &'m [u32] {
        self.instruction.view().map_or(&[], |views::ExtInst { operands, .. }| bytemuck::cast_slice(operands))
    }

    /// The words from the operand with this name on. Empty if there is no such operand.
    pub fn words_from(self, operand: &str) -> &'m [u32] {
        let entry = self.set.by_value(self.kind.0);
        let index = entry.and_then(|entry| entry.operands().iter().position(|spec| spec.name() == operand));
        index.and_then(|index| self.operand_words().get(index..)).unwrap_or_default()
    }

    pub fn id(self, operand: &str) -> Option<Id> {
        self.words_from(operand).first().copied().map(Id)
    }

    /// The non-semantic set holds its numbers in constants, and the others in literals.
    pub fn number(self, operand: &str) -> Option<u32> {
        let &word = self.words_from(operand).first()?;
        if self.set == Kind::ShaderDebugInfo { self.module.constant_u32(Id(word)) } else { Some(word) }
    }

    /// The debug instruction that an operand refers to.
    pub fn follow(self, operand: &str) -> Option<Self> {
        self.module.debug_definition(self.id(operand)?)
    }

    /// An empty or overlong name counts as none.
    pub fn name(self) -> Option<Cow<'m, str>> {
        let id = self.id("Name").filter(|&id| self.module.definition(id).is_some_and(is_short))?;
        self.module.string(id).filter(|name| !name.is_empty())
    }
}

impl Module {
    pub(crate) fn imports_debug_set(&self) -> bool {
        self.index.imports.iter().any(|(_, import)| import.set.is_some_and(is_debug_set))
    }

    #[inline]
    pub(crate) fn debug_instruction<'m>(
        &'m self,
        instruction: Instruction<'m>,
    ) -> Option<DebugInstruction<'m>> {
        let (set, number) = self.extended_instruction(instruction).filter(|&(set, _)| is_debug_set(set))?;
        Some(DebugInstruction { module: self, set, kind: ShaderDebugInfo(number), instruction })
    }

    pub(crate) fn debug_definition(&self, id: Id) -> Option<DebugInstruction<'_>> {
        self.debug_instruction(self.definition(id)?)
    }

    /// Whether this is a debug instruction of the core or of a debug set.
    #[inline]
    pub(crate) fn is_debug_information(&self, instruction: Instruction) -> bool {
        instruction.opcode().class() == Class::Debug || self.debug_instruction(instruction).is_some()
    }
}
