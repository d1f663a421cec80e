//! Stripping, against spirv-opt.

use spirv_inspector::Module;

use crate::support::{has_programs, open, run, shared_modules};

fn assembled(text: &str) -> Module {
    Module::open(text).unwrap()
}

/// The header's bound is left out, since spirv-opt lowers it.
fn instructions(words: &[u32]) -> &[u32] {
    &words[5..]
}

/// `None` if spirv-opt refuses the module, or writes one that it could not read itself.
fn by_spirv_opt(module: &Module) -> Option<Vec<u32>> {
    let arguments = ["--strip-nonsemantic", "--strip-debug", "--skip-validation", "-", "-o", "-"];
    let output = run("spirv-opt", &arguments, bytemuck::cast_slice(module.words()));
    let stripped = Module::from_bytes(&output.stdout).ok().filter(|_| output.status.success())?;
    stripped.faults().is_empty().then(|| stripped.words().to_vec())
}

#[test]
fn leaves_the_instructions_that_spirv_opt_leaves() {
    if !has_programs(&["spirv-opt"]) {
        return;
    }
    let sampled = shared_modules("corpus").into_iter().step_by(10);
    let (mut compared, mut differing) = (0, Vec::new());
    for path in sampled.chain(shared_modules("corpus/debug")) {
        let module = open(&path);
        let Some(expected) = by_spirv_opt(&module) else { continue };
        compared += 1;
        if module.stripped().ok().as_deref().map(instructions) != Some(instructions(&expected)) {
            differing.push(path);
        }
    }
    assert!(differing.is_empty(), "{} of {compared} differ: {differing:#?}", differing.len());
}

#[test]
fn leaves_no_text_of_the_source() {
    let module = assembled(include_str!("../fixtures/source/shader-debug-info.spvasm"));
    let stripped = Module::from_bytes(bytemuck::cast_slice(&module.stripped().unwrap())).unwrap();
    let text = String::from_utf8(stripped.disassemble(Default::default()).unwrap()).unwrap();
    assert!(text.contains("OpFunctionEnd"));
    assert!(
        !["OpString", "OpName", "Debug", "non_semantic"].iter().any(|word| text.contains(word)),
        "{text}"
    );
}

#[test]
fn refuses_a_module_that_is_cut_short() {
    let module = assembled("OpCapability Shader OpMemoryModel Logical GLSL450");
    let cut = &module.words()[..module.words().len() - 1];
    assert!(Module::from_bytes(bytemuck::cast_slice(cut)).unwrap().stripped().is_err());
}
