//! The exports of the assembler and the text forms.

use js_sys::{Array, JsString, Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use super::boundary::copy_input;
use super::module::OpenModule;
use crate::binary::{Header, Problem};
use crate::{input, limits};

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
/** One array of a header, as a binary. The name is the array's, with its line. */
export interface NamedBinary { name: string; bytes: Uint8Array<ArrayBuffer> }
"#;

/// The modules of a C, C++ or Rust file that holds several arrays, which the other functions refuse.
/// Empty for any other input that opens. Throws if the input is not SPIR-V.
#[wasm_bindgen(js_name = splitArrays, unchecked_return_type = "NamedBinary[]")]
pub fn split_arrays(input: &Uint8Array) -> Result<Array, JsError> {
    let arrays = match input::to_binary(copy_input(input)?) {
        Ok((binary, _)) => Header::parse(binary.bytes()).map(|_| Vec::new()).map_err(input::Error::from)?,
        Err(input::Error::SeveralArrays(arrays)) => arrays,
        Err(error) => return Err(error.into()),
    };
    Ok(arrays.iter().map(named_binary).collect())
}

fn named_binary(array: &input::Array) -> Object {
    let object = Object::new();
    // Setting a property of a new object cannot fail.
    _ = Reflect::set(&object, &"name".into(), &array.name.as_str().into());
    _ = Reflect::set(&object, &"bytes".into(), &Uint8Array::from(&array.binary[..]));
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
