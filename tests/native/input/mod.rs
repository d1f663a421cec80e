//! Modules as they arrive in logs, in other languages and inside other files.

mod bytes;
mod logs;

use std::fs;

use spirv_inspector::{Module, OpenError, assemble};

use crate::support::shared;

/// Its strings hold what the steps that unwrap a text could mistake for wrapping.
const ASSEMBLY: &str = r#"; SPIR-V
; Version: 1.3
; Generator: Khronos SPIR-V Tools Assembler; 0
; Bound: 8
; Schema: 0
               OpCapability Shader
               OpCapability Int64
               OpMemoryModel Logical GLSL450
               OpEntryPoint GLCompute %1 "main"
               OpExecutionMode %1 LocalSize 1 1 1
          %2 = OpString "é<b> & 'c'.comp"
               OpSource GLSL 450 %2 "// OpReturn; \"1>\"

  int a = b % c;
	12 OpFunctionEnd
"
; OpName %1 "commented out"

          %3 = OpTypeVoid
          %4 = OpTypeFunction %3
          %1 = OpFunction %3 None %4
          %5 = OpLabel
               OpReturn
               OpFunctionEnd
          %6 = OpFunction %3 None %4
          %7 = OpLabel
               OpReturn
               OpFunctionEnd
"#;

fn words() -> Vec<u32> {
    assemble(ASSEMBLY).unwrap()
}

fn binary() -> Vec<u8> {
    words().iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[track_caller]
fn assert_opens(input: impl AsRef<[u8]>) {
    let text = String::from_utf8_lossy(input.as_ref());
    let module = Module::open(&input).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(module.words(), words(), "{text}");
    assert!(module.faults().is_empty(), "{text}");
}

#[track_caller]
fn names_in(input: impl AsRef<[u8]>) -> Vec<String> {
    let found = Module::open_all(&input).unwrap();
    assert!(found.iter().all(|found| found.module.words() == words()));
    let names: Vec<_> = found.into_iter().map(|found| found.name).collect();
    assert!(matches!(Module::open(input), Err(OpenError::SeveralModules(listed)) if listed == names));
    names
}

#[test]
fn the_reported_inputs_give_their_modules() {
    let Some(reports) = shared("reports") else { return };
    let words = |path| Module::from_bytes(&fs::read(reports.join(path)).unwrap()).unwrap().words().to_vec();
    let mut count = 0;
    for case in ["assembly-inside-log", "ansi-coloured-assembly", "html-escaped-assembly", "other-languages"]
    {
        for entry in reports.join(case).read_dir().unwrap().map(Result::unwrap) {
            if entry.file_name().to_string_lossy().starts_with("input") {
                let module = Module::open(fs::read(entry.path()).unwrap());
                let module = module.unwrap_or_else(|error| panic!("{entry:?}: {error}"));
                assert_eq!(module.words(), words(format!("{case}/expected.spv")), "{entry:?}");
                count += 1;
            }
        }
    }
    assert!(count >= 12);
    let found = Module::open_all(fs::read(reports.join("modules-in-elf/input.o")).unwrap()).unwrap();
    let found: Vec<_> = found.iter().map(|found| found.module.words().to_vec()).collect();
    assert_eq!(found, [1, 2].map(|number| words(format!("modules-in-elf/expected-{number}.spv"))));
}
