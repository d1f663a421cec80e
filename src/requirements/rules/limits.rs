//! How much of the commonest limits an entry point takes. `survey` has the others.

use crate::grammar::{BuiltIn, ExecutionMode, ExecutionModel};
use crate::module::{Module, Type};
use crate::reflect::{Descriptor, DescriptorType, EntryPoint, StageVariable};
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::{Limit, LimitKind, limit_table as max};

const COMPONENTS_PER_LOCATION: u64 = 4;

/// Each limit on the descriptors of a stage, with the types that count against it.
pub(in crate::requirements) static PER_STAGE: [(&LimitKind, &[DescriptorType]); 6] = {
    use DescriptorType as D;
    [
        (&max::SAMPLERS, &[D::Sampler, D::CombinedImageSampler]),
        (&max::UNIFORM_BUFFERS, &[D::UniformBuffer]),
        (&max::STORAGE_BUFFERS, &[D::StorageBuffer]),
        (&max::SAMPLED_IMAGES, &[D::SampledImage, D::CombinedImageSampler, D::UniformTexelBuffer]),
        (&max::STORAGE_IMAGES, &[D::StorageImage, D::StorageTexelBuffer]),
        (&max::INPUT_ATTACHMENTS, &[D::InputAttachment]),
    ]
};

/// The limits on a workgroup's x, y and z, and on their product.
pub(in crate::requirements) type SizeLimits = [&'static LimitKind; 4];

pub(in crate::requirements) static COMPUTE_SIZE: SizeLimits =
    [&max::COMPUTE_X, &max::COMPUTE_Y, &max::COMPUTE_Z, &max::COMPUTE_INVOCATIONS];
static TASK_SIZE: SizeLimits = [&max::TASK_X, &max::TASK_Y, &max::TASK_Z, &max::TASK_INVOCATIONS];
static MESH_SIZE: SizeLimits = [&max::MESH_X, &max::MESH_Y, &max::MESH_Z, &max::MESH_INVOCATIONS];

impl Scan<'_> {
    /// `descriptors` are in the order of their bindings.
    pub(super) fn entry_point_limits(&mut self, entry_point: &EntryPoint, descriptors: &[&Descriptor]) {
        self.current = entry_point.instruction;
        self.workgroup_limits(entry_point);
        for (kind, types) in PER_STAGE {
            self.descriptor_limit(kind, types, descriptors, 0);
        }
        self.location_limits(entry_point);
        self.mode_limits(entry_point);
        if let Some((variable, range)) = entry_point.push_constant.zip(entry_point.push_constant_range) {
            self.book_to_variable(variable);
            let has_heaps = !self.module.reflection().heaps.is_empty();
            let kind = if has_heaps { &max::PUSH_DATA } else { &max::PUSH_CONSTANTS };
            self.limit(kind, range.offset.saturating_add(range.size));
        }
        if let Some(last) = descriptors.last() {
            self.book_to_variable(last.id);
            self.limit(&max::SETS, u64::from(last.set) + 1);
        }
    }

    pub(in crate::requirements) fn limit(&mut self, kind: &'static LimitKind, needed: u64) {
        Limit::new(kind, needed, self.current).add_to(&mut self.limits);
    }

    fn workgroup_limits(&mut self, entry_point: &EntryPoint) {
        let (size, memory) = match entry_point.execution_model {
            ExecutionModel::GLCompute => (&COMPUTE_SIZE, &max::COMPUTE_MEMORY),
            ExecutionModel::TaskEXT => (&TASK_SIZE, &max::TASK_MEMORY),
            ExecutionModel::MeshEXT => (&MESH_SIZE, &max::MESH_MEMORY),
            _ => return,
        };
        self.size_limits(size, entry_point.workgroup_size.unwrap_or_default());
        self.limit(memory, entry_point.workgroup_memory_size.unwrap_or(0));
    }

    pub(in crate::requirements) fn size_limits(&mut self, kinds: &SizeLimits, size: [u32; 3]) {
        let [x, y, z] = size.map(u64::from);
        for (kind, needed) in kinds.iter().zip([x, y, z, (x * y).saturating_mul(z)]) {
            self.limit(kind, needed);
        }
    }

    /// An unbounded array has at least one element, and the aliases of a binding add none.
    pub(in crate::requirements) fn descriptor_limit(
        &mut self,
        kind: &'static LimitKind,
        types: &[DescriptorType],
        descriptors: &[&Descriptor],
        others: u64,
    ) {
        let (mut limit, mut largest) = (Limit::new(kind, others, self.current), 0);
        for aliases in descriptors.chunk_by(|one, next| (one.set, one.binding) == (next.set, next.binding)) {
            let mut most = 0;
            for alias in aliases.iter().filter(|alias| types.contains(&alias.descriptor_type)) {
                most = alias.count.unwrap_or(1).max(most);
                // It is the largest binding that a host would move to a set for update after bind.
                if most > largest {
                    (largest, limit.raised_by) = (most, alias.descriptor_type.update_after_bind());
                }
            }
            limit.needed = limit.needed.saturating_add(most);
        }
        limit.add_to(&mut self.limits);
    }

    fn location_limits(&mut self, EntryPoint { execution_model, inputs, outputs, .. }: &EntryPoint) {
        match *execution_model {
            ExecutionModel::Vertex => {
                self.limit(&max::VERTEX_INPUTS, location_end(inputs));
                self.component_limit(&max::VERTEX_OUTPUTS, outputs, true);
            }
            ExecutionModel::Fragment => {
                self.component_limit(&max::FRAGMENT_INPUTS, inputs, false);
                self.limit(&max::FRAGMENT_OUTPUTS, location_end(outputs));
            }
            _ => {}
        }
    }

    /// 06272. What counts is the last location, however many before it are free, and the built-ins after it.
    pub(in crate::requirements) fn component_limit(
        &mut self,
        kind: &'static LimitKind,
        variables: &[StageVariable],
        are_outputs: bool,
    ) {
        let (mut end, mut built_ins) = (0, 0_u64);
        for variable in variables.iter().filter(|variable| !variable.patch) {
            if let Some(location) = variable.location {
                let filled = u64::from(variable.component) + u64::from(variable.component_count);
                let spare = filled.next_multiple_of(COMPONENTS_PER_LOCATION) - filled;
                let locations = u64::from(location) + u64::from(variable.location_count);
                end = (locations * COMPONENTS_PER_LOCATION).saturating_sub(spare).max(end);
            } else if is_passed_on(variable, are_outputs) {
                built_ins = built_ins.saturating_add(components(self.module, variable));
            }
        }
        let whole_locations = location_end(variables) * COMPONENTS_PER_LOCATION;
        self.limit(kind, end.saturating_add(built_ins).max(whole_locations));
    }

    fn mode_limits(&mut self, entry_point: &EntryPoint) {
        use ExecutionModel as M;
        for declared in &entry_point.execution_modes {
            let kind = match (declared.mode, entry_point.execution_model) {
                (ExecutionMode::OutputVertices, M::Geometry) => &max::GEOMETRY_VERTICES,
                (ExecutionMode::Invocations, M::Geometry) => &max::GEOMETRY_INVOCATIONS,
                (ExecutionMode::OutputVertices, M::TessellationControl | M::TessellationEvaluation) => {
                    &max::PATCH_SIZE
                }
                (ExecutionMode::OutputVertices, M::MeshEXT) => &max::MESH_VERTICES,
                (ExecutionMode::OutputPrimitivesEXT, M::MeshEXT) => &max::MESH_PRIMITIVES,
                _ => continue,
            };
            self.current = declared.instruction;
            self.limit(kind, declared.number().into());
        }
    }
}

