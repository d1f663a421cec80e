//! Several stages as one pipeline: the layout that they share, and whether they fit together.
//!
//! An error is certain from the modules alone. What depends on how the host uses them is a warning.

mod attributes;
mod bindings;
mod block;
mod block_use;
mod built_ins;
mod c_code;
mod checker;
mod descriptors;
mod fields;
mod interface;
mod matching;
mod payloads;
mod push_constants;
mod requirements;
mod shape;
mod stage;
mod stage_table;
mod tessellation;
mod topology;

use serde::Serialize;

pub use self::attributes::VertexAttribute;
use self::checker::Checker;
pub use self::checker::PipelineDiagnostic;
pub use self::descriptors::{PipelineDescriptor, UnusedDescriptor};
use self::interface::Interface;
pub use self::interface::{LocationMatch, LocationUse};
pub use self::push_constants::PushConstantRange;
pub use self::requirements::PipelineRequirements;
pub use self::stage::PipelineSite;
use self::stage::{Source, Stage, StageKind};
pub(crate) use self::stage_table::{StageDescription, stage_table};
use crate::grammar::ExecutionModel;
use crate::module::Module;

/// What the stages of a pipeline need between them, and where they disagree.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Pipeline {
    /// In the order in which they run, whatever the order of the inputs.
    pub stages: Vec<PipelineStage>,
    /// The bindings that any stage uses, by set and binding.
    pub descriptors: Vec<PipelineDescriptor>,
    /// The variables at bindings that no stage uses. The layout needs none of them.
    pub unused_descriptors: Vec<UnusedDescriptor>,
    /// Each stage is in one range at most, as Vulkan demands.
    pub push_constant_ranges: Vec<PushConstantRange>,
    /// What the first vertex stage reads, by location.
    pub vertex_attributes: Vec<VertexAttribute>,
    /// What one device needs to run all the modules.
    pub requirements: PipelineRequirements,
    /// The errors, and then the warnings.
    pub diagnostics: Vec<PipelineDiagnostic>,
    /// C functions that create the layout and describe the vertex input.
    pub code: String,
}

/// An entry point as a stage of a pipeline.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PipelineStage {
    /// An index into the inputs.
    pub module: usize,
    /// An index into that module's entry points.
    pub entry_point: usize,
    /// The entry point's name.
    pub name: String,
    /// The grammar's name for the stage.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub execution_model: ExecutionModel,
    /// What its inputs take of each location.
    pub inputs: Vec<LocationUse>,
    /// What its outputs take of each location.
    pub outputs: Vec<LocationUse>,
}

/// An entry point was chosen that its module does not have.
#[derive(Debug, thiserror::Error)]
#[error("Input {module} has no entry point {entry_point}.")]
pub struct NoSuchEntryPoint {
    module: usize,
    entry_point: usize,
}

impl Pipeline {
    /// `chosen` lists the entry points to take from each module. One with no list gives them all.
    ///
    /// # Errors
    /// If a list names an entry point that its module lacks.
    pub fn new(modules: &[Module], chosen: &[Vec<usize>]) -> Result<Self, NoSuchEntryPoint> {
        let sources: Vec<_> =
            modules.iter().enumerate().map(|(index, module)| Source::new(index, module)).collect();
        let stages = stage::stages(&sources, chosen)?;
        let mut checker = Checker::new(&stages);
        checker.check_sources(&sources, &stages);
        checker.check_topology(&stages);
        checker.check_transform_feedback(&stages);

        let mut interfaces: Vec<_> =
            stages.iter().map(|stage| Interface::new(stage, &mut checker.budget)).collect();
        checker.match_interfaces(&stages, &mut interfaces);
        checker.check_tessellation(&stages);
        checker.check_payloads(&stages);
        let descriptors = checker.merge_descriptors(&stages);
        checker.compare_push_constants(&stages);

        let push_constant_ranges = push_constants::ranges(&stages);
        let vertex = stages.iter().find(|stage| stage.kind == StageKind::Vertex);
        let vertex_attributes =
            vertex.map(|stage| attributes::attributes(stage, &interfaces[stage.index])).unwrap_or_default();
        let requirements = PipelineRequirements::new(&sources, checker.needs_maintenance4);
        Ok(Self {
            code: c_code::layout_code(&descriptors, &push_constant_ranges, &vertex_attributes, &requirements),
            stages: stages.iter().zip(&interfaces).map(PipelineStage::new).collect(),
            unused_descriptors: descriptors::unused(&sources, &descriptors),
            descriptors,
            push_constant_ranges,
            vertex_attributes,
            requirements,
            diagnostics: checker.finish(),
        })
    }
}

impl PipelineStage {
    fn new((stage, interface): (&Stage, &Interface)) -> Self {
        Self {
            module: stage.source.index,
            entry_point: stage.entry_point_index,
            name: stage.entry_point.name.clone(),
            execution_model: stage.entry_point.execution_model,
            inputs: interface.inputs.location_uses(),
            outputs: interface.outputs.location_uses(),
        }
    }
}
