//! The report in parts, so that a view waits only for what it shows.

use js_sys::JsString;
use wasm_bindgen::prelude::*;

use super::boundary::{to_js, to_json};
use super::module::OpenModule;
use crate::inventory;

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// The report with no types, constants, variables or decorations.
    /// @internal
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn outline(&self) -> Result<JsValue, JsError> {
        to_js(&self.module.outline())
    }

    /// The lengths of those four lists, in that order.
    /// @internal
    #[wasm_bindgen(js_name = listLengths, unchecked_return_type = "[number, number, number, number]")]
    pub fn list_lengths(&self) -> Result<JsValue, JsError> {
        to_js(&inventory::lengths(&self.module)[..4].to_vec())
    }

    /// @internal
    #[wasm_bindgen(unchecked_return_type = "TypeSummary[]")]
    pub fn types(&self) -> Result<JsValue, JsError> {
        to_js(&inventory::types(&self.module))
    }

    /// @internal
    #[wasm_bindgen(unchecked_return_type = "ConstantSummary[]")]
    pub fn constants(&self) -> Result<JsValue, JsError> {
        to_js(&inventory::constants(&self.module))
    }

    /// @internal
    #[wasm_bindgen(unchecked_return_type = "VariableSummary[]")]
    pub fn variables(&self) -> Result<JsValue, JsError> {
        to_js(&inventory::variables(&self.module))
    }

    /// @internal
    #[wasm_bindgen(unchecked_return_type = "DecorationSummary[]")]
    pub fn decorations(&self) -> Result<JsValue, JsError> {
        to_js(&inventory::decorations(&self.module))
    }

    /// The whole report as JSON, which crosses between threads far quicker than its objects.
    /// @internal
    #[wasm_bindgen(js_name = reportText)]
    pub fn report_text(&self) -> Result<JsString, JsError> {
        to_json(&self.module.report())
    }
}
