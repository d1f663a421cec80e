//! Instructions that belong to particular graphics and compute stages.

use super::expect::*;
use super::scopes::scope_value;
use super::subject::Subject;
use crate::binary::Instruction;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Dim, ExecutionMode as Mode, ExecutionModel as Model, Op, Scope, StorageClass};
use crate::module::Globals;
use crate::module::Module;
use crate::validate::stages::{Requirement, Stage};

pub const fn stages(holds: fn(&Stage) -> bool, needs: &'static str) -> Requirement {
    Requirement { rule: &rules::WRONG_STAGE, holds, needs }
}

pub fn is_workgroup_stage(stage: &Stage) -> bool {
    matches!(stage.model, Model::GLCompute | Model::TaskNV | Model::MeshNV | Model::TaskEXT | Model::MeshEXT)
}

pub fn is_ray_tracing(stage: &Stage) -> bool {
    (Model::RayGenerationKHR..=Model::CallableKHR).contains(&stage.model)
}

const FRAGMENT: Requirement = stages(|stage| stage.model == Model::Fragment, "the Fragment stage");
const GEOMETRY: Requirement = stages(|stage| stage.model == Model::Geometry, "the Geometry stage");
const TASK: Requirement = stages(|stage| stage.model == Model::TaskEXT, "the TaskEXT stage");
const MESH: Requirement = stages(|stage| stage.model == Model::MeshEXT, "the MeshEXT stage");
pub const DERIVATIVES: Requirement = stages(
    |stage| match stage.model {
        Model::GLCompute | Model::TaskEXT | Model::MeshEXT => {
            stage.has_mode(Mode::DerivativeGroupQuadsKHR) || stage.has_mode(Mode::DerivativeGroupLinearKHR)
        }
        model => model == Model::Fragment,
    },
    "derivatives: the Fragment stage, or a compute, task or mesh stage with a DerivativeGroup mode",
);
const INTERLOCK: Requirement = stages(
    |stage| {
        let mut modes =
            (Mode::PixelInterlockOrderedEXT.0..=Mode::ShadingRateInterlockUnorderedEXT.0).map(Mode);
        stage.model == Model::Fragment && modes.any(|mode| stage.has_mode(mode))
    },
    "the Fragment stage with an interlock mode",
);

signatures! { Op:
    DPdx | DPdy | Fwidth | DPdxFine | DPdyFine | FwidthFine | DPdxCoarse | DPdyCoarse | FwidthCoarse (SAME)
        -> FLOATS.bits(&[32]), only_in(DERIVATIVES);
    Kill | TerminateInvocation | DemoteToHelperInvocation (), only_in(FRAGMENT);
    IsHelperInvocationEXT () -> BOOL, only_in(FRAGMENT);
    BeginInvocationInterlockEXT | EndInvocationInterlockEXT (), only_in(INTERLOCK);
    ColorAttachmentReadEXT (declared_by(Op::TypeImage), INT) -> NUMBERS, only_in(FRAGMENT), then(check_attachment);
    DepthAttachmentReadEXT (INT) -> FLOAT32, only_in(FRAGMENT);
    StencilAttachmentReadEXT (INT) -> INT32, only_in(FRAGMENT);

    EmitVertex | EndPrimitive (), only_in(GEOMETRY);
    EmitStreamVertex | EndStreamPrimitive (INT.constant()), only_in(GEOMETRY);
    EmitMeshTasksEXT (UINT32, UINT32, UINT32, pointer_in(&[StorageClass::TaskPayloadWorkgroupEXT])), only_in(TASK),
        then(|subject| subject.operand(3).map_or(Some(()), |payload| payload.made_by(Op::Variable).map(drop)));
    SetMeshOutputsEXT (UINT32, UINT32), only_in(MESH), then(check_mesh_counts);
    WritePackedPrimitiveIndices4x8NV (INT32, INT32), advisory();

    ReadClockKHR () -> UINTS, then(check_clock);
    AbortKHR (TYPE, ANY), then(|subject| {
        let [declared, message] = subject.operands()?;
        let declared = declared.as_type()?.ty;
        message.value()?.is(message.value()?.ty.logical_form == declared.logical_form, format_args!("like {declared}"))
    });
}

/// The most vertices and primitives that any entry point declares.
struct MeshLimits([Option<u32>; 2]);

impl MeshLimits {
    const MODES: [Mode; 2] = [Mode::OutputVertices, Mode::OutputPrimitivesEXT];

    fn new(module: &Module) -> Self {
        Self(Self::MODES.map(|wanted| {
            let limit = |found: Instruction| match (found.opcode(), found.operand_words()) {
                (Op::ExecutionMode, &[_, mode, limit]) if mode == wanted.0 => Some(limit),
                _ => None,
            };
            module.globals(Globals::Settings).filter_map(limit).max()
        }))
    }
}

fn check_mesh_counts(subject: &Subject) -> Option<()> {
    let MeshLimits(limits) = subject.check.module.cached(MeshLimits::new);
    for ((count, mode), &limit) in subject.all_operands().zip(MeshLimits::MODES).zip(limits) {
        let limit = limit?;
        count.value_is(
            &rules::OPERAND_VALUE,
            |count| count <= limit.into(),
            format_args!("at most {limit}, as {mode} says"),
        )?;
    }
    Some(())
}

fn check_attachment(subject: &Subject) -> Option<()> {
    let [attachment] = subject.values()?;
    attachment.is(attachment.ty.image()?.dim == Dim::TileImageDataEXT, "a tile image")?;
    super::images::check_texel_components(subject.result()?, attachment)
}

fn check_clock(subject: &Subject) -> Option<()> {
    let ([operand], result) = (subject.operands()?, subject.result()?);
    if let Some(scope) = scope_value(operand)? {
        let is_allowed = matches!(scope, Scope::Subgroup | Scope::Device);
        let complaint = format_args!("needs the scope Subgroup or Device, but {operand} is {scope}");
        operand.ensure(&rules::CLOCK_SCOPE, is_allowed, complaint)?;
        let is_allowed = is_allowed || scope == Scope::Workgroup || !subject.check.is_opencl();
        operand.ensure(
            &rules::SCOPE,
            is_allowed,
            format_args!("cannot read a clock of the scope {scope}"),
        )?;
    }
    let holds = matches!((result.ty.width, result.ty.count), (64, Some(1)) | (32, Some(2)));
    result.is(holds, "a 64-bit unsigned integer, or a vector of two 32-bit ones")
}
