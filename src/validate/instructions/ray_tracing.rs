//! Ray tracing pipelines, ray queries and hit objects.

use super::expect::*;
use super::facts::Shapes;
use super::shaders::stages;
use super::subject::Subject;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{ExecutionModel as Model, Op, StorageClass as In};
use crate::validate::stages::Requirement;

const TRACING: Requirement = stages(
    |stage| matches!(stage.model, Model::RayGenerationKHR | Model::ClosestHitKHR | Model::MissKHR),
    "the RayGenerationKHR, ClosestHitKHR or MissKHR stage",
);
const CALLING: Requirement = stages(
    |stage| (TRACING.holds)(stage) || stage.model == Model::CallableKHR,
    "the RayGenerationKHR, ClosestHitKHR, MissKHR or CallableKHR stage",
);
const GENERATION: Requirement =
    stages(|stage| stage.model == Model::RayGenerationKHR, "the RayGenerationKHR stage");
const INTERSECTION: Requirement =
    stages(|stage| stage.model == Model::IntersectionKHR, "the IntersectionKHR stage");
const ANY_HIT: Requirement = stages(|stage| stage.model == Model::AnyHitKHR, "the AnyHitKHR stage");

const SCENE: Expect = declared_by(Op::TypeAccelerationStructureKHR);
const QUERY: Expect = pointer_to(&declared_by(Op::TypeRayQueryKHR), &[]);
/// Whether the candidate or the committed intersection is meant.
const WHICH: Expect = INT32.constant();
const HIT_NV: Expect = pointer_to(&declared_by(Op::TypeHitObjectNV), &[]);
const HIT: Expect = pointer_to(&declared_by(Op::TypeHitObjectEXT), &[]);
const PAYLOAD: Expect = pointer_in(&[In::RayPayloadKHR, In::IncomingRayPayloadKHR]).variable();
const CALLABLE_DATA: Expect = pointer_in(&[In::CallableDataKHR, In::IncomingCallableDataKHR]).variable();
const ATTRIBUTES_NV: Expect = pointer_in(&[In::HitObjectAttributeNV]).variable();
const ATTRIBUTES: Expect = pointer_in(&[In::HitObjectAttributeEXT]).variable();
const I: Expect = INT32;
const U: Expect = UINT32;
const F: Expect = FLOAT32;
const VEC3: Expect = FLOAT32.vector_of(&[3]);
const TRANSFORM: Expect = FLOAT32.shaped(Shapes::MATRIX).counted(&[4]);

