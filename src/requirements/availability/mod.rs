//! What one opcode or enumerant asks of Vulkan, by the same rules as a module's needs.

use super::Alternative;
use super::demand::VulkanSubject;
use super::rules::vulkan_subject;
use super::vulkan::registry::{Enabler, capability_enablers, extension_enablers};
use super::vulkan::version_enablers;
use crate::grammar::{Capability, Decoration, Entry, Kind, Scope, StorageClass, Version};

/// What the grammar lets any shader have, and the validator refuses in Vulkan.
const REFUSED: [(Kind, u32); 4] = [
    (Kind::Decoration, Decoration::GLSLShared.0),
    (Kind::Decoration, Decoration::GLSLPacked.0),
    (Kind::Scope, Scope::CrossDevice.0),
    (Kind::StorageClass, StorageClass::CrossWorkgroup.0),
];

/// Every list must be met, each by any one alternative, and the most telling comes first.
/// There is none if all of Vulkan 1.0 has the entry, and one empty list if no Vulkan has it.
pub(super) fn vulkan_needs(entry: Entry, set: Option<Kind>) -> Vec<Vec<Alternative>> {
    let mut needs = Vec::new();
    match vulkan_subject(entry.kind(), entry.value()) {
        Some(VulkanSubject::Member(member)) => needs.push(vec![Enabler::Member(member)]),
        Some(VulkanSubject::Never) => needs.push(Vec::new()),
        _ if REFUSED.contains(&(entry.kind(), entry.value())) || set == Some(Kind::OpenClStd) => {
            needs.push(Vec::new())
        }
        _ => {}
    }
    if entry.kind() == Kind::Capability {
        needs.push(capability_enablers(Capability(entry.value())));
    } else if entry.capabilities().len() > 0 {
        let usable =
            entry.capabilities().filter(|it| it.entry().is_some_and(|it| !availability(it).is_empty()));
        needs.push(usable.flat_map(capability_enablers).collect());
    }
    match set {
        Some(set) if set.name().starts_with("NonSemantic.") => {
            needs.push(extension_enablers("SPV_KHR_non_semantic_info"))
        }
        Some(_) if entry.extensions().len() == 0 => {}
        // One that has neither a version nor an extension comes with its capability.
        None if entry.first_version().is_none() && entry.extensions().len() == 0 && !needs.is_empty() => {}
        _ => needs.push(availability(entry)),
    }
    as_alternatives(needs)
}

pub(super) fn extension_needs(name: &str) -> Vec<Vec<Alternative>> {
    as_alternatives(vec![extension_enablers(name)])
}

/// The versions of Vulkan that take a SPIR-V with the entry in its core, and what permits its extensions.
fn availability(entry: Entry) -> Vec<Enabler> {
    let is_extended = entry.kind().is_extended_set();
    let of_core =
        entry.first_version().filter(|_| !is_extended).and_then(version_enablers).unwrap_or_default();
    of_core.into_iter().chain(entry.extensions().flat_map(extension_enablers)).collect()
}

fn as_alternatives(needs: Vec<Vec<Enabler>>) -> Vec<Vec<Alternative>> {
    if needs.iter().any(Vec::is_empty) {
        return vec![Vec::new()];
    }
    let mut lists = Vec::new();
    for enablers in needs.iter().filter(|it| !it.contains(&Enabler::Version(Version::FIRST))) {
        let lowest = enablers
            .iter()
            .filter_map(|it| if let Enabler::Version(version) = it { Some(*version) } else { None })
            .min();
        let mut list = Vec::new();
        for alternative in Alternative::all_of(enablers) {
            let is_later_version = alternative.structure.is_none() && alternative.version > lowest;
            if !is_later_version && !list.contains(&alternative) {
                list.push(alternative);
            }
        }
        if !lists.contains(&list) {
            lists.push(list);
        }
    }
    lists
}

#[cfg(test)]
mod tests;
