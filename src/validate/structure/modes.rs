//! Execution modes: which stages have which, and which of them go together (2.16.2, 3.2.5).

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::entry_points::{Entries, Entry};
use super::rules;
use crate::binary::{FunctionId, FunctionIndex, Id, Instruction, views};
use crate::diagnostic::Rule;
use crate::grammar::{
    BuiltIn, Capability, Category, Class, Decoration, ExecutionMode as X, ExecutionModel as M,
    FPFastMathMode, Op, Version,
};
use crate::module::Globals;
use crate::module::Type;
use crate::validate::checker::{Checker, Site, list};

const TESSELLATION: &[M] = &[M::TessellationControl, M::TessellationEvaluation];
const MESH: &[M] = &[M::MeshNV, M::MeshEXT];
const INPUTS: &[X] =
    &[X::InputPoints, X::InputLines, X::InputLinesAdjacency, X::Triangles, X::InputTrianglesAdjacency];
const SPACINGS: &[X] = &[X::SpacingEqual, X::SpacingFractionalEven, X::SpacingFractionalOdd];
const DEPTHS: &[X] = &[X::DepthGreater, X::DepthLess, X::DepthUnchanged];
const FRONT_STENCILS: &[X] =
    &[X::StencilRefUnchangedFrontAMD, X::StencilRefGreaterFrontAMD, X::StencilRefLessFrontAMD];
const BACK_STENCILS: &[X] =
    &[X::StencilRefUnchangedBackAMD, X::StencilRefGreaterBackAMD, X::StencilRefLessBackAMD];
#[rustfmt::skip]
const INTERLOCKS: &[X] = &[
    X::PixelInterlockOrderedEXT, X::PixelInterlockUnorderedEXT, X::SampleInterlockOrderedEXT,
    X::SampleInterlockUnorderedEXT, X::ShadingRateInterlockOrderedEXT, X::ShadingRateInterlockUnorderedEXT,
];

/// The stages that have a mode. The first row that has it counts, and any stage has one that no row has.
#[rustfmt::skip]
const STAGES: &[(&[X], &[M])] = &[
    (&[X::Triangles], &[M::Geometry, M::TessellationControl, M::TessellationEvaluation]),
    (INPUTS, &[M::Geometry]),
    (&[X::Invocations, X::OutputLineStrip, X::OutputTriangleStrip], &[M::Geometry]),
    (SPACINGS, TESSELLATION),
    (&[X::VertexOrderCw, X::VertexOrderCcw, X::PointMode, X::Quads, X::Isolines], TESSELLATION),
    (&[X::OutputVertices], &[M::Geometry, M::TessellationControl, M::TessellationEvaluation, M::MeshNV, M::MeshEXT]),
    (&[X::OutputPoints], &[M::Geometry, M::MeshNV, M::MeshEXT]),
    (&[X::OutputLinesEXT, X::OutputTrianglesEXT, X::OutputPrimitivesEXT], MESH),
    (&[X::PixelCenterInteger, X::OriginUpperLeft, X::OriginLowerLeft, X::EarlyFragmentTests, X::DepthReplacing,
        X::PostDepthCoverage, X::StencilRefReplacingEXT, X::EarlyAndLateFragmentTestsAMD, X::RequireFullQuadsKHR,
        X::NonCoherentColorAttachmentReadEXT, X::NonCoherentDepthAttachmentReadEXT,
        X::NonCoherentStencilAttachmentReadEXT], &[M::Fragment]),
    (DEPTHS, &[M::Fragment]),
    (FRONT_STENCILS, &[M::Fragment]),
    (BACK_STENCILS, &[M::Fragment]),
    (INTERLOCKS, &[M::Fragment]),
    (&[X::QuadDerivativesKHR], &[M::Fragment, M::GLCompute]),
    (&[X::LocalSize, X::LocalSizeId], &[M::GLCompute, M::Kernel, M::TaskNV, M::MeshNV, M::TaskEXT, M::MeshEXT]),
    (&[X::LocalSizeHint, X::LocalSizeHintId, X::VecTypeHint, X::ContractionOff], &[M::Kernel]),
];

