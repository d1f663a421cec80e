//! The verdicts on the shared device cases, and on modules that are faulty or not understood.

use std::fs;

use serde_json::{Value, json};
use spirv_inspector::Module;
use spirv_inspector::requirements::{DeviceCheck, Verdict};

use super::device::{device, profile_of, shared_file};
use super::samples::assemble_with_main;
use super::{assert_none, name_of};
use crate::support::{open, shared};

/// The M1's file allows each float control in one structure and not in another, so these controls are unknown.
const CONTRADICTED: [&str; 2] = ["denorm-independence", "rounding-independence"];
const COMPUTE: &str = "OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main \"main\"
    OpExecutionMode %main LocalSize 1 1 1\n";

fn check(module: &Module, file: &Value) -> DeviceCheck {
    device(file, None).unwrap().check(&module.requirements())
}

fn case(name: &str, file: &str) -> Option<Module> {
    Some(open(&shared(&format!("device-cases/{name}/{file}.spv"))?))
}

fn text(check: &DeviceCheck) -> String {
    serde_json::to_string(&check.missing).unwrap()
}

#[test]
fn each_shared_case_is_refused_with_its_limit_named_and_its_control_runs() {
    let Some(folder) = shared("device-cases") else { return };
    let (mut failures, mut count) = (Vec::new(), 0);
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let Ok(expected) = fs::read(entry.path().join("expected.json")) else { continue };
        let (name, expected) =
            (entry.file_name().into_string().unwrap(), serde_json::from_slice::<Value>(&expected).unwrap());
        let file = shared_file(expected["device"].as_str().unwrap()).unwrap();
        let [input, control] = ["input", "control"].map(|it| check(&case(&name, it).unwrap(), &file));
        if input.verdict != Verdict::Unsupported
            || !text(&input).contains(expected["mentions"].as_str().unwrap_or("OpenGL"))
        {
            failures.push(format!("{name}: {}", text(&input)));
        }
        if control.verdict
            != if CONTRADICTED.contains(&&*name) { Verdict::Unknown } else { Verdict::Supported }
        {
            failures.push(format!("{name}, control: {}", text(&control)));
        }
        count += 1;
    }
    assert!(count > 30);
    assert_none(&failures);
}

#[test]
fn the_report_lists_the_needs_of_the_shared_cases() {
    for (name, need) in [
        ("fast-math-decoration", "shaderSignedZeroInfNanPreserveFloat64"),
        ("fast-math-default", "shaderSignedZeroInfNanPreserveFloat32"),
        ("mesh-points-without-point-size", "maintenance5"),
        ("uniform-control-flow-stage", "VK_SHADER_STAGE_VERTEX_BIT"),
    ] {
        for (file, is_needed) in [("input", true), ("control", false)] {
            let Some(module) = case(name, file) else { return };
            let needs = module.report().requirements.vulkan.unwrap().needs;
            let has_it = needs.iter().flat_map(|it| &it.any_of).any(|it| name_of(it) == Some(need));
            assert_eq!(has_it, is_needed, "{name}/{file}");
        }
    }
}

#[test]
fn a_file_that_contradicts_itself_leaves_the_need_open() {
    let Some((module, file)) = case("denorm-independence", "control").zip(shared_file("nvidia-rtx-4070"))
    else {
        return;
    };
    let check = check(&module, &file);
    assert_eq!(check.verdict, Verdict::Unknown);
    assert!(text(&check).contains("contradicts itself"));
}

#[test]
fn update_after_bind_counts_with_its_feature_and_is_then_required() {
    let Some(module) = case("samplers-without-update-after-bind", "input") else { return };
    let mut file = shared_file("llvmpipe").unwrap();
    assert!(text(&check(&module, &file)).contains("needs descriptorBindingSampledImageUpdateAfterBind"));
    for structure in ["VkPhysicalDeviceVulkan12Features", "VkPhysicalDeviceDescriptorIndexingFeatures"] {
        file["capabilities"]["device"]["features"][structure]["descriptorBindingSampledImageUpdateAfterBind"] =
            json!(true);
    }
    let check = check(&module, &file);
    assert!(check.supported && check.notes[0].starts_with("Update after bind is required"), "{check:#?}");
}

