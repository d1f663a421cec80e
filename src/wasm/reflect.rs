//! The exports of `crate::reflect` that the report does not hold.

use wasm_bindgen::prelude::*;

use super::boundary::{from_js, to_js};
use super::module::OpenModule;
use crate::binary::{Id, TypeId};

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// Source code for a struct that matches the block with this type byte for byte.
    /// Throws if the type is no struct with offsets, or takes 2 GiB or more.
    #[wasm_bindgen(js_name = hostStruct)]
    pub fn host_struct(
        &self,
        #[wasm_bindgen(js_name = typeId)] type_id: u32,
        #[wasm_bindgen(unchecked_param_type = "HostLanguage")] language: JsValue,
    ) -> Result<String, JsError> {
        Ok(self.module.host_struct(TypeId(Id(type_id)), from_js(language, "The language")?)?)
    }

    /// Like `hostStruct`, but one file with every block of the module.
    #[wasm_bindgen(js_name = hostStructs)]
    pub fn host_structs(
        &self,
        #[wasm_bindgen(unchecked_param_type = "HostLanguage")] language: JsValue,
    ) -> Result<String, JsError> {
        Ok(self.module.host_structs(from_js(language, "The language")?)?)
    }

    /// Which samplers are used with which images, and which of them compare depths.
    #[wasm_bindgen(unchecked_return_type = "Samplings")]
    pub fn samplings(&self) -> Result<JsValue, JsError> {
        to_js(&self.module.samplings())
    }
}
