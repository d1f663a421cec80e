//! Chooses one alternative for each need, for a target version of Vulkan.

use std::collections::BTreeSet;

use serde::Serialize;

use super::registry::{Extension, Scope, Source};
use super::{Alternative, LATEST, VulkanRequirements, c_code};
use crate::grammar::Version;

/// What to enable when creating a device for one version of Vulkan.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DeviceSetup {
    /// The version that the application asks for.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub version: Version,
    /// The extensions of the instance.
    pub instance_extensions: Vec<&'static str>,
    /// The extensions of the device, with those that they depend on.
    pub extensions: Vec<&'static str>,
    /// The features to enable.
    pub features: Vec<Alternative>,
    /// What cannot be enabled, and has to be true of the device.
    pub properties: Vec<Alternative>,
    /// Limits that serve instead of some of those, with update after bind and its feature enabled.
    pub update_after_bind: Vec<Alternative>,
    /// A C function that creates such a device.
    pub code: String,
}

impl VulkanRequirements {
    /// One set-up for each version of Vulkan that can run the module, from the lowest.
    pub fn device_setups(&self) -> Vec<DeviceSetup> {
        let minors = self.minimum_version.minor..=LATEST.minor;
        minors.map(|minor| self.device_setup(Version::new(LATEST.major, minor))).collect()
    }

    fn device_setup(&self, target: Version) -> DeviceSetup {
        let mut choices = Choices { target, extensions: Vec::new(), members: Vec::new() };
        // Needs that leave no choice go first, so that the others can use what those bring.
        for wants_choice in [false, true] {
            for need in self.needs.iter().chain(&self.limits) {
                // Whether it takes update after bind depends on the device. The code has a note on that.
                let is_usable =
                    |it: &&Alternative| it.source.first_version() <= target && it.with_feature.is_none();
                let usable = || need.any_of.iter().filter(is_usable);
                if (usable().count() > 1) == wants_choice
                    && let Some(&best) = usable().min_by_key(|it| choices.cost(it))
                {
                    choices.take(best);
                    // Its two features do as well by the specification, but not by the validation layers.
                    let viewport_layer = Source::Extension(Extension::VK_EXT_shader_viewport_index_layer);
                    if best.home.is_some() {
                        usable().filter(|it| it.source == viewport_layer).for_each(|&it| choices.take(it));
                    }
                }
            }
        }
        let portability = self.portability.iter().flat_map(|need| &need.any_of).filter_map(|it| it.feature);
        let raised = self.limits.iter().filter_map(|limit| {
            limit.any_of.iter().find(|it| it.with_feature.is_some() && it.source.first_version() <= target)
        });
        choices.into_setup(raised.copied().collect(), &portability.collect())
    }
}

/// What taking an alternative adds, from the least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Cost {
    Nothing,
    /// Keeps to one vendor's structures, where the module has already chosen the extension.
    MemberOfEnabledExtension,
    CoreMember,
    Extension,
}

struct Choices {
    target: Version,
    extensions: Vec<Extension>,
    members: Vec<Alternative>,
}

impl Choices {
    fn cost(&self, alternative: &Alternative) -> Cost {
        let is_met = alternative.structure.is_none() || self.members.contains(alternative);
        match alternative.source {
            // A structure of a promoted extension may not share a chain with that of its version.
            Source::Extension(it) if !self.extensions.contains(&it) || it.is_core_in(self.target) => {
                Cost::Extension
            }
            _ if is_met => Cost::Nothing,
            Source::Extension(_) => Cost::MemberOfEnabledExtension,
            Source::Core(_) => Cost::CoreMember,
        }
    }

    fn take(&mut self, alternative: Alternative) {
        if let Source::Extension(extension) = alternative.source {
            for extension in extension.dependencies(self.target).chain([extension]) {
                if !self.extensions.contains(&extension) {
                    self.extensions.push(extension);
                }
            }
        }
        if alternative.structure.is_some() && !self.members.contains(&alternative) {
            self.members.push(alternative);
        }
    }

    fn into_setup(self, update_after_bind: Vec<Alternative>, portability: &BTreeSet<&str>) -> DeviceSetup {
        let names = |of_instance: bool| {
            let chosen = self.extensions.iter().filter(|it| (it.scope() == Scope::Instance) == of_instance);
            chosen.map(|extension| extension.name()).collect()
        };
        let (features, properties) = self.members.iter().partition(|member| member.feature.is_some());
        let mut setup = DeviceSetup {
            version: self.target,
            instance_extensions: names(true),
            extensions: names(false),
            features,
            properties,
            update_after_bind,
            code: String::new(),
        };
        let is_beta = self.extensions.iter().any(|extension| extension.scope() == Scope::Beta);
        setup.code = c_code::create_device(&setup, is_beta, portability);
        setup
    }
}
