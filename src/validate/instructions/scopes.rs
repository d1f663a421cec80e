//! Scope and memory semantics operands.

use super::expect::INT32;
use super::shaders::{is_ray_tracing, is_workgroup_stage};
use super::subject::Operand;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, Class, ExecutionModel, MemoryModel, MemorySemantics, Op, Scope, Version};
use crate::validate::checker::Checker;
use crate::validate::stages::{Requirement, Stage};

/// The operand's value. `Some(None)` if it may be, and is, unknown until later.
fn constant_value(operand: Operand) -> Option<Option<u32>> {
    let check = operand.subject.check;
    operand.expect(INT32)?;
    let value = operand.integer().map(|value| value as u32);
    if value.is_none() && check.has(Capability::Shader) {
        operand.constant(&rules::CONSTANT_OPERAND)?;
        let complaint =
            format_args!("cannot take the specialization constant {operand} as a scope or as semantics");
        operand.ensure(&rules::CONSTANT_OPERAND, check.has(Capability::CooperativeMatrixNV), complaint)?;
    }
    Some(value)
}

pub fn scope_value(operand: Operand) -> Option<Option<Scope>> {
    let Some(scope) = constant_value(operand)?.map(Scope) else { return Some(None) };
    let complaint = format_args!("needs a scope, but {operand} is {}, which is none", scope.0);
    operand.ensure(&rules::SCOPE, scope.entry().is_some(), complaint)?;
    Some(Some(scope))
}

fn has_workgroups(stage: &Stage) -> bool {
    is_workgroup_stage(stage) || stage.model == ExecutionModel::TessellationControl
}

const WORKGROUP_BARRIER: Requirement = Requirement {
    rule: &rules::BARRIER_SCOPE_STAGE,
    holds: |stage| has_workgroups(stage) || stage.model == ExecutionModel::CallableKHR,
    needs: "a compute, task, mesh or tessellation control stage, for an execution scope other than Subgroup",
};
const WORKGROUP_EXECUTION: Requirement = Requirement {
    rule: &rules::EXECUTION_SCOPE_STAGE,
    holds: has_workgroups,
    needs: "a compute, task, mesh or tessellation control stage, for the execution scope Workgroup",
};
const WORKGROUP_MEMORY: Requirement = Requirement {
    rule: &rules::MEMORY_SCOPE_STAGE,
    holds: has_workgroups,
    needs: "a compute, task, mesh or tessellation control stage, for the memory scope Workgroup",
};
const WORKGROUP_MEMORY_IN_GLSL450: Requirement = Requirement {
    rule: &rules::TESSELLATION_MEMORY_SCOPE,
    holds: |stage| stage.model != ExecutionModel::TessellationControl,
    needs: "the Vulkan memory model, for the memory scope Workgroup in tessellation control",
};
const SHADER_CALL_MEMORY: Requirement = Requirement {
    rule: &rules::SHADER_CALL_SCOPE_STAGE,
    holds: is_ray_tracing,
    needs: "a ray tracing stage, for the memory scope ShaderCallKHR",
};

pub fn check_execution_scope(operand: Operand) -> Option<()> {
    let Some(scope) = scope_value(operand)? else { return Some(()) };
    let (check, opcode, instruction) =
        (operand.subject.check, operand.subject.opcode, operand.subject.instruction);
    let is_local = matches!(scope, Scope::Workgroup | Scope::Subgroup);
    let is = |rule, holds, expected| {
        operand.ensure(
            rule,
            holds,
            format_args!("needs the execution scope {expected}, but {operand} is {scope}"),
        )
    };
    if opcode.class() == Class::NonUniform || opcode == Op::GroupNonUniformRotateKHR {
        is(&rules::GROUP_SCOPE, scope == Scope::Subgroup, "Subgroup")?;
        is(&rules::SCOPE, is_local, "Workgroup or Subgroup")?;
    }
    is(&rules::EXECUTION_SCOPE, is_local, "Workgroup or Subgroup")?;
    if scope == Scope::Workgroup {
        if opcode == Op::ControlBarrier {
            check.require(instruction, WORKGROUP_BARRIER);
        }
        check.require(instruction, WORKGROUP_EXECUTION);
    }
    Some(())
}

pub fn check_memory_scope(operand: Operand) -> Option<()> {
    let Some(scope) = scope_value(operand)? else { return Some(()) };
    let (check, instruction) = (operand.subject.check, operand.subject.instruction);
    match scope {
        Scope::CrossDevice => {
            operand.ensure(&rules::MEMORY_SCOPE, false, "cannot use the scope CrossDevice in Vulkan")?
        }
        Scope::Subgroup => {
            let has_subgroups =
                [Capability::SubgroupVoteKHR, Capability::SubgroupBallotKHR, Capability::GroupNonUniform]
                    .into_iter()
                    .any(|capability| check.has(capability));
            let complaint =
                "with the memory scope Subgroup needs GroupNonUniform, SubgroupVoteKHR or SubgroupBallotKHR";
            let operand = operand.advisory_if(check.environment.api_version > Version::new(1, 0));
            operand.ensure(&rules::SUBGROUP_MEMORY_SCOPE, has_subgroups, complaint)?;
        }
        Scope::ShaderCallKHR => check.require(instruction, SHADER_CALL_MEMORY),
        Scope::Workgroup => {
            check.require(instruction, WORKGROUP_MEMORY);
            if check.memory_model == MemoryModel::GLSL450 {
                check.require(instruction, WORKGROUP_MEMORY_IN_GLSL450);
            }
        }
        _ => {}
    }
    Some(())
}

