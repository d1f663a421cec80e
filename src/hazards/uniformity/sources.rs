//! Where differences between invocations come from: inputs, built-ins, shared memory and some instructions.

use super::graph::{Node, Uniformity};
use super::stages::Stages;
use super::values::{Value, Values};
use crate::binary::{Id, Instruction, InstructionIndex, TypeId, views};
use crate::grammar::{
    AmdGcnShader, BuiltIn, Class, Decoration, Dim, GroupOperation, Kind, Op, Scope, StorageClass,
};
use crate::module::{Module, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    /// What a variable or a pointer leads to.
    Memory(Id),
    /// The instruction's own result.
    Operation,
}

/// What a load finds in memory that is not the invocation's own, at an address that is uniform.
pub(super) fn content(
    module: &Module,
    values: &mut Values,
    root: Id,
    path: &[u32],
    stages: Stages,
    at: InstructionIndex,
) -> Value {
    let value = |values: &mut Values, uniformity| {
        let node = values.graph.source(Source::Memory(root), uniformity, at);
        values.fresh(node)
    };
    let class = module.storage_class(root).unwrap_or(StorageClass::UniformConstant);
    if matches!(class, StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::PushConstant) {
        return values.fresh(Node::UNIFORM);
    }
    let decoration = |kind| {
        let of_member = || module.member_decoration(module.pointee(root)?, *path.first()?, kind);
        module.decoration(root, kind).or_else(of_member)
    };
    let uniformity = match decoration(Decoration::BuiltIn).and_then(|found| found.value()).map(BuiltIn) {
        Some(built_in @ (BuiltIn::LocalInvocationId | BuiltIn::GlobalInvocationId)) => {
            let narrow = if built_in == BuiltIn::LocalInvocationId {
                Uniformity::Uniform
            } else {
                Uniformity::Workgroup
            };
            let of_axis = |axis| if stages.is_wide(axis) { Uniformity::Divergent } else { narrow };
            let vector = values.build(3, &mut |values, axis| value(values, of_axis(axis)));
            return values.part_at(vector, path);
        }
        Some(built_in) => of_built_in(built_in),
        None => match class {
            StorageClass::Input if is_per_primitive(decoration) => Uniformity::Quad,
            StorageClass::Workgroup
            | StorageClass::TaskPayloadWorkgroupEXT
            | StorageClass::NodePayloadAMDX => Uniformity::Workgroup,
            StorageClass::Input
            | StorageClass::TileImageEXT
            | StorageClass::RayPayloadKHR
            | StorageClass::IncomingRayPayloadKHR
            | StorageClass::CallableDataKHR
            | StorageClass::IncomingCallableDataKHR
            | StorageClass::HitAttributeKHR
            | StorageClass::HitObjectAttributeNV
            | StorageClass::HitObjectAttributeEXT => Uniformity::Divergent,
            _ => Uniformity::Uniform,
        },
    };
    value(values, uniformity)
}

/// A quad lies within one primitive.
fn is_per_primitive<T>(decoration: impl Fn(Decoration) -> Option<T>) -> bool {
    [Decoration::Flat, Decoration::PerPrimitiveEXT, Decoration::PerVertexKHR]
        .into_iter()
        .any(|kind| decoration(kind).is_some())
}

