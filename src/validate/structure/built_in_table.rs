//! What Vulkan asks of each built-in ("Built-In Variables"). The numbers are those of the VUIDs.

use super::built_in_shapes::{Scalar, Shape};
use super::interfaces::{RAY_STAGES, WORKGROUP_STAGES};
use crate::grammar::{BuiltIn as B, ExecutionModel as M, StorageClass as S};

/// The storage classes that some stages allow, or all if none is named.
pub type Classes = (&'static [M], &'static [S], u32);

#[derive(Clone, Copy)]
pub struct Row {
    pub built_in: B,
    /// Every stage if none is named.
    pub stages: (&'static [M], u32),
    pub classes: [Classes; 3],
    pub shape: (Shape, u32),
}

const BOOL: Shape = Shape::Of(Scalar::Bool, 1);
const INT: Shape = Shape::Of(Scalar::Int, 1);
const INT2: Shape = Shape::Of(Scalar::Int, 2);
const INT3: Shape = Shape::Of(Scalar::Int, 3);
const INT4: Shape = Shape::Of(Scalar::Int, 4);
const INTS: Shape = Shape::Array(&INT, None);
const FLOAT: Shape = Shape::Of(Scalar::Float, 1);
const FLOAT2: Shape = Shape::Of(Scalar::Float, 2);
const FLOAT3: Shape = Shape::Of(Scalar::Float, 3);
const FLOAT4: Shape = Shape::Of(Scalar::Float, 4);
const FLOATS: Shape = Shape::Array(&FLOAT, None);

const IN: &[S] = &[S::Input];
const OUT: &[S] = &[S::Output];
const BOTH: &[S] = &[S::Input, S::Output];
const UNUSED: Classes = (&[], &[], 0);

const ALL: &[M] = &[];
const VERTEX: &[M] = &[M::Vertex];
const FRAGMENT: &[M] = &[M::Fragment];
const MESH_EXT: &[M] = &[M::MeshEXT];
const MESH_NV: &[M] = &[M::MeshNV];
const TILED: &[M] = &[M::Fragment, M::GLCompute];
const TESSELLATION: &[M] = &[M::TessellationControl, M::TessellationEvaluation];
const HIT: &[M] = &[M::AnyHitKHR, M::ClosestHitKHR];
const OBJECT: &[M] = &[M::IntersectionKHR, M::AnyHitKHR, M::ClosestHitKHR];
const RAY: &[M] = &[M::IntersectionKHR, M::AnyHitKHR, M::ClosestHitKHR, M::MissKHR];
/// The stages that make vertices, and those that pass them on.
const SOURCES: &[M] = &[M::Vertex, M::MeshEXT, M::MeshNV];
const RELAYS: &[M] = &[M::TessellationControl, M::TessellationEvaluation, M::Geometry];
const LAST_BEFORE_FRAGMENT: &[M] =
    &[M::Vertex, M::TessellationEvaluation, M::Geometry, M::MeshEXT, M::MeshNV];
const LAYERED: &[M] =
    &[M::Vertex, M::TessellationEvaluation, M::Geometry, M::MeshEXT, M::MeshNV, M::Fragment];
const GRAPHICS: &[M] = &[
    M::Vertex,
    M::TessellationControl,
    M::TessellationEvaluation,
    M::Geometry,
    M::MeshNV,
    M::MeshEXT,
    M::Fragment,
];
const BEFORE_FRAGMENT: &[M] = GRAPHICS.split_at(6).0;
const BEFORE_FRAGMENT_NV: &[M] = GRAPHICS.split_at(5).0;
#[rustfmt::skip]
const WITH_PRIMITIVES: &[M] = &[
    M::TessellationControl, M::TessellationEvaluation, M::Fragment, M::IntersectionKHR, M::AnyHitKHR, M::ClosestHitKHR,
    M::Geometry, M::MeshEXT, M::MeshNV,
];

/// Most built-ins have three VUIDs in a row: stage, storage class and type. One that every stage has lacks the first.
const fn row(built_in: B, first: u32, stages: &'static [M], classes: &'static [S], shape: Shape) -> Row {
    let second = if stages.is_empty() { first } else { first + 1 };
    Row {
        built_in,
        stages: (stages, first),
        classes: [(ALL, classes, second), UNUSED, UNUSED],
        shape: (shape, second + 1),
    }
}

/// The storage class depends on the stage. The VUID of the type follows the last of those.
const fn varying(built_in: B, first: u32, stages: &'static [M], classes: [Classes; 3], shape: Shape) -> Row {
    let last = if classes[2].2 == 0 { classes[1].2 } else { classes[2].2 };
    Row { built_in, stages: (stages, first), classes, shape: (shape, last + 1) }
}

const fn typed(row: Row, number: u32) -> Row {
    Row { shape: (row.shape.0, number), ..row }
}

#[rustfmt::skip]
pub static ENFORCED: &[Row] = &[
    varying(B::Position, 4318, BEFORE_FRAGMENT, [(SOURCES, OUT, 4319), (ALL, BOTH, 4320), UNUSED], FLOAT4),
    varying(B::PointSize, 4314, BEFORE_FRAGMENT, [(SOURCES, OUT, 4315), (ALL, BOTH, 4316), UNUSED], FLOAT),
    varying(B::ClipDistance, 4187, GRAPHICS, [(SOURCES, OUT, 4188), (FRAGMENT, IN, 4189), (ALL, BOTH, 4190)], FLOATS),
    varying(B::CullDistance, 4196, GRAPHICS, [(SOURCES, OUT, 4197), (FRAGMENT, IN, 4198), (ALL, BOTH, 4199)], FLOATS),
    varying(B::Layer, 4272, LAYERED, [(LAST_BEFORE_FRAGMENT, OUT, 4274), (FRAGMENT, IN, 4275), UNUSED], INT),
    varying(B::ViewportIndex, 4404, LAYERED, [(LAST_BEFORE_FRAGMENT, OUT, 4406), (FRAGMENT, IN, 4407), UNUSED], INT),
    typed(varying(B::PrimitiveId, 4330, WITH_PRIMITIVES,
        [(WITH_PRIMITIVES.split_at(6).0, IN, 4334), (&[M::MeshEXT, M::MeshNV], OUT, 4336), (ALL, BOTH, 4335)], INT), 4337),
    varying(B::TessLevelOuter, 4390, TESSELLATION,
        [(&[M::TessellationControl], OUT, 4391), (&[M::TessellationEvaluation], IN, 4392), UNUSED], Shape::Array(&FLOAT, Some(4))),
    varying(B::TessLevelInner, 4394, TESSELLATION,
        [(&[M::TessellationControl], OUT, 4395), (&[M::TessellationEvaluation], IN, 4396), UNUSED], Shape::Array(&FLOAT, Some(2))),
    row(B::PrimitiveShadingRateKHR, 4484, &[M::Vertex, M::Geometry, M::MeshEXT, M::MeshNV], OUT, INT),

    row(B::BaseInstance, 4181, VERTEX, IN, INT),
    row(B::BaseVertex, 4184, VERTEX, IN, INT),
    row(B::InstanceIndex, 4263, VERTEX, IN, INT),
    row(B::VertexIndex, 4398, VERTEX, IN, INT),
    row(B::DrawIndex, 4207, &[M::Vertex, M::MeshEXT, M::TaskEXT, M::MeshNV, M::TaskNV], IN, INT),
    row(B::ViewIndex, 4401, GRAPHICS, IN, INT),
    row(B::InvocationId, 4257, &[M::TessellationControl, M::Geometry], IN, INT),
    row(B::PatchVertices, 4308, TESSELLATION, IN, INT),
    row(B::TessCoord, 4387, &[M::TessellationEvaluation], IN, FLOAT3),

    row(B::BaryCoordKHR, 4154, FRAGMENT, IN, FLOAT3),
    row(B::BaryCoordNoPerspKHR, 4160, FRAGMENT, IN, FLOAT3),
    row(B::FragCoord, 4210, FRAGMENT, IN, FLOAT4),
    row(B::FragDepth, 4213, FRAGMENT, OUT, FLOAT),
    row(B::FragInvocationCountEXT, 4217, FRAGMENT, IN, INT),
    row(B::FragSizeEXT, 4220, FRAGMENT, IN, INT2),
    row(B::FragStencilRefEXT, 4223, FRAGMENT, OUT, INT),
    row(B::FrontFacing, 4229, FRAGMENT, IN, BOOL),
    row(B::FullyCoveredEXT, 4232, FRAGMENT, IN, BOOL),
    row(B::HelperInvocation, 4239, FRAGMENT, IN, BOOL),
    row(B::PointCoord, 4311, FRAGMENT, IN, FLOAT2),
    row(B::SampleId, 4354, FRAGMENT, IN, INT),
    row(B::SampleMask, 4357, FRAGMENT, BOTH, INTS),
    row(B::SamplePosition, 4360, FRAGMENT, IN, FLOAT2),
    row(B::ShadingRateKHR, 4490, FRAGMENT, IN, INT),

    row(B::GlobalInvocationId, 4236, WORKGROUP_STAGES, IN, INT3),
    row(B::LocalInvocationId, 4281, WORKGROUP_STAGES, IN, INT3),
    row(B::LocalInvocationIndex, 4284, WORKGROUP_STAGES, IN, INT),
    row(B::NumSubgroups, 4293, WORKGROUP_STAGES, IN, INT),
    row(B::NumWorkgroups, 4296, WORKGROUP_STAGES, IN, INT3),
    row(B::SubgroupId, 4367, WORKGROUP_STAGES, IN, INT),
    row(B::WorkgroupId, 4422, WORKGROUP_STAGES, IN, INT3),
    row(B::WorkgroupSize, 4425, WORKGROUP_STAGES, IN, INT3),

    row(B::DeviceIndex, 4205, ALL, IN, INT),
    row(B::SubgroupEqMask, 4370, ALL, IN, INT4),
    row(B::SubgroupGeMask, 4372, ALL, IN, INT4),
    row(B::SubgroupGtMask, 4374, ALL, IN, INT4),
    row(B::SubgroupLeMask, 4376, ALL, IN, INT4),
    row(B::SubgroupLtMask, 4378, ALL, IN, INT4),
    row(B::SubgroupLocalInvocationId, 4380, ALL, IN, INT),
    row(B::SubgroupSize, 4382, ALL, IN, INT),
    row(B::SMCountNV, 4363, ALL, IN, INT),
    row(B::SMIDNV, 4365, ALL, IN, INT),
    row(B::WarpsPerSMNV, 4418, ALL, IN, INT),
    row(B::WarpIDNV, 4420, ALL, IN, INT),
    row(B::CoreCountARM, 7595, ALL, IN, INT),
    row(B::CoreMaxIDARM, 7597, ALL, IN, INT),
    row(B::CoreIDARM, 7599, ALL, IN, INT),
    row(B::WarpMaxIDARM, 7601, ALL, IN, INT),
    row(B::WarpIDARM, 7603, ALL, IN, INT),

    row(B::CullPrimitiveEXT, 7034, MESH_EXT, OUT, BOOL),
    varying(B::PrimitivePointIndicesEXT, 7041, MESH_EXT, [UNUSED, (ALL, OUT, 7043), UNUSED], INTS),
    varying(B::PrimitiveLineIndicesEXT, 7047, MESH_EXT, [UNUSED, (ALL, OUT, 7049), UNUSED], Shape::Array(&INT2, None)),
    varying(B::PrimitiveTriangleIndicesEXT, 7053, MESH_EXT, [UNUSED, (ALL, OUT, 7055), UNUSED], Shape::Array(&INT3, None)),

    row(B::LaunchIdKHR, 4266, RAY_STAGES, IN, INT3),
    row(B::LaunchSizeKHR, 4269, RAY_STAGES, IN, INT3),
    row(B::CullMaskKHR, 6735, RAY, IN, INT),
    row(B::IncomingRayFlagsKHR, 4248, RAY, IN, INT),
    row(B::RayTmaxKHR, 4348, RAY, IN, FLOAT),
    row(B::RayTminKHR, 4351, RAY, IN, FLOAT),
    row(B::WorldRayDirectionKHR, 4428, RAY, IN, FLOAT3),
    row(B::WorldRayOriginKHR, 4431, RAY, IN, FLOAT3),
    row(B::InstanceCustomIndexKHR, 4251, OBJECT, IN, INT),
    row(B::InstanceId, 4254, OBJECT, IN, INT),
    row(B::ObjectRayDirectionKHR, 4299, OBJECT, IN, FLOAT3),
    row(B::ObjectRayOriginKHR, 4302, OBJECT, IN, FLOAT3),
    row(B::ObjectToWorldKHR, 4305, OBJECT, IN, Shape::Transform),
    row(B::RayGeometryIndexKHR, 4345, OBJECT, IN, INT),
    row(B::WorldToObjectKHR, 4434, OBJECT, IN, Shape::Transform),
    row(B::HitKindKHR, 4242, HIT, IN, INT),
    row(B::HitTNV, 4245, HIT, IN, FLOAT),
    row(B::HitTriangleVertexPositionsKHR, 8747, HIT, IN, Shape::Array(&FLOAT3, Some(3))),
];

/// spirv-val lets these pass whatever they look like, so their findings are warnings.
#[rustfmt::skip]
pub static ADVISED: &[Row] = &[
    row(B::SamplerHeapEXT, 11239, ALL, &[S::UniformConstant], Shape::Any),
    row(B::ResourceHeapEXT, 11241, ALL, &[S::UniformConstant], Shape::Any),
    row(B::BaryCoordNoPerspAMD, 4157, FRAGMENT, IN, FLOAT2),
    // Vulkan says three components, where the extension and every compiler have two.
    row(B::BaryCoordNoPerspCentroidAMD, 4163, FRAGMENT, IN, FLOAT2),
    row(B::BaryCoordNoPerspSampleAMD, 4166, FRAGMENT, IN, FLOAT2),
    row(B::BaryCoordPullModelAMD, 4169, FRAGMENT, IN, FLOAT3),
    row(B::BaryCoordSmoothAMD, 4172, FRAGMENT, IN, FLOAT2),
    row(B::BaryCoordSmoothCentroidAMD, 4175, FRAGMENT, IN, FLOAT2),
    row(B::BaryCoordSmoothSampleAMD, 4178, FRAGMENT, IN, FLOAT2),
    row(B::TileOffsetQCOM, 10626, TILED, IN, INT2),
    row(B::TileDimensionQCOM, 10629, TILED, IN, INT2),
    row(B::TileApronSizeQCOM, 10632, TILED, IN, INT2),
    row(B::ShaderIndexAMDX, 9175, ALL, IN, INT),

    varying(B::PositionPerViewNV, 4322, BEFORE_FRAGMENT_NV, [(SOURCES, OUT, 4323), (RELAYS, BOTH, 4324), UNUSED],
        Shape::Array(&FLOAT4, None)),
    row(B::ViewportMaskNV, 4409, &[M::Vertex, M::TessellationEvaluation, M::Geometry, M::MeshNV], OUT, INTS),
    row(B::ViewportMaskPerViewNV, 4412, BEFORE_FRAGMENT_NV, OUT, INTS),
    typed(row(B::ClipDistancePerViewNV, 4192, MESH_NV, OUT, Shape::Array(&FLOATS, None)), 4195),
    typed(row(B::CullDistancePerViewNV, 4201, MESH_NV, OUT, Shape::Array(&FLOATS, None)), 4204),
    typed(row(B::LayerPerViewNV, 4277, MESH_NV, OUT, INTS), 4280),
    row(B::MeshViewCountNV, 4287, &[M::MeshNV, M::TaskNV], IN, INT),
    row(B::MeshViewIndicesNV, 4290, &[M::MeshNV, M::TaskNV], IN, INTS),
    row(B::PrimitiveCountNV, 4327, MESH_NV, OUT, INT),
    row(B::PrimitiveIndicesNV, 4338, MESH_NV, OUT, INTS),
    row(B::TaskCountNV, 4384, &[M::TaskNV], OUT, INT),

    row(B::CurrentRayTimeNV, 4942, RAY, IN, FLOAT),
    row(B::HitIsSphereNV, 10513, HIT, IN, BOOL),
    row(B::HitIsLSSNV, 10516, HIT, IN, BOOL),
    row(B::HitSpherePositionNV, 10519, HIT, IN, FLOAT3),
    row(B::HitSphereRadiusNV, 10522, HIT, IN, FLOAT),
    row(B::HitLSSPositionsNV, 10525, HIT, IN, Shape::Array(&FLOAT3, Some(2))),
    row(B::HitLSSRadiiNV, 10528, HIT, IN, Shape::Array(&FLOAT, Some(2))),
    row(B::ClusterIDNV, 10531, HIT, IN, INT),
];

/// The built-ins that a mesh shader writes for each primitive, with the VUIDs that ask for `PerPrimitiveEXT`
/// and for the type. Those for the length of its array, and of its block's array, are `length` and the next.
pub struct PerPrimitive {
    pub built_in: B,
    pub decoration: u32,
    pub shape: u32,
    pub length: u32,
}

pub static PER_PRIMITIVE: [PerPrimitive; 5] = [
    PerPrimitive { built_in: B::CullPrimitiveEXT, decoration: 7038, shape: 7036, length: 10589 },
    PerPrimitive { built_in: B::Layer, decoration: 7039, shape: 10592, length: 10593 },
    PerPrimitive { built_in: B::PrimitiveId, decoration: 7040, shape: 10595, length: 10596 },
    PerPrimitive { built_in: B::PrimitiveShadingRateKHR, decoration: 7059, shape: 10598, length: 10599 },
    PerPrimitive { built_in: B::ViewportIndex, decoration: 7060, shape: 10601, length: 10602 },
];
