//! Writes a device set-up as C.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use super::registry::{Home, Structure};
use super::{Alternative, DeviceSetup};

const SIGNATURE: &str = "\
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

VkResult create_device(VkPhysicalDevice physical_device, uint32_t queue_family, VkDevice *device)
{
";

/// The name of that extension stands last in `extensions`.
const FIND_PORTABILITY: &str =
    "        \"VK_KHR_portability_subset\", // Enabled only on a device that has it, which demands that.
    };
    uint32_t count = 0, is_portable = 0;
    vkEnumerateDeviceExtensionProperties(physical_device, NULL, &count, NULL);
    VkExtensionProperties *available = (VkExtensionProperties *)calloc(count + 1, sizeof *available);
    if (!available) return VK_ERROR_OUT_OF_HOST_MEMORY;
    vkEnumerateDeviceExtensionProperties(physical_device, NULL, &count, available);
    for (uint32_t i = 0; i < count; i++) {
        is_portable |= strcmp(available[i].extensionName, \"VK_KHR_portability_subset\") == 0;
    }
    free(available);

";

const QUEUE_AND_INFO: &str = "    const float priority = 1.0f;
    const VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = queue_family,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
";

/// `portability` are the features that a device with `VK_KHR_portability_subset` must have enabled.
pub(super) fn create_device(setup: &DeviceSetup, is_beta: bool, portability: &BTreeSet<&str>) -> String {
    let mut code = String::new();
    // Writing to a string cannot fail.
    let _ = write_preconditions(&mut code, setup)
        .and_then(|()| write_function(&mut code, setup, is_beta, portability));
    code
}

fn write_preconditions(code: &mut String, setup: &DeviceSetup) -> fmt::Result {
    let version = setup.version;
    writeln!(
        code,
        "// Create the instance with apiVersion VK_API_VERSION_{}_{}.",
        version.major, version.minor
    )?;
    for extension in &setup.instance_extensions {
        writeln!(code, "// Enable the instance extension {extension}.")?;
    }
    for Alternative { structure, property, flag, minimum, maximum, element, .. } in &setup.properties {
        write!(code, "// Check that {}::{}", structure.unwrap_or_default(), property.unwrap_or_default())?;
        if let Some(element) = element {
            write!(code, "[{element}]")?;
        }
        match (flag, minimum, maximum) {
            (Some(flag), ..) => writeln!(code, " has {flag}.")?,
            (_, Some(minimum), _) => writeln!(code, " is at least {minimum}.")?,
            (.., Some(maximum)) => writeln!(code, " is at most {maximum}.")?,
            _ => writeln!(code, " is VK_TRUE.")?,
        }
    }
    for Alternative { property, with_feature, .. } in &setup.update_after_bind {
        let (property, feature) = (property.unwrap_or_default(), with_feature.unwrap_or_default());
        writeln!(code, "// {property} counts instead, with update after bind and {feature} enabled.")?;
    }
    Ok(())
}

fn write_function(
    code: &mut String,
    setup: &DeviceSetup,
    is_beta: bool,
    portability: &BTreeSet<&str>,
) -> fmt::Result {
    if is_beta || !portability.is_empty() {
        code.push_str("#define VK_ENABLE_BETA_EXTENSIONS\n");
    }
    code.push_str(SIGNATURE);
    code.push_str("    const char *const extensions[] = {\n");
    for extension in &setup.extensions {
        writeln!(code, "        \"{extension}\",")?;
    }
    code.push_str(FIND_PORTABILITY);

    let mut written = Vec::new();
    let mut chain = None;
    for Home(_, structure, ..) in setup.features.iter().filter_map(|feature| feature.home) {
        if !written.contains(&structure) {
            written.push(structure);
            write_structure(code, structure, &setup.features, &mut chain)?;
        }
    }

    if portability.is_empty() {
        code.push_str(QUEUE_AND_INFO);
        write_link(code, chain)?;
    } else {
        code.push_str("    VkPhysicalDevicePortabilitySubsetFeaturesKHR portability = {\n");
        code.push_str(
            "        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR,\n",
        );
        write_link(code, chain)?;
        for feature in portability {
            writeln!(code, "        .{feature} = VK_TRUE,")?;
        }
        code.push_str("    };\n");
        code.push_str(QUEUE_AND_INFO);
        code.push_str("        .pNext = is_portable ? &portability : portability.pNext,\n");
    }
    code.push_str("        .queueCreateInfoCount = 1,\n        .pQueueCreateInfos = &queue,\n");
    writeln!(code, "        .enabledExtensionCount = {} + is_portable,", setup.extensions.len())?;
    code.push_str("        .ppEnabledExtensionNames = extensions,\n");
    if written.iter().any(|structure| structure.type_suffix().is_empty()) {
        code.push_str("        .pEnabledFeatures = &features,\n");
    }
    code.push_str("    };\n    return vkCreateDevice(physical_device, &info, NULL, device);\n}\n");
    Ok(())
}

/// `chain` is the last structure that was linked.
fn write_structure(
    code: &mut String,
    structure: Structure,
    features: &[Alternative],
    chain: &mut Option<Structure>,
) -> fmt::Result {
    let variable = variable_name(structure);
    writeln!(code, "    {} {variable} = {{", structure.name())?;
    let type_suffix = structure.type_suffix();
    if !type_suffix.is_empty() {
        writeln!(code, "        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_{type_suffix},")?;
        write_link(code, chain.replace(structure))?;
    }
    for Home(_, holder, name, _) in features.iter().filter_map(|feature| feature.home) {
        if holder == structure {
            writeln!(code, "        .{} = VK_TRUE,", name.as_str())?;
        }
    }
    writeln!(code, "    }};")
}

fn write_link(code: &mut String, next: Option<Structure>) -> fmt::Result {
    next.map_or(Ok(()), |next| writeln!(code, "        .pNext = &{},", variable_name(next)))
}

/// `RAY_QUERY_FEATURES_KHR` gives `features_ray_query_khr`. A suffix may start with a digit, which a name may not.
fn variable_name(structure: Structure) -> String {
    let words = structure.type_suffix().split('_').filter(|word| !matches!(*word, "" | "FEATURES"));
    words.fold("features".into(), |name: String, word| name + "_" + &word.to_ascii_lowercase())
}