fn location_end(variables: &[StageVariable]) -> u64 {
    let end = |it: &StageVariable| Some(u64::from(it.location?) + u64::from(it.location_count));
    variables.iter().filter_map(end).max().unwrap_or(0)
}

/// Whether it is a built-in that goes from stage to stage with each vertex, as `InvocationId` does not.
pub(in crate::requirements) fn is_passed_on(variable: &StageVariable, is_output: bool) -> bool {
    match variable.built_in {
        Some(BuiltIn::ClipDistance | BuiltIn::CullDistance) => true,
        Some(BuiltIn::TessLevelInner | BuiltIn::TessLevelOuter) | None => false,
        Some(BuiltIn::PrimitiveCountNV | BuiltIn::PrimitiveIndicesNV) => false,
        Some(built_in) => !built_in.is_primitive_indices() && (is_output || variable.arrayed),
    }
}

/// The 32-bit components that a variable fills.
pub(in crate::requirements) fn components(module: &Module, variable: &StageVariable) -> u64 {
    let each = u64::from(variable.component_count);
    let vectors = match module.get_type(variable.type_id) {
        _ if variable.built_in.is_none() => {
            u64::from(variable.location_count) / each.div_ceil(COMPONENTS_PER_LOCATION).max(1)
        }
        Some(Type::Array { length, .. }) => module.constant_u32(length).unwrap_or(1).into(),
        _ => 1,
    };
    each * vectors
}
