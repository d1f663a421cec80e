//! The grammar as a work of reference: searchable, with Vulkan's view and a link to the specification.

use serde::Serialize;

use super::Alternative;
use super::vulkan::registry::{Enabler, capability_enablers, extension_enablers};
use crate::binary::{Instruction, OperandValue};
use crate::collections::sort_by_key;
use crate::grammar::{Capability, Category, Entry, EntryDescription, Kind};
use crate::module::Module;

const SPECIFICATIONS: &str = "https://registry.khronos.org/SPIR-V/specs/unified1";
const REGISTRY: &str = "https://github.khronos.org/SPIRV-Registry";

/// An opcode, extended instruction or enumerant.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReferenceEntry {
    grammar: EntryDescription,
    /// Whether it belongs to an extended instruction set, which has no version of SPIR-V.
    is_extended: bool,
    /// Any one of these lets Vulkan use it: none if Vulkan cannot, and `null` if it takes nothing.
    vulkan: Option<Vec<Alternative>>,
    link: String,
    link_title: &'static str,
}

impl From<Entry> for ReferenceEntry {
    fn from(entry: Entry) -> Self {
        let set = set_of(entry.kind());
        let (link, link_title) = specification(entry, set);
        Self {
            grammar: entry.into(),
            is_extended: set.is_some(),
            vulkan: vulkan_alternatives(entry),
            link,
            link_title,
        }
    }
}

/// The extended instruction set that a kind is, or is local to.
fn set_of(kind: Kind) -> Option<Kind> {
    Kind::by_name(kind.name().split('/').next()?).filter(|set| set.is_extended_set())
}

fn vulkan_alternatives(entry: Entry) -> Option<Vec<Alternative>> {
    let enablers: Vec<Enabler> = if entry.kind() == Kind::Capability {
        capability_enablers(Capability(entry.value()))
    } else if entry.capabilities().len() > 0 {
        entry.capabilities().flat_map(capability_enablers).collect()
    } else if entry.extensions().len() > 0 {
        entry.extensions().flat_map(extension_enablers).collect()
    } else {
        return None;
    };
    let mut alternatives = Vec::new();
    for alternative in Alternative::all_of(&enablers) {
        if !alternatives.contains(&alternative) {
            alternatives.push(alternative);
        }
    }
    Some(alternatives)
}

/// The address and the title of the document that describes an entry.
fn specification(entry: Entry, set: Option<Kind>) -> (String, &'static str) {
    let of_capability =
        || entry.capabilities().find_map(|capability| capability.entry()?.extensions().last());
    let is_core = set.is_none() && entry.first_version().is_some();
    if let Some(extension) = entry.extensions().last().or_else(of_capability).filter(|_| !is_core) {
        let vendor = extension.split('_').nth(1).unwrap_or_default();
        return (format!("{REGISTRY}/extensions/{vendor}/{extension}.html"), extension);
    }
    let Some(set) = set else {
        let kind = entry.kind();
        let anchor = if kind == Kind::Op { entry.name().into() } else { section_anchor(kind) };
        return (format!("{SPECIFICATIONS}/SPIRV.html#{anchor}"), "SPIR-V specification");
    };
    let name = set.name();
    let link = match set {
        Kind::GlslStd450 | Kind::DebugInfo | Kind::OpenClDebugInfo => format!("{SPECIFICATIONS}/{name}.html"),
        Kind::OpenClStd => format!("{SPECIFICATIONS}/OpenCL.ExtendedInstructionSet.100.html"),
        Kind::ShaderDebugInfo => format!("{REGISTRY}/nonsemantic/{name}.100.html"),
        Kind::ClspvReflection | Kind::DebugPrintf | Kind::DebugBreak => {
            format!("{REGISTRY}/nonsemantic/{name}.html")
        }
        _ => return (format!("{REGISTRY}/"), "SPIR-V registry"),
    };
    (link, name)
}

/// `StorageClass` is described under `Storage_Class`.
fn section_anchor(kind: Kind) -> String {
    if kind == Kind::BuiltIn {
        return kind.name().into();
    }
    let name = kind.name().as_bytes();
    let mut anchor = String::new();
    for (index, &letter) in name.iter().enumerate() {
        if index > 0 && letter.is_ascii_uppercase() && name.get(index + 1).is_some_and(u8::is_ascii_lowercase)
        {
            anchor.push('_');
        }
        anchor.push(letter.into());
    }
    anchor
}

/// How well a word of a query fits an entry, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    PartOfName,
    /// In its kind, its capabilities, its extensions or its Vulkan features.
    Related,
}

/// The entries that every word of the query fits, the best first.
pub(crate) fn search(query: &str) -> Vec<ReferenceEntry> {
    let query = query.to_ascii_lowercase();
    let mut matches = Vec::new();
    for kind in Kind::all() {
        for entry in kind.entries() {
            let fits = query.split_ascii_whitespace().map(|word| Some(fit(kind, entry, word)? as u64));
            matches.extend(fits.sum::<Option<u64>>().map(|rank| (rank, entry)));
        }
    }
    sort_by_key(&mut matches, |&(rank, _)| rank);
    matches.into_iter().map(|(_, entry)| entry.into()).collect()
}

fn fit(kind: Kind, entry: Entry, word: &str) -> Option<Fit> {
    let number = word.strip_prefix("0x").map_or(word.parse(), |digits| u32::from_str_radix(digits, 16));
    if let Ok(number) = number {
        return (entry.value() == number).then_some(Fit::Exact);
    }
    let holds = |name: &str| name.to_ascii_lowercase().contains(word);
    let is_it =
        |name: &str| [name, name.trim_start_matches("Op")].iter().any(|it| it.eq_ignore_ascii_case(word));
    let names = || entry.aliases().chain([entry.name()]);
    if names().any(is_it) || kind.name().eq_ignore_ascii_case(word) {
        return Some(Fit::Exact);
    }
    if names().any(holds) {
        return Some(Fit::PartOfName);
    }
    let in_vulkan =
        |it: &Alternative| [it.extension, it.feature, it.property].into_iter().flatten().any(holds);
    let is_related = holds(kind.name())
        || entry.extensions().any(holds)
        || entry.capabilities().filter_map(Capability::entry).any(|capability| holds(capability.name()))
        || (kind == Kind::Capability
            && vulkan_alternatives(entry).is_some_and(|all| all.iter().any(in_vulkan)));
    is_related.then_some(Fit::Related)
}

/// An instruction's opcode, and its enumerants in order.
pub(crate) fn entries_of(module: &Module, instruction: Instruction) -> Vec<ReferenceEntry> {
    let mut entries = Vec::from_iter(instruction.opcode().entry());
    for operand in module.operands(instruction) {
        let OperandValue::Enumerant(kind, value) = operand.value else { continue };
        let is_named = |entry: &Entry| match kind.category() {
            Category::BitEnum => entry.value() & value != 0,
            _ => entry.value() == value,
        };
        for entry in kind.entries().filter(is_named) {
            if !entries.contains(&entry) {
                entries.push(entry);
            }
        }
    }
    entries.into_iter().map(Into::into).collect()
}
