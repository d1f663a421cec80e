//! What one device needs for all the modules of a pipeline.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::stage::Source;
use crate::requirements::{Declaration, DeviceSetup, Status, VulkanRequirements, vulkan_union};

/// The union of the modules' requirements. Vulkan asks for those of a whole module, not of one entry point.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PipelineRequirements {
    /// Those that any module declares or lacks.
    pub capabilities: Vec<Cow<'static, str>>,
    /// Those that any module declares or lacks.
    pub extensions: Vec<Cow<'static, str>>,
    /// `null` if Vulkan cannot run one of the modules.
    pub vulkan: Option<VulkanRequirements>,
    /// What to enable, for each version of Vulkan that can run them all.
    pub device_setups: Vec<DeviceSetup>,
}

impl PipelineRequirements {
    pub(super) fn new(sources: &[Source], needs_maintenance4: bool) -> Self {
        let each: Vec<_> = sources.iter().map(|source| source.module.surveyed_requirements(None)).collect();
        let mut vulkan = vulkan_union(&each.iter().collect::<Vec<_>>());
        if let Some(vulkan) = vulkan.as_mut().filter(|_| needs_maintenance4) {
            vulkan.require_maintenance4("An output vector that is wider than its input".into());
        }
        Self {
            capabilities: names(each.iter().flat_map(|it| &it.capabilities)),
            extensions: names(each.iter().flat_map(|it| &it.extensions)),
            device_setups: vulkan.as_ref().map(VulkanRequirements::device_setups).unwrap_or_default(),
            vulkan,
        }
    }
}

fn names<'a>(declarations: impl Iterator<Item = &'a Declaration>) -> Vec<Cow<'static, str>> {
    let mut seen = FxHashSet::default();
    declarations
        .filter(|it| (it.declared_at.is_some() || it.status == Status::Missing) && seen.insert(&it.name))
        .map(|it| it.name.clone())
        .collect()
}