fn of_built_in(built_in: BuiltIn) -> Uniformity {
    use BuiltIn as B;
    match built_in {
        B::NumWorkgroups | B::WorkDim | B::GlobalSize | B::GlobalOffset | B::EnqueuedWorkgroupSize => {
            Uniformity::Uniform
        }
        B::SubgroupSize | B::SubgroupMaxSize | B::NumEnqueuedSubgroups | B::PatchVertices => {
            Uniformity::Uniform
        }
        B::BaseVertex | B::BaseInstance | B::DrawIndex | B::DeviceIndex | B::ViewIndex => Uniformity::Uniform,
        B::LaunchSizeKHR | B::MeshViewCountNV | B::MeshViewIndicesNV => Uniformity::Uniform,
        B::SamplerHeapEXT | B::ResourceHeapEXT | B::TileDimensionQCOM | B::TileApronSizeQCOM => {
            Uniformity::Uniform
        }
        B::WarpsPerSMNV | B::SMCountNV | B::CoreCountARM | B::CoreMaxIDARM | B::WarpMaxIDARM => {
            Uniformity::Uniform
        }
        B::WorkgroupId | B::WorkgroupSize | B::NumSubgroups | B::TileOffsetQCOM => Uniformity::Workgroup,
        B::ShaderIndexAMDX | B::RemainingRecursionLevelsAMDX => Uniformity::Workgroup,
        B::SubgroupId | B::WarpIDNV | B::SMIDNV | B::CoreIDARM | B::WarpIDARM => Uniformity::Subgroup,
        B::PrimitiveId | B::Layer | B::ViewportIndex | B::FrontFacing => Uniformity::Quad,
        B::ShadingRateKHR | B::FragSizeEXT | B::FragInvocationCountEXT => Uniformity::Quad,
        _ => Uniformity::Divergent,
    }
}

/// How the uniformity of a result comes about.
pub(super) enum Behaviour {
    /// It is that of the least uniform operand.
    Follows,
    /// The same, but a subgroup always agrees on it.
    Shares,
    /// It is another invocation's value.
    Picks { value: Id, invocation: Id },
    /// The operands have no say.
    Is(Source, Uniformity),
}

views! {
    Shuffle = GroupNonUniformShuffle | GroupNonUniformBroadcast { execution: Id, value: Id, invocation: Id }
    PlainShuffle = SubgroupReadInvocationKHR | SubgroupShuffleINTEL { value: Id, invocation: Id }
}

pub(super) fn behaviour(module: &Module, instruction: Instruction) -> Behaviour {
    let is = |uniformity| Behaviour::Is(Source::Operation, uniformity);
    let opcode = instruction.opcode();
    match opcode {
        Op::AtomicLoad => Behaviour::Follows,
        Op::DPdxCoarse | Op::DPdyCoarse | Op::FwidthCoarse => is(Uniformity::Quad),
        Op::ReadClockKHR | Op::IsHelperInvocationEXT | Op::ReportIntersectionKHR => is(Uniformity::Divergent),
        Op::ColorAttachmentReadEXT | Op::DepthAttachmentReadEXT | Op::StencilAttachmentReadEXT => {
            is(Uniformity::Divergent)
        }
        Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixLoadNV | Op::CooperativeMatrixLoadTensorNV => {
            is(Uniformity::Divergent)
        }
        Op::ImageRead if reads_attachment(module, instruction) => is(Uniformity::Divergent),
        Op::ExtInst => match module.extended_instruction(instruction) {
            Some((Kind::AmdShaderBallot, _)) => is(Uniformity::Divergent),
            Some((Kind::AmdGcnShader, number)) if AmdGcnShader(number) == AmdGcnShader::TimeAMD => {
                is(Uniformity::Divergent)
            }
            _ => Behaviour::Follows,
        },
        _ => match opcode.class() {
            Class::Atomic | Class::Pipe => is(Uniformity::Divergent),
            Class::Group | Class::NonUniform => of_group_operation(module, instruction),
            _ => Behaviour::Follows,
        },
    }
}

fn reads_attachment(module: &Module, read: Instruction) -> bool {
    let image = read.view().and_then(|views::Unary { operand }| module.value_type(operand));
    matches!(image, Some(Type::Image(image)) if image.dim == Dim::SubpassData)
}

