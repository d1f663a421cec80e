//! What depends on the stage of an entry point, and on what that entry point uses.

use crate::binary::VariableId;
use crate::grammar::{BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel};
use crate::module::IdMap;
use crate::reflect::{Descriptor, DescriptorType, EntryPoint, Reflection, StageVariable};
use crate::requirements::demand::{Strength, Subject};
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::registry::Member;

const EARLY_LAYER: &[Capability] = &[Capability::ShaderLayer, Capability::ShaderViewportIndexLayerEXT];
const EARLY_VIEWPORT: &[Capability] =
    &[Capability::ShaderViewportIndex, Capability::ShaderViewportIndexLayerEXT];

impl Scan<'_> {
    pub(in crate::requirements) fn stages(&mut self, reflection: &Reflection) {
        let mut indexes = IdMap::default();
        for (descriptor, index) in reflection.descriptors.iter().zip(0..) {
            indexes.insert(descriptor.id.into(), index);
        }
        let descriptor = |&id: &VariableId| reflection.descriptors.get(indexes.get(id.into())? as usize);
        for entry_point in &reflection.entry_points {
            let model = entry_point.execution_model;
            let descriptors: Vec<_> = entry_point.descriptors.iter().filter_map(descriptor).collect();
            self.stores(model, &descriptors);
            for variable in entry_point.inputs.iter().chain(&entry_point.outputs) {
                self.built_in(model, variable);
            }
            self.mesh_derivatives(entry_point);
            self.entry_point_limits(entry_point, &descriptors);
        }
        self.subgroup_stages(&reflection.entry_points);
    }

    pub(super) fn book_to_variable(&mut self, id: VariableId) {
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

    fn built_in(&mut self, model: ExecutionModel, variable: &StageVariable) {
        use {Capability as C, ExecutionModel as M};
        let Some(built_in) = variable.built_in.filter(|_| variable.used) else { return };
        self.book_to_variable(variable.id);
        let cause = built_in.entry().map_or("", |entry| entry.name());
        let (strength, subject) = match (built_in, model) {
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

    /// 10153
    fn mesh_derivatives(&mut self, entry_point: &EntryPoint) {
        use ExecutionMode as M;
        for declared in &entry_point.execution_modes {
            if matches!(declared.mode, M::DerivativeGroupLinearKHR | M::DerivativeGroupQuadsKHR)
                && entry_point.execution_model != ExecutionModel::GLCompute
            {
                self.current = declared.instruction;
                let cause = "derivatives in a mesh or task stage";
                self.require_member(Member::meshAndTaskShaderDerivatives, cause);
            }
        }
    }
}
