//! Built-in variables by their GLSL names.

use crate::code::tree::{Sign, ValueType};
use crate::grammar::{BuiltIn, ExecutionModel};
use crate::module::AppliedDecoration;

pub(in crate::code) fn of(decoration: AppliedDecoration) -> Option<BuiltIn> {
    decoration.value().map(BuiltIn)
}

/// Whether GLSL has it in the block `gl_PerVertex`.
pub(in crate::code) fn is_in_per_vertex(built_in: BuiltIn) -> bool {
    matches!(built_in, BuiltIn::Position | BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance)
}

/// `input_of` is the stage that reads it, if it is an input. What GLSL lacks is named in the same way.
pub(crate) fn name(built_in: BuiltIn, input_of: Option<ExecutionModel>) -> String {
    let stem = match built_in {
        BuiltIn::PrimitiveId if input_of == Some(ExecutionModel::Geometry) => "PrimitiveIDIn",
        BuiltIn::SampleMask if input_of.is_some() => "SampleMaskIn",
        BuiltIn::PatchVertices => "PatchVerticesIn",
        BuiltIn::SubgroupLocalInvocationId => "SubgroupInvocationID",
        BuiltIn::DrawIndex => "DrawID",
        BuiltIn::FragStencilRefEXT => "FragStencilRefARB",
        BuiltIn::FullyCoveredEXT => "FragFullyCoveredNV",
        BuiltIn::BaryCoordNoPerspKHR => "BaryCoordNoPerspEXT",
        BuiltIn::RayTminKHR => "RayTminEXT",
        BuiltIn::RayGeometryIndexKHR => "GeometryIndexEXT",
        BuiltIn::LaunchIdKHR => "LaunchIDEXT",
        _ => {
            let own = built_in.to_string().replace("Workgroup", "WorkGroup").replace("KHR", "EXT");
            return own.strip_suffix("Id").map_or_else(|| format!("gl_{own}"), |stem| format!("gl_{stem}ID"));
        }
    };
    format!("gl_{stem}")
}

/// A module may declare an integer built-in with either sign, and GLSL has picked one.
pub(in crate::code) fn glsl_type(built_in: Option<BuiltIn>, declared: ValueType) -> ValueType {
    use BuiltIn as B;
    match built_in {
        None => declared,
        Some(
            B::VertexId
            | B::InstanceId
            | B::VertexIndex
            | B::InstanceIndex
            | B::BaseVertex
            | B::BaseInstance
            | B::DrawIndex
            | B::PrimitiveId
            | B::InvocationId
            | B::PatchVertices
            | B::Layer
            | B::ViewportIndex
            | B::ViewIndex
            | B::DeviceIndex
            | B::SampleId
            | B::SampleMask
            | B::FragStencilRefEXT
            | B::FragSizeEXT
            | B::FragInvocationCountEXT
            | B::ShadingRateKHR
            | B::PrimitiveShadingRateKHR
            | B::InstanceCustomIndexKHR
            | B::RayGeometryIndexKHR,
        ) => declared.with_sign(Sign::Signed),
        Some(_) => declared.with_sign(Sign::Unsigned),
    }
}
