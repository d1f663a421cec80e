//! The rules that the grammar leaves out, on modules of our own.

use std::collections::BTreeSet;

use spirv_inspector::Module;
use spirv_inspector::grammar::{Op, Version};
use spirv_inspector::requirements::{Need, Requirements, Status};

use super::samples::{self, assemble_with_main};
use super::{assert_none, name_of, names_with};

const COMPUTE: &str = "OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main \"main\"\n";

fn compute_module(version: &str, rest: &str) -> Module {
    Module::from_bytes(&assemble_with_main(version, &format!("{COMPUTE}{rest}"))).unwrap()
}

/// In the form of a sample's `vulkan` line.
fn vulkan_words(requirements: &Requirements) -> BTreeSet<String> {
    let Some(vulkan) = &requirements.vulkan else { return ["none".into()].into() };
    let is_met = |need: &Need| {
        need.any_of.iter().any(|it| name_of(it).is_none() && it.version <= Some(vulkan.minimum_version))
    };
    let names = vulkan
        .needs
        .iter()
        .filter(|need| !is_met(need))
        .filter_map(|need| need.any_of.iter().find_map(name_of));
    names.map(String::from).chain([vulkan.minimum_version.to_string()]).collect()
}

fn limit_words(requirements: &Requirements) -> BTreeSet<String> {
    let limits = requirements.vulkan.iter().flat_map(|vulkan| &vulkan.limits).map(|limit| limit.any_of[0]);
    limits.map(|limit| format!("{}={}", limit.property.unwrap(), limit.minimum.unwrap())).collect()
}

#[test]
fn samples_have_exactly_their_vulkan_needs_and_limits() {
    let mut failures = Vec::new();
    for sample in samples::all() {
        let requirements = sample.subject.requirements();
        for (key, found) in [("vulkan", vulkan_words(&requirements)), ("limits", limit_words(&requirements))]
        {
            if found != sample.words(key).into_iter().map(String::from).collect() {
                failures.push(format!("{}: {key} is {found:?}", sample.subject.name));
            }
        }
    }
    assert_none(&failures);
}

#[test]
fn samples_have_their_statuses() {
    let statuses = [
        ("required", Status::Required),
        ("implied", Status::Implied),
        ("missing", Status::Missing),
        ("unused", Status::Unused),
        ("undetermined", Status::Undetermined),
    ];
    let mut failures = Vec::new();
    for sample in samples::all() {
        let requirements = sample.subject.requirements();
        for (key, status) in statuses {
            let (found, expected) = (names_with(&requirements, status), sample.words(key));
            // A person acts on these two, so there may be no others.
            let is_exhaustive = matches!(status, Status::Missing | Status::Unused);
            if !expected.iter().all(|name| found.contains(name))
                || (is_exhaustive && found.len() > expected.len())
            {
                failures.push(format!("{}: {key} is {found:?}", sample.subject.name));
            }
        }
    }
    assert_none(&failures);
}

#[test]
fn a_requirement_counts_its_instructions_and_lists_the_first() {
    let derivatives: String = (0..40).map(|index| format!("%d{index} = OpDPdxFine %float %one\n")).collect();
    let module = compute_module(
        "1.0",
        &format!("%float = OpTypeFloat 32\n%one = OpConstant %float 1\n...\n{derivatives}"),
    );
    let requirements = module.requirements();
    let control = requirements.capabilities.iter().find(|it| it.name == "DerivativeControl").unwrap();
    let first = module.instructions().find(|it| it.opcode() == Op::DPdxFine).unwrap().index();
    assert_eq!((control.status, &*control.reasons), (Status::Missing, &["OpDPdxFine"][..]));
    assert_eq!(control.instructions.count, 40);
    assert_eq!(control.instructions.first, Vec::from_iter(first..first + 5));
}

#[test]
fn the_lowest_version_is_that_of_the_newest_thing_used() {
    let lowest = |version, rest| {
        let bound = compute_module(version, rest).requirements().spirv.lowest;
        (bound.version.minor, bound.reason, bound.is_violated)
    };
    let size_by_id =
        "OpExecutionModeId %main LocalSizeId %one %one %one\n%int = OpTypeInt 32 0\n%one = OpConstant %int 1";
    assert_eq!(lowest("1.6", ""), (0, None, false));
    assert_eq!(lowest("1.6", size_by_id), (2, Some("OpExecutionModeId"), false));
    assert_eq!(lowest("1.0", size_by_id), (2, Some("OpExecutionModeId"), true));
}

#[test]
fn buffer_block_ends_with_spirv_1_3() {
    for (version, is_violated) in [("1.3", false), ("1.4", true)] {
        let module = compute_module(version, "OpDecorate %block BufferBlock\n%block = OpTypeStruct");
        let highest = module.requirements().spirv.highest.unwrap();
        assert_eq!((highest.version, highest.is_violated), (Version::new(1, 3), is_violated));
    }
}

#[test]
fn the_capability_to_suggest_is_one_that_the_version_has() {
    let source = "OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint Vertex %main \"main\" %layer
        OpDecorate %layer BuiltIn Layer
        %int = OpTypeInt 32 1
        %one = OpConstant %int 1
        %pointer = OpTypePointer Output %int
        %layer = OpVariable %pointer Output
        ...\nOpStore %layer %one";
    let by_extension = ["ShaderViewportIndexLayerEXT", "SPV_EXT_shader_viewport_index_layer"];
    for (version, missing) in [("1.5", &["ShaderLayer"][..]), ("1.0", &by_extension)] {
        let requirements = Module::from_bytes(&assemble_with_main(version, source)).unwrap().requirements();
        assert_eq!(names_with(&requirements, Status::Missing), missing);
    }
}

#[test]
fn a_subgroup_operation_in_a_callback_counts_for_its_stage() {
    let text = "OpCapability Shader
        OpCapability GroupNonUniform
        OpMemoryModel Logical GLSL450
        OpEntryPoint Fragment %main \"main\"
        %void = OpTypeVoid %bool = OpTypeBool %uint = OpTypeInt 32 0
        %subgroup = OpConstant %uint 3 %use = OpConstant %uint 0 %size = OpConstant %uint 16
        %matrix = OpTypeCooperativeMatrixKHR %uint %subgroup %size %size %use
        %some = OpUndef %matrix %plain = OpTypeFunction %void %per_element = OpTypeFunction %uint %uint %uint %uint
        %main = OpFunction %void None %plain %a = OpLabel
        %mapped = OpCooperativeMatrixPerElementOpNV %matrix %some %callback
        OpReturn OpFunctionEnd
        %callback = OpFunction %uint None %per_element
        %row = OpFunctionParameter %uint %column = OpFunctionParameter %uint %element = OpFunctionParameter %uint
        %b = OpLabel %elected = OpGroupNonUniformElect %bool %subgroup
        OpReturnValue %element OpFunctionEnd";
    let requirements = Module::open(text.as_bytes()).unwrap().requirements();
    assert!(vulkan_words(&requirements).contains("VK_SHADER_STAGE_FRAGMENT_BIT"));
}
