//! The execution modes that the tessellation stages set between them (Vulkan, "Tessellation").

use super::checker::{Checker, Finding};
use super::stage::{PipelineSite, Stage, StageKind, of_kind};
use crate::diagnostic::rules::pipeline as rules;
use crate::grammar::ExecutionMode as Mode;
use crate::reflect::DeclaredMode;

/// Something that either stage may set. If both do, they should agree.
struct Setting {
    name: &'static str,
    modes: &'static [Mode],
    /// Vulkan's rules for creating a pipeline cover only these. Slang gives the others conflicting defaults.
    is_required: bool,
}

const SETTINGS: [Setting; 4] = [
    Setting {
        name: "subdivision",
        modes: &[Mode::Triangles, Mode::Quads, Mode::Isolines],
        is_required: true,
    },
    Setting { name: "output patch size", modes: &[Mode::OutputVertices], is_required: true },
    Setting {
        name: "spacing",
        modes: &[Mode::SpacingEqual, Mode::SpacingFractionalEven, Mode::SpacingFractionalOdd],
        is_required: false,
    },
    Setting { name: "vertex order", modes: &[Mode::VertexOrderCw, Mode::VertexOrderCcw], is_required: false },
];

const GEOMETRY_INPUTS: [Mode; 5] = [
    Mode::InputPoints,
    Mode::InputLines,
    Mode::InputLinesAdjacency,
    Mode::Triangles,
    Mode::InputTrianglesAdjacency,
];

/// The first of `modes` that the stage declares, with its operands as the site's name.
fn declared(stage: &Stage, modes: &[Mode]) -> Option<(Mode, PipelineSite)> {
    let DeclaredMode { mode, operands, instruction, .. } =
        stage.entry_point.execution_modes.iter().find(|found| modes.contains(&found.mode))?;
    let text = operands.iter().fold(mode.to_string(), |text, operand| format!("{text} {operand}"));
    Some((*mode, stage.instruction_site(*instruction, text)))
}

impl Checker<'_> {
    pub(super) fn check_tessellation(&mut self, stages: &[Stage]) {
        let ([control], [evaluation]) = (
            of_kind(stages, StageKind::TessellationControl),
            of_kind(stages, StageKind::TessellationEvaluation),
        ) else {
            return;
        };
        for Setting { name, modes, is_required } in SETTINGS {
            match (declared(control, modes), declared(evaluation, modes)) {
                (Some((_, ours)), Some((_, theirs))) if ours.name != theirs.name => {
                    let message = format!(
                        "The {control} sets the {name} to {}, but the {evaluation} sets it to {}.",
                        ours.name, theirs.name
                    );
                    self.add(Finding::graded(
                        is_required,
                        &rules::EXECUTION_MODE_MISMATCH,
                        message,
                        [ours, theirs],
                    ));
                }
                (None, None) if is_required => {
                    let message = format!("Neither tessellation stage sets the {name}.");
                    let sites = [control.own_site(), evaluation.own_site()];
                    self.add(Finding::new(&rules::EXECUTION_MODE_MISSING, message, sites));
                }
                _ => {}
            }
        }
        if let [geometry] = of_kind(stages, StageKind::Geometry)
            && let Some(finding) = primitive_mismatch([evaluation, control], geometry)
        {
            self.add(finding);
        }
    }
}

fn primitive_mismatch(tessellation: [&Stage; 2], geometry: &Stage) -> Option<Finding> {
    let in_either = |modes| tessellation.iter().find_map(|stage| declared(stage, modes));
    let (mode, cause) = in_either(&[Mode::PointMode]).or_else(|| in_either(SETTINGS[0].modes))?;
    let (expected, primitives) = match mode {
        Mode::PointMode => (Mode::InputPoints, "points"),
        Mode::Isolines => (Mode::InputLines, "lines"),
        _ => (Mode::Triangles, "triangles"),
    };
    let (taken, site) = declared(geometry, &GEOMETRY_INPUTS).filter(|&(taken, _)| taken != expected)?;
    let message = format!("Tessellation gives {primitives}, but the {geometry} declares {taken}.");
    Some(Finding::new(&rules::EXECUTION_MODE_MISMATCH, message, [cause, site]))
}
