//! Targets as people write them: `%42`, `%albedo`, `#310`, and ranges of those.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::Speller;
use crate::binary::views;
use crate::binary::{Id, Instruction};
use crate::collections::sort_by_key;
use crate::grammar::Op;
use crate::module::Module;

/// An id with the instruction that defines it, or an instruction with its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[cfg_attr(target_family = "wasm", tsify(rename = "Place"))]
pub(crate) struct Target {
    pub id: Option<Id>,
    /// Counts from 0.
    pub instruction: Option<u32>,
}

/// Instructions `start` up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct InstructionRange {
    pub start: u32,
    pub end: u32,
}

impl InstructionRange {
    /// `ranges` must rise.
    pub(super) fn any_holds(ranges: &[Self], instruction: u32) -> bool {
        let first_to_end_after = ranges.get(ranges.partition_point(|range| range.end <= instruction));
        first_to_end_after.is_some_and(|range| range.start <= instruction)
    }
}

/// Every id under a hash of its name in the listing, and again under one of its `OpName`.
struct NamedIds(Vec<(u64, Id)>);

impl NamedIds {
    fn new(module: &Module) -> Self {
        let names = module.friendly_names();
        let ids = module.instructions().filter_map(Instruction::result_id);
        let mut rows: Vec<_> = ids.filter_map(|id| Some((hash(names.get(id)?.as_bytes()), id))).collect();
        let declared = module.global_instructions().filter_map(Instruction::view::<views::Name>);
        rows.extend(declared.map(|found| (hash(found.name.0), found.target)));
        sort_by_key(&mut rows, |row| row.0);
        Self(rows)
    }
}

fn hash(name: &[u8]) -> u64 {
    FxBuildHasher.hash_one(name)
}

/// The id with this number, this name in the listing, or this name from `OpName`.
pub(super) fn find_id(speller: &Speller, name: &str) -> Option<Id> {
    let module = speller.module;
    let is_listed = |&id: &Id| speller.names.get(id) == Some(name);
    let named = || {
        // The names of another tool are rarely asked for, and have no table.
        if !std::ptr::eq(speller.names, module.friendly_names()) {
            return module.instructions().filter_map(Instruction::result_id).find(is_listed);
        }
        let (rows, key) = (&module.cached(NamedIds::new).0, hash(name.as_bytes()));
        let rest = &rows[rows.partition_point(|row| row.0 < key)..];
        let mut candidates = rest.iter().take_while(|row| row.0 == key).map(|row| row.1);
        candidates.find(|id| is_listed(id) || module.name(*id).as_deref() == Some(name))
    };
    name.parse().ok().map(Id).or_else(named)
}

/// Both parts are `None` if the module has no such target. An id that is only used has no instruction.
pub(crate) fn locate(speller: &Speller, target: &str) -> Target {
    let module = speller.module;
    let found = match target.trim().strip_prefix('%') {
        Some(name) => find_id(speller, name)
            .map(|id| Target { id: Some(id), instruction: module.definition(id).map(Instruction::index) }),
        None => index(target)
            .filter(|&index| index < module.instruction_count() + u32::from(module.rest().is_some()))
            .map(|index| Target {
                id: module.instruction(index).and_then(Instruction::result_id),
                instruction: Some(index),
            }),
    };
    found.unwrap_or_default()
}

fn index(target: &str) -> Option<u32> {
    target.trim().trim_start_matches('#').parse().ok()
}

/// The instructions of a list such as `%main, #10-20`, rising and merged. Unknown targets are left out.
pub(crate) fn target_ranges(speller: &Speller, list: &str) -> Vec<InstructionRange> {
    let items = list.split(|character: char| character == ',' || character.is_ascii_whitespace());
    let mut ranges: Vec<_> = items.filter_map(|item| range(speller, item)).collect();
    sort_by_key(&mut ranges, |range| range.start.into());
    ranges.dedup_by(|later, kept| {
        let touches = later.start <= kept.end;
        if touches {
            kept.end = kept.end.max(later.end);
        }
        touches
    });
    ranges
}

fn range(speller: &Speller, item: &str) -> Option<InstructionRange> {
    let (first, last) = match item.split_once('-') {
        Some((first, last)) => (extent(speller, first)?, extent(speller, last)?),
        None => extent(speller, item).map(|only| (only, only))?,
    };
    let (start, end) =
        (first.start.min(last.start), first.end.max(last.end).min(speller.module.instruction_count()));
    (start < end).then_some(InstructionRange { start, end })
}

/// An index is one instruction, but the id of a function or a label is all of its function or block.
fn extent(speller: &Speller, target: &str) -> Option<InstructionRange> {
    let Some(name) = target.strip_prefix('%') else {
        return index(target).map(|start| InstructionRange { start, end: start.saturating_add(1) });
    };
    let definition = speller.module.definition(find_id(speller, name)?)?;
    Some(InstructionRange { start: definition.index(), end: end_of(speller.module, definition) })
}

fn end_of(module: &Module, first: Instruction) -> u32 {
    let next = first.index() + 1;
    let mut rest = module.instructions_in(next..u32::MAX);
    let end = match first.opcode() {
        Op::Function => rest.find(|last| last.opcode() == Op::FunctionEnd).map(|last| last.index() + 1),
        Op::Label => {
            rest.find(|after| matches!(after.opcode(), Op::Label | Op::FunctionEnd)).map(Instruction::index)
        }
        _ => Some(next),
    };
    end.unwrap_or(module.instruction_count())
}
