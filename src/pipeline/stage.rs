//! Entry points as stages.

use std::cell::OnceCell;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::NoSuchEntryPoint;
use super::block_use::BlockUse;
use super::checker::shortened;
use super::shape::TypeIn;
use crate::binary::TypeId;
use crate::binary::VariableId;
use crate::collections::sort_by_key;
use crate::grammar::{ExecutionModel, StorageClass};
use crate::module::Module;
use crate::module::Type;
use crate::module::Variable;
use crate::reflect::{Descriptor, EntryPoint, Reflection, StageVariable};

/// One of the pipeline's modules.
pub(super) struct Source<'m> {
    pub index: usize,
    pub module: &'m Module,
    pub reflection: &'m Reflection,
    /// Part of it could not be read or reflected, so it may hold more than was found.
    pub is_damaged: bool,
    descriptor_indexes: FxHashMap<VariableId, usize>,
    block_use: OnceCell<BlockUse>,
}

impl<'m> Source<'m> {
    pub fn new(index: usize, module: &'m Module) -> Self {
        let reflection = module.reflection();
        let has_errors = module.fault_diagnostics().any(|found| found.is_error());
        Self {
            index,
            module,
            is_damaged: has_errors || reflection.diagnostic.is_some(),
            descriptor_indexes: reflection.descriptors.iter().map(|found| found.id).zip(0..).collect(),
            reflection,
            block_use: OnceCell::new(),
        }
    }

    pub fn descriptor(&self, id: VariableId) -> Option<&Descriptor> {
        self.reflection.descriptors.get(*self.descriptor_indexes.get(&id)?)
    }

    pub fn block_use(&self) -> &BlockUse {
        self.block_use.get_or_init(|| BlockUse::new(self.module))
    }

    /// A block's variable often has no name, and its struct has.
    pub fn variable_name(&self, id: VariableId) -> String {
        let module = self.module;
        let data_type = module.variable(id).and_then(|variable| variable.data_type);
        let is_struct = |&id: &TypeId| matches!(module.get_type(id), Some(Type::Struct { .. }));
        let own_name = module.name(id).filter(|name| !name.is_empty());
        match own_name.or_else(|| module.name(data_type.filter(is_struct)?)) {
            Some(name) if !name.is_empty() => shortened(&name),
            _ => format!("%{}", id.0.0),
        }
    }
}

/// The stages of Vulkan, in the order in which they run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum StageKind {
    Vertex,
    TessellationControl,
    TessellationEvaluation,
    Geometry,
    Task,
    Mesh,
    Fragment,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Compute,
}

impl StageKind {
    pub fn of(model: ExecutionModel) -> Option<Self> {
        Some(match model {
            ExecutionModel::Vertex => Self::Vertex,
            ExecutionModel::TessellationControl => Self::TessellationControl,
            ExecutionModel::TessellationEvaluation => Self::TessellationEvaluation,
            ExecutionModel::Geometry => Self::Geometry,
            ExecutionModel::TaskEXT | ExecutionModel::TaskNV => Self::Task,
            ExecutionModel::MeshEXT | ExecutionModel::MeshNV => Self::Mesh,
            ExecutionModel::Fragment => Self::Fragment,
            ExecutionModel::RayGenerationKHR => Self::RayGeneration,
            ExecutionModel::IntersectionKHR => Self::Intersection,
            ExecutionModel::AnyHitKHR => Self::AnyHit,
            ExecutionModel::ClosestHitKHR => Self::ClosestHit,
            ExecutionModel::MissKHR => Self::Miss,
            ExecutionModel::CallableKHR => Self::Callable,
            ExecutionModel::GLCompute => Self::Compute,
            _ => return None,
        })
    }

    /// Its name in a sentence, and its `VkShaderStageFlagBits` without `VK_SHADER_STAGE_` and `_BIT`.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Vertex => ("vertex", "VERTEX"),
            Self::TessellationControl => ("tessellation control", "TESSELLATION_CONTROL"),
            Self::TessellationEvaluation => ("tessellation evaluation", "TESSELLATION_EVALUATION"),
            Self::Geometry => ("geometry", "GEOMETRY"),
            Self::Task => ("task", "TASK_EXT"),
            Self::Mesh => ("mesh", "MESH_EXT"),
            Self::Fragment => ("fragment", "FRAGMENT"),
            Self::RayGeneration => ("ray generation", "RAYGEN_KHR"),
            Self::Intersection => ("intersection", "INTERSECTION_KHR"),
            Self::AnyHit => ("any-hit", "ANY_HIT_KHR"),
            Self::ClosestHit => ("closest-hit", "CLOSEST_HIT_KHR"),
            Self::Miss => ("miss", "MISS_KHR"),
            Self::Callable => ("callable", "CALLABLE_KHR"),
            Self::Compute => ("compute", "COMPUTE"),
        }
    }

    pub fn flag(self) -> &'static str {
        self.names().1
    }
}