/// Stages, modes of which they have one at most, and whether they must have one.
const CHOICES: &[(&[M], &[X], bool)] = &[
    (&[M::Fragment], &[X::OriginUpperLeft, X::OriginLowerLeft], true),
    (&[M::Fragment], DEPTHS, false),
    (&[M::Fragment], INTERLOCKS, false),
    (&[M::Fragment], FRONT_STENCILS, false),
    (&[M::Fragment], BACK_STENCILS, false),
    (TESSELLATION, SPACINGS, false),
    (TESSELLATION, &[X::Triangles, X::Quads, X::Isolines], false),
    (TESSELLATION, &[X::VertexOrderCw, X::VertexOrderCcw], false),
    (&[M::Geometry], INPUTS, true),
    (&[M::Geometry], &[X::OutputPoints, X::OutputLineStrip, X::OutputTriangleStrip], true),
    (&[M::MeshEXT], &[X::OutputPoints, X::OutputLinesEXT, X::OutputTrianglesEXT], true),
    (&[M::MeshEXT], &[X::OutputVertices], true),
    (&[M::MeshEXT], &[X::OutputPrimitivesEXT], true),
];

/// The modes that come once for each width or type, which is their first parameter.
#[rustfmt::skip]
const FOR_EACH_FLOAT: &[X] = &[
    X::DenormPreserve, X::DenormFlushToZero, X::SignedZeroInfNanPreserve, X::RoundingModeRTE, X::RoundingModeRTZ,
    X::FPFastMathDefault, X::RoundingModeRTPINTEL, X::RoundingModeRTNINTEL, X::FloatingPointModeALTINTEL,
    X::FloatingPointModeIEEEINTEL,
];

/// Tells whether an entry point with the mode reaches a function.
pub fn functions_under(check: &Checker, mode: X) -> impl Fn(FunctionIndex) -> bool + use<> {
    let module = check.module;
    let modes = module.globals(Globals::Settings).filter_map(|found| found.view::<views::ExecutionMode>());
    let modes = modes.filter(|view| view.mode == mode);
    let mut roots = modes.filter_map(|view| Some((module.function_index(view.function)?, 1))).peekable();
    let reach = roots.peek().is_some().then(|| module.call_graph().reach(&mut roots));
    move |function| reach.as_ref().is_some_and(|reach| reach[function] != 0)
}

pub fn check(check: &Checker, entries: &Entries) {
    let module = check.module;
    let is_any_astray = check_modes(check, &stages_by_function(entries));
    let has_size_constant =
        module.decorations_with(Decoration::BuiltIn).any(|it| it.value() == Some(BuiltIn::WorkgroupSize.0));
    check_fast_math_decorations(check);
    for entry in entries.list.iter().filter(|_| !is_any_astray && !check.is_cut) {
        check_choices(check, entries, entry);
        check_workgroup(check, entries, entry, has_size_constant);
    }
}

/// One entry point of each stage that a function serves.
type Stages<'a, 'c> = FxHashMap<FunctionId, Vec<&'a Entry<'c>>>;

#[inline(never)]
fn stages_by_function<'a, 'c>(entries: &'a Entries<'c>) -> Stages<'a, 'c> {
    let mut stages = Stages::default();
    for entry in &entries.list {
        let known = stages.entry(entry.declaration.function).or_default();
        if known.iter().all(|other| other.model != entry.model) {
            known.push(entry);
        }
    }
    stages
}

