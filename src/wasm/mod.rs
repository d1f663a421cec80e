//! The only code that knows JavaScript.
//!
//! The `lite` build, which the viewer starts on, has only the exports that its first views need.
//! The linker then drops the code and tables behind the others.
//!
//! An export marked `@internal` serves the viewer alone. The package's declarations leave it out.

#[cfg(feature = "allocator")]
mod allocator;
mod boundary;
mod listing;
mod module;
mod report;
mod statistics;
mod viewer;

#[cfg(feature = "full")]
mod blob;
#[cfg(feature = "full")]
mod code;
#[cfg(feature = "full")]
mod code_view;
#[cfg(feature = "full")]
mod diff;
#[cfg(feature = "full")]
mod disassembly;
#[cfg(feature = "full")]
mod graphs;
#[cfg(feature = "full")]
mod hazards;
#[cfg(feature = "full")]
mod inspect;
#[cfg(feature = "full")]
mod lookup;
#[cfg(feature = "full")]
mod pipeline;
#[cfg(feature = "full")]
mod reflect;
#[cfg(feature = "full")]
mod requirements;
#[cfg(feature = "full")]
mod source;
#[cfg(feature = "full")]
mod text;
#[cfg(feature = "full")]
mod validate;
#[cfg(feature = "full")]
mod workbench;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start, private)]
fn start() {
    #[cfg(feature = "full")]
    console_error_panic_hook::set_once();
}
