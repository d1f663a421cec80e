//! Kernels declare no merges, so their loops and the points where invocations meet must be worked out.

use spirv_inspector::Module;

/// `%lane` differs between invocations, and `%n` does not.
fn codes(body: &str) -> Vec<&'static str> {
    let text = format!(
        r#"OpCapability Addresses OpCapability Kernel OpCapability Groups OpCapability Int8
        %std = OpExtInstImport "OpenCL.std"
        OpMemoryModel Physical32 OpenCL
        OpEntryPoint Kernel %main "main" %id
        OpDecorate %id BuiltIn LocalInvocationId
        %void = OpTypeVoid %bool = OpTypeBool %uint = OpTypeInt 32 0 %char = OpTypeInt 8 0
        %uint3 = OpTypeVector %uint 3 %input = OpTypePointer Input %uint3 %id = OpVariable %input Input
        %0u = OpConstant %uint 0 %1u = OpConstant %uint 1 %workgroup = OpConstant %uint 2 %3u = OpConstant %uint 3
        %array = OpTypeArray %uint %3u %to_array = OpTypePointer Function %array %to_uint = OpTypePointer Function %uint
        %percent = OpConstant %char 37 %d = OpConstant %char 100 %nul = OpConstant %char 0
        %text = OpTypeArray %char %3u %letters = OpConstantComposite %text %percent %d %nul
        %to_text = OpTypePointer UniformConstant %text %format = OpVariable %to_text UniformConstant %letters
        %type = OpTypeFunction %void %uint
        %main = OpFunction %void None %type %n = OpFunctionParameter %uint
        %entry = OpLabel %list = OpVariable %to_array Function
        %ids = OpLoad %uint3 %id %lane = OpCompositeExtract %uint %ids 0
        {} OpReturn OpFunctionEnd"#,
        body.replace("BARRIER", "OpControlBarrier %workgroup %workgroup %0u")
    );
    let module = Module::open(text).unwrap();
    assert!(module.faults().is_empty());
    module.hazards().iter().map(|found| found.code).collect()
}

#[test]
fn barriers_are_checked_without_merges() {
    let bodies = [
        "%c = OpULessThan %bool X %3u OpBranchConditional %c %then %end
         %then = OpLabel %sum = OpGroupIAdd %uint %workgroup Reduce %1u OpBranch %end
         %end = OpLabel BARRIER",
        // The counter is uniform in the loop, and not after it.
        "OpBranch %loop
         %loop = OpLabel %i = OpPhi %uint %0u %entry %next %loop %next = OpIAdd %uint %i %1u
         %c = OpULessThan %bool %next X OpBranchConditional %c %loop %after
         %after = OpLabel BARRIER %e = OpIEqual %bool %next %3u OpBranchConditional %e %then %end
         %then = OpLabel BARRIER OpBranch %end %end = OpLabel",
        // Two back edges bring different values.
        "OpBranch %loop
         %loop = OpLabel %i = OpPhi %uint %0u %entry %1u %one %3u %other
         %e = OpIEqual %bool %i %3u OpBranchConditional %e %end %body
         %body = OpLabel BARRIER %c = OpULessThan %bool X %3u OpBranchConditional %c %one %other
         %one = OpLabel OpBranch %loop %other = OpLabel OpBranch %loop %end = OpLabel",
        // A loop with two entries.
        "%c = OpULessThan %bool X %3u OpBranchConditional %c %one %other
         %one = OpLabel BARRIER OpBranch %other
         %other = OpLabel %e = OpIEqual %bool %n %3u OpBranchConditional %e %one %end %end = OpLabel",
    ];
    for body in bodies {
        assert_eq!(codes(&body.replace('X', "%lane")), ["divergent-barrier"], "{body}");
        assert_eq!(codes(&body.replace('X', "%n")), [""; 0], "{body}");
    }
}

#[test]
fn what_cannot_diverge_is_left_alone() {
    for body in [
        "OpSwitch %lane %never 0 %end %never = OpLabel OpUnreachable %end = OpLabel BARRIER",
        // All meet at the continue target, whatever the header branches on.
        "%c = OpULessThan %bool %lane %3u %e = OpIEqual %bool %n %3u OpBranch %loop
         %loop = OpLabel OpLoopMerge %end %next None OpBranchConditional %c %body %next
         %body = OpLabel OpBranch %next %next = OpLabel BARRIER OpBranchConditional %e %end %loop %end = OpLabel",
        "%sum = OpGroupIAdd %uint %workgroup Reduce %lane %c = OpIEqual %bool %sum %3u
         OpBranchConditional %c %then %end %then = OpLabel BARRIER OpBranch %end %end = OpLabel",
    ] {
        assert_eq!(codes(body), [""; 0], "{body}");
    }
}

#[test]
fn a_pointer_may_end_an_array_but_not_be_used_there() {
    let end = "%end = OpInBoundsAccessChain %to_uint %list %3u";
    assert_eq!(codes(end), [""; 0]);
    assert_eq!(codes(&format!("{end} OpStore %end %n")), ["index-out-of-bounds"]);
}

#[test]
fn printf_is_checked() {
    assert_eq!(codes("%r = OpExtInst %uint %std printf %format %n"), [""; 0]);
    assert_eq!(codes("%r = OpExtInst %uint %std printf %format %ids"), ["printf-arguments"]);
}
