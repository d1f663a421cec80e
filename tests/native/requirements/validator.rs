//! Against spirv-val: valid modules miss nothing, and what it cannot do without is never called unused.

use std::collections::HashSet;

use spirv_inspector::Module;
use spirv_inspector::requirements::{Declaration, Requirements, Status};

use super::{Subject, all_subjects, assert_none, declarations, map_in_parallel, name_of, names_with};
use crate::support::{has_programs, run};

/// The needs that spirv-val is told of by an option, and the Vulkan 1.x from which it assumes each.
const OPTIONS: [(&str, &str, Option<u8>); 5] = [
    ("VK_KHR_relaxed_block_layout", "--relax-block-layout", Some(1)),
    ("uniformBufferStandardLayout", "--uniform-buffer-standard-layout", None),
    ("scalarBlockLayout", "--scalar-block-layout", None),
    ("workgroupMemoryExplicitLayoutScalarBlockLayout", "--workgroup-scalar-block-layout", None),
    ("maintenance4", "--allow-localsizeid", Some(3)),
];

const UNIVERSAL: [&str; 2] = ["--target-env", "spv1.6"];

/// spirv-val's objection, if it has one.
fn objection(bytes: &[u8], arguments: &[&str]) -> Option<String> {
    let output = run("spirv-val", &[arguments, &["-"]].concat(), bytes);
    let message = String::from_utf8_lossy(&output.stderr);
    (!output.status.success()).then(|| message.lines().next().unwrap_or_default().into())
}

/// The lowest environment that takes the module's header, and the options for our needs.
fn arguments(module: &Module, requirements: &Requirements) -> Vec<&'static str> {
    let Some(vulkan) = &requirements.vulkan else { return UNIVERSAL.into() };
    let (environment, minor) = match module.header().version.minor {
        0 => ("vulkan1.0", 0),
        1..=3 => ("vulkan1.1", 1),
        4 => ("vulkan1.1spv1.4", 1),
        5 => ("vulkan1.2", 2),
        _ => ("vulkan1.3", 3),
    };
    let names: Vec<_> = vulkan.needs.iter().filter_map(|need| need.any_of.iter().find_map(name_of)).collect();
    let options = OPTIONS
        .iter()
        .filter(|(name, _, since)| names.contains(name) && since.is_none_or(|since| minor < since));
    ["--target-env", environment].into_iter().chain(options.map(|option| option.1)).collect()
}

fn is_lacking(requirements: &Requirements) -> bool {
    let mut bounds = requirements.spirv.highest.iter().chain([&requirements.spirv.lowest]);
    bounds.any(|bound| bound.is_violated) || !names_with(requirements, Status::Missing).is_empty()
}

fn without(module: &Module, declaration: &Declaration) -> Option<Vec<u8>> {
    let instruction = module.instruction(declaration.declared_at?)?;
    let mut words = module.words().to_vec();
    let start = instruction.byte_offset() as usize / 4;
    words.drain(start..start + instruction.word_count());
    Some(words.into_iter().flat_map(u32::to_le_bytes).collect())
}

#[derive(Default)]
struct Outcome {
    is_valid: bool,
    removals: usize,
    objections: usize,
    failures: Vec<String>,
}

impl Outcome {
    fn of(subject: &Subject) -> Self {
        let module = subject.module();
        let requirements = module.requirements();
        let mut outcome = Self::default();
        if let Some(arguments) = outcome.accepting_arguments(subject, arguments(&module, &requirements)) {
            outcome.is_valid = true;
            outcome.check_whole(subject, &requirements, &arguments);
            for declaration in declarations(&requirements) {
                outcome.check_removal(&module, declaration, &arguments);
            }
        }
        outcome.failures.iter_mut().for_each(|failure| *failure = format!("{}: {failure}", subject.name));
        outcome
    }

    /// A module that breaks some other rule of Vulkan is still held against those of SPIR-V.
    fn accepting_arguments(
        &mut self,
        subject: &Subject,
        ours: Vec<&'static str>,
    ) -> Option<Vec<&'static str>> {
        let Some(message) = objection(&subject.bytes, &ours) else { return Some(ours) };
        let lenient: Vec<_> = ours[..2].iter().copied().chain(OPTIONS.map(|option| option.1)).collect();
        if objection(&subject.bytes, &lenient).is_none() {
            self.failures.push(format!("a need is not listed: {message}"));
        }
        let Some(message) = objection(&subject.bytes, &UNIVERSAL) else { return Some(UNIVERSAL.into()) };
        if message.contains(" requires ") && !is_lacking(&subject.requirements()) {
            self.failures.push(format!("we miss nothing: {message}"));
        }
        None
    }

    fn check_whole(&mut self, subject: &Subject, requirements: &Requirements, arguments: &[&str]) {
        if is_lacking(requirements) {
            let missing = names_with(requirements, Status::Missing);
            self.failures.push(format!("valid, but misses {missing:?} or {:?}", requirements.spirv));
        }
        if arguments.len() > 2 && objection(&subject.bytes, &arguments[..2]).is_none() {
            self.failures.push(format!("valid without {:?}", &arguments[2..]));
        }
    }

    fn check_removal(&mut self, module: &Module, removed: &Declaration, arguments: &[&str]) {
        let Some(bytes) = without(module, removed) else { return };
        let after = Module::from_bytes(&bytes).unwrap().requirements();
        let list = if removed.name.starts_with("SPV_") { &after.extensions } else { &after.capabilities };
        let is_missed = list.iter().any(|it| it.status == Status::Missing);
        let objection = objection(&bytes, arguments);
        self.removals += 1;
        self.objections += usize::from(objection.is_some());
        // We hold a shader to Vulkan's rules, so only under those must spirv-val object whenever we do.
        let agrees = if objection.is_some() { is_missed } else { !is_missed || arguments == UNIVERSAL };
        if !agrees || (removed.status == Status::Unused && is_missed) {
            let (name, status, missing) =
                (&removed.name, removed.status, names_with(&after, Status::Missing));
            self.failures.push(format!(
                "without {name} ({status:?}) we miss {missing:?}, and spirv-val says {objection:?}"
            ));
        }
    }
}

fn sweep(subjects: &[Subject]) {
    if !has_programs(&["spirv-val"]) {
        return;
    }
    let outcomes = map_in_parallel(subjects, Outcome::of);
    let total = |count: fn(&Outcome) -> usize| outcomes.iter().map(count).sum::<usize>();
    let (valid, objections) = (total(|it| it.is_valid.into()), total(|it| it.objections));
    eprintln!(
        "{valid} of {} valid, {} removals, {objections} objections",
        outcomes.len(),
        total(|it| it.removals)
    );
    assert_none(&outcomes.into_iter().flat_map(|outcome| outcome.failures).collect::<Vec<_>>());
    assert!(valid * 2 > subjects.len() && objections >= valid, "the sweep tried too little");
}

#[test]
fn spirv_val_agrees_on_one_module_of_each_kind() {
    let mut kinds = HashSet::new();
    let mut subjects = all_subjects();
    subjects.retain(|subject| {
        let module = subject.module();
        let requirements = module.requirements();
        let statuses: Vec<_> =
            declarations(&requirements).map(|it| format!("{} {:?}", it.name, it.status)).collect();
        kinds.insert((arguments(&module, &requirements), statuses))
    });
    sweep(&subjects);
}

#[test]
#[ignore = "runs spirv-val some thousands of times"]
fn spirv_val_agrees_on_every_module() {
    sweep(&all_subjects());
}
