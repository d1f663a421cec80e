//! The small modules of tests/fixtures/requirements.
//!
//! A sample is a line `## title`, lines `> key: words`, and a source. A key may repeat.
//!
//! - `glslang`: the stage, the target and the extensions of a GLSL source.
//! - `spirv`: the version of an assembly source. `%main` is added, with what follows `...` as its body.
//! - `vulkan`: the lowest version and the name of every need that it does not meet, or `none`.
//! - `limits`: those beyond what that version guarantees.
//! - A status, such as `unused`: declarations that have it.
//!
//! In bounds.txt, each of the two `values` replaces `$`: the first keeps to the `rule` and the second
//! breaks it. `lavapipe` is a word of the layers' complaint, where that device has the same bound.

use std::fs;
use std::sync::LazyLock;

use spirv_inspector::assemble;

use super::{Subject, map_in_parallel};
use crate::support::{has_programs, run};

const GLSL: &str = include_str!("../../fixtures/requirements/glsl.txt");
const ASSEMBLY: &str = include_str!("../../fixtures/requirements/assembly.txt");
const BOUNDS: &str = include_str!("../../fixtures/requirements/bounds.txt");

pub struct Sample {
    pub subject: Subject,
    text: &'static str,
}

impl Sample {
    pub fn words(&self, key: &str) -> Vec<&'static str> {
        words(self.text, key)
    }
}

/// Without glslang, only those in assembly.
pub fn all() -> &'static [Sample] {
    static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
        let files = [Some(ASSEMBLY), has_programs(&["glslang"]).then_some(GLSL)];
        let texts: Vec<_> =
            files.into_iter().flatten().flat_map(|file| file.split("\n## ").skip(1)).collect();
        map_in_parallel(&texts, |text| build(text, "$"))
    });
    &SAMPLES
}

/// The modules just inside and just outside each bound. Without glslang, none.
pub fn bounds() -> &'static [[Sample; 2]] {
    static PAIRS: LazyLock<Vec<[Sample; 2]>> = LazyLock::new(|| {
        let texts: Vec<_> = BOUNDS.split("\n## ").skip(1).filter(|_| has_programs(&["glslang"])).collect();
        map_in_parallel(&texts, |text| [0, 1].map(|side| build(text, words(text, "values")[side])))
    });
    &PAIRS
}

/// `None` if the test is skipped.
pub fn titled(title: &str) -> Option<&'static Subject> {
    let mut subjects = all().iter().map(|sample| &sample.subject);
    has_programs(&["glslang"]).then(|| subjects.find(|subject| subject.name == title).expect(title))
}

fn words(text: &'static str, key: &str) -> Vec<&'static str> {
    let values =
        text.lines().filter_map(|line| line.strip_prefix("> ")?.strip_prefix(key)?.strip_prefix(':'));
    values.flat_map(str::split_whitespace).collect()
}

fn build(text: &'static str, value: &str) -> Sample {
    let (title, rest) = text.split_once('\n').unwrap();
    let source: String = rest.split_inclusive('\n').filter(|line| !line.starts_with("> ")).collect();
    let source = source.replace('$', value);
    let bytes = match words(text, "glslang").as_slice() {
        [stage, target, extensions @ ..] => compile(stage, target, extensions, &source),
        _ => assemble_with_main(words(text, "spirv")[0], &source),
    };
    Sample { subject: Subject { name: title.into(), bytes }, text }
}

fn compile(stage: &str, target: &str, extensions: &[&str], source: &str) -> Vec<u8> {
    let head = extensions
        .iter()
        .fold("#version 460\n".to_string(), |head, name| head + "#extension " + name + " : require\n");
    let binary = tempfile::NamedTempFile::new().unwrap();
    let arguments =
        ["-V", "--stdin", "-S", stage, "--target-env", target, "-o", binary.path().to_str().unwrap()];
    let output = run("glslang", &arguments, (head + source).as_bytes());
    assert!(output.status.success(), "{source}{}", String::from_utf8_lossy(&output.stdout));
    fs::read(binary).unwrap()
}

pub fn assemble_with_main(version: &str, source: &str) -> Vec<u8> {
    let (globals, body) = source.split_once("...\n").unwrap_or((source, ""));
    let text = format!(
        "; SPIR-V\n; Version: {version}\n{globals}
         %void = OpTypeVoid
         %signature = OpTypeFunction %void
         %main = OpFunction %void None %signature
         %entry = OpLabel
         {body}
         OpReturn
         OpFunctionEnd"
    );
    let words = assemble(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}
