//! The functions that take a file and keep nothing.

use js_sys::{JsString, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::boundary::to_js;
use super::module::OpenModule;
use crate::binary::Problem;
use crate::grammar::{EntryDescription, Kind};
use crate::limits;

/// Everything about a module but its instructions. A damaged module gives what can be read, and
/// `diagnostics`. Throws if the input is not SPIR-V.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn inspect(
    input: &Uint8Array,
    #[wasm_bindgen(unchecked_optional_param_type = "InspectOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    OpenModule::new(input)?.report(options)
}

/// The text that spirv-dis writes for the module.
#[wasm_bindgen]
pub fn disassemble(
    input: &Uint8Array,
    #[wasm_bindgen(unchecked_optional_param_type = "DisassembleOptions")] options: JsValue,
) -> Result<JsString, JsError> {
    OpenModule::new(input)?.disassemble(options)
}

/// What the grammar says about an opcode, extended instruction or enumerant, by name, alias or value.
/// `kind` is "Op", an operand kind such as "Capability", a set such as "GLSL.std.450", or a kind
/// of a set such as "DebugInfo/DebugInfoFlags".
#[wasm_bindgen(unchecked_return_type = "EntryDescription | undefined")]
pub fn lookup(
    kind: &str,
    #[wasm_bindgen(unchecked_param_type = "string | number")] key: JsValue,
) -> Result<JsValue, JsError> {
    let entry = Kind::by_name(kind).and_then(|kind| match key.as_f64() {
        Some(number) => kind.by_value(number as u32).filter(|entry| f64::from(entry.value()) == number),
        None => kind.entry_named(&key.as_string()?),
    });
    entry.map_or(Ok(JsValue::UNDEFINED), |entry| to_js(&EntryDescription::from(entry)))
}

/// Reads a `File` or `Blob`. One that is over the size limit is refused before it is read.
#[wasm_bindgen(js_name = readBlob, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub async fn read_blob(blob: Blob) -> Result<Uint8Array, JsValue> {
    if blob.size() > limits::INPUT_BYTES as f64 {
        return Err(JsError::from(Problem::TooLarge).into());
    }
    Ok(Uint8Array::new(&blob.array_buffer().await?))
}
