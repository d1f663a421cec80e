mod bounds;
pub mod c_code;
mod cases;
mod coverage;
mod device;
mod driver;
mod rules;
mod samples;
mod validator;
mod verdicts;

use std::{fs, thread};

use spirv_inspector::Module;
use spirv_inspector::requirements::{Alternative, Declaration, Requirements, Status};

use crate::support::shared_modules;

/// A binary with a name to report it by.
#[derive(Clone)]
struct Subject {
    name: String,
    bytes: Vec<u8>,
}

impl Subject {
    fn module(&self) -> Module {
        Module::from_bytes(&self.bytes).unwrap()
    }

    fn requirements(&self) -> Requirements {
        self.module().requirements()
    }
}

/// Our own samples, and the shared corpus and cases.
fn all_subjects() -> Vec<Subject> {
    let paths = ["corpus", "cases"].into_iter().flat_map(shared_modules);
    let shared =
        paths.map(|path| Subject { name: path.display().to_string(), bytes: fs::read(path).unwrap() });
    samples::all().iter().map(|sample| sample.subject.clone()).chain(shared).collect()
}

fn declarations(requirements: &Requirements) -> impl Iterator<Item = &Declaration> {
    requirements.capabilities.iter().chain(&requirements.extensions)
}

fn names_with(requirements: &Requirements, status: Status) -> Vec<&str> {
    declarations(requirements).filter(|it| it.status == status).map(|it| &*it.name).collect()
}

/// What a person would look up in a device's description. A bare version has no such name.
fn name_of(alternative: &Alternative) -> Option<&'static str> {
    alternative.flag.or(alternative.feature).or(alternative.property).or(alternative.extension)
}

/// For work that waits on other programs.
fn map_in_parallel<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let chunks = items.chunks(items.len().div_ceil(threads).max(1));
        let workers: Vec<_> =
            chunks.map(|chunk| scope.spawn(|| chunk.iter().map(&work).collect::<Vec<_>>())).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}

#[track_caller]
fn assert_none(failures: &[String]) {
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}
