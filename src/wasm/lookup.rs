//! The grammar, by name or number.

use wasm_bindgen::prelude::*;

use super::boundary::to_js;
use crate::diagnostic::Rule;
use crate::grammar::{EntryDescription, Kind};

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

/// Each rule in a sentence, by its code.
/// @internal
#[wasm_bindgen(js_name = ruleSummaries, unchecked_return_type = "Record<string, string>")]
pub fn rule_summaries() -> Result<JsValue, JsError> {
    to_js(&Rule::summaries())
}
