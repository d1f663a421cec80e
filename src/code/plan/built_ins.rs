//! Built-in variables as GLSL declares them.

use crate::code::tree::{Sign, ValueType};
use crate::grammar::BuiltIn;
use crate::module::AppliedDecoration;

pub(in crate::code) fn of(decoration: AppliedDecoration) -> Option<BuiltIn> {
    decoration.value().map(BuiltIn)
}

/// Whether GLSL has it in the block `gl_PerVertex`.
pub(in crate::code) fn is_in_per_vertex(built_in: BuiltIn) -> bool {
    matches!(built_in, BuiltIn::Position | BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance)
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
