//! Device checks, on the shared descriptions, on Khronos' roadmap and on files of our own.

use std::fs;

use serde::Deserialize;
use serde_json::{Value, json};
use spirv_inspector::requirements::{Device, DeviceCheck, DeviceError, DeviceFile, Verdict};

use super::{name_of, samples};
use crate::support::{case, shared};

const NARROW: &str = "Narrow arithmetic";

pub fn device(file: &Value, profile: Option<&str>) -> Result<Device, DeviceError> {
    DeviceFile::deserialize(file).unwrap().into_device(profile)
}

pub fn shared_file(name: &str) -> Option<Value> {
    Some(serde_json::from_slice(&fs::read(shared(&format!("devices/{name}.json"))?).unwrap()).unwrap())
}

pub fn profile_of(version: &str, capabilities: Value) -> Value {
    json!({
        "capabilities": { "all": capabilities },
        "profiles": { "P": { "api-version": version, "capabilities": ["all"] } },
    })
}

/// The missing needs by name, with a `?` on those of which the file does not say.
fn missing(check: &DeviceCheck) -> String {
    let names = check.missing.iter().map(|need| {
        let name = need.any_of.iter().find_map(name_of).unwrap_or(&need.reason);
        format!("{name}{}", if need.shortfall.as_ref().unwrap().unstated { "?" } else { "" })
    });
    assert_eq!(check.supported, check.missing.is_empty());
    names.collect::<Vec<_>>().join(" ")
}

fn missing_for(sample: &str, file: &Value, profile: Option<&str>) -> Option<String> {
    Some(missing(&device(file, profile).unwrap().check(&samples::titled(sample)?.requirements())))
}

#[track_caller]
fn assert_missing(sample: &str, file: &Value, expected: &str) {
    if let Some(found) = missing_for(sample, file, None) {
        assert_eq!(found, expected, "{sample}");
    }
}

#[test]
fn the_shared_devices_lack_what_their_files_say() {
    let files = ["nvidia-rtx-4070", "llvmpipe", "apple-m1", "android-2022"].map(shared_file);
    let [Some(nvidia), Some(llvmpipe), Some(apple), Some(android)] = &files else { return };
    for file in [nvidia, llvmpipe, apple, android] {
        assert_missing("Nothing but Vulkan 1.0", file, "");
        assert_missing("A store in a fragment shader, through a call", file, "");
    }
    assert_missing("64-bit arithmetic", nvidia, "");
    assert_missing("64-bit arithmetic", apple, "shaderFloat64");
    assert_missing("64-bit arithmetic", android, "shaderFloat64? shaderInt64?");
    assert_missing("A task shader", nvidia, "");
    assert_missing("A task shader", llvmpipe, "VK_EXT_mesh_shader taskShader");
    assert_missing("A task shader", android, "SPIR-V 1.5 VK_EXT_mesh_shader? taskShader?");
    assert_missing("A clustered reduction", nvidia, "");
    assert_missing("A clustered reduction", llvmpipe, "VK_SUBGROUP_FEATURE_CLUSTERED_BIT");
    assert_missing("A clustered reduction", android, "VK_SUBGROUP_FEATURE_CLUSTERED_BIT?");
    // Its VK_SHADER_STAGE_ALL_GRAPHICS only says that the exporter found some graphics bit.
    assert_missing("A quad operation in a vertex shader", apple, "VK_SHADER_STAGE_VERTEX_BIT");
    assert_missing("Limits", nvidia, "maxComputeWorkGroupInvocations maxPushConstantsSize");
    let of_llvmpipe = "maxComputeWorkGroupInvocations maxComputeSharedMemorySize maxPushConstantsSize maxBoundDescriptorSets";
    assert_missing("Limits", llvmpipe, of_llvmpipe);
}

#[test]
fn the_feature_of_another_kind_of_memory_does_not_do() {
    let Some(module) = case("capability-feature-depends-on-use") else { return };
    for (has_image, verdict) in [(true, Verdict::Supported), (false, Verdict::Unsupported)] {
        let features =
            json!({ "shaderBufferFloat32AtomicAdd": true, "shaderImageFloat32AtomicAdd": has_image });
        let capabilities = json!({
            "extensions": { "VK_EXT_shader_atomic_float": 1 },
            "features": { "VkPhysicalDeviceShaderAtomicFloatFeaturesEXT": features },
        });
        let check = device(&profile_of("1.1.0", capabilities), None).unwrap().check(&module.requirements());
        assert_eq!(check.verdict, verdict);
    }
}

#[test]
fn a_feature_may_stand_in_any_of_its_structures() {
    let with = |structure: &str| {
        let narrow = json!({ "shaderFloat16": true, "shaderInt8": false });
        json!({ "features": { structure: narrow, "VkPhysicalDeviceFeatures": { "shaderInt16": true } } })
    };
    for structure in ["Vulkan12Features", "ShaderFloat16Int8Features", "Float16Int8FeaturesKHR"] {
        assert_missing(
            NARROW,
            &profile_of("1.2.0", with(&format!("VkPhysicalDevice{structure}"))),
            "shaderInt8",
        );
    }
    let mut older = with("VkPhysicalDeviceShaderFloat16Int8FeaturesKHR");
    assert_missing(NARROW, &profile_of("1.1.0", older.clone()), "shaderFloat16? shaderInt8");
    older["extensions"] = json!({ "VK_KHR_shader_float16_int8": 1 });
    assert_missing(NARROW, &profile_of("1.1.0", older), "shaderInt8");
}

