//! Hazards: pairs of shaders that differ in one, kernels, and modules that are built to be slow.

mod kernels;
mod scale;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use spirv_inspector::grammar::Op;
use spirv_inspector::{Diagnostic, Module};

use crate::support::{has_programs, open, run, shared, shared_modules};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/hazards").join(name)
}

fn compile(path: &Path, options: &[&str]) -> Vec<u8> {
    let output = tempfile::NamedTempFile::new().unwrap();
    let files = [path.to_str().unwrap(), "-o", output.path().to_str().unwrap()];
    let result = run("glslang", &[&["-V", "--target-env", "vulkan1.2"], options, &files].concat(), &[]);
    assert!(result.status.success(), "{}", String::from_utf8_lossy(&result.stdout));
    fs::read(output).unwrap()
}

fn optimize(binary: &[u8]) -> Vec<u8> {
    run("spirv-opt", &["-O", "-", "-o", "-"], binary).stdout
}

/// The lines that end in `// HAZARD` and the end of a code.
fn marked(path: &Path) -> BTreeSet<(u32, String)> {
    let text = fs::read_to_string(path).unwrap();
    let marks =
        text.lines().zip(1..).filter_map(|(line, number)| Some((number, line.split_once("// HAZARD ")?.1)));
    marks.map(|(number, code)| (number, code.into())).collect()
}

#[track_caller]
fn assert_finds(binary: &[u8], expected: &BTreeSet<(u32, String)>, label: &str) {
    let hazards = Module::from_bytes(binary).unwrap().hazards();
    let line_and_code = |found: &Diagnostic| {
        (
            found.source.as_ref().map_or(0, |source| source.line),
            found.code.trim_start_matches("divergent-").into(),
        )
    };
    let found: BTreeSet<_> = hazards.iter().map(line_and_code).collect();
    let (missed, wrong) = (expected - &found, &found - expected);
    assert!(missed.is_empty() && wrong.is_empty(), "{label}: missed {missed:?}, and found {wrong:?}");
    assert!(hazards.iter().all(|found| !found.related.is_empty() && !found.is_error()), "{label}");
}

#[test]
fn the_shared_pairs_have_their_marked_hazards_and_no_others() {
    let Some(folder) = shared("hazards").filter(|_| has_programs(&["glslang", "spirv-opt"])) else { return };
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 24);
    for path in paths {
        let plain = compile(&path, &["-g"]);
        assert_finds(&plain, &marked(&path), &format!("{path:?}"));
        assert_finds(&optimize(&plain), &marked(&path), &format!("{path:?}, optimized"));
    }
}

#[test]
fn each_way_that_divergence_arrives_is_told_from_its_look_alike() {
    if !has_programs(&["glslang", "spirv-opt"]) {
        return;
    }
    for name in ["barriers.comp", "fragments.frag"] {
        for (define, expected) in [("-DBAD", marked(&fixture(name))), ("-DGOOD", BTreeSet::new())] {
            let plain = compile(&fixture(name), &["-g", define]);
            assert_finds(&plain, &expected, &format!("{name} {define}"));
            assert_finds(&optimize(&plain), &expected, &format!("{name} {define}, optimized"));
            assert_finds(
                &compile(&fixture(name), &["-gVS", define]),
                &expected,
                &format!("{name} {define} -gVS"),
            );
        }
    }
}

#[test]
fn undefined_values_indexes_and_formats_are_found() {
    if !has_programs(&["glslang"]) {
        return;
    }
    let path = fixture("undefined.comp");
    assert_finds(&compile(&path, &["-g", "-DBAD"]), &marked(&path), "bad");
    let mut module = Module::from_bytes(&compile(&path, &["-g"])).unwrap();
    assert_eq!(module.hazards(), []);

    module.specialize(&[(0, "3")]).unwrap();
    let [hazard] = &module.hazards()[..] else { panic!("{:?}", module.hazards()) };
    assert!(hazard.message.starts_with("Index 3 is outside float[3]"), "{}", hazard.message);
    module.specialize(&[(0, "9"), (1, "4")]).unwrap();
    assert!(module.hazards()[0].message.starts_with("Index 9 is outside"));
}

#[test]
fn the_chain_leads_from_the_branch_through_calls_to_the_input() {
    if !has_programs(&["glslang"]) {
        return;
    }
    let path = fixture("barriers.comp");
    let line =
        fs::read_to_string(&path).unwrap().lines().position(|line| line.contains("if (wanted)")).unwrap();
    let module = Module::from_bytes(&compile(&path, &["-g", "-DBAD"])).unwrap();
    let hazards = module.hazards();
    let hazard =
        hazards.iter().find(|found| found.source.as_ref().unwrap().line as usize == line + 1).unwrap();
    let chain: Vec<_> =
        hazard.related.iter().map(|step| module.instruction(step.instruction).unwrap().opcode()).collect();
    assert_eq!(chain, [Op::BranchConditional, Op::Load, Op::FunctionCall, Op::Load, Op::Variable]);
    assert!(hazard.related[4].message.contains("the built-in LocalInvocationIndex"));
}

#[test]
fn the_reported_formats_are_found() {
    let Some(path) = shared("reports/printf-arguments/input.spv") else { return };
    let offsets: Vec<_> = open(&path).hazards().iter().filter_map(|found| found.byte_offset).collect();
    assert_eq!(offsets, [920, 980, 1028, 1072]);
}

#[test]
fn real_modules_have_the_hazards_that_were_read_in_their_code() {
    let paths = shared_modules("corpus");
    let mut counts = BTreeMap::new();
    for hazard in paths.iter().flat_map(|path| open(path).hazards()) {
        *counts.entry(hazard.code).or_insert(0) += 1;
    }
    let expected = [
        ("divergent-barrier", 8),
        ("divergent-derivative", 42),
        ("non-uniform-index", 2),
        ("uninitialized-read", 5),
    ];
    assert!(paths.is_empty() || counts == expected.into(), "{counts:?}");
}
