//! Whether a device can run a module.

mod check;
mod file;
mod limits;
mod matrices;

use serde_json::Value;

pub use check::{DeviceCheck, Shortfall, Verdict};
pub use file::{DeviceError, DeviceFile, ProfileName};

use super::vulkan::registry::{Extension, Home, Member, Source};
use crate::grammar::Version;

/// A device, or the least of the devices that meet a profile. [`DeviceFile::into_device`] makes one.
#[derive(Clone, Debug)]
pub struct Device {
    /// The blocks of capabilities that the profile names, each once.
    blocks: Vec<Value>,
    /// Indexes of blocks. The device has at least one block of each inner list.
    choices: Vec<Vec<usize>>,
    /// The shapes of cooperative matrices that the blocks list.
    matrices: Vec<Value>,
    profile: ProfileName,
    version: Version,
    /// A real device lists all the extensions that it has, and a profile only the least.
    is_real: bool,
}

/// Whether a device has something. The lesser of two is "and", and the greater is "or".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    No,
    /// One structure says yes and another no.
    Contradicted,
    Unstated,
    Yes,
}

impl From<bool> for Answer {
    fn from(has: bool) -> Self {
        if has { Answer::Yes } else { Answer::No }
    }
}

/// The values that a file gives one member in its various structures.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Reading {
    least: f64,
    most: f64,
}

impl Reading {
    fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let widen =
            |all: Self, one: Self| Self { least: all.least.min(one.least), most: all.most.max(one.most) };
        values.map(|value| Self { least: value, most: value }).reduce(widen)
    }

    fn reaches(self, needed: f64) -> Answer {
        match (self.least >= needed, self.most >= needed) {
            (false, true) => Answer::Contradicted,
            (is_enough, _) => is_enough.into(),
        }
    }
}

impl Device {
    fn new(
        blocks: Vec<Value>,
        choices: Vec<Vec<usize>>,
        profile: ProfileName,
        profile_version: Option<Version>,
    ) -> Result<Self, DeviceError> {
        let matrices = matrices::listed(&blocks)?;
        let mut device = Self { blocks, choices, matrices, profile, version: Version::FIRST, is_real: false };
        let property = |name| device.read("properties", &[("VkPhysicalDeviceProperties", name)], &number);
        let stated = property("apiVersion").map(|packed| unpack_version(packed.least as u32));
        let version = stated.into_iter().chain(profile_version).min();
        device.is_real = property("vendorID").is_some();
        device.version = version.ok_or_else(|| DeviceError::NoVersion(device.profile.name.clone()))?;
        Ok(device)
    }

    /// The profile that this was made from.
    pub fn profile(&self) -> &ProfileName {
        &self.profile
    }

    /// The highest that the device is sure to have, of what `read` finds in its blocks.
    fn guaranteed(&self, read: &dyn Fn(&Value) -> Option<Reading>) -> Option<Reading> {
        let readings: Vec<_> = self.blocks.iter().map(read).collect();
        let least = |choice: &Vec<usize>| {
            choice
                .iter()
                .map(|&index| readings[index])
                .reduce(|one, other| if other < one { other } else { one })?
        };
        self.choices.iter().filter_map(least).reduce(|one, other| if other > one { other } else { one })
    }

    /// Reads one member, which has these structures and names in the `section` of a block.
    fn read(
        &self,
        section: &str,
        names: &[(&str, &str)],
        value_of: &dyn Fn(&Value) -> Option<f64>,
    ) -> Option<Reading> {
        self.guaranteed(&|block| {
            let structures = &block[section];
            Reading::of(names.iter().filter_map(|&(structure, name)| match structure {
                "VkPhysicalDeviceLimits" => {
                    value_of(&structures["VkPhysicalDeviceProperties"]["limits"][name])
                }
                _ => value_of(&structures[structure][name]),
            }))
        })
    }

    /// Reads a member from all the structures that hold it, under any of their names.
    fn member(&self, member: Member, value_of: &dyn Fn(&Value) -> Option<f64>) -> Option<Reading> {
        let homes = member.homes();
        let spellings =
            |&Home(_, structure, name, _): &Home| structure.names().map(move |it| (it, name.as_str()));
        let section = if homes.first()?.1.holds_features() { "features" } else { "properties" };
        self.read(section, &homes.iter().flat_map(spellings).collect::<Vec<_>>(), value_of)
    }

    /// Whether the extension is listed, if the file lists any.
    fn lists(&self, extension: Extension) -> Option<bool> {
        let is_listed = |block: &Value| Some(block["extensions"].as_object()?.contains_key(extension.name()));
        let listed = self.guaranteed(&|block| Reading::of(is_listed(block).map(f64::from).into_iter()))?;
        Some(listed.least > 0.0)
    }

    fn has(&self, source: Source) -> Answer {
        match source {
            Source::Core(version) => Answer::from(version <= self.version),
            Source::Extension(it) if self.is_real => self.lists(it).map_or(Answer::Unstated, Answer::from),
            Source::Extension(extension) => {
                // A profile need not repeat what its extensions depend on.
                let mut witnesses = extension.dependents(self.version).chain([extension]);
                if witnesses.any(|it| self.lists(it) == Some(true)) { Answer::Yes } else { Answer::Unstated }
            }
        }
    }
}

/// Booleans are 0 and 1, as they are in Vulkan and in some exports. Those also quote numbers of 64 bits.
fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Bool(value) => Some(f64::from(*value)),
        Value::String(text) => {
            let integer =
                text.strip_prefix("0x").map_or(text.parse(), |digits| u64::from_str_radix(digits, 16));
            integer.ok().map(|integer| integer as f64)
        }
        _ => value.as_f64(),
    }
}

/// A value that is not a list counts as a list of one.
fn items(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        single => std::slice::from_ref(single),
    }
}

/// Undoes `VK_MAKE_API_VERSION`.
fn unpack_version(packed: u32) -> Version {
    Version::new((packed >> 22) as u8 & 0x7f, (packed >> 12) as u8)
}
