//! spirv-val's verdicts, asked for a folder at a time and kept on disk.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::{env, iter};

use crate::random::hash;

/// A module, and the environment to judge it for.
pub struct Question<'a> {
    pub words: &'a [u32],
    pub environment: &'static str,
}

pub struct Oracle {
    /// The first line of the message by the question's hash. It is empty for a valid module.
    verdicts: HashMap<u64, String>,
    log: File,
}

impl Oracle {
    pub fn open() -> Self {
        let version = Command::new("spirv-val").arg("--version").output().unwrap().stdout;
        let folder = cache_folder();
        fs::create_dir_all(&folder).unwrap();
        let path = folder.join(format!("verdicts-{:016x}.tsv", hash(version)));
        let log = File::options().create(true).append(true).open(&path).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        let rows = text.lines().filter_map(|line| line.split_once('\t'));
        let verdicts = rows.filter_map(|(key, message)| Some((key.parse().ok()?, message.into()))).collect();
        Self { verdicts, log }
    }

    /// For each question, why spirv-val rejects the module, if it does.
    pub fn ask(&mut self, questions: &[Question]) -> Vec<Option<String>> {
        // A module that is asked about for many environments is hashed once.
        let runs = questions.chunk_by(|a, b| std::ptr::eq(a.words, b.words));
        let keys = runs.flat_map(|run| {
            let content = hash(run[0].words);
            run.iter().map(move |asked| hash((content, asked.environment)))
        });
        let keys: Vec<u64> = keys.collect();
        let mut open: BTreeMap<&str, Vec<(u64, &[u32])>> = BTreeMap::new();
        for (asked, key) in iter::zip(questions, &keys).filter(|(_, key)| !self.verdicts.contains_key(key)) {
            open.entry(asked.environment).or_default().push((*key, asked.words));
        }
        for (environment, modules) in open {
            let verdicts = judge(environment, &modules);
            let rows: String = verdicts.iter().map(|(key, message)| format!("{key}\t{message}\n")).collect();
            // One write, so that runs side by side do not mix their rows.
            self.log.write_all(rows.as_bytes()).unwrap();
            self.verdicts.extend(verdicts);
        }
        keys.iter()
            .map(|key| Some(self.verdicts[key].clone()).filter(|message| !message.is_empty()))
            .collect()
    }
}

/// The message for a module on which spirv-val dies, and so has no verdict.
pub const CRASHED: &str = "spirv-val crashed";

fn judge(environment: &str, modules: &[(u64, &[u32])]) -> HashMap<u64, String> {
    let folder = tempfile::tempdir().unwrap();
    for (key, words) in modules {
        fs::write(folder.path().join(format!("{key}.spv")), bytemuck::cast_slice(words)).unwrap();
    }
    let output =
        Command::new("spirv-val").args(["--target-env", environment]).arg(folder.path()).output().unwrap();
    if output.status.code().is_none() {
        return match modules {
            [(key, _)] => HashMap::from([(*key, CRASHED.into())]),
            _ => {
                modules.chunks(modules.len().div_ceil(8)).flat_map(|part| judge(environment, part)).collect()
            }
        };
    }
    let prefix = format!("error: {}/", folder.path().display());
    let stderr = String::from_utf8_lossy(&output.stderr);
    let mut verdicts: HashMap<u64, String> = modules.iter().map(|(key, _)| (*key, String::new())).collect();
    // The last insertion stays, and the first message is wanted.
    for line in stderr.lines().rev().filter_map(|line| line.strip_prefix(&prefix)) {
        let (key, rest) = line.split_once(".spv:").unwrap();
        let message = rest.split_once(": ").map_or(rest, |(_, message)| message);
        verdicts.insert(key.parse().unwrap(), format!("{} ", message.trim()));
    }
    assert_eq!(output.status.success(), verdicts.values().all(String::is_empty), "{stderr}");
    verdicts
}

/// The same folder as `CACHE` in tools/lib/paths.ts.
fn cache_folder() -> PathBuf {
    let variable = |name| env::var_os(name).map(PathBuf::from);
    let shared_by_programs = || variable("XDG_CACHE_HOME").unwrap_or(env::home_dir().unwrap().join(".cache"));
    variable("SPIRV_INSPECTOR_CACHE").unwrap_or_else(|| shared_by_programs().join("spirv-inspector"))
}
