//! Atomics, barriers and subgroup operations.

use super::{Lifter, Operation};
use crate::binary::Instruction;
use crate::code::Context;
use crate::code::tree::Sign::{Signed, Unsigned};
use crate::code::tree::{Effect, Expression, Form, Sign, ValueType};
use crate::grammar::{Class, GroupOperation, MemorySemantics as Semantics, Op, Scope};

const BUFFERS: u32 = Semantics::AcquireRelease.0 | Semantics::UniformMemory.0;
const SHARED: u32 = Semantics::AcquireRelease.0 | Semantics::WorkgroupMemory.0;
const IMAGES: u32 = Semantics::AcquireRelease.0 | Semantics::ImageMemory.0;
const ALL_MEMORY: u32 = BUFFERS | SHARED | IMAGES;

const STORAGE_NAMES: [(Semantics, &str); 4] = [
    (Semantics::UniformMemory, "Buffer"),
    (Semantics::WorkgroupMemory, "Shared"),
    (Semantics::ImageMemory, "Image"),
    (Semantics::OutputMemory, "Output"),
];
const ORDER_NAMES: [(Semantics, &str); 7] = [
    (Semantics::Acquire, "Acquire"),
    (Semantics::Release, "Release"),
    (Semantics::AcquireRelease, "AcquireRelease"),
    // Vulkan treats it so ("Memory Semantics" in its memory model).
    (Semantics::SequentiallyConsistent, "AcquireRelease"),
    (Semantics::MakeAvailable, "MakeAvailable"),
    (Semantics::MakeVisible, "MakeVisible"),
    (Semantics::Volatile, "Volatile"),
];

/// The function without arguments that is this very barrier.
fn plain_barrier(context: Context, operands: &[u32]) -> Option<&'static str> {
    let values: Vec<_> = operands.iter().map(|&word| context.fixed_u32(word)).collect::<Option<_>>()?;
    let (&semantics, scopes) = values.split_last()?;
    let scopes: Vec<_> = scopes.iter().map(|&scope| Scope(scope)).collect();
    Some(match (&scopes[..], semantics & !Semantics::AtomicCounterMemory.0) {
        ([Scope::Workgroup, Scope::Workgroup], SHARED) | ([Scope::Workgroup, Scope::Invocation], 0) => {
            "barrier"
        }
        ([Scope::Subgroup, Scope::Subgroup], ALL_MEMORY) => "subgroupBarrier",
        ([Scope::Device], ALL_MEMORY) => "memoryBarrier",
        ([Scope::Device], BUFFERS) => "memoryBarrierBuffer",
        ([Scope::Device], SHARED) => "memoryBarrierShared",
        ([Scope::Device], IMAGES) => "memoryBarrierImage",
        ([Scope::Workgroup], ALL_MEMORY) => "groupMemoryBarrier",
        ([Scope::Subgroup], ALL_MEMORY) => "subgroupMemoryBarrier",
        ([Scope::Subgroup], BUFFERS) => "subgroupMemoryBarrierBuffer",
        ([Scope::Subgroup], SHARED) => "subgroupMemoryBarrierShared",
        ([Scope::Subgroup], IMAGES) => "subgroupMemoryBarrierImage",
        _ => return None,
    })
}

/// Whether an atomic is relaxed and as wide as GLSL's own, which name no scope.
fn is_plain_atomic(context: Context, opcode: Op, scope: u32, semantics: u32) -> bool {
    !matches!(opcode, Op::AtomicLoad | Op::AtomicStore)
        && context
            .fixed_u32(scope)
            .is_some_and(|scope| matches!(Scope(scope), Scope::Device | Scope::QueueFamily))
        && context
            .fixed_u32(semantics)
            .is_some_and(|mask| ORDER_NAMES.iter().all(|(bit, _)| mask & bit.0 == 0))
}

/// Whether an instruction is written with the arguments of `GL_KHR_memory_scope_semantics`.
pub(in crate::code) fn names_scopes(context: Context, instruction: Instruction) -> bool {
    match (instruction.opcode(), instruction.operand_words()) {
        (Op::ControlBarrier | Op::MemoryBarrier, operands) => plain_barrier(context, operands).is_none(),
        (Op::AtomicStore, _) => true,
        (opcode, &[_, _, _pointer, scope, semantics, ..]) if opcode.class() == Class::Atomic => {
            !is_plain_atomic(context, opcode, scope, semantics)
        }
        _ => false,
    }
}

