//! The exports behind editing, stripping and following a module.

use js_sys::Uint8Array;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::boundary::{copy_input, from_js, open, to_js};
use super::module::OpenModule;
use crate::grammar::Kind;
use crate::pipeline::{StageDescription, stage_table};
use crate::validate::ValidateOptions;
use crate::{diff, edit};

/// Assembly as it is written, or else the disassembly. Throws if the module is over `mostBytes`.
/// @internal
#[wasm_bindgen(js_name = editableText)]
pub fn editable_text(input: &Uint8Array, most_bytes: usize) -> Result<String, JsError> {
    Ok(edit::editable_text(copy_input(input)?.bytes(), most_bytes)?)
}

/// The syntax errors of assembly, or else what validation and the search for hazards find.
/// @internal
#[wasm_bindgen(js_name = checkAssembly, unchecked_return_type = "AssemblyCheck")]
pub fn check_assembly(text: &str, environment: Option<String>) -> Result<JsValue, JsError> {
    let environment = environment.map(|name| name.parse()).transpose()?;
    let options = ValidateOptions { environment, ..Default::default() };
    to_js(&edit::check_assembly(text, |module| {
        [module.validate(&options).diagnostics, module.hazards()].concat()
    }))
}

/// The words of assembly that fit between two texts.
/// @internal
#[wasm_bindgen(unchecked_return_type = "Completion[]")]
pub fn completions(before: &str, after: &str) -> Result<JsValue, JsError> {
    to_js(&edit::completions(before, after))
}

/// What stands in a later build for some instructions and ids of an earlier one.
/// @internal
#[wasm_bindgen(unchecked_return_type = "Landmarks")]
pub fn counterparts(
    before: &Uint8Array,
    after: &Uint8Array,
    #[wasm_bindgen(unchecked_param_type = "Landmarks")] landmarks: JsValue,
) -> Result<JsValue, JsError> {
    to_js(&diff::counterparts([&open(before)?, &open(after)?], &from_js(landmarks, "The landmarks")?))
}

/// The names by which the page sorts and filters files.
#[derive(Serialize, Tsify)]
struct Vocabulary {
    stages: Vec<StageDescription>,
    capabilities: Vec<&'static str>,
}

/// Vulkan's stages, and the names of all capabilities.
/// @internal
#[wasm_bindgen(unchecked_return_type = "Vocabulary")]
pub fn vocabulary() -> Result<JsValue, JsError> {
    let capabilities = Kind::Capability.entries().map(|entry| entry.name()).collect();
    to_js(&Vocabulary { stages: stage_table(), capabilities })
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// The binary without debug information and non-semantic instructions. Throws if it is damaged.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn stripped(&self) -> Result<Uint8Array, JsError> {
        let words = self.module.stripped().map_err(|fault| {
            JsError::new(&format!("A damaged module cannot be stripped. {}", fault.problem))
        })?;
        Ok(bytemuck::cast_slice::<_, u8>(&words).into())
    }
}
