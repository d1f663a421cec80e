//! The rules about single instructions: what they declare, and the types of their operands and results.
//!
//! The capabilities and versions that they need are worked out in `requirements`, and reported before.

#[macro_use]
mod signature;

mod access_chains;
mod arithmetic;
mod atomics;
mod composites;
mod constants;
mod conversions;
mod cooperative;
mod expect;
mod facts;
mod functions;
mod glsl;
mod graphs;
mod groups;
mod image_operands;
mod image_queries;
mod images;
mod kernels;
mod memory;
mod opencl;
mod ray_tracing;
mod scopes;
mod shaders;
mod subject;
mod tensors;
mod types;
mod uses;
mod variables;

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

pub(super) use facts::TypeTable;
use facts::declares_type;
use rustc_hash::FxHashMap;
use signature::Table;
use subject::{Operand, Subject};

use super::checker::Checker;
use crate::binary::{Instruction, InstructionIndex, OperandValue};
use crate::grammar::{Class, Kind, Op};

static CORE: LazyLock<Table> = LazyLock::new(|| {
    Table::new(&[
        access_chains::SIGNATURES,
        arithmetic::SIGNATURES,
        atomics::SIGNATURES,
        composites::SIGNATURES,
        constants::SIGNATURES,
        conversions::SIGNATURES,
        cooperative::SIGNATURES,
        functions::SIGNATURES,
        graphs::SIGNATURES,
        groups::SIGNATURES,
        image_queries::SIGNATURES,
        images::SIGNATURES,
        kernels::SIGNATURES,
        memory::SIGNATURES,
        ray_tracing::SIGNATURES,
        shaders::SIGNATURES,
        tensors::SIGNATURES,
        types::SIGNATURES,
        variables::SIGNATURES,
    ])
});
static GLSL: LazyLock<Table> = LazyLock::new(|| Table::new(&[glsl::SIGNATURES]));
static OPENCL: LazyLock<Table> = LazyLock::new(|| Table::new(&[opencl::SIGNATURES]));

/// What the pass remembers from one instruction to the next.
struct Context {
    /// The last `OpFunction` or `OpGraphARM`, and the last `OpLabel`.
    function: Cell<Option<InstructionIndex>>,
    label: Cell<Option<InstructionIndex>>,
    parameter_count: Cell<usize>,
    /// The first instruction of each kind that must not be repeated, by what makes it one of a kind.
    firsts: RefCell<FxHashMap<(Op, Vec<u32>), InstructionIndex>>,
}

pub(super) fn check(check: &Checker) {
    let context = Context {
        function: Cell::new(None),
        label: Cell::new(None),
        parameter_count: Cell::new(0),
        firsts: RefCell::default(),
    };
    check.module.instructions().scan_each(|instruction| {
        match instruction.opcode() {
            Op::Line | Op::NoLine | Op::Name | Op::Decorate | Op::Branch => return,
            Op::Label => return context.label.set(Some(instruction.key())),
            Op::FunctionEnd => return context.function.set(None),
            Op::FunctionParameter => context.parameter_count.set(context.parameter_count.get() + 1),
            Op::Function | Op::GraphARM => {
                context.function.set(Some(instruction.key()));
                context.parameter_count.set(0);
            }
            _ => {}
        }
        let is_skipped = check.is_faulty(instruction) || check.is_full();
        let has_stopped = !is_skipped && check_instruction(check, &context, instruction).is_none();
        // A type that is built on a mistake would give an error at each of its uses.
        if has_stopped && check.has_faults.get() && declares_type(instruction.opcode()) {
            check.mark_faulty(instruction);
        }
    });
}

#[inline(always)]
fn check_instruction<'c>(
    check: &'c Checker<'c>,
    context: &'c Context,
    instruction: Instruction<'c>,
) -> Option<()> {
    let opcode = instruction.opcode();
    let shape = opcode.shape()?;
    let mut subject = Subject {
        check,
        context,
        instruction,
        opcode,
        first_operand: 0,
        result_type: None,
        is_advisory: false,
    };
    if let Some(type_id) = instruction.result_type() {
        subject.result_type = check.known_type(type_id);
        if subject.result_type.is_none() {
            return subject.operand(0)?.as_type().and(None);
        }
    }
    subject.first_operand = usize::from(shape.has_result_type) + usize::from(shape.has_result);
    if let Some(signature) = CORE.get(opcode.0) {
        return signature.check(subject);
    }
    match check.module.extended_instruction(instruction) {
        Some((set, number)) => {
            subject.first_operand += 2;
            match set {
                Kind::GlslStd450 => GLSL.get(number)?.check(subject),
                Kind::OpenClStd => OPENCL.get(number)?.check(subject),
                _ => check_other_set(&subject, set),
            }
        }
        None => check_without_signature(&subject),
    }
}

/// The sets that describe a module have rules of their own, and non-semantic ones take any operands.
fn check_other_set(subject: &Subject, set: Kind) -> Option<()> {
    if crate::module::is_debug_set(set) || set == Kind::DebugInfo {
        return Some(());
    }
    if set.name().starts_with("NonSemantic.") {
        return uses::check_result(subject.result()?);
    }
    subject.check.unchecked(format!("The operand types of {set} instructions"));
    id_operands(subject).try_for_each(|operand| operand.used_value().map(drop))
}

#[inline(never)]
fn check_without_signature(subject: &Subject) -> Option<()> {
    match subject.opcode.class() {
        // The rules on structure cover these.
        Class::Debug | Class::Annotation | Class::Extension | Class::ModeSetting | Class::ControlFlow => {
            Some(())
        }
        _ if subject.all_operands().len() == 0 => Some(()),
        _ => {
            subject.check.unchecked(format!("The operand types of {}", subject.opcode));
            // Work graphs pass their payloads by pointer.
            if subject.opcode.entry()?.name().ends_with("AMDX") {
                return Some(());
            }
            id_operands(subject).try_for_each(uses::check_is_not_logical_pointer)?;
            subject.result().map_or(Some(()), uses::check_result)
        }
    }
}

/// The operands after the result that are ids, for an instruction whose signature does not say.
fn id_operands<'c>(subject: &'c Subject<'c>) -> impl Iterator<Item = Operand<'c>> {
    let mut next_word = 0_usize;
    subject.check.module.operands(subject.instruction).filter_map(move |operand| {
        let index = next_word.checked_sub(subject.first_operand);
        next_word += operand.words.len();
        subject.operand(index.filter(|_| matches!(operand.value, OperandValue::Id(_)))?)
    })
}
