//! The grammar as a work of reference: searchable, with Vulkan's view and a link to the specification.

use serde::Serialize;

use super::availability::{extension_needs, vulkan_needs};
use super::{Alternative, extensions};
use crate::binary::{Instruction, OperandValue};
use crate::collections::sort_by_key;
use crate::grammar::{BuiltIn, Capability, Category, Entry, EntryDescription, ExecutionModel, Kind};
use crate::module::Module;

const SPECIFICATIONS: &str = "https://registry.khronos.org/SPIR-V/specs/unified1";
const REGISTRY: &str = "https://github.khronos.org/SPIRV-Registry";

/// An opcode, extended instruction, enumerant or extension.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReferenceEntry {
    grammar: EntryDescription,
    /// Whether it belongs to an extended instruction set, which has no version of SPIR-V.
    is_extended: bool,
    /// Any one of these lets Vulkan use it: none if Vulkan cannot, and `null` if it takes nothing.
    vulkan: Option<Vec<Alternative>>,
    /// What it takes beside that. Each list is met by any one of its alternatives.
    vulkan_also: Vec<Vec<Alternative>>,
    /// For an extension, the names of what it adds to the grammar.
    adds: Vec<&'static str>,
    link: String,
    link_title: &'static str,
}

impl From<Entry> for ReferenceEntry {
    fn from(entry: Entry) -> Self {
        let set = set_of(entry.kind());
        let (link, link_title) = specification(entry, set);
        let mut needs = vulkan_needs(entry, set).into_iter();
        Self {
            grammar: entry.into(),
            is_extended: set.is_some(),
            vulkan: needs.next(),
            vulkan_also: needs.collect(),
            adds: Vec::new(),
            link,
            link_title,
        }
    }
}

/// The extended instruction set that a kind is, or is local to.
fn set_of(kind: Kind) -> Option<Kind> {
    Kind::by_name(kind.name().split('/').next()?).filter(|set| set.is_extended_set())
}

impl ReferenceEntry {
    fn of_extension(name: &'static str) -> Self {
        let entries = Kind::all().flat_map(Kind::entries);
        Self {
            grammar: EntryDescription::of_extension(name),
            is_extended: false,
            vulkan: extension_needs(name).pop(),
            vulkan_also: Vec::new(),
            adds: entries.filter(|entry| entry.extensions().any(|it| it == name)).map(Entry::name).collect(),
            link: extension_link(name),
            link_title: name,
        }
    }
}

fn extension_link(name: &str) -> String {
    format!("{REGISTRY}/extensions/{}/{name}.html", name.split('_').nth(1).unwrap_or_default())
}

/// The address and the title of the document that describes an entry.
fn specification(entry: Entry, set: Option<Kind>) -> (String, &'static str) {
    let of_capability =
        || entry.capabilities().find_map(|capability| capability.entry()?.extensions().last());
    let is_core = set.is_none() && entry.first_version().is_some();
    if let Some(extension) = entry.extensions().last().or_else(of_capability).filter(|_| !is_core) {
        return (extension_link(extension), extension);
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
    let mut matches: Vec<_> = matches.into_iter().map(|(rank, entry)| (rank, entry.into())).collect();
    for name in extensions::all_names() {
        let fits = query.split_ascii_whitespace().map(|word| Some(extension_fit(name, word)? as u64));
        matches.extend(fits.sum::<Option<u64>>().map(|rank| (rank, ReferenceEntry::of_extension(name))));
    }
    sort_by_key(&mut matches, |&(rank, _)| rank);
    matches.into_iter().map(|(_, entry)| entry).collect()
}

fn mentions(needs: &[Vec<Alternative>], word: &str) -> bool {
    let names = needs.iter().flatten().flat_map(|it| [it.extension, it.feature, it.property]);
    names.flatten().any(|name| name.to_ascii_lowercase().contains(word))
}

/// A number is that of an opcode or an enumerant, and not the 16 in an extension's name.
fn extension_fit(name: &str, word: &str) -> Option<Fit> {
    match name.to_ascii_lowercase() {
        _ if word.parse::<u32>().is_ok() => None,
        name if name == word => Some(Fit::Exact),
        name if word.starts_with("spv_") && name.contains(word) => Some(Fit::PartOfName),
        name if name.contains(word) || word == "extension" => Some(Fit::Related),
        _ => mentions(&extension_needs(name), word).then_some(Fit::Related),
    }
}

/// GLSL names some built-ins by whether they are inputs, and has suffixes of its own.
fn glsl_fit(built_in: BuiltIn, word: &str) -> Option<Fit> {
    let stem = |name: &str| {
        let name = name.to_ascii_lowercase();
        ["ext", "khr", "arb", "nv"].iter().find_map(|it| name.strip_suffix(it)).unwrap_or(&name).to_string()
    };
    let names = [None, Some(ExecutionModel::Geometry)].map(|stage| stem(&built_in.glsl_name(stage)));
    let fit = |name: &String| {
        if *name == stem(word) { Some(Fit::Exact) } else { name.starts_with(word).then_some(Fit::PartOfName) }
    };
    names.iter().filter_map(fit).min()
}

fn fit(kind: Kind, entry: Entry, word: &str) -> Option<Fit> {
    let number = word.strip_prefix("0x").map_or(word.parse(), |digits| u32::from_str_radix(digits, 16));
    if let Ok(number) = number {
        return (entry.value() == number).then_some(Fit::Exact);
    }
    if kind == Kind::BuiltIn && word.starts_with("gl_") {
        return glsl_fit(BuiltIn(entry.value()), word);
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
    let is_related = holds(kind.name())
        || entry.extensions().any(holds)
        || entry.capabilities().filter_map(Capability::entry).any(|capability| holds(capability.name()))
        || (kind == Kind::Capability && mentions(&vulkan_needs(entry, None), word));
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
