//! The `Module` class. Each layer adds its methods in a file of its own.

use std::cell::OnceCell;

use js_sys::{Array, JsString, Object, Uint8Array};
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::boundary::{from_js, open, to_js, to_js_string};
use super::{flow, listing, source};
use crate::module::Module;
use crate::text::{FriendlyNames, IdStyle};

/// An open module, which serves what is too large for a report. Call `free` when done with it.
#[wasm_bindgen(js_name = Module)]
pub struct OpenModule {
    pub(super) module: Module,
    friendly_names: OnceCell<FriendlyNames>,
    pub(super) listing: listing::State,
    pub(super) source: source::State,
    pub(super) flow: flow::State,
}

/// Options of `inspect`.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
struct InspectOptions {
    /// Values for specialization constants, by `SpecId`.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Record<string, string>")]
    specialization: JsValue,
}

/// Options of `disassemble`.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
struct DisassembleOptions {
    /// Write ids as numbers, like `spirv-dis --raw-id`.
    #[tsify(type = "boolean")]
    raw_ids: Option<bool>,
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// Opens a binary or one of the text forms. Throws if the input is not SPIR-V.
    #[wasm_bindgen(constructor)]
    pub fn new(input: &Uint8Array) -> Result<OpenModule, JsError> {
        Ok(Self {
            module: open(input)?,
            friendly_names: OnceCell::new(),
            listing: Default::default(),
            source: Default::default(),
            flow: Default::default(),
        })
    }

    /// What `inspect` gives. The specialization stays in force until the next call.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn report(
        &mut self,
        #[wasm_bindgen(unchecked_optional_param_type = "InspectOptions")] options: JsValue,
    ) -> Result<JsValue, JsError> {
        let options: Option<InspectOptions> = from_js(options, "The options")?;
        let values = specialization_values(&options.unwrap_or_default().specialization)?;
        let values: Vec<_> = values.iter().map(|(spec_id, value)| (*spec_id, value.as_str())).collect();
        self.module.specialize(&values)?;
        to_js(&self.module.report())
    }

    /// What `disassemble` gives.
    pub fn disassemble(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "DisassembleOptions")] options: JsValue,
    ) -> Result<JsString, JsError> {
        // In pieces, the text never takes room in wasm memory, which cannot shrink again.
        let pieces = Array::new();
        self.module
            .disassemble_in_pieces(id_style(options)?, &mut |piece| _ = pieces.push(&to_js_string(piece)))?;
        Ok(pieces.join(""))
    }

    /// The disassembly for a file: unlike a string, it keeps bytes that are not UTF-8.
    #[wasm_bindgen(js_name = disassemblyBlob)]
    pub fn disassembly_blob(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "DisassembleOptions")] options: JsValue,
    ) -> Result<web_sys::Blob, JsValue> {
        let pieces = Array::new();
        let mut take = |piece: &[u8]| _ = pieces.push(&Uint8Array::from(piece));
        self.module.disassemble_in_pieces(id_style(options)?, &mut take).map_err(JsError::from)?;
        web_sys::Blob::new_with_u8_array_sequence(&pieces)
    }
}

impl OpenModule {
    pub(super) fn friendly_names(&self) -> &FriendlyNames {
        self.friendly_names.get_or_init(|| FriendlyNames::new(&self.module))
    }
}

fn id_style(options: JsValue) -> Result<IdStyle, JsError> {
    let options: Option<DisassembleOptions> = from_js(options, "The options")?;
    Ok(if options.unwrap_or_default().raw_ids == Some(true) { IdStyle::Raw } else { IdStyle::Friendly })
}

fn specialization_values(record: &JsValue) -> Result<Vec<(u32, String)>, JsError> {
    let Some(record) = Object::try_from(record) else { return Ok(Vec::new()) };
    let read = |entry| {
        let (key, value): (String, String) = from_js(entry, "A specialization, whose values are strings,")?;
        let spec_id =
            key.parse().map_err(|_| JsError::new(&format!("\"{key}\" is not a SpecId: use its number.")))?;
        Ok((spec_id, value))
    };
    Object::entries(record).iter().map(read).collect()
}
