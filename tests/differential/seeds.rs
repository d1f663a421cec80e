//! The valid modules that mutants are made from, and what each has to offer.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use spirv_inspector::grammar::{Kind, Op};
use spirv_inspector::{Instruction, Module, OperandValue, assemble};

use crate::oracle::{Oracle, Question};
use crate::random::{Random, hash};
use crate::support::{open, shared_modules};

#[rustfmt::skip]
pub const ENVIRONMENTS: [&str; 26] = [
    "vulkan1.0", "vulkan1.1", "vulkan1.1spv1.4", "vulkan1.2", "vulkan1.3", "vulkan1.4",
    "spv1.0", "spv1.1", "spv1.2", "spv1.3", "spv1.4", "spv1.5", "spv1.6",
    "opencl1.2", "opencl2.0", "opencl2.1", "opencl2.2",
    "opencl1.2embedded", "opencl2.0embedded", "opencl2.1embedded", "opencl2.2embedded",
    "opengl4.0", "opengl4.1", "opengl4.2", "opengl4.3", "opengl4.5",
];

/// Larger modules of the corpus cost time and add nothing.
const LARGEST_SEED_WORDS: usize = 4000;

pub struct Seed {
    pub name: String,
    pub module: Module,
    hash: u64,
    /// Those in which spirv-val accepts it.
    environments: Vec<&'static str>,
}

impl Seed {
    /// Mostly an environment that accepts the seed, and of those mostly Vulkan, which has the most rules.
    pub fn pick_environment(&self, random: &mut Random) -> &'static str {
        let family = random.pick(["vulkan", "vulkan", "vulkan", "spv", "open"]).unwrap();
        let accepting = self.environments.iter().copied();
        let preferred = random.pick(accepting.clone().filter(|name| name.starts_with(family)));
        preferred.or_else(|| random.pick(accepting)).unwrap()
    }
}

/// The corpus and the seeds of our own.
pub fn modules() -> Vec<(PathBuf, Module)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/validate/seeds");
    let mut own: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    own.sort();
    let own = own.into_iter().map(|path| {
        let binary = assemble(fs::read_to_string(&path).unwrap());
        let binary = binary.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        (path, Module::from_bytes(bytemuck::cast_slice(&binary)).unwrap())
    });
    own.chain(shared_modules("corpus").into_iter().map(|path| (path.clone(), open(&path)))).collect()
}

pub struct Seeds {
    seeds: Vec<Seed>,
    /// For each subject, the seeds that have it.
    subjects: BTreeMap<String, Vec<usize>>,
}

impl Seeds {
    pub fn load(oracle: &mut Oracle) -> Self {
        let (mut seeds, mut subjects) = (Vec::new(), BTreeMap::<String, Vec<usize>>::new());
        let is_own = |path: &Path| path.extension().is_some_and(|extension| extension == "spvasm");
        let mut modules = modules();
        modules.retain(|(path, module)| is_own(path) || module.words().len() <= LARGEST_SEED_WORDS);
        let questions = modules.iter().flat_map(|(_, module)| {
            ENVIRONMENTS.map(|environment| Question { words: module.words(), environment })
        });
        let verdicts = oracle.ask(&questions.collect::<Vec<_>>());
        for ((path, module), verdicts) in modules.into_iter().zip(verdicts.chunks(ENVIRONMENTS.len())) {
            let accepting = ENVIRONMENTS.into_iter().zip(verdicts).filter(|(_, verdict)| verdict.is_none());
            let environments: Vec<_> = accepting.map(|(name, _)| name).collect();
            if environments.is_empty() {
                assert!(!is_own(&path), "spirv-val rejects {}: {:?}", path.display(), verdicts[12]);
                continue;
            }
            for instruction in module.instructions() {
                let holders = subjects.entry(subject(&module, instruction)).or_default();
                if holders.last() != Some(&seeds.len()) {
                    holders.push(seeds.len());
                }
            }
            let name = path.file_name().unwrap().display().to_string();
            seeds.push(Seed { name, hash: hash(module.words()), module, environments });
        }
        Self { seeds, subjects }
    }

    pub fn subjects(&self) -> impl Iterator<Item = &str> {
        self.subjects.keys().map(String::as_str)
    }

    /// An instruction with this subject. A new seed changes only the choices that fall on it, so
    /// most verdicts on disk stay of use.
    pub fn pick(&self, wanted: &str, random: &mut Random) -> (&Seed, Instruction<'_>) {
        let holders = self.subjects[wanted].iter().map(|&index| &self.seeds[index]);
        let seed = holders.max_by_key(|seed| (seed.hash ^ random.0).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let seed = seed.unwrap();
        let opcode = wanted.split(' ').next().unwrap();
        let found = seed.module.instructions().filter(|found| {
            found.opcode().entry().is_some_and(|entry| entry.name() == opcode)
                && subject(&seed.module, *found) == wanted
        });
        (seed, random.pick(found).unwrap())
    }
}

/// The opcode, and for one with many meanings which of them: `OpDecorate BuiltIn FragCoord`.
fn subject(module: &Module, instruction: Instruction) -> String {
    const MEANINGS: [Op; 8] = [
        Op::Decorate,
        Op::MemberDecorate,
        Op::DecorateId,
        Op::ExecutionMode,
        Op::ExecutionModeId,
        Op::EntryPoint,
        Op::Variable,
        Op::ExtInst,
    ];
    let mut subject = instruction.opcode().to_string();
    if MEANINGS.contains(&instruction.opcode()) {
        let enumerants = module.operands(instruction).filter_map(|operand| match operand.value {
            OperandValue::Enumerant(kind, value) => Some((kind, kind.by_value(value)?.name())),
            _ => None,
        });
        for (_, (_, name)) in
            enumerants.enumerate().filter(|(n, (kind, _))| *n == 0 || *kind == Kind::BuiltIn)
        {
            subject.extend([" ", name]);
        }
    }
    subject
}
