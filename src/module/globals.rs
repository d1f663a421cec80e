//! The instructions outside functions, and lists of those that many passes look for.

use super::Module;
use crate::binary::{Instruction, InstructionIndex};
use crate::grammar::{Class, Op};

/// A linked module has thousands of names and decorations, which a pass over one of these need not read.
#[derive(Clone, Copy)]
pub(crate) enum Globals {
    /// Capabilities, extensions, imports, the memory model, entry points and execution modes.
    Settings,
    Types,
    Constants,
    Variables,
}

impl Globals {
    fn of(opcode: Op) -> Option<Self> {
        match (opcode, opcode.class()) {
            (Op::Variable | Op::UntypedVariableKHR, _) => Some(Self::Variables),
            (_, Class::TypeDeclaration) => Some(Self::Types),
            (_, Class::ConstantCreation) => Some(Self::Constants),
            (_, Class::ModeSetting)
            | (Op::Extension | Op::ExtInstImport | Op::SamplerImageAddressingModeNV, _)
            | (Op::ConditionalCapabilityINTEL | Op::ConditionalExtensionINTEL, _)
            | (Op::ConditionalEntryPointINTEL | Op::GraphEntryPointARM, _) => Some(Self::Settings),
            _ => None,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct GlobalLists([Vec<InstructionIndex>; 4]);

impl GlobalLists {
    pub fn new(module: &Module) -> Self {
        let mut lists = Self::default();
        for instruction in module.global_instructions() {
            if let Some(list) = Globals::of(instruction.opcode()) {
                lists.0[list as usize].push(instruction.key());
            }
        }
        lists
    }
}

impl Module {
    /// The instructions outside functions, those between and after them included.
    pub(crate) fn global_instructions(&self) -> impl Iterator<Item = Instruction<'_>> {
        let mut functions = self.functions();
        let mut index = 0;
        std::iter::from_fn(move || {
            while let [next, later @ ..] = functions
                && next.instructions.start == index
            {
                (index, functions) = (next.instructions.end, later);
            }
            index += 1;
            self.instruction(index - 1)
        })
    }

    /// Some of those, in file order.
    pub(crate) fn globals(&self, list: Globals) -> impl ExactSizeIterator<Item = Instruction<'_>> {
        self.global_lists.0[list as usize].iter().map(|&index| self.at(index))
    }
}
