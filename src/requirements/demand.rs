//! What the rules find: something that instructions ask for, and how sure that is.

use super::vulkan::registry::{Enabler, Member};
use crate::grammar::{Capability, Entry, Version};

/// How sure it is that a module cannot do without something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// It depends on what the module does at run time, or on a rule that is not followed to its end.
    Possible,
    /// A specification asks for it, but valid modules by common compilers leave it out, and
    /// spirv-val accepts them. It is never reported as missing.
    Unenforced,
    /// The module is invalid without it.
    Firm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Capability(Capability),
    /// Any one of these. One that is declared beside the one that serves may still have its uses.
    AnyCapability(&'static [Capability]),
    /// Any one of those that let a narrow type be declared. Other rules say what each is really for.
    NarrowType(&'static [Capability]),
    /// Any one of the capabilities that the grammar lists.
    CapabilitiesOf(Entry),
    /// The version in whose core the entry is, or any one of the extensions that the grammar lists.
    AvailabilityOf(Entry),
    /// An extension, or the version that took it over.
    Extension(&'static str, Option<Version>),
    Version(Version),
    Vulkan(VulkanSubject),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum VulkanSubject {
    Member(Member),
    AnyOf(&'static [Enabler]),
    /// What would permit a capability, which the module need not declare.
    AsFor(Capability),
    /// A property that has any one of these bits, or is any one of these enumerants.
    Flags(Member, &'static [&'static str]),
    /// A feature that only a device with `VK_KHR_portability_subset` can lack.
    Portability(Member),
    /// Vulkan forbids it.
    Never,
}

#[derive(Clone, Debug)]
pub(super) struct Demand {
    pub subject: Subject,
    pub strength: Strength,
    /// What the instructions do, in a few words that fit after "for".
    pub cause: &'static str,
    pub instructions: Vec<u32>,
}
