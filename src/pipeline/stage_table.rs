//! Vulkan's stages as plain data, from which the page guesses which files make a pipeline.

use serde::Serialize;

use super::stage::StageKind;
use super::topology::PipelineFamily;
use crate::grammar::{ExecutionModel, Kind};

/// An execution model that Vulkan has a stage for.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct StageDescription {
    execution_model: &'static str,
    /// What glslang's source files for it end in.
    suffix: &'static str,
    family: PipelineFamily,
    /// It rises in the order in which the stages run.
    order: u8,
    /// The execution models that one pipeline can have beside it.
    goes_with: Vec<&'static str>,
}

fn suffix(kind: StageKind) -> &'static str {
    match kind {
        StageKind::Vertex => "vert",
        StageKind::TessellationControl => "tesc",
        StageKind::TessellationEvaluation => "tese",
        StageKind::Geometry => "geom",
        StageKind::Task => "task",
        StageKind::Mesh => "mesh",
        StageKind::Fragment => "frag",
        StageKind::RayGeneration => "rgen",
        StageKind::Intersection => "rint",
        StageKind::AnyHit => "rahit",
        StageKind::ClosestHit => "rchit",
        StageKind::Miss => "rmiss",
        StageKind::Callable => "rcall",
        StageKind::Compute => "comp",
    }
}

pub(crate) fn stage_table() -> Vec<StageDescription> {
    let stages = || {
        let models = Kind::ExecutionModel.entries();
        models.filter_map(|entry| Some((entry.name(), StageKind::of(ExecutionModel(entry.value()))?)))
    };
    let describe = |(execution_model, kind): (_, StageKind)| StageDescription {
        execution_model,
        suffix: suffix(kind),
        family: kind.family(),
        order: kind as u8,
        goes_with: stages().filter(|&(_, other)| kind.goes_with(other)).map(|(name, _)| name).collect(),
    };
    stages().map(describe).collect()
}
