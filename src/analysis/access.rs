//! What one instruction reads and writes.

use std::ops::BitOr;

use serde::{Serialize, Serializer};

use super::Derivation;
use crate::binary::{Id, Instruction, views};
use crate::grammar::{Class, GlslStd450, Kind, Op, StorageClass};
use crate::module::{Module, Type};

/// The ways in which memory is accessed. In JSON it is a list of `read`, `write` and `atomic`.
///
/// It is empty for what is only named, as by a query of its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Access(#[cfg_attr(target_family = "wasm", tsify(type = r#"("read" | "write" | "atomic")[]"#))] u8);

impl Access {
    /// Nothing is read or written.
    pub const NONE: Self = Self(0);
    /// Loaded, sampled or fetched.
    pub const READ: Self = Self(1);
    /// Stored to.
    pub const WRITE: Self = Self(2);
    /// The target of an atomic instruction, which also counts as the read or write that it is.
    pub const ATOMIC: Self = Self(4);

    pub(crate) const EACH: [Self; 3] = [Self::READ, Self::WRITE, Self::ATOMIC];

    /// Whether this includes all of `other`.
    pub fn contains(self, other: Self) -> bool {
        self | other == self
    }
}

impl BitOr for Access {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Serialize for Access {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = Self::EACH.into_iter().zip(["read", "write", "atomic"]);
        serializer.collect_seq(names.filter(|&(way, _)| self.contains(way)).map(|(_, name)| name))
    }
}

impl Module {
    /// Whether a value is a pointer, an image or a tensor.
    pub(super) fn has_memory(&self, value: Id) -> bool {
        matches!(
            self.value_type(value),
            Some(
                Type::Pointer { .. }
                    | Type::Image(_)
                    | Type::SampledImage { .. }
                    | Type::Other(Op::TypeTensorARM)
            )
        )
    }

    /// Visits each pointer, image or tensor whose memory an instruction itself may read or write.
    /// What a call does is in `Effects`.
    pub(crate) fn for_each_access(&self, instruction: Instruction, visit: &mut impl FnMut(Id, Access)) {
        if let Some(views::Load { pointer, .. }) = instruction.view() {
            return visit(pointer, Access::READ);
        }
        if let Some(views::Store { pointer, .. }) = instruction.view() {
            return visit(pointer, Access::WRITE);
        }
        if only_passes_on(instruction) || self.is_debug_information(instruction) {
            return;
        }
        self.for_each_used_id(instruction, &mut |id| {
            let access = if self.has_memory(id) { self.access_of(instruction, id) } else { Access::NONE };
            if access != Access::NONE {
                visit(id, access);
            }
        });
    }

    /// What an instruction does with `operand`, a pointer or a handle that it does not pass on in its result.
    pub(crate) fn access_of(&self, instruction: Instruction, operand: Id) -> Access {
        let update = Access::READ | Access::WRITE;
        let opcode = instruction.opcode();
        if let Some(views::CopyMemory { target, source }) = instruction.view() {
            let of = |pointer, access| if pointer == operand { access } else { Access::NONE };
            return of(target, Access::WRITE) | of(source, Access::READ);
        }
        if let Some(written) = written_word(opcode) {
            let is_written = instruction.operand_words().get(written) == Some(&operand.0);
            return if is_written { Access::WRITE } else { Access::READ };
        }
        match opcode {
            Op::AtomicLoad => Access::ATOMIC | Access::READ,
            Op::AtomicStore | Op::AtomicFlagClear => Access::ATOMIC | Access::WRITE,
            Op::CooperativeVectorOuterProductAccumulateNV | Op::CooperativeVectorReduceSumAccumulateNV => {
                Access::ATOMIC | update
            }
            _ if opcode.class() == Class::Atomic => Access::ATOMIC | update,
            // They give back events and packets through their pointers.
            _ if matches!(opcode.class(), Class::DeviceSideEnqueue | Class::Pipe) => update,
            // The shaders that these run may read and write the payload, which comes last.
            Op::TraceRayKHR
            | Op::TraceRayMotionNV
            | Op::ExecuteCallableKHR
            | Op::HitObjectTraceRayNV
            | Op::HitObjectTraceRayEXT
            | Op::HitObjectExecuteShaderNV
            | Op::HitObjectExecuteShaderEXT
                if instruction.operand_words().last() == Some(&operand.0) =>
            {
                update
            }
            Op::ExtInst => match self.extended_instruction(instruction) {
                Some(extended) if writes_through_pointer(extended) => Access::WRITE,
                _ => Access::READ,
            },
            // What becomes of these pointers is not followed.
            Op::PtrCastToGeneric | Op::ConvertPtrToU | Op::RayQueryProceedKHR => update,
            Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff | Op::TensorQuerySizeARM => Access::NONE,
            _ if (Op::ImageQueryFormat..=Op::ImageQuerySamples).contains(&opcode) => Access::NONE,
            // With no result, it can only be there to change a ray query, a hit object or the like.
            _ if instruction.result_id().is_none()
                && matches!(
                    self.storage_class(operand),
                    Some(StorageClass::Function | StorageClass::Private)
                ) =>
            {
                update
            }
            _ => Access::READ,
        }
    }
}

/// Whether its pointers and handles are at most named, moved or measured.
fn only_passes_on(instruction: Instruction) -> bool {
    let opcode = instruction.opcode();
    match opcode.class() {
        Class::Conversion if opcode == Op::ConvertPtrToU => false,
        Class::Conversion
        | Class::Composite
        | Class::Arithmetic
        | Class::Bit
        | Class::RelationalAndLogical
        | Class::ControlFlow
        | Class::Function
        | Class::Annotation
        | Class::ModeSetting => true,
        _ => {
            Derivation::of(instruction).is_some()
                || matches!(
                    opcode,
                    Op::Variable
                        | Op::UntypedVariableKHR
                        | Op::ArrayLength
                        | Op::UntypedArrayLengthKHR
                        | Op::SampledImage
                        | Op::Image
                )
        }
    }
}

/// For an instruction that writes through one operand and reads through the rest, that operand's word.
fn written_word(opcode: Op) -> Option<usize> {
    match opcode {
        Op::ImageWrite
        | Op::TensorWriteARM
        | Op::CooperativeMatrixStoreKHR
        | Op::CooperativeMatrixStoreNV
        | Op::CooperativeMatrixStoreTensorNV
        | Op::CooperativeVectorStoreNV
        | Op::SubgroupBlockWriteINTEL
        | Op::SubgroupImageBlockWriteINTEL
        | Op::SubgroupImageMediaBlockWriteINTEL => Some(0),
        Op::HitObjectGetAttributesNV | Op::HitObjectGetAttributesEXT => Some(1),
        Op::GroupAsyncCopy | Op::UntypedGroupAsyncCopyKHR => Some(3),
        _ => None,
    }
}

fn writes_through_pointer((set, number): (Kind, u32)) -> bool {
    match set {
        Kind::GlslStd450 => matches!(GlslStd450(number), GlslStd450::Modf | GlslStd450::Frexp),
        Kind::OpenClStd => set.by_value(number).is_some_and(|entry| {
            !["vload", "printf", "prefetch"].iter().any(|reader| entry.name().starts_with(reader))
        }),
        _ => false,
    }
}
