//! Task and mesh stages: their memory, their output, and the workgroups that they emit.

use super::stages::location_count;
use super::{Condition, Surveyor};
use crate::binary::{Id, Instruction, views};
use crate::grammar::{BuiltIn, Decoration, ExecutionMode, ExecutionModel, StorageClass};
use crate::reflect::{EntryPoint, StageVariable};
use crate::requirements::rules::limits::{SizeLimits, is_passed_on};
use crate::requirements::vulkan::{LimitKind, limit_table as max};

const LOCATION_BYTES: u64 = 16;

static NV_TASK_SIZE: SizeLimits =
    [&max::NV_TASK_X, &max::NV_TASK_Y, &max::NV_TASK_Z, &max::NV_TASK_INVOCATIONS];
static NV_MESH_SIZE: SizeLimits =
    [&max::NV_MESH_X, &max::NV_MESH_Y, &max::NV_MESH_Z, &max::NV_MESH_INVOCATIONS];
static GROUP_COUNT: SizeLimits = [&max::GROUPS_X, &max::GROUPS_Y, &max::GROUPS_Z, &max::GROUPS];

crate::binary::views! {
    EmitMeshTasks = EmitMeshTasksEXT { x: Id, y: Id, z: Id }
}

fn declared_count(entry_point: &EntryPoint, mode: ExecutionMode) -> u64 {
    entry_point.mode(mode).map_or(0, |declared| declared.number().into())
}

impl Surveyor<'_> {
    pub(super) fn mesh_stage(&mut self, entry_point: &EntryPoint) {
        let shared = entry_point.workgroup_memory_size.unwrap_or(0);
        let payloads = entry_point.payloads.iter();
        let payload = payloads
            .filter(|payload| payload.storage_class == StorageClass::TaskPayloadWorkgroupEXT)
            .fold(0_u64, |sum, payload| sum.saturating_add(payload.size.unwrap_or(0)));
        let size = entry_point.workgroup_size.unwrap_or_default();
        match entry_point.execution_model {
            ExecutionModel::TaskEXT if payload > 0 => {
                self.scan.limit(&max::TASK_PAYLOAD, payload);
                self.scan.limit(&max::TASK_PAYLOAD_AND_MEMORY, payload.saturating_add(shared));
            }
            ExecutionModel::MeshEXT => {
                self.scan.component_limit(&max::MESH_OUTPUTS, &entry_point.outputs, true);
                self.mesh_memory(entry_point, &max::MESH_OUTPUT_MEMORY, 0);
                if payload > 0 {
                    self.scan.limit(&max::MESH_PAYLOAD_AND_MEMORY, payload.saturating_add(shared));
                    self.mesh_memory(entry_point, &max::MESH_PAYLOAD_AND_OUTPUT, payload);
                }
            }
            ExecutionModel::TaskNV => {
                let outputs = entry_point.outputs.iter().filter(|output| output.built_in.is_none());
                let sizes = outputs.map(|output| self.layouts.size(output.type_id));
                self.scan.limit(&max::NV_TASK_MEMORY, sizes.fold(shared, u64::saturating_add));
                self.scan.size_limits(&NV_TASK_SIZE, size);
            }
            ExecutionModel::MeshNV => {
                let primitives = declared_count(entry_point, ExecutionMode::OutputPrimitivesEXT);
                self.scan.size_limits(&NV_MESH_SIZE, size);
                self.scan.limit(
                    &max::NV_MESH_VERTICES,
                    declared_count(entry_point, ExecutionMode::OutputVertices),
                );
                self.scan.limit(&max::NV_MESH_PRIMITIVES, primitives);
                // The extension has no limit of its own for these.
                self.scan.component_limit(&max::FRAGMENT_INPUTS, &entry_point.outputs, true);
                self.mesh_memory(entry_point, &max::NV_MESH_MEMORY, shared);
            }
            _ => {}
        }
    }

    /// By the formula in "Mesh Shader Output", for one view.
    fn mesh_memory(&mut self, entry_point: &EntryPoint, kind: &'static LimitKind, fixed: u64) {
        let modes = [(ExecutionMode::OutputVertices, false), (ExecutionMode::OutputPrimitivesEXT, true)];
        let arrays = modes.map(|(mode, per_primitive)| {
            let own = |it: &&StageVariable| it.per_primitive == per_primitive;
            let outputs = entry_point.outputs.iter().filter(own);
            let built_ins = outputs.clone().filter(|it| it.used && is_passed_on(it, true));
            let locations = built_ins
                .map(|built_in| self.layouts.locations(built_in.type_id))
                .fold(location_count(outputs), u64::saturating_add);
            (declared_count(entry_point, mode), locations.saturating_mul(LOCATION_BYTES))
        });
        self.add_condition(Condition::MeshMemory { kind, fixed, arrays });
    }

    /// A count that is computed may be 0, so the product is known only if all three are constants.
    pub(super) fn emit_mesh_tasks(&mut self, instruction: Instruction) {
        if let Some(EmitMeshTasks { x, y, z }) = instruction.view() {
            self.scan
                .size_limits(&GROUP_COUNT, [x, y, z].map(|id| self.module.constant_u32(id).unwrap_or(0)));
        }
    }

    pub(super) fn store_task_count(&mut self, instruction: Instruction) {
        if let Some(views::Store { pointer, object, .. }) = instruction.view()
            && let Some(built_in) = self.module.decoration(pointer, Decoration::BuiltIn)
            && built_in.value() == Some(BuiltIn::TaskCountNV.0)
        {
            self.scan.limit(&max::NV_GROUPS, self.module.constant_u32(object).unwrap_or(0).into());
        }
    }
}