#[test]
fn a_feature_that_the_version_mandates_need_not_be_stated() {
    assert_missing("std430 in a uniform buffer", &profile_of("1.2.0", json!({})), "");
    assert_missing(
        "std430 in a uniform buffer",
        &profile_of("1.1.0", json!({})),
        "uniformBufferStandardLayout?",
    );
}

#[test]
fn a_limit_says_how_much_the_device_has_and_names_the_instruction() {
    let Some(subject) = samples::titled("Limits") else { return };
    let limits = json!({ "maxPushConstantsSize": 256, "maxBoundDescriptorSets": 10 });
    let file =
        profile_of("1.0.0", json!({ "properties": { "VkPhysicalDeviceProperties": { "limits": limits } } }));
    let check = device(&file, None).unwrap().check(&subject.requirements());
    let stated: Vec<_> =
        check.missing.iter().filter(|need| !need.shortfall.as_ref().unwrap().unstated).collect();
    let [need] = stated[..] else { panic!("{stated:#?}") };
    assert_eq!(need.reason, "260 bytes of push constants");
    assert_eq!(need.shortfall.as_ref().unwrap().message, "The profile guarantees only 256.");
    assert_eq!(need.instructions.count, 1);
    assert_eq!(check.missing.len(), 5);
}

#[test]
fn a_portable_device_may_lack_what_all_others_have() {
    let subset = json!({ "shaderSampleRateInterpolationFunctions": false });
    let mut capabilities = json!({ "features": { "VkPhysicalDevicePortabilitySubsetFeaturesKHR": subset } });
    let lacks_it = |capabilities: &Value| {
        let missing = missing_for("Sampling", &profile_of("1.2.0", capabilities.clone()), None)?;
        Some(missing.contains("shaderSampleRateInterpolationFunctions"))
    };
    assert_ne!(lacks_it(&capabilities), Some(true));
    capabilities["extensions"] = json!({ "VK_KHR_portability_subset": 1 });
    assert_ne!(lacks_it(&capabilities), Some(false));
}

#[test]
fn profiles_build_on_one_another_and_a_choice_of_blocks_guarantees_the_least() {
    let has = |features: Value| json!({ "features": { "VkPhysicalDeviceFeatures": features } });
    let file = json!({
        "capabilities": { "real": has(json!({ "shaderFloat64": true })), "whole": has(json!({ "shaderInt64": true })) },
        "profiles": {
            "base": { "api-version": "1.0.0", "capabilities": ["real"], "profiles": ["both"] },
            "both": { "api-version": "1.0.0", "capabilities": ["whole"], "profiles": ["base"] },
            "either": { "api-version": "1.0.0", "capabilities": [["real", "whole"]] },
        },
    });
    let Some(both) = missing_for("64-bit arithmetic", &file, Some("both")) else { return };
    assert_eq!(both, "");
    assert_eq!(
        missing_for("64-bit arithmetic", &file, Some("either")).unwrap(),
        "shaderFloat64? shaderInt64?"
    );
}

#[test]
fn the_roadmap_of_2024_adds_narrow_arithmetic() {
    let roadmap = serde_json::from_str(DeviceFile::ROADMAP).unwrap();
    let Some(earlier) = missing_for(NARROW, &roadmap, Some("VP_KHR_roadmap_2022")) else { return };
    assert_eq!(earlier, "shaderFloat16? shaderInt16? shaderInt8?");
    assert_eq!(missing_for(NARROW, &roadmap, Some("VP_KHR_roadmap_2024")).unwrap(), "");
}

#[test]
fn no_device_runs_a_kernel() {
    let found = missing_for("A kernel", &profile_of("1.4.0", json!({})), None);
    assert!(found.is_none_or(|reason| reason.contains("OpenCL")));
}

#[test]
fn a_wrong_file_gets_an_error_that_names_the_fault() {
    let error = |file: Value| device(&file, None).unwrap_err();
    for file in
        [json!(null), json!([1]), json!({}), json!({ "name": "a package" }), json!({ "profiles": [] })]
    {
        assert_eq!(error(file), DeviceError::NotAProfile("profiles"));
    }
    assert_eq!(error(json!({ "profiles": { "P": {} } })), DeviceError::NotAProfile("capabilities"));
    assert_eq!(error(profile_of("new", json!({}))), DeviceError::NoVersion("P".into()));

    let mut file = profile_of("1.3.0", json!({}));
    assert_eq!(device(&file, Some("Q")).unwrap_err(), DeviceError::UnknownProfile("Q".into()));
    file["profiles"]["P"]["capabilities"] = json!(["other"]);
    assert_eq!(error(file.clone()), DeviceError::UnknownCapabilities("other".into()));
    file["profiles"]["P"]["capabilities"] = json!(vec!["all"; 2000]);
    assert_eq!(error(file), DeviceError::TooLarge);

    let deep = (0..100).fold(json!(0), |inner, _| json!([inner]));
    assert!(DeviceFile::deserialize(deep).unwrap_err().to_string().contains("nested too deeply"));
}
