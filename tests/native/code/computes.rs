//! A compute shader, decompiled and compiled again, leaves the same buffer on lavapipe.

use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use spirv_inspector::Module;
use spirv_inspector::grammar::Op;

use super::{assembled, compile, decompile, optimize, programs};
use crate::requirements::c_code::{gcc, headers, output_of};
use crate::support::{binary, has_programs, instruction, is_present, shared};

const RUNNER_SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/native/code/runner.c");

struct Runner {
    manifest: String,
    folder: tempfile::TempDir,
}

impl Runner {
    /// `None` if the test is skipped.
    fn new() -> Option<Self> {
        let manifest = env::var("VK_ICD_FILENAMES")
            .unwrap_or_else(|_| format!("/usr/share/vulkan/icd.d/lvp_icd.{}.json", env::consts::ARCH));
        let (headers, folder) = (headers()?, tempfile::tempdir().unwrap());
        if !has_programs(&["glslang", "spirv-opt"]) || !is_present("lavapipe", Path::new(&manifest).exists())
        {
            return None;
        }
        output_of(gcc(&headers, folder.path()).args([RUNNER_SOURCE, "-o", "runner", "-l:libvulkan.so.1"]));
        Some(Self { manifest, folder })
    }

    fn buffers(&self, modules: &[&[u8]]) -> Vec<String> {
        let mut command = Command::new(self.folder.path().join("runner"));
        for (number, module) in modules.iter().enumerate() {
            let path = self.folder.path().join(format!("{number}.spv"));
            fs::write(&path, module).unwrap();
            command.arg(path);
        }
        let buffers: Vec<_> =
            output_of(command.env("VK_ICD_FILENAMES", &self.manifest)).lines().map(String::from).collect();
        assert_eq!(buffers.len(), modules.len());
        buffers
    }

    /// Returns what is wrong with the code of each form of one module.
    fn check(&self, name: &str, original: &[u8]) -> Vec<String> {
        let (optimized, in_registers) =
            (optimize(original, &["-O"]), optimize(original, &["--strip-debug", "--ssa-rewrite"]));
        let forms = [
            ("plain", decompile(original)),
            ("optimized", decompile(&optimized)),
            ("with phis and no names", decompile(&in_registers)),
            ("without merges", decompile(&without_merges(&in_registers))),
        ];
        // Without merge instructions, some jumps stay jumps.
        let forms = forms.iter().filter(|(form, code)| *form != "without merges" || !code.contains("goto "));
        let (mut failures, mut compiled) = (Vec::new(), Vec::new());
        for (form, code) in forms {
            match compile(code, "comp", "vulkan1.1") {
                Ok(again) => compiled.push((form, code, again)),
                Err(complaint) => failures.push(format!("{name}, {form}: {complaint}\n{code}")),
            }
        }
        let modules: Vec<_> =
            std::iter::once(original).chain(compiled.iter().map(|(.., again)| &again[..])).collect();
        let buffers = self.buffers(&modules);
        let differing = compiled.iter().zip(&buffers[1..]).filter(|(_, buffer)| **buffer != buffers[0]);
        failures.extend(
            differing.map(|((form, code, _), _)| format!("{name}, {form}: the buffer differs\n{code}")),
        );
        failures
    }
}

/// As a kernel has its control flow.
fn without_merges(module: &[u8]) -> Vec<u8> {
    let module = Module::from_bytes(module).unwrap();
    let kept =
        module.instructions().filter(|found| !matches!(found.opcode(), Op::SelectionMerge | Op::LoopMerge));
    binary(
        module.header().bound,
        &kept.map(|found| instruction(found.opcode(), found.operand_words())).collect::<Vec<_>>(),
    )
}

#[test]
fn shaders_with_the_usual_traps_compute_the_same() {
    let Some((folder, runner)) = shared("code").and_then(|folder| Some((folder, Runner::new()?))) else {
        return;
    };
    let (mut count, mut failures) = (0, Vec::new());
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let source = fs::read_to_string(&path).unwrap();
        let original = match path.extension().and_then(|extension| extension.to_str()) {
            Some("comp") => compile(&source, "comp", "vulkan1.1").unwrap(),
            Some("spvasm") => assembled(&format!("; Version: 1.5\n{source}")),
            _ => continue,
        };
        count += 1;
        failures.extend(runner.check(&path.display().to_string(), &original));
    }
    assert!(count > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

fn check_programs(seeds: Range<u64>) {
    let Some(runner) = Runner::new() else { return };
    let failures = seeds.flat_map(|seed| {
        let source = programs::generate(seed);
        let original =
            compile(&source, "comp", "vulkan1.1").unwrap_or_else(|complaint| panic!("{complaint}\n{source}"));
        runner.check(&format!("seed {seed}"), &original)
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_few_random_programs_compute_the_same() {
    check_programs(0..4);
}

#[test]
#[ignore = "takes minutes"]
fn random_programs_compute_the_same() {
    let number = |name, otherwise| env::var(name).map_or(otherwise, |text| text.parse().unwrap());
    let first = number("SEED", 4);
    check_programs(first..first + number("TRIALS", 200));
}
