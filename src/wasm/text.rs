//! The exports of the assembler and the text forms.

use js_sys::{Array, JsString, Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use super::boundary::copy_input;
use super::module::OpenModule;
use crate::binary::{Header, Problem};
use crate::input;
use crate::limits;

/// Assembles the syntax of spirv-as and spirv-dis into a little-endian binary. Numeric ids keep their
/// numbers. Throws with the line, the column and, for an unknown name, the nearest valid one.
#[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn assemble(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
) -> Result<Uint8Array, JsError> {
    Ok(to_binary(&crate::assemble(read_text(&text)?)?))
}

#[wasm_bindgen(typescript_custom_section)]
const NAMED_BINARY: &str = r#"
/** One of the modules in a file, as a binary. The name says where it is, such as `blur (line 12)`. */
export interface NamedBinary { name: string; bytes: Uint8Array<ArrayBuffer> }
"#;

/// The modules of a file that holds several, such as a header, a log or an executable, which the other
/// functions refuse. Empty for any other input that opens. Throws if the input is not SPIR-V.
#[wasm_bindgen(js_name = splitArrays, unchecked_return_type = "NamedBinary[]")]
pub fn split_arrays(input: &Uint8Array) -> Result<Array, JsError> {
    let parts = input::split(copy_input(input)?)?;
    if let [only] = &parts[..] {
        Header::parse(only.binary.bytes()).map_err(input::OpenError::from)?;
        return Ok(Array::new());
    }
    Ok(parts.iter().map(named_binary).collect())
}

fn named_binary(part: &input::Part) -> Object {
    let object = Object::new();
    // Setting a property of a new object cannot fail.
    _ = Reflect::set(&object, &"name".into(), &part.name.as_str().into());
    _ = Reflect::set(&object, &"bytes".into(), &Uint8Array::from(part.binary.bytes()));
    object
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// The module as a little-endian binary, whatever form it came in.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn binary(&self) -> Uint8Array {
        to_binary(self.module.words())
    }
}

fn read_text(text: &JsValue) -> Result<String, JsError> {
    let string = text.dyn_ref::<JsString>().ok_or_else(|| JsError::new("The assembly must be a string."))?;
    if string.length() as usize > limits::INPUT_BYTES {
        return Err(Problem::TooLarge.into());
    }
    Ok(string.into())
}

fn to_binary(words: &[u32]) -> Uint8Array {
    bytemuck::cast_slice::<_, u8>(words).into()
}
