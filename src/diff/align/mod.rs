//! Puts the instructions of two modules side by side.
//!
//! First the definitions are matched: globals, functions, and then what each function defines.
//! That is guesswork. Whether the two instructions of a row differ is then decided exactly, under
//! the one-to-one map of ids that came of it. Instructions go by their index throughout.

mod bodies;
mod digest;
mod functions;
mod globals;
mod matching;
mod moves;
mod sections;
mod sequence;
mod votes;

use std::ops::Range;

use serde::Serialize;

use super::renumbering::is_same_instruction;
use super::{AFTER, BEFORE, Both, DiffOptions, SIDES};
use crate::binary::Id;
use crate::module::Module;
use digest::Digest;
use matching::{Matcher, Partners};
pub(crate) use sequence::common_subsequence;

/// A section or a function, and how many of its instructions differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ChangedPart {
    /// The title of the section, or the name of the function.
    pub name: String,
    /// False for a section.
    pub is_function: bool,
    /// Instructions that only the earlier module has.
    pub removed: u32,
    /// Instructions that only the later module has.
    pub added: u32,
    /// Pairs of instructions that stand for each other, and differ.
    pub changed: u32,
}

/// An instruction of either module, or one of each.
type Counterparts = Both<Option<u32>>;

#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub instructions: Counterparts,
    pub is_same: bool,
}

pub(crate) struct Part {
    pub summary: ChangedPart,
    pub rows: Range<usize>,
}

impl Part {
    pub fn has_changes(&self) -> bool {
        self.summary.removed + self.summary.added + self.summary.changed > 0
    }
}

#[derive(Default)]
pub(crate) struct Alignment {
    pub(crate) parts: Vec<Part>,
    pub(crate) rows: Vec<Row>,
    /// The definitions that only their uses show to have another binding, location or `SpecId`.
    pub(super) moved: Vec<Both<u32>>,
    partners: Partners,
}

impl Alignment {
    pub(crate) fn new(modules: Both<&Module>, options: DiffOptions) -> Self {
        let mut matcher = Matcher::new(modules.map(Digest::new), options);
        matcher.match_named_functions();
        let moved = matcher.match_moved();
        matcher.match_globals();
        matcher.match_other_functions();
        matcher.match_late_globals();

        let functions = matcher.function_rows();
        let drafts: Vec<_> = functions.iter().map(|&function| matcher.draft_bodies(function)).collect();
        matcher.rematch_by_uses(drafts.iter().flatten());
        let finish = |(&function, draft)| (function, matcher.body_rows(function, draft));
        let bodies: Vec<_> = functions.iter().zip(drafts).map(finish).collect();
        let sections = matcher.section_rows();

        let mut alignment = Self { partners: matcher.partners, moved, ..Self::default() };
        for (title, rows) in sections {
            alignment.add_part(modules, ChangedPart { name: title.into(), ..Default::default() }, rows);
        }
        for (function, rows) in bodies {
            let name = functions::title(&matcher.digests, function);
            alignment.add_part(modules, ChangedPart { name, is_function: true, ..Default::default() }, rows);
        }
        alignment
    }

    fn add_part(&mut self, modules: Both<&Module>, mut summary: ChangedPart, rows: Vec<Counterparts>) {
        let start = self.rows.len();
        for instructions in rows {
            let is_same = match SIDES.map(|side| modules[side].instruction(instructions[side]?)) {
                [Some(old), Some(new)] => is_same_instruction(modules, [old, new], &mut |ids| {
                    self.identity(modules, BEFORE, ids[BEFORE]) == self.identity(modules, AFTER, ids[AFTER])
                }),
                _ => false,
            };
            match instructions {
                [_, None] => summary.removed += 1,
                [None, _] => summary.added += 1,
                _ => summary.changed += u32::from(!is_same),
            }
            self.rows.push(Row { instructions, is_same });
        }
        if self.rows.len() > start {
            self.parts.push(Part { summary, rows: start..self.rows.len() });
        }
    }

    /// Equal for two ids exactly if they stand for each other. An undefined id has only its number.
    pub(crate) fn identity(&self, modules: Both<&Module>, side: usize, id: Id) -> u64 {
        match modules[side].definition(id) {
            Some(definition) => self.partners.identity(side, definition.index()),
            None => !u64::from(id.0),
        }
    }

    pub(crate) fn changed_parts(&self) -> Vec<ChangedPart> {
        self.parts.iter().filter(|part| part.has_changes()).map(|part| part.summary.clone()).collect()
    }
}
