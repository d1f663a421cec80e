//! The exports of `crate::diff`.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::boundary::{from_js, open, to_js};
use crate::diff::DiffOptions;
use crate::module::Module;
use crate::view::comparison;
use crate::view::statistics::section_sizes;

/// What changed between two builds, whatever their ids are numbered. Throws if either is not SPIR-V.
#[wasm_bindgen(unchecked_return_type = "Diff")]
pub fn diff(
    before: &Uint8Array,
    after: &Uint8Array,
    #[wasm_bindgen(unchecked_optional_param_type = "DiffOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    let [before, after] = open_both(before, after)?;
    to_js(&before.diff(&after, read_options(options)?))
}

fn open_both(before: &Uint8Array, after: &Uint8Array) -> Result<[Module; 2], JsError> {
    let open_side = |input, which: &str| {
        open(input).map_err(|error| {
            let cause = js_sys::Error::from(JsValue::from(error)).message();
            JsError::new(&format!("The {which} module does not open. {cause}"))
        })
    };
    Ok([open_side(before, "earlier")?, open_side(after, "later")?])
}

fn read_options(options: JsValue) -> Result<DiffOptions, JsError> {
    Ok(from_js::<Option<DiffOptions>>(options, "The options")?.unwrap_or_default())
}

/// Two modules side by side, which serves the rows of the Compare view. Call `free` when done with it.
/// @internal
#[wasm_bindgen]
pub struct Comparison(comparison::Comparison);

#[wasm_bindgen]
impl Comparison {
    /// Takes what `diff` does.
    #[wasm_bindgen(constructor)]
    pub fn new(
        before: &Uint8Array,
        after: &Uint8Array,
        #[wasm_bindgen(unchecked_optional_param_type = "DiffOptions")] options: JsValue,
    ) -> Result<Comparison, JsError> {
        Ok(Self(comparison::Comparison::new(open_both(before, after)?, read_options(options)?)))
    }

    /// What `diff` gives.
    #[wasm_bindgen(unchecked_return_type = "Diff")]
    pub fn diff(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.diff)
    }

    /// The size of each section, before and after.
    #[wasm_bindgen(js_name = sectionSizes, unchecked_return_type = "[SectionSize[], SectionSize[]]")]
    pub fn section_sizes(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.modules.each_ref().map(section_sizes))
    }

    /// Arranges the rows, and returns their number. There are none before the first call.
    #[wasm_bindgen(js_name = layOut)]
    pub fn lay_out(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "CompareLayout")] layout: JsValue,
    ) -> Result<usize, JsError> {
        self.0.rows.lay_out(from_js(layout, "The layout")?);
        Ok(self.0.rows.count())
    }

    /// Opens the fold in this row, if it is one, and returns the new number of rows.
    pub fn unfold(&mut self, row: usize) -> usize {
        self.0.rows.unfold(row);
        self.0.rows.count()
    }

    /// Rows `start` up to but not including `end`.
    #[wasm_bindgen(unchecked_return_type = "CompareRow[]")]
    pub fn rows(&self, start: usize, end: usize) -> Result<JsValue, JsError> {
        to_js(&self.0.spelled_rows(start..end))
    }

    /// The row that heads the part with this index in the diff's `parts`.
    #[wasm_bindgen(js_name = headingOf)]
    pub fn heading_of(&self, part: usize) -> Option<usize> {
        self.0.rows.heading_of(part)
    }

    /// The first row of the next run of changes, or of the previous one. It wraps round.
    #[wasm_bindgen(js_name = nextChange)]
    pub fn next_change(&self, from: usize, backwards: bool) -> Option<usize> {
        self.0.rows.next_change(from, backwards)
    }
}
