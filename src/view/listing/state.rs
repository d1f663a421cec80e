//! A listing as one person has it: its folds, its style and its search.

use std::cell::OnceCell;
use std::ops::Range;

use super::rows::ListingRow;
use super::search::SearchState;
use super::{Listing, Search, Speller, Style, target_ranges};
use crate::limits;
use crate::module::Module;

#[derive(Debug, thiserror::Error)]
#[error("over {} MiB of text; use Export", limits::COPIED_BYTES >> 20)]
pub(crate) struct TooMuchText;

#[derive(Default)]
pub(crate) struct ListingState {
    /// Made when it is first needed, since many callers want only the report.
    listing: OnceCell<Listing>,
    pub style: Style,
    pub search: Search,
}

impl ListingState {
    pub fn listing(&self, module: &Module) -> &Listing {
        self.listing.get_or_init(|| Listing::new(module))
    }

    pub fn listing_mut(&mut self, module: &Module) -> &mut Listing {
        self.listing(module);
        self.listing.get_mut().expect("it was just made")
    }

    fn speller<'m>(&self, module: &'m Module) -> Speller<'m> {
        Speller { style: self.style, ..Speller::new(module) }
    }

    pub fn rows(&self, module: &Module, rows: Range<u32>) -> Vec<ListingRow> {
        self.listing(module).rows(&self.speller(module), &self.search, rows)
    }

    pub fn text(&self, module: &Module, instructions: Range<u32>) -> Result<Vec<u8>, TooMuchText> {
        self.speller(module).text(instructions, limits::COPIED_BYTES).ok_or(TooMuchText)
    }

    /// Keeps only the rows of a list of targets, or all rows if it is empty.
    pub fn limit_to(&mut self, module: &Module, targets: &str) {
        let limit = (!targets.trim().is_empty()).then(|| target_ranges(&Speller::new(module), targets));
        self.listing_mut(module).limit_to(limit);
    }

    pub fn start_search(&mut self, module: &Module, query: &str) {
        self.search = Search::new(&Speller::new(module), self.listing(module), query);
    }

    pub fn continue_search(&mut self, module: &Module) -> SearchState {
        self.search.advance(&self.speller(module))
    }
}
