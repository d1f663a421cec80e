//! Opcodes, extended instructions and enumerants.

use std::fmt;

use serde::Serialize;

use super::generated_tables::{ALIASES, AVAILABILITIES, NEEDS};
use super::rows::{AvailabilityRow, ENTRIES, EntryRow, text};
use super::{Capability, Decoration, Kind, Version};

/// What the grammar says about one opcode, extended instruction or enumerant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry(pub(super) u16);

/// One operand of an instruction, or one parameter of an enumerant, as the grammar lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OperandSpec {
    /// How its words are read.
    pub kind: Kind,
    /// How often it occurs.
    pub quantifier: Quantifier,
    pub(super) name: u16,
}

/// How often an operand occurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Quantifier {
    /// Exactly once.
    One,
    /// Once, or not at all.
    Optional,
    /// As often as there are words left.
    Any,
}

impl OperandSpec {
    /// The specification's name for the operand, such as `Pointer`, or else that of its kind.
    pub fn name(&self) -> &'static str {
        match (text(self.name), self.kind) {
            ("", Kind::IdResultType) => "Result Type",
            ("", Kind::IdResult) => "Result",
            ("", kind) => kind.name(),
            (name, _) => name,
        }
    }
}

impl Entry {
    /// The name that disassembly prints.
    pub fn name(self) -> &'static str {
        text(self.0)
    }

    /// The number that stands in a module.
    pub fn value(self) -> u32 {
        self.row().value
    }

    /// The kind that this is a value of.
    pub fn kind(self) -> Kind {
        Kind::all().find(|kind| kind.row().entries.range().contains(&self.index())).unwrap_or(Kind::Op)
    }

    /// Other names for the same value, mostly from before a promotion.
    pub fn aliases(self) -> impl Iterator<Item = &'static str> {
        ALIASES.iter().filter(move |(entry, _)| *entry == self.0).map(|&(_, alias)| alias)
    }

    /// An instruction's operands, or the parameters that follow an enumerant.
    #[inline]
    pub fn operands(self) -> &'static [OperandSpec] {
        self.row().operands
    }

    /// The capabilities of which any one enables this. For a capability: all that it implies.
    pub fn capabilities(self) -> impl ExactSizeIterator<Item = Capability> + Clone {
        NEEDS[self.availability().capabilities.range()].iter().map(|&value| Capability(value.into()))
    }

    /// The extensions of which any one provides this.
    pub fn extensions(self) -> impl ExactSizeIterator<Item = &'static str> + Clone {
        NEEDS[self.availability().extensions.range()].iter().map(|&name| text(name))
    }

    /// The first version that has this in its core, if any has.
    pub fn first_version(self) -> Option<Version> {
        unpack_version(self.availability().first_version)
    }

    /// The last version that allows this, if a later one removed it.
    pub fn last_version(self) -> Option<Version> {
        unpack_version(self.availability().last_version)
    }

    /// Whether the grammar lets every module use this.
    pub(crate) fn is_free(self) -> bool {
        self.capabilities().len() == 0 && self.is_always_available()
    }

    /// Whether every version has this, with no extension.
    pub(crate) fn is_always_available(self) -> bool {
        self.first_version() == Some(Version::FIRST)
            && self.last_version().is_none()
            && self.extensions().len() == 0
    }

    /// A small number that no other entry of any kind has, for side tables.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    fn row(self) -> &'static EntryRow {
        &ENTRIES[self.index()]
    }

    fn availability(self) -> &'static AvailabilityRow {
        &AVAILABILITIES[usize::from(self.row().availability)]
    }
}

impl Decoration {
    /// The number of its parameters, if each is one plain integer. Such a decoration needs no decoder.
    pub(crate) fn integer_count(self) -> Option<usize> {
        let parameters = self.entry()?.operands();
        let is_integer =
            |it: &OperandSpec| (it.kind, it.quantifier) == (Kind::LiteralInteger, Quantifier::One);
        parameters.iter().all(is_integer).then_some(parameters.len())
    }
}

fn unpack_version(packed: u8) -> Option<Version> {
    (packed != 0).then_some(Version::new(packed >> 4, packed & 0xf))
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
