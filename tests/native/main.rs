//! The native tests, as one binary so that they link once.
#![cfg(not(target_arch = "wasm32"))]

mod support;

mod code;
mod core;
mod diff;
mod hazards;
mod input;
mod reflect;
mod requirements;
mod source;
mod strip;
mod text;
mod validate;
