//! Types of 8 and 16 bits. A storage capability lets a module load, store and widen them. All
//! else needs `Int8`, `Int16` or `Float16`.

use super::Traits;
use crate::binary::views;
use crate::binary::{Id, Instruction};
use crate::grammar::{Capability, Class, Decoration, Op, StorageClass};
use crate::module::Type;
use crate::requirements::demand::{Strength, Subject};
use crate::requirements::scan::Scan;

const DECLARE_INT8: &[Capability] = &[
    Capability::Int8,
    Capability::StorageBuffer8BitAccess,
    Capability::UniformAndStorageBuffer8BitAccess,
    Capability::StoragePushConstant8,
    Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR,
];
const DECLARE_INT16: &[Capability] = &[
    Capability::Int16,
    Capability::StorageBuffer16BitAccess,
    Capability::UniformAndStorageBuffer16BitAccess,
    Capability::StoragePushConstant16,
    Capability::StorageInputOutput16,
    Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR,
];
const DECLARE_FLOAT16: &[Capability] = &[
    Capability::Float16,
    Capability::StorageBuffer16BitAccess,
    Capability::UniformAndStorageBuffer16BitAccess,
    Capability::StoragePushConstant16,
    Capability::StorageInputOutput16,
    Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR,
];
/// A kernel that only points to halves does with the first.
const DECLARE_KERNEL_FLOAT16: &[Capability] = &[Capability::Float16Buffer, Capability::Float16];
const AMD_HALF_FLOAT: [&str; 2] = ["SPV_AMD_gpu_shader_half_float", "SPV_AMD_gpu_shader_half_float_fetch"];

const ARITHMETIC: [(Traits, Capability, &str); 3] = [
    (Traits::INT8, Capability::Int8, "computing with 8-bit integers"),
    (Traits::INT16, Capability::Int16, "computing with 16-bit integers"),
    (Traits::FLOAT16, Capability::Float16, "computing with 16-bit floats"),
];
const EIGHT_BITS: Traits = Traits::INT8.with(Traits::ENCODED8);
const SIXTEEN_BITS: Traits = Traits::INT16.with(Traits::FLOAT16).with(Traits::ENCODED16);

impl<'m> Scan<'m> {
    pub(super) fn narrow_type(&mut self, traits: Traits) -> Traits {
        let amd_extension = AMD_HALF_FLOAT.into_iter().find(|name| self.declared.has_extension(name));
        let (subject, cause) = match (traits, amd_extension) {
            (Traits::INT8, _) => (Subject::NarrowType(DECLARE_INT8), "an 8-bit integer type"),
            (Traits::INT16, _) => (Subject::NarrowType(DECLARE_INT16), "a 16-bit integer type"),
            (_, Some(name)) => (Subject::Extension(name, None), "a 16-bit float type"),
            _ if self.is_kernel => (Subject::AnyCapability(DECLARE_KERNEL_FLOAT16), "a 16-bit float type"),
            _ => (Subject::NarrowType(DECLARE_FLOAT16), "a 16-bit float type"),
        };
        self.demand(Strength::Firm, subject, cause);
        traits
    }

    fn narrow_arithmetic(&mut self, traits: Traits, strength: Strength) {
        // spirv-val limits the use of narrow types only in shaders.
        let strength = if self.is_kernel { strength.min(Strength::Unenforced) } else { strength };
        for (width, capability, cause) in ARITHMETIC {
            if traits.has(width) {
                self.demand_capability(strength, capability, cause);
            }
        }
    }

