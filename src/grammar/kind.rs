//! Operand kinds and instruction sets.

use std::borrow::Cow;
use std::fmt;

use super::generated_tables::{ALIASES, KINDS};
use super::rows::{ENTRIES, EntryRow, KindRow, text};
use super::{Entry, Op};

/// An operand kind, such as `StorageClass` or `IdRef`, or a set of instructions: the core's
/// ([`Kind::Op`]) or an extended one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(super) u8);

/// How the words of a kind are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Category {
    Id,
    Literal,
    /// Two operands that repeat together. The decoder hands them out one by one.
    Composite,
    ValueEnum,
    BitEnum,
    InstructionSet,
}

/// The sets whose import name ends in a version number.
const VERSIONED_SETS: [Kind; 3] = [Kind::ShaderDebugInfo, Kind::ClspvReflection, Kind::VkspReflection];

impl Kind {
    /// Every kind: the core's first, then each extended set, followed by the kinds local to it.
    pub fn all() -> impl Iterator<Item = Kind> {
        (0..KINDS.len() as u8).map(Kind)
    }

    /// The kind with this [name](Self::name). A set also answers to its versioned import names.
    pub fn by_name(name: &str) -> Option<Kind> {
        Self::all().find(|kind| kind.name() == name).or_else(|| Self::imported_as(name))
    }

    /// The extended instruction set that `OpExtInstImport` means by `name`.
    pub(crate) fn imported_as(name: &str) -> Option<Kind> {
        Self::all().filter(|kind| kind.is_extended_set()).find(|set| match name.strip_prefix(set.name()) {
            Some(version) if VERSIONED_SETS.contains(set) => version.starts_with('.'),
            rest => rest == Some(""),
        })
    }

    /// The grammar's name. A kind that is local to a set is named like `DebugInfo/DebugInfoFlags`.
    pub fn name(self) -> &'static str {
        text(self.row().name)
    }

    #[inline]
    pub(crate) fn category(self) -> Category {
        self.row().category
    }

    pub(crate) fn is_extended_set(self) -> bool {
        self != Kind::Op && self.category() == Category::InstructionSet
    }

    /// The kind's opcodes or enumerants, by rising value.
    pub fn entries(self) -> impl Iterator<Item = Entry> {
        self.row().entries.range().map(|index| Entry(index as u16))
    }

    /// The entry with this value.
    pub fn by_value(self, value: u32) -> Option<Entry> {
        if self == Kind::Op {
            return Op(value).shape().map(|shape| shape.entry);
        }
        let range = self.row().entries.range();
        let rows = &ENTRIES[range.clone()];
        // The values in common use count up from the first, with few gaps.
        let guess = value.wrapping_sub(rows.first()?.value);
        let past_gaps = |row: &EntryRow| guess.wrapping_sub(row.value.wrapping_sub(value)) as usize;
        let found = match rows.get(guess as usize).map(past_gaps) {
            Some(index) if rows.get(index).is_some_and(|row| row.value == value) => index,
            _ => rows.binary_search_by_key(&value, |row| row.value).ok()?,
        };
        Some(Entry((range.start + found) as u16))
    }

    /// The entry with this name or alias.
    pub fn entry_named(self, name: &str) -> Option<Entry> {
        self.names().find(|(candidate, _)| *candidate == name).map(|(_, entry)| entry)
    }

    /// Every name and alias of the kind's entries.
    pub(crate) fn names(self) -> impl Iterator<Item = (&'static str, Entry)> {
        let range = self.row().entries.range();
        let aliases = ALIASES.iter().filter(move |(entry, _)| range.contains(&usize::from(*entry)));
        let names = self.entries().map(|entry| (entry.name(), entry));
        names.chain(aliases.map(|&(entry, alias)| (alias, Entry(entry))))
    }

    /// A value as assembly spells it: its name, a mask's names joined by `|`, or else its number.
    pub(crate) fn value_name(self, value: u32) -> Cow<'static, str> {
        // A name for several bits, such as `FlagIsPublic`, is read but never written.
        if self.category() == Category::BitEnum && value.count_ones() > 1 {
            return set_bits(value).map(|bit| self.value_name(bit)).collect::<Vec<_>>().join("|").into();
        }
        self.by_value(value).map_or_else(|| value.to_string().into(), |entry| entry.name().into())
    }

    /// Whether the grammar has this value, or for a mask each of its bits.
    pub(crate) fn has_value(self, value: u32) -> bool {
        let is_mask = self.category() == Category::BitEnum && value != 0;
        let is_known = |value| self.by_value(value).is_some();
        if is_mask { set_bits(value).all(is_known) } else { is_known(value) }
    }

    #[inline]
    pub(super) fn row(self) -> &'static KindRow {
        &KINDS[usize::from(self.0)]
    }
}

fn set_bits(mask: u32) -> impl Iterator<Item = u32> {
    (0..u32::BITS - mask.leading_zeros()).map(move |bit| mask & (1 << bit)).filter(|&bit| bit != 0)
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[test]
fn a_value_leads_to_its_own_entry_and_to_no_other() {
    for kind in Kind::all() {
        let near =
            kind.entries().flat_map(|entry| [0, 1, 2, u32::MAX].map(|it| entry.value().wrapping_add(it)));
        for value in near {
            assert_eq!(kind.by_value(value), kind.entries().find(|entry| entry.value() == value), "{kind}");
        }
    }
}