/// Returns whether a mode is given to something other than an entry point.
fn check_modes(check: &Checker, stages: &Stages) -> bool {
    let module = check.module;
    let declared: LazyCell<FxHashSet<_>, _> =
        LazyCell::new(|| module.entry_points().map(|declaration| declaration.function).collect());
    let (mut firsts, mut is_any_astray) = (FxHashMap::default(), false);
    for instruction in module.globals(Globals::Settings).filter(|&found| !check.is_faulty(found)) {
        let Some(view @ views::ExecutionMode { function, mode, parameters }) = instruction.view() else {
            continue;
        };
        let key = (function, mode, parameters.first().filter(|_| FOR_EACH_FLOAT.contains(&mode)));
        let first: Instruction = *firsts.entry(key).or_insert(instruction);
        if first.index() != instruction.index() {
            let message = format!("{} has the mode {mode} twice", check.name(function.0));
            check.report(
                check.finding(&rules::MODE_CHOICE, instruction, message).related(first, "The first is here"),
            );
        } else if let Some(stages) = stages.get(&function) {
            check_mode(check, instruction, view, stages);
        } else if !declared.contains(&function) && declared.len() == stages.len() && !declared.is_empty() {
            let message =
                format!("{mode} is given to {}, which is not an entry point", check.name(function.0));
            check.fail(&rules::MODE_TARGET, Site::word(instruction, 0), message);
            is_any_astray = true;
        } else if declared.is_empty() && check.has(Capability::Linkage) {
            let message = format!("{mode} is given in a module without an entry point");
            check.fail(&rules::MODE_TARGET, Site::word(instruction, 0), message);
        }
    }
    is_any_astray
}

fn check_mode(
    check: &Checker,
    instruction: Instruction,
    view: views::ExecutionMode,
    stages: &[&Entry],
) -> Option<()> {
    let views::ExecutionMode { mode, parameters, .. } = view;
    let ensure = |rule: &'static Rule, holds: bool, complaint: &str| {
        if !holds && check.applies(rule) {
            check.fail(rule, Site::word(instruction, 1), format!("{mode} {complaint}"));
            return None;
        }
        Some(())
    };
    let takes_ids = mode.entry()?.operands().iter().any(|it| it.kind.category() == Category::Id);
    let wanted = if takes_ids { Op::ExecutionModeId } else { Op::ExecutionMode };
    if instruction.opcode() != wanted {
        ensure(&rules::MODE_OPERAND, false, &format!("must be given by {wanted}"))?;
    }
    let (rule, allowed) = stages_with(mode);
    if let Some((allowed, entry)) =
        allowed.and_then(|it| Some((it, stages.iter().find(|entry| !it.contains(&entry.model))?)))
    {
        ensure(rule, false, &format!("is only for {}, and not for the {entry}", list(allowed, "or")))?;
    }
    let ids = parameters.iter().filter(|_| takes_ids).map(|&word| Id(word));
    for id in ids.skip(usize::from(mode == X::FPFastMathDefault)) {
        if check.sound(id)?.opcode().class() != Class::ConstantCreation {
            ensure(&rules::MODE_OPERAND, false, &format!("takes constants, and {} is none", check.name(id)))?;
        }
    }
    let is_mesh = stages.iter().any(|entry| entry.model == M::MeshEXT);
    match (mode, parameters) {
        (X::OriginLowerLeft, _) => {
            ensure(&rules::LOWER_LEFT_ORIGIN, false, "is for OpenGL: Vulkan has only OriginUpperLeft")
        }
        (X::PixelCenterInteger, _) => {
            ensure(&rules::PIXEL_CENTER, false, "is for OpenGL, and not for Vulkan")
        }
        (X::OutputVertices, [0]) => ensure(&rules::MESH_VERTEX_COUNT, !is_mesh, "must be above 0"),
        (X::OutputPrimitivesEXT, [0]) => ensure(&rules::MESH_PRIMITIVE_COUNT, !is_mesh, "must be above 0"),
        (X::LocalSize, sizes) => {
            ensure(&rules::MODE_OPERAND, !sizes.contains(&0), "cannot be 0 in any dimension")
        }
        (X::LocalSizeId, sizes) => {
            let is_allowed =
                check.options.allow_localsizeid || check.environment.api_version >= Version::new(1, 3);
            ensure(&rules::LOCAL_SIZE_ID, is_allowed, "needs Vulkan 1.3 or the maintenance4 feature")?;
            let has_zero = sizes.iter().any(|&size| check.integer(Id(size)) == Some(0));
            ensure(&rules::MODE_OPERAND, !has_zero, "cannot be 0 in any dimension")
        }
        (X::TileShadingRateQCOM, &[x, y, _]) => {
            let is_right = x.is_power_of_two() && y.is_power_of_two() || !check.is_vulkan();
            ensure(&rules::MODE_OPERAND, is_right, "takes powers of two for x and y")
        }
        (X::FPFastMathDefault, &[target, flags]) => {
            let is_float = matches!(
                check.module.get_type(check.sound(Id(target))?.result_id()?),
                Some(Type::Float { .. })
            );
            ensure(&rules::MODE_OPERAND, is_float, "takes a scalar float type")?;
            let is_word = matches!(
                check.module.get_type(check.module.type_of(Id(flags))?),
                Some(Type::Int { width: 32, .. })
            );
            let flags = check.module.fixed_u32(Id(flags)).filter(|_| is_word);
            ensure(
                &rules::MODE_OPERAND,
                flags.is_some(),
                "takes its flags as a 32-bit integer that is not specialized",
            )?;
            let is_known = crate::grammar::Kind::FPFastMathMode.has_value(flags?)
                && flags? & FPFastMathMode::Fast.0 == 0;
            ensure(&rules::MODE_OPERAND, is_known, "takes only FPFastMathMode flags, and of those not Fast")?;
            ensure(&rules::MODE_OPERAND, false, &format!("has flags in which {}", fast_math_fault(flags?)?))
        }
        _ => Some(()),
    }
}

