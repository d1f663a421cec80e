//! The validator beside spirv-val, on real modules and on valid ones with one change.
//!
//! `TRIALS` sets the number of mutants and `SEED` which ones. `SUBJECT` keeps to the instructions whose
//! name holds one of its comma-separated parts, and `FILTER` to the printed lines that hold it.
#![cfg(not(target_arch = "wasm32"))]

mod built_ins;
mod mutate;
mod oracle;
mod random;
mod reports;
mod seeds;
#[allow(dead_code, reason = "the native tests use the rest")]
#[path = "../native/support.rs"]
mod support;
mod tally;

use std::path::{Path, PathBuf};
use std::{env, fs, panic};

use spirv_inspector::{Diagnostic, Module, ValidateOptions};

use oracle::{Oracle, Question};
use random::{Random, hash};
use seeds::{ENVIRONMENTS, Seeds};
use tally::Tally;

const QUICK_TRIALS: usize = 3000;
/// How many mutants are in memory at once.
const BATCH: usize = 5000;

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn sample_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("test-results").join(name)
}

fn findings(asked: &Question) -> Vec<Diagnostic> {
    let bytes = bytemuck::cast_slice(asked.words);
    let mut options = ValidateOptions::default();
    options.environment = asked.environment.parse().ok();
    let found = panic::catch_unwind(|| Module::from_bytes(bytes).unwrap().validate(&options).diagnostics);
    found.unwrap_or_else(|_| {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("panic.spv");
        fs::write(&path, bytes).unwrap();
        panic!("{} panics for {}", path.display(), asked.environment)
    })
}

fn compare(oracle: &mut Oracle, tally: &mut Tally, questions: &[Question], origins: &[String]) {
    for ((asked, theirs), origin) in questions.iter().zip(oracle.ask(questions)).zip(origins) {
        let errors: Vec<_> = findings(asked).into_iter().filter(Diagnostic::is_error).collect();
        tally.add(asked, origin, theirs.as_deref(), &errors);
    }
}

#[test]
fn real_modules_get_the_same_verdict() {
    if !support::has_programs(&["spirv-val"]) {
        return;
    }
    let usual = ["vulkan1.1", "vulkan1.4", "spv1.6", "opencl2.2", "opengl4.5"];
    let environments: &[&str] = if setting("TRIALS").is_empty() { &usual } else { &ENVIRONMENTS };
    let (modules, mut tally) = (seeds::modules(), Tally::default());
    let pairs = modules.iter().flat_map(|(path, module)| {
        let words = module.words();
        environments
            .iter()
            .map(move |environment| (Question { words, environment }, path.display().to_string()))
    });
    let (questions, origins): (Vec<_>, Vec<_>) = pairs.unzip();
    compare(&mut Oracle::open(), &mut tally, &questions, &origins);
    tally.print(&setting("FILTER"), &sample_folder("real-modules"));
    assert_eq!(tally.disagreeing_verdicts(), 0);
}

#[test]
fn mutants_get_the_same_verdict() {
    if !support::has_programs(&["spirv-val"]) {
        return;
    }
    let (mut oracle, mut tally) = (Oracle::open(), Tally::default());
    let seeds = Seeds::load(&mut oracle);
    let (wanted, run) = (setting("SUBJECT"), setting("SEED"));
    let subjects: Vec<_> =
        seeds.subjects().filter(|name| wanted.split(',').any(|part| name.contains(part))).collect();
    assert!(!subjects.is_empty(), "no seed has {wanted}");

    // Every subject has its turn in each round, so rare instructions count as much as common ones.
    let turns = (0_u32..).flat_map(|round| subjects.iter().map(move |subject| (round, subject)));
    let mutants = turns.filter_map(|turn| {
        let mut random = Random(hash((&run, turn)));
        let (seed, target) = seeds.pick(turn.1, &mut random);
        let (words, change) = mutate::mutate(&seed.module, target, &mut random)?;
        let origin = format!("{change} at #{} {} of {}", target.index(), turn.1, seed.name);
        Some(((words, seed.pick_environment(&mut random)), origin))
    });
    let mut mutants = mutants.take(setting("TRIALS").parse().unwrap_or(QUICK_TRIALS)).peekable();
    while mutants.peek().is_some() {
        let (batch, origins): (Vec<_>, Vec<_>) = mutants.by_ref().take(BATCH).unzip();
        let questions: Vec<_> =
            batch.iter().map(|(words, environment)| Question { words, environment }).collect();
        compare(&mut oracle, &mut tally, &questions, &origins);
    }

    tally.print(&setting("FILTER"), &sample_folder("mutants"));
    let figures = tally.figures();
    assert!(figures.rejections_found >= 0.995);
    assert!(figures.messages_found >= 0.98);
    assert!(figures.false_errors <= 0.005);
    assert!(figures.with_few_errors >= 0.85);
}
