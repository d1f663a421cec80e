//! What an entry point does with a variable.

use std::ops::BitOr;

use serde::{Serialize, Serializer};
use tsify::Tsify;

use crate::binary::{Id, Instruction, VariableId};
use crate::grammar::{Class, GlslStd450, Kind, Op};

/// The ways in which memory is accessed. In JSON it is a list of `read`, `write` and `atomic`.
///
/// It is empty for what is only named, as by a query of its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Tsify)]
pub struct Access(#[tsify(type = r#"("read" | "write" | "atomic")[]"#)] u8);

impl Access {
    /// Nothing is read or written.
    pub const NONE: Self = Self(0);
    /// Loaded, sampled or fetched.
    pub const READ: Self = Self(1);
    /// Stored to.
    pub const WRITE: Self = Self(2);
    /// The target of an atomic instruction, which also counts as the read or write that it is.
    pub const ATOMIC: Self = Self(4);

    pub(super) const EACH: [Self; 3] = [Self::READ, Self::WRITE, Self::ATOMIC];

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

/// A variable that an entry point names somewhere in its call graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[non_exhaustive]
pub struct VariableUse {
    /// The variable.
    pub id: VariableId,
    /// All that is done with it or any part of it.
    pub access: Access,
    /// The members of its struct that are used, by rising index.
    pub members: Vec<MemberUse>,
}

/// A member of a block that an entry point uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[non_exhaustive]
pub struct MemberUse {
    /// The member's place in its struct.
    pub index: u32,
    /// All that is done with it.
    pub access: Access,
}

/// What an instruction does with `operand`, a pointer or a handle.
pub(super) fn access_of(instruction: Instruction, extended: Option<(Kind, u32)>, operand: Id) -> Access {
    let written_at =
        |place| if instruction.id(place) == Some(operand) { Access::WRITE } else { Access::READ };
    let update = Access::READ | Access::WRITE;
    match instruction.opcode() {
        Op::AtomicLoad => Access::ATOMIC | Access::READ,
        Op::AtomicStore | Op::AtomicFlagClear => Access::ATOMIC | Access::WRITE,
        Op::CooperativeVectorOuterProductAccumulateNV | Op::CooperativeVectorReduceSumAccumulateNV => {
            Access::ATOMIC | update
        }
        opcode if opcode.class() == Class::Atomic => Access::ATOMIC | update,
        Op::CopyMemory | Op::CopyMemorySized if instruction.id(0) == instruction.id(1) => update,
        Op::CopyMemory
        | Op::CopyMemorySized
        | Op::ImageWrite
        | Op::TensorWriteARM
        | Op::CooperativeMatrixStoreKHR
        | Op::CooperativeMatrixStoreNV
        | Op::CooperativeMatrixStoreTensorNV
        | Op::CooperativeVectorStoreNV
        | Op::SubgroupBlockWriteINTEL
        | Op::SubgroupImageBlockWriteINTEL
        | Op::SubgroupImageMediaBlockWriteINTEL => written_at(0),
        Op::HitObjectGetAttributesNV | Op::HitObjectGetAttributesEXT => written_at(1),
        Op::GroupAsyncCopy | Op::UntypedGroupAsyncCopyKHR => written_at(3),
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
        Op::ExtInst if extended.is_some_and(writes_through_pointer) => Access::WRITE,
        // What becomes of these pointers is not followed.
        Op::PtrCastToGeneric | Op::ConvertPtrToU => update,
        Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff | Op::TensorQuerySizeARM => Access::NONE,
        opcode if (Op::ImageQueryFormat.0..=Op::ImageQuerySamples.0).contains(&opcode.0) => Access::NONE,
        _ => Access::READ,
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
