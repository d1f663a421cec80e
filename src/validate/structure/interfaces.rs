//! The global variables of one entry point: which it lists, which its stage may use, and how many.

use rustc_hash::FxHashSet;

use super::entry_points::Interface;
use super::summaries::{Holds, Summaries, array_element};
use super::{error_if, rules};
use crate::binary::{Instruction, InstructionIndex, TypeId};
use crate::diagnostic::Rule;
use crate::grammar::{Capability, Decoration as D, ExecutionModel as M, StorageClass as S, Version};
use crate::module::Module;
use crate::module::{Type, Variable};
use crate::validate::checker::{Checker, Site, list};

const TRACERS: &[M] = &[M::RayGenerationKHR, M::ClosestHitKHR, M::MissKHR];
pub const RAY_STAGES: &[M] =
    &[M::RayGenerationKHR, M::IntersectionKHR, M::AnyHitKHR, M::ClosestHitKHR, M::MissKHR, M::CallableKHR];
pub const WORKGROUP_STAGES: &[M] = &[M::GLCompute, M::TaskEXT, M::MeshEXT, M::TaskNV, M::MeshNV];

/// The stages that may use a storage class.
#[rustfmt::skip]
static STAGES: &[(S, &Rule, &[M])] = &[
    (S::Output, &rules::OUTPUT_STAGE,
        &[M::Vertex, M::TessellationControl, M::TessellationEvaluation, M::Geometry, M::Fragment, M::TaskNV, M::MeshNV,
            M::TaskEXT, M::MeshEXT]),
    (S::Workgroup, &rules::WORKGROUP_STAGE, WORKGROUP_STAGES),
    (S::TileImageEXT, &rules::TILE_IMAGE_STAGE, &[M::Fragment]),
    (S::RayPayloadKHR, &rules::PAYLOAD_STAGE, TRACERS),
    (S::IncomingRayPayloadKHR, &rules::INCOMING_PAYLOAD_STAGE, &[M::AnyHitKHR, M::ClosestHitKHR, M::MissKHR]),
    (S::HitAttributeKHR, &rules::HIT_ATTRIBUTE_STAGE, &[M::IntersectionKHR, M::AnyHitKHR, M::ClosestHitKHR]),
    (S::CallableDataKHR, &rules::CALLABLE_STAGE, &[M::RayGenerationKHR, M::ClosestHitKHR, M::MissKHR, M::CallableKHR]),
    (S::IncomingCallableDataKHR, &rules::INCOMING_CALLABLE_STAGE, &[M::CallableKHR]),
    (S::ShaderRecordBufferKHR, &rules::SHADER_RECORD_STAGE, RAY_STAGES),
    (S::HitObjectAttributeNV, &rules::STORAGE_CLASS_STAGE, TRACERS),
    (S::HitObjectAttributeEXT, &rules::STORAGE_CLASS_STAGE, TRACERS),
    (S::TaskPayloadWorkgroupEXT, &rules::STORAGE_CLASS_STAGE, &[M::TaskEXT, M::MeshEXT]),
];

/// A variable that an entry point uses, and one instruction that does.
type Use = (Variable, InstructionIndex);

/// The storage classes of which an entry point lists one variable at most.
static SINGLES: &[(S, &Rule)] = &[
    (S::PushConstant, &rules::LISTED_PUSH_CONSTANTS),
    (S::IncomingRayPayloadKHR, &rules::SINGLE_INCOMING_PAYLOAD),
    (S::HitAttributeKHR, &rules::SINGLE_HIT_ATTRIBUTE),
    (S::IncomingCallableDataKHR, &rules::SINGLE_INCOMING_CALLABLE),
    (S::TaskPayloadWorkgroupEXT, &rules::SINGLE_TASK_PAYLOAD),
];

pub fn check(check: &Checker, summaries: &Summaries, interface: &Interface) {
    let used = interface.used.iter().filter_map(|&(id, user)| Some((check.module.variable(id)?, user)));
    let used: Vec<_> = used.collect();
    check_listed(check, interface, &used);
    check_used(check, summaries, interface, &used);
    // Most entry points list nothing else.
    let lists_others = interface.stage_variables().count() < interface.listed.len();
    if lists_others || used.iter().filter(|(it, _)| it.storage_class == S::PushConstant).count() > 1 {
        check_singles(check, interface, &used);
    }
    for variable in interface.stage_variables() {
        check_interpolation(check, summaries, interface, variable);
    }
    if lists_others {
        check_workgroup_blocks(check, summaries, interface);
    }
    if interface.entry.model == M::MeshEXT {
        check_mesh_outputs(check, interface);
    }
}

