//! Built-ins that can change while a ray tracing shader runs, and so must be read anew each time.

use super::built_ins::Declared;
use super::entry_points::Interface;
use super::rules;
use crate::binary::{Instruction, views};
use crate::grammar::{BuiltIn as B, Capability, Decoration as D, ExecutionModel as M, MemoryAccess};
use crate::validate::checker::Checker;
use crate::validate::stages::Requirement;

/// These stages can call other shaders, after which an invocation may go on in another subgroup.
const REPACKING: [M; 5] =
    [M::RayGenerationKHR, M::ClosestHitKHR, M::MissKHR, M::IntersectionKHR, M::CallableKHR];

static NOT_REPACKING: Requirement = Requirement {
    rule: &rules::VOLATILE_LOAD,
    holds: |stage| !REPACKING.contains(&stage.model),
    needs: "the Volatile operand, or a stage whose invocations stay in their subgroup",
};

static NOT_INTERSECTION: Requirement = Requirement {
    rule: &rules::VOLATILE_LOAD,
    holds: |stage| stage.model != M::IntersectionKHR,
    needs: "the Volatile operand, or a stage in which RayTmaxKHR keeps its value",
};

/// The stages in which a built-in can change, and the requirement to be in none of them.
fn changes_in(built_in: B) -> Option<(&'static [M], Requirement)> {
    match built_in {
        B::SMIDNV | B::WarpIDNV | B::SubgroupSize | B::SubgroupLocalInvocationId => {}
        B::SubgroupEqMask | B::SubgroupGeMask | B::SubgroupGtMask | B::SubgroupLeMask | B::SubgroupLtMask => {
        }
        B::RayTmaxKHR => return Some((&[M::IntersectionKHR], NOT_INTERSECTION)),
        _ => return None,
    }
    Some((&REPACKING, NOT_REPACKING))
}

/// Without the Vulkan memory model, the variable says so.
pub fn check_interface(check: &Checker, interface: &Interface, declared: &Declared) {
    let (module, entry) = (check.module, interface.entry);
    for (variable, applied) in declared.iter().filter(|_| !check.has(Capability::VulkanMemoryModel)) {
        let (id, built_in) = (variable.id.0, B(applied.value().unwrap_or_default()));
        if changes_in(built_in).is_some_and(|(stages, _)| stages.contains(&entry.model))
            && let Some(user) = interface.user(id)
            && module.decoration(id, D::Volatile).is_none()
        {
            let message = format!(
                "{built_in} can change while the {entry} runs, so {} must be Volatile",
                check.name(id)
            );
            let finding = check.finding(&rules::VOLATILE_VARIABLE, applied.instruction, message);
            check.report_caused_by(finding.related(module.at(user), "It is used here"), Some(id));
        }
    }
}

/// With it, each load does.
pub fn check_load(check: &Checker, instruction: Instruction, load: views::Load) -> Option<()> {
    let is_volatile = load.memory_operands.first().is_some_and(|mask| mask & MemoryAccess::Volatile.0 != 0);
    (!is_volatile && check.has(Capability::VulkanMemoryModel)).then_some(())?;
    let built_in = check.module.decoration(check.module.pointer_root(load.pointer), D::BuiltIn)?.value()?;
    check.require(instruction, changes_in(B(built_in))?.1);
    None
}
