//! The instructions that need something to be uniform, defined or in range. The walk notes them as it passes.

use super::graph::{Node, Uniformity};
use super::sources::{execution_scope, matrix_scope};
use super::stages::Stages;
use super::values::{Identity, Value};
use super::walk::Walk;
use crate::analysis::AccessChain;
use crate::binary::{Id, Instruction, views};
use crate::grammar::{Class, Op, StorageClass};
use crate::hazards::bounds::out_of_bounds;
use crate::hazards::suspects::{Hazard, Suspect};
use crate::module::{Module, Type};

impl Walk<'_> {
    fn suspect(&mut self, hazard: Hazard, node: Node) {
        if self.stages.contains(Stages::RUNS) {
            self.suspects.push(Suspect { instruction: self.at, hazard, node });
        }
    }

    /// Notes an instruction that a whole quad or group must run together.
    pub(super) fn check_control(&mut self, instruction: Instruction) {
        let hazard = if takes_derivatives(instruction.opcode()) {
            Hazard::Derivative
        } else if let Some(group) = self.group(instruction).filter(|_| self.stages.intersects(Stages::WIDE)) {
            Hazard::Barrier { group }
        } else {
            return;
        };
        let control = self.control();
        self.suspect(hazard, control);
    }

    /// The invocations that must all reach an instruction if one does.
    fn group(&self, instruction: Instruction) -> Option<Uniformity> {
        let (module, opcode) = (self.module, instruction.opcode());
        match opcode {
            Op::SetMeshOutputsEXT | Op::EmitMeshTasksEXT => Some(Uniformity::Workgroup),
            Op::CooperativeMatrixLoadKHR
            | Op::CooperativeMatrixLoadTensorNV
            | Op::CooperativeMatrixMulAddKHR => matrix_scope(module, instruction.result_type()?),
            Op::CooperativeMatrixStoreKHR => matrix_scope(
                module,
                module.type_of(instruction.view::<views::CooperativeMatrixStore>()?.object)?,
            ),
            // In Vulkan, a subgroup's barrier waits only for the invocations that are active.
            Op::ControlBarrier | Op::ControlBarrierArriveINTEL | Op::ControlBarrierWaitINTEL => {
                execution_scope(module, instruction)
                    .filter(|&group| group == Uniformity::Workgroup || !self.stages.contains(Stages::SHADER))
            }
            Op::GroupNonUniformRotateKHR => None,
            _ if (Op::GroupIAddNonUniformAMD..=Op::GroupSMaxNonUniformAMD).contains(&opcode) => None,
            _ if opcode.class() == Class::Group => execution_scope(module, instruction),
            _ => None,
        }
    }

    pub(super) fn check_load(&mut self, load: Instruction, pointer: Id, root: Id, value: Value) {
        if let Value::Whole(Node::UNDEFINED, _) = value {
            self.suspect(Hazard::Uninitialized { variable: root }, Node::UNIFORM);
        } else if pointer != root && load.result_id().is_some_and(|result| !is_handle(self.module, result)) {
            self.check_access(pointer);
        }
    }

    /// Notes an access through a pointer or a handle, if that may lead to different descriptors.
    pub(super) fn check_access(&mut self, operand: Id) {
        let module = self.module;
        // A handle, or a pointer that is uniform as a whole, needs no closer look.
        let whole = self.node(operand);
        if whole.is_fixed() || !self.stages.contains(Stages::SHADER) {
            return;
        }
        let index = match module.storage_class(operand) {
            None => Some(whole),
            Some(StorageClass::Image) => {
                module.derivations(operand).last().map(|_| self.texel_image(operand))
            }
            Some(StorageClass::Uniform | StorageClass::StorageBuffer) => {
                buffer_index(module, operand).map(|index| self.node(index))
            }
            Some(_) => None,
        };
        if let Some(index) = index.filter(|index| !index.is_fixed()) {
            self.suspect(Hazard::Index { operand }, index);
        }
    }

    fn texel_image(&mut self, texel: Id) -> Node {
        let image = self.module.derivations(texel).find(|derivation| derivation.indexes.is_none());
        image.map_or(Node::UNIFORM, |image| self.node(image.base))
    }

    /// Notes the constant indexes of an access chain that are out of range, and the image of a query.
    pub(super) fn check_indexes(&mut self, instruction: Instruction) {
        if (Op::ImageQuerySizeLod..=Op::ImageQuerySamples).contains(&instruction.opcode())
            && let Some(views::Unary { operand }) = instruction.view()
        {
            return self.check_access(operand);
        }
        let Some(chain) = instruction.view::<AccessChain>() else { return };
        for (position, step) in chain.steps(self.module).enumerate().filter(|(_, step)| step.member.is_none())
        {
            let Value::Whole(Node::UNIFORM, Identity(constant)) = self.value(step.index) else { continue };
            // A variable that holds a constant may have been tested on the way here.
            let is_sure = constant == step.index || self.paths.deciders.successors(self.block).is_empty();
            if is_sure && out_of_bounds(self.module, step.composite, constant).is_some() {
                let is_last = position + 1 == chain.indexes.len();
                let may_point_past = is_last && !self.stages.contains(Stages::SHADER);
                let (composite, index) = (step.composite, step.index);
                self.suspect(Hazard::Bounds { composite, index, constant, may_point_past }, Node::UNIFORM);
            }
        }
    }
}

fn takes_derivatives(opcode: Op) -> bool {
    opcode.class() == Class::Derivative
        || matches!(
            opcode,
            Op::ImageSampleImplicitLod
                | Op::ImageSampleDrefImplicitLod
                | Op::ImageSampleProjImplicitLod
                | Op::ImageSampleProjDrefImplicitLod
                | Op::ImageSparseSampleImplicitLod
                | Op::ImageSparseSampleDrefImplicitLod
                | Op::ImageSparseSampleProjImplicitLod
                | Op::ImageSparseSampleProjDrefImplicitLod
                | Op::ImageQueryLod
        )
}

fn is_handle(module: &Module, value: Id) -> bool {
    matches!(module.value_type(value), Some(Type::Image(_) | Type::Sampler | Type::SampledImage { .. }))
}

/// The index by which a pointer into a buffer picks it from an array of descriptors.
fn buffer_index(module: &Module, pointer: Id) -> Option<Id> {
    let variable = module.variable(module.pointer_root(pointer))?;
    if !matches!(module.get_type(variable.data_type?)?, Type::Array { .. } | Type::RuntimeArray { .. }) {
        return None;
    }
    module.derivations(pointer).filter_map(|derivation| derivation.indexes?.first().copied()).last()
}
