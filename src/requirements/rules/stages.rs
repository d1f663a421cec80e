//! What depends on the stage of an entry point, and on what that entry point uses.

use crate::binary::VariableId;
use crate::grammar::{BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel};
use crate::module::Type;
use crate::reflect::{Descriptor, DescriptorType, EntryPoint, Reflection, StageVariable};
use crate::requirements::demand::{Strength, Subject, VulkanSubject};
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::registry::Member;

const EARLY_LAYER: &[Capability] = &[Capability::ShaderLayer, Capability::ShaderViewportIndexLayerEXT];
const EARLY_VIEWPORT: &[Capability] =
    &[Capability::ShaderViewportIndex, Capability::ShaderViewportIndexLayerEXT];

impl Scan<'_> {
    pub(in crate::requirements) fn stages(&mut self, reflection: &Reflection, entry_points: &[EntryPoint]) {
        let indexes = reflection.descriptor_indexes();
        for entry_point in entry_points {
            let model = entry_point.execution_model;
            let descriptors = reflection.descriptors_of(entry_point, &indexes);
            self.stores(model, &descriptors);
            for variable in entry_point.inputs.iter().chain(&entry_point.outputs) {
                if let Some(built_in) = variable.built_in {
                    self.built_in(model, built_in, variable);
                }
            }
            self.stage_modes(entry_point);
            self.entry_point_limits(entry_point, &descriptors);
        }
        self.subgroup_stages(entry_points);
        for loose in &reflection.loose_resources {
            let is_opaque = matches!(
                self.module.get_type(self.innermost_element(loose.type_id.into())),
                Some(Type::Image(_) | Type::Other(_))
            );
            if loose.descriptor_type == DescriptorType::Unknown && !is_opaque {
                self.book_to_variable(loose.id);
                self.require_of_vulkan(VulkanSubject::Never, "a uniform outside a block");
            }
        }
    }

    pub(in crate::requirements) fn book_to_variable(&mut self, id: VariableId) {
        self.current = self.module.definition(id).map_or(0, |definition| definition.index());
    }

    /// 06340 and 06341. What counts is the decoration, and not whether anything is stored.
    fn stores(&mut self, model: ExecutionModel, descriptors: &[&Descriptor]) {
        use {DescriptorType as D, ExecutionModel as M};
        let (feature, cause) = match model {
            M::Fragment => (Member::fragmentStoresAndAtomics, "writable storage in the fragment stage"),
            M::Vertex | M::TessellationControl | M::TessellationEvaluation | M::Geometry => (
                Member::vertexPipelineStoresAndAtomics,
                "writable storage in a vertex, tessellation or geometry stage",
            ),
            _ => return,
        };
        for descriptor in descriptors {
            if matches!(
                descriptor.descriptor_type,
                D::StorageBuffer | D::StorageImage | D::StorageTexelBuffer
            ) && !descriptor.qualifiers.contains(&Decoration::NonWritable)
            {
                self.book_to_variable(descriptor.id);
                self.require_member(feature, cause);
            }
        }
    }

    fn built_in(&mut self, model: ExecutionModel, built_in: BuiltIn, variable: &StageVariable) {
        use {Capability as C, ExecutionModel as M};
        self.book_to_variable(variable.id);
        let cause = built_in.entry().map_or("", |entry| entry.name());
        let (strength, subject) = match (built_in, model) {
            (BuiltIn::InstanceId, M::Vertex) => (Strength::Firm, Subject::Vulkan(VulkanSubject::Never)),
            _ if !variable.used => return,
            (BuiltIn::ClipDistance, _) => (Strength::Unenforced, Subject::Capability(C::ClipDistance)),
            (BuiltIn::CullDistance, _) => (Strength::Unenforced, Subject::Capability(C::CullDistance)),
            (BuiltIn::PointSize, M::Geometry) => {
                (Strength::Unenforced, Subject::Capability(C::GeometryPointSize))
            }
            (BuiltIn::PointSize, M::TessellationControl | M::TessellationEvaluation) => {
                (Strength::Unenforced, Subject::Capability(C::TessellationPointSize))
            }
            (BuiltIn::Layer, M::Vertex | M::TessellationEvaluation) => {
                (Strength::Firm, Subject::AnyCapability(EARLY_LAYER))
            }
            (BuiltIn::ViewportIndex, M::Vertex | M::TessellationEvaluation) => {
                (Strength::Firm, Subject::AnyCapability(EARLY_VIEWPORT))
            }
            (BuiltIn::PrimitiveShadingRateKHR, _) => {
                // VUID-PrimitiveShadingRateKHR-PrimitiveShadingRateKHR-12275
                if model == M::MeshEXT {
                    self.require_member(Member::primitiveFragmentShadingRateMeshShader, cause);
                }
                return self.require_member(Member::primitiveFragmentShadingRate, cause);
            }
            _ => return,
        };
        self.demand(strength, subject, cause);
    }

    /// The execution modes whose demands depend on the stage.
    fn stage_modes(&mut self, entry_point: &EntryPoint) {
        use {ExecutionMode as Mode, ExecutionModel as M};
        let model = entry_point.execution_model;
        let writes_point_size =
            || entry_point.outputs.iter().any(|it| it.used && it.built_in == Some(BuiltIn::PointSize));
        for declared in &entry_point.execution_modes {
            self.current = declared.instruction;
            match declared.mode {
                // 10153
                Mode::DerivativeGroupLinearKHR | Mode::DerivativeGroupQuadsKHR if model != M::GLCompute => {
                    self.require_member(
                        Member::meshAndTaskShaderDerivatives,
                        "derivatives in a mesh or task stage",
                    );
                }
                // 06379
                Mode::SubgroupUniformControlFlowKHR => {
                    self.subgroup_stage(model, "uniform control flow in this stage")
                }
                // 09218
                Mode::OutputPoints if matches!(model, M::MeshEXT | M::MeshNV) && !writes_point_size() => {
                    self.require_member(Member::maintenance5, "points with no PointSize");
                }
                _ => {}
            }
        }
    }
}
