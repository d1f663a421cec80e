//! The only code that knows JavaScript.

mod boundary;
mod diff;
mod flow;
mod functions;
mod listing;
mod module;
mod pipeline;
mod reflect;
mod requirements;
mod source;
mod statistics;
mod text;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start, private)]
fn start() {
    console_error_panic_hook::set_once();
}
