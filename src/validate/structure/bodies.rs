//! How a function is laid out: parameters, then blocks, each of which has its own order (2.4, 2.16.1).

use super::rules;
use super::sections::{Home, home};
use crate::binary::{FunctionIndex, Instruction};
use crate::grammar::{Decoration, Kind, LinkageType, Op};
use crate::limits;
use crate::validate::checker::Checker;

/// What may still come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Parameters,
    Variables,
    Phis,
    Body,
    BetweenBlocks,
}

struct Body<'c> {
    check: &'c Checker<'c>,
    phase: Phase,
    /// The `OpFunction`, or the latest `OpLabel` or terminator.
    landmark: Instruction<'c>,
    /// The instruction that ended the variables or the `OpPhi`s of this block.
    first_of_body: Instruction<'c>,
    merge: Option<Instruction<'c>>,
    variable_count: u32,
    is_well_formed: bool,
}

/// Returns whether the function has whole blocks, so that its control flow means something.
pub fn check<'c>(check: &'c Checker<'c>, function: FunctionIndex) -> bool {
    let mut instructions = check.module.function_instructions(function);
    let Some(head) = instructions.next() else { return false };
    let mut body = Body {
        check,
        phase: Phase::Parameters,
        landmark: head,
        first_of_body: head,
        merge: None,
        variable_count: 0,
        is_well_formed: true,
    };
    instructions.scan_each(|instruction| body.visit(instruction));
    check_linkage(check, function, head);
    body.is_well_formed && body.phase == Phase::BetweenBlocks
}

impl<'c> Body<'c> {
    #[inline(always)]
    fn visit(&mut self, instruction: Instruction<'c>) {
        let opcode = instruction.opcode();
        // From loads to derivatives, the core has only what belongs in a block, but for decorations.
        let is_ordinary = (Op::VectorExtractDynamic.0..Op::Phi.0).contains(&opcode.0)
            || (Op::Load.0..Op::Decorate.0).contains(&opcode.0);
        if !(is_ordinary && self.phase == Phase::Body && self.merge.is_none()) {
            self.visit_any(instruction);
        }
    }

    fn visit_any(&mut self, instruction: Instruction<'c>) {
        let (check, opcode) = (self.check, instruction.opcode());
        if let Some(merge) = self.merge.take() {
            self.check_merge(merge, instruction);
        }
        let is_in_block = !matches!(self.phase, Phase::Parameters | Phase::BetweenBlocks);
        match (opcode, home(check.module, instruction)) {
            // An unknown instruction may be a terminator.
            _ if opcode.shape().is_none() => self.is_well_formed = false,
            (Op::Label | Op::FunctionEnd, _) => self.start_block(instruction, is_in_block),
            (Op::FunctionParameter, _) if self.phase == Phase::Parameters => {}
            (Op::FunctionParameter, _) => {
                self.misplace(instruction, "must come before the function's first block")
            }
            (_, Home::Anywhere) => {}
            (_, Home::Module) => self.misplace(instruction, "cannot be inside a function"),
            (_, Home::Function) if !is_in_block || !self.is_non_semantic(instruction) => {}
            _ if !is_in_block => {
                if self.is_well_formed {
                    let message = format!("{opcode} is outside every block: a block starts with OpLabel");
                    let finding = check.finding(&rules::MISPLACED_INSTRUCTION, instruction, message);
                    check.report(
                        finding.related(self.landmark, format!("It follows this {}", self.landmark.opcode())),
                    );
                }
                check.mark_faulty(instruction);
                self.is_well_formed = false;
            }
            (Op::Variable | Op::UntypedVariableKHR, _) => self.visit_variable(instruction),
            (Op::Phi, _) => {
                self.check_phase(instruction, Phase::Phis, "at the start of a block other than the first")
            }
            (Op::LoopMerge | Op::SelectionMerge, _) => self.merge = Some(instruction),
            _ if opcode.is_terminator() => (self.phase, self.landmark) = (Phase::BetweenBlocks, instruction),
            _ if self.phase != Phase::Body => (self.phase, self.first_of_body) = (Phase::Body, instruction),
            _ => {}
        }
    }