#[inline(never)]
fn check_used(check: &Checker, summaries: &Summaries, interface: &Interface, used: &[Use]) {
    for &(variable, user) in used {
        let row = STAGES.iter().find(|row| row.0 == variable.storage_class);
        if let Some((_, rule, stages)) = row.filter(|row| !row.2.contains(&interface.entry.model)) {
            report_stage(check, interface, (variable, user), rule, stages);
        }
        if matches!(variable.storage_class, S::Uniform | S::StorageBuffer) {
            check_binding(check, summaries, variable);
        }
    }
}

#[cold]
fn report_stage(
    check: &Checker,
    interface: &Interface,
    (variable, user): Use,
    rule: &'static Rule,
    stages: &[M],
) {
    let (entry, class, id) = (interface.entry, variable.storage_class, variable.id.0);
    let message =
        format!("The {entry} uses {}, but {class} is only for {}", check.name(id), list(stages, "or"));
    let finding = interface.note(check.finding(rule, Site::id(check.module.at(user), id), message));
    check.report_caused_by(finding, Some(entry.declaration.function.0));
}

fn check_binding(check: &Checker, summaries: &Summaries, variable: Variable) -> Option<()> {
    let (module, block) = (check.module, summaries.get(variable.data_type?)?.innermost);
    let has = |decoration| module.decoration(block, decoration).is_some();
    if module.decoration(variable.id, D::Binding).is_none() && (has(D::Block) || has(D::BufferBlock)) {
        let definition = check.sound(variable.id)?;
        let message = format!("The buffer {} needs a Binding decoration", check.name(variable.id));
        check.fail(&rules::OPENGL_BINDING, definition, message);
    }
    None
}

fn check_singles(check: &Checker, interface: &Interface, used: &[Use]) {
    let has_banks = check.has(Capability::PushConstantBanksNV);
    for &(class, rule) in SINGLES.iter().filter(|row| row.0 != S::PushConstant || !has_banks) {
        let mut listed = interface.listed.iter().copied();
        if check_single(check, interface, rule, &mut listed, class, "lists") && class == S::PushConstant {
            let mut used = used.iter().map(|it| it.0);
            check_single(check, interface, &rules::USED_PUSH_CONSTANTS, &mut used, class, "uses");
        }
    }
}

/// spirv-val applies its rules on mesh outputs only to modules whose entry points are all of one stage.
fn has_one_stage(module: &Module) -> bool {
    struct HasOneStage(bool);
    let find = |module: &Module| {
        let first = module.entry_points().next().map(|entry| entry.execution_model);
        HasOneStage(module.entry_points().all(|entry| Some(entry.execution_model) == first))
    };
    module.cached(find).0
}

fn check_mesh_outputs(check: &Checker, interface: &Interface) -> Option<()> {
    let module = check.module;
    let is_single = |it: &Variable| it.data_type.is_some_and(|id| array_element(module, id).is_none());
    let outputs = interface.stage_variables().filter(|it| it.storage_class == S::Output);
    let id = outputs.filter(is_single).find(|it| module.decoration(it.id, D::BuiltIn).is_none())?.id;
    let message = format!(
        "The Output {} must be an array, with an element for each vertex or primitive",
        check.name(id)
    );
    let finding = interface.note(check.finding(&rules::MESH_OUTPUT, check.sound(id)?, message));
    check.report(error_if(has_one_stage(module), finding));
    None
}

fn check_listed(check: &Checker, interface: &Interface, used: &[Use]) {
    let entry = interface.entry;
    let listed: FxHashSet<_> = entry.declaration.interface().collect();
    let must_be_listed = |variable: &Variable| {
        check.version >= Version::new(1, 4) || matches!(variable.storage_class, S::Input | S::Output)
    };
    let missing: Vec<_> =
        used.iter().filter(|(it, _)| must_be_listed(it) && !listed.contains(&it.id)).collect();
    let shown = &missing[..missing.len().min(8)];
    if !missing.is_empty() {
        let names = shown.iter().map(|(variable, _)| check.name(variable.id.0));
        let rest = (missing.len() > shown.len()).then(|| format!("{} more", missing.len() - shown.len()));
        let message = format!("The {entry} must list {}, which it uses", list(names.chain(rest), "and"));
        let finding = check.finding(&rules::UNLISTED_VARIABLE, entry.declaration.instruction, message);
        let add_note = |finding: crate::Diagnostic, (variable, user): &&Use| {
            finding.related(check.module.at(*user), format!("{} is used here", check.name(variable.id.0)))
        };
        check.report(shown.iter().fold(finding, add_note));
    }
}

