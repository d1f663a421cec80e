//! The rows of the Compare view, made when they are asked for.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::binary::{Instruction, OperandValue};
use crate::diff::align::{Part, common_subsequence};
use crate::diff::keys::Key;
use crate::diff::{AFTER, Alignment, BEFORE, Both, ChangedPart, SIDES};
use crate::view::listing::{Speller, Token, TokenRole};

/// The unchanged rows that are shown on each side of a change.
const CONTEXT_ROWS: usize = 3;
/// How much of two long strings is shown, and how much of that is before their first difference.
const EXCERPT_BYTES: usize = 80;
const EXCERPT_LEAD_BYTES: usize = 30;

/// How the Compare view lays out instructions.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct CompareLayout {
    /// One column, in which the old instructions stand above the new.
    is_unified: bool,
    shows_unchanged: bool,
}

/// A row of the Compare view.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum CompareRow {
    Heading {
        part: ChangedPart,
    },
    /// Stands for this many unchanged instructions.
    Fold {
        count: usize,
    },
    Same {
        before: Option<CompareCell>,
        after: Option<CompareCell>,
    },
    Different {
        before: Option<CompareCell>,
        after: Option<CompareCell>,
    },
}

/// One module's instruction in a row.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct CompareCell {
    instruction: u32,
    tokens: Vec<Token>,
    /// The indexes of the tokens that its counterpart lacks. Empty if it has no counterpart.
    marked: Vec<usize>,
}

/// What stands in a row of the view. Numbers are indexes into the alignment's parts or rows.
#[derive(Clone, Copy)]
enum Slot {
    Heading(usize),
    Fold { start: usize, end: usize },
    Same(usize),
    Different { row: usize, sides: Both<bool> },
}

pub(crate) struct Rows {
    alignment: Alignment,
    layout: CompareLayout,
    /// The first rows of the folds that have been opened.
    unfolded: BTreeSet<usize>,
    slots: Vec<Slot>,
}

