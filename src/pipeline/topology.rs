//! Which stages can be in one pipeline, and which feeds which.

use super::checker::{Checker, Finding};
use super::stage::{Source, Stage, StageKind, of_kind};
use crate::diagnostic::rules::pipeline as rules;
use crate::grammar::ExecutionMode;
use crate::limits;

/// The kinds of pipeline.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(super) enum PipelineFamily {
    Graphics,
    RayTracing,
    Compute,
}

impl StageKind {
    pub(super) fn family(self) -> PipelineFamily {
        match self {
            Self::Compute => PipelineFamily::Compute,
            _ if self <= Self::Fragment => PipelineFamily::Graphics,
            _ => PipelineFamily::RayTracing,
        }
    }

    pub(super) fn is_graphics(self) -> bool {
        self.family() == PipelineFamily::Graphics
    }

    /// Whether one pipeline can have a stage of each kind.
    pub(super) fn goes_with(self, other: Self) -> bool {
        let (first, second) = (self.min(other), self.max(other));
        let mixes_vertex_and_mesh = first <= Self::Geometry && matches!(second, Self::Task | Self::Mesh);
        match (first.family(), second.family()) {
            (PipelineFamily::Graphics, PipelineFamily::Graphics) => first != second && !mixes_vertex_and_mesh,
            (PipelineFamily::RayTracing, PipelineFamily::RayTracing) => true,
            _ => false,
        }
    }
}

/// The stages whose outputs a stage of this kind may read. None, if one is missing in between.
pub(super) fn producers<'s, 'a>(
    stages: &'s [Stage<'a>],
    kind: StageKind,
) -> impl Iterator<Item = &'s Stage<'a>> + Clone {
    use StageKind as K;
    let last_before = |kind| stages[..stages.partition_point(|stage| stage.kind < kind)].last();
    let before_rasterization = last_before(kind.min(K::Task)).map(|stage| stage.kind);
    let previous = match kind {
        K::TessellationControl => Some(K::Vertex),
        K::TessellationEvaluation => Some(K::TessellationControl),
        K::Geometry | K::Fragment => before_rasterization.filter(|&last| last != K::TessellationControl),
        _ => None,
    };
    let kinds = [previous, (kind == K::Fragment).then_some(K::Mesh)];
    kinds.into_iter().flatten().flat_map(|kind| of_kind(stages, kind))
}

/// Two graphics stages that exclude each other. With those, it is not known which stages go together.
pub(super) fn rivals<'s, 'a>(stages: &'s [Stage<'a>]) -> Option<[&'s Stage<'a>; 2]> {
    let graphics = &stages[..stages.partition_point(|stage| stage.kind.is_graphics())];
    graphics.windows(2).find(|pair| !pair[0].kind.goes_with(pair[1].kind)).map(|pair| [&pair[0], &pair[1]])
}

/// The pairs to compare among the users of one resource. Each meets only the first few, which in a
/// graphics pipeline is all of them.
pub(super) fn sharing_pairs<T>(users: &[T], kind_of: fn(&T) -> StageKind) -> impl Iterator<Item = [&T; 2]> {
    let pairs = users.iter().enumerate().flat_map(|(index, later)| {
        users[..index.min(limits::COMPARED_STAGES)].iter().map(move |earlier| [earlier, later])
    });
    pairs.filter(move |[earlier, later]| kind_of(earlier).goes_with(kind_of(later)))
}

impl Checker<'_> {
    pub(super) fn check_sources(&mut self, sources: &[Source], stages: &[Stage]) {
        for Source { index, reflection, is_damaged, .. } in sources {
            let models = || reflection.entry_points.iter().map(|found| found.execution_model);
            if *is_damaged {
                let message = format!("Input {index} is damaged, so what is said of it may be incomplete.");
                let stage = stages.iter().find(|stage| stage.source.index == *index);
                self.add(Finding::new(
                    &rules::DAMAGED_MODULE,
                    message,
                    Vec::from_iter(stage.map(Stage::own_site)),
                ));
            } else if models().all(|model| StageKind::of(model).is_none()) {
                let message = format!("Input {index} has no entry point that Vulkan can run.");
                self.add(Finding::new(&rules::NO_STAGE, message, []));
            }
        }
    }

    pub(super) fn check_transform_feedback(&mut self, stages: &[Stage]) {
        let before_rasterization =
            &stages[..stages.partition_point(|stage| stage.kind <= StageKind::Geometry)];
        let Some(last) = before_rasterization.last() else { return };
        for stage in
            before_rasterization.iter().filter(|stage| stage.entry_point.mode(ExecutionMode::Xfb).is_some())
        {
            let follower = match stage.kind {
                _ if stage.kind != last.kind => last.kind,
                StageKind::TessellationControl => StageKind::TessellationEvaluation,
                _ => continue,
            };
            let message = format!(
                "The {stage} has the Xfb mode, but the {follower} stage follows it. Only the last stage before \
                 rasterization can be captured."
            );
            self.add(Finding::new(
                &rules::EARLY_TRANSFORM_FEEDBACK,
                message,
                [stage.own_site(), last.own_site()],
            ));
        }
    }

    pub(super) fn check_topology(&mut self, stages: &[Stage]) {
        if let Some([one, other]) = rivals(stages) {
            let cause = match one.kind == other.kind {
                true => format!("There is more than one {one}"),
                false => format!("No pipeline has both a {one} and a {other}"),
            };
            let message = format!("{cause}. It is not known which go together, so no mismatch is certain.");
            self.add(Finding::new(&rules::REPEATED_STAGE, message, [one.own_site(), other.own_site()]));
        }
        let stands_apart = |pair: &&[Stage]| {
            pair[0].kind.family() != pair[1].kind.family() || pair[1].kind == StageKind::Compute
        };
        if let Some([one, other]) = stages.windows(2).find(stands_apart) {
            let message = format!(
                "`{}` ({}) and `{}` ({}) belong to separate pipelines. Their layouts are merged, but not \
                 checked against each other.",
                one.own_site().name,
                one.kind,
                other.own_site().name,
                other.kind
            );
            self.add(Finding::new(&rules::SEPARATE_PIPELINES, message, [one.own_site(), other.own_site()]));
        }
        for (kind, partner) in [
            (StageKind::TessellationControl, StageKind::TessellationEvaluation),
            (StageKind::TessellationEvaluation, StageKind::TessellationControl),
            (StageKind::Task, StageKind::Mesh),
        ] {
            if let ([stage, ..], []) = (of_kind(stages, kind), of_kind(stages, partner)) {
                let message =
                    format!("The {stage} needs a {partner} stage. Nothing is matched across the gap.");
                self.add(Finding::new(&rules::MISSING_STAGE, message, [stage.own_site()]));
            }
        }
    }
}