/// The stages that have a mode, unless all do, and the rule that says so.
#[inline(never)]
fn stages_with(mode: X) -> (&'static Rule, Option<&'static [M]>) {
    match mode {
        X::NonCoherentTileAttachmentReadQCOM => (&rules::TILE_READ_STAGE, Some(&[M::Fragment])),
        X::TileShadingRateQCOM => (&rules::TILE_RATE_STAGE, Some(&[M::GLCompute])),
        _ => (&rules::MODE_STAGE, STAGES.iter().find(|row| row.0.contains(&mode)).map(|row| row.1)),
    }
}

/// `FPFastMathDefault` replaces the older ways to say all or nothing.
fn check_fast_math_decorations(check: &Checker) {
    let has_default = functions_under(check, X::FPFastMathDefault);
    let kinds = [Decoration::NoContraction, Decoration::FPFastMathMode].into_iter();
    for applied in kinds
        .flat_map(|kind| check.module.decorations_with(kind))
        .filter(|it| !check.is_faulty(it.instruction))
    {
        let name = match (applied.decoration, applied.value()) {
            (Decoration::NoContraction, _) => "NoContraction",
            (Decoration::FPFastMathMode, Some(flags)) if flags & FPFastMathMode::Fast.0 != 0 => {
                "The flag Fast"
            }
            _ => continue,
        };
        let function =
            check.module.definition_index(applied.target).and_then(|it| check.module.function_holding(it));
        if function.is_some_and(&has_default) {
            let message =
                format!("{name} is on {}, which runs under FPFastMathDefault", check.name(applied.target));
            check.fail(&rules::DECORATION_VALUE, applied.instruction, message);
        }
    }
}

pub fn fast_math_fault(flags: u32) -> Option<&'static str> {
    let needed = FPFastMathMode::AllowContract.0 | FPFastMathMode::AllowReassoc.0;
    let is_faulty = flags & FPFastMathMode::AllowTransform.0 != 0 && flags & needed != needed;
    is_faulty.then_some("AllowTransform needs AllowContract and AllowReassoc")
}

