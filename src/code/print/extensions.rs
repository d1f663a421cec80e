//! `#version`, and the extensions that the code needs.

use rustc_hash::FxHashSet;

use super::blocks::{Packing, is_uniform_buffer};
use super::{Printer, Role};
use crate::binary::{Id, Instruction, TypeId, views};
use crate::code::Context;
use crate::code::lift::Lifter;
use crate::code::plan::GlobalVariable;
use crate::grammar::{Capability, Decoration, Dim, ImageFormat, Kind, MemoryModel, Op, StorageClass};
use crate::module::Type;
use crate::number::{FloatFormat, NumberFormat};
use crate::reflect::{LayoutRule, Layouts};

const ARITHMETIC_TYPES: &str = "EXT_shader_explicit_arithmetic_types";
const SCOPES: &str = "KHR_memory_scope_semantics";

/// Without their `GL_`.
fn for_capability(capability: Capability) -> &'static [&'static str] {
    use Capability as C;
    match capability {
        C::Int64Atomics => &["EXT_shader_atomic_int64"],
        C::Int64ImageEXT => &["EXT_shader_image_int64"],
        C::AtomicFloat32AddEXT | C::AtomicFloat64AddEXT => &["EXT_shader_atomic_float"],
        C::AtomicFloat16AddEXT
        | C::AtomicFloat16MinMaxEXT
        | C::AtomicFloat32MinMaxEXT
        | C::AtomicFloat64MinMaxEXT => &["EXT_shader_atomic_float2"],
        C::StorageBuffer16BitAccess
        | C::UniformAndStorageBuffer16BitAccess
        | C::StoragePushConstant16
        | C::StorageInputOutput16 => &["EXT_shader_16bit_storage"],
        C::StorageBuffer8BitAccess | C::UniformAndStorageBuffer8BitAccess | C::StoragePushConstant8 => {
            &["EXT_shader_8bit_storage"]
        }
        C::SparseResidency => &["ARB_sparse_texture2"],
        C::MinLod => &["ARB_sparse_texture_clamp"],
        C::MultiView => &["EXT_multiview"],
        C::DeviceGroup => &["EXT_device_group"],
        C::ShaderViewportIndexLayerEXT | C::ShaderLayer | C::ShaderViewportIndex => {
            &["ARB_shader_viewport_layer_array"]
        }
        C::StencilExportEXT => &["ARB_shader_stencil_export"],
        C::SampleMaskPostDepthCoverage => &["ARB_post_depth_coverage"],
        C::ShaderNonUniform | C::RuntimeDescriptorArray => &["EXT_nonuniform_qualifier"],
        C::DemoteToHelperInvocation => &["EXT_demote_to_helper_invocation"],
        C::FragmentBarycentricKHR => &["EXT_fragment_shader_barycentric"],
        C::FragmentShadingRateKHR => &["EXT_fragment_shading_rate"],
        C::FragmentDensityEXT => &["EXT_fragment_invocation_density"],
        C::FragmentFullyCoveredEXT => &["NV_conservative_raster_underestimation"],
        C::FragmentShaderPixelInterlockEXT | C::FragmentShaderSampleInterlockEXT => {
            &["ARB_fragment_shader_interlock"]
        }
        C::ComputeDerivativeGroupQuadsKHR | C::ComputeDerivativeGroupLinearKHR => {
            &["NV_compute_shader_derivatives"]
        }
        C::ShaderClockKHR => &["ARB_shader_clock", "EXT_shader_realtime_clock"],
        C::WorkgroupMemoryExplicitLayoutKHR => &["EXT_shared_memory_block"],
        C::MeshShadingEXT => &["EXT_mesh_shader"],
        C::RayTracingKHR | C::RayTracingNV => &["EXT_ray_tracing"],
        C::RayQueryKHR => &["EXT_ray_query"],
        C::RayTracingPositionFetchKHR | C::RayQueryPositionFetchKHR => &["EXT_ray_tracing_position_fetch"],
        C::CooperativeMatrixKHR => &["KHR_cooperative_matrix", SCOPES],
        C::GroupNonUniform => &["KHR_shader_subgroup_basic"],
        C::GroupNonUniformVote => &["KHR_shader_subgroup_vote"],
        C::GroupNonUniformArithmetic => &["KHR_shader_subgroup_arithmetic"],
        C::GroupNonUniformBallot => &["KHR_shader_subgroup_ballot"],
        C::GroupNonUniformShuffle => &["KHR_shader_subgroup_shuffle"],
        C::GroupNonUniformShuffleRelative => &["KHR_shader_subgroup_shuffle_relative"],
        C::GroupNonUniformClustered => &["KHR_shader_subgroup_clustered"],
        C::GroupNonUniformQuad => &["KHR_shader_subgroup_quad"],
        C::GroupNonUniformRotateKHR => &["KHR_shader_subgroup_rotate"],
        _ => &[],
    }
}

