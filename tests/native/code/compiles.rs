//! glslang compiles what we write, to the same interface, wherever it compiles what spirv-cross writes.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use spirv_inspector::Module;
use spirv_inspector::grammar::ExecutionModel;

use super::{compile, decompile, optimize};
use crate::support::{has_programs, open, run, shared_modules};

fn stage(module: &Module) -> Option<&'static str> {
    match module.entry_points().next()?.execution_model {
        ExecutionModel::Vertex => Some("vert"),
        ExecutionModel::Fragment => Some("frag"),
        ExecutionModel::GLCompute => Some("comp"),
        _ => None,
    }
}

/// What a host sees of the first entry point, without names and ids.
fn interface(module: &Module) -> Value {
    let report = serde_json::to_value(module.report()).unwrap();
    let each = |list: &Value, keep: &dyn Fn(&Value) -> Option<Value>| {
        let mut kept: Vec<_> = list.as_array().into_iter().flatten().filter_map(keep).collect();
        kept.sort_by_key(Value::to_string);
        kept.dedup();
        kept
    };
    let block = |block: &Value| {
        json!([
            block["size"],
            each(&block["members"], &|member| Some(json!([member["offset"], member["size"]])))
        ])
    };
    let descriptor = |found: &Value| {
        Some(json!([
            found["set"],
            found["binding"],
            found["descriptorType"],
            found["count"],
            block(&found["block"])
        ]))
    };
    // glslang leaves out the built-ins that nothing uses.
    let variable = |found: &Value| {
        found["builtIn"].is_null().then(|| json!([found["location"], found["locationCount"]]))
    };
    let entry_point = &report["entryPoints"][0];
    json!({
        "descriptors": each(&report["descriptors"], &descriptor),
        "pushConstants": entry_point["pushConstantRange"],
        "specConstants": each(&report["specConstants"], &|found| Some(json!([found["specId"], found["value"]]))),
        "workgroupSize": entry_point["workgroupSize"],
        "inputs": each(&entry_point["inputs"], &variable),
        "outputs": each(&entry_point["outputs"], &variable),
    })
}

fn check(paths: impl Iterator<Item = PathBuf>) {
    if !has_programs(&["glslang", "spirv-cross"]) {
        return;
    }
    let (mut count, mut our_lines, mut their_lines, mut failures) = (0, 0, 0, Vec::new());
    for path in paths {
        let (module, binary) = (open(&path), fs::read(&path).unwrap());
        let Some(stage) = stage(&module) else { continue };
        let theirs = String::from_utf8_lossy(&run("spirv-cross", &["-V", "-"], &binary).stdout).into_owned();
        if compile(&theirs, stage, "vulkan1.3").is_err() {
            continue;
        }
        let ours = decompile(&binary);
        (count, our_lines, their_lines) =
            (count + 1, our_lines + ours.lines().count(), their_lines + theirs.lines().count());
        let expected = interface(&module);
        match compile(&ours, stage, "vulkan1.3").map(|again| interface(&Module::from_bytes(&again).unwrap()))
        {
            Ok(found) if found == expected => {}
            Ok(found) => failures.push(format!("{}:\n  was {expected}\n  now {found}", path.display())),
            Err(complaint) => failures.push(format!("{}: {complaint}", path.display())),
        }
    }
    let summary = format!(
        "{} of {count} fail; {our_lines} lines for {their_lines}\n{}",
        failures.len(),
        failures.join("\n")
    );
    println!("{summary}");
    assert!(failures.len() * 100 <= count * 5, "{summary}");
    assert!(our_lines * 10 <= their_lines * 11, "{summary}");
}

fn modules() -> impl Iterator<Item = PathBuf> {
    shared_modules("corpus").into_iter().chain(shared_modules("cases"))
}

#[test]
fn a_sample_of_real_modules_compiles_to_the_same_interface() {
    check(modules().step_by(29));
}

#[test]
#[ignore = "takes minutes"]
fn real_modules_compile_to_the_same_interface() {
    check(modules());
}

#[test]
fn rarer_features_compile_to_the_same_interface_and_instructions() {
    if !has_programs(&["glslang", "spirv-opt"]) {
        return;
    }
    // These are the opcodes that nothing but their own GLSL function gives.
    let special_opcodes = |module: &Module| -> BTreeSet<String> {
        let names = module.instructions().map(|found| found.opcode().to_string());
        names
            .filter(|name| {
                ["Image", "Atomic", "Group", "Barrier", "DPd"].iter().any(|part| name.contains(part))
            })
            .collect()
    };
    for name in ["images.frag", "numbers.comp", "outputs.vert"] {
        let source =
            fs::read_to_string(format!("{}/tests/fixtures/code/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let stage = &name[name.len() - 4..];
        let plain = compile(&source, stage, "vulkan1.2").unwrap();
        for binary in [optimize(&plain, &["--skip-validation", "--strip-debug", "-O"]), plain] {
            let (original, code) = (Module::from_bytes(&binary).unwrap(), decompile(&binary));
            let again =
                compile(&code, stage, "vulkan1.2").unwrap_or_else(|complaint| panic!("{complaint}\n{code}"));
            let again = Module::from_bytes(&again).unwrap();
            assert_eq!(interface(&again), interface(&original), "{code}");
            assert_eq!(special_opcodes(&again), special_opcodes(&original), "{code}");
        }
    }
}