fn check_choices(check: &Checker, entries: &Entries, entry: &Entry) {
    let find = |&mode: &X| Some((mode, entries.mode(entry.declaration.function, mode)?));
    let exclude = |rule, (mode, instruction): (X, Instruction), (other, first)| {
        if !check.is_faulty(instruction) && !check.is_faulty(first) {
            let finding = check.finding(
                rule,
                Site::word(instruction, 1),
                format!("The {entry} cannot have both {other} and {mode}"),
            );
            check.report(finding.related(first, format!("{other} is here")));
        }
    };
    for (_, modes, is_required) in CHOICES.iter().filter(|row| row.0.contains(&entry.model)) {
        let mut given = modes.iter().filter_map(find);
        match (given.next(), given.next()) {
            (Some(first), Some(second)) => exclude(&rules::MODE_CHOICE, second, first),
            (None, _) if *is_required => {
                let message = format!("The {entry} needs the execution mode {}", list(*modes, "or"));
                check.fail(&rules::MISSING_MODE, entry.declaration.instruction, message);
            }
            _ => {}
        }
    }
    for (rule, mode, others) in [
        (&rules::MODE_CHOICE, X::FPFastMathDefault, [X::ContractionOff, X::SignedZeroInfNanPreserve]),
        (&rules::TILE_RATE_SIZE, X::TileShadingRateQCOM, [X::LocalSize, X::LocalSizeId]),
    ] {
        if let (Some(first), Some(second)) = (find(&mode), others.iter().find_map(find)) {
            exclude(rule, second, first);
        }
    }
    if check.has(Capability::TileShadingQCOM) && !matches!(entry.model, M::Fragment | M::GLCompute) {
        let message = format!("TileShadingQCOM is only for Fragment and GLCompute, and not for the {entry}");
        check.fail(&rules::TILE_SHADING_STAGE, entry.declaration.instruction, message);
    }
}

fn check_workgroup(check: &Checker, entries: &Entries, entry: &Entry, has_size_constant: bool) -> Option<()> {
    let find = |mode| entries.mode(entry.declaration.function, mode);
    let Some(size) = find(X::LocalSize).or(find(X::LocalSizeId)) else {
        let has_workgroups =
            matches!(entry.model, M::GLCompute | M::TaskNV | M::MeshNV | M::TaskEXT | M::MeshEXT);
        if has_workgroups && !has_size_constant && find(X::TileShadingRateQCOM).is_none() {
            let message = format!("The {entry} needs LocalSize, LocalSizeId or a WorkgroupSize constant");
            check.fail(&rules::WORKGROUP_SIZE, entry.declaration.instruction, message);
        }
        return None;
    };
    let views::ExecutionMode { mode, parameters: &[x, y, z], .. } =
        size.view().filter(|_| !has_size_constant)?
    else {
        return None;
    };
    let [x, y, z] = [x, y, z]
        .map(|word| if mode == X::LocalSize { Some(word) } else { check.module.fixed_u32(Id(word)) });
    let [x, y, z] = [x?, y?, z?];
    for (mode, rule, holds, need) in [
        (
            X::DerivativeGroupQuadsKHR,
            &rules::DERIVATIVE_QUADS,
            x % 2 == 0 && y % 2 == 0,
            "an even width and height",
        ),
        (
            X::DerivativeGroupLinearKHR,
            &rules::DERIVATIVE_LINEAR,
            x.wrapping_mul(y).wrapping_mul(z) % 4 == 0,
            "a multiple of 4 invocations",
        ),
    ] {
        if let Some(instruction) = find(mode).filter(|_| !holds) {
            let finding = check.finding(
                rule,
                instruction,
                format!("{mode} needs {need}, but the workgroup is {x} x {y} x {z}"),
            );
            check.report(finding.related(size, "The size is given here"));
        }
    }
    None
}
