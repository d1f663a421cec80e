//! Device checks, device-creation code and the reference.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::boundary::{open, to_js};
use super::module::OpenModule;
use crate::requirements::{Device, DeviceError, DeviceFile, reference};

fn read_file(profile: JsValue) -> Result<DeviceFile, JsError> {
    if profile.is_string() {
        return Err(JsError::new("The device description must be parsed JSON, not its text."));
    }
    // Reading the object itself would recurse without a bound. JSON's writer and reader each have one.
    let text = js_sys::JSON::stringify(&profile).map_err(|_| DeviceError::TooDeep)?;
    let file = serde_json::from_str(&text.as_string().unwrap_or("null".into()));
    Ok(file.map_err(|_| DeviceError::TooDeep)?)
}

/// A device description, read once to check many modules against it. Call `free` when done with it.
#[wasm_bindgen(js_name = Device)]
pub struct OpenDevice(Device);

#[wasm_bindgen(js_class = Device)]
impl OpenDevice {
    /// Takes parsed Vulkan Profiles JSON and the name of one of its profiles, by default the first.
    /// Throws if it describes no device.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "object")] profile: JsValue,
        name: Option<String>,
    ) -> Result<OpenDevice, JsError> {
        Ok(Self(read_file(profile)?.into_device(name.as_deref())?))
    }

    /// What `checkDevice` gives.
    #[wasm_bindgen(unchecked_return_type = "DeviceCheck")]
    pub fn check(&self, input: &Uint8Array) -> Result<JsValue, JsError> {
        to_js(&self.0.check(&open(input)?.requirements()))
    }
}

/// Whether the module runs on a device. `profile` is parsed Vulkan Profiles JSON, as from
/// `vulkaninfo --json`, and `name` is one of its profiles, by default the first.
#[wasm_bindgen(js_name = checkDevice, unchecked_return_type = "DeviceCheck")]
pub fn check_device(
    input: &Uint8Array,
    #[wasm_bindgen(unchecked_param_type = "object")] profile: JsValue,
    name: Option<String>,
) -> Result<JsValue, JsError> {
    OpenDevice::new(profile, name)?.check(input)
}

/// The profiles in parsed Vulkan Profiles JSON. Throws if it is something else.
#[wasm_bindgen(js_name = deviceProfiles, unchecked_return_type = "ProfileName[]")]
pub fn device_profiles(
    #[wasm_bindgen(unchecked_param_type = "object")] profile: JsValue,
) -> Result<JsValue, JsError> {
    to_js(&read_file(profile)?.profiles()?)
}

/// Khronos' roadmap profiles, as `checkDevice` takes them.
#[wasm_bindgen(js_name = roadmapProfiles, unchecked_return_type = "object")]
pub fn roadmap_profiles() -> Result<JsValue, JsValue> {
    js_sys::JSON::parse(DeviceFile::ROADMAP)
}

/// The opcodes and enumerants that every word of the query fits, by name, alias, number, kind,
/// capability, extension or Vulkan feature. The best come first.
#[wasm_bindgen(js_name = searchReference, unchecked_return_type = "ReferenceEntry[]")]
pub fn search_reference(query: &str) -> Result<JsValue, JsError> {
    to_js(&reference::search(query))
}

#[wasm_bindgen(js_class = Module)]
impl OpenModule {
    /// What `checkDevice` gives, with the specialization that is in force.
    /// @internal
    #[wasm_bindgen(js_name = checkDevice, unchecked_return_type = "DeviceCheck")]
    pub fn check_device(
        &self,
        #[wasm_bindgen(unchecked_param_type = "object")] profile: JsValue,
        name: Option<String>,
        #[wasm_bindgen(js_name = entryPoint)] entry_point: Option<usize>,
    ) -> Result<JsValue, JsError> {
        to_js(&OpenDevice::new(profile, name)?.0.check(&self.module.requirements_of(entry_point)))
    }

    /// The report's requirements and those that take a closer look, for the module or one entry point.
    /// @internal
    #[wasm_bindgen(js_name = allRequirements, unchecked_return_type = "Requirements")]
    pub fn all_requirements(
        &self,
        #[wasm_bindgen(js_name = entryPoint)] entry_point: Option<usize>,
    ) -> Result<JsValue, JsError> {
        to_js(&self.module.surveyed_requirements(entry_point))
    }

    /// What to enable, and C code that does it, for each version of Vulkan that can run the module.
    /// The index of an entry point leaves out what only the others need.
    #[wasm_bindgen(js_name = deviceSetups, unchecked_return_type = "DeviceSetup[]")]
    pub fn device_setups(
        &self,
        #[wasm_bindgen(js_name = entryPoint)] entry_point: Option<usize>,
    ) -> Result<JsValue, JsError> {
        to_js(
            &self
                .module
                .surveyed_requirements(entry_point)
                .vulkan
                .map(|vulkan| vulkan.device_setups())
                .unwrap_or_default(),
        )
    }

    /// All the instructions behind the capability or extension of this name, or the need with this reason.
    #[wasm_bindgen(js_name = instructionsNeeding, unchecked_return_type = "number[]")]
    pub fn instructions_needing(&self, name: &str) -> Result<JsValue, JsError> {
        to_js(&self.module.instructions_needing(name))
    }

    /// An instruction's opcode and enumerants, as `searchReference` gives them.
    /// @internal
    #[wasm_bindgen(js_name = referenceEntries, unchecked_return_type = "ReferenceEntry[]")]
    pub fn reference_entries(&self, instruction: u32) -> Result<JsValue, JsError> {
        let instruction = self.module.instruction(instruction);
        to_js(&instruction.map(|it| reference::entries_of(&self.module, it)).unwrap_or_default())
    }
}
