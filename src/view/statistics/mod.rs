//! Where a module's bytes go: by section, function and opcode, and what stripping would save.

use serde::Serialize;

use crate::analysis::sections::DebugPart;
use crate::analysis::sections::{Classifier, SizeSection};
use crate::binary::{FunctionId, Header, Instruction};
use crate::grammar::Entry;
use crate::module::{Function, Grade, Module};

/// What some instructions take.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct Amount {
    bytes: u32,
    instructions: u32,
}

impl Amount {
    #[inline(always)]
    fn add(&mut self, instruction: Instruction) {
        self.bytes += instruction.word_count() as u32 * 4;
        self.instructions += 1;
    }
}

impl std::ops::AddAssign for Amount {
    fn add_assign(&mut self, other: Self) {
        self.bytes += other.bytes;
        self.instructions += other.instructions;
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct SectionSize {
    section: SizeSection,
    size: Amount,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct DebugSize {
    part: DebugPart,
    size: Amount,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct FunctionSize {
    id: FunctionId,
    blocks: u32,
    size: Amount,
    /// The part of `size` that is debug information.
    debug: Amount,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct OpcodeSize {
    /// Extended instructions are counted apart: `OpExtInst FMix`.
    name: String,
    /// The index of the first such instruction.
    first: u32,
    size: Amount,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Statistics {
    /// The parts of the debug section, which is what stripping removes.
    debug: Vec<DebugSize>,
    /// Constants that only debug information uses. Stripping leaves them, dead.
    debug_constants: Amount,
    functions: Vec<FunctionSize>,
    opcodes: Vec<OpcodeSize>,
}

/// The sections that are not empty. Together they are every word of the file.
pub(crate) fn section_sizes(module: &Module) -> Vec<SectionSize> {
    let classifier = Classifier::new(module);
    let mut sizes = SizeSection::ALL.map(|section| SectionSize { section, size: Amount::default() });
    sizes[SizeSection::Header as usize].size.bytes = Header::WORD_COUNT as u32 * 4;
    for instruction in module.global_instructions() {
        sizes[classifier.global_section(instruction) as usize].size.add(instruction);
    }
    for function in module.functions() {
        let FunctionSize { size, debug, .. } = function_size(module, function);
        sizes[SizeSection::Debug as usize].size += debug;
        sizes[SizeSection::Code as usize].size +=
            Amount { bytes: size.bytes - debug.bytes, instructions: size.instructions - debug.instructions };
    }
    let read: u32 = sizes.iter().map(|row| row.size.bytes).sum();
    sizes[SizeSection::Unreadable as usize].size.bytes = module.words().len() as u32 * 4 - read;
    sizes.into_iter().filter(|row| row.size.bytes > 0).collect()
}

pub(crate) fn statistics(module: &Module) -> Statistics {
    let classifier = Classifier::new(module);
    let mut debug = DebugPart::ALL.map(|part| DebugSize { part, size: Amount::default() });
    let mut debug_constants = Amount::default();
    for instruction in module.instructions() {
        if let Some(part) = classifier.debug_part(instruction) {
            debug[part as usize].size.add(instruction);
        } else if classifier.is_debug_constant(instruction) {
            debug_constants.add(instruction);
        }
    }
    Statistics {
        debug: debug.into_iter().filter(|row| row.size.bytes > 0).collect(),
        debug_constants,
        functions: module.functions().iter().map(|function| function_size(module, function)).collect(),
        opcodes: opcode_sizes(module),
    }
}

fn function_size(module: &Module, function: &Function) -> FunctionSize {
    let (instructions, mut debug) =
        (module.instructions_in(function.instructions.clone()), Amount::default());
    let size = Amount { bytes: instructions.byte_count(), instructions: function.instructions.len() as u32 };
    instructions.scan_unless(Grade::ROUTINE, |instruction| {
        if module.is_debug_information(instruction) {
            debug.add(instruction);
        }
    });
    FunctionSize { id: function.id, blocks: function.block_count, size, debug }
}

/// In the order in which they first occur. Opcodes that the grammar lacks share one row.
fn opcode_sizes(module: &Module) -> Vec<OpcodeSize> {
    let mut sizes = Vec::new();
    let mut indexes: Vec<Option<usize>> = Vec::new();
    for instruction in module.instructions() {
        let core = instruction.opcode().shape().map(|shape| shape.entry);
        let extended =
            module.extended_instruction(instruction).and_then(|(set, number)| set.by_value(number));
        let slot = extended.or(core).map_or(0, |entry| entry.index() + 1);
        if slot >= indexes.len() {
            indexes.resize(slot + 1, None);
        }
        let index = *indexes[slot].get_or_insert_with(|| {
            let name = opcode_name(core, extended);
            sizes.push(OpcodeSize { name, first: instruction.index(), size: Amount::default() });
            sizes.len() - 1
        });
        sizes[index].size.add(instruction);
    }
    sizes
}

fn opcode_name(core: Option<Entry>, extended: Option<Entry>) -> String {
    match (core, extended) {
        (_, Some(extended)) => format!("OpExtInst {}", extended.name()),
        (Some(core), None) => core.name().into(),
        (None, None) => "Unknown opcodes".into(),
    }
}
