//! Several modules as one pipeline.

use js_sys::{Array, Uint8Array};
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::boundary::{from_js, open, to_js};
use crate::pipeline::Pipeline;

/// Options of `inspectPipeline`.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
struct PipelineOptions {
    /// For each input, the indexes of the entry points to take. An input with no list gives them all.
    #[tsify(type = "number[][]")]
    entry_points: Option<Vec<Vec<usize>>>,
}

/// The layout that the stages in these modules share, and where they disagree. The inputs may come in
/// any order. Throws if one is not SPIR-V.
#[wasm_bindgen(js_name = inspectPipeline, unchecked_return_type = "Pipeline")]
pub fn inspect_pipeline(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array[]")] inputs: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "PipelineOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    let inputs = inputs.dyn_ref::<Array>().ok_or_else(|| JsError::new("The inputs must be an array."))?;
    let options: Option<PipelineOptions> = from_js(options, "The options")?;
    let open_input = |(index, input): (usize, JsValue)| {
        open(input.unchecked_ref::<Uint8Array>()).map_err(|error| {
            let message = JsValue::from(error).unchecked_into::<js_sys::Error>().message();
            JsError::new(&format!("Input {index}: {message}"))
        })
    };
    let modules = inputs.iter().enumerate().map(open_input).collect::<Result<Vec<_>, _>>()?;
    to_js(&Pipeline::new(&modules, &options.unwrap_or_default().entry_points.unwrap_or_default())?)
}
