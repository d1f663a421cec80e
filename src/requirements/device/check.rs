//! Holds a module's needs against a device.

use serde::Serialize;
use serde_json::Value;

use super::{Answer, Device, ProfileName, items, number};
use crate::requirements::vulkan::registry::{Extension, Home, Member};
use crate::requirements::vulkan::{Limit, VulkanRequirements};
use crate::requirements::{Alternative, Need, Requirements, Survey};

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
    /// What the host must see to for the module to run, and what the file could not decide.
    pub notes: Vec<String>,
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
    /// It fails at least one, or the module is invalid.
    Unsupported,
    /// It fails none, but the file or the module leaves some open.
    Unknown,
}

/// Why a device is not known to meet a need.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Shortfall {
    /// It is left open: the file says neither yes nor no, or both, or the module is not wholly understood.
    pub unstated: bool,
    /// The same as a sentence, with the device's own figure for a limit.
    pub message: String,
    /// The rule that would be broken, in full.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vuid: Option<String>,
}

impl Shortfall {
    pub(in crate::requirements) fn stated(message: String) -> Self {
        Self { unstated: false, message, vuid: None }
    }

    pub(in crate::requirements) fn open(message: String) -> Self {
        Self { unstated: true, message, vuid: None }
    }

    pub(super) fn unstated() -> Self {
        Self::open("The file does not say.".into())
    }

    pub(super) fn contradicted() -> Self {
        Self::open(
            "The file contradicts itself: one of its structures allows this, and another does not.".into(),
        )
    }

    /// `rule` is what follows `VUID-`, or empty.
    pub(super) fn of_rule(self, rule: &str) -> Self {
        Self { vuid: (!rule.is_empty()).then(|| format!("VUID-{rule}")), ..self }
    }
}

#[derive(Default)]
pub(super) struct Outcome {
    missing: Vec<Need>,
    notes: Vec<String>,
}

impl Outcome {
    pub fn add(&mut self, need: Need, shortfall: Shortfall) {
        self.missing.push(Need { shortfall: Some(shortfall), ..need });
    }

    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn require_update_after_bind(&mut self, Limit { kind, needed, .. }: Limit, feature: &str) {
        self.note(format!(
            "Update after bind is required, as {needed} {} exceed {}. Enable {feature}, and create the set \
             layout with VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT.",
            kind.unit, kind.name
        ));
    }
}

/// Every device of Vulkan 1.1 that can compute has this.
const BASIC_SUBGROUPS: &str = "VK_SUBGROUP_FEATURE_BASIC_BIT";

impl Device {
    /// Finds what the module needs and the device lacks.
    ///
    /// Pass [`Module::requirements`](crate::Module::requirements). Those of a report know nothing of the
    /// module's validity, and have only the commonest limits.
    pub fn check(&self, requirements: &Requirements) -> DeviceCheck {
        let mut survey = requirements.survey.as_deref().cloned().unwrap_or_default();
        if let Some(reason) = requirements.not_vulkan.as_ref().filter(|_| !survey.is_too_new) {
            survey = Survey::default();
            survey.refuse(reason.clone(), None, None);
        }
        let mut outcome = Outcome {
            missing: survey.obstacles,
            notes: survey.notes.into_iter().map(String::from).collect(),
        };
        if let Some(vulkan) = &requirements.vulkan {
            self.check_needs(vulkan, &mut outcome);
            vulkan.all_limits.iter().for_each(|&limit| self.check_limit(limit, &mut outcome));
            for (condition, instruction) in &survey.conditions {
                self.check_condition(condition, *instruction, &mut outcome);
            }
        }
        let Outcome { missing, notes } = outcome;
        let is_unstated = |need: &Need| need.shortfall.as_ref().is_some_and(|shortfall| shortfall.unstated);
        let verdict = match missing.as_slice() {
            [] => Verdict::Supported,
            needs if needs.iter().all(is_unstated) => Verdict::Unknown,
            _ => Verdict::Unsupported,
        };
        DeviceCheck { supported: missing.is_empty(), verdict, missing, notes, profile: self.profile.clone() }
    }

    fn check_needs(&self, vulkan: &VulkanRequirements, outcome: &mut Outcome) {
        let is_portable = self.lists(Extension::VK_KHR_portability_subset) == Some(true);
        for need in vulkan.needs.iter().chain(vulkan.portability.iter().filter(|_| is_portable)) {
            if let Some(shortfall) = self.need_shortfall(need) {
                outcome.add(need.clone(), shortfall);
            }
        }
    }

    fn need_shortfall(&self, need: &Need) -> Option<Shortfall> {
        match need.any_of.iter().map(|alternative| self.meets(alternative)).max()? {
            Answer::Yes => None,
            Answer::Unstated => Some(Shortfall::unstated()),
            Answer::Contradicted => Some(Shortfall::contradicted()),
            Answer::No if need.any_of.iter().all(|it| it.source.first_version() > self.version) => {
                Some(Shortfall::stated(format!("{} Vulkan {}.", self.has_only(), self.version)))
            }
            Answer::No => Some(Shortfall::stated("The device does not have it.".into())),
        }
    }

    pub(super) fn has_only(&self) -> &'static str {
        if self.is_real { "The device has only" } else { "The profile guarantees only" }
    }

    fn meets(&self, alternative: &Alternative) -> Answer {
        let has_source = self.has(alternative.source);
        let Some(Home(member, ..)) = alternative.home else { return has_source };
        let stated = match alternative.flag {
            Some(flag) => self.member(member, &|flags| has_flag(flags, flag).map(f64::from)),
            None => self.member(member, &number),
        };
        // A profile lists only the least of the bits that its devices have.
        let is_whole = self.is_real || alternative.flag.is_none_or(|flag| flag.contains("INDEPENDENCE"));
        let has_member = match stated.map(|reading| reading.reaches(1.0)) {
            Some(answer) if answer != Answer::No || is_whole => answer,
            _ if alternative.flag == Some(BASIC_SUBGROUPS) || self.is_mandated(member) => Answer::Yes,
            _ => Answer::Unstated,
        };
        has_source.min(has_member)
    }

    fn is_mandated(&self, member: Member) -> bool {
        member.mandated_by().any(|source| self.has(source) == Answer::Yes)
    }
}

/// Compares bits without their vendor suffixes, which change with promotion.
fn has_flag(flags: &Value, wanted: &str) -> Option<bool> {
    let stem = |flag| str::split(flag, "_BIT").next();
    let is_named = flags.is_array() || flags.is_string();
    is_named.then(|| items(flags).iter().filter_map(Value::as_str).any(|flag| stem(flag) == stem(wanted)))
}
