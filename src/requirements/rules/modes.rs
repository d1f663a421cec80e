//! The head of a module: capabilities, extensions, imports, execution modes and decorations.

use super::{ByWidth, for_width};
use crate::binary::{Id, Instruction, TypeId, views};
use crate::grammar::{
    BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, FPFastMathMode, Kind, Op, StorageClass,
    Version,
};
use crate::module::Type;
use crate::requirements::demand::{Strength, Subject, VulkanSubject};
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::registry::Member;

/// The extensions whose specifications ask for a later SPIR-V than 1.0, with its minor number.
const EXTENSION_VERSIONS: &[(&str, u8, Strength)] = &[
    ("SPV_KHR_vulkan_memory_model", 3, Strength::Firm),
    ("SPV_QCOM_cooperative_matrix_conversion", 3, Strength::Firm),
    ("SPV_EXT_mesh_shader", 4, Strength::Firm),
    ("SPV_EXT_shader_invocation_reorder", 4, Strength::Firm),
    ("SPV_KHR_workgroup_memory_explicit_layout", 4, Strength::Firm),
    ("SPV_NV_cluster_acceleration_structure", 4, Strength::Firm),
    ("SPV_NV_linear_swept_spheres", 4, Strength::Firm),
    ("SPV_NV_shader_invocation_reorder", 4, Strength::Firm),
    ("SPV_QCOM_image_processing", 4, Strength::Firm),
    ("SPV_QCOM_image_processing2", 4, Strength::Firm),
    ("SPV_KHR_ray_tracing", 4, Strength::Unenforced),
];

const SPECIAL_VALUES: ByWidth = [
    Member::shaderSignedZeroInfNanPreserveFloat16,
    Member::shaderSignedZeroInfNanPreserveFloat32,
    Member::shaderSignedZeroInfNanPreserveFloat64,
];
const NO_SPECIAL_VALUES: u32 = FPFastMathMode::NSZ.0 | FPFastMathMode::NotInf.0 | FPFastMathMode::NotNaN.0;
/// No arithmetic is longer, and many decorations may name one long instruction.
const FAST_MATH_WORDS: usize = 32;
/// An array of matrices is this far from its floats.
const FLOAT_DEPTH: usize = 4;

/// 06293 to 06307
const FLOAT_CONTROLS: [(ExecutionMode, ByWidth); 5] = [
    (
        ExecutionMode::DenormPreserve,
        [
            Member::shaderDenormPreserveFloat16,
            Member::shaderDenormPreserveFloat32,
            Member::shaderDenormPreserveFloat64,
        ],
    ),
    (
        ExecutionMode::DenormFlushToZero,
        [
            Member::shaderDenormFlushToZeroFloat16,
            Member::shaderDenormFlushToZeroFloat32,
            Member::shaderDenormFlushToZeroFloat64,
        ],
    ),
    (ExecutionMode::SignedZeroInfNanPreserve, SPECIAL_VALUES),
    (
        ExecutionMode::RoundingModeRTE,
        [
            Member::shaderRoundingModeRTEFloat16,
            Member::shaderRoundingModeRTEFloat32,
            Member::shaderRoundingModeRTEFloat64,
        ],
    ),
    (
        ExecutionMode::RoundingModeRTZ,
        [
            Member::shaderRoundingModeRTZFloat16,
            Member::shaderRoundingModeRTZFloat32,
            Member::shaderRoundingModeRTZFloat64,
        ],
    ),
];

/// What Vulkan says of an opcode or enumerant itself, beside its capability and extension.
pub(in crate::requirements) fn vulkan_subject(kind: Kind, value: u32) -> Option<VulkanSubject> {
    use ExecutionMode as Mode;
    let feature = match kind {
        Kind::Op => match Op(value) {
            Op::ExtInstWithForwardRefsKHR => Member::shaderRelaxedExtendedInstruction,
            Op::TerminateInvocation => Member::shaderTerminateInvocation,
            _ => return None,
        },
        // The capabilities of mesh shading ask only for the extension, and the stages for its features.
        Kind::ExecutionModel => match ExecutionModel(value) {
            ExecutionModel::MeshEXT => Member::meshShader,
            ExecutionModel::TaskEXT => Member::taskShader,
            ExecutionModel::MeshNV => Member::meshShaderNV,
            ExecutionModel::TaskNV => Member::taskShaderNV,
            _ => return None,
        },
        Kind::ExecutionMode => match Mode(value) {
            Mode::LocalSizeId => Member::maintenance4,
            Mode::MaximallyReconvergesKHR => Member::shaderMaximalReconvergence,
            Mode::SubgroupUniformControlFlowKHR => Member::shaderSubgroupUniformControlFlow,
            Mode::EarlyAndLateFragmentTestsAMD => Member::shaderEarlyAndLateFragmentTests,
            mode if (Mode::StencilRefUnchangedFrontAMD..=Mode::StencilRefLessBackAMD).contains(&mode) => {
                Member::shaderEarlyAndLateFragmentTests
            }
            Mode::Isolines => return Some(VulkanSubject::Portability(Member::tessellationIsolines)),
            Mode::PointMode => return Some(VulkanSubject::Portability(Member::tessellationPointMode)),
            Mode::OriginLowerLeft | Mode::PixelCenterInteger => return Some(VulkanSubject::Never),
            _ => return None,
        },
        Kind::BuiltIn if value == BuiltIn::VertexId.0 => return Some(VulkanSubject::Never),
        _ => return None,
    };
    Some(VulkanSubject::Member(feature))
}

