//! The exports of `crate::statistics`.

use wasm_bindgen::prelude::*;

use super::boundary::to_js;
use super::module::OpenModule;

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// Bytes and instructions by section. Debug information counts as one, wherever it stands.
    #[wasm_bindgen(js_name = sectionSizes, unchecked_return_type = "SectionSize[]")]
    pub fn section_sizes(&self) -> Result<JsValue, JsError> {
        to_js(&crate::statistics::section_sizes(&self.module))
    }

    /// Bytes and instructions by function and opcode, and what stripping would save.
    #[wasm_bindgen(unchecked_return_type = "Statistics")]
    pub fn statistics(&self) -> Result<JsValue, JsError> {
        to_js(&crate::statistics::statistics(&self.module))
    }
}
