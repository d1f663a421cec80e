//! What an entry point's interface, resources and execution modes take.

use rustc_hash::FxHashMap;

use super::Surveyor;
use crate::binary::views;
use crate::grammar::{BuiltIn, Capability, ExecutionMode, ExecutionModel, StorageClass};
use crate::reflect::{Access, Descriptor, DescriptorType, EntryPoint, StageVariable};
use crate::requirements::rules::limits::{COMPUTE_SIZE, PER_STAGE, components, is_passed_on};
use crate::requirements::vulkan::registry::Member;
use crate::requirements::vulkan::{LimitKind, limit_table as max};

/// The counterparts of [`PER_STAGE`] for a whole layout, which one stage can exceed too.
static PER_LAYOUT: [&LimitKind; PER_STAGE.len()] = [
    &max::ALL_SAMPLERS,
    &max::ALL_UNIFORM_BUFFERS,
    &max::ALL_STORAGE_BUFFERS,
    &max::ALL_SAMPLED_IMAGES,
    &max::ALL_STORAGE_IMAGES,
    &max::ALL_INPUT_ATTACHMENTS,
];
static OF_EXTENSIONS: [(&LimitKind, DescriptorType); 5] = [
    (&max::SCENES, DescriptorType::AccelerationStructureKhr),
    (&max::ALL_SCENES, DescriptorType::AccelerationStructureKhr),
    (&max::NV_SCENES, DescriptorType::AccelerationStructureNv),
    (&max::TENSORS, DescriptorType::TensorArm),
    (&max::ALL_TENSORS, DescriptorType::TensorArm),
];
const RESOURCES: &[DescriptorType] = &[
    DescriptorType::StorageBuffer,
    DescriptorType::StorageImage,
    DescriptorType::StorageTexelBuffer,
    DescriptorType::UniformBuffer,
    DescriptorType::UniformTexelBuffer,
    DescriptorType::SampledImage,
    DescriptorType::CombinedImageSampler,
    DescriptorType::InputAttachment,
];

/// 06289 to 06292: two modes that exclude each other, and the property that lets widths differ in them.
const INDEPENDENCE: [([ExecutionMode; 2], Member, &str); 2] = [
    (
        [ExecutionMode::DenormPreserve, ExecutionMode::DenormFlushToZero],
        Member::denormBehaviorIndependence,
        "denormal modes that differ by width",
    ),
    (
        [ExecutionMode::RoundingModeRTE, ExecutionMode::RoundingModeRTZ],
        Member::roundingModeIndependence,
        "rounding modes that differ by width",
    ),
];
const EVERY_WIDTH: &str = "VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL";
const ONLY_32_BITS: &str = "VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY";

