//! Subgroup operations: their operand types, and the stages that run them.

use crate::binary::Instruction;
use crate::binary::views;
use crate::grammar::{Capability, Class, Entry, ExecutionModel, GroupOperation, Kind, Op, Version};
use crate::module::Type;
use crate::reflect::EntryPoint;
use crate::requirements::demand::{Strength, VulkanSubject};
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::registry::Member;

/// Compute is left out: a device that has subgroup or cooperative operations at all has them there.
pub(in crate::requirements) static STAGE_FLAGS: [(ExecutionModel, &str); 15] = [
    (ExecutionModel::Vertex, "VK_SHADER_STAGE_VERTEX_BIT"),
    (ExecutionModel::TessellationControl, "VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT"),
    (ExecutionModel::TessellationEvaluation, "VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT"),
    (ExecutionModel::Geometry, "VK_SHADER_STAGE_GEOMETRY_BIT"),
    (ExecutionModel::Fragment, "VK_SHADER_STAGE_FRAGMENT_BIT"),
    (ExecutionModel::TaskNV, "VK_SHADER_STAGE_TASK_BIT_EXT"),
    (ExecutionModel::MeshNV, "VK_SHADER_STAGE_MESH_BIT_EXT"),
    (ExecutionModel::TaskEXT, "VK_SHADER_STAGE_TASK_BIT_EXT"),
    (ExecutionModel::MeshEXT, "VK_SHADER_STAGE_MESH_BIT_EXT"),
    (ExecutionModel::RayGenerationKHR, "VK_SHADER_STAGE_RAYGEN_BIT_KHR"),
    (ExecutionModel::IntersectionKHR, "VK_SHADER_STAGE_INTERSECTION_BIT_KHR"),
    (ExecutionModel::AnyHitKHR, "VK_SHADER_STAGE_ANY_HIT_BIT_KHR"),
    (ExecutionModel::ClosestHitKHR, "VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR"),
    (ExecutionModel::MissKHR, "VK_SHADER_STAGE_MISS_BIT_KHR"),
    (ExecutionModel::CallableKHR, "VK_SHADER_STAGE_CALLABLE_BIT_KHR"),
];

impl Scan<'_> {
    pub(super) fn subgroup_operation(&mut self, instruction: Instruction) {
        // 06275. All operations but this one give the type that they take.
        let value = instruction.view::<views::GroupAllEqual>().map(|it| it.value).or(instruction.result_id());
        if let Some((Type::Int { width: 8 | 16 | 64, .. } | Type::Float { width: 16, .. }, _)) =
            self.components(value)
        {
            self.require_member(
                Member::shaderSubgroupExtendedTypes,
                "a subgroup operation on 8, 16 or 64 bits",
            );
        }
        // 06276 and 06277
        if instruction.view::<views::GroupBroadcast>().is_some_and(|it| !self.is_constant(it.invocation)) {
            let cause = "a broadcast from a computed invocation";
            self.require_version(Version::new(1, 5), cause);
            self.require_member(Member::subgroupBroadcastDynamicId, cause);
        }
        // 09566
        if let Some(views::GroupRotate { cluster_size: Some(_), .. }) = instruction.view() {
            self.require_member(Member::shaderSubgroupRotateClustered, "a rotation within clusters");
        }
        // The grammar lets the capabilities of the other group operations stand in for this one.
        if instruction
            .view::<views::GroupArithmetic>()
            .is_some_and(|it| it.operation <= GroupOperation::ExclusiveScan)
        {
            self.demand_capability(
                Strength::Unenforced,
                Capability::GroupNonUniformArithmetic,
                "a reduction or scan",
            );
        }
    }

    pub(super) fn subgroup_stage(&mut self, model: ExecutionModel, cause: &'static str) {
        if let Some((_, flag)) = STAGE_FLAGS.iter().find(|row| row.0 == model) {
            let subject = VulkanSubject::Flags(Member::subgroupSupportedStages, std::slice::from_ref(flag));
            self.require_of_vulkan(subject, cause);
        }
    }

    /// 06342 and 06343
    pub(super) fn subgroup_stages(&mut self, entry_points: &[EntryPoint]) {
        if !self.declared.has(Capability::GroupNonUniform) {
            return;
        }
        let module = self.module;
        let operations = self.uses_of(&is_subgroup_operation);
        let mut roots = entry_points.iter().filter_map(|entry_point| {
            let stage = STAGE_FLAGS.iter().position(|(model, _)| *model == entry_point.execution_model)?;
            Some((module.function_index(entry_point.function)?, 1 << stage))
        });
        let stages = module.call_graph().reach(&mut roots);
        for (stage, (model, _)) in STAGE_FLAGS.iter().enumerate() {
            let model = *model;
            for &index in &operations {
                if module.function_holding(index).is_none_or(|function| stages[function] >> stage & 1 == 0) {
                    continue;
                }
                self.current = index;
                self.subgroup_stage(model, "subgroup operations in this stage");
                let opcode = module.instruction(index).map(Instruction::opcode);
                if matches!(opcode, Some(Op::GroupNonUniformQuadBroadcast | Op::GroupNonUniformQuadSwap))
                    && model != ExecutionModel::Fragment
                {
                    self.require_member(
                        Member::subgroupQuadOperationsInAllStages,
                        "quad operations in this stage",
                    );
                }
            }
        }
    }
}

fn is_subgroup_operation(entry: Entry) -> bool {
    let opcode = Op(entry.value());
    entry.kind() == Kind::Op
        && (opcode.class() == Class::NonUniform || opcode == Op::GroupNonUniformRotateKHR)
}
