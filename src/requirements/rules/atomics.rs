//! Atomics. Their capability depends on the type, and their feature also on the memory. 06278 to 06288.

use super::{ByWidth, for_width};
use crate::binary::{Instruction, views};
use crate::grammar::{Capability, Op, StorageClass};
use crate::module::Type;
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::registry::Member;

/// What one group of float atomics takes.
struct FloatAtomics {
    capabilities: Option<[Capability; 3]>,
    buffer: ByWidth,
    shared: ByWidth,
    /// Images have atomics only on 32 bits.
    image: Member,
}

const ADD: FloatAtomics = FloatAtomics {
    capabilities: Some([
        Capability::AtomicFloat16AddEXT,
        Capability::AtomicFloat32AddEXT,
        Capability::AtomicFloat64AddEXT,
    ]),
    buffer: [
        Member::shaderBufferFloat16AtomicAdd,
        Member::shaderBufferFloat32AtomicAdd,
        Member::shaderBufferFloat64AtomicAdd,
    ],
    shared: [
        Member::shaderSharedFloat16AtomicAdd,
        Member::shaderSharedFloat32AtomicAdd,
        Member::shaderSharedFloat64AtomicAdd,
    ],
    image: Member::shaderImageFloat32AtomicAdd,
};

const MIN_MAX: FloatAtomics = FloatAtomics {
    capabilities: Some([
        Capability::AtomicFloat16MinMaxEXT,
        Capability::AtomicFloat32MinMaxEXT,
        Capability::AtomicFloat64MinMaxEXT,
    ]),
    buffer: [
        Member::shaderBufferFloat16AtomicMinMax,
        Member::shaderBufferFloat32AtomicMinMax,
        Member::shaderBufferFloat64AtomicMinMax,
    ],
    shared: [
        Member::shaderSharedFloat16AtomicMinMax,
        Member::shaderSharedFloat32AtomicMinMax,
        Member::shaderSharedFloat64AtomicMinMax,
    ],
    image: Member::shaderImageFloat32AtomicMinMax,
};

const LOAD_STORE_EXCHANGE: FloatAtomics = FloatAtomics {
    capabilities: None,
    buffer: [
        Member::shaderBufferFloat16Atomics,
        Member::shaderBufferFloat32Atomics,
        Member::shaderBufferFloat64Atomics,
    ],
    shared: [
        Member::shaderSharedFloat16Atomics,
        Member::shaderSharedFloat32Atomics,
        Member::shaderSharedFloat64Atomics,
    ],
    image: Member::shaderImageFloat32Atomics,
};

impl Scan<'_> {
    pub(super) fn atomic(&mut self, instruction: Instruction) {
        let memory = instruction
            .view()
            .and_then(|views::Unary { operand: pointer }| self.module.storage_class(pointer));
        let value =
            instruction.view::<views::AtomicStore>().map(|store| store.value).or(instruction.result_id());
        match self.components(value) {
            Some((Type::Int { width: 64, .. }, _)) => {
                self.require(Capability::Int64Atomics, "a 64-bit integer atomic");
                let (buffer, shared) = (Member::shaderBufferInt64Atomics, Member::shaderSharedInt64Atomics);
                self.atomic_feature(memory, buffer, shared, Member::shaderImageInt64Atomics);
            }
            Some((Type::Float { width, .. }, 1)) => self.float_atomic(instruction.opcode(), width, memory),
            Some((Type::Float { .. }, _)) => {
                self.require(Capability::AtomicFloat16VectorNV, "an atomic on a vector")
            }
            _ => {}
        }
    }

    fn float_atomic(&mut self, opcode: Op, width: u32, memory: Option<StorageClass>) {
        let group = match opcode {
            Op::AtomicFAddEXT => &ADD,
            Op::AtomicFMinEXT | Op::AtomicFMaxEXT => &MIN_MAX,
            _ => &LOAD_STORE_EXCHANGE,
        };
        if let Some(capability) = group.capabilities.and_then(|all| for_width(all, width)) {
            self.require(capability, "a float atomic of this width");
        }
        if let (Some(buffer), Some(shared)) = (for_width(group.buffer, width), for_width(group.shared, width))
        {
            self.atomic_feature(memory, buffer, shared, group.image);
        }
    }

    fn atomic_feature(
        &mut self,
        memory: Option<StorageClass>,
        buffer: Member,
        shared: Member,
        image: Member,
    ) {
        match memory {
            Some(StorageClass::Image) => self.require_member(image, "an atomic on an image"),
            Some(StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT) => {
                self.require_member(shared, "an atomic on workgroup memory");
            }
            Some(
                StorageClass::StorageBuffer | StorageClass::Uniform | StorageClass::PhysicalStorageBuffer,
            ) => {
                self.require_member(buffer, "an atomic on a buffer");
            }
            _ => {}
        }
    }
}
