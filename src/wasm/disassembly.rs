//! The disassembly, as a string and as a file.

use js_sys::{Array, JsString, Uint8Array};
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::boundary::{from_js, open, to_js_string};
use super::module::OpenModule;
use crate::text::IdStyle;

/// Options of `disassemble`.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
struct DisassembleOptions {
    /// Write ids as numbers, like `spirv-dis --raw-id`.
    #[tsify(type = "boolean")]
    raw_ids: Option<bool>,
}

fn id_style(options: JsValue) -> Result<IdStyle, JsError> {
    let options: Option<DisassembleOptions> = from_js(options, "The options")?;
    Ok(if options.unwrap_or_default().raw_ids == Some(true) { IdStyle::Raw } else { IdStyle::Friendly })
}

/// The text that spirv-dis writes for the module.
#[wasm_bindgen]
pub fn disassemble(
    input: &Uint8Array,
    #[wasm_bindgen(unchecked_optional_param_type = "DisassembleOptions")] options: JsValue,
) -> Result<JsString, JsError> {
    Ok(to_js_string(&open(input)?.disassemble(id_style(options)?)?))
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// The disassembly for a file: unlike a string, it keeps bytes that are not UTF-8.
    #[wasm_bindgen(js_name = disassemblyBlob)]
    pub fn disassembly_blob(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "DisassembleOptions")] options: JsValue,
    ) -> Result<Blob, JsValue> {
        // In pieces, the text never takes room in wasm memory, which cannot shrink again.
        let pieces = Array::new();
        let mut drain = |piece: &mut Vec<u8>| {
            pieces.push(&Uint8Array::from(piece.as_slice()));
            piece.clear();
        };
        self.module
            .write_disassembly(id_style(options)?, &mut Vec::new(), &mut drain)
            .map_err(JsError::from)?;
        Blob::new_with_u8_array_sequence(&pieces)
    }
}
