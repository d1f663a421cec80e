//! Atomic instructions and barriers.

use super::expect::*;
use super::facts::Shapes;
use super::scopes::check_unequal_semantics;
use super::shaders::is_workgroup_stage;
use super::subject::{Subject, Typed};
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, ExecutionModel, Op, StorageClass, Version};
use crate::validate::checker::{Api, list};
use crate::validate::stages::Requirement;

const NAMED_BARRIER: Expect = declared_by(Op::TypeNamedBarrier);
const FLAG: Expect = pointer_to(&INT32, &[]);

signatures! { Op:
    AtomicLoad (POINTER, MEMORY_SCOPE, SEMANTICS) -> NUMBER, then(check_atomic);
    AtomicStore (pointer_to(&NUMBER, &[]), MEMORY_SCOPE, SEMANTICS, NUMBER), then(check_atomic);
    AtomicExchange (POINTER, MEMORY_SCOPE, SEMANTICS, SAME) -> NUMBERS, then(check_atomic);
    AtomicIIncrement | AtomicIDecrement | AtomicIAdd | AtomicISub | AtomicSMin | AtomicUMin | AtomicSMax
        | AtomicUMax | AtomicAnd | AtomicOr | AtomicXor (POINTER, MEMORY_SCOPE, SEMANTICS, SAME) -> INT,
        then(check_atomic);
    AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT (POINTER, MEMORY_SCOPE, SEMANTICS, SAME) -> FLOATS,
        then(check_atomic);
    AtomicCompareExchange | AtomicCompareExchangeWeak (POINTER, MEMORY_SCOPE, SEMANTICS, UNCHECKED, SAME, SAME) -> INT,
        then(|subject| {
            let [_, _, equal, unequal] = subject.operands()?;
            check_unequal_semantics(equal, unequal)?;
            check_atomic(subject)
        });
    AtomicFlagTestAndSet (FLAG, MEMORY_SCOPE, SEMANTICS) -> BOOL, then(check_flag);
    AtomicFlagClear (FLAG, MEMORY_SCOPE, SEMANTICS), then(check_flag);

    ControlBarrier (EXECUTION_SCOPE, MEMORY_SCOPE, SEMANTICS), then(check_control_barrier);
    ControlBarrierArriveINTEL | ControlBarrierWaitINTEL (INT32, INT32, INT32), advisory();
    MemoryBarrier (MEMORY_SCOPE, SEMANTICS);
    NamedBarrierInitialize (INT32) -> NAMED_BARRIER;
    MemoryNamedBarrier (NAMED_BARRIER, MEMORY_SCOPE, SEMANTICS);
}

fn check_atomic(subject: &Subject) -> Option<()> {
    let [pointer] = subject.values()?;
    let data = match subject.result() {
        Some(result) => result,
        None => subject.operand(3)?.value()?,
    };
    if pointer.ty.opcode == Op::TypePointer {
        data.has_type(pointer.ty.element()?, format_args!("which is what {pointer} points to"))?;
    }
    if data.ty.shape == Shapes::VECTOR {
        let is_packed = FLOAT.bits(&[16]).vector_of(&[2, 4]).accepts(data.ty, subject)?;
        data.is(is_packed, "a scalar, or a vector of 2 or 4 16-bit floats")?;
    }
    check_storage_class(pointer)
}

fn check_flag(subject: &Subject) -> Option<()> {
    let [pointer] = subject.values()?;
    pointer.expect(declared_by(Op::TypePointer))?;
    check_storage_class(pointer)
}

fn check_storage_class(pointer: Typed) -> Option<()> {
    use StorageClass as In;
    const VULKAN: [In; 6] = [
        In::Uniform,
        In::StorageBuffer,
        In::Workgroup,
        In::Image,
        In::PhysicalStorageBuffer,
        In::TaskPayloadWorkgroupEXT,
    ];
    const OPENCL: [In; 4] = [In::Workgroup, In::CrossWorkgroup, In::Function, In::Generic];
    let (check, class) = (pointer.subject.check, pointer.ty.storage_class?);
    let is_in = |rule, classes: &[In]| {
        classes
            .contains(&class)
            .then_some(())
            .or_else(|| pointer.is_by(rule, false, format_args!("a pointer in {}", list(classes, "or"))))
    };
    match check.environment.api {
        Api::Vulkan => is_in(&rules::ATOMIC_CLASS_IN_VULKAN, &VULKAN),
        Api::OpenCl if check.environment.api_version == Version::new(1, 2) => {
            is_in(&rules::ATOMIC_CLASS, &OPENCL[..3])
        }
        Api::OpenCl => is_in(&rules::ATOMIC_CLASS, &OPENCL),
        _ => {
            let is_shared = VULKAN.contains(&class) || OPENCL.contains(&class) || class == In::AtomicCounter;
            let is_local = class == In::Function && check.has(Capability::Shader);
            pointer.is_by(
                &rules::ATOMIC_CLASS,
                is_shared && !is_local,
                "a pointer to memory that invocations share",
            )
        }
    }
}

const EARLY_BARRIER: Requirement = Requirement {
    rule: &rules::WRONG_STAGE,
    holds: |stage| {
        is_workgroup_stage(stage)
            || matches!(stage.model, ExecutionModel::TessellationControl | ExecutionModel::Kernel)
    },
    needs: "a compute, task, mesh, kernel or tessellation control stage before SPIR-V 1.3",
};

fn check_control_barrier(subject: &Subject) -> Option<()> {
    if subject.check.version < Version::new(1, 3) {
        subject.check.require(subject.instruction, EARLY_BARRIER);
    }
    Some(())
}
