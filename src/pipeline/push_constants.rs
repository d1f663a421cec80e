//! The push-constant ranges of a pipeline layout.

use serde::Serialize;

use super::block::BlockIn;
use super::checker::Checker;
use super::stage::{PipelineSite, Stage};
use super::topology::sharing_pairs;
use crate::reflect::ByteRange;

/// Vulkan wants the offset and size of a range to be multiples of this.
const RANGE_ALIGNMENT: u64 = 4;

/// A `VkPushConstantRange`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PushConstantRange {
    /// `VkShaderStageFlagBits` without `VK_SHADER_STAGE_` and `_BIT`: "VERTEX", "RAYGEN_KHR".
    pub stage_flags: Vec<&'static str>,
    /// The first byte.
    pub offset: u64,
    /// The number of bytes.
    pub size: u64,
    /// The blocks in it.
    #[serde(rename = "places")]
    #[cfg_attr(target_family = "wasm", tsify(type = "PipelinePlace[]"))]
    pub sites: Vec<PipelineSite>,
}

fn pushed<'a>(stage: &'a Stage<'a>) -> Option<(BlockIn<'a>, ByteRange)> {
    let variable = stage.entry_point.push_constant?;
    let type_id = stage.module().variable(variable)?.data_type?;
    let range = stage.entry_point.push_constant_range.filter(|range| range.size > 0)?;
    Some((BlockIn { stage, variable, type_id }, range))
}

fn end(range: ByteRange) -> u64 {
    range.offset.saturating_add(range.size)
}

/// One range for each kind of stage, and kinds with the same bytes share one.
pub(super) fn ranges(stages: &[Stage]) -> Vec<PushConstantRange> {
    let blocks: Vec<_> = stages.iter().filter_map(pushed).collect();
    let mut ranges: Vec<PushConstantRange> = Vec::new();
    for of_kind in blocks.chunk_by(|(one, _), (next, _)| one.stage.kind == next.stage.kind) {
        let (first, last) = of_kind
            .iter()
            .fold((u64::MAX, 0), |(first, last), &(_, it)| (first.min(it.offset), last.max(end(it))));
        let offset = first - first % RANGE_ALIGNMENT;
        let size = (last - offset).checked_next_multiple_of(RANGE_ALIGNMENT).unwrap_or(u64::MAX);
        let at = ranges.iter().position(|it| (it.offset, it.size) == (offset, size)).unwrap_or_else(|| {
            ranges.push(PushConstantRange { stage_flags: Vec::new(), offset, size, sites: Vec::new() });
            ranges.len() - 1
        });
        ranges[at].stage_flags.push(of_kind[0].0.stage.kind.flag());
        ranges[at].sites.extend(of_kind.iter().map(|(block, _)| block.stage.site(block.variable)));
    }
    ranges
}

impl Checker<'_> {
    pub(super) fn compare_push_constants(&mut self, stages: &[Stage]) {
        let blocks: Vec<_> = stages.iter().filter_map(pushed).collect();
        let findings = sharing_pairs(&blocks, |(block, _)| block.stage.kind)
            .filter(|[(_, ours), (_, theirs)]| ours.offset < end(*theirs) && theirs.offset < end(*ours))
            .filter_map(|[ours, theirs]| {
                self.compare_blocks("In the push constants", [ours.0, theirs.0], true)
            });
        if let Some(worst) = findings.min_by_key(|finding| !finding.is_error()) {
            self.add(worst);
        }
    }
}
