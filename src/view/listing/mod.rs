//! What the viewer's listing shows: rows on demand, folds, search and the details of an instruction.

mod detail;
mod layout;
mod member_path;
mod outline;
mod rows;
mod search;
mod spelling;
mod targets;

#[cfg(test)]
mod tests;

pub(crate) use detail::Detail;
pub(crate) use search::Search;
pub(crate) use spelling::{IdLabel, Speller, Style, Token, TokenRole};
pub(crate) use targets::{locate, target_ranges};

use layout::{Layout, OpenString, Slot};
use outline::{Outline, RegionKind};
use targets::InstructionRange;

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
    /// By rising instruction.
    open_strings: Vec<OpenString>,
    layout: Layout,
}

impl Listing {
    pub fn new(module: &Module) -> Self {
        let outline = Outline::new(module);
        Self { layout: Layout::new(&outline, None, &[]), outline, limit: None, open_strings: Vec::new() }
    }

    fn lay_out(&mut self) {
        self.layout = Layout::new(&self.outline, self.limit.as_deref(), &self.open_strings);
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
        if self.outline.unfold_around(instruction) {
            self.lay_out();
        }
        let row = self.row_near(instruction);
        (self.layout.slot(row) == Some(Slot::Instruction(instruction))).then_some(row)
    }

    /// Folds or unfolds what starts at `row`, or else what holds it. Gives the fold's first row.
    pub fn toggle_fold(&mut self, module: &Module, row: u32) -> Option<u32> {
        let slot = self.layout.slot(row)?;
        let instruction = slot.instruction();
        let is_heading = matches!(slot, Slot::Heading(_));
        if !is_heading && self.toggle_string(module, instruction) {
            self.lay_out();
            return Some(self.row_near(instruction));
        }
        let index =
            self.outline.around(instruction).find(|(_, region)| !is_heading || region.is_section())?.0;
        let region = &mut self.outline.regions[index];
        if region.is_section() && self.limit.is_some() {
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
