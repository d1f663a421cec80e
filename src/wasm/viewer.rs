//! What the viewer asks of the wasm instance as a whole.

use wasm_bindgen::prelude::*;

use crate::binary::Problem;
use crate::limits;

/// After a trap, makes the next call start a fresh wasm instance. Open modules are lost.
/// @internal
#[wasm_bindgen]
pub fn restart() {
    wasm_bindgen::handler::schedule_reinit();
}

/// Throws if input of this many bytes would be refused, so that a download can stop early.
/// @internal
#[wasm_bindgen(js_name = checkInputSize)]
pub fn check_input_size(bytes: f64) -> Result<(), JsError> {
    if bytes > limits::INPUT_BYTES as f64 { Err(Problem::TooLarge.into()) } else { Ok(()) }
}
