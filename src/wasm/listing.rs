//! The exports of `crate::view::listing`, and what else the viewer asks of an open module.

use js_sys::JsString;
use wasm_bindgen::prelude::*;

use super::boundary::{to_js, to_js_string, variant};
use super::module::OpenModule;
use crate::binary::{Id, Instruction, TypeId};
use crate::view::listing::{Detail, Speller, Style, describe_id, locate, target_ranges};

fn no_instruction(index: u32) -> JsError {
    JsError::new(&format!("There is no instruction #{index}."))
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// The name that the listing gives an id, or else its number, without the `%`.
    /// @internal
    #[wasm_bindgen(js_name = idName)]
    pub fn id_name(&self, id: u32) -> String {
        Speller::new(&self.module).name(Id(id))
    }

    /// A type as one writes it in a declaration, such as `vec4`.
    /// @internal
    #[wasm_bindgen(js_name = typeText)]
    pub fn type_text(&self, id: u32) -> String {
        self.module.type_name(TypeId(Id(id)))
    }

    /// Resolves `%42`, `%name` or `#310`.
    #[wasm_bindgen(unchecked_return_type = "Place")]
    pub fn locate(&self, target: &str) -> Result<JsValue, JsError> {
        to_js(&locate(&Speller::new(&self.module), target))
    }

    /// The instructions of a list of targets such as `%main #10-20`.
    /// @internal
    #[wasm_bindgen(js_name = targetRanges, unchecked_return_type = "InstructionRange[]")]
    pub fn target_ranges(&self, targets: &str) -> Result<JsValue, JsError> {
        to_js(&target_ranges(&Speller::new(&self.module), targets))
    }

    /// The indexes of the instructions that refer to an id.
    #[cfg(feature = "full")]
    pub fn uses(&self, id: u32) -> Vec<u32> {
        // A list that grew would leave three times its size behind in a memory that cannot shrink.
        let mut users = Vec::with_capacity(self.module.words().iter().filter(|&&word| word == id).count());
        users.extend(self.module.uses(Id(id)).map(Instruction::index));
        users
    }

    /// One instruction as coloured words.
    #[wasm_bindgen(unchecked_return_type = "Token[]")]
    pub fn tokens(&self, instruction: u32) -> Result<JsValue, JsError> {
        to_js(&Speller::new(&self.module).tokens_at(instruction).ok_or_else(|| no_instruction(instruction))?)
    }

    /// One instruction, taken apart.
    /// @internal
    #[cfg(feature = "full")]
    #[wasm_bindgen(unchecked_return_type = "Detail")]
    pub fn detail(&self, instruction: u32) -> Result<JsValue, JsError> {
        to_js(&Detail::new(&self.module, instruction).ok_or_else(|| no_instruction(instruction))?)
    }

    /// An id's type, value and definition, in a few lines.
    /// @internal
    #[wasm_bindgen(js_name = describeId)]
    pub fn describe_id(&self, id: u32) -> String {
        describe_id(&self.module, Id(id))
    }

    /// The number of rows in the listing, as it is folded now.
    /// @internal
    #[wasm_bindgen(js_name = listingLength)]
    pub fn listing_length(&self) -> u32 {
        self.listing.listing(&self.module).row_count()
    }

    /// Rows `start` up to but not including `end`.
    /// @internal
    #[wasm_bindgen(js_name = listingRows, unchecked_return_type = "ListingRow[]")]
    pub fn listing_rows(&self, start: u32, end: u32) -> Result<JsValue, JsError> {
        to_js(&self.listing.rows(&self.module, start..end))
    }

    /// Instructions `start` up to but not including `end` as lines of text, in the listing's style.
    #[cfg(feature = "full")]
    #[wasm_bindgen(js_name = listingText)]
    pub fn listing_text(&self, start: u32, end: u32) -> Result<JsString, JsError> {
        Ok(to_js_string(&self.listing.text(&self.module, start..end)?))
    }

    /// Chooses how rows are spelled.
    /// @internal
    #[wasm_bindgen(js_name = setListingStyle)]
    pub fn set_listing_style(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "IdLabel")] ids: &str,
        inlines_constants: bool,
        shows_words: bool,
    ) -> Result<(), JsError> {
        self.listing.style = Style { ids: variant(ids)?, inlines_constants, shows_words };
        Ok(())
    }

    /// Keeps only the rows of these targets, or all rows if there are none.
    /// @internal
    #[wasm_bindgen(js_name = limitListing)]
    pub fn limit_listing(&mut self, targets: &str) {
        self.listing.limit_to(&self.module, targets);
    }

    /// Hides debug instructions, or shows them again.
    /// @internal
    #[cfg(feature = "full")]
    #[wasm_bindgen(js_name = hideDebugInstructions)]
    pub fn hide_debug_instructions(&mut self, are_hidden: bool) {
        self.listing.listing_mut(&self.module).hide_debug_instructions(&self.module, are_hidden);
    }

    /// Puts each source line above the instructions that come from it, or takes them away again.
    /// @internal
    #[cfg(feature = "full")]
    #[wasm_bindgen(js_name = showSourceLines)]
    pub fn show_source_lines(&mut self, are_shown: bool) {
        self.listing.listing_mut(&self.module).show_source_lines(&self.module, are_shown);
    }

    /// Opens the folds that hide an instruction, and gives its row unless it is outside the limit.
    /// @internal
    #[wasm_bindgen(js_name = revealInstruction)]
    pub fn reveal_instruction(&mut self, instruction: u32) -> Option<u32> {
        self.listing.listing_mut(&self.module).reveal(instruction)
    }

    /// An instruction's row, or that of the fold that hides it.
    /// @internal
    #[wasm_bindgen(js_name = rowNear)]
    pub fn row_near(&self, instruction: u32) -> u32 {
        self.listing.listing(&self.module).row_near(instruction)
    }

    /// Folds or unfolds what starts at a row, or else what holds it. Gives the fold's first row.
    /// @internal
    #[wasm_bindgen(js_name = toggleFold)]
    pub fn toggle_fold(&mut self, row: u32) -> Option<u32> {
        self.listing.listing_mut(&self.module).toggle_fold(&self.module, row)
    }

    /// Folds everything of one level, and unfolds the rest.
    /// @internal
    #[wasm_bindgen(js_name = foldAll)]
    pub fn fold_all(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "FoldLevel")] level: &str,
    ) -> Result<(), JsError> {
        let level = variant(level)?;
        self.listing.listing_mut(&self.module).fold_all(level);
        Ok(())
    }

    /// Starts a search, in place of the last one. Call `continueSearch` until it is done.
    /// @internal
    #[cfg(feature = "full")]
    #[wasm_bindgen(js_name = startSearch)]
    pub fn start_search(&mut self, query: &str) {
        self.listing.start_search(&self.module, query);
    }

    /// Searches for about a frame's time.
    /// @internal
    #[cfg(feature = "full")]
    #[wasm_bindgen(js_name = continueSearch, unchecked_return_type = "SearchState")]
    pub fn continue_search(&mut self) -> Result<JsValue, JsError> {
        to_js(&self.listing.continue_search(&self.module))
    }

    /// The match after or before an instruction, going round at the ends.
    /// @internal
    #[cfg(feature = "full")]
    #[wasm_bindgen(js_name = nextMatch)]
    pub fn next_match(&self, from: Option<u32>, forward: bool) -> Option<u32> {
        self.listing.search.next_match(from, forward)
    }

    /// Which match an instruction is, counted from 1.
    /// @internal
    #[cfg(feature = "full")]
    #[wasm_bindgen(js_name = matchOrdinal)]
    pub fn match_ordinal(&self, instruction: u32) -> u32 {
        self.listing.search.ordinal(instruction)
    }
}
