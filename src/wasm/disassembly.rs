//! The disassembly, as a string and as a file.

use js_sys::{Array, JsString, Uint8Array};
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::boundary::{from_js, open, to_js_string};
use super::module::OpenModule;
use crate::module::Module;
use crate::text::IdStyle;

/// V8 would copy smaller strings when it collects garbage.
const PIECE_BYTES: usize = 1 << 18;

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

/// Whole lines at a time, so that the text never takes room in wasm memory, which cannot shrink again.
fn in_pieces(module: &Module, options: JsValue, take: &mut dyn FnMut(&[u8])) -> Result<(), JsError> {
    let mut rest = Vec::new();
    module.write_disassembly(id_style(options)?, &mut rest, &mut |text| {
        if text.len() >= PIECE_BYTES {
            take(text);
            text.clear();
        }
    })?;
    take(&rest);
    Ok(())
}

/// The text that spirv-dis writes for the module.
#[wasm_bindgen]
pub fn disassemble(
    input: &Uint8Array,
    #[wasm_bindgen(unchecked_optional_param_type = "DisassembleOptions")] options: JsValue,
) -> Result<JsString, JsError> {
    let mut text = to_js_string(&[]);
    in_pieces(&open(input)?, options, &mut |piece| text = text.concat(&to_js_string(piece)))?;
    Ok(text)
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// The disassembly for a file: unlike a string, it keeps bytes that are not UTF-8.
    #[wasm_bindgen(js_name = disassemblyBlob)]
    pub fn disassembly_blob(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "DisassembleOptions")] options: JsValue,
    ) -> Result<Blob, JsValue> {
        let pieces = Array::new();
        in_pieces(&self.module, options, &mut |piece| _ = pieces.push(&Uint8Array::from(piece)))?;
        Blob::new_with_u8_array_sequence(&pieces)
    }
}