fn check_single(
    check: &Checker,
    interface: &Interface,
    rule: &'static Rule,
    variables: &mut dyn Iterator<Item = Variable>,
    class: S,
    verb: &str,
) -> bool {
    let mut found =
        variables.filter(|variable| variable.storage_class == class).map(|variable| variable.id.0);
    let (Some(first), Some(second)) = (found.next(), found.next()) else { return true };
    let (entry, names) = (interface.entry, list([first, second].map(|id| check.name(id)), "and"));
    let message = format!("The {entry} {verb} {names}, but may have only one {class} variable");
    check.fail(rule, Site::id(entry.declaration.instruction, second), message);
    false
}

fn check_interpolation(
    check: &Checker,
    summaries: &Summaries,
    interface: &Interface,
    variable: Variable,
) -> Option<()> {
    let (module, id, entry) = (check.module, variable.id.0, interface.entry);
    let (definition, data_type) = (check.sound(id)?, variable.data_type?);
    let summary = summaries.get(data_type)?;
    let has = |decoration| module.decoration(id, decoration).is_some();
    let fail = |rule, complaint: &str| {
        if !check.applies(rule) {
            return;
        }
        let message = format!("The {} {} of the {entry} {complaint}", variable.storage_class, check.name(id));
        let is_enforced = rule != &rules::PER_PRIMITIVE || has_one_stage(module);
        check.report(error_if(is_enforced, check.finding(rule, definition, message)));
    };

    if summary.holds.contains(Holds::ADDRESS) {
        fail(&rules::INTERFACE_POINTER, "cannot hold a PhysicalStorageBuffer pointer");
    }
    if has(D::PerPrimitiveEXT)
        && matches!((entry.model, variable.storage_class), (M::Fragment, S::Output) | (M::MeshEXT, S::Input))
    {
        fail(
            &rules::PER_PRIMITIVE,
            "cannot be PerPrimitiveEXT, which is for what a mesh shader passes to Fragment",
        );
    }
    let rule = match (entry.model, variable.storage_class) {
        (M::Fragment, S::Input) => {
            if has(D::PerVertexKHR) && array_element(module, data_type).is_none() {
                fail(&rules::PER_VERTEX_ARRAY, "is PerVertexKHR, and so must be an array");
            } else if summary.holds.contains(Holds::DISCRETE) && !has(D::Flat) {
                check_flat(check, interface, definition, data_type);
            }
            return None;
        }

        (M::Fragment, _) => &rules::INTERPOLATED_OUTPUT,
        (M::Vertex, S::Input) => &rules::INTERPOLATED_ATTRIBUTE,
        _ => return None,
    };
    let decoration = [D::Flat, D::NoPerspective, D::Centroid, D::Sample].into_iter().find(|&it| has(it))?;
    fail(rule, &format!("is never interpolated, and so cannot be {decoration}"));
    None
}

fn check_flat(check: &Checker, interface: &Interface, variable: Instruction, type_id: TypeId) -> Option<()> {
    let module = check.module;
    let is_enforced = match module.get_type(type_id)? {
        Type::Int { .. } | Type::Float { .. } => true,
        Type::Vector { component, .. } => matches!(module.get_type(component)?, Type::Int { .. }),
        // The members of a struct have their own decorations, and built-in arrays go without.
        _ => return None,
    };
    let (name, type_name) = (check.name(variable.result_id()?), check.type_name(type_id));
    let message =
        format!("The Input {name} holds {type_name}, which cannot be interpolated, and so must be Flat");
    check.report(error_if(
        is_enforced,
        interface.note(check.finding(&rules::MISSING_FLAT, variable, message)),
    ));
    None
}

/// Blocks in workgroup memory share their storage (`SPV_KHR_workgroup_memory_explicit_layout`).
fn check_workgroup_blocks(check: &Checker, summaries: &Summaries, interface: &Interface) -> Option<()> {
    let module = check.module;
    let is_block = |variable: &Variable| {
        let summary = variable.data_type.and_then(|id| summaries.get(id));
        summary.is_some_and(|summary| module.decoration(summary.innermost, D::Block).is_some())
    };
    let shared = interface.listed.iter().copied().filter(|variable| variable.storage_class == S::Workgroup);
    let (blocks, others): (Vec<_>, Vec<_>) = shared.partition(is_block);
    let first = blocks.first()?.id.0;
    let (culprit, complaint) = match others.first() {
        Some(other) => (other, format!("must be a Block too, since {} is one", check.name(first))),
        None => {
            let unaliased = blocks.iter().find(|block| module.decoration(block.id, D::Aliased).is_none());
            (
                unaliased.filter(|_| blocks.len() > 1 && !check.has(Capability::UntypedPointersKHR))?,
                "must be Aliased, since there are several blocks".into(),
            )
        }
    };
    let message = format!("The Workgroup variable {} {complaint}", check.name(culprit.id.0));
    check.report(interface.note(check.finding(
        &rules::WORKGROUP_BLOCKS,
        check.sound(culprit.id.0)?,
        message,
    )));
    None
}
