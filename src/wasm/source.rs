//! The exports of `crate::source`.

use wasm_bindgen::prelude::*;

use super::boundary::to_js;
use super::module::OpenModule;

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// The source files. The other calls take a file by its index in this list.
    #[wasm_bindgen(js_name = sourceFiles, unchecked_return_type = "SourceFile[]")]
    pub fn source_files(&self) -> Result<JsValue, JsError> {
        to_js(&self.module.source_map().files())
    }

    /// One row of a file: a line of its text, or a line that is referred to but not embedded.
    /// @internal
    #[wasm_bindgen(js_name = sourceRow, unchecked_return_type = "SourceRow")]
    pub fn source_row(&self, file: u32, row: u32) -> Result<JsValue, JsError> {
        to_js(
            &self
                .module
                .source_map()
                .row(file, row)
                .ok_or_else(|| JsError::new("There is no such source row."))?,
        )
    }

    /// The rows of a file that hold `filter`, in any case, or whose line number it is.
    /// @internal
    #[wasm_bindgen(js_name = findSourceRows)]
    pub fn find_source_rows(&self, file: u32, filter: &str, costliest_first: bool) -> Vec<u32> {
        self.module.source_map().matching_rows(file, filter, costliest_first)
    }

    /// The indexes of the instructions that come from a row, or are inlined there.
    #[wasm_bindgen(js_name = sourceInstructions)]
    pub fn source_instructions(&self, file: u32, row: u32) -> Vec<u32> {
        self.module.source_map().instructions(&self.module, file, row)
    }

    /// Where an instruction came from, then each call through which it was inlined.
    #[wasm_bindgen(js_name = sourceFrames, unchecked_return_type = "SourceFrame[]")]
    pub fn source_frames(&self, instruction: u32) -> Result<JsValue, JsError> {
        to_js(&self.module.source_map().frames(&self.module, instruction))
    }
}