fn atomic_function(opcode: Op) -> Option<(&'static str, Option<Sign>)> {
    Some(match opcode {
        Op::AtomicLoad => ("Load", None),
        Op::AtomicStore => ("Store", None),
        Op::AtomicExchange => ("Exchange", None),
        Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => ("CompSwap", None),
        Op::AtomicIAdd | Op::AtomicISub | Op::AtomicIIncrement | Op::AtomicIDecrement | Op::AtomicFAddEXT => {
            ("Add", None)
        }
        Op::AtomicSMin => ("Min", Some(Signed)),
        Op::AtomicUMin => ("Min", Some(Unsigned)),
        Op::AtomicFMinEXT => ("Min", None),
        Op::AtomicSMax => ("Max", Some(Signed)),
        Op::AtomicUMax => ("Max", Some(Unsigned)),
        Op::AtomicFMaxEXT => ("Max", None),
        Op::AtomicAnd => ("And", None),
        Op::AtomicOr => ("Or", None),
        Op::AtomicXor => ("Xor", None),
        _ => return None,
    })
}

/// The part of a subgroup function's name that tells how it combines values.
fn reduction(opcode: Op) -> Option<(&'static str, Option<Sign>)> {
    Some(match opcode {
        Op::GroupNonUniformIAdd | Op::GroupNonUniformFAdd => ("Add", None),
        Op::GroupNonUniformIMul | Op::GroupNonUniformFMul => ("Mul", None),
        Op::GroupNonUniformSMin | Op::GroupNonUniformFMin => ("Min", Some(Signed)),
        Op::GroupNonUniformUMin => ("Min", Some(Unsigned)),
        Op::GroupNonUniformSMax | Op::GroupNonUniformFMax => ("Max", Some(Signed)),
        Op::GroupNonUniformUMax => ("Max", Some(Unsigned)),
        Op::GroupNonUniformBitwiseAnd | Op::GroupNonUniformLogicalAnd => ("And", None),
        Op::GroupNonUniformBitwiseOr | Op::GroupNonUniformLogicalOr => ("Or", None),
        Op::GroupNonUniformBitwiseXor | Op::GroupNonUniformLogicalXor => ("Xor", None),
        Op::GroupNonUniformBallotBitCount => ("BitCount", None),
        _ => return None,
    })
}