impl Rows {
    /// It has no rows until it is laid out.
    pub fn new(alignment: Alignment) -> Self {
        Self { alignment, layout: CompareLayout::default(), unfolded: BTreeSet::new(), slots: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.slots.len()
    }

    pub fn lay_out(&mut self, layout: CompareLayout) {
        self.layout = layout;
        let mut slots = Vec::new();
        for (position, part) in self.alignment.parts.iter().enumerate() {
            if layout.shows_unchanged || part.has_changes() {
                slots.push(Slot::Heading(position));
                self.lay_out_part(part, &mut slots);
            }
        }
        self.slots = slots;
    }

    fn lay_out_part(&self, part: &Part, slots: &mut Vec<Slot>) {
        let rows = &self.alignment.rows;
        let mut end = part.rows.start;
        for run in rows[part.rows.clone()].chunk_by(|row, next| row.is_same == next.is_same) {
            let start = end;
            end += run.len();
            if run[0].is_same {
                let context = |is_at_edge| if is_at_edge { 0 } else { CONTEXT_ROWS };
                let hidden = start + context(start == part.rows.start)
                    ..end.saturating_sub(context(end == part.rows.end));
                if hidden.len() > 1 && !self.layout.shows_unchanged && !self.unfolded.contains(&hidden.start)
                {
                    slots.extend((start..hidden.start).map(Slot::Same));
                    slots.push(Slot::Fold { start: hidden.start, end: hidden.end });
                    slots.extend((hidden.end..end).map(Slot::Same));
                } else {
                    slots.extend((start..end).map(Slot::Same));
                }
            } else if self.layout.is_unified {
                for side in SIDES {
                    let present = (start..end).filter(|&row| rows[row].instructions[side].is_some());
                    slots.extend(
                        present.map(|row| Slot::Different { row, sides: SIDES.map(|other| other == side) }),
                    );
                }
            } else {
                slots.extend((start..end).map(|row| Slot::Different { row, sides: [true; 2] }));
            }
        }
    }

    pub fn unfold(&mut self, position: usize) {
        if let Some(&Slot::Fold { start, .. }) = self.slots.get(position) {
            self.unfolded.insert(start);
            self.lay_out(self.layout);
        }
    }

    /// The row of the heading of the changed part with this index.
    pub fn heading_of(&self, changed_part: usize) -> Option<usize> {
        let is_changed =
            |slot: Slot| matches!(slot, Slot::Heading(part) if self.alignment.parts[part].has_changes());
        (0..self.count()).filter(|&position| is_changed(self.slots[position])).nth(changed_part)
    }

    /// The start of the nearest run of changes after a row, or before it. It wraps round.
    pub fn next_change(&self, from: usize, is_backwards: bool) -> Option<usize> {
        let is_change = |position: usize| matches!(self.slots[position], Slot::Different { .. });
        let starts = || (1..self.count()).filter(|&position| is_change(position) && !is_change(position - 1));
        if is_backwards {
            starts().rfind(|&position| position < from).or_else(|| starts().next_back())
        } else {
            starts().find(|&position| position > from).or_else(|| starts().next())
        }
    }

    pub fn get(&self, spellers: Both<Speller>, positions: Range<usize>) -> Vec<CompareRow> {
        let row = |&slot: &Slot| match slot {
            Slot::Heading(part) => CompareRow::Heading { part: self.alignment.parts[part].summary.clone() },
            Slot::Fold { start, end } => CompareRow::Fold { count: end - start },
            Slot::Same(row) => {
                let [before, after] = self.cells(spellers, row);
                CompareRow::Same { before, after }
            }
            Slot::Different { row, sides } => {
                let [before, after] = self.cells(spellers, row);
                let (before, after) = (before.filter(|_| sides[BEFORE]), after.filter(|_| sides[AFTER]));
                CompareRow::Different { before, after }
            }
        };
        positions.map_while(|position| self.slots.get(position)).map(row).collect()
    }

    fn cells(&self, spellers: Both<Speller>, row: usize) -> Both<Option<CompareCell>> {
        let row = self.alignment.rows[row];
        let instructions = SIDES.map(|side| spellers[side].module.instruction(row.instructions[side]?));
        let mut cells = SIDES.map(|side| {
            let found = instructions[side]?;
            Some(CompareCell {
                instruction: found.index(),
                tokens: spellers[side].tokens(found),
                marked: Vec::new(),
            })
        });
        if !row.is_same
            && let ([Some(before), Some(after)], [Some(old), Some(new)]) = (&mut cells, instructions)
        {
            show_where_strings_part(spellers, [old, new], [before, after]);
            self.mark(spellers, [before, after]);
        }
        cells
    }

    /// Ids are compared by what they stand for, not by how they are written.
    fn mark(&self, spellers: Both<Speller>, cells: Both<&mut CompareCell>) {
        let modules = spellers.map(|speller| speller.module);
        let keys = SIDES.map(|side| {
            let key = |token: &Token| match token.id {
                Some(id) => Key::of(u64::MAX).and(self.alignment.identity(modules, side, id)),
                None => Key::of_text(&token.text),
            };
            cells[side].tokens.iter().map(key).collect::<Vec<_>>()
        });
        let common = common_subsequence([&keys[BEFORE], &keys[AFTER]]);
        for (side, cell) in cells.into_iter().enumerate() {
            let is_common = |position| common.iter().any(|pair| pair[side] == position);
            cell.marked = (0..cell.tokens.len()).filter(|&position| !is_common(position)).collect();
        }
    }
}

/// A row shows only the start of a long string, such as the source text, which may be the same in both.
fn show_where_strings_part(
    spellers: Both<Speller>,
    instructions: Both<Instruction>,
    cells: Both<&mut CompareCell>,
) {
    let first_string = |side: usize| {
        spellers[side].module.operands(instructions[side]).find_map(|operand| match operand.value {
            OperandValue::String(bytes) => Some(bytes),
            _ => None,
        })
    };
    let [Some(old), Some(new)] = SIDES.map(first_string) else { return };
    let common = old.iter().zip(new).take_while(|(first, second)| first == second).count();
    if old == new || common <= EXCERPT_LEAD_BYTES || old.len().max(new.len()) <= EXCERPT_BYTES {
        return;
    }
    for (cell, string) in cells.into_iter().zip([old, new]) {
        let rest = &string[common - EXCERPT_LEAD_BYTES..];
        let excerpt = String::from_utf8_lossy(&rest[..rest.len().min(EXCERPT_BYTES)]);
        let excerpt = excerpt.trim_matches(char::REPLACEMENT_CHARACTER).escape_debug();
        let end = if rest.len() > EXCERPT_BYTES { "…" } else { "" };
        if let Some(token) = cell.tokens.iter_mut().find(|token| token.role == TokenRole::String) {
            token.text = format!("\"…{excerpt}{end}\"");
        }
    }
}
