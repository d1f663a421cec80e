//! How findings read, where they point, and what the verdict says of itself.

use std::fs;

use serde_json::Value;
use spirv_inspector::{Diagnostic, Module, ValidateOptions, Validation, assemble};

use crate::support::{open, shared};

pub fn shader(declarations: &str, body: &str) -> String {
    format!(
        "; Version: 1.0
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint Fragment %main \"main\" %color
        OpExecutionMode %main OriginUpperLeft
        %file = OpString \"lit.frag\"
        OpDecorate %color Location 0
        %void = OpTypeVoid
        %action = OpTypeFunction %void
        %float = OpTypeFloat 32
        %int = OpTypeInt 32 1
        %vec3 = OpTypeVector %float 3
        %vec4 = OpTypeVector %float 4
        %pointer = OpTypePointer Output %vec4
        %color = OpVariable %pointer Output
        %one = OpConstant %float 1
        %two = OpConstant %int 2
        %rgb = OpConstantNull %vec3
        {declarations}
        %main = OpFunction %void None %action
        %entry = OpLabel
        {body}
        OpReturn
        OpFunctionEnd"
    )
}

fn options(environment: &str) -> ValidateOptions {
    let mut options = ValidateOptions::default();
    options.environment = Some(environment.parse().unwrap());
    options
}

fn validate(input: impl AsRef<[u8]>) -> Validation {
    Module::open(input).unwrap().validate(&ValidateOptions::default())
}

fn codes(validation: &Validation) -> Vec<&str> {
    validation.diagnostics.iter().map(|finding| finding.code).collect()
}

#[test]
fn a_finding_has_its_operand_its_line_and_the_names_of_the_module() {
    let validation = validate(shader("", "OpLine %file 41 0\nOpStore %color %rgb"));
    let [finding] = &validation.diagnostics[..] else { panic!("{validation:?}") };
    assert_eq!(finding.message, "OpStore writes %rgb, of type vec3, through %color, a pointer to vec4");
    assert_eq!((finding.code, finding.operand), ("store-type", Some(1)));
    let source = finding.source.as_ref().unwrap();
    assert_eq!((source.file.as_deref(), source.line), (Some("lit.frag"), 41));
    let notes: Vec<_> = finding.related.iter().map(|note| note.message.as_str()).collect();
    assert_eq!(notes, ["%color is defined here", "%rgb is defined here"]);
}

#[test]
fn two_mistakes_give_two_errors_and_their_uses_none() {
    let body = "%a = OpFAdd %float %one %two
        %b = OpFNegate %int %two
        %c = OpFAdd %float %a %b";
    let found = validate(shader("", body)).diagnostics;
    let found: Vec<_> = found.iter().map(|finding| (finding.operand, finding.message.as_str())).collect();
    let wrong_result = "OpFNegate needs its result type to be a float scalar or vector, but it is int";
    let wrong_operand = "OpFAdd needs Operand 2 to be float, like its result, but %two is int";
    assert_eq!(found, [(Some(3), wrong_operand), (Some(0), wrong_result)]);
}

#[test]
fn repeats_of_one_cause_become_notes() {
    let found = validate(shader("", &"OpStore %color %rgb\n".repeat(5))).diagnostics;
    assert_eq!(found.iter().map(|finding| finding.related.len()).collect::<Vec<_>>(), [2, 2 + 3]);
}

#[test]
fn findings_past_the_limit_are_counted() {
    let mistake = |n| format!("%a{n} = OpUndef %int\n%b{n} = OpFNegate %float %a{n}\n");
    let found = validate(shader("", &(0..250).map(mistake).collect::<String>())).diagnostics;
    assert_eq!(found.iter().filter(|finding| finding.is_error()).count(), 200);
    assert_eq!(found.last().unwrap().message, "50 more findings of operand-type are not listed");
}

#[test]
fn a_cut_comes_first() {
    let words = assemble(shader("", "OpStore %color %rgb\n%a = OpFAdd %float %one %one")).unwrap();
    let validation = validate(bytemuck::cast_slice(&words[..words.len() - 3]));
    assert_eq!(codes(&validation), ["truncated-instruction", "store-type"]);
    assert!(!validation.valid && !validation.unchecked.is_empty());
}

