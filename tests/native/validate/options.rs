//! Each option that relaxes an instruction's rule allows what spirv-val's flag allows.

use spirv_inspector::{Module, ValidateOptions, assemble};

use super::findings::shader;
use crate::support::{has_programs, run};

const LOCAL_TYPES: &str = "%a = OpTypeStruct %float
    %b = OpTypeStruct %float
    %some_b = OpUndef %b
    %to_a = OpTypePointer Function %a";
const HANDLE_TYPES: &str = "%sampler = OpTypeSampler\n%holder = OpTypeStruct %sampler";
const IMAGE_TYPES: &str = "%image = OpTypeImage %float 2D 0 0 0 1 Unknown
    %ivec2 = OpTypeVector %int 2
    %texture = OpUndef %image
    %corner = OpUndef %ivec2";

#[test]
fn an_option_allows_what_its_flag_allows() {
    let cases = [
        (
            "relaxStructStore",
            "--relax-struct-store",
            LOCAL_TYPES,
            "%v = OpVariable %to_a Function\nOpStore %v %some_b",
        ),
        (
            "relaxLogicalPointer",
            "--relax-logical-pointer",
            "%slot = OpTypePointer Function %pointer",
            "%v = OpVariable %slot Function\nOpStore %v %color",
        ),
        ("beforeHlslLegalization", "--before-hlsl-legalization", HANDLE_TYPES, ""),
        (
            "allowOffsetTextureOperand",
            "--allow-offset-texture-operand",
            IMAGE_TYPES,
            "%texel = OpImageFetch %vec4 %texture %corner Offset %corner",
        ),
    ];
    for (option, flag, declarations, body) in cases {
        let text = shader(declarations, body).replace("Shader", "Shader\nOpCapability ImageGatherExtended");
        let words = assemble(text).unwrap();
        let bytes = bytemuck::cast_slice(&words);
        for is_on in [false, true] {
            let options = serde_json::json!({ "environment": "vulkan1.0", option: is_on });
            let options: ValidateOptions = serde_json::from_value(options).unwrap();
            let validation = Module::from_bytes(bytes).unwrap().validate(&options);
            assert_eq!(validation.valid, is_on, "{option}: {validation:?}");
            if has_programs(&["spirv-val"]) {
                let arguments = ["--target-env", "vulkan1.0", "-", flag];
                let output = run("spirv-val", &arguments[..3 + usize::from(is_on)], bytes);
                assert_eq!(output.status.success(), is_on, "{flag}");
            }
        }
    }
}
