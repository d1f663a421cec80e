//! Instructions that only some stages may run, checked for each entry point through the call graph.

use rustc_hash::FxHashSet;
use typed_index_collections::TiVec;

use super::checker::Checker;
use crate::binary::{FunctionId, FunctionIndex, Id, Instruction, InstructionIndex};
use crate::diagnostic::{Rule, Severity};
use crate::grammar::{ExecutionMode, ExecutionModel, Op};
use crate::module::{EntryPointDeclaration, Globals};

/// What an instruction asks of each entry point that reaches it.
#[derive(Clone, Copy)]
pub(super) struct Requirement {
    pub rule: &'static Rule,
    pub holds: fn(&Stage) -> bool,
    /// It follows "needs", and tells requirements apart.
    pub needs: &'static str,
}

pub(super) struct Stage<'a> {
    pub model: ExecutionModel,
    function: FunctionId,
    modes: &'a FxHashSet<(FunctionId, ExecutionMode)>,
}

impl Stage<'_> {
    pub fn has_mode(&self, mode: ExecutionMode) -> bool {
        self.modes.contains(&(self.function, mode))
    }
}

/// For each requirement, the instructions that have it.
#[derive(Default)]
pub(super) struct Demands(Vec<(Requirement, Vec<InstructionIndex>)>);

impl Checker<'_> {
    pub fn require(&self, instruction: Instruction, requirement: Requirement) {
        let Demands(demands) = &mut *self.demands.borrow_mut();
        match demands.iter_mut().find(|(other, _)| other.needs == requirement.needs) {
            Some((_, instructions)) => instructions.push(instruction.key()),
            None if self.applies(requirement.rule) => demands.push((requirement, vec![instruction.key()])),
            None => {}
        }
    }
}

pub(super) fn check(check: &Checker) {
    let (module, Demands(demands)) = (check.module, check.demands.take());
    let declared_mode = |found: Instruction| match (found.opcode(), found.operand_words()) {
        (Op::ExecutionMode | Op::ExecutionModeId, &[function, mode, ..]) => {
            Some((FunctionId(Id(function)), ExecutionMode(mode)))
        }
        _ => None,
    };
    let modes = module.globals(Globals::Settings).filter_map(declared_mode).collect();
    let entries: Vec<_> = module.entry_points().filter(|entry| !check.is_faulty(entry.instruction)).collect();
    for (requirement, instructions) in demands {
        let is_unfit = |entry: &&EntryPointDeclaration| {
            !(requirement.holds)(&Stage {
                model: entry.execution_model,
                function: entry.function,
                modes: &modes,
            })
        };
        let reached_by = first_reaching(check, &mut entries.iter().filter(is_unfit));
        for &index in instructions.iter().take_while(|_| !reached_by.is_empty()) {
            if let Some(entry) = module.function_holding(index.0).and_then(|function| reached_by[function]) {
                report(check, requirement, module.at(index), entry);
            }
        }
    }
}

#[cold]
fn report(
    check: &Checker,
    requirement: Requirement,
    instruction: Instruction,
    entry: &EntryPointDeclaration,
) {
    let Requirement { rule, needs, .. } = requirement;
    let is_error = rule.severity == Severity::Error;
    if check.is_faulty(instruction) || check.is_past_limit(rule.code, is_error, instruction) {
        return;
    }
    let (name, model) = (check.instruction_name(instruction), entry.execution_model);
    let message = format!("{name} needs {needs}, but the {model} entry point {:?} runs it", entry.name);
    let finding = check.finding(rule, instruction, message).related(entry.instruction, "The entry point");
    check.report_caused_by(finding, Some(entry.function.0));
}

/// For each function, the first of these entry points that reaches it. Empty if there are none.
#[inline(never)]
fn first_reaching<'e, 'm>(
    check: &Checker,
    entries: &mut dyn Iterator<Item = &'e EntryPointDeclaration<'m>>,
) -> TiVec<FunctionIndex, Option<&'e EntryPointDeclaration<'m>>> {
    let (graph, mut reached_by, mut pending) = (&check.module.call_graph().graph, TiVec::new(), Vec::new());
    for entry in entries {
        reached_by.resize(graph.node_count(), None);
        pending.extend(check.module.function_index(entry.function));
        while let Some(function) = pending.pop() {
            if reached_by[function].is_none() {
                reached_by[function] = Some(entry);
                pending.extend(graph.successors(function));
            }
        }
    }
    reached_by
}
