//! Each universal limit can be set, and then falls where spirv-val's does.

use spirv_inspector::{Module, ValidateOptions, assemble};

use crate::support::{has_programs, run};

const TEXT: &str = "OpCapability Shader OpCapability Linkage OpMemoryModel Logical GLSL450
    %void = OpTypeVoid %bool = OpTypeBool %int = OpTypeInt 32 0 %zero = OpConstant %int 0
    %Inner = OpTypeStruct %int %int %int %Outer = OpTypeStruct %Inner
    %pInt = OpTypePointer Private %int %pOuter = OpTypePointer Private %Outer %pLocal = OpTypePointer Function %int
    %outer = OpVariable %pOuter Private %other = OpVariable %pInt Private
    %fn = OpTypeFunction %void %bool %int
    %main = OpFunction %void None %fn %flag = OpFunctionParameter %bool %number = OpFunctionParameter %int
    %start = OpLabel %a = OpVariable %pLocal Function %b = OpVariable %pLocal Function
    %deep = OpAccessChain %pInt %outer %zero %zero
    OpSelectionMerge %end None OpSwitch %number %end 1 %case 2 %case 3 %case
    %case = OpLabel OpSelectionMerge %join None OpBranchConditional %flag %then %join
    %then = OpLabel OpBranch %join
    %join = OpLabel OpBranch %end
    %end = OpLabel OpReturn OpFunctionEnd";

/// Each option, its flag, and the least value that the module is within.
const LIMITS: [(&str, &str, u32); 9] = [
    ("maxIdBound", "--max-id-bound", 24),
    ("maxStructMembers", "--max-struct-members", 3),
    ("maxStructDepth", "--max-struct-depth", 2),
    ("maxLocalVariables", "--max-local-variables", 2),
    ("maxGlobalVariables", "--max-global-variables", 2),
    ("maxSwitchBranches", "--max-switch-branches", 3),
    ("maxFunctionArgs", "--max-function-args", 2),
    ("maxControlFlowNestingDepth", "--max-control-flow-nesting-depth", 2),
    ("maxAccessChainIndexes", "--max-access-chain-indexes", 2),
];

/// spirv-val 2026.2 lists these in its help, but refuses the first and applies the second to global variables.
const BROKEN_IN_SPIRV_VAL: [&str; 2] = ["--max-struct-depth", "--max-switch-branches"];

fn is_valid(bytes: &[u8], option: &str, limit: u32) -> bool {
    let options: ValidateOptions = serde_json::from_value(serde_json::json!({ option: limit })).unwrap();
    Module::from_bytes(bytes).unwrap().validate(&options).valid
}

#[test]
fn a_module_is_valid_up_to_each_limit() {
    let words = assemble(TEXT).unwrap();
    let (bytes, has_oracle) = (bytemuck::cast_slice(&words), has_programs(&["spirv-val"]));
    for (option, flag, least) in LIMITS {
        for limit in [0, least - 1, least, i32::MAX as u32] {
            assert_eq!(is_valid(bytes, option, limit), limit >= least, "{option} {limit}");
            if has_oracle && !BROKEN_IN_SPIRV_VAL.contains(&flag) {
                let theirs = run("spirv-val", &[flag, &limit.to_string(), "-"], bytes).status.success();
                assert_eq!(theirs, limit >= least, "spirv-val {flag} {limit}");
            }
        }
    }
}

#[test]
fn the_id_bound_can_be_raised() {
    let mut words = assemble(TEXT).unwrap();
    words[3] = 5_000_000;
    let bytes = bytemuck::cast_slice(&words);
    assert!(!Module::from_bytes(bytes).unwrap().validate(&Default::default()).valid);
    assert!(is_valid(bytes, "maxIdBound", 5_000_000));
}