impl Lifter<'_> {
    pub(super) fn synchronization(&mut self, operation: Operation) -> Option<()> {
        // A kernel's scopes and kinds of memory are not GLSL's.
        if self.context.plan.is_kernel {
            return None;
        }
        let call = match operation.opcode {
            Op::ControlBarrier | Op::MemoryBarrier => self.barrier(operation)?.with_effect(Effect::Writes),
            opcode if atomic_function(opcode).is_some() => {
                self.atomic(operation)?.with_effect(Effect::Writes)
            }
            _ => self.subgroup(operation)?.with_effect(Effect::Convergent),
        };
        self.define(operation, call.at(self.origin));
        Some(())
    }

    fn barrier(&mut self, operation: Operation) -> Option<Expression> {
        if let Some(name) = plain_barrier(self.context, operation.operands) {
            return Some(Expression::call(name, ValueType::Unknown, Vec::new()));
        }
        let (&semantics, scopes) = operation.operands.split_last()?;
        let mut arguments: Vec<_> = scopes.iter().map(|&scope| self.scope(scope)).collect();
        arguments.extend(self.semantics(semantics)?);
        let name = if operation.opcode == Op::ControlBarrier { "controlBarrier" } else { "memoryBarrier" };
        Some(Expression::call(name, ValueType::Unknown, arguments))
    }

    fn scope(&mut self, word: u32) -> Expression {
        match self.context.fixed_u32(word) {
            Some(scope) => Expression::word(format!("gl_Scope{}", Scope(scope)).replace("KHR", "EXT")),
            None => self.value(word).with_sign(Signed),
        }
    }

    /// GLSL takes the kinds of memory and the order as two arguments.
    fn semantics(&self, word: u32) -> Option<[Expression; 2]> {
        let mask = self.context.fixed_u32(word)?;
        // Without an order the kinds of memory mean nothing, and GLSL refuses them.
        let mask = if ORDER_NAMES.iter().any(|(bit, _)| mask & bit.0 != 0) { mask } else { 0 };
        let spell = |names: &[(Semantics, &str)], prefix: &str, none: &str| {
            let set =
                names.iter().filter(|(bit, _)| mask & bit.0 != 0).map(|(_, name)| format!("{prefix}{name}"));
            let text = set.collect::<Vec<_>>().join(" | ");
            Expression::word(if text.is_empty() { format!("{prefix}{none}") } else { text })
        };
        Some([
            spell(&STORAGE_NAMES, "gl_StorageSemantics", "None"),
            spell(&ORDER_NAMES, "gl_Semantics", "Relaxed"),
        ])
    }

    fn atomic(&mut self, operation: Operation) -> Option<Expression> {
        let (name, sign) = atomic_function(operation.opcode)?;
        let &[pointer, scope, semantics, ref rest @ ..] = operation.operands else { return None };
        let target = self.target(pointer);
        let value_type = target.value_type;
        // The memory's type picks the comparison, and no cast can change that.
        if sign.is_some() && sign != value_type.sign() {
            return None;
        }
        let (name, mut arguments) = match target.form {
            Form::Texel => (format!("imageAtomic{name}"), target.operands),
            _ => (format!("atomic{name}"), vec![target.by_reference()]),
        };
        let mut all_semantics = vec![semantics];
        match (operation.opcode, rest) {
            (Op::AtomicIIncrement, []) => arguments.push(Expression::literal(1, value_type)),
            (Op::AtomicIDecrement, []) => {
                arguments.push(Expression::literal(1, value_type).inside(Form::Prefix("-"), value_type))
            }
            (Op::AtomicISub, &[value]) => {
                arguments.push(self.value(value).inside(Form::Prefix("-"), value_type))
            }
            (_, &[unequal, value, comparator]) => {
                all_semantics.push(unequal);
                arguments.extend(self.values(&[comparator, value]));
            }
            _ => arguments.extend(self.values(rest)),
        }
        if !is_plain_atomic(self.context, operation.opcode, scope, semantics) {
            arguments.push(self.scope(scope));
            for semantics in all_semantics {
                arguments.extend(self.semantics(semantics)?);
            }
        }
        Some(Expression::call(name, value_type, arguments))
    }

    fn subgroup(&mut self, operation: Operation) -> Option<Expression> {
        let own_name = operation.opcode.entry()?.name().strip_prefix("OpGroupNonUniform")?;
        let (&scope, rest) = operation.operands.split_first()?;
        if self.context.fixed_u32(scope) != Some(Scope::Subgroup.0) {
            return None;
        }
        let (name, sign, words) = match (operation.opcode, rest) {
            (opcode, &[group_operation, ref words @ ..]) if reduction(opcode).is_some() => {
                let (name, sign) = reduction(opcode)?;
                let scan = match GroupOperation(group_operation) {
                    GroupOperation::Reduce => "",
                    GroupOperation::InclusiveScan => "Inclusive",
                    GroupOperation::ExclusiveScan => "Exclusive",
                    GroupOperation::ClusteredReduce => "Clustered",
                    _ => return None,
                };
                let ballot = if opcode == Op::GroupNonUniformBallotBitCount { "Ballot" } else { "" };
                (format!("{ballot}{scan}{name}"), sign, words)
            }
            (Op::GroupNonUniformQuadSwap, [value, direction]) => {
                let direction = ["Horizontal", "Vertical", "Diagonal"]
                    .get(self.context.fixed_u32(*direction)? as usize)?;
                (format!("QuadSwap{direction}"), None, std::slice::from_ref(value))
            }
            (Op::GroupNonUniformRotateKHR, [_, _]) => ("Rotate".into(), None, rest),
            (Op::GroupNonUniformRotateKHR, _) => ("ClusteredRotate".into(), None, rest),
            (opcode, _) if opcode <= Op::GroupNonUniformQuadSwap => (own_name.into(), None, rest),
            _ => return None,
        };
        // What follows the value is a lane, a distance or a size.
        let arguments = words.iter().enumerate().map(|(position, &word)| match (position, sign) {
            (0, None) => self.value(word),
            (0, Some(sign)) => self.value(word).with_sign(sign),
            _ => self.value(word).with_sign(Unsigned),
        });
        let result_type = sign.map_or(operation.result_type, |sign| operation.result_type.with_sign(sign));
        Some(Expression::call(format!("subgroup{name}"), result_type, arguments.collect()))
    }
}
