//! Files in the Vulkan Profiles format, which vulkaninfo and the Vulkan Hardware Database also write.

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use super::{Device, items};
use crate::grammar::Version;
use crate::limits::{DEVICE_FILE_DEPTH, DEVICE_FILE_PARTS};

/// A parsed device description. Deserialize it from JSON with any serde library.
#[derive(Clone, Debug)]
pub struct DeviceFile {
    /// In the file's order, since the first is the default. A `Value` would sort them.
    profiles: IndexMap<String, Value>,
    capabilities: Value,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Contents {
    Profiles {
        profiles: IndexMap<String, Value>,
        #[serde(default)]
        capabilities: Value,
    },
    Other(Value),
}

/// One of the profiles of a [`DeviceFile`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct ProfileName {
    /// Its key in the file.
    pub name: String,
    /// Its name for people.
    pub label: String,
}

/// Why a file describes no device.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// The file is of another kind.
    #[error(
        "This is not a device description: it has no \"{0}\" object. Use the file that `vulkaninfo --json` \
         writes (1.3.204 or later), the Vulkan Hardware Database's \"Full JSON profile\", or a Vulkan profile."
    )]
    NotAProfile(&'static str),
    /// The profile that was asked for is not there.
    #[error("The device file has no profile \"{0}\".")]
    UnknownProfile(String),
    /// A profile names a block of capabilities that is not there.
    #[error("The device file names the capabilities \"{0}\" and does not define them.")]
    UnknownCapabilities(String),
    /// Neither the profile nor its properties give a Vulkan version.
    #[error("The profile \"{0}\" has no \"api-version\" such as \"1.3.280\".")]
    NoVersion(String),
    /// The file has far more parts than any real one.
    #[error("The device file has more than {DEVICE_FILE_PARTS} profiles or blocks of capabilities.")]
    TooLarge,
    /// The file nests far deeper than any real one.
    #[error("This is not a device description: it is nested too deeply.")]
    TooDeep,
}

impl<'de> Deserialize<'de> for DeviceFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (profiles, capabilities) = match Contents::deserialize(deserializer)? {
            Contents::Profiles { profiles, capabilities } => (profiles, capabilities),
            Contents::Other(other) => (IndexMap::new(), other),
        };
        if profiles.values().chain([&capabilities]).all(|part| nests_within(part, DEVICE_FILE_DEPTH)) {
            Ok(Self { profiles, capabilities })
        } else {
            Err(de::Error::custom(DeviceError::TooDeep))
        }
    }
}

fn nests_within(value: &Value, depth: u32) -> bool {
    let fits = |part| depth > 1 && nests_within(part, depth - 1);
    match value {
        Value::Array(items) => items.iter().all(fits),
        Value::Object(members) => members.values().all(fits),
        _ => true,
    }
}

impl DeviceFile {
    /// Khronos' roadmap profiles as JSON, cut down to what a device check reads.
    pub const ROADMAP: &str = crate::requirements::vulkan::ROADMAP;

    /// The file's profiles, of which there is at least one.
    pub fn profiles(&self) -> Result<Vec<ProfileName>, DeviceError> {
        let block_count = self.capabilities.as_object().map_or(0, |blocks| blocks.len());
        for (key, count) in [("profiles", self.profiles.len()), ("capabilities", block_count)] {
            match count {
                0 => return Err(DeviceError::NotAProfile(key)),
                1..=DEVICE_FILE_PARTS => {}
                _ => return Err(DeviceError::TooLarge),
            }
        }
        let named = |(name, profile): (&String, &Value)| ProfileName {
            name: name.clone(),
            label: profile["label"].as_str().unwrap_or(name).into(),
        };
        Ok(self.profiles.iter().map(named).collect())
    }

    /// The device that the named profile describes, or else the file's first.
    pub fn into_device(mut self, name: Option<&str>) -> Result<Device, DeviceError> {
        let mut profiles = self.profiles()?.into_iter();
        let profile = profiles.find(|profile| name.is_none_or(|name| name == profile.name));
        let profile = profile.ok_or_else(|| DeviceError::UnknownProfile(name.unwrap_or_default().into()))?;
        let stated = self.profiles[&profile.name]["api-version"].as_str().and_then(parse_version);
        let mut names = Vec::new();
        let choices = self.choices_of(&profile.name, &mut names)?;
        let blocks = names.iter().map(|name| self.capabilities[name].take()).collect();
        Device::new(blocks, choices, profile, stated)
    }

    /// The blocks of a profile and of those that it requires, by their index in `blocks`, which gets each
    /// one's name once. A device has at least one block of each inner list.
    fn choices_of(&self, name: &str, blocks: &mut Vec<String>) -> Result<Vec<Vec<usize>>, DeviceError> {
        let mut choices = Vec::new();
        let mut parts = 0;
        let mut count_part = || {
            parts += 1;
            if parts > DEVICE_FILE_PARTS { Err(DeviceError::TooLarge) } else { Ok(()) }
        };
        let mut names = vec![name];
        let mut visited = 0;
        while let Some(name) = names.get(visited) {
            visited += 1;
            // A required profile may live in another file. Then this one does not say what it adds.
            let profile = self.profiles.get(*name).unwrap_or(&Value::Null);
            for required in items(&profile["profiles"]).iter().filter_map(Value::as_str) {
                count_part()?;
                if !names.contains(&required) {
                    names.push(required);
                }
            }
            for choice in items(&profile["capabilities"]).iter().map(items).filter(|it| !it.is_empty()) {
                let indexes =
                    choice.iter().map(|block| count_part().and_then(|()| self.index_of(block, blocks)));
                choices.push(indexes.collect::<Result<_, _>>()?);
            }
        }
        Ok(choices)
    }

    fn index_of(&self, block: &Value, blocks: &mut Vec<String>) -> Result<usize, DeviceError> {
        let name = block.as_str().unwrap_or_default();
        self.capabilities.get(name).ok_or_else(|| DeviceError::UnknownCapabilities(name.into()))?;
        Ok(blocks.iter().position(|known| known == name).unwrap_or_else(|| {
            blocks.push(name.into());
            blocks.len() - 1
        }))
    }
}

fn parse_version(text: &str) -> Option<Version> {
    let mut numbers = text.split('.').map(|number| number.parse().ok());
    Some(Version::new(numbers.next()??, numbers.next()??))
}
