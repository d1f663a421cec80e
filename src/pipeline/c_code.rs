//! The pipeline layout and the vertex input, as C that is also C++.

use std::collections::BTreeSet;

use super::attributes::VertexAttribute;
use super::descriptors::{PipelineDescriptor, type_name};
use super::push_constants::PushConstantRange;
use super::requirements::PipelineRequirements;
use crate::limits;
use crate::reflect::DescriptorType;

const UNBOUNDED_COUNT: &str = "
/* The length of unbounded arrays. To leave some of one unset, make its binding partially bound. */
#ifndef UNBOUNDED_DESCRIPTOR_COUNT
#define UNBOUNDED_DESCRIPTOR_COUNT 1024
#endif
";

const UPDATE_AFTER_BIND: &str = "
/* Some devices allow this many descriptors only with update after bind. For those, define
   UPDATE_AFTER_BIND, give the pool VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT, and enable
   FEATURES. */
#ifdef UPDATE_AFTER_BIND
#define LARGE_SET VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT
#else
#define LARGE_SET 0
#endif
";

const CREATE_SET_LAYOUTS: &str = "    for (uint32_t set = 0; set < SET_COUNT; set++) {
        VkResult result = vkCreateDescriptorSetLayout(device, &sets[set], NULL, &set_layouts[set]);
        if (result != VK_SUCCESS) return result;
    }
";

pub(super) fn layout_code(
    descriptors: &[PipelineDescriptor],
    ranges: &[PushConstantRange],
    attributes: &[VertexAttribute],
    requirements: &PipelineRequirements,
) -> String {
    let mut code = String::from("#include <vulkan/vulkan.h>\n");
    let mut bindings: Vec<&PipelineDescriptor> = Vec::new();
    for descriptor in descriptors {
        match obstacle(descriptor, bindings.last().copied()) {
            None => bindings.push(descriptor),
            Some(why) => {
                let PipelineDescriptor { set, binding, name, .. } = descriptor;
                code += &format!("/* Left out: {} at set {set}, binding {binding}, {why}. */\n", plain(name));
            }
        }
    }
    if bindings.iter().any(|binding| binding.count.is_none()) {
        code += UNBOUNDED_COUNT;
    }
    let features = update_after_bind_features(&bindings, requirements);
    if !features.is_empty() {
        code += &UPDATE_AFTER_BIND.replace("FEATURES", &features.join(",\n   "));
    }
    code + &pipeline_layout(&bindings, ranges, &features) + &vertex_input(attributes)
}

/// Those of the descriptors that are unbounded, or more than every device allows.
fn update_after_bind_features(
    bindings: &[&PipelineDescriptor],
    requirements: &PipelineRequirements,
) -> Vec<&'static str> {
    let limits = requirements.vulkan.iter().flat_map(|vulkan| &vulkan.limits);
    let of_limits = limits.flat_map(|limit| &limit.any_of).filter_map(|alternative| alternative.with_feature);
    let unbounded = bindings.iter().filter(|binding| binding.count.is_none());
    let features: BTreeSet<_> =
        unbounded.filter_map(|it| it.descriptor_type.update_after_bind()).chain(of_limits).collect();
    features.into_iter().collect()
}

/// Why a descriptor cannot follow `previous` in a set layout.
fn obstacle(descriptor: &PipelineDescriptor, previous: Option<&PipelineDescriptor>) -> Option<&'static str> {
    if descriptor.descriptor_type == DescriptorType::Unknown {
        Some("for whose type Vulkan has no descriptor")
    } else if descriptor.set >= limits::DESCRIPTOR_SETS_IN_CODE {
        Some("as no device has that many sets")
    } else {
        let is_taken =
            previous.is_some_and(|it| (it.set, it.binding) == (descriptor.set, descriptor.binding));
        is_taken.then_some("which already has another type")
    }
}

fn pipeline_layout(
    bindings: &[&PipelineDescriptor],
    ranges: &[PushConstantRange],
    features: &[&str],
) -> String {
    let set_count = bindings.last().map_or(0, |last| last.set + 1);
    let (mut code, parameter, sets) = match set_count {
        0 => (String::new(), "", "0, NULL"),
        _ => (
            format!("\nenum {{ SET_COUNT = {set_count} }};\n"),
            "VkDescriptorSetLayout set_layouts[SET_COUNT], ",
            "SET_COUNT, set_layouts",
        ),
    };
    code += &format!(
        "\nVkResult create_pipeline_layout(VkDevice device, {parameter}VkPipelineLayout *layout)\n{{\n"
    );
    if set_count > 0 {
        code += &set_layouts(bindings, set_count, features);
    }
    let range = |PushConstantRange { stage_flags, offset, size, .. }: &PushConstantRange| {
        format!("{{{}, {}, {}}},", flags(stage_flags), clamped(*offset), clamped(*size))
    };
    let ranges = array(&mut code, "VkPushConstantRange", "ranges", ranges.iter().map(range).collect());
    code + &format!(
        "    const VkPipelineLayoutCreateInfo info = {{
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, {sets}, {ranges},
    }};
    return vkCreatePipelineLayout(device, &info, NULL, layout);
}}
"
    )
}

