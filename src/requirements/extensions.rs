//! Which extensions a module needs, and which versions of SPIR-V allow it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Serialize;

use super::declared::Declared;
use super::demand::{Demand, Strength, Subject};
use super::ledger::{Claim, Ledger};
use super::vulkan::registry::spirv_extensions;
use crate::grammar::{Capability, Kind, Version};

/// The versions of SPIR-V that have all that a module uses, given the extensions that it declares.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SpirvVersions {
    /// The lowest.
    pub lowest: VersionBound,
    /// The highest, if the module uses something that a later version removed.
    pub highest: Option<VersionBound>,
}

/// One end of [`SpirvVersions`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct VersionBound {
    /// The version.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub version: Version,
    /// What sets it.
    pub reason: Option<&'static str>,
    /// The index of the first instruction that does.
    pub instruction: Option<u32>,
    /// Whether the version in the module's header lies beyond it.
    pub is_violated: bool,
}

impl VersionBound {
    fn new(version: Version, demand: &Demand, is_violated: bool) -> Self {
        Self {
            version,
            reason: Some(demand.cause),
            instruction: demand.instructions.first().copied(),
            is_violated,
        }
    }
}

impl SpirvVersions {
    fn raise_lowest(&mut self, version: Version, demand: &Demand, header: Version) {
        // A rule that is not enforced cannot make the header wrong.
        let is_binding = demand.strength == Strength::Firm
            || (demand.strength == Strength::Unenforced && version <= header);
        if is_binding && version > self.lowest.version {
            self.lowest = VersionBound::new(version, demand, version > header);
        }
    }

    fn lower_highest(&mut self, version: Version, demand: &Demand, header: Version) {
        if self.highest.as_ref().is_none_or(|highest| version < highest.version) {
            self.highest = Some(VersionBound::new(version, demand, version < header));
        }
    }
}

pub(super) fn settle<'d>(
    declared: &Declared,
    demands: impl Iterator<Item = &'d Demand>,
) -> (Ledger<'d>, SpirvVersions) {
    let header = declared.version;
    let mut ledger = Ledger::default();
    for (name, index) in &declared.extensions {
        ledger.entry(name.to_string().into()).declared_at = Some(*index);
    }
    let lowest =
        VersionBound { version: Version::FIRST, reason: None, instruction: None, is_violated: false };
    let mut versions = SpirvVersions { lowest, highest: None };
    let mut claims = Vec::new();
    for demand in demands {
        let (mut options, core) = match demand.subject {
            Subject::Version(version) => (Vec::new(), Some(version)),
            Subject::Extension(name, core) => (vec![name], core),
            Subject::AvailabilityOf(entry) => {
                if let Some(last) = entry.last_version() {
                    versions.lower_highest(last, demand, header);
                }
                (entry.extensions().collect(), entry.first_version())
            }
            _ => continue,
        };
        let is_in_core = core.is_some_and(|core| core <= header);
        if let Some(core) = core
            && (options.is_empty() || is_in_core)
            && !options.iter().any(|name| declared.has_extension(name))
        {
            versions.raise_lowest(core, demand, header);
        }
        crate::collections::sort_by_key(&mut options, |name| unsuitability(name));
        let claim = Claim { demand, options, is_exact: false };
        match core {
            // What the first version has belongs to an extension only by that extension's own rules.
            Some(Version::FIRST) => ledger.mention(&claim, None),
            _ if is_in_core => ledger.mention(&claim, core),
            _ => claims.push(claim),
        }
    }
    ledger.settle(&claims);
    (ledger, versions)
}

/// Ranks the extensions that could mend a module. The lowest is the one to suggest.
fn unsuitability(name: &str) -> u64 {
    ["SPV_KHR_", "SPV_EXT_"]
        .iter()
        .position(|prefix| name.starts_with(prefix))
        .map_or(u64::MAX, |it| it as u64)
}

/// Whether the grammar says what the extension adds.
pub(super) fn is_in_grammar(name: &str) -> bool {
    static NAMES: LazyLock<Vec<&str>> =
        LazyLock::new(|| Kind::all().flat_map(Kind::entries).flat_map(|entry| entry.extensions()).collect());
    name == "SPV_KHR_non_semantic_info" || NAMES.contains(&name)
}

/// The extensions of the grammar and of Vulkan's registry, in the order of the alphabet.
pub(super) fn all_names() -> BTreeSet<&'static str> {
    let of_grammar = Kind::all().flat_map(Kind::entries).flat_map(|entry| entry.extensions());
    of_grammar.chain(spirv_extensions()).collect()
}

/// An extension that nobody knows may give new uses to any capability.
pub(super) fn is_known(name: &str) -> bool {
    is_in_grammar(name) || spirv_extensions().any(|known| known == name)
}

/// Extensions that Vulkan lacks because they are for OpenCL or OpenGL, beside Intel's and Altera's.
const FOR_OTHER_APIS: [&str; 8] = [
    "SPV_EXT_arithmetic_fence",
    "SPV_KHR_bit_instructions",
    "SPV_KHR_linkonce_odr",
    "SPV_KHR_no_integer_wrap_decoration",
    "SPV_KHR_shader_atomic_counter_ops",
    "SPV_KHR_uniform_group_instructions",
    "SPV_NV_bindless_texture",
    "SPV_NV_stereo_view_rendering",
];

/// Whether Vulkan's registry lacks an extension that a later release may well have.
fn may_be_newer(name: &str) -> bool {
    let is_foreign = is_in_grammar(name)
        && (FOR_OTHER_APIS.contains(&name)
            || name.starts_with("SPV_INTEL_")
            || name.starts_with("SPV_ALTERA_"));
    !is_foreign && !spirv_extensions().any(|known| known == name)
}

/// The first such extension with the index of its declaration, unless the module is a kernel or a library anyway.
pub(super) fn newer_than_tables<'d>(declared: &'d Declared) -> Option<(&'d str, u32)> {
    let (name, index) = declared.extensions.iter().find(|(name, _)| may_be_newer(name))?;
    (!declared.has(Capability::Kernel) && !declared.has(Capability::Linkage)).then_some((name, *index))
}

/// Whether finding no use of an extension proves that it has none.
pub(super) fn is_rule_complete(name: &str) -> bool {
    // AMD's and Intel's also relax rules, in ways that the grammar does not show.
    is_in_grammar(name) && !name.starts_with("SPV_AMD_") && !name.starts_with("SPV_INTEL_")
}
