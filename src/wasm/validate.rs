//! Validation.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::boundary::{from_js, to_js};
use super::module::OpenModule;
use crate::validate::{Environment, ValidateOptions};

/// Checks every rule of SPIR-V and of the environment, and gives all findings at once. Throws if the
/// input is not SPIR-V, or the environment is unknown.
#[wasm_bindgen(unchecked_return_type = "Validation")]
pub fn validate(
    input: &Uint8Array,
    #[wasm_bindgen(unchecked_optional_param_type = "ValidateOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    OpenModule::new(input, None)?.validate(options)
}

/// The names that `ValidateOptions.environment` takes.
/// @internal
#[wasm_bindgen]
pub fn environments() -> Vec<String> {
    Environment::all().map(|environment| environment.to_string()).collect()
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// What `validate` gives.
    #[wasm_bindgen(unchecked_return_type = "Validation")]
    pub fn validate(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "ValidateOptions")] options: JsValue,
    ) -> Result<JsValue, JsError> {
        let options: Option<ValidateOptions> = from_js(options, "The options")?;
        to_js(&self.module.validate(&options.unwrap_or_default()))
    }
}