/// A set that nothing uses still needs a layout, which is empty.
fn set_layouts(bindings: &[&PipelineDescriptor], set_count: u32, features: &[&str]) -> String {
    let (mut code, mut infos) = (String::new(), Vec::new());
    for set in 0..set_count {
        let own = || bindings.iter().filter(|it| it.set == set);
        let is_large =
            own().filter_map(|it| it.descriptor_type.update_after_bind()).any(|it| features.contains(&it));
        let (flags, rows) =
            (if is_large { "LARGE_SET" } else { "0" }, own().map(|it| binding_row(it)).collect());
        let bindings = array(&mut code, "VkDescriptorSetLayoutBinding", &format!("set_{set}"), rows);
        infos.push(format!(
            "{{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, {flags}, {bindings}}},"
        ));
    }
    array(&mut code, "VkDescriptorSetLayoutCreateInfo", "sets", infos);
    code + CREATE_SET_LAYOUTS
}

fn binding_row(descriptor: &PipelineDescriptor) -> String {
    let PipelineDescriptor { binding, name, descriptor_type, count, least_count, stage_flags, .. } =
        descriptor;
    let count = match (count, clamped(*least_count)) {
        (Some(_), least) => least.to_string(),
        (None, ..=1) => "UNBOUNDED_DESCRIPTOR_COUNT".into(),
        (None, least) => {
            format!("{least} > UNBOUNDED_DESCRIPTOR_COUNT ? {least} : UNBOUNDED_DESCRIPTOR_COUNT")
        }
    };
    let (descriptor_type, flags) = (type_name(*descriptor_type), flags(stage_flags));
    format!(
        "{{{binding}, VK_DESCRIPTOR_TYPE_{descriptor_type}, {count}, {flags}, NULL}}, /* {} */",
        plain(name)
    )
}

fn vertex_input(attributes: &[VertexAttribute]) -> String {
    let (mut rows, mut end, mut alignment) = (Vec::new(), 0_u32, 4);
    for VertexAttribute { location, format, size, sites } in attributes {
        let Some(format) = format else { continue };
        let own_alignment = if format.starts_with("R64") { 8 } else { 4 };
        let offset = end.next_multiple_of(own_alignment);
        let names: Vec<_> = sites.iter().map(|site| plain(&site.name)).collect();
        rows.push(format!("{{{location}, 0, VK_FORMAT_{format}, {offset}}}, /* {} */", names.join(", ")));
        (end, alignment) = (offset + size, alignment.max(own_alignment));
    }
    if rows.is_empty() {
        return String::new();
    }
    let mut code = String::from(
        "
/* A shader does not say how its attributes are stored. This takes them from one buffer, in order. */
VkPipelineVertexInputStateCreateInfo vertex_input_state(void)
{
",
    );
    let binding = format!("{{0, {}, VK_VERTEX_INPUT_RATE_VERTEX}},", end.next_multiple_of(alignment));
    let bindings = array(&mut code, "VkVertexInputBindingDescription", "bindings", vec![binding]);
    let attributes = array(&mut code, "VkVertexInputAttributeDescription", "attributes", rows);
    code + &format!(
        "    const VkPipelineVertexInputStateCreateInfo state = {{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, NULL, 0, {bindings}, {attributes},
    }};
    return state;
}}
"
    )
}

/// Declares an array, unless it is empty. Returns its count and address, as Vulkan's structs hold them.
fn array(code: &mut String, element_type: &str, name: &str, rows: Vec<String>) -> String {
    if rows.is_empty() {
        return "0, NULL".into();
    }
    *code += &format!(
        "    static const {element_type} {name}[] = {{\n        {}\n    }};\n",
        rows.join("\n        ")
    );
    format!("{}, {name}", rows.len())
}

fn flags(stage_flags: &[&str]) -> String {
    let constant = |flag: &&str| match flag.rsplit_once('_') {
        Some((stage, vendor @ ("KHR" | "EXT"))) => format!("VK_SHADER_STAGE_{stage}_BIT_{vendor}"),
        _ => format!("VK_SHADER_STAGE_{flag}_BIT"),
    };
    stage_flags.iter().map(constant).collect::<Vec<_>>().join(" | ")
}

fn clamped(value: u64) -> u32 {
    value.try_into().unwrap_or(u32::MAX)
}

/// A name from a module, with nothing in it that could end a comment.
fn plain(name: &str) -> String {
    name.replace(|it: char| !it.is_ascii_alphanumeric() && !"._%".contains(it), "_")
}
