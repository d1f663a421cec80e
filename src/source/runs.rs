//! Cuts a module into runs of instructions that share a source line and a scope.

use std::ops::Range;

use super::files::{Files, Line};
use crate::binary::{Id, Instruction};
use crate::grammar::{Op, ShaderDebugInfo};
use crate::module::{DebugInstruction, Module};

pub(super) struct Run {
    pub instructions: Range<u32>,
    pub line: Line,
    pub column: u32,
    pub scope: Scope,
}

/// The operands of a `DebugScope`.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    pub id: Option<Id>,
    pub inlined_at: Option<Id>,
}

impl Run {
    /// Its instructions that are not debug information.
    pub fn code<'m>(&self, module: &'m Module) -> impl Iterator<Item = Instruction<'m>> + use<'m> {
        module.instructions_in(self.instructions.clone()).filter(|&found| !module.is_debug_information(found))
    }
}

#[derive(Clone, Copy)]
struct Position {
    line: Line,
    column: u32,
}

/// What is in force. Each lasts until it is replaced or ended, or until its block ends.
#[derive(Default)]
struct InForce {
    op_line: Option<Position>,
    debug_line: Option<Position>,
    scope: Scope,
}

struct Scanner<'s> {
    module: &'s Module,
    files: &'s mut Files,
    in_force: InForce,
    runs: Vec<Run>,
    /// Whether the last run goes on.
    is_in_run: bool,
}

pub(super) fn runs(module: &Module, files: &mut Files) -> Vec<Run> {
    let mut scanner =
        Scanner { module, files, in_force: InForce::default(), runs: Vec::new(), is_in_run: false };
    for instruction in module.instructions() {
        scanner.visit(instruction);
    }
    scanner.runs.shrink_to_fit();
    scanner.runs
}

impl Scanner<'_> {
    #[inline(always)]
    fn visit(&mut self, instruction: Instruction) {
        self.is_in_run &= !self.apply_marker(instruction);
        let in_force = self.in_force.debug_line.or(self.in_force.op_line);
        // Local variables all stand at the top of their function, under its line.
        let may_be_declared = instruction.opcode() == Op::Variable
            || (in_force.is_none() && is_declaration(instruction.opcode()));
        if may_be_declared && let Some((position, scope)) = self.declaration(instruction) {
            self.start_run(instruction, position, scope);
            self.is_in_run = false;
        } else if let Some(run) = self.runs.last_mut().filter(|_| self.is_in_run) {
            run.instructions.end += 1;
        } else if let Some(position) = in_force {
            self.start_run(instruction, position, self.in_force.scope);
            self.is_in_run = true;
        }
        if ends_block(instruction.opcode()) {
            (self.in_force, self.is_in_run) = (InForce::default(), false);
        }
    }

    /// Returns whether the instruction is one that changes what is in force.
    #[inline(always)]
    fn apply_marker(&mut self, instruction: Instruction) -> bool {
        match (instruction.opcode(), instruction.operand_words()) {
            (Op::Line, &[file, number, column, ..]) => {
                self.in_force.op_line = self.position(Id(file), number, column);
            }
            (Op::NoLine, _) => self.in_force.op_line = None,
            _ => {
                return self
                    .module
                    .debug_instruction(instruction)
                    .is_some_and(|debug| self.apply_debug(debug));
            }
        }
        true
    }

    fn apply_debug(&mut self, debug: DebugInstruction) -> bool {
        match debug.kind {
            ShaderDebugInfo::DebugLine => {
                self.in_force.debug_line = self.debug_position(debug, "Line Start", "Column Start");
            }
            ShaderDebugInfo::DebugNoLine => self.in_force.debug_line = None,
            ShaderDebugInfo::DebugScope => {
                self.in_force.scope = Scope { id: debug.id("Scope"), inlined_at: debug.id("Inlined At") };
            }
            ShaderDebugInfo::DebugNoScope => self.in_force.scope = Scope::default(),
            _ => return false,
        }
        true
    }

    /// Where debug information says that a variable or function is declared.
    fn declaration(&mut self, instruction: Instruction) -> Option<(Position, Scope)> {
        let description = self.module.debug_description(instruction.result_id()?)?;
        let scope = Scope { id: description.id("Parent"), inlined_at: None };
        Some((self.debug_position(description, "Line", "Column")?, scope))
    }

    fn debug_position(&mut self, debug: DebugInstruction, line: &str, column: &str) -> Option<Position> {
        self.position(debug.id("Source")?, debug.number(line)?, debug.number(column).unwrap_or(0))
    }

    fn position(&mut self, source: Id, number: u32, column: u32) -> Option<Position> {
        Some(Position { line: Line::new(self.files.find_or_add(self.module, source), number)?, column })
    }

    fn start_run(&mut self, first: Instruction, Position { line, column }: Position, scope: Scope) {
        self.runs.push(Run { instructions: first.index()..first.index() + 1, line, column, scope });
    }
}

fn is_declaration(opcode: Op) -> bool {
    matches!(
        opcode,
        Op::Variable
            | Op::UntypedVariableKHR
            | Op::Function
            | Op::FunctionParameter
            | Op::SpecConstant
            | Op::SpecConstantTrue
            | Op::SpecConstantFalse
    )
}

/// The specification's block termination instructions, and the end of a function that has no block.
pub(super) fn ends_block(opcode: Op) -> bool {
    matches!(
        opcode,
        Op::Branch
            | Op::BranchConditional
            | Op::Switch
            | Op::Return
            | Op::ReturnValue
            | Op::Kill
            | Op::Unreachable
            | Op::TerminateInvocation
            | Op::IgnoreIntersectionKHR
            | Op::TerminateRayKHR
            | Op::EmitMeshTasksEXT
            | Op::AbortKHR
            | Op::FunctionEnd
    )
}
