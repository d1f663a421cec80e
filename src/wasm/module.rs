//! The `Module` class. Each layer adds its methods in a file of its own.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::boundary::{copy_input, open};
use crate::module::Module;
use crate::view::listing::ListingState;

/// An open module, which serves what is too large for a report. Call `free` when done with it.
#[wasm_bindgen(js_name = Module)]
pub struct OpenModule {
    pub(super) module: Module,
    pub(super) listing: ListingState,
    #[cfg(feature = "full")]
    pub(super) code_view: Option<crate::view::code::CodeView>,
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// Opens a binary or one of the text forms. Throws if the input is not SPIR-V.
    /// A snippet is assembly that may leave out the rest of its module.
    #[wasm_bindgen(constructor)]
    pub fn new(
        input: &Uint8Array,
        #[wasm_bindgen(js_name = isSnippet)] is_snippet: Option<bool>,
    ) -> Result<OpenModule, JsError> {
        let module = match is_snippet {
            Some(true) if cfg!(feature = "full") => crate::input::open_snippet(copy_input(input)?.bytes())?,
            _ => open(input)?,
        };
        Ok(Self {
            module,
            listing: ListingState::default(),
            #[cfg(feature = "full")]
            code_view: None,
        })
    }

    /// Gives an id a name in every later answer. An empty one takes that back.
    #[cfg(feature = "full")]
    pub fn rename(&mut self, id: u32, name: &str) {
        self.module.rename(crate::binary::Id(id), name);
    }
}
