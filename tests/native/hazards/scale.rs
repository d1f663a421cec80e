//! Shapes on which a careless analysis takes exponential or quadratic time. The search counts its steps,
//! and would say `hazards-incomplete` if they outgrew the module.

use spirv_inspector::{Diagnostic, Module};

fn hazards(functions: &str, body: &str) -> Vec<Diagnostic> {
    let text = format!(
        r#"OpCapability Shader OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main" %id OpExecutionMode %main LocalSize 64 1 1
        OpDecorate %id BuiltIn LocalInvocationIndex
        %void = OpTypeVoid %bool = OpTypeBool %uint = OpTypeInt 32 0 %two = OpConstant %uint 2
        %input = OpTypePointer Input %uint %id = OpVariable %input Input %local = OpTypePointer Function %uint
        %nullary = OpTypeFunction %void %unary = OpTypeFunction %uint %uint
        {functions}
        %main = OpFunction %void None %nullary %entry = OpLabel %x = OpVariable %local Function %two
        %lane = OpLoad %uint %id %odd = OpIEqual %bool %lane %two
        {body}
        %test = OpIEqual %bool %result %two OpSelectionMerge %end None OpBranchConditional %test %then %end
        %then = OpLabel OpControlBarrier %two %two %two OpBranch %end %end = OpLabel OpReturn OpFunctionEnd"#
    );
    Module::open(text).unwrap().hazards()
}

fn repeated(count: usize, piece: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|index| piece(index, index + 1)).collect()
}

#[test]
fn a_deep_chain_with_two_calls_at_each_level_is_followed() {
    let head = |n| {
        format!("%f{n} = OpFunction %uint None %unary %p{n} = OpFunctionParameter %uint %l{n} = OpLabel ")
    };
    let functions = repeated(5000, |n, next| {
        let calls = format!(
            "%a{n} = OpFunctionCall %uint %f{next} %p{n} %b{n} = OpFunctionCall %uint %f{next} %a{n}"
        );
        format!("{}{calls} OpReturnValue %b{n} OpFunctionEnd\n", head(n))
    }) + &head(5000)
        + "%sum = OpIAdd %uint %p5000 %two OpReturnValue %sum OpFunctionEnd";
    let calls = |first, second| {
        format!("%other = OpFunctionCall %uint %f0 {first} %result = OpFunctionCall %uint %f0 {second}")
    };
    assert_eq!(hazards(&functions, &calls("%lane", "%two")), []);
    let [hazard] = &hazards(&functions, &calls("%two", "%lane"))[..] else { panic!() };
    assert!(hazard.related.last().unwrap().message.contains("LocalInvocationIndex"));
}

#[test]
fn many_breaks_from_one_loop_are_followed() {
    let breaks = repeated(5000, |n, next| {
        format!("%b{n} = OpLabel OpStore %x %two OpBranchConditional %odd %merge %b{next}\n")
    });
    let body = format!(
        "OpBranch %loop %loop = OpLabel OpLoopMerge %merge %b5000 None OpBranch %b0 {breaks}
         %b5000 = OpLabel %old = OpLoad %uint %x %new = OpIAdd %uint %old %two OpStore %x %new OpBranch %loop
         %merge = OpLabel %result = OpLoad %uint %x"
    );
    assert_eq!(
        hazards("", &body.replace("OpStore %x %two", "")).iter().map(|found| found.code).collect::<Vec<_>>(),
        ["divergent-barrier"]
    );
    assert_eq!(hazards("", &body), []);
}

#[test]
fn a_recursion_ends() {
    let function = "%f = OpFunction %uint None %unary %p = OpFunctionParameter %uint %l = OpLabel
        %r = OpFunctionCall %uint %f %p OpReturnValue %r OpFunctionEnd";
    assert_eq!(hazards(function, "%result = OpFunctionCall %uint %f %lane").len(), 1);
}

#[test]
fn a_module_that_is_too_tangled_says_so() {
    // Each block branches back to one that is further out, so the dominance frontiers are quadratic.
    let down = repeated(4000, |n, next| format!("%d{n} = OpLabel OpBranch %d{next}\n"));
    let up = repeated(4000, |n, next| {
        format!("%u{n} = OpLabel OpBranchConditional %odd %d{} %u{next}\n", 3999 - n)
    });
    let body = format!(
        "OpBranch %d0 {down} %d4000 = OpLabel OpBranch %u0 {up} %u4000 = OpLabel %result = OpLoad %uint %x"
    );
    assert_eq!(hazards("", &body).last().unwrap().code, "hazards-incomplete");
}
