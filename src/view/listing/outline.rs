//! The parts of a module that fold: sections, functions and blocks.

use crate::binary::Instruction;
use crate::grammar::{Class, Op};
use crate::module::{Function, Module};

/// The logical layout of a module (specification, 2.4), with its small first parts taken together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Modes,
    Debug,
    Annotations,
    Declarations,
    Functions,
}

impl Section {
    pub fn title(self) -> &'static str {
        match self {
            Self::Modes => "Capabilities and modes",
            Self::Debug => "Debug information",
            Self::Annotations => "Annotations",
            Self::Declarations => "Types, constants and variables",
            Self::Functions => "Functions",
        }
    }

    /// The first section in which an instruction may stand.
    fn earliest_for(instruction: Instruction) -> Self {
        match (instruction.opcode(), instruction.opcode().class()) {
            (Op::Function, _) => Self::Functions,
            (Op::ExtInstImport, _) => Self::Modes,
            (_, Class::Debug) => Self::Debug,
            (_, Class::Annotation) => Self::Annotations,
            (_, Class::TypeDeclaration) => Self::Declarations,
            _ if instruction.result_id().is_some() => Self::Declarations,
            _ => Self::Modes,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum RegionKind {
    Section(Section),
    Function,
    Block,
}

/// Instructions `start` up to but not including `end`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    pub start: u32,
    pub end: u32,
    pub kind: RegionKind,
    pub is_folded: bool,
    /// The index of the region that holds this one.
    parent: Option<u32>,
}

impl Region {
    pub fn is_section(&self) -> bool {
        matches!(self.kind, RegionKind::Section(_))
    }
}

pub(super) struct Outline {
    /// In file order, each before those that it holds.
    pub regions: Vec<Region>,
    pub instruction_count: u32,
}

impl Outline {
    pub fn new(module: &Module) -> Self {
        let functions = module.functions();
        let block_count: usize = functions.iter().map(|function| function.block_count as usize).sum();
        let capacity = block_count + functions.len() + Section::Functions as usize + 1;
        let mut outline =
            Self { regions: Vec::with_capacity(capacity), instruction_count: module.instruction_count() };
        outline.add_sections(module);
        let last_section = outline.regions.len().saturating_sub(1) as u32;
        for function in functions {
            outline.add_function(module, function, last_section);
        }
        outline
    }

    fn add(&mut self, kind: RegionKind, start: u32, end: u32, parent: Option<u32>) {
        self.regions.push(Region { start, end, kind, is_folded: false, parent });
    }

    /// Sections only move on, so an instruction that is out of order stays where it stands.
    fn add_sections(&mut self, module: &Module) {
        let mut current = None;
        for instruction in module.instructions() {
            let section = Section::earliest_for(instruction);
            if Some(section) > current {
                current = Some(section);
                if let Some(previous) = self.regions.last_mut() {
                    previous.end = instruction.index();
                }
                self.add(RegionKind::Section(section), instruction.index(), self.instruction_count, None);
            }
            if section == Section::Functions {
                break;
            }
        }
    }

    fn add_function(&mut self, module: &Module, function: &Function, section: u32) {
        let index = self.regions.len();
        let instructions = &function.instructions;
        self.add(RegionKind::Function, instructions.start, instructions.end, Some(section));
        for instruction in module.instructions_in(instructions.clone()) {
            if !matches!(instruction.opcode(), Op::Label | Op::FunctionEnd) {
                continue;
            }
            if let Some(previous) = self.regions[index + 1..].last_mut() {
                previous.end = instruction.index();
            }
            if instruction.opcode() == Op::Label {
                self.add(RegionKind::Block, instruction.index(), instructions.end, Some(index as u32));
            }
        }
    }

    /// The regions that hold an instruction, from the innermost out, each with its index.
    pub fn around(&self, instruction: u32) -> impl Iterator<Item = (usize, &Region)> {
        let last_started = self.regions.partition_point(|region| region.start <= instruction).checked_sub(1);
        std::iter::successors(last_started, |&index| Some(self.regions[index].parent? as usize))
            .map(|index| (index, &self.regions[index]))
            .filter(move |(_, region)| instruction < region.end)
    }

    /// Opens the folds that hide an instruction. False if none does.
    pub fn unfold_around(&mut self, instruction: u32) -> bool {
        let hides = |region: &Region| region.is_folded && (region.is_section() || region.start < instruction);
        let hiding: Vec<_> =
            self.around(instruction).filter(|(_, region)| hides(region)).map(|(index, _)| index).collect();
        for &index in &hiding {
            self.regions[index].is_folded = false;
        }
        !hiding.is_empty()
    }
}
