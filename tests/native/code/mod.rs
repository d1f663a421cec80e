//! The decompiler: against glslang, spirv-cross and a driver, and on the shapes that strain it.

mod compiles;
mod computes;
mod programs;
mod reads;
mod shapes;

use std::fs;

use spirv_inspector::{DecompileOptions, Module};

use crate::support::run;

fn decompile(binary: &[u8]) -> String {
    Module::from_bytes(binary).unwrap().decompile(&DecompileOptions::default()).unwrap()
}

/// The binary of GLSL for a stage such as `frag`, or glslang's complaint.
fn compile(source: &str, stage: &str, environment: &str) -> Result<Vec<u8>, String> {
    let binary = tempfile::NamedTempFile::new().unwrap();
    let path = binary.path().to_str().unwrap();
    let output = run("glslang", &["-V", "--target-env", environment, "--stdin", "-S", stage, "-o", path], source.as_bytes());
    let complaint = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    if output.status.success() { Ok(fs::read(path).unwrap()) } else { Err(complaint.into()) }
}

fn optimize(binary: &[u8], passes: &[&str]) -> Vec<u8> {
    let output = run("spirv-opt", &[passes, &["-", "-o", "-"]].concat(), binary);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