impl Scan<'_> {
    #[cold]
    pub(super) fn capability(&mut self, capability: Capability) {
        match capability {
            Capability::CooperativeMatrixKHR if self.declared.has(Capability::Shader) => {
                self.require(Capability::VulkanMemoryModel, "cooperative matrices in a shader");
            }
            // VUID-VkPhysicalDeviceVariablePointersFeatures-variablePointers-01431
            Capability::VariablePointers => {
                self.require_member(Member::variablePointersStorageBuffer, "variablePointers")
            }
            // 06325
            Capability::InterpolationFunction => {
                let subject = VulkanSubject::Portability(Member::shaderSampleRateInterpolationFunctions);
                self.require_of_vulkan(subject, "interpolation functions");
            }
            _ => {}
        }
    }

    pub(super) fn extension(&mut self, instruction: Instruction) {
        let Some(name) = instruction.view().map(|views::Extension { name }| name.decode()) else { return };
        if let Some(&(name, minor, strength)) = EXTENSION_VERSIONS.iter().find(|row| row.0 == name) {
            self.demand(strength, Subject::Version(Version::new(1, minor)), name);
        }
    }

    pub(super) fn import(&mut self, instruction: Instruction) {
        let Some(name) = instruction.view().map(|views::ExtInstImport { name }| name.decode()) else {
            return;
        };
        if name.starts_with("NonSemantic.") {
            let subject = Subject::Extension("SPV_KHR_non_semantic_info", Some(Version::new(1, 6)));
            self.demand(Strength::Firm, subject, "a non-semantic instruction set");
        } else if let Some(set) = Kind::imported_as(&name).filter(|_| name.starts_with("SPV_")) {
            // The set is named after its extension, which glslang does not declare.
            self.demand(
                Strength::Unenforced,
                Subject::Extension(set.name(), None),
                "an instruction set of AMD",
            );
        }
    }

    pub(super) fn entry_rule(&mut self, kind: Kind, value: u32) {
        if let Some(subject) = vulkan_subject(kind, value) {
            let cause = match (kind, ExecutionModel(value)) {
                (Kind::ExecutionModel, ExecutionModel::MeshEXT | ExecutionModel::MeshNV) => "the mesh stage",
                (Kind::ExecutionModel, _) => "the task stage",
                _ => kind.by_value(value).map_or("", |entry| entry.name()),
            };
            self.require_of_vulkan(subject, cause);
        }
    }

    /// 10699
    pub(super) fn execution_model(&mut self, value: u32) {
        if value == ExecutionModel::Fragment.0 && self.declared.has(Capability::TileShadingQCOM) {
            self.require_member(Member::tileShadingFragmentStage, "tile shading in the fragment stage");
        }
    }

    #[inline(never)]
    pub(super) fn execution_mode(&mut self, instruction: Instruction) {
        let Some(views::ExecutionMode { mode, parameters, .. }) = instruction.view() else { return };
        match (FLOAT_CONTROLS.iter().find(|(it, _)| *it == mode), parameters) {
            (Some(&(_, properties)), &[width]) => {
                if let Some(property) = for_width(properties, width) {
                    self.require_member(property, mode.entry().map_or("", |entry| entry.name()));
                }
            }
            (_, &[type_id, flags]) if mode == ExecutionMode::FPFastMathDefault => {
                self.fast_math(Some(TypeId(Id(type_id))), self.module.constant_u32(Id(flags)).unwrap_or(0));
            }
            _ => {}
        }
    }

    /// 09559 to 09564. Fast math that does not waive signed zeros, infinities and NaNs preserves them.
    fn fast_math(&mut self, mut type_id: Option<TypeId>, flags: u32) {
        if flags & NO_SPECIAL_VALUES == NO_SPECIAL_VALUES || flags & FPFastMathMode::Fast.0 != 0 {
            return;
        }
        for _ in 0..FLOAT_DEPTH {
            let Some(outer) = type_id else { return };
            if let Some(Type::Float { width, encoding: None }) = self.module.get_type(outer)
                && let Some(property) = for_width(SPECIAL_VALUES, width)
            {
                self.require_member(property, "fast math that keeps signed zeros, infinities or NaNs");
            }
            type_id = self.module.element_type(outer, 0);
        }
    }

    #[cold]
    pub(super) fn fast_math_decoration(&mut self, instruction: Instruction) {
        let module = self.module;
        if let Some(views::Decorate { target, decoration: Decoration::FPFastMathMode, parameters: &[flags] }) =
            instruction.view()
            && let Some(operation) = module.definition(target).filter(|it| it.word_count() <= FAST_MATH_WORDS)
        {
            self.fast_math(operation.result_type(), flags);
            module.for_each_used_id(operation, &mut |id| self.fast_math(module.type_of(id), flags));
        }
    }

    #[cold]
    pub(super) fn non_writable(&mut self, instruction: Instruction) {
        if let Some(variable) =
            instruction.view().and_then(|views::Decorate { target, .. }| self.module.variable(target))
            && matches!(variable.storage_class, StorageClass::Function | StorageClass::Private)
        {
            self.require_version(Version::new(1, 4), "NonWritable on a private variable");
        }
    }
}
