//! Reads a `File` or `Blob`.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::binary::Problem;
use crate::limits;

#[wasm_bindgen]
extern "C" {
    /// A promise, without the executor that an `async fn` would add to the download.
    type Thenable;

    #[wasm_bindgen(method)]
    fn then(this: &Thenable, callback: &JsValue) -> Promise;
}

/// Reads a `File` or `Blob`. One that is over the size limit is refused before it is read.
#[wasm_bindgen(js_name = readBlob, unchecked_return_type = "Promise<Uint8Array<ArrayBuffer>>")]
pub fn read_blob(blob: &Blob) -> Promise {
    if blob.size() > limits::INPUT_BYTES as f64 {
        return Promise::reject(&JsError::from(Problem::TooLarge).into());
    }
    let view = Closure::once_into_js(|buffer: JsValue| Uint8Array::new(&buffer));
    blob.array_buffer().unchecked_ref::<Thenable>().then(&view)
}
