//! A module as code.

use js_sys::{JsString, Uint8Array};
use wasm_bindgen::prelude::*;

use super::boundary::{from_js, to_js_string};
use super::module::OpenModule;
use crate::code::DecompileOptions;

/// The module as GLSL. What GLSL lacks reads as a call by the name of the instruction. Throws if the input
/// is not SPIR-V, or has no such entry point.
#[wasm_bindgen]
pub fn decompile(
    input: &Uint8Array,
    #[wasm_bindgen(unchecked_optional_param_type = "DecompileOptions")] options: JsValue,
) -> Result<JsString, JsError> {
    OpenModule::new(input, None)?.decompile(options)
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// What `decompile` gives.
    pub fn decompile(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "DecompileOptions")] options: JsValue,
    ) -> Result<JsString, JsError> {
        let options: Option<DecompileOptions> = from_js(options, "The options")?;
        Ok(to_js_string(self.module.decompile(&options.unwrap_or_default())?.as_bytes()))
    }
}
