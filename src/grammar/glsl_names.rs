//! What GLSL calls the built-in variables.

use super::{BuiltIn, ExecutionModel};

impl BuiltIn {
    /// `input_of` is the stage that reads it, if it is an input. What GLSL lacks is named in the same way.
    pub(crate) fn glsl_name(self, input_of: Option<ExecutionModel>) -> String {
        let stem = match self {
            Self::PrimitiveId if input_of == Some(ExecutionModel::Geometry) => "PrimitiveIDIn",
            Self::SampleMask if input_of.is_some() => "SampleMaskIn",
            Self::PatchVertices => "PatchVerticesIn",
            Self::SubgroupLocalInvocationId => "SubgroupInvocationID",
            Self::DrawIndex => "DrawID",
            Self::FragStencilRefEXT => "FragStencilRefARB",
            Self::FullyCoveredEXT => "FragFullyCoveredNV",
            Self::BaryCoordNoPerspKHR => "BaryCoordNoPerspEXT",
            Self::RayTminKHR => "RayTminEXT",
            Self::RayGeometryIndexKHR => "GeometryIndexEXT",
            Self::LaunchIdKHR => "LaunchIDEXT",
            _ => {
                let own = self.to_string().replace("Workgroup", "WorkGroup").replace("KHR", "EXT");
                return own
                    .strip_suffix("Id")
                    .map_or_else(|| format!("gl_{own}"), |stem| format!("gl_{stem}ID"));
            }
        };
        format!("gl_{stem}")
    }
}
