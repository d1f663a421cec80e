//! What the viewer's listing shows: rows on demand, folds, search and the details of an instruction.

mod detail;
mod layout;
mod member_path;
mod notes;
mod outline;
mod rows;
mod search;
mod spelling;
mod state;
mod targets;

#[cfg(test)]
mod tests;

pub(crate) use detail::{Detail, describe_id};
pub(crate) use search::Search;
pub(crate) use spelling::{IdLabel, Speller, Style, Token, TokenRole};
pub(crate) use state::ListingState;
pub(crate) use targets::{locate, target_ranges};

use layout::{Layout, OpenString, Remark, RemarkKind, Slot};
use outline::{Outline, RegionKind};
use targets::InstructionRange;

use crate::collections::sort_by_key;
use crate::module::Module;

/// What to fold when folding everything at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum FoldLevel {
    /// Unfolds every section, function and block.
    Nothing,
    /// Leaves one row of each block.
    Blocks,
    /// Leaves one row of each function.
    Functions,
    /// Leaves only the headings of sections.
    Sections,
}

/// A module's rows, with the folds that the person has made.
pub(crate) struct Listing {
    outline: Outline,
    /// If set, the only instructions to show.
    limit: Option<Vec<InstructionRange>>,
    /// The instructions that are not hidden, as debug instructions or as what precedes a snippet.
    visible: Vec<InstructionRange>,
    /// A hidden instruction that was asked for.
    exception: Option<u32>,
    /// By rising instruction.
    open_strings: Vec<OpenString>,
    /// By rising instruction.
    remarks: Vec<Remark>,
    is_snippet: bool,
    has_rest: bool,
    layout: Layout,
}

impl Listing {
    pub fn new(module: &Module) -> Self {
        let mut listing = Self {
            outline: Outline::new(module),
            limit: None,
            visible: Vec::new(),
            exception: None,
            open_strings: Vec::new(),
            remarks: comments(module),
            is_snippet: module.written.snippet_start.is_some(),
            has_rest: module.rest().is_some(),
            layout: Layout::default(),
        };
        listing.hide_debug_instructions(module, false);
        listing
    }

    fn lay_out(&mut self) {
        self.layout = Layout::new(self);
    }

    fn has_headings(&self) -> bool {
        self.limit.is_none() && !self.is_snippet
    }

    pub fn hide_debug_instructions(&mut self, module: &Module, are_hidden: bool) {
        let mut start = module.written.snippet_start.unwrap_or(0);
        (self.visible, self.exception) = (Vec::new(), None);
        if are_hidden {
            for hidden in
                module.instructions_in(start..u32::MAX).filter(|&it| module.is_debug_information(it))
            {
                self.visible.extend(
                    (start < hidden.index()).then_some(InstructionRange { start, end: hidden.index() }),
                );
                start = hidden.index() + 1;
            }
        }
        self.visible.push(InstructionRange { start, end: u32::MAX });
        self.lay_out();
    }

    pub fn show_source_lines(&mut self, module: &Module, are_shown: bool) {
        self.remarks = comments(module);
        if are_shown {
            let kind = RemarkKind::SourceLine(|module, index| module.source_map().line_text(module, index));
            let starts = module.source_map().line_starts(module);
            self.remarks.extend(starts.into_iter().map(|instruction| Remark { instruction, kind }));
            sort_by_key(&mut self.remarks, |remark| remark.instruction.into());
        }
        self.lay_out();
    }

    pub fn row_count(&self) -> u32 {
        self.layout.row_count()
    }

    /// The instruction's row, or that of the fold that hides it.
    pub fn row_near(&self, instruction: u32) -> u32 {
        self.layout.row_near(instruction)
    }

    pub fn limit_to(&mut self, limit: Option<Vec<InstructionRange>>) {
        self.limit = limit;
        self.lay_out();
    }

    /// Opens the folds that hide an instruction and gives its row. `None` if it is outside the limit.
    pub fn reveal(&mut self, instruction: u32) -> Option<u32> {
        let is_hidden = instruction < self.outline.instruction_count
            && !InstructionRange::any_holds(&self.visible, instruction);
        if self.outline.unfold_around(instruction) | is_hidden {
            self.exception = is_hidden.then_some(instruction);
            self.lay_out();
        }
        let row = self.row_near(instruction);
        let is_shown =
            matches!(self.layout.slot(row)?, Slot::Instruction(at) | Slot::Rest(at) if at == instruction);
        is_shown.then_some(row)
    }

    /// Folds or unfolds what starts at `row`, or else what holds it. Gives the fold's first row.
    pub fn toggle_fold(&mut self, module: &Module, row: u32) -> Option<u32> {
        let slot = self.layout.slot(row)?;
        let instruction = slot.instruction();
        let has_headings = self.has_headings();
        let is_heading = matches!(slot, Slot::Heading(_));
        if !is_heading && self.toggle_string(module, instruction) {
            self.lay_out();
            return Some(self.row_near(instruction));
        }
        let index =
            self.outline.around(instruction).find(|(_, region)| !is_heading || region.is_section())?.0;
        let region = &mut self.outline.regions[index];
        if region.is_section() && !has_headings {
            return None;
        }
        region.is_folded ^= true;
        let start = region.start;
        self.lay_out();
        Some(if is_heading { row } else { self.row_near(start) })
    }

    /// False if the instruction has no long string.
    fn toggle_string(&mut self, module: &Module, instruction: u32) -> bool {
        match self.open_string_index(instruction) {
            Ok(index) => _ = self.open_strings.remove(index),
            Err(index) => {
                let text =
                    module.instruction(instruction).and_then(|found| spelling::long_string(module, found));
                let Some(text) = text else { return false };
                self.open_strings.insert(index, OpenString { instruction, lines: spelling::lines(text) });
            }
        }
        true
    }

    fn open_string_index(&self, instruction: u32) -> Result<usize, usize> {
        self.open_strings.binary_search_by_key(&instruction, |string| string.instruction)
    }

    pub fn fold_all(&mut self, level: FoldLevel) {
        for region in &mut self.outline.regions {
            region.is_folded = level
                == match region.kind {
                    RegionKind::Section(_) => FoldLevel::Sections,
                    RegionKind::Function => FoldLevel::Functions,
                    RegionKind::Block => FoldLevel::Blocks,
                };
        }
        self.lay_out();
    }
}

/// The comments that had a line of their own in assembly.
fn comments(module: &Module) -> Vec<Remark> {
    let above = module.written.comments.iter().zip(0..).filter(|(comment, _)| comment.is_above);
    above
        .map(|(it, index)| Remark { instruction: it.instruction, kind: RemarkKind::Comment(index) })
        .collect()
}
