//! The exports of `crate::hazards`.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::boundary::{open, to_js};
use super::module::OpenModule;

/// Warnings about a module that may well be valid: divergence, and other undefined behaviour.
/// Throws if the input is not SPIR-V.
#[wasm_bindgen(unchecked_return_type = "Diagnostic[]")]
pub fn hazards(input: &Uint8Array) -> Result<JsValue, JsError> {
    to_js(&open(input)?.hazards())
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// What `hazards` gives, with the present specialization.
    #[wasm_bindgen(unchecked_return_type = "Diagnostic[]")]
    pub fn hazards(&self) -> Result<JsValue, JsError> {
        to_js(&self.module.hazards())
    }

    /// For each of these instructions, how uniform its result is and how uniform its block is.
    /// @internal
    #[wasm_bindgen(unchecked_return_type = "[value: Uniformity | null, control: Uniformity | null][]")]
    pub fn uniformity(&self, start: u32, end: u32) -> Result<JsValue, JsError> {
        let instructions = self.module.instructions_in(start..end);
        to_js(&instructions.map(|instruction| self.module.uniformity(instruction)).collect::<Vec<_>>())
    }

    /// How uniform one instruction is, and why.
    /// @internal
    #[wasm_bindgen(js_name = explainUniformity, unchecked_return_type = "InstructionUniformity | null")]
    pub fn explain_uniformity(&self, instruction: u32) -> Result<JsValue, JsError> {
        to_js(&self.module.instruction(instruction).map(|found| self.module.explain_uniformity(found)))
    }
}
