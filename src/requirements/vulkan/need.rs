//! What a module needs of Vulkan, and the ways to meet it.

use serde::Serialize;

use super::registry::{Enabler, Home, Source};
use crate::grammar::Version;
use crate::requirements::{Instructions, Shortfall};

/// Something that a device must have. Any one alternative meets it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Need {
    /// What in the module asks for it.
    pub reason: String,
    /// The ways to meet it.
    pub any_of: Vec<Alternative>,
    /// The instructions that ask for it.
    #[cfg_attr(target_family = "wasm", tsify(type = "NeedingInstructions"))]
    pub instructions: Instructions,
    /// In the result of a device check: why the device does not meet it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortfall: Option<Shortfall>,
}

/// One way to meet a [`Need`]. All of its fields must hold together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Alternative {
    /// The lowest Vulkan version.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_family = "wasm", tsify(type = "string", optional))]
    pub version: Option<Version>,
    /// A Vulkan extension to enable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extension: Option<&'static str>,
    /// The structure that holds the feature or the property.
    #[serde(rename = "struct", skip_serializing_if = "Option::is_none")]
    pub structure: Option<&'static str>,
    /// A feature to enable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feature: Option<&'static str>,
    /// A property that must be true, unless there is a `flag` or a `minimum`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub property: Option<&'static str>,
    /// The bit that the property must have, or the enumerant that it must be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flag: Option<&'static str>,
    /// The value that the property must reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimum: Option<u32>,
    /// The value that a lower limit, such as `minTexelOffset`, must not be above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maximum: Option<i32>,
    /// A feature without which the limit does not count: that for update after bind.
    #[serde(rename = "withFeature", skip_serializing_if = "Option::is_none")]
    pub with_feature: Option<&'static str>,
    /// The element of the property, if that is an array.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element: Option<u32>,
    #[serde(skip)]
    pub(crate) source: Source,
    #[serde(skip)]
    pub(crate) home: Option<Home>,
}

impl Need {
    /// The ways to meet it, for people: `shaderFloat16 or VK_AMD_gpu_shader_half_float`.
    pub fn alternatives_text(&self) -> String {
        let text = |way: &Alternative| {
            let name = way.flag.or(way.feature).or(way.property).or(way.extension);
            name.map(String::from).or(way.version.map(|version| format!("Vulkan {version}")))
        };
        // One feature is often in two structs.
        let mut ways: Vec<_> = self.any_of.iter().filter_map(text).collect();
        ways.dedup();
        ways.join(" or ")
    }

    pub(in crate::requirements) fn new(
        reason: String,
        any_of: Vec<Alternative>,
        instructions: Instructions,
    ) -> Self {
        Self { reason, any_of, instructions, shortfall: None }
    }

    /// The lowest version on which it can be met, with extensions.
    pub(super) fn first_version(&self) -> Version {
        self.any_of.iter().map(|it| it.source.first_version()).min().unwrap_or(Version::FIRST)
    }
}

impl Alternative {
    pub(super) fn of_source(source: Source) -> Self {
        let (version, extension) = match source {
            Source::Core(version) => (Some(version).filter(|&it| it > Version::FIRST), None),
            Source::Extension(extension) => (None, Some(extension.name())),
        };
        Self {
            version,
            extension,
            structure: None,
            feature: None,
            property: None,
            flag: None,
            minimum: None,
            maximum: None,
            with_feature: None,
            element: None,
            source,
            home: None,
        }
    }

    pub(super) fn of_home(home: Home) -> Self {
        let Home(_, structure, name, source) = home;
        let is_feature = structure.holds_features();
        Self {
            structure: Some(structure.name()),
            feature: is_feature.then(|| name.as_str()),
            property: (!is_feature).then(|| name.as_str()),
            home: Some(home),
            ..Self::of_source(source)
        }
    }

    /// A member gives one alternative for each structure that holds it.
    pub(crate) fn all_of(enablers: &[Enabler]) -> Vec<Self> {
        let mut alternatives = Vec::new();
        for &enabler in enablers {
            let (member, flag) = match enabler {
                Enabler::Version(version) => {
                    alternatives.push(Self::of_source(Source::Core(version)));
                    continue;
                }
                Enabler::Extension(extension) => {
                    alternatives.push(Self::of_source(Source::Extension(extension)));
                    continue;
                }
                Enabler::Member(member) => (member, None),
                Enabler::Flag(member, flag) => (member, Some(flag.as_str())),
            };
            alternatives.extend(member.homes().iter().map(|&home| Self { flag, ..Self::of_home(home) }));
        }
        alternatives
    }
}
