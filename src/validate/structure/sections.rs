//! The order of a module's sections (2.4).

use std::borrow::Cow;

use super::rules;
use crate::binary::{Instruction, InstructionIndex, views};
use crate::grammar::{Capability, Class, Op, ShaderDebugInfo};
use crate::module::Globals;
use crate::module::Module;
use crate::validate::checker::{Checker, Site};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    SamplerAddressing,
    EntryPoints,
    Modes,
    Sources,
    Names,
    Processes,
    Annotations,
    Declarations,
    Functions,
    Graphs,
}

const SECTION_NAMES: [&str; Section::Graphs as usize + 1] = [
    "capabilities",
    "extensions",
    "imports",
    "the memory model",
    "the sampler addressing mode",
    "entry points",
    "execution modes",
    "strings and sources",
    "names",
    "OpModuleProcessed",
    "decorations",
    "types, constants and global variables",
    "functions",
    "graphs",
];

/// Where an instruction may stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// Outside functions.
    Module,
    /// Among the declarations, or in a block.
    DeclarationsOrBlock,
    /// Anywhere from the declarations on.
    Anywhere,
    /// Anywhere from the declarations on, but within a function only in a block.
    NonSemantic,
    /// In a function, whether in a block or not.
    Function,
    Block,
}

fn fixed_section(opcode: Op) -> Option<Section> {
    Some(match opcode {
        Op::Capability | Op::ConditionalCapabilityINTEL => Section::Capabilities,
        Op::Extension | Op::ConditionalExtensionINTEL => Section::Extensions,
        Op::ExtInstImport => Section::Imports,
        Op::MemoryModel => Section::MemoryModel,
        Op::SamplerImageAddressingModeNV => Section::SamplerAddressing,
        Op::EntryPoint | Op::ConditionalEntryPointINTEL => Section::EntryPoints,
        Op::ExecutionMode | Op::ExecutionModeId => Section::Modes,
        Op::String | Op::Source | Op::SourceContinued | Op::SourceExtension => Section::Sources,
        Op::Name | Op::MemberName => Section::Names,
        Op::ModuleProcessed => Section::Processes,
        Op::GraphConstantARM => Section::Declarations,
        Op::GraphEntryPointARM | Op::GraphARM => Section::Graphs,
        _ => match opcode.class() {
            Class::Annotation => Section::Annotations,
            Class::TypeDeclaration | Class::ConstantCreation => Section::Declarations,
            Class::Reserved | Class::Graph | Class::Tensor if is_declaration(opcode) => Section::Declarations,
            _ => return None,
        },
    })
}

/// The grammar gives no class to many types and constants of extensions.
fn is_declaration(opcode: Op) -> bool {
    let name = opcode.entry().map_or("", |entry| entry.name());
    ["OpType", "OpConstant", "OpSpecConstant", "OpAlias"].iter().any(|prefix| name.starts_with(prefix))
        || matches!(opcode, Op::AsmTargetINTEL | Op::AsmINTEL)
}

#[inline]
pub fn home(module: &Module, instruction: Instruction) -> Home {
    match instruction.opcode() {
        Op::Line | Op::NoLine => Home::Anywhere,
        Op::Variable | Op::UntypedVariableKHR | Op::Undef | Op::PoisonKHR => Home::DeclarationsOrBlock,
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR => extended_home(module, instruction),
        opcode if fixed_section(opcode).is_some() => Home::Module,
        _ => Home::Block,
    }
}

fn extended_home(module: &Module, instruction: Instruction) -> Home {
    match module.debug_instruction(instruction).map(|debug| debug.kind) {
        Some(
            ShaderDebugInfo::DebugScope
            | ShaderDebugInfo::DebugNoScope
            | ShaderDebugInfo::DebugDeclare
            | ShaderDebugInfo::DebugValue
            | ShaderDebugInfo::DebugLine
            | ShaderDebugInfo::DebugNoLine
            | ShaderDebugInfo::DebugFunctionDefinition,
        ) => Home::Function,
        Some(_) => Home::Module,
        None if is_non_semantic(module, instruction) => Home::NonSemantic,
        None => Home::Block,
    }
}

pub fn import_name(import: Instruction<'_>) -> Cow<'_, str> {
    import.view().map_or_else(Cow::default, |view: views::ExtInstImport| view.name.decode())
}

pub fn is_non_semantic(module: &Module, instruction: Instruction) -> bool {
    let import = instruction.view().and_then(|view: views::ExtInst| module.definition(view.set));
    let words = import.and_then(|import| import.operand_words().split_first());
    words.is_some_and(|(_, name)| bytemuck::cast_slice(name).starts_with(b"NonSemantic."))
}

pub fn check(check: &Checker) {
    let sections = find_sections(check);
    check_order(check, &sections);
    check_single(check, Op::MemoryModel);
    let addressing = check_single(check, Op::SamplerImageAddressingModeNV);
    match addressing.map(|found| (found, found.operand_words())) {
        Some((found, &[width])) if width != 32 && width != 64 => {
            let message = format!("{} gives a width of {width} bits, and must give 32 or 64", found.opcode());
            check.fail(&rules::SAMPLER_ADDRESSING, Site::word(found, 0), message);
        }
        None if check.has(Capability::BindlessTextureNV) && !check.is_cut => {
            let message = "BindlessTextureNV is declared, but no OpSamplerImageAddressingModeNV follows";
            check.report(crate::Diagnostic::new(&rules::SAMPLER_ADDRESSING, message));
        }
        _ => {}
    }
}

fn check_single<'c>(check: &Checker<'c>, opcode: Op) -> Option<Instruction<'c>> {
    let mut all = check.module.globals(Globals::Settings).filter(|found| found.opcode() == opcode);
    let first = all.next()?;
    for repeat in all {
        let finding =
            check.finding(&rules::REPEATED_INSTRUCTION, repeat, format!("A module has only one {opcode}"));
        check.report(finding.related(first, "The first is here"));
    }
    Some(first)
}

