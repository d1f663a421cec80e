mod host;
mod identical;
mod instructions;

use spirv_inspector::diff::{Diff, DiffOptions};
use spirv_inspector::{Module, OperandValue};

use crate::support::{has_programs, run};

/// A seeded source of choices.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}

/// An operand, by the place of its first word among the module's.
struct Place<'m> {
    word: usize,
    instruction: u32,
    value: OperandValue<'m>,
}

fn places(module: &Module) -> Vec<Place<'_>> {
    let mut places = Vec::new();
    for instruction in module.instructions() {
        let mut word = instruction.byte_offset() as usize / 4 + 1;
        for operand in module.operands(instruction) {
            places.push(Place { word, instruction: instruction.index(), value: operand.value });
            word += operand.words.len();
        }
    }
    places
}

/// The module's words with its ids shuffled into twice their range.
fn renumbered(module: &Module, random: &mut Random) -> Vec<u32> {
    let mut numbers: Vec<_> = (0..module.header().bound * 2).collect();
    for last in 2..numbers.len() {
        numbers.swap(last, 1 + random.below(last));
    }
    let mut words = module.words().to_vec();
    words[3] *= 2;
    for place in places(module) {
        if let OperandValue::Id(id) | OperandValue::Result(id) = place.value {
            words[place.word] = numbers.get(id.0 as usize).copied().unwrap_or(id.0);
        }
    }
    words
}

fn from_words(words: &[u32]) -> Module {
    Module::from_bytes(bytemuck::cast_slice(words)).unwrap()
}

fn assembled(text: &str) -> Module {
    from_words(&spirv_inspector::assemble(text).unwrap())
}

fn diff(before: &Module, after: &Module) -> Diff {
    before.diff(after, DiffOptions::default())
}

const SHADER: &str = include_str!("../../fixtures/compare/lit.frag");

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(SHADER.to_string(), |source, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    })
}

/// The fixture before and after `edits`, as glslang compiles it. `None` if the test is skipped.
fn builds(edits: &[(&str, &str)], flags: &[&str]) -> Option<[Module; 2]> {
    has_programs(&["glslang"]).then(|| [SHADER, &edited(edits)].map(|source| compile(source, flags)))
}

fn compile(source: &str, flags: &[&str]) -> Module {
    let binary = tempfile::NamedTempFile::new().unwrap();
    let arguments = ["-V", "--stdin", "-S", "frag", "-o", binary.path().to_str().unwrap()];
    let output = run("glslang", &[&arguments, flags].concat(), source.as_bytes());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    crate::support::open(binary.path())
}

/// The numbers of removed, added and changed instructions.
fn totals(diff: &Diff) -> [u32; 3] {
    let parts = diff.parts.as_ref().unwrap().iter();
    parts.fold([0; 3], |[removed, added, changed], part| {
        [removed + part.removed, added + part.added, changed + part.changed]
    })
}
