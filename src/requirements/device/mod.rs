//! Whether a device can run a module.

mod check;
mod file;
mod json;

pub use check::{DeviceCheck, Shortfall, Verdict};
pub use file::{DeviceError, DeviceFile, ProfileName};
use json::Json;

use super::vulkan::registry::{Extension, Home, Member, Source};
use crate::grammar::Version;

/// A device, or the least of the devices that meet a profile. [`DeviceFile::into_device`] makes one.
#[derive(Clone, Debug)]
pub struct Device {
    file: Json,
    /// Indexes into the file's "capabilities". The device has at least one block of each inner list.
    choices: Vec<Vec<usize>>,
    profile: ProfileName,
    version: Version,
    /// A real device lists all the extensions that it has, and a profile only the least.
    is_real: bool,
}

/// Whether a device has something. The lesser of two is "and", and the greater is "or".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    No,
    Unstated,
    Yes,
}

impl From<bool> for Answer {
    fn from(has: bool) -> Self {
        if has { Answer::Yes } else { Answer::No }
    }
}

impl Device {
    fn new(
        file: Json,
        choices: Vec<Vec<usize>>,
        profile: ProfileName,
        profile_version: Option<Version>,
    ) -> Result<Self, DeviceError> {
        let mut device = Self { file, choices, profile, version: Version::FIRST, is_real: false };
        let property = |name| {
            device.guaranteed(&|block| {
                block.get("properties").get("VkPhysicalDeviceProperties").get(name).number()
            })
        };
        let version = property("apiVersion").map(unpack_version).into_iter().chain(profile_version).min();
        device.is_real = property("vendorID").is_some();
        device.version = version.ok_or_else(|| DeviceError::NoVersion(device.profile.name.clone()))?;
        Ok(device)
    }

    /// The profile that this was made from.
    pub fn profile(&self) -> &ProfileName {
        &self.profile
    }

    /// The highest value that the device is sure to have, of those that `read` finds in its blocks.
    fn guaranteed(&self, read: &dyn Fn(&Json) -> Option<u64>) -> Option<u64> {
        let blocks = self.file.get("capabilities").entries();
        let least = |choice: &Vec<usize>| choice.iter().map(|&index| read(&blocks[index].1)).min().flatten();
        self.choices.iter().filter_map(least).max()
    }

    /// Reads a member from whichever of its structures the file has, under any of their names.
    fn member(&self, member: Member, read: &dyn Fn(&Json) -> Option<u64>) -> Option<u64> {
        self.guaranteed(&|block| member.homes().iter().filter_map(|&home| read_home(block, home, read)).max())
    }

    /// Whether the extension is listed, if the file lists any.
    fn lists(&self, extension: Extension) -> Option<bool> {
        let is_listed = |block: &Json| {
            let extensions = block.get("extensions");
            (!extensions.is_null()).then(|| u64::from(!extensions.get(extension.name()).is_null()))
        };
        self.guaranteed(&is_listed).map(|listed| listed != 0)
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

fn read_home(block: &Json, home: Home, read: &dyn Fn(&Json) -> Option<u64>) -> Option<u64> {
    let Home(_, structure, name, _) = home;
    let structures = block.get(if structure.holds_features() { "features" } else { "properties" });
    if structure.name() == "VkPhysicalDeviceLimits" {
        return read(structures.get("VkPhysicalDeviceProperties").get("limits").get(name.as_str()));
    }
    let holders = structures.entries().iter().filter(|(key, _)| structure.is_named(key));
    holders.filter_map(|(_, holder)| read(holder.get(name.as_str()))).max()
}

/// Undoes `VK_MAKE_API_VERSION`.
fn unpack_version(packed: u64) -> Version {
    Version::new((packed >> 22) as u8 & 0x7f, (packed >> 12) as u8)
}