impl fmt::Display for StageKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.names().0)
    }
}

pub(super) struct Stage<'a> {
    /// Its index among the pipeline's stages.
    pub index: usize,
    pub kind: StageKind,
    pub source: &'a Source<'a>,
    pub entry_point: &'a EntryPoint,
    pub entry_point_index: usize,
}

/// An instruction of one stage.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[cfg_attr(target_family = "wasm", tsify(rename = "PipelinePlace"))]
#[non_exhaustive]
pub struct PipelineSite {
    /// An index into the pipeline's stages.
    pub stage: usize,
    /// An index into the inputs.
    pub module: usize,
    /// The variable, if the instruction is one.
    pub id: Option<VariableId>,
    /// The instruction's index in its module.
    pub instruction: u32,
    /// The name of the variable, its member or the entry point.
    pub name: String,
}

impl<'a> Stage<'a> {
    pub fn module(&self) -> &'a Module {
        self.source.module
    }

    pub fn type_in(&self, id: TypeId) -> TypeIn<'a> {
        TypeIn { module: self.module(), id }
    }

    /// Whether an output ever gets a value: by a store, from an initializer, or as an input that is
    /// passed through. A damaged module may have lost the store.
    pub fn stores(&self, output: &StageVariable) -> bool {
        let is_set = |variable: Variable| {
            variable.initializer.is_some() || variable.storage_class == StorageClass::Input
        };
        output.used || self.source.is_damaged || self.module().variable(output.id).is_some_and(is_set)
    }

    pub fn site(&self, id: VariableId) -> PipelineSite {
        self.named_site(id, self.source.variable_name(id))
    }

    pub fn named_site(&self, id: VariableId, name: String) -> PipelineSite {
        let instruction = self.module().definition(id).map_or(0, |found| found.index());
        PipelineSite { id: Some(id), ..self.instruction_site(instruction, name) }
    }

    pub fn instruction_site(&self, instruction: u32, name: String) -> PipelineSite {
        PipelineSite { stage: self.index, module: self.source.index, id: None, instruction, name }
    }

    pub fn own_site(&self) -> PipelineSite {
        self.instruction_site(self.entry_point.instruction, shortened(&self.entry_point.name))
    }
}

/// As in "the vertex stage".
impl fmt::Display for Stage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} stage", self.kind)
    }
}

/// The chosen entry points that Vulkan can run, by kind.
pub(super) fn stages<'a>(
    sources: &'a [Source<'a>],
    chosen: &[Vec<usize>],
) -> Result<Vec<Stage<'a>>, NoSuchEntryPoint> {
    let mut stages = Vec::new();
    for source in sources {
        let entry_points = &source.reflection.entry_points;
        let mut indexes = chosen.get(source.index).cloned().unwrap_or((0..entry_points.len()).collect());
        sort_by_key(&mut indexes, |&index| index as u64);
        indexes.dedup();
        for index in indexes {
            let entry_point = entry_points
                .get(index)
                .ok_or(NoSuchEntryPoint { module: source.index, entry_point: index })?;
            let stage = |kind| Stage { index: 0, kind, source, entry_point, entry_point_index: index };
            stages.extend(StageKind::of(entry_point.execution_model).map(stage));
        }
    }
    sort_by_key(&mut stages, |stage| stage.kind as u64);
    for (index, stage) in stages.iter_mut().enumerate() {
        stage.index = index;
    }
    Ok(stages)
}

/// The run of `stages` that are of this kind.
pub(super) fn of_kind<'s, 'a>(stages: &'s [Stage<'a>], kind: StageKind) -> &'s [Stage<'a>] {
    let rest = &stages[stages.partition_point(|stage| stage.kind < kind)..];
    &rest[..rest.partition_point(|stage| stage.kind == kind)]
}
