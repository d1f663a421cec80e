//! The limits of a device that a module can exceed.

use super::registry::Member;
use super::{Alternative, Need};
use crate::grammar::Version;
use crate::requirements::Instructions;

/// A limit, and what the specification's table "Required Limits" guarantees of it.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::requirements) struct LimitKind {
    pub member: Member,
    /// A higher limit that applies in its place to sets that are laid out for update after bind.
    pub raised: Option<Member>,
    /// What is counted, in words that fit after the number.
    unit: &'static str,
    guaranteed: u16,
    guaranteed_since_1_4: u16,
}

/// How much of a limit a module needs.
#[derive(Clone, Copy, Debug)]
pub(in crate::requirements) struct Limit {
    pub kind: &'static LimitKind,
    /// The axis of a workgroup's size.
    pub element: Option<u32>,
    pub needed: u64,
    pub instruction: Option<u32>,
}

const fn kind(member: Member, unit: &'static str, guaranteed: u16, guaranteed_since_1_4: u16) -> LimitKind {
    LimitKind { member, raised: None, unit, guaranteed, guaranteed_since_1_4 }
}

const fn raised(kind: LimitKind, raised: Member) -> LimitKind {
    LimitKind { raised: Some(raised), ..kind }
}

/// The limits on the workgroups of one stage.
pub(in crate::requirements) struct WorkgroupLimits {
    /// Along x and y.
    pub width: LimitKind,
    /// Along z.
    pub depth: LimitKind,
    pub invocations: LimitKind,
    pub memory: LimitKind,
}

const SIZE: &str = "invocations along one axis of a workgroup";
const INVOCATIONS: &str = "invocations in a workgroup";
const MEMORY: &str = "bytes of workgroup memory";

impl WorkgroupLimits {
    pub const COMPUTE: Self = Self {
        width: kind(Member::maxComputeWorkGroupSize, SIZE, 128, 256),
        depth: kind(Member::maxComputeWorkGroupSize, SIZE, 64, 64),
        invocations: kind(Member::maxComputeWorkGroupInvocations, INVOCATIONS, 128, 256),
        memory: kind(Member::maxComputeSharedMemorySize, MEMORY, 16384, 16384),
    };
    pub const TASK: Self = Self {
        width: kind(Member::maxTaskWorkGroupSize, SIZE, 128, 128),
        depth: kind(Member::maxTaskWorkGroupSize, SIZE, 128, 128),
        invocations: kind(Member::maxTaskWorkGroupInvocations, INVOCATIONS, 128, 128),
        memory: kind(Member::maxTaskSharedMemorySize, MEMORY, 32768, 32768),
    };
    pub const MESH: Self = Self {
        width: kind(Member::maxMeshWorkGroupSize, SIZE, 128, 128),
        depth: kind(Member::maxMeshWorkGroupSize, SIZE, 128, 128),
        invocations: kind(Member::maxMeshWorkGroupInvocations, INVOCATIONS, 128, 128),
        memory: kind(Member::maxMeshSharedMemorySize, MEMORY, 28672, 28672),
    };
}

impl LimitKind {
    pub const PUSH_CONSTANTS: Self = kind(Member::maxPushConstantsSize, "bytes of push constants", 128, 256);
    pub const SETS: Self = kind(Member::maxBoundDescriptorSets, "descriptor sets", 4, 7);
    pub const GEOMETRY_VERTICES: Self = kind(Member::maxGeometryOutputVertices, "output vertices", 256, 256);
    pub const GEOMETRY_INVOCATIONS: Self = kind(Member::maxGeometryShaderInvocations, "invocations", 32, 32);
    pub const PATCH_SIZE: Self = kind(Member::maxTessellationPatchSize, "vertices in a patch", 32, 32);
    pub const MESH_VERTICES: Self = kind(Member::maxMeshOutputVertices, "output vertices", 256, 256);
    pub const MESH_PRIMITIVES: Self = kind(Member::maxMeshOutputPrimitives, "output primitives", 256, 256);
    pub const VERTEX_INPUTS: Self = kind(Member::maxVertexInputAttributes, "input locations", 16, 16);
    pub const VERTEX_OUTPUTS: Self = kind(Member::maxVertexOutputComponents, "output components", 64, 64);
    pub const FRAGMENT_INPUTS: Self = kind(Member::maxFragmentInputComponents, "input components", 64, 64);
    pub const FRAGMENT_OUTPUTS: Self = kind(Member::maxFragmentOutputAttachments, "output locations", 4, 4);

    pub const SAMPLERS: Self = raised(
        kind(Member::maxPerStageDescriptorSamplers, "samplers in a stage", 16, 16),
        Member::maxPerStageDescriptorUpdateAfterBindSamplers,
    );
    pub const UNIFORM_BUFFERS: Self = raised(
        kind(Member::maxPerStageDescriptorUniformBuffers, "uniform buffers in a stage", 12, 15),
        Member::maxPerStageDescriptorUpdateAfterBindUniformBuffers,
    );
    pub const STORAGE_BUFFERS: Self = raised(
        kind(Member::maxPerStageDescriptorStorageBuffers, "storage buffers in a stage", 4, 4),
        Member::maxPerStageDescriptorUpdateAfterBindStorageBuffers,
    );
    pub const SAMPLED_IMAGES: Self = raised(
        kind(Member::maxPerStageDescriptorSampledImages, "sampled images in a stage", 16, 16),
        Member::maxPerStageDescriptorUpdateAfterBindSampledImages,
    );
    pub const STORAGE_IMAGES: Self = raised(
        kind(Member::maxPerStageDescriptorStorageImages, "storage images in a stage", 4, 4),
        Member::maxPerStageDescriptorUpdateAfterBindStorageImages,
    );
    pub const INPUT_ATTACHMENTS: Self = raised(
        kind(Member::maxPerStageDescriptorInputAttachments, "input attachments", 4, 4),
        Member::maxPerStageDescriptorUpdateAfterBindInputAttachments,
    );
}

impl Limit {
    /// Keeps the highest of each kind.
    pub fn add_to(self, limits: &mut Vec<Limit>) {
        match limits.iter_mut().find(|it| it.kind.member == self.kind.member && it.element == self.element) {
            Some(known) if known.needed < self.needed => *known = self,
            Some(_) => {}
            None => limits.push(self),
        }
    }

    pub fn exceeds_guarantee(&self, version: Version) -> bool {
        let LimitKind { guaranteed, guaranteed_since_1_4, .. } = *self.kind;
        self.needed > u64::from(if version < Version::new(1, 4) { guaranteed } else { guaranteed_since_1_4 })
    }

    pub fn to_need(self) -> Need {
        let homes = [self.kind.member].into_iter().chain(self.kind.raised).flat_map(Member::homes);
        let at_least = |&home| Alternative {
            minimum: Some(self.needed.try_into().unwrap_or(u32::MAX)),
            element: self.element,
            ..Alternative::of_home(home)
        };
        let instructions = Instructions::new(self.instruction.as_slice(), 1);
        Need::new(format!("{} {}", self.needed, self.kind.unit), homes.map(at_least).collect(), instructions)
    }
}
