//! The demands that make a module invalid, for the validator.

use super::demand::{Demand, Strength, Subject};
use super::scan::Scan;
use super::vulkan::registry::capability_enablers;
use crate::collections::sort_by_key;
use crate::grammar::{Capability, Entry, Kind, Version};
use crate::module::Module;

#[derive(PartialEq, Eq)]
pub(crate) enum Lack {
    /// Any one of these.
    Capability(Vec<Capability>),
    /// Any one of these, or else the version that took it over.
    Extension(Vec<&'static str>, Option<Version>),
    Since(Version),
    Until(Version),
    Reserved,
}

pub(crate) struct Unmet {
    pub lack: Lack,
    /// What the first of the instructions does, in a few words.
    pub cause: &'static str,
    /// In file order.
    pub instructions: Vec<u32>,
}

/// What only Vulkan asks a module to declare.
const OF_VULKAN: [Capability; 4] = [
    Capability::WorkgroupMemoryExplicitLayoutKHR,
    Capability::StorageImageReadWithoutFormat,
    Capability::StorageImageWriteWithoutFormat,
    Capability::RuntimeDescriptorArray,
];

pub(crate) fn is_vulkan_capability(capability: Capability) -> bool {
    !capability_enablers(capability).is_empty()
}

impl Module {
    /// One for each thing that is lacking.
    pub(crate) fn unmet_demands(&self, is_for_vulkan: bool) -> Vec<Unmet> {
        let mut scan = Scan::new(self);
        scan.add_grammar_demands();

        sort_by_key(&mut scan.demands, |demand| demand.instructions.first().map_or(0, |&it| it.into()));
        let mut all: Vec<Unmet> = Vec::new();
        for demand in &scan.demands {
            let Some(lack) = scan.lack(demand, is_for_vulkan) else { continue };
            match all.iter_mut().find(|known| known.lack == lack) {
                Some(known) => known.instructions.extend(&demand.instructions),
                None => {
                    all.push(Unmet { lack, cause: demand.cause, instructions: demand.instructions.clone() })
                }
            }
        }
        for unmet in &mut all {
            unmet.instructions.sort_unstable();
            unmet.instructions.dedup();
        }
        all
    }
}

impl Scan<'_> {
    fn lack(&self, demand: &Demand, is_for_vulkan: bool) -> Option<Lack> {
        let declared = &self.declared;
        let any_capability = |options: Vec<Capability>| {
            (!options.iter().any(|&option| declared.has(option))).then_some(Lack::Capability(options))
        };
        let any_extension = |options: Vec<&'static str>, core: Option<Version>| match core {
            Some(core) if core <= declared.version => None,
            _ if options.iter().any(|name| declared.has_extension(name)) => None,
            Some(core) if options.is_empty() => Some(Lack::Since(core)),
            _ => (!options.is_empty()).then_some(Lack::Extension(options, core)),
        };
        match demand.subject {
            Subject::AvailabilityOf(entry)
                if entry.last_version().is_some_and(|last| last < declared.version) =>
            {
                entry.last_version().map(Lack::Until)
            }
            Subject::AvailabilityOf(entry) if is_reserved(entry) => Some(Lack::Reserved),
            _ if demand.strength != Strength::Firm => None,
            Subject::Capability(capability) if OF_VULKAN.contains(&capability) && !is_for_vulkan => None,
            Subject::Capability(capability) => any_capability(vec![capability]),
            Subject::AnyCapability(options) | Subject::NarrowType(options) => {
                any_capability(options.to_vec())
            }
            Subject::CapabilitiesOf(entry) => any_capability(entry.capabilities().collect()),
            Subject::AvailabilityOf(entry) => {
                any_extension(entry.extensions().collect(), entry.first_version())
            }
            Subject::Extension(name, core) => any_extension(vec![name], core),
            Subject::Version(first) => any_extension(Vec::new(), Some(first)),
            Subject::Vulkan(_) => None,
        }
    }
}

/// An opcode that is in no version, and that no extension brings by itself or through a capability.
fn is_reserved(entry: Entry) -> bool {
    let is_original = |capability: Capability| capability.entry().is_some_and(Entry::is_always_available);
    let is_nowhere = entry.first_version().is_none() && entry.extensions().len() == 0;
    is_nowhere && entry.kind() == Kind::Op && entry.capabilities().all(is_original)
}