    /// Runs for every instruction after the first narrow type.
    #[inline(never)]
    pub(in crate::requirements) fn narrow_values(&mut self, instruction: Instruction<'m>) {
        let result =
            instruction.result_type().map_or(Traits::NONE, |it| self.traits(it.into()).only(Traits::NARROW));
        if let Some(id) = instruction.result_id().filter(|_| result != Traits::NONE) {
            self.set_value_traits(id, result);
        }
        let opcode = instruction.opcode();
        match (opcode, opcode.class()) {
            (_, Class::TypeDeclaration)
            | (Op::CopyObject | Op::FConvert | Op::SConvert | Op::UConvert, _) => {}
            (Op::Load, _) => self.narrow_transfer(
                instruction.view::<views::Load>().map(|it| it.pointer),
                instruction.result_id(),
            ),
            (Op::Store, _) => {
                let store = instruction.view::<views::Store>();
                self.narrow_transfer(store.map(|it| it.pointer), store.map(|it| it.object));
            }
            (Op::CopyMemory, _) => {
                if let Some(pointee) = instruction
                    .view()
                    .and_then(|views::CopyMemory { target, .. }| self.module.pointee(target))
                {
                    self.narrow_arithmetic(self.traits(pointee.into()), Strength::Firm);
                }
            }
            (_, class) => {
                let is_checked =
                    matches!(class, Class::ConstantCreation | Class::Conversion | Class::Composite);
                let strength =
                    if is_checked || opcode == Op::Undef { Strength::Firm } else { Strength::Unenforced };
                self.narrow_arithmetic(result, strength);
                let mut operands = Traits::NONE;
                self.module
                    .for_each_used_id(instruction, &mut |id| operands = operands.with(self.value_traits(id)));
                self.narrow_arithmetic(operands, Strength::Firm);
            }
        }
    }

    fn narrow_transfer(&mut self, pointer: Option<Id>, value: Option<Id>) {
        let narrow = value.filter(|&value| self.value_traits(value) != Traits::NONE);
        let Some(type_id) = narrow.and_then(|value| self.module.type_of(value)).map(Id::from) else { return };
        if let Some(Type::Struct { .. } | Type::Array { .. }) = self.module.get_type(type_id) {
            self.narrow_arithmetic(self.traits(type_id), Strength::Firm);
        }
        if let Some(Type::Pointer { storage_class, pointee: None }) = self.value_type(pointer) {
            self.narrow_storage(storage_class, type_id);
        }
    }

    /// Data of this type lies in this storage class. 06328 to 06333, 11161 and 11162.
    pub(super) fn narrow_storage(&mut self, storage_class: StorageClass, type_id: Id) {
        let traits = self.traits(type_id);
        if !traits.has(Traits::NARROW) || self.is_kernel {
            return;
        }
        let [eight, sixteen] = self.storage_capabilities(storage_class, type_id);
        for (held, capability, cause) in [
            (traits.only(EIGHT_BITS), eight, "8-bit data in this storage class"),
            (traits.only(SIXTEEN_BITS), sixteen, "16-bit data in this storage class"),
        ] {
            match capability {
                _ if held == Traits::NONE => {}
                None => self.narrow_arithmetic(held, Strength::Firm),
                Some(capability) => self.demand_capability(self.storage_strength(held), capability, cause),
            }
        }
    }

    /// spirv-val takes the arithmetic capability for the storage one. Vulkan does not.
    fn storage_strength(&self, held: Traits) -> Strength {
        let lacks_arithmetic =
            ARITHMETIC.iter().any(|&(width, it, _)| held.has(width) && !self.declared.has(it));
        match self.declared.has(Capability::UntypedPointersKHR) {
            false if lacks_arithmetic => Strength::Firm,
            _ => Strength::Unenforced,
        }
    }

    /// The capabilities for 8-bit and for 16-bit data.
    pub(in crate::requirements) fn storage_capabilities(
        &self,
        storage_class: StorageClass,
        type_id: Id,
    ) -> [Option<Capability>; 2] {
        let block = self.innermost_element(type_id);
        let is_decorated = |decoration| self.module.decoration(block, decoration).is_some();
        let in_workgroup = [
            Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR,
            Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR,
        ];
        match storage_class {
            StorageClass::Uniform if !is_decorated(Decoration::BufferBlock) => [
                Capability::UniformAndStorageBuffer8BitAccess,
                Capability::UniformAndStorageBuffer16BitAccess,
            ]
            .map(Some),
            StorageClass::Uniform
            | StorageClass::StorageBuffer
            | StorageClass::PhysicalStorageBuffer
            | StorageClass::ShaderRecordBufferKHR => {
                [Capability::StorageBuffer8BitAccess, Capability::StorageBuffer16BitAccess].map(Some)
            }
            StorageClass::PushConstant => {
                [Capability::StoragePushConstant8, Capability::StoragePushConstant16].map(Some)
            }
            StorageClass::Input | StorageClass::Output => [None, Some(Capability::StorageInputOutput16)],
            StorageClass::Workgroup => in_workgroup
                .map(|it| (is_decorated(Decoration::Block) || self.declared.has(it)).then_some(it)),
            _ => [None, None],
        }
    }
}