/// The section of each instruction outside functions, and of each function. Reports what belongs in one.
fn find_sections(check: &Checker) -> Vec<(Section, InstructionIndex)> {
    let module = check.module;
    let first_function = module.functions().first().map_or(u32::MAX, |function| function.instructions.start);
    let mut sections = Vec::with_capacity(
        first_function.min(module.instruction_count()) as usize + module.functions().len(),
    );
    let mut globals = module.global_instructions().filter(|found| found.opcode().shape().is_some());
    while let Some(instruction) = globals.next() {
        let opcode = instruction.opcode();
        let section = match home(module, instruction) {
            Home::Anywhere | Home::NonSemantic if instruction.index() > first_function => continue,
            Home::Function | Home::Block => {
                let message = format!("{opcode} is outside every function, and must be inside one");
                check.fail(&rules::MISPLACED_INSTRUCTION, instruction, message);
                // A body that has lost its OpFunction is one mistake.
                if matches!(opcode, Op::Label | Op::FunctionParameter) || instruction.index() > first_function
                {
                    let body = globals.by_ref().take_while(|found| found.opcode() != Op::FunctionEnd);
                    body.for_each(|lost| check.mark_faulty(lost));
                }
                continue;
            }
            _ => fixed_section(opcode).unwrap_or(Section::Declarations),
        };
        sections.push((section, instruction.key()));
        if opcode == Op::GraphARM {
            check_graph_body(check, instruction, &mut globals);
        }
    }
    let heads =
        module.functions().iter().filter_map(|function| module.instruction(function.instructions.start));
    sections.extend(heads.map(|head| (Section::Functions, head.key())));
    crate::collections::sort_by_key(&mut sections, |(_, instruction)| instruction.0.into());
    sections
}

/// A graph has its inputs, then its operations, then its outputs, and then its end.
fn check_graph_body(check: &Checker, graph: Instruction, body: &mut dyn Iterator<Item = Instruction>) {
    let mut reached = (0, graph);
    for instruction in body {
        let step = match instruction.opcode() {
            Op::GraphInputARM => 0,
            Op::ExtInst | Op::CompositeExtract => 1,
            Op::GraphSetOutputARM => 2,
            Op::GraphEndARM if reached.0 == 2 => return,
            _ => -1,
        };
        if step < reached.0 {
            let message = format!(
                "{} cannot follow {} in a graph, which has inputs, then operations, then outputs",
                instruction.opcode(),
                reached.1.opcode()
            );
            check.fail(&rules::GRAPH_LAYOUT, instruction, message);
            if instruction.opcode() == Op::GraphEndARM {
                return;
            }
        } else {
            reached = (step, instruction);
        }
    }
    check.fail(&rules::GRAPH_LAYOUT, graph, "OpGraphARM has no OpGraphEndARM");
}

/// Where two sections cross, the side with fewer instructions is the one that has strayed.
fn check_order(check: &Checker, sections: &[(Section, InstructionIndex)]) {
    if sections.is_sorted_by_key(|(section, _)| *section) {
        return;
    }
    let mut remaining = [0_usize; SECTION_NAMES.len()];
    sections.iter().for_each(|(section, _)| remaining[*section as usize] += 1);
    let mut kept: Vec<(Section, InstructionIndex)> = Vec::with_capacity(sections.len());
    let report = |(section, strayed): (Section, InstructionIndex),
                  side,
                  (other, passed): (Section, InstructionIndex)| {
        let [strayed, passed] = [strayed, passed].map(|index| check.module.at(index));
        let [own_name, other_name] = [section, other].map(|section| SECTION_NAMES[section as usize]);
        let message =
            format!("{} is out of order: {own_name} must come {side} {other_name}", strayed.opcode());
        let finding = check.finding(&rules::SECTION_ORDER, strayed, message);
        check.report(finding.related(passed, format!("It must come {side} this {}", passed.opcode())));
    };
    'instructions: for &current in sections {
        while let Some(&(latest, _)) = kept.last().filter(|(latest, _)| *latest > current.0) {
            let start = kept.partition_point(|(section, _)| *section < latest);
            let earlier_ones_to_come: usize = remaining[..latest as usize].iter().sum();
            if latest == Section::Functions || kept.len() - start >= earlier_ones_to_come {
                report(current, "before", kept[start]);
                remaining[current.0 as usize] -= 1;
                continue 'instructions;
            }
            kept.drain(start..).for_each(|early| report(early, "after", current));
        }
        remaining[current.0 as usize] -= 1;
        kept.push(current);
    }
}
