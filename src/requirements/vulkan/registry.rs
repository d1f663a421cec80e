//! Lookups over the tables generated from Vulkan's registry, vk.xml.

use std::sync::LazyLock;

use super::generated_tables::{
    ALIASES, CAPABILITIES, DEPENDENCIES, EXTENSIONS, HOMES, MANDATES, SPIRV_EXTENSIONS, STRUCTURES, TEXTS,
    TYPE_SUFFIXES,
};
use crate::collections::has_part;
use crate::grammar::{Capability, Version};

/// A string of the pool. Indexes compress far better than pointers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Text(pub(super) u16);

/// A Vulkan extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extension(pub(super) u8);

/// A feature or a property, in whichever structure it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Member(pub(super) u16);

/// A structure of features or of properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Structure(pub(super) u8);

/// What brings a structure or makes a feature mandatory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Core(Version),
    Extension(Extension),
}

/// One occurrence of a member: the structure, the member's name there, and what brings that structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Home(pub Member, pub Structure, pub Text, pub Source);

/// One way to permit something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Enabler {
    Version(Version),
    Extension(Extension),
    /// A feature that is enabled, or a property that is true.
    Member(Member),
    /// A property that has a bit set.
    Flag(Member, Text),
}

/// Where and how an extension is enabled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Instance,
    Device,
    /// A device extension that the headers declare only under `VK_ENABLE_BETA_EXTENSIONS`.
    Beta,
}

pub(super) struct ExtensionRow {
    name: Text,
    scope: Scope,
    first_version: Version,
    promoted_to: Option<Version>,
}

pub(super) const fn extension(
    name: Text,
    scope: Scope,
    first_version: Version,
    promoted_to: Option<Version>,
) -> ExtensionRow {
    ExtensionRow { name, scope, first_version, promoted_to }
}

impl Text {
    pub fn as_str(self) -> &'static str {
        static SPLIT: LazyLock<Vec<&str>> = LazyLock::new(|| TEXTS.split('|').collect());
        SPLIT[usize::from(self.0)]
    }
}

impl Extension {
    fn row(self) -> &'static ExtensionRow {
        &EXTENSIONS[usize::from(self.0)]
    }

    pub fn name(self) -> &'static str {
        self.row().name.as_str()
    }

    pub fn scope(self) -> Scope {
        self.row().scope
    }

    /// The lowest version on which its dependencies can be met.
    pub fn first_version(self) -> Version {
        self.row().first_version
    }

    pub fn is_core_in(self, version: Version) -> bool {
        self.row().promoted_to.is_some_and(|promoted| promoted <= version)
    }

    /// All that must be enabled with it on `version`, directly or not.
    pub fn dependencies(self, version: Version) -> impl Iterator<Item = Extension> {
        let rows = DEPENDENCIES.iter().filter(move |&&(of, _, last)| of == self && version <= last);
        rows.map(|&(_, dependency, _)| dependency)
    }

    /// The extensions that cannot be had without it on `version`.
    pub fn dependents(self, version: Version) -> impl Iterator<Item = Extension> {
        let rows = DEPENDENCIES.iter().filter(move |&&(_, on, last)| on == self && version <= last);
        rows.map(|&(dependent, ..)| dependent)
    }
}

impl Member {
    /// The newest core structure comes first, and those of extensions last.
    pub fn homes(self) -> &'static [Home] {
        let start = HOMES.partition_point(|home| home.0.0 < self.0);
        &HOMES[start..HOMES.partition_point(|home| home.0.0 <= self.0)]
    }

    /// The versions and extensions with which every device has this feature.
    pub fn mandated_by(self) -> impl Iterator<Item = Source> {
        MANDATES.iter().filter(move |(_, member)| *member == self).map(|&(source, _)| source)
    }
}

impl Structure {
    pub fn name(self) -> &'static str {
        STRUCTURES[usize::from(self.0)].as_str()
    }

    /// A feature structure's `sType`, after `VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_`. Empty if it has none.
    pub fn type_suffix(self) -> &'static str {
        TYPE_SUFFIXES.split('|').nth(self.0.into()).unwrap_or_default()
    }

    pub fn holds_features(self) -> bool {
        has_part(self.name(), "Features")
    }

    /// Its name, and those that it had before it was promoted.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        ALIASES.iter().filter(move |(of, _)| *of == self).map(|&(_, alias)| alias).chain([self.name()])
    }
}

impl Source {
    pub fn first_version(self) -> Version {
        match self {
            Source::Core(version) => version,
            Source::Extension(extension) => extension.first_version(),
        }
    }
}

/// Any one of these lets a module declare the capability. Without any, Vulkan does not have it.
pub(crate) fn capability_enablers(capability: Capability) -> Vec<Enabler> {
    CAPABILITIES.iter().filter(|(of, _)| *of == capability).map(|&(_, enabler)| enabler).collect()
}

/// Any one of these lets a module declare the SPIR-V extension. Without any, Vulkan does not have it.
pub(crate) fn extension_enablers(name: &str) -> Vec<Enabler> {
    SPIRV_EXTENSIONS.iter().filter(|(of, _)| of.as_str() == name).map(|&(_, enabler)| enabler).collect()
}

/// The SPIR-V extensions that Vulkan has. One may come several times in a row.
pub(crate) fn spirv_extensions() -> impl Iterator<Item = &'static str> {
    SPIRV_EXTENSIONS.iter().map(|(name, _)| name.as_str())
}
