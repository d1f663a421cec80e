//! How much of each of a device's limits an entry point takes.

use crate::binary::views;
use crate::grammar::{ExecutionMode, ExecutionModel};
use crate::reflect::{DeclaredMode, Descriptor, DescriptorType, EntryPoint, StageVariable};
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::{Limit, LimitKind, WorkgroupLimits};

const COMPONENTS_PER_LOCATION: u64 = 4;

/// Each limit on the descriptors of a stage, with the types that count against it.
const PER_STAGE: [(&LimitKind, &[DescriptorType]); 6] = {
    use DescriptorType as D;
    [
        (&LimitKind::SAMPLERS, &[D::Sampler, D::CombinedImageSampler]),
        (&LimitKind::UNIFORM_BUFFERS, &[D::UniformBuffer]),
        (&LimitKind::STORAGE_BUFFERS, &[D::StorageBuffer]),
        (&LimitKind::SAMPLED_IMAGES, &[D::SampledImage, D::CombinedImageSampler, D::UniformTexelBuffer]),
        (&LimitKind::STORAGE_IMAGES, &[D::StorageImage, D::StorageTexelBuffer]),
        (&LimitKind::INPUT_ATTACHMENTS, &[D::InputAttachment]),
    ]
};

impl Scan<'_> {
    pub(super) fn entry_point_limits(&mut self, entry_point: &EntryPoint, descriptors: &[&Descriptor]) {
        self.current = entry_point.instruction;
        self.workgroup_limits(entry_point);
        self.descriptor_counts(descriptors);
        self.location_limits(entry_point);
        for declared in &entry_point.execution_modes {
            self.mode_limit(entry_point.execution_model, declared);
        }
        if let Some((variable, range)) = entry_point.push_constant.zip(entry_point.push_constant_range) {
            self.book_to_variable(variable);
            self.limit(&LimitKind::PUSH_CONSTANTS, None, range.offset.saturating_add(range.size));
        }
        if let Some(last) = descriptors.iter().max_by_key(|descriptor| descriptor.set) {
            self.book_to_variable(last.id);
            self.limit(&LimitKind::SETS, None, u64::from(last.set) + 1);
        }
    }

    fn limit(&mut self, kind: &'static LimitKind, element: Option<u32>, needed: u64) {
        if needed > 0 {
            Limit { kind, element, needed, instruction: Some(self.current) }.add_to(&mut self.limits);
        }
    }

    fn workgroup_limits(&mut self, entry_point: &EntryPoint) {
        let kinds = match entry_point.execution_model {
            ExecutionModel::GLCompute => &WorkgroupLimits::COMPUTE,
            ExecutionModel::TaskEXT => &WorkgroupLimits::TASK,
            ExecutionModel::MeshEXT => &WorkgroupLimits::MESH,
            _ => return,
        };
        let [x, y, z] = entry_point.workgroup_size.unwrap_or_default().map(u64::from);
        self.limit(&kinds.width, Some(0), x);
        self.limit(&kinds.width, Some(1), y);
        self.limit(&kinds.depth, Some(2), z);
        self.limit(&kinds.invocations, None, (x * y).saturating_mul(z));
        self.limit(&kinds.memory, None, entry_point.workgroup_memory_size.unwrap_or(0));
    }

    /// An unbounded array has at least one element, and the aliases of a binding add none.
    fn descriptor_counts(&mut self, descriptors: &[&Descriptor]) {
        let mut bindings = descriptors.to_vec();
        let binding = |it: &&Descriptor| u64::from(it.set) << 32 | u64::from(it.binding);
        crate::collections::sort_by_key(&mut bindings, binding);
        for (kind, types) in PER_STAGE {
            let count_of = |aliases: &[&Descriptor]| {
                let counted = aliases.iter().filter(|alias| types.contains(&alias.descriptor_type));
                counted.map(|alias| alias.count.unwrap_or(1)).max().unwrap_or(0)
            };
            let counts = bindings.chunk_by(|one, next| binding(one) == binding(next)).map(count_of);
            self.limit(kind, None, counts.fold(0, u64::saturating_add));
        }
    }

    /// 06272. What counts is the last location, however many before it are free.
    fn location_limits(&mut self, entry_point: &EntryPoint) {
        let ends = [&entry_point.inputs, &entry_point.outputs].map(|variables| {
            let end = |it: &StageVariable| Some(u64::from(it.location?) + u64::from(it.location_count));
            variables.iter().filter_map(end).max().unwrap_or(0)
        });
        match (entry_point.execution_model, ends) {
            (ExecutionModel::Vertex, [inputs, outputs]) => {
                self.limit(&LimitKind::VERTEX_INPUTS, None, inputs);
                self.limit(&LimitKind::VERTEX_OUTPUTS, None, outputs * COMPONENTS_PER_LOCATION);
            }
            (ExecutionModel::Fragment, [inputs, outputs]) => {
                self.limit(&LimitKind::FRAGMENT_INPUTS, None, inputs * COMPONENTS_PER_LOCATION);
                self.limit(&LimitKind::FRAGMENT_OUTPUTS, None, outputs);
            }
            _ => {}
        }
    }

    fn mode_limit(&mut self, model: ExecutionModel, declared: &DeclaredMode) {
        use ExecutionModel as M;
        let kind = match (declared.mode, model) {
            (ExecutionMode::OutputVertices, M::Geometry) => &LimitKind::GEOMETRY_VERTICES,
            (ExecutionMode::Invocations, M::Geometry) => &LimitKind::GEOMETRY_INVOCATIONS,
            (ExecutionMode::OutputVertices, M::TessellationControl | M::TessellationEvaluation) => {
                &LimitKind::PATCH_SIZE
            }
            (ExecutionMode::OutputVertices, M::MeshEXT) => &LimitKind::MESH_VERTICES,
            (ExecutionMode::OutputPrimitivesEXT, M::MeshEXT) => &LimitKind::MESH_PRIMITIVES,
            _ => return,
        };
        self.current = declared.instruction;
        let needed = self
            .module
            .instruction(declared.instruction)
            .and_then(|mode| mode.view::<views::ExecutionMode>()?.parameters.first().copied());
        self.limit(kind, None, needed.unwrap_or(0).into());
    }
}