#[test]
fn an_unknown_extension_leaves_the_verdict_incomplete() {
    let validation =
        validate(shader("", "").replace("OpMemoryModel", "OpExtension \"SPV_X_y\"\nOpMemoryModel"));
    assert_eq!((validation.valid, codes(&validation)), (true, vec!["unknown-extension"]));
    assert_eq!(validation.unchecked, ["The rules of the extension \"SPV_X_y\""]);
}

#[test]
fn the_environment_is_inferred() {
    let loose =
        "%uniform = OpTypePointer UniformConstant %float\n%time = OpVariable %uniform UniformConstant";
    for (text, environment) in [
        (shader("", ""), "vulkan1.0"),
        (shader("", "").replace("1.0", "1.4"), "vulkan1.2"),
        (shader("", "").replace("UpperLeft", "LowerLeft"), "opengl4.5"),
        (shader(loose, ""), "opengl4.5"),
        (shader("", "").replace("Shader", "Shader\nOpCapability Linkage"), "spv1.0"),
    ] {
        let validation = validate(text);
        assert_eq!((validation.environment.name(), codes(&validation)), (environment, vec![]));
    }
}

#[test]
fn a_device_feature_is_only_an_error_in_a_given_environment() {
    let text = shader("%long = OpTypeInt 64 0\n%bits = OpUndef %long", "%count = OpBitCount %int %bits");
    let module = Module::open(text.replace("Shader", "Shader\nOpCapability Int64")).unwrap();
    assert!(module.validate(&ValidateOptions::default()).valid);
    let mut strict = options("vulkan1.0");
    assert_eq!(codes(&module.validate(&strict)), ["bit-base-width"]);
    strict.allow_vulkan_32_bit_bitwise = true;
    assert!(module.validate(&strict).valid);
}

#[test]
fn reported_modules_give_all_their_faults() {
    let Some(reports) = shared("reports") else { return };
    for folder in fs::read_dir(reports).unwrap().map(|entry| entry.unwrap().path()) {
        let Ok(expected) = fs::read(folder.join("expected.json")) else { continue };
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        let options = options(expected["env"].as_str().unwrap());
        let mut found = open(&folder.join("input.spv")).validate(&options).diagnostics;
        found.retain(Diagnostic::is_error);
        let faults = expected["faults"].as_array().unwrap();
        assert_eq!(found.len(), faults.len(), "{}: {found:#?}", folder.display());
        for (finding, fault) in found.iter().zip(faults) {
            assert_eq!(Value::from(finding.byte_offset), fault["byteOffset"], "{}", folder.display());
            assert!(
                fault["vuid"].as_str().is_none_or(|vuid| finding.vuid.as_deref() == Some(vuid)),
                "{finding:?}"
            );
        }
        assert!(open(&folder.join("fixed.spv")).validate(&options).valid, "{}", folder.display());
    }
}

#[test]
fn a_variable_that_repeats_an_id_is_one_mistake() {
    let declarations = "%sampler = OpTypeSampler
        %handle = OpTypePointer UniformConstant %sampler
        %extra = OpVariable %handle UniformConstant";
    let mut words = assemble(shader(declarations, "")).unwrap();
    // The variable's result becomes its own pointer type.
    let last_variable = words.iter().rposition(|&word| word == 4 << 16 | 59).unwrap();
    words[last_variable + 2] = words[last_variable + 1];
    let binary: Vec<_> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    assert_eq!(codes(&validate(binary)), ["duplicate-id"]);
}

#[test]
fn each_variable_of_one_type_has_its_own_verdict() {
    let declarations = "%bool = OpTypeBool
        %flag = OpTypePointer Input %bool
        %facing = OpVariable %flag Input
        %first = OpVariable %flag Input
        %second = OpVariable %flag Input";
    let text = shader(declarations, "")
        .replace("OpDecorate %color", "OpDecorate %facing BuiltIn FrontFacing\nOpDecorate %color");
    let messages: Vec<_> = validate(text).diagnostics.into_iter().map(|finding| finding.message).collect();
    let complaint = |name| format!("The Input variable %{name} cannot hold a bool unless it is a built-in");
    assert_eq!(messages, ["first", "second"].map(complaint));
}
