//! Counts agreements, and groups the disagreements so that each can be looked into.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use spirv_inspector::Diagnostic;

use crate::oracle::{CRASHED, Question};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Disagreement {
    /// spirv-val rejects the module, and we find no error.
    Missed,
    /// spirv-val accepts the module, and we find an error.
    False,
    /// We find more than three errors.
    Cascade,
    /// None of our errors has the VUID that spirv-val gives.
    Vuid,
}

#[derive(Default)]
struct Group {
    count: usize,
    /// The smallest module of the group, and what is known of it.
    sample: Vec<u32>,
    description: String,
}

#[derive(Default)]
pub struct Tally {
    accepted: usize,
    rejected: usize,
    crashed: usize,
    messages: BTreeSet<String>,
    groups: BTreeMap<(Disagreement, String), Group>,
}

/// Shares from 0 to 1.
pub struct Figures {
    pub rejections_found: f64,
    /// A message counts only if every module that has it is found.
    pub messages_found: f64,
    pub false_errors: f64,
    pub with_few_errors: f64,
}

impl Tally {
    pub fn add(&mut self, asked: &Question, origin: &str, theirs: Option<&str>, errors: &[Diagnostic]) {
        if theirs.is_some_and(|message| message.starts_with(CRASHED) || message.starts_with("Internal error"))
        {
            self.crashed += 1;
            return;
        }
        let (disagreement, key) = match (theirs, errors) {
            (None, _) => {
                self.accepted += 1;
                let Some(first) = errors.first() else { return };
                (Disagreement::False, format!("{}: {}", first.code, normalize(&first.message)))
            }
            (Some(message), _) => {
                self.rejected += 1;
                let key = normalize(message);
                self.messages.insert(key.clone());
                let vuid = message.strip_prefix("[VUID").and(message[1..].split(']').next());
                match errors {
                    [] => (Disagreement::Missed, key),
                    [_, _, _, fourth, ..] => (Disagreement::Cascade, fourth.code.to_string()),
                    _ if vuid.is_some() && errors.iter().all(|error| error.vuid.as_deref() != vuid) => {
                        (Disagreement::Vuid, key)
                    }
                    _ => return,
                }
            }
        };
        let group = self.groups.entry((disagreement, key)).or_default();
        group.count += 1;
        if group.sample.is_empty() || asked.words.len() < group.sample.len() {
            group.sample = asked.words.to_vec();
            group.description = format!("{}, {origin}", asked.environment);
        }
    }

    pub fn disagreeing_verdicts(&self) -> usize {
        self.count(Disagreement::Missed) + self.count(Disagreement::False)
    }

    fn groups_of(&self, wanted: Disagreement) -> impl Iterator<Item = (&String, &Group)> {
        self.groups.iter().filter(move |((kind, _), _)| *kind == wanted).map(|((_, key), group)| (key, group))
    }

    fn count(&self, wanted: Disagreement) -> usize {
        self.groups_of(wanted).map(|(_, group)| group.count).sum()
    }

    pub fn figures(&self) -> Figures {
        let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
        let found = self.rejected - self.count(Disagreement::Missed);
        Figures {
            rejections_found: share(found, self.rejected),
            messages_found: 1.0 - share(self.groups_of(Disagreement::Missed).count(), self.messages.len()),
            false_errors: share(self.count(Disagreement::False), self.accepted),
            with_few_errors: 1.0 - share(self.count(Disagreement::Cascade), found),
        }
    }

    /// Prints the groups whose line holds `filter`, and writes a sample of each into `folder`.
    pub fn print(&self, filter: &str, folder: &Path) {
        _ = fs::remove_dir_all(folder);
        fs::create_dir_all(folder).unwrap();
        for kind in [Disagreement::Vuid, Disagreement::Cascade, Disagreement::False, Disagreement::Missed] {
            let mut groups: Vec<_> = self.groups_of(kind).collect();
            groups.sort_by_key(|(_, group)| Reverse(group.count));
            for (number, (key, Group { count, sample, description })) in groups.into_iter().enumerate() {
                let name = format!("{kind:?}-{number}").to_lowercase();
                fs::write(folder.join(format!("{name}.spv")), bytemuck::cast_slice(sample)).unwrap();
                let line = format!("{name} x{count} {key} ({description})");
                if line.contains(filter) {
                    println!("{line}");
                }
            }
        }
        let Self { accepted, rejected, crashed, .. } = self;
        let Figures { rejections_found, messages_found, false_errors, with_few_errors } = self.figures();
        println!("Samples are in {}", folder.display());
        println!("spirv-val accepts {accepted}, rejects {rejected} and fails on {crashed}");
        println!("{:.2}% of its rejections found", rejections_found * 100.0);
        println!("{:.2}% of its {} messages always found", messages_found * 100.0, self.messages.len());
        println!("{:.2}% of those that it accepts have an error", false_errors * 100.0);
        println!("{:.2}% of those found have three errors at most", with_few_errors * 100.0);
    }
}

/// A message without its ids, numbers and opcodes.
fn normalize(message: &str) -> String {
    let words = message.split_whitespace().map(|word| match word {
        _ if word.starts_with("[VUID") => word,
        _ if word.contains('%') || word.contains(|letter: char| letter.is_ascii_digit()) => "_",
        _ if word.strip_prefix("Op").is_some_and(|rest| rest.starts_with(char::is_uppercase)) => "Op_",
        _ => word,
    });
    words.collect::<Vec<_>>().join(" ")
}
