//! Moves data between JavaScript and Rust.

use js_sys::{JsString, Uint8Array};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use wasm_bindgen::prelude::*;

use crate::binary::WordBuffer;
use crate::module::Module;

#[wasm_bindgen]
extern "C" {
    type TextDecoder;

    #[wasm_bindgen(constructor)]
    fn new() -> TextDecoder;

    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> JsString;

    #[wasm_bindgen(js_namespace = JSON, js_name = parse)]
    fn parse_json(text: &JsString) -> JsValue;
}

thread_local! {
    static DECODER: TextDecoder = TextDecoder::new();
}

/// Copies the input once, straight into the memory that becomes the module's words.
pub(super) fn copy_input(input: &Uint8Array) -> Result<WordBuffer, JsError> {
    if !input.is_instance_of::<Uint8Array>() {
        return Err(JsError::new(
            "The input must be a Uint8Array. Wrap an ArrayBuffer in one, and encode a string.",
        ));
    }
    let mut buffer = WordBuffer::zeroed(input.length() as usize)?;
    input.copy_to(buffer.bytes_mut());
    Ok(buffer)
}

/// Opens a binary or, except in the `lite` build, any of the text forms.
pub(super) fn open(input: &Uint8Array) -> Result<Module, JsError> {
    let buffer = copy_input(input)?;
    Ok(if cfg!(feature = "full") { crate::input::open(buffer)? } else { Module::from_buffer(buffer)? })
}

/// UTF-8 as a string, with U+FFFD for what is not.
pub(super) fn to_js_string(bytes: &[u8]) -> JsString {
    DECODER.with(|decoder| decoder.decode(bytes))
}

/// A result as plain JSON data. One `JSON.parse` is far quicker than a call for each field.
pub(super) fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(parse_json(&to_json(value)?))
}

pub(super) fn to_json(value: &impl Serialize) -> Result<JsString, JsError> {
    // serde_json's own messages, nearly all about parsing, would add to the download.
    let json =
        serde_json::to_vec(value).map_err(|_| JsError::new("The result cannot be written as JSON."))?;
    Ok(to_js_string(&json))
}

/// Reads an argument. `what` names it in the error.
pub(super) fn from_js<T: DeserializeOwned>(value: JsValue, what: &str) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| JsError::new(&format!("{what} cannot be read. {error}")))
}

/// Reads an argument that names a variant of an enum.
pub(super) fn variant<T: DeserializeOwned>(name: &str) -> Result<T, JsError> {
    let unknown =
        |_: serde::de::value::Error| JsError::new(&format!("\"{name}\" is not one of the choices."));
    T::deserialize(name.into_deserializer()).map_err(unknown)
}
