//! Holds a module's needs against a device.

use serde::Serialize;

use super::{Answer, Device, Json, ProfileName};
use crate::requirements::vulkan::registry::{Extension, Home, Member};
use crate::requirements::vulkan::{Limit, VulkanRequirements};
use crate::requirements::{Alternative, Need, Requirements};

/// Whether a module runs on a device.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct DeviceCheck {
    /// Whether the device is known to meet every need.
    pub supported: bool,
    /// The same, with what the file leaves open told apart.
    #[cfg_attr(target_family = "wasm", tsify(type = "DeviceVerdict"))]
    pub verdict: Verdict,
    /// The needs and limits that the device is not known to meet, each with its `shortfall`.
    pub missing: Vec<Need>,
    /// The profile that was checked.
    pub profile: ProfileName,
}

/// The outcome of a device check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_family = "wasm", tsify(type_prefix = "Device"))]
pub enum Verdict {
    /// The device meets every need.
    Supported,
    /// It fails at least one.
    Unsupported,
    /// It fails none, and the file does not say whether it meets some.
    Unknown,
}

/// Why a device is not known to meet a need.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Shortfall {
    /// The file says neither yes nor no.
    pub unstated: bool,
    /// The same as a sentence, with the device's own figure for a limit.
    pub message: String,
}

impl Shortfall {
    fn stated(message: String) -> Self {
        Self { unstated: false, message }
    }

    fn unstated() -> Self {
        Self { unstated: true, message: "The file does not say.".into() }
    }
}

/// Every device of Vulkan 1.1 that can compute has this.
const BASIC_SUBGROUPS: &str = "VK_SUBGROUP_FEATURE_BASIC_BIT";

impl Device {
    /// Finds what the module needs and the device lacks.
    pub fn check(&self, requirements: &Requirements) -> DeviceCheck {
        let missing = match &requirements.vulkan {
            Some(vulkan) => self.missing(vulkan),
            None => {
                let reason = requirements.not_vulkan.clone().unwrap_or_default();
                let shortfall = Shortfall::stated("No Vulkan device can run it.".into());
                let need = Need::new(reason, Vec::new(), Default::default());
                vec![Need { shortfall: Some(shortfall), ..need }]
            }
        };
        let is_unstated = |need: &Need| need.shortfall.as_ref().is_some_and(|shortfall| shortfall.unstated);
        let verdict = match missing.as_slice() {
            [] => Verdict::Supported,
            needs if needs.iter().all(is_unstated) => Verdict::Unknown,
            _ => Verdict::Unsupported,
        };
        DeviceCheck { supported: missing.is_empty(), verdict, missing, profile: self.profile.clone() }
    }

    fn missing(&self, vulkan: &VulkanRequirements) -> Vec<Need> {
        let is_portable = self.lists(Extension::VK_KHR_portability_subset) == Some(true);
        let mut missing = Vec::new();
        for need in vulkan.needs.iter().chain(vulkan.portability.iter().filter(|_| is_portable)) {
            if let Some(shortfall) = self.need_shortfall(need) {
                missing.push(Need { shortfall: Some(shortfall), ..need.clone() });
            }
        }
        for limit in &vulkan.all_limits {
            if let Some(shortfall) = self.limit_shortfall(limit) {
                missing.push(Need { shortfall: Some(shortfall), ..limit.to_need() });
            }
        }
        missing
    }

    fn need_shortfall(&self, need: &Need) -> Option<Shortfall> {
        match need.any_of.iter().map(|alternative| self.meets(alternative)).max()? {
            Answer::Yes => None,
            Answer::Unstated => Some(Shortfall::unstated()),
            Answer::No if need.any_of.iter().all(|it| it.source.first_version() > self.version) => {
                Some(Shortfall::stated(format!("{} Vulkan {}.", self.has_only(), self.version)))
            }
            Answer::No => Some(Shortfall::stated("The device does not have it.".into())),
        }
    }

    fn has_only(&self) -> &'static str {
        if self.is_real { "The device has only" } else { "The profile guarantees only" }
    }

    fn meets(&self, alternative: &Alternative) -> Answer {
        let has_source = self.has(alternative.source);
        let Some(Home(member, ..)) = alternative.home else { return has_source };
        let stated = match alternative.flag {
            Some(flag) => self.member(member, &|flags| has_flag(flags, flag).map(u64::from)),
            None => self.member(member, &Json::number),
        };
        let has_member = match stated {
            // A profile lists only the least of the bits that its devices have.
            Some(0) if self.is_real || alternative.flag.is_none() => Answer::No,
            Some(1..) => Answer::Yes,
            _ if alternative.flag == Some(BASIC_SUBGROUPS) || self.is_mandated(member) => Answer::Yes,
            _ => Answer::Unstated,
        };
        has_source.min(has_member)
    }

    fn is_mandated(&self, member: Member) -> bool {
        member.mandated_by().any(|source| self.has(source) == Answer::Yes)
    }

    fn limit_shortfall(&self, limit: &Limit) -> Option<Shortfall> {
        let element = limit.element.unwrap_or(0) as usize;
        let value_of = |member| self.member(member, &|value| value.items().get(element)?.number());
        let is_enough = |value: u64| value >= limit.needed;
        if limit.kind.raised.and_then(value_of).is_some_and(is_enough) {
            return None;
        }
        if let Some(value) = value_of(limit.kind.member) {
            return (!is_enough(value)).then(|| Shortfall::stated(format!("{} {value}.", self.has_only())));
        }
        // Where the limit's extension is absent, that is the shortfall.
        let is_absent = limit.kind.member.homes().iter().all(|home| self.has(home.3) == Answer::No);
        (!is_absent && limit.exceeds_guarantee(self.version)).then(Shortfall::unstated)
    }
}

/// Compares bits without their vendor suffixes, which change with promotion.
fn has_flag(flags: &Json, wanted: &str) -> Option<bool> {
    let stem = |flag| str::split_once(flag, "_BIT").map(|(stem, _)| stem);
    let Json::List(flags) = flags else { return None };
    Some(flags.iter().filter_map(Json::text).any(|flag| stem(flag) == stem(wanted)))
}
