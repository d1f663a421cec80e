//! The exports of `crate::view::statistics`, and what else the lite build says of debug information.

use wasm_bindgen::prelude::*;

use super::boundary::to_js;
use super::module::OpenModule;

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// Whether there may be source text or lines.
    /// @internal
    #[wasm_bindgen(js_name = hasSource)]
    pub fn has_source(&self) -> bool {
        crate::source::has_source(&self.module)
    }

    /// Bytes and instructions by section. Debug information counts as one, wherever it stands.
    /// @internal
    #[wasm_bindgen(js_name = sectionSizes, unchecked_return_type = "SectionSize[]")]
    pub fn section_sizes(&self) -> Result<JsValue, JsError> {
        to_js(&crate::view::statistics::section_sizes(&self.module))
    }

    /// Bytes and instructions by function and opcode, and what stripping would save.
    #[cfg(feature = "full")]
    #[wasm_bindgen(unchecked_return_type = "Statistics")]
    pub fn statistics(&self) -> Result<JsValue, JsError> {
        to_js(&crate::view::statistics::statistics(&self.module))
    }
}
