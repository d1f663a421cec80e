//! The exports of `crate::view::code`.

use js_sys::JsString;
use wasm_bindgen::prelude::*;

use super::boundary::{to_js, to_js_string};
use super::module::OpenModule;
use crate::module::Module;
use crate::view::code::{CodeView, find, functions};

impl OpenModule {
    fn code_view(&mut self) -> (&mut CodeView, &Module) {
        (self.code_view.get_or_insert_with(|| CodeView::new(&self.module)), &self.module)
    }
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// The number of rows of code, as it is folded now.
    /// @internal
    #[wasm_bindgen(js_name = codeLength)]
    pub fn code_length(&mut self) -> u32 {
        let (view, module) = self.code_view();
        view.row_count(module)
    }

    /// Rows `start` up to but not including `end`.
    /// @internal
    #[wasm_bindgen(js_name = codeRows, unchecked_return_type = "CodeRow[]")]
    pub fn code_rows(&mut self, start: u32, end: u32) -> Result<JsValue, JsError> {
        let (view, module) = self.code_view();
        to_js(&view.rows(module, start..end))
    }

    /// The text of those rows, with what is folded into them.
    /// @internal
    #[wasm_bindgen(js_name = codeText)]
    pub fn code_text(&mut self, start: u32, end: u32) -> JsString {
        let (view, module) = self.code_view();
        to_js_string(view.text(module, start..end).as_bytes())
    }

    /// Folds or unfolds at a row, and returns the row that heads the fold.
    /// @internal
    #[wasm_bindgen(js_name = toggleCodeFold)]
    pub fn toggle_code_fold(&mut self, row: u32) -> Option<u32> {
        let (view, module) = self.code_view();
        view.toggle_fold(module, row)
    }

    /// Folds every function, or unfolds everything.
    /// @internal
    #[wasm_bindgen(js_name = foldAllCode)]
    pub fn fold_all_code(&mut self, is_folded: bool) {
        self.code_view().0.fold_all(is_folded);
    }

    /// Unfolds what hides an instruction's line, and returns its row. A constant or the like may have none.
    /// @internal
    #[wasm_bindgen(js_name = revealInCode)]
    pub fn reveal_in_code(&mut self, instruction: u32) -> Option<u32> {
        let (view, module) = self.code_view();
        view.reveal(module, module.instruction(instruction)?)
    }

    /// Unfolds what hides a match, and returns its row.
    /// @internal
    #[wasm_bindgen(js_name = revealCodeLine)]
    pub fn reveal_code_line(&mut self, part: usize, line: u32) -> Option<u32> {
        let (view, module) = self.code_view();
        view.reveal_line(module, part, line)
    }

    /// The lines that hold `query`, in some parts of the code from `first` on.
    /// @internal
    #[wasm_bindgen(js_name = findInCode, unchecked_return_type = "CodeMatches")]
    pub fn find_in_code(&self, query: &str, first: usize) -> Result<JsValue, JsError> {
        to_js(&find(&self.module, query, first))
    }

    /// The functions, in the order of the code.
    /// @internal
    #[wasm_bindgen(js_name = codeFunctions, unchecked_return_type = "CodeFunction[]")]
    pub fn code_functions(&self) -> Result<JsValue, JsError> {
        to_js(&functions(&self.module))
    }
}
