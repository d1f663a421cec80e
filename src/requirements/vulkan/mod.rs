//! What a module needs of Vulkan.

mod c_code;
mod gather;
#[rustfmt::skip]
mod generated_tables;
pub(super) mod limit_table;
pub(super) mod limits;
mod need;
pub(super) mod registry;
mod setup;

use serde::Serialize;

pub(super) use gather::{Settled, gather, version_enablers};
pub(super) use generated_tables::{LATEST, RELEASE, ROADMAP};
pub(super) use limits::{Limit, LimitKind};
pub use need::{Alternative, Need};
pub use setup::DeviceSetup;

use self::registry::{Enabler, Member};
use super::{Instructions, Requirements};
use crate::grammar::Version;

/// What a device must have to run a module.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct VulkanRequirements {
    /// The lowest version on which every need can be met, with extensions.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub minimum_version: Version,
    /// Every one must be met. What all of Vulkan 1.0 has is not listed.
    pub needs: Vec<Need>,
    /// The limits that must be higher than that version guarantees.
    pub limits: Vec<Need>,
    /// Those, and the limits that every conforming device meets.
    #[serde(skip)]
    pub(super) all_limits: Vec<Limit>,
    /// Further needs, on a device that has `VK_KHR_portability_subset`.
    #[serde(skip)]
    pub(super) portability: Vec<Need>,
}

impl VulkanRequirements {
    fn new(needs: Vec<Need>, all_limits: Vec<Limit>, portability: Vec<Need>) -> Self {
        let minimum_version = needs.iter().map(Need::first_version).max().unwrap_or(Version::FIRST);
        let notable = all_limits.iter().filter(|limit| limit.exceeds_guarantee(minimum_version));
        Self {
            minimum_version,
            needs,
            limits: notable.map(|limit| limit.to_need()).collect(),
            all_limits,
            portability,
        }
    }

    /// For a pipeline in which a stage writes a wider vector than the next reads.
    pub(crate) fn require_maintenance4(&mut self, reason: String) {
        let any_of = Alternative::all_of(&[Enabler::Member(Member::maintenance4)]);
        if !self.needs.iter().any(|need| need.any_of == any_of) {
            let need = Need::new(reason, any_of, Instructions::default());
            self.minimum_version = self.minimum_version.max(need.first_version());
            self.needs.push(need);
        }
    }
}

/// What one device needs to run all these modules, if Vulkan can run each. It names no instructions.
pub(crate) fn vulkan_union(modules: &[&Requirements]) -> Option<VulkanRequirements> {
    let mut needs: Vec<Need> = Vec::new();
    let (mut all_limits, mut portability) = (Vec::new(), Vec::new());
    for module in modules {
        let vulkan = module.vulkan.as_ref()?;
        for need in &vulkan.needs {
            if !needs.iter().any(|known| known.any_of == need.any_of) {
                needs.push(Need::new(need.reason.clone(), need.any_of.clone(), Instructions::default()));
            }
        }
        portability.extend(vulkan.portability.iter().cloned());
        for limit in &vulkan.all_limits {
            Limit { instruction: None, ..*limit }.add_to(&mut all_limits);
        }
    }
    Some(VulkanRequirements::new(needs, all_limits, portability))
}
