//! The rows of the generated tables. They hold indexes, which compress far better than pointers.

use std::ops::Range;

use super::generated_tables::{
    ENTRY_AVAILABILITIES, ENTRY_OPERAND_COUNTS, ENTRY_VALUE_STEPS, OPERANDS, TEXT_COUNT, TEXTS,
};
use super::{Category, Kind, OperandSpec, Quantifier};

/// The start and length of a run of rows in another table.
#[derive(Clone, Copy)]
pub(super) struct Span(pub u16, pub u16);

impl Span {
    pub fn range(self) -> Range<usize> {
        usize::from(self.0)..usize::from(self.0) + usize::from(self.1)
    }
}

pub(super) struct KindRow {
    pub name: u16,
    pub category: Category,
    /// Sorted by value.
    pub entries: Span,
}

#[derive(Clone, Copy)]
pub(super) struct EntryRow {
    pub value: u32,
    pub operands: &'static [OperandSpec],
    pub availability: u16,
}

/// Both spans are in `NEEDS`, which holds capabilities by value and extensions by text.
/// A version has its major number in the high nibble, and 0 means none.
pub(super) struct AvailabilityRow {
    pub capabilities: Span,
    pub extensions: Span,
    pub first_version: u8,
    pub last_version: u8,
}

pub(super) const fn kind(name: u16, category: Category, entries: Span) -> KindRow {
    KindRow { name, category, entries }
}

pub(super) const fn operand(kind: u8, quantifier: Quantifier, name: u16) -> OperandSpec {
    OperandSpec { kind: Kind(kind), quantifier, name }
}

pub(super) const fn availability(
    capabilities: Span,
    extensions: Span,
    first_version: u8,
    last_version: u8,
) -> AvailabilityRow {
    AvailabilityRow { capabilities, extensions, first_version, last_version }
}

const ENTRY_COUNT: usize = ENTRY_VALUE_STEPS.len();

unpacked! {
    pub(super) static ENTRIES: [EntryRow; ENTRY_COUNT] = entry_rows();
}

/// The entries are stored as columns of steps and counts, which compress to half the size of rows.
pub(super) const fn entry_rows() -> [EntryRow; ENTRY_COUNT] {
    let mut rows = [EntryRow { value: 0, operands: &[], availability: 0 }; ENTRY_COUNT];
    let (mut index, mut value, mut later_operands) = (0, 0_u32, OPERANDS.as_slice());
    while index < ENTRY_COUNT {
        let operands;
        (operands, later_operands) = later_operands.split_at(ENTRY_OPERAND_COUNTS[index] as usize);
        value = value.wrapping_add_signed(ENTRY_VALUE_STEPS[index]);
        rows[index] = EntryRow { value, operands, availability: ENTRY_AVAILABILITIES[index] };
        index += 1;
    }
    rows
}

unpacked! {
    static TEXT_STARTS: [u32; TEXT_COUNT + 1] = text_starts();
}

/// The texts are stored with a `|` between them, which compresses better than their places.
const fn text_starts() -> [u32; TEXT_COUNT + 1] {
    let (mut starts, mut count, mut offset) = ([TEXTS.len() as u32 + 1; TEXT_COUNT + 1], 1, 0);
    starts[0] = 0;
    while offset < TEXTS.len() {
        offset += 1;
        if TEXTS.as_bytes()[offset - 1] == b'|' {
            starts[count] = offset as u32;
            count += 1;
        }
    }
    starts
}

/// A string of the pool. The first ones are the entries' names, in the entries' order.
pub(super) fn text(index: u16) -> &'static str {
    let index = usize::from(index);
    // The message of a slice that fails would add 3 KB to the first download.
    TEXTS.get(TEXT_STARTS[index] as usize..TEXT_STARTS[index + 1] as usize - 1).unwrap_or_default()
}
