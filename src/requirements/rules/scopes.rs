//! Enumerants that are passed as ids: scopes, memory semantics, ray flags and matrix layouts.

use crate::binary::views;
use crate::binary::{Id, Instruction};
use crate::grammar::{Capability, Class, Kind, MemorySemantics, Op, OperandSpec, RayFlags, Scope};
use crate::requirements::demand::{Strength, Subject};
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::registry::Member;

const SUBGROUP_SCOPE: &[Capability] =
    &[Capability::GroupNonUniform, Capability::SubgroupBallotKHR, Capability::SubgroupVoteKHR];

/// The flags that have a capability of their own.
const RAY_FLAGS: [(u32, Capability); 2] = [
    (RayFlags::SkipTrianglesKHR.0 | RayFlags::SkipAABBsKHR.0, Capability::RayTraversalPrimitiveCullingKHR),
    (RayFlags::ForceOpacityMicromap2StateEXT.0, Capability::RayTracingOpacityMicromapEXT),
];

impl Scan<'_> {
    pub(in crate::requirements) fn scope_or_semantics(
        &mut self,
        instruction: Instruction,
        spec: &OperandSpec,
        id: Id,
    ) {
        match spec.kind {
            Kind::IdScope => {
                let opcode = instruction.opcode();
                let is_about_memory = spec.name() != "Execution"
                    && opcode != Op::ReadClockKHR
                    && !matches!(opcode.class(), Class::TypeDeclaration | Class::Annotation);
                self.scope(self.fixed_value(id).map(Scope), is_about_memory);
            }
            Kind::IdMemorySemantics => self.semantics(self.fixed_value(id)),
            _ => {}
        }
    }

    fn scope(&mut self, scope: Option<Scope>, is_about_memory: bool) {
        let device_scope = Capability::VulkanMemoryModelDeviceScope;
        let has_memory_model = is_about_memory && self.declared.has(Capability::VulkanMemoryModel);
        match scope {
            Some(Scope::QueueFamily) => self.use_value(Kind::Scope, Scope::QueueFamily.0),
            Some(Scope::Device) if has_memory_model => self.require(device_scope, "the Device scope"),
            Some(Scope::ShaderCallKHR) => {
                self.demand_capability(
                    Strength::Possible,
                    Capability::RayTracingKHR,
                    "the ShaderCallKHR scope",
                );
            }
            // 07951
            Some(Scope::Subgroup) if !self.is_kernel => {
                self.demand(Strength::Possible, Subject::AnyCapability(SUBGROUP_SCOPE), "the Subgroup scope");
            }
            None => self.demand_capability(Strength::Possible, device_scope, "a scope that is not fixed"),
            Some(_) => {}
        }
    }

    fn semantics(&mut self, semantics: Option<u32>) {
        // glslang sets this bit in every barrier for all memory, and Vulkan ignores it.
        let counters = MemorySemantics::AtomicCounterMemory.0;
        self.use_value(Kind::MemorySemantics, semantics.unwrap_or(0) & !counters);
        if semantics.is_none_or(|bits| bits & counters != 0) {
            self.demand_capability(Strength::Possible, Capability::AtomicStorage, "memory semantics");
        }
    }

    pub(super) fn ray_flags(&mut self, instruction: Instruction) {
        let operands = instruction.opcode().entry().map_or(&[][..], |entry| entry.operands());
        let index = operands.iter().position(|operand| matches!(operand.name(), "Ray Flags" | "RayFlags"));
        let Some(flags) = index.and_then(|index| instruction.operand_words().get(index).copied().map(Id))
        else {
            return;
        };
        for (bits, capability) in RAY_FLAGS {
            match self.fixed_value(flags) {
                Some(flags) if flags & bits == 0 => {}
                Some(_) => self.demand_capability(Strength::Unenforced, capability, "a ray flag"),
                None => {
                    self.demand_capability(Strength::Possible, capability, "ray flags that are not fixed")
                }
            }
        }
    }

    pub(super) fn matrix_layout(&mut self, layout: Option<Id>) {
        if let Some(layout) = layout.and_then(|layout| self.fixed_value(layout)) {
            self.use_value(Kind::CooperativeMatrixLayout, layout);
        }
    }

    /// 06267 and 06268
    pub(super) fn clock(&mut self, instruction: Instruction) {
        match instruction.view().and_then(|views::ReadClock { scope }| self.fixed_value(scope)).map(Scope) {
            Some(Scope::Subgroup) => {
                self.require_member(Member::shaderSubgroupClock, "reading the subgroup's clock")
            }
            Some(Scope::Device) => {
                self.require_member(Member::shaderDeviceClock, "reading the device's clock")
            }
            _ => {}
        }
    }
}
