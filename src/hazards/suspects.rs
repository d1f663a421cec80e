//! What the walk has noted: whether each is a hazard after all, and what to say about it.

use super::uniformity::{Analysis, Node, Uniformity};
use super::{bounds, descriptors, reads, users};
use crate::binary::{Id, Instruction, InstructionIndex, OperandValue, TypeId};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::rules::hazards as rules;
use crate::grammar::{Class, Op};
use crate::module::Module;

#[derive(Clone, Copy)]
pub(super) enum Hazard {
    Derivative,
    Barrier {
        group: Uniformity,
    },
    /// `operand` is the pointer or handle that is accessed.
    Index {
        operand: Id,
    },
    Uninitialized {
        variable: Id,
    },
    /// `index` holds `constant`. A kernel may point just past an array, if it does not look there.
    Bounds {
        composite: TypeId,
        index: Id,
        constant: Id,
        may_point_past: bool,
    },
}

pub(super) struct Suspect {
    pub instruction: InstructionIndex,
    pub hazard: Hazard,
    /// What must be uniform.
    pub node: Node,
}

impl Suspect {
    pub fn is_hazard(&self, module: &Module, analysis: &Analysis) -> bool {
        let (instruction, uniformity) = (module.at(self.instruction), analysis.uniformity(self.node));
        match self.hazard {
            Hazard::Derivative => uniformity > Uniformity::Quad,
            Hazard::Barrier { group } => uniformity > group,
            // Vulkan asks for no decoration where a subgroup agrees (VUID-RuntimeSpirv-subgroupSize-10149).
            Hazard::Index { operand } => {
                uniformity > Uniformity::Subgroup && descriptors::lacks_decoration(module, operand)
            }
            Hazard::Uninitialized { .. } => reads::is_used(module, instruction),
            Hazard::Bounds { composite, constant, may_point_past, .. } => {
                let is_just_past = bounds::out_of_bounds(module, composite, constant)
                    .is_some_and(|(index, length)| index == length.into());
                let is_accessed =
                    || users(module, instruction).any(|user| matches!(user.opcode(), Op::Load | Op::Store));
                (!(may_point_past && is_just_past) || is_accessed())
                    && bounds::runs_as_specialized(module, instruction).unwrap_or(true)
            }
        }
    }

    pub fn diagnostic(&self, module: &Module, analysis: &Analysis) -> Diagnostic {
        let instruction = module.at(self.instruction);
        let (opcode, on) = (instruction.opcode(), |id| operand_index(module, instruction, id));
        let mut diagnostic = match self.hazard {
            Hazard::Derivative => {
                let advice = match opcode.class() {
                    Class::Image if opcode != Op::ImageQueryLod => {
                        "Sample before the branch, or give the level or the gradients yourself"
                    }
                    _ => "Work it out before the branch",
                };
                let message = format!(
                    "{opcode} needs all four invocations of a quad, but some may be absent here, so its result is undefined. {advice}"
                );
                Diagnostic::new(&rules::DIVERGENT_DERIVATIVE, message)
            }
            Hazard::Barrier { group } => {
                let group = if group == Uniformity::Subgroup { "subgroup" } else { "workgroup" };
                let message = format!(
                    "Every invocation of the {group} must reach this {opcode}, but some may not, which can hang the device. \
                     Move it out of the branch or loop, or make the condition the same for the whole {group}"
                );
                Diagnostic::new(&rules::DIVERGENT_BARRIER, message)
            }
            Hazard::Index { operand } => {
                Diagnostic { operand: on(operand), ..descriptors::diagnostic(module, opcode, operand) }
            }
            Hazard::Uninitialized { variable } => reads::diagnostic(module, instruction, variable),
            Hazard::Bounds { composite, index, constant, .. } => {
                Diagnostic { operand: on(index), ..bounds::diagnostic(module, composite, constant) }
            }
        };
        diagnostic.related.extend(analysis.explain(module, self.node));
        diagnostic.at(instruction)
    }
}

fn operand_index(module: &Module, instruction: Instruction, id: Id) -> Option<u32> {
    let mut values = module.operands(instruction).map(|operand| operand.value);
    values.position(|value| matches!(value, OperandValue::Id(found) if found == id)).map(|index| index as u32)
}
