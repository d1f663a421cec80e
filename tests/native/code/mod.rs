//! The decompiler: against glslang, spirv-cross and a driver, and on the shapes that strain it.

mod compiles;
mod computes;
mod programs;
mod reads;
mod shapes;

use std::fs;

use spirv_inspector::{DecompileOptions, Module, assemble};

use crate::support::run;

fn decompile(binary: &[u8]) -> String {
    Module::from_bytes(binary).unwrap().decompile(&DecompileOptions::default()).unwrap()
}

/// The binary of GLSL for a stage such as `frag`, or glslang's complaint.
fn compile(source: &str, stage: &str, environment: &str) -> Result<Vec<u8>, String> {
    let binary = tempfile::NamedTempFile::new().unwrap();
    let path = binary.path().to_str().unwrap();
    let output = run(
        "glslang",
        &["-V", "--target-env", environment, "--stdin", "-S", stage, "-o", path],
        source.as_bytes(),
    );
    let complaint = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    if output.status.success() { Ok(fs::read(path).unwrap()) } else { Err(complaint.into()) }
}

fn optimize(binary: &[u8], passes: &[&str]) -> Vec<u8> {
    let output = run("spirv-opt", &[passes, &["-", "-o", "-"]].concat(), binary);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// A module whose `%main` has this body, with a few types, constants and variables to hand.
fn module_with(model: Model, body: &str) -> Module {
    let head = match model {
        Model::Shader => {
            "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main \"main\""
        }
        Model::Kernel => {
            "OpCapability Kernel\nOpMemoryModel Physical64 OpenCL\nOpEntryPoint Kernel %main \"run\""
        }
    };
    let text = format!(
        r#"{head}
        OpName %a "a"
        OpName %b "b"
        %void = OpTypeVoid
        %bool = OpTypeBool
        %uint = OpTypeInt 32 0
        %pointer = OpTypePointer Private %uint
        %signature = OpTypeFunction %void
        %zero = OpConstant %uint 0
        %one = OpConstant %uint 1
        %true = OpConstantTrue %bool
        %a = OpVariable %pointer Private
        %b = OpVariable %pointer Private
        %main = OpFunction %void None %signature
        %entry = OpLabel
        {body}
        OpFunctionEnd"#
    );
    Module::from_bytes(&assembled(&text)).unwrap()
}

#[derive(Clone, Copy)]
enum Model {
    Shader,
    Kernel,
}

fn assembled(text: &str) -> Vec<u8> {
    assemble(text).unwrap().iter().flat_map(|word| word.to_le_bytes()).collect()
}
