//! The shared corpus, the oracles, and ways to build small modules.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs, io, thread};

use spirv_inspector::Module;
use spirv_inspector::grammar::Op;

fn say_skipped(reason: &str) {
    // `eprintln!` is captured, and would hide this.
    _ = writeln!(io::stderr(), "SKIPPED {}: {reason}", thread::current().name().unwrap_or("a test"));
}

/// A path in the shared folder. Without that folder, says that the test is skipped, or fails in CI.
pub fn shared(path: &str) -> Option<PathBuf> {
    let default = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let folder = env::var_os("SPIRV_INSPECTOR_SHARED").map_or(default, PathBuf::from);
    is_present(&format!("the corpus at {}", folder.display()), folder.is_dir()).then(|| folder.join(path))
}

/// Every module under a path of the shared folder, such as `corpus`. Empty if the test is skipped.
pub fn shared_modules(path: &str) -> Vec<PathBuf> {
    let Some(root) = shared(path) else { return Vec::new() };
    let (mut pending, mut modules) = (vec![root], Vec::new());
    while let Some(next) = pending.pop() {
        if next.is_dir() {
            pending.extend(next.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if next.extension().is_some_and(|extension| extension == "spv") {
            modules.push(next);
        }
    }
    assert!(!modules.is_empty(), "no modules under {path}");
    modules.sort();
    modules
}

pub fn open(path: &Path) -> Module {
    Module::from_bytes(&fs::read(path).unwrap()).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The module of a shared case.
pub fn case(name: &str) -> Option<Module> {
    Some(open(&shared(&format!("cases/{name}/input.spv"))?))
}

/// Whether all these programs are on PATH. If not, says that the test is skipped, or fails in CI.
pub fn has_programs(programs: &[&str]) -> bool {
    programs
        .iter()
        .all(|program| is_present(program, Command::new(program).arg("--version").output().is_ok()))
}

/// Passes on whether a tool was found. If not, says that the test is skipped, or fails in CI.
pub fn is_present(tool: &str, is_found: bool) -> bool {
    if !is_found {
        assert!(env::var_os("SPIRV_INSPECTOR_REQUIRE_TOOLS").is_none(), "{tool} is missing");
        say_skipped(&format!("{tool} is missing"));
    }
    is_found
}

/// Runs a program with `input` as its standard input.
pub fn run(program: &str, arguments: &[&str], input: &[u8]) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    Command::new(program).args(arguments).stdin(file.reopen().unwrap()).output().unwrap()
}

/// Assembles with spirv-as, keeping numeric ids. `None` if the test is skipped.
pub fn spirv_as(text: &str) -> Option<Vec<u8>> {
    has_programs(&["spirv-as"]).then(|| {
        let output = run("spirv-as", &["--preserve-numeric-ids", "-", "-o", "-"], text.as_bytes());
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    })
}

pub fn instruction(opcode: Op, operands: &[u32]) -> Vec<u32> {
    [&[(operands.len() as u32 + 1) << 16 | opcode.0], operands].concat()
}

pub fn string_words(text: impl AsRef<[u8]>) -> Vec<u32> {
    let mut bytes = text.as_ref().to_vec();
    bytes.resize((bytes.len() / 4 + 1) * 4, 0);
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// A SPIR-V 1.6 binary of these instructions.
pub fn binary(bound: u32, instructions: &[Vec<u32>]) -> Vec<u8> {
    let header = [0x0723_0203, 0x0001_0600, 0, bound, 0];
    header.iter().chain(instructions.iter().flatten()).flat_map(|word| word.to_le_bytes()).collect()
}