impl Surveyor<'_> {
    pub(super) fn stages(&mut self) {
        let reflection = self.module.reflection();
        // A host must specialize a clspv kernel to the size that its source requires.
        let kernels = reflection.kernels.iter();
        let required: FxHashMap<_, _> =
            kernels.filter_map(|it| Some((it.function, it.required_workgroup_size?))).collect();
        let indexes = reflection.descriptor_indexes();
        for entry_point in self.entry_points {
            self.scan.current = entry_point.instruction;
            if let Some(&size) = required.get(&entry_point.function) {
                self.scan.size_limits(&COMPUTE_SIZE, size);
            }
            let lacks_size = entry_point.workgroup_size.is_none()
                && entry_point.mode(ExecutionMode::LocalSizeId).is_some();
            if lacks_size || entry_point.workgroup_memory_size.is_none() {
                let reason = "The size of a workgroup or of its memory cannot be worked out";
                self.survey.doubt(reason.into(), Some(entry_point.instruction));
            }
            self.resources(entry_point, &reflection.descriptors_of(entry_point, &indexes));
            self.interface(entry_point);
            self.mesh_stage(entry_point);
            self.float_controls(entry_point);
            self.tile_rate(entry_point);
            self.built_in_arrays(&entry_point.inputs);
            self.built_in_arrays(&entry_point.outputs);
            self.transform_feedback(entry_point);
            for payload in &entry_point.payloads {
                if payload.storage_class == StorageClass::HitAttributeKHR
                    && !self.scan.declared.has(Capability::RayTracingNV)
                {
                    self.scan.book_to_variable(payload.id);
                    self.scan.limit(&max::HIT_ATTRIBUTE, payload.size.unwrap_or(0));
                }
            }
        }
    }

    fn resources(&mut self, entry_point: &EntryPoint, descriptors: &[&Descriptor]) {
        for (kind, (_, types)) in PER_LAYOUT.into_iter().zip(PER_STAGE) {
            self.scan.descriptor_limit(kind, types, descriptors, 0);
        }
        for (kind, descriptor_type) in OF_EXTENSIONS {
            self.scan.descriptor_limit(kind, &[descriptor_type], descriptors, 0);
        }
        let is_fragment = entry_point.execution_model == ExecutionModel::Fragment;
        let colors = entry_point.outputs.iter().filter(|it| is_fragment && it.used);
        let attachments = location_count(colors);
        self.scan.descriptor_limit(&max::RESOURCES, RESOURCES, descriptors, attachments);
        if is_fragment {
            let access: FxHashMap<_, _> = entry_point.uses.iter().map(|it| (it.id, it.access)).collect();
            let writes = |access: &Access| access.contains(Access::WRITE) || access.contains(Access::ATOMIC);
            let written: Vec<_> =
                descriptors.iter().copied().filter(|it| access.get(&it.id).is_some_and(writes)).collect();
            self.scan.descriptor_limit(&max::FRAGMENT_WRITES, RESOURCES, &written, attachments);
        }
    }

    fn interface(&mut self, entry_point: &EntryPoint) {
        let EntryPoint { inputs, outputs, .. } = entry_point;
        let (of_inputs, of_outputs, of_all) = match entry_point.execution_model {
            ExecutionModel::TessellationControl => {
                (&max::CONTROL_INPUTS, &max::CONTROL_OUTPUTS, Some(&max::CONTROL_TOTAL))
            }
            ExecutionModel::TessellationEvaluation => {
                (&max::EVALUATION_INPUTS, &max::EVALUATION_OUTPUTS, None)
            }
            ExecutionModel::Geometry => {
                (&max::GEOMETRY_INPUTS, &max::GEOMETRY_OUTPUTS, Some(&max::GEOMETRY_TOTAL))
            }
            _ => return,
        };
        self.scan.component_limit(of_inputs, inputs, false);
        self.scan.component_limit(of_outputs, outputs, true);
        let [per_vertex, per_patch] = [false, true].map(|patch| {
            let counts =
                |it: &&StageVariable| it.patch == patch && (it.location.is_some() || is_passed_on(it, true));
            outputs.iter().filter(counts).map(|it| components(self.module, it)).fold(0, u64::saturating_add)
        });
        // A control stage may leave the size of the patch to the evaluation stage, but not that of its arrays.
        let declared = entry_point.mode(ExecutionMode::OutputVertices).map(|mode| mode.number());
        let vertices = declared.or_else(|| outputs.iter().find_map(|it| it.array_length)).unwrap_or(1);
        self.scan.limit(&max::PATCH_OUTPUTS, per_patch);
        if let Some(kind) = of_all {
            self.scan.limit(kind, per_vertex.saturating_mul(vertices.into()).saturating_add(per_patch));
        }
    }

    /// Every `gl_PerVertex` block names both distances. A device that lacks one has a limit of 0 for it.
    fn built_in_arrays(&mut self, variables: &[StageVariable]) {
        let mut distances = 0_u64;
        for variable in variables.iter().filter(|variable| variable.used) {
            let (kind, is_distance) = match variable.built_in {
                Some(BuiltIn::ClipDistance) => (&max::CLIP_DISTANCES, true),
                Some(BuiltIn::CullDistance) => (&max::CULL_DISTANCES, true),
                Some(BuiltIn::SampleMask) => (&max::SAMPLE_MASK, false),
                _ => continue,
            };
            let length = components(self.module, variable);
            self.scan.book_to_variable(variable.id);
            self.scan.limit(kind, length);
            if is_distance {
                let is_second = distances > 0;
                distances = distances.saturating_add(length);
                self.scan.limit(&max::DISTANCES, if is_second { distances } else { 0 });
            }
        }
    }

    fn float_controls(&mut self, entry_point: &EntryPoint) {
        for (modes, property, cause) in INDEPENDENCE {
            let [half, single, double] = [16, 32, 64].map(|width| {
                entry_point.execution_modes.iter().find(|it| modes.contains(&it.mode) && it.number() == width)
            });
            for (pair, flags) in [
                (half.zip(double), &[EVERY_WIDTH][..]),
                (single.zip(half.or(double)), &[EVERY_WIDTH, ONLY_32_BITS]),
            ] {
                if let Some((_, other)) = pair.filter(|(one, other)| one.mode != other.mode) {
                    self.scan.current = other.instruction;
                    self.require_flag(property, flags, cause);
                    break;
                }
            }
        }
    }

    fn tile_rate(&mut self, entry_point: &EntryPoint) {
        if let Some(rate) = entry_point.mode(ExecutionMode::TileShadingRateQCOM)
            && let Some(views::ExecutionMode { parameters: &[x, y, _], .. }) =
                self.module.instruction(rate.instruction).and_then(|it| it.view())
        {
            self.scan.current = rate.instruction;
            self.scan.limit(&max::TILE_RATE_X, x.into());
            self.scan.limit(&max::TILE_RATE_Y, y.into());
        }
    }
}

/// How many locations these variables take between them.
pub(super) fn location_count<'a>(variables: impl Iterator<Item = &'a StageVariable>) -> u64 {
    let mut spans: Vec<_> = variables.filter_map(|it| Some((it.location?, it.location_count))).collect();
    spans.sort_unstable();
    let (mut count, mut end) = (0, 0);
    for (first, length) in spans {
        let own_end = u64::from(first) + u64::from(length);
        count += own_end.saturating_sub(end.max(first.into()));
        end = own_end.max(end);
    }
    count
}
