//! Our own modules on either side of a limit or a rule.

use serde_json::{Value, json};

use super::device::{device, profile_of};
use super::{assert_none, samples};

/// What it does not state is as low as Vulkan allows, or left open.
fn modest_device() -> Value {
    let limits = json!({
        "maxComputeWorkGroupInvocations": 1024, "maxComputeSharedMemorySize": 32768, "maxPushConstantsSize": 128,
        "maxPerStageDescriptorSamplers": 32, "maxPerStageDescriptorUniformBuffers": 15,
        "maxVertexOutputComponents": 128, "maxFragmentInputComponents": 128,
        "maxTessellationEvaluationOutputComponents": 128, "minTexelGatherOffset": -32, "maxTexelOffset": 3,
    });
    let properties = json!({
        "VkPhysicalDeviceProperties": { "limits": limits },
        "VkPhysicalDeviceVulkan12Properties": {
            "denormBehaviorIndependence": "VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY",
        },
        "VkPhysicalDeviceMeshShaderPropertiesEXT": {
            "maxMeshOutputMemorySize": 32768, "meshOutputPerVertexGranularity": 32, "meshOutputPerPrimitiveGranularity": 32,
        },
        "VkPhysicalDeviceTransformFeedbackPropertiesEXT": { "maxTransformFeedbackStreamDataSize": 48 },
        "VkPhysicalDeviceShaderLongVectorPropertiesEXT": { "maxVectorComponents": 1024 },
        "VkPhysicalDeviceDescriptorHeapPropertiesEXT": { "samplerDescriptorAlignment": 32 },
    });
    profile_of("1.3.0", json!({ "properties": properties }))
}

#[test]
fn only_the_module_outside_a_bound_misses_it() {
    let device = device(&modest_device(), None).unwrap();
    let mut failures = Vec::new();
    for (sample, is_outside) in samples::bounds().iter().flat_map(|pair| pair.iter().zip([false, true])) {
        let missing = serde_json::to_string(&device.check(&sample.subject.requirements()).missing).unwrap();
        if missing.contains(sample.words("rule")[0]) != is_outside
            || missing.contains("invalid") && !is_outside
        {
            failures.push(format!("{}, outside: {is_outside}: {missing}", sample.subject.name));
        }
    }
    assert_none(&failures);
}
