//! The only code that knows JavaScript.
//!
//! The `lite` build, which the viewer starts on, has only the exports that its first views need.
//! The linker then drops the code and tables behind the others.
//!
//! An export marked `@internal` serves the viewer alone. The package's declarations leave it out.

mod blob;
mod boundary;
mod listing;
mod module;
mod statistics;
mod viewer;

#[cfg(not(feature = "lite"))]
mod diff;
#[cfg(not(feature = "lite"))]
mod disassembly;
#[cfg(not(feature = "lite"))]
mod flow;
#[cfg(not(feature = "lite"))]
mod inspect;
#[cfg(not(feature = "lite"))]
mod lookup;
#[cfg(not(feature = "lite"))]
mod pipeline;
#[cfg(not(feature = "lite"))]
mod reflect;
#[cfg(not(feature = "lite"))]
mod requirements;
#[cfg(not(feature = "lite"))]
mod source;
#[cfg(not(feature = "lite"))]
mod text;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start, private)]
fn start() {
    console_error_panic_hook::set_once();
}