fn of_group_operation(module: &Module, instruction: Instruction) -> Behaviour {
    let is = |uniformity| Behaviour::Is(Source::Operation, uniformity);
    if let Some(Shuffle { value, invocation, .. }) = instruction.view() {
        return Behaviour::Picks { value, invocation };
    }
    if let Some(PlainShuffle { value, invocation }) = instruction.view() {
        return Behaviour::Picks { value, invocation };
    }
    let group = execution_scope(module, instruction).unwrap_or(Uniformity::Subgroup);
    let operation = first_word_of_kind(module, instruction, Kind::GroupOperation).map(GroupOperation);
    match (instruction.opcode(), operation) {
        (_, Some(GroupOperation::ClusteredReduce)) => {
            let size = instruction
                .view::<views::GroupArithmetic>()
                .and_then(|found| module.fixed_u32(found.cluster_size?));
            is(if size >= Some(4) { Uniformity::Quad } else { Uniformity::Divergent })
        }
        (_, Some(operation)) if operation != GroupOperation::Reduce => is(Uniformity::Divergent),
        (
            Op::GroupNonUniformQuadBroadcast | Op::GroupNonUniformQuadAllKHR | Op::GroupNonUniformQuadAnyKHR,
            _,
        ) => is(Uniformity::Quad),
        // These only look at a ballot, or move values between invocations.
        (Op::GroupNonUniformBallotBitExtract | Op::GroupNonUniformBallotBitCount, _)
        | (Op::GroupNonUniformBallotFindLSB | Op::GroupNonUniformBallotFindMSB, _)
        | (
            Op::GroupNonUniformShuffleXor | Op::GroupNonUniformShuffleUp | Op::GroupNonUniformShuffleDown,
            _,
        )
        | (Op::GroupNonUniformQuadSwap | Op::GroupNonUniformRotateKHR | Op::SubgroupShuffleXorINTEL, _) => {
            Behaviour::Follows
        }
        _ if group == Uniformity::Workgroup => is(group),
        // These count the invocations that take part, so equal operands do not make equal results.
        (Op::GroupNonUniformBallot | Op::SubgroupBallotKHR, _)
        | (
            Op::GroupNonUniformIAdd
            | Op::GroupNonUniformFAdd
            | Op::GroupNonUniformIMul
            | Op::GroupNonUniformFMul,
            _,
        )
        | (Op::GroupNonUniformBitwiseXor | Op::GroupNonUniformLogicalXor, _) => is(group),
        (_, Some(_))
        | (Op::GroupNonUniformAll | Op::GroupNonUniformAny | Op::GroupNonUniformAllEqual, _)
        | (Op::SubgroupAllKHR | Op::SubgroupAnyKHR | Op::SubgroupAllEqualKHR, _)
        | (Op::GroupAll | Op::GroupAny | Op::GroupBroadcast, _)
        | (Op::GroupNonUniformBroadcastFirst | Op::SubgroupFirstInvocationKHR, _) => Behaviour::Shares,
        _ => is(Uniformity::Divergent),
    }
}

/// The invocations that take part in a barrier or a group operation.
pub(super) fn execution_scope(module: &Module, instruction: Instruction) -> Option<Uniformity> {
    group_of(module, Id(first_word_of_kind(module, instruction, Kind::IdScope)?))
}

fn first_word_of_kind(module: &Module, instruction: Instruction, kind: Kind) -> Option<u32> {
    let operand =
        module.operands(instruction).find(|operand| operand.spec.is_some_and(|spec| spec.kind == kind))?;
    operand.words.first().copied()
}

/// The invocations that hold a cooperative matrix together.
pub(super) fn matrix_scope(module: &Module, matrix: TypeId) -> Option<Uniformity> {
    group_of(module, module.definition(matrix)?.view::<views::TypeCooperativeMatrix>()?.scope.into())
}

fn group_of(module: &Module, scope: Id) -> Option<Uniformity> {
    match Scope(module.constant_u32(scope)?) {
        Scope::Workgroup => Some(Uniformity::Workgroup),
        Scope::Subgroup => Some(Uniformity::Subgroup),
        _ => None,
    }
}