    fn is_non_semantic(&self, instruction: Instruction) -> bool {
        matches!(self.check.module.extended_instruction(instruction), Some((Kind::ShaderDebugInfo, _)))
    }

    fn misplace(&self, instruction: Instruction, complaint: &str) {
        self.check.fail(
            &rules::MISPLACED_INSTRUCTION,
            instruction,
            format!("{} {complaint}", instruction.opcode()),
        );
    }

    fn start_block(&mut self, instruction: Instruction<'c>, is_in_block: bool) {
        let check = self.check;
        if is_in_block && std::mem::replace(&mut self.is_well_formed, false) {
            let name = self.landmark.result_id().map(|label| check.name(label)).unwrap_or_default();
            let message =
                format!("The block {name} has no branch or return before this {}", instruction.opcode());
            let finding = check.finding(&rules::UNTERMINATED_BLOCK, instruction, message);
            check.report(finding.related(self.landmark, format!("{name} starts here")));
        }
        if instruction.opcode() == Op::Label {
            self.phase = if self.phase == Phase::Parameters { Phase::Variables } else { Phase::Phis };
            (self.landmark, self.first_of_body) = (instruction, instruction);
        }
    }

    fn visit_variable(&mut self, variable: Instruction) {
        self.check_phase(variable, Phase::Variables, "at the start of the function's first block");
        let most = self.check.options.max_local_variables.unwrap_or(limits::PORTABLE_LOCAL_VARIABLES);
        self.variable_count += 1;
        if self.variable_count - 1 == most {
            let message = format!("A function may have {most} variables at most");
            self.check.fail(&rules::UNIVERSAL_LIMIT, variable, message);
        }
    }

    fn check_phase(&mut self, instruction: Instruction, phase: Phase, location: &str) {
        if self.phase == phase {
            return;
        }
        let message = format!("{} must be {location}", instruction.opcode());
        let finding = self.check.finding(&rules::BLOCK_START, instruction, message);
        let note = format!("It comes after this {}", self.first_of_body.opcode());
        self.check.report(finding.related(self.first_of_body, note));
        // One instruction that comes too early does not put all the others in the wrong.
        self.phase = phase;
    }

    fn check_merge(&mut self, merge: Instruction, next: Instruction) {
        let other = if merge.opcode() == Op::LoopMerge { Op::Branch } else { Op::Switch };
        if ![Op::BranchConditional, other].contains(&next.opcode()) {
            let message = format!(
                "{} must come directly before OpBranchConditional or {other}, but {} follows",
                merge.opcode(),
                next.opcode()
            );
            self.check.fail(&rules::MERGE_POSITION, merge, message);
            self.is_well_formed = false;
        }
    }
}

/// A function has either a body or an import, and those without a body come first.
fn check_linkage(check: &Checker, function: FunctionIndex, head: Instruction) -> Option<()> {
    let functions = check.module.functions();
    let own = &functions[usize::from(function)];
    let linkage = check.module.decoration(own.id, Decoration::LinkageAttributes);
    let is_imported =
        linkage.is_some_and(|linkage| linkage.parameters.last() == Some(&LinkageType::Import.0));
    let previous = &functions[usize::from(function).saturating_sub(1)];
    let (rule, complaint) = match (own.block_count > 0, is_imported) {
        (true, true) => (&rules::LINKAGE, "is imported, and so cannot have a body"),
        (false, false)
            if own.instructions.len() <= 2 + check.module.parameters(function).count() && !check.is_cut =>
        {
            (&rules::LINKAGE, "has no body, and so needs LinkageAttributes with Import")
        }
        (false, true) if previous.block_count > 0 => {
            (&rules::SECTION_ORDER, "has no body, and so must come before the functions that have one")
        }
        _ => return None,
    };
    check.fail(rule, head, format!("{} {complaint}", check.name(own.id)));
    None
}