#[test]
fn cooperative_matrices_have_a_size_that_the_file_lists() {
    let Some(module) = case("cooperative-matrix-stage", "control") else { return };
    let mut file = shared_file("nvidia-rtx-4070").unwrap();
    assert!(check(&module, &file).notes.iter().any(|note| note.contains("lists no sizes")));
    for (size, verdict) in [(16, Verdict::Supported), (32, Verdict::Unsupported)] {
        let half = "VK_COMPONENT_TYPE_FLOAT16_KHR";
        file["capabilities"]["device"]["properties"]["VkCooperativeMatrixPropertiesKHR"] = json!([{
            "MSize": size, "NSize": size, "KSize": size, "AType": half, "BType": half, "CType": half, "ResultType": half,
            "saturatingAccumulation": false, "scope": "VK_SCOPE_SUBGROUP_KHR",
        }]);
        let check = check(&module, &file);
        assert_eq!(check.verdict, verdict, "{}", text(&check));
    }
}

#[test]
fn no_faulty_module_runs() {
    let file = profile_of("1.3.0", json!({}));
    let verdict = |bytes: &[u8]| {
        let check = check(&Module::from_bytes(bytes).unwrap(), &file);
        (check.verdict, text(&check))
    };
    let sound = assemble_with_main("1.0", &format!("OpCapability Shader\n{COMPUTE}"));
    assert_eq!(verdict(&sound).0, Verdict::Supported);
    for length in (20..sound.len()).step_by(4) {
        let (verdict, why) = verdict(&sound[..length]);
        assert!(verdict == Verdict::Unsupported && why.contains("invalid"), "{length}: {why}");
    }
    let twice = format!("OpCapability Shader\n{COMPUTE}%a = OpTypeBool\n%b = OpTypeBool\n");
    assert!(verdict(&assemble_with_main("1.0", &twice)).1.contains("The module is invalid"));

    let newer =
        format!("OpCapability Shader\nOpCapability !9999\nOpExtension \"SPV_KHR_of_tomorrow\"\n{COMPUTE}");
    let (found, why) = verdict(&assemble_with_main("1.0", &newer));
    assert!(found == Verdict::Unknown && why.contains("SPV_KHR_of_tomorrow"), "{why}");
}

#[test]
fn a_module_past_the_limit_on_reflection_may_not_run() {
    let members = " %float".repeat(1000);
    let decorations: String =
        (0..1000).map(|it| format!("OpMemberDecorate %block {it} Offset {}\n", it * 4)).collect();
    let bindings: String = (0..600)
        .map(|it| format!("OpDecorate %v{it} DescriptorSet 0\nOpDecorate %v{it} Binding {it}\n"))
        .collect();
    let variables: String = (0..600).map(|it| format!("%v{it} = OpVariable %pointer Uniform\n")).collect();
    let text_of_module = format!(
        "OpCapability Shader\n{COMPUTE}OpDecorate %block Block\n{decorations}{bindings}%float = OpTypeFloat 32
         %block = OpTypeStruct{members}\n%pointer = OpTypePointer Uniform %block\n{variables}"
    );
    let module = Module::from_bytes(&assemble_with_main("1.0", &text_of_module)).unwrap();
    let check = check(&module, &profile_of("1.3.0", json!({})));
    assert!(
        check.verdict == Verdict::Unknown && text(&check).contains("limit on reflection"),
        "{}",
        text(&check)
    );
}

#[test]
fn a_large_block_that_is_named_a_thousand_times_is_read_once() {
    let keys: serde_json::Map<_, _> =
        (0..200_000).map(|number| (format!("VkKey{number}"), json!(1))).collect();
    let mut file = profile_of("1.3.0", json!({ "extensions": keys, "features": keys }));
    file["profiles"]["P"]["capabilities"] = json!(vec!["all"; 1000]);
    let bytes = assemble_with_main("1.0", &format!("OpCapability Shader\nOpCapability Int8\n{COMPUTE}"));
    assert_eq!(check(&Module::from_bytes(&bytes).unwrap(), &file).verdict, Verdict::Unknown);
}
