//! Which section an instruction's bytes count towards.

use serde::Serialize;

use crate::binary::views;
use crate::binary::{Context, Id, Import, Instruction};
use crate::grammar::{Class, Op, ShaderDebugInfo};
use crate::module::{IdMap, Module, is_debug_set};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum SizeSection {
    /// The five header words, capabilities, extensions, imports, entry points and modes.
    Header,
    /// All that stripping removes, wherever it stands.
    Debug,
    Annotations,
    /// Types, constants and global variables.
    Types,
    /// Non-semantic instructions outside functions, such as clspv's, and the strings that must stay.
    Reflection,
    Code,
    /// The words after the last whole instruction.
    Unreadable,
}

impl SizeSection {
    pub const ALL: [Self; 7] = [
        Self::Header,
        Self::Debug,
        Self::Annotations,
        Self::Types,
        Self::Reflection,
        Self::Code,
        Self::Unreadable,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum DebugPart {
    /// Source text, file names, and the other strings of debug information.
    Text,
    Names,
    Lines,
    /// The rest of a debug instruction set: types, variables and scopes, and what declares the set.
    Descriptions,
}

impl DebugPart {
    pub const ALL: [Self; 4] = [Self::Text, Self::Names, Self::Lines, Self::Descriptions];
}

const NON_SEMANTIC_EXTENSION: &str = "SPV_KHR_non_semantic_info";

/// The bits that say who uses an id.
const USED_BY_DEBUG: u32 = 1;
const USED_BY_PROGRAM: u32 = 2;

pub(crate) struct Classifier<'m> {
    module: &'m Module,
    /// Empty where no instruction set is imported that could use a string or keep a constant alive.
    users: IdMap,
    keeps_non_semantic_set: bool,
}

impl<'m> Classifier<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut imports =
            module.global_instructions().filter_map(|instruction| imported(module, instruction));
        let keeps_non_semantic_set =
            imports.any(|import| import.is_non_semantic && !import.set.is_some_and(is_debug_set));
        let needs_users = keeps_non_semantic_set || module.imports_debug_set();
        let users = if needs_users { users(module) } else { IdMap::default() };
        Self { module, users, keeps_non_semantic_set }
    }

    /// The section of an instruction outside functions.
    pub fn global_section(&self, instruction: Instruction) -> SizeSection {
        if self.debug_part(instruction).is_some() {
            return SizeSection::Debug;
        }
        match (instruction.opcode(), instruction.opcode().class()) {
            (Op::String | Op::ExtInst | Op::ExtInstWithForwardRefsKHR, _) => SizeSection::Reflection,
            (_, Class::ModeSetting | Class::Extension) => SizeSection::Header,
            (_, Class::Annotation) => SizeSection::Annotations,
            _ => SizeSection::Types,
        }
    }

    /// `None` for what stripping leaves.
    pub fn debug_part(&self, instruction: Instruction) -> Option<DebugPart> {
        let (part, is_stripped) = match instruction.opcode() {
            Op::Name | Op::MemberName => (DebugPart::Names, true),
            Op::Line | Op::NoLine => (DebugPart::Lines, true),
            // The format of a printf, for one, has to stay.
            Op::String => (DebugPart::Text, self.users_of(instruction.result_id()) & USED_BY_PROGRAM == 0),
            Op::ExtInstImport => {
                (DebugPart::Descriptions, imported(self.module, instruction)?.set.is_some_and(is_debug_set))
            }
            Op::Extension => (
                DebugPart::Descriptions,
                !self.keeps_non_semantic_set
                    && instruction.view::<views::Extension>()?.name.decode() == NON_SEMANTIC_EXTENSION,
            ),
            opcode => match self.module.debug_instruction(instruction).map(|debug| debug.kind) {
                Some(ShaderDebugInfo::DebugLine | ShaderDebugInfo::DebugNoLine) => (DebugPart::Lines, true),
                Some(_) => (DebugPart::Descriptions, true),
                None => (DebugPart::Text, opcode.class() == Class::Debug),
            },
        };
        is_stripped.then_some(part)
    }

    pub fn is_debug_constant(&self, instruction: Instruction) -> bool {
        instruction.opcode().class() == Class::ConstantCreation
            && self.users_of(instruction.result_id()) == USED_BY_DEBUG
    }

    fn users_of(&self, id: Option<Id>) -> u32 {
        id.and_then(|id| self.users.get(id)).unwrap_or(0)
    }
}

fn imported(module: &Module, instruction: Instruction) -> Option<Import> {
    module.import(instruction.result_id().filter(|_| instruction.opcode() == Op::ExtInstImport)?)
}

fn users(module: &Module) -> IdMap {
    let mut users = module.id_map();
    for instruction in module.instructions().filter(|found| found.opcode().class() != Class::Debug) {
        let user = if module.is_debug_information(instruction) { USED_BY_DEBUG } else { USED_BY_PROGRAM };
        module.for_each_used_id(instruction, &mut |id| {
            users.insert(id, users.get(id).unwrap_or(0) | user);
        });
    }
    users
}
