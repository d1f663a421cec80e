//! The report, with specialization.

use js_sys::{Object, Reflect, Uint8Array};
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::boundary::{from_js, to_js};
use super::module::OpenModule;

/// Options of `inspect`.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
struct InspectOptions {
    /// Values for specialization constants, by `SpecId`.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Record<string, string>")]
    specialization: JsValue,
}

/// Everything about a module but its instructions. A damaged module gives what can be read, and
/// `diagnostics`. Throws if the input is not SPIR-V.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn inspect(
    input: &Uint8Array,
    #[wasm_bindgen(unchecked_optional_param_type = "InspectOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    OpenModule::new(input, None)?.report(options)
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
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
        // In parts, the text takes half the memory, and one character beyond ASCII slows only its own part.
        let (report, reflection) = (to_js(&self.module.frame())?, self.module.reflection());
        let lists = [
            ("entryPoints", to_js(&reflection.entry_points)?),
            ("descriptors", to_js(&reflection.descriptors)?),
            ("types", self.types()?),
            ("constants", self.constants()?),
            ("variables", self.variables()?),
            ("decorations", self.decorations()?),
        ];
        for (name, list) in lists {
            _ = Reflect::set(&report, &name.into(), &list);
        }
        Ok(report)
    }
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