const ACQUIRES: u32 = MemorySemantics::Acquire.0 | MemorySemantics::AcquireRelease.0;
const RELEASES: u32 = MemorySemantics::Release.0 | MemorySemantics::AcquireRelease.0;
const SEQUENTIAL: u32 = MemorySemantics::SequentiallyConsistent.0;
const ORDERS: u32 = ACQUIRES | RELEASES | SEQUENTIAL;
const VULKAN_STORAGE: u32 = MemorySemantics::UniformMemory.0
    | MemorySemantics::WorkgroupMemory.0
    | MemorySemantics::ImageMemory.0
    | MemorySemantics::OutputMemory.0;
const AVAILABLE: u32 = MemorySemantics::MakeAvailable.0;
const VISIBLE: u32 = MemorySemantics::MakeVisible.0;
const VOLATILE: u32 = MemorySemantics::Volatile.0;

/// Vulkan's rules on memory orders come with its memory model too, in any environment.
fn has_vulkan_orders(check: &Checker) -> bool {
    check.is_vulkan() || check.memory_model == MemoryModel::Vulkan
}

pub fn check_semantics(operand: Operand) -> Option<()> {
    let Some(bits) = constant_value(operand)? else { return Some(()) };
    let (check, opcode, semantics) = (operand.subject.check, operand.subject.opcode, MemorySemantics(bits));
    let has = |mask: u32| bits & mask != 0;
    let must = |rule, holds, demand| {
        operand.ensure(rule, holds, format_args!("needs semantics {demand}, but {operand} is {semantics}"))
    };
    let vulkan_must = |rule, holds: bool, demand| must(rule, holds || !has_vulkan_orders(check), demand);
    must(&rules::SEVERAL_ORDERS, (bits & ORDERS).count_ones() <= 1, "with one memory order at most")?;
    must(&rules::SEQUENTIAL_ORDER, !has(SEQUENTIAL), "without SequentiallyConsistent")?;
    let is_in_model = !has(SEQUENTIAL) || check.memory_model != MemoryModel::Vulkan;
    must(&rules::SEMANTICS, is_in_model, "without SequentiallyConsistent in the Vulkan memory model")?;
    if has(MemorySemantics::UniformMemory.0) {
        operand.needs(Capability::Shader, "with UniformMemory")?;
    }
    match opcode {
        Op::AtomicStore | Op::AtomicFlagClear => {
            must(&rules::STORE_ORDER, !has(ACQUIRES), "that do not acquire")?
        }
        Op::AtomicLoad => must(&rules::LOAD_ORDER, !has(RELEASES), "that do not release")?,
        Op::MemoryBarrier => vulkan_must(&rules::BARRIER_ORDER, has(ORDERS), "with a memory order")?,
        _ => {}
    }
    let storage =
        "that name UniformMemory, WorkgroupMemory, ImageMemory or OutputMemory beside their memory order";
    vulkan_must(&rules::ORDER_WITHOUT_STORAGE, !has(ORDERS) || has(VULKAN_STORAGE), storage)?;
    vulkan_must(
        &rules::STORAGE_WITHOUT_ORDER,
        has(ORDERS) || !has(VULKAN_STORAGE),
        "with a memory order for the memory that they name",
    )?;
    must(&rules::AVAILABLE_ORDER, !has(AVAILABLE) || has(RELEASES), "that release, for MakeAvailable")?;
    must(&rules::VISIBLE_ORDER, !has(VISIBLE) || has(ACQUIRES), "that acquire, for MakeVisible")?;
    must(&rules::VOLATILE_BARRIER, !has(VOLATILE) || opcode.class() == Class::Atomic, "without Volatile")?;
    // The memory scope is the second operand of every instruction with semantics but this one.
    let scope = operand.subject.operand(usize::from(opcode != Op::MemoryBarrier))?;
    let is_invocation = scope.integer() == Some(Scope::Invocation.0.into());
    vulkan_must(
        &rules::INVOCATION_ORDER,
        !is_invocation || !has(ORDERS),
        "without a memory order for the scope Invocation",
    )
}

/// A comparison that fails only reads, and promises no more than one that succeeds.
pub fn check_unequal_semantics(equal: Operand, unequal: Operand) -> Option<()> {
    check_semantics(unequal)?;
    let Some(bits) = constant_value(unequal)? else { return Some(()) };
    let must = |rule, holds, demand| {
        let found = MemorySemantics(bits);
        unequal.ensure(
            rule,
            holds,
            format_args!("needs Unequal semantics {demand}, but {unequal} is {found}"),
        )
    };
    must(&rules::UNEQUAL_RELEASE, bits & RELEASES == 0, "that do not release")?;
    if let Some(equal) = equal.integer().map(|equal| equal as u32) {
        let adds = |mask: u32| bits & !equal & mask != 0;
        let is_stronger = adds(SEQUENTIAL) || bits & ACQUIRES != 0 && equal & (ACQUIRES | SEQUENTIAL) == 0;
        let complaint = format_args!(
            "needs Unequal semantics with no stronger order than Equal, but {unequal} is {}",
            MemorySemantics(bits)
        );
        unequal.advisory_if(equal & ORDERS != 0 && !adds(SEQUENTIAL)).ensure(
            &rules::UNEQUAL_ORDER,
            !is_stronger,
            complaint,
        )?;
        if has_vulkan_orders(unequal.subject.check) {
            must(&rules::UNEQUAL_STORAGE, !adds(VULKAN_STORAGE), "that name no more memory than Equal")?;
            must(&rules::UNEQUAL_VISIBLE, !adds(VISIBLE), "with MakeVisible only if Equal has it")?;
        }
        must(&rules::UNEQUAL_VOLATILE, (bits ^ equal) & VOLATILE == 0, "that agree with Equal on Volatile")?;
    }
    Some(())
}
