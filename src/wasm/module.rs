//! The `Module` class. Each layer adds its methods in a file of its own.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::boundary::open;
use crate::module::Module;

/// An open module, which serves what is too large for a report. Call `free` when done with it.
#[wasm_bindgen(js_name = Module)]
pub struct OpenModule {
    pub(super) module: Module,
    pub(super) listing: super::listing::State,
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// Opens a binary or one of the text forms. Throws if the input is not SPIR-V.
    #[wasm_bindgen(constructor)]
    pub fn new(input: &Uint8Array) -> Result<OpenModule, JsError> {
        Ok(Self { module: open(input)?, listing: Default::default() })
    }

    /// The report with no specialization, which would bring a float parser into the download.
    #[cfg(not(feature = "full"))]
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn report(&self) -> Result<JsValue, JsError> {
        super::boundary::to_js(&self.module.report())
    }
}