signatures! { Op:
    TraceRayKHR (SCENE, I, I, I, I, I, VEC3, F, VEC3, F, PAYLOAD), only_in(TRACING);
    TraceRayMotionNV (SCENE, I, I, I, I, I, VEC3, F, VEC3, F, F, PAYLOAD), advisory();
    TraceNV (SCENE, I, I, I, I, I, VEC3, F, VEC3, F, I), advisory();
    TraceMotionNV (SCENE, I, I, I, I, I, VEC3, F, VEC3, F, F, I), advisory();
    ExecuteCallableKHR (U, CALLABLE_DATA), only_in(CALLING);
    ExecuteCallableNV (I, I), advisory();
    ReportIntersectionKHR (F, U) -> BOOL, only_in(INTERSECTION);
    IgnoreIntersectionKHR | TerminateRayKHR (), only_in(ANY_HIT);
    ConvertUToAccelerationStructureKHR (UINTS) -> SCENE, then(|subject| {
        let [address] = subject.values()?;
        address.is(matches!((address.ty.width, address.ty.count), (64, Some(1)) | (32, Some(2))), "uint64_t or uvec2")
    });
    FetchMicroTriangleVertexPositionNV (SCENE, I, I, I, I.vector_of(&[2])) -> VEC3, advisory();
    FetchMicroTriangleVertexBarycentricNV (SCENE, I, I, I, I.vector_of(&[2])) -> F.vector_of(&[2]), advisory();

    RayQueryInitializeKHR (QUERY, SCENE, I, I, VEC3, F, VEC3, F);
    RayQueryTerminateKHR | RayQueryConfirmIntersectionKHR | RayQueryGenerateIntersectionKHR (QUERY, F);
    RayQueryProceedKHR | RayQueryGetIntersectionCandidateAABBOpaqueKHR | RayQueryGetIntersectionFrontFaceKHR
        | RayQueryIsSphereHitNV | RayQueryIsLSSHitNV (QUERY, WHICH) -> BOOL;
    RayQueryGetRayTMinKHR | RayQueryGetIntersectionTKHR | RayQueryGetIntersectionSphereRadiusNV
        | RayQueryGetIntersectionLSSHitValueNV (QUERY, WHICH) -> F;
    RayQueryGetRayFlagsKHR | RayQueryGetIntersectionTypeKHR | RayQueryGetIntersectionInstanceCustomIndexKHR
        | RayQueryGetIntersectionInstanceIdKHR | RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR
        | RayQueryGetIntersectionGeometryIndexKHR | RayQueryGetIntersectionPrimitiveIndexKHR
        | RayQueryGetIntersectionClusterIdNV (QUERY, WHICH) -> I;
    RayQueryGetWorldRayDirectionKHR | RayQueryGetWorldRayOriginKHR | RayQueryGetIntersectionObjectRayDirectionKHR
        | RayQueryGetIntersectionObjectRayOriginKHR | RayQueryGetIntersectionSpherePositionNV (QUERY, WHICH) -> VEC3;
    RayQueryGetIntersectionBarycentricsKHR (QUERY, WHICH) -> F.vector_of(&[2]);
    RayQueryGetIntersectionObjectToWorldKHR | RayQueryGetIntersectionWorldToObjectKHR (QUERY, WHICH) -> TRANSFORM,
        then(check_transform);
    RayQueryGetIntersectionTriangleVertexPositionsKHR (QUERY, WHICH) -> array_of(&VEC3, &[3]);
    RayQueryGetIntersectionLSSPositionsNV (QUERY, WHICH) -> array_of(&VEC3, &[2]);
    RayQueryGetIntersectionLSSRadiiNV (QUERY, WHICH) -> array_of(&F, &[2]);

    HitObjectTraceRayNV (HIT_NV, SCENE, I, U, U, U, U, VEC3, F, VEC3, F, PAYLOAD), only_in(TRACING);
    HitObjectTraceRayMotionNV (HIT_NV, SCENE, I, U, U, U, U, VEC3, F, VEC3, F, F, PAYLOAD), only_in(TRACING);
    HitObjectRecordHitNV (HIT_NV, SCENE, I, I, I, U, U, U, VEC3, F, VEC3, F, ATTRIBUTES_NV), only_in(TRACING);
    HitObjectRecordHitMotionNV (HIT_NV, SCENE, I, I, I, U, U, U, VEC3, F, VEC3, F, F, ATTRIBUTES_NV), advisory();
    HitObjectRecordHitWithIndexNV (HIT_NV, SCENE, I, I, I, U, U, VEC3, F, VEC3, F, ATTRIBUTES_NV), only_in(TRACING);
    HitObjectRecordHitWithIndexMotionNV (HIT_NV, SCENE, I, I, I, U, U, VEC3, F, VEC3, F, F, ATTRIBUTES_NV), advisory();
    HitObjectRecordEmptyNV | HitObjectRecordMissNV (HIT_NV, U, VEC3, F, VEC3, F), only_in(TRACING);
    HitObjectRecordMissMotionNV (HIT_NV, U, VEC3, F, VEC3, F, F), advisory();
    HitObjectExecuteShaderNV (HIT_NV, PAYLOAD), only_in(TRACING);
    HitObjectGetAttributesNV (HIT_NV, ATTRIBUTES_NV), only_in(TRACING);
    HitObjectIsEmptyNV | HitObjectIsHitNV | HitObjectIsMissNV | HitObjectIsSphereHitNV | HitObjectIsLSSHitNV (HIT_NV)
        -> BOOL, only_in(TRACING);
    HitObjectGetHitKindNV | HitObjectGetPrimitiveIndexNV | HitObjectGetGeometryIndexNV | HitObjectGetInstanceIdNV
        | HitObjectGetInstanceCustomIndexNV | HitObjectGetShaderBindingTableRecordIndexNV | HitObjectGetClusterIdNV
        (HIT_NV) -> I, only_in(TRACING);
    HitObjectGetCurrentTimeNV | HitObjectGetRayTMaxNV | HitObjectGetRayTMinNV | HitObjectGetSphereRadiusNV (HIT_NV)
        -> F, only_in(TRACING);
    HitObjectGetObjectRayOriginNV | HitObjectGetObjectRayDirectionNV | HitObjectGetWorldRayOriginNV
        | HitObjectGetWorldRayDirectionNV | HitObjectGetSpherePositionNV (HIT_NV) -> VEC3, only_in(TRACING);
    HitObjectGetObjectToWorldNV | HitObjectGetWorldToObjectNV (HIT_NV) -> TRANSFORM, only_in(TRACING), then(check_transform);
    HitObjectGetShaderRecordBufferHandleNV (HIT_NV) -> I.vector_of(&[2]), only_in(TRACING);
    HitObjectGetLSSPositionsNV (HIT_NV) -> array_of(&VEC3, &[2]), only_in(TRACING);
    HitObjectGetLSSRadiiNV (HIT_NV) -> array_of(&F, &[2]), only_in(TRACING);
    ReorderThreadWithHitObjectNV (HIT_NV, I, I), only_in(GENERATION), then(check_hint::<1>);
    ReorderThreadWithHintNV | ReorderThreadWithHintEXT (I, I), only_in(GENERATION);

    HitObjectTraceRayEXT (HIT, SCENE, I, U, U, U, U, VEC3, F, VEC3, F, PAYLOAD), only_in(TRACING);
    HitObjectTraceRayMotionEXT (HIT, SCENE, I, U, U, U, U, VEC3, F, VEC3, F, F, PAYLOAD), only_in(TRACING);
    HitObjectTraceReorderExecuteEXT (HIT, SCENE, I, U, U, U, U, VEC3, F, VEC3, F, PAYLOAD, I, I), only_in(GENERATION),
        then(check_hint::<12>);
    HitObjectTraceMotionReorderExecuteEXT (HIT, SCENE, I, U, U, U, U, VEC3, F, VEC3, F, F, PAYLOAD, I, I),
        only_in(GENERATION), then(check_hint::<13>);
    HitObjectReorderExecuteShaderEXT (HIT, PAYLOAD, I, I), only_in(GENERATION), then(check_hint::<2>);
    ReorderThreadWithHitObjectEXT (HIT, I, I), only_in(GENERATION), then(check_hint::<1>);
    HitObjectRecordFromQueryEXT (HIT, QUERY, I, ATTRIBUTES), only_in(TRACING);
    HitObjectRecordEmptyEXT | HitObjectSetShaderBindingTableRecordIndexEXT | HitObjectRecordMissEXT
        | HitObjectRecordMissMotionEXT (HIT, I, U, VEC3, F, VEC3, F, F), only_in(TRACING);
    HitObjectExecuteShaderEXT (HIT, PAYLOAD), only_in(TRACING);
    HitObjectGetAttributesEXT (HIT, ATTRIBUTES), only_in(TRACING);
    HitObjectIsEmptyEXT | HitObjectIsHitEXT | HitObjectIsMissEXT (HIT) -> BOOL, only_in(TRACING);
    HitObjectGetHitKindEXT | HitObjectGetPrimitiveIndexEXT | HitObjectGetGeometryIndexEXT | HitObjectGetInstanceIdEXT
        | HitObjectGetInstanceCustomIndexEXT | HitObjectGetShaderBindingTableRecordIndexEXT | HitObjectGetRayFlagsEXT
        (HIT) -> I, only_in(TRACING);
    HitObjectGetCurrentTimeEXT | HitObjectGetRayTMaxEXT | HitObjectGetRayTMinEXT (HIT) -> F, only_in(TRACING);
    HitObjectGetObjectRayOriginEXT | HitObjectGetObjectRayDirectionEXT | HitObjectGetWorldRayOriginEXT
        | HitObjectGetWorldRayDirectionEXT (HIT) -> VEC3, only_in(TRACING);
    HitObjectGetObjectToWorldEXT | HitObjectGetWorldToObjectEXT (HIT) -> TRANSFORM, only_in(TRACING), then(check_transform);
    HitObjectGetShaderRecordBufferHandleEXT (HIT) -> I.vector_of(&[2]), only_in(TRACING);
    HitObjectGetIntersectionTriangleVertexPositionsEXT (HIT) -> array_of(&VEC3, &[3]), only_in(TRACING);
}

fn check_transform(subject: &Subject) -> Option<()> {
    let result = subject.result()?;
    result.is(result.ty.element()?.may_have(3), "mat4x3")
}

/// The optional hint follows `REQUIRED` operands, and comes with its number of bits.
fn check_hint<const REQUIRED: usize>(subject: &Subject) -> Option<()> {
    let is_paired = subject.all_operands().len() != REQUIRED + 1;
    subject.ensure(&rules::ARGUMENT_COUNT, is_paired, "has a Hint, and so needs Bits too")
}
