//! Instructions that only some stages may run, checked for each entry point through the call graph.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::checker::Checker;
use crate::binary::{FunctionId, FunctionIndex, Id, Instruction, InstructionIndex};
use crate::diagnostic::{Rule, Severity};
use crate::grammar::{ExecutionMode, ExecutionModel, Op};
use crate::module::Globals;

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
        let unfit = entries.iter().filter(|entry| {
            !(requirement.holds)(&Stage {
                model: entry.execution_model,
                function: entry.function,
                modes: &modes,
            })
        });
        let unfit: Vec<(FunctionIndex, _)> =
            unfit.filter_map(|entry| Some((module.function_index(entry.function)?, entry))).collect();
        if unfit.is_empty() {
            continue;
        }
        let reached_by = first_reaching(check, unfit.iter().map(|(function, _)| *function));
        for instruction in instructions.into_iter().map(|index| module.at(index)) {
            let root =
                module.function_holding(instruction.index()).and_then(|function| reached_by.get(&function));
            let Some(&(_, entry)) = root.map(|&root| &unfit[root]) else { continue };
            let is_error = requirement.rule.severity == Severity::Error;
            if check.is_faulty(instruction)
                || check.is_past_limit(requirement.rule.code, is_error, instruction)
            {
                continue;
            }
            let (name, model) = (check.instruction_name(instruction), entry.execution_model);
            let message = format!(
                "{name} needs {}, but the {model} entry point {:?} runs it",
                requirement.needs, entry.name
            );
            let finding = check.finding(requirement.rule, instruction, message);
            check.report_caused_by(
                finding.related(entry.instruction, "The entry point"),
                Some(entry.function.0),
            );
        }
    }
}

/// For each function that any of the roots reach, the position of the first that does.
fn first_reaching(
    check: &Checker,
    roots: impl Iterator<Item = FunctionIndex>,
) -> FxHashMap<FunctionIndex, usize> {
    let (graph, mut reached_by) = (&check.module.call_graph().graph, FxHashMap::default());
    for (position, root) in roots.enumerate() {
        let mut pending = vec![root];
        while let Some(function) = pending.pop() {
            if let Entry::Vacant(slot) = reached_by.entry(function) {
                slot.insert(position);
                pending.extend(graph.successors(function));
            }
        }
    }
    reached_by
}
