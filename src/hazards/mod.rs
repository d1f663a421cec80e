//! What can go wrong in a module that is valid: divergence, and other undefined behaviour.

mod bounds;
mod descriptors;
mod printf;
mod reads;
mod suspects;
mod uniformity;

use std::mem::discriminant;

use rustc_hash::FxHashSet;
use serde::Serialize;

use uniformity::Analysis;
pub(crate) use uniformity::Uniformity;

use crate::binary::{Id, Instruction};
use crate::diagnostic::rules::hazards::HAZARDS_INCOMPLETE;
use crate::diagnostic::{Diagnostic, Related};
use crate::grammar::Op;
use crate::limits;
use crate::module::{Module, Type};

/// How uniform something is, and why it is no more so.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct UniformityCause {
    pub across: Uniformity,
    /// From the nearest cause to the source. Empty for what is uniform.
    pub causes: Vec<Related>,
}

/// How uniform an instruction in a function is.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct InstructionUniformity {
    /// Its result, among the invocations that compute it together.
    pub value: Option<UniformityCause>,
    /// The invocations that run its block together.
    pub control: Option<UniformityCause>,
}

impl Module {
    /// Warnings about what is undefined or differs between devices, though the module may well be valid,
    /// in file order. Each one's `related` is the chain of its causes.
    ///
    /// ```
    /// # let module = spirv_inspector::Module::open("OpCapability Shader")?;
    /// for hazard in module.hazards() {
    ///     println!("{}: {}", hazard.code, hazard.message);
    /// }
    /// # Ok::<(), spirv_inspector::OpenError>(())
    /// ```
    pub fn hazards(&self) -> Vec<Diagnostic> {
        let analysis = self.cached(Analysis::new);
        // One line of source often makes several accesses, and inlining repeats them.
        let mut lines = FxHashSet::default();
        let mut findings: Vec<_> = (analysis.suspects.iter())
            .filter(|suspect| suspect.is_hazard(self, analysis))
            .filter(|suspect| {
                let source = self.source_location(suspect.instruction.0);
                source.is_none_or(|source| {
                    lines.insert((source.file, source.line, discriminant(&suspect.hazard)))
                })
            })
            .take(limits::LISTED_FAULTS + 1)
            .map(|suspect| suspect.diagnostic(self, analysis))
            .collect();
        printf::check(self, &mut findings);
        findings.sort_by_key(|finding| finding.instruction);
        findings.dedup();
        if findings.len() > limits::LISTED_FAULTS {
            findings.truncate(limits::LISTED_FAULTS);
            let message =
                format!("There are over {} hazards, and the rest are not listed", limits::LISTED_FAULTS);
            findings.push(Diagnostic::new(&HAZARDS_INCOMPLETE, message));
        }
        if !analysis.is_complete {
            let message =
                "The module is too tangled to follow within the limit, so there may be more hazards";
            findings.push(Diagnostic::new(&HAZARDS_INCOMPLETE, message));
        }
        self.add_source_lines(&mut findings);
        findings
    }

    /// How uniform an instruction's result and its block are. `None` for what it does not have, and
    /// where a limit has left that unknown.
    pub(crate) fn uniformity(&self, instruction: Instruction) -> [Option<Uniformity>; 2] {
        let analysis = self.cached(Analysis::new);
        let known = |id| {
            Some(analysis.uniformity(analysis.node_of(id)))
                .filter(|&found| analysis.is_complete || found == Uniformity::Divergent)
        };
        self.value_and_label(instruction).map(|id| id.and_then(known))
    }

    pub(crate) fn explain_uniformity(&self, instruction: Instruction) -> InstructionUniformity {
        let analysis = self.cached(Analysis::new);
        let (ids, found) = (self.value_and_label(instruction), self.uniformity(instruction));
        let [value, control] = [0, 1].map(|at| {
            Some(UniformityCause {
                across: found[at]?,
                causes: analysis.explain(self, analysis.node_of(ids[at]?)),
            })
        });
        InstructionUniformity { value, control }
    }

    fn value_and_label(&self, instruction: Instruction) -> [Option<Id>; 2] {
        let Some(function) = self.function_holding(instruction.index()) else { return [None; 2] };
        let flow = self.control_flow(function);
        let is_value = !matches!(instruction.opcode(), Op::Function | Op::Variable)
            && instruction
                .result_type()
                .and_then(|id| self.get_type(id))
                .is_some_and(|found| found != Type::Void);
        [
            instruction.result_id().filter(|_| is_value),
            flow.block_holding(instruction.index()).map(|block| flow.blocks[block].label),
        ]
    }
}

/// The instructions that use the result of one in a function.
fn users<'m>(module: &'m Module, instruction: Instruction) -> impl Iterator<Item = Instruction<'m>> {
    let found = module.function_holding(instruction.index()).zip(instruction.result_id());
    found
        .into_iter()
        .flat_map(|(function, result)| module.use_lists(function).users(result))
        .map(|user| module.at(user))
}