fn for_type(context: Context, layouts: &Layouts, id: Id) -> Vec<&'static str> {
    let Some(found) = context.module.get_type(id) else { return Vec::new() };
    match (found, found.number_format()) {
        (_, Some(NumberFormat::Float(FloatFormat::BFloat16))) => vec!["EXT_bfloat16"],
        (_, Some(NumberFormat::Float(FloatFormat::E4M3))) => vec!["EXT_float_e4m3"],
        (_, Some(NumberFormat::Float(FloatFormat::E5M2))) => vec!["EXT_float_e5m2"],
        (_, Some(format)) if format.width() != 32 && format != NumberFormat::Float(FloatFormat::Double) => {
            vec![ARITHMETIC_TYPES]
        }
        (Type::Pointer { pointee: Some(pointee), .. }, _) if context.plan.has_name(id) => {
            let is_scalar = Packing::of(layouts, pointee, false).rule == LayoutRule::Scalar;
            let needed = ["EXT_buffer_reference", "EXT_buffer_reference_uvec2", ARITHMETIC_TYPES];
            needed.into_iter().chain(is_scalar.then_some("EXT_scalar_block_layout")).collect()
        }
        _ => Vec::new(),
    }
}

fn for_variable(context: Context, layouts: &Layouts, id: Id, variable: &GlobalVariable) -> Vec<&'static str> {
    let module = context.module;
    let rule = Packing::of_variable(layouts, variable).map(|packing| packing.rule);
    let image = context.image_type(context.innermost(variable.value_type));
    let is_unformatted = image.is_some_and(|image| {
        image.sampled == 2 && image.format == ImageFormat::Unknown && image.dim != Dim::SubpassData
    });
    let is_initialized = module.variable(id).is_some_and(|found| found.initializer.is_some());
    let needs = [
        (
            rule == Some(LayoutRule::Scalar)
                || rule == Some(LayoutRule::Std430) && is_uniform_buffer(variable),
            "EXT_scalar_block_layout",
        ),
        (
            is_unformatted && module.decoration(id, Decoration::NonReadable).is_none(),
            "EXT_shader_image_load_formatted",
        ),
        (
            matches!(variable.value_type.declaration(module), Some(Type::RuntimeArray { .. })),
            "EXT_nonuniform_qualifier",
        ),
        (is_initialized && variable.storage_class == StorageClass::Workgroup, "EXT_null_initializer"),
    ];
    needs.into_iter().filter_map(|(is_needed, name)| is_needed.then_some(name)).collect()
}

fn for_declaration(context: Context, layouts: &Layouts, instruction: Instruction) -> Vec<&'static str> {
    let module = context.module;
    match (instruction.opcode(), instruction.operand_words()) {
        (Op::Capability, &[capability]) => for_capability(Capability(capability)).into(),
        (Op::ExtInstImport, _) => match instruction
            .view()
            .and_then(|views::ExtInstImport { name }| Kind::imported_as(&name.decode()))
        {
            Some(Kind::DebugPrintf) => vec!["EXT_debug_printf"],
            Some(Kind::AmdTrinaryMinMax) => vec!["AMD_shader_trinary_minmax"],
            _ => Vec::new(),
        },
        (Op::Variable, &[_, id, ..]) => context
            .plan
            .variable(Id(id))
            .map_or(Vec::new(), |variable| for_variable(context, layouts, Id(id), variable)),
        (Op::ConstantNull, &[type_id, _]) if context.plan.survey.is_used(instruction) => {
            let is_long = matches!(
                module.get_type(TypeId(Id(type_id))),
                Some(Type::Array { .. } | Type::Struct { .. })
            ) && Lifter::new(context).initializer(instruction).operands.is_empty();
            is_long.then_some("EXT_null_initializer").into_iter().collect()
        }
        (_, &[id, ..]) if instruction.result_id() == Some(Id(id)) => for_type(context, layouts, Id(id)),
        _ => Vec::new(),
    }
}

impl Printer<'_> {
    pub(super) fn directive(&mut self, name: &str, rest: &str) {
        self.write(Role::Keyword, name);
        self.end_with(format!(" {rest}").trim_end());
    }

    pub(super) fn directives(&mut self, layouts: &Layouts) {
        let (context, survey) = (self.context, &self.context.plan.survey);
        let model = context
            .module
            .global_instructions()
            .find_map(|found| Some((found.key(), found.view::<views::MemoryModel>()?.memory)));
        let has_vulkan_model = model.is_some_and(|(_, memory)| memory == MemoryModel::Vulkan);
        self.origin = model.map(|(instruction, _)| instruction);
        self.directive("#version", "460");
        let declared = context.module.global_instructions().flat_map(|instruction| {
            for_declaration(context, layouts, instruction)
                .into_iter()
                .map(move |name| (name, Some(instruction.key())))
        });
        let by_use = [
            (survey.names_scopes || has_vulkan_model, SCOPES),
            (survey.compares_in_layers, "EXT_texture_shadow_lod"),
            (survey.has_bare_textures, "EXT_samplerless_texture_functions"),
        ];
        let mut listed = FxHashSet::default();
        for (name, origin) in declared
            .chain(by_use.into_iter().filter_map(|(is_needed, name)| is_needed.then_some((name, None))))
        {
            if listed.insert(name) {
                self.at(origin, |printer| printer.directive("#extension", &format!("GL_{name} : require")));
            }
        }
        if has_vulkan_model {
            self.directive("#pragma", "use_vulkan_memory_model");
        }
    }
}
