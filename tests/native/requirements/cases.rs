//! The shared cases, by their expected.md, and what the corpus as a whole must give.

use serde_json::{Value, json};
use spirv_inspector::requirements::{Requirements, Status};

use super::{name_of, names_with};
use crate::support::{case, open, shared_modules};

fn requirements(name: &str) -> Option<Requirements> {
    Some(case(name)?.report().requirements)
}

/// The alternatives of the one need whose reason has these words, as JSON.
fn any_of(requirements: &Requirements, words: &str) -> Value {
    let needs = &requirements.vulkan.as_ref().unwrap().needs;
    let matching: Vec<_> = needs.iter().filter(|need| need.reason.contains(words)).collect();
    assert_eq!(matching.len(), 1, "{words} in {needs:#?}");
    json!(matching[0].any_of)
}

fn all_names(requirements: &Requirements) -> Vec<&str> {
    let needs = &requirements.vulkan.as_ref().unwrap().needs;
    needs.iter().flat_map(|need| &need.any_of).filter_map(name_of).collect()
}

#[test]
fn a_promoted_capability_keeps_all_its_alternatives() {
    let Some(found) = requirements("capability-any-of-promoted") else { return };
    let (feature, extension) = ("shaderDrawParameters", "VK_KHR_shader_draw_parameters");
    assert_eq!(
        any_of(&found, "Capability DrawParameters"),
        json!([
            { "version": "1.2", "struct": "VkPhysicalDeviceVulkan11Features", "feature": feature },
            { "version": "1.1", "struct": "VkPhysicalDeviceShaderDrawParametersFeatures", "feature": feature },
            { "extension": extension },
        ])
    );
    assert_eq!(any_of(&found, "Extension"), json!([{ "version": "1.1" }, { "extension": extension }]));
    assert_eq!(found.vulkan.unwrap().needs.len(), 2);
}

#[test]
fn an_atomic_on_an_image_needs_the_image_feature() {
    let Some(found) = requirements("capability-feature-depends-on-use") else { return };
    assert_eq!(all_names(&found), ["VK_EXT_shader_atomic_float", "shaderImageFloat32AtomicAdd"]);
}

#[test]
fn a_capability_that_was_split_takes_the_extension_or_both_features() {
    let Some(found) = requirements("capability-split-on-promotion") else { return };
    let extension = json!({ "extension": "VK_EXT_shader_viewport_index_layer" });
    assert_eq!(any_of(&found, "Extension"), json!([{ "version": "1.2" }, extension]));
    for (words, feature) in [("viewports", "shaderOutputViewportIndex"), ("layers", "shaderOutputLayer")] {
        let core =
            json!({ "version": "1.2", "struct": "VkPhysicalDeviceVulkan12Features", "feature": feature });
        assert_eq!(any_of(&found, words), json!([extension, { "extension": "VK_NV_viewport_array2" }, core]));
    }
}

#[test]
fn local_size_id_needs_maintenance4() {
    let Some(found) = requirements("local-size-id") else { return };
    assert_eq!(any_of(&found, "LocalSizeId")[0]["feature"], "maintenance4");
    assert_eq!(found.vulkan.unwrap().minimum_version.to_string(), "1.3");
}

#[test]
fn a_mesh_shader_with_a_ray_query_needs_both() {
    let Some(found) = requirements("mesh-stage-ray-query") else { return };
    for name in ["VK_EXT_mesh_shader", "meshShader", "VK_KHR_ray_query", "rayQuery"] {
        assert!(all_names(&found).contains(&name), "{name}");
    }
}

#[test]
fn an_unknown_capability_shows_as_its_number() {
    let Some(found) = requirements("unknown-capability-and-opcode") else { return };
    assert_eq!(names_with(&found, Status::Undetermined), ["64000"]);
}

#[test]
fn of_the_corpus_only_opencl_is_not_for_vulkan() {
    for path in shared_modules("corpus") {
        let module = open(&path);
        let found = module.requirements();
        let is_kernel = found.capabilities.iter().any(|it| it.name == "Kernel");
        let reason = is_kernel.then_some("This is an OpenCL module, which Vulkan cannot run.");
        assert_eq!(found.not_vulkan.as_deref(), reason, "{}", path.display());
        assert_eq!(found.vulkan.is_none(), is_kernel);
    }
}
