//! The disassembler against spirv-dis.

use std::fs;

use spirv_inspector::{IdStyle, Module};

use crate::support::{has_programs, run, shared_modules};

/// Compares both id styles. Returns whether spirv-dis accepted the module.
pub fn matches_spirv_dis(label: &str, bytes: &[u8]) -> bool {
    let module = Module::from_bytes(bytes).unwrap();
    // spirv-dis misreads the strings of a big-endian file, so it gets the same words in its own order.
    let little_endian: Vec<_> = module.words().iter().flat_map(|word| word.to_le_bytes()).collect();
    for (ids, arguments) in [(IdStyle::Friendly, &["-"][..]), (IdStyle::Raw, &["--raw-id", "-"])] {
        let expected = run("spirv-dis", arguments, &little_endian);
        if !expected.status.success() {
            return false;
        }
        let actual = module.disassemble(ids).unwrap();
        let lines = |text: &[u8]| String::from_utf8_lossy(text).lines().map(String::from).collect::<Vec<_>>();
        let differences =
            lines(&actual).into_iter().zip(lines(&expected.stdout)).filter(|(ours, theirs)| ours != theirs);
        assert!(actual == expected.stdout, "{label}: {:#?}", differences.take(20).collect::<Vec<_>>());
    }
    true
}

#[test]
fn every_shared_module_equals_spirv_dis_or_has_a_fault() {
    if !has_programs(&["spirv-dis"]) {
        return;
    }
    for path in shared_modules("") {
        let (label, bytes) = (path.display().to_string(), fs::read(&path).unwrap());
        let faults = Module::from_bytes(&bytes).unwrap().faults().to_vec();
        if !matches_spirv_dis(&label, &bytes) {
            assert!(!faults.is_empty(), "{label}: spirv-dis refuses it, and we find nothing");
        }
        if !faults.is_empty() {
            println!("{label} {:?}", faults.iter().take(4).map(|f| f.to_string()).collect::<Vec<_>>());
        }
    }
}
