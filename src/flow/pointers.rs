//! What an instruction does with a pointer: derives another from it, reads through it or writes.

use crate::binary::{Id, Instruction};
use crate::grammar::{GlslStd450, Kind, Op};
use crate::module::{Module, Type};

/// How many access chains may lie between a pointer and its variable. They can form a cycle.
pub(super) const CHAIN_DEPTH: usize = 64;

pub(super) fn is_pointer(module: &Module, id: Id) -> bool {
    matches!(module.type_of(id).and_then(|id| module.get_type(id)), Some(Type::Pointer { .. }))
}

/// How an instruction makes one pointer from another.
pub(super) struct Derivation<'m> {
    pub base: Id,
    /// `None` if it may point anywhere in the variable.
    pub indexes: Option<&'m [u32]>,
}

pub(super) fn derivation(instruction: Instruction<'_>) -> Option<Derivation<'_>> {
    let (base, indexes) = match instruction.opcode() {
        Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject => (2, Some(instruction.words_from(3))),
        Op::PtrAccessChain
        | Op::InBoundsPtrAccessChain
        | Op::RawAccessChainNV
        | Op::ImageTexelPointer
        | Op::Bitcast
        | Op::PtrCastToGeneric
        | Op::GenericCastToPtr
        | Op::GenericCastToPtrExplicit => (2, None),
        Op::UntypedAccessChainKHR
        | Op::UntypedInBoundsAccessChainKHR
        | Op::UntypedPtrAccessChainKHR
        | Op::UntypedInBoundsPtrAccessChainKHR => (3, None),
        _ => return None,
    };
    Some(Derivation { base: instruction.id(base)?, indexes })
}

/// The variable, parameter or other pointer that `pointer` points into.
pub(super) fn root(module: &Module, pointer: Id) -> Id {
    let bases = std::iter::successors(Some(pointer), |&id| Some(derivation(module.definition(id)?)?.base));
    bases.take(CHAIN_DEPTH).take_while(|&id| is_pointer(module, id)).last().unwrap_or(pointer)
}

/// What an instruction does to the memory behind one of its operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Read,
    Write,
    /// It may do either, or neither: a call or an atomic.
    Unknown,
}

pub(super) fn effect(module: &Module, instruction: Instruction, pointer: Id) -> Option<Effect> {
    if derivation(instruction).is_some() {
        return None;
    }
    match instruction.opcode() {
        Op::Load | Op::AtomicLoad | Op::CooperativeMatrixLoadKHR => Some(Effect::Read),
        // A pointer can also be what is stored.
        Op::Store | Op::AtomicStore => (instruction.id(0) == Some(pointer)).then_some(Effect::Write),
        Op::CopyMemory if instruction.id(0) == Some(pointer) => Some(Effect::Write),
        Op::CopyMemory | Op::CopyMemorySized if instruction.id(0) != Some(pointer) => Some(Effect::Read),
        Op::Phi
        | Op::Select
        | Op::Variable
        | Op::ArrayLength
        | Op::ConvertPtrToU
        | Op::PtrEqual
        | Op::PtrNotEqual
        | Op::PtrDiff
        | Op::ReturnValue
        | Op::CompositeConstruct
        | Op::CompositeInsert
        | Op::LifetimeStart
        | Op::LifetimeStop => None,
        _ if is_interpolation(module, instruction) => Some(Effect::Read),
        _ => Some(Effect::Unknown),
    }
}

fn is_interpolation(module: &Module, instruction: Instruction) -> bool {
    let range = GlslStd450::InterpolateAtCentroid.0..=GlslStd450::InterpolateAtOffset.0;
    module
        .extended_instruction(instruction)
        .is_some_and(|(set, number)| set == Kind::GlslStd450 && range.contains(&number))
}
