//! The warnings that a project has accepted.

use std::collections::BTreeMap;
use std::fs;
use std::path::{self, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files::{Failure, read_json};
use crate::finding::Finding;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<Warning> {
    version: u32,
    warnings: Vec<Warning>,
}

/// What a warning is known by. It has no id, index, offset or line number, which change with any edit.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Warning {
    /// From the baseline's folder, if the file is in there.
    path: String,
    code: String,
    function: Option<String>,
    /// The text of its source line, or else the words of its message.
    text: String,
}

pub struct Baseline {
    folder: PathBuf,
    /// How many times each warning may still come.
    counts: BTreeMap<Warning, usize>,
}

impl Baseline {
    fn new(path: &Path, warnings: Vec<Warning>) -> Self {
        let mut counts = BTreeMap::new();
        for warning in warnings {
            *counts.entry(warning).or_default() += 1;
        }
        Self { folder: folder_of(path), counts }
    }

    pub fn read(path: &Path) -> Result<Self, Failure> {
        let stored: serde_json::Value = read_json(path, "a baseline")?;
        if let Some(version) = stored.get("version").filter(|version| **version != VERSION) {
            return Err(Failure::new(
                path,
                format!("The baseline has version {version}, and this program reads version {VERSION}"),
            ));
        }
        let stored = Stored::deserialize(stored)
            .map_err(|error| Failure::new(path, format!("This is not a baseline: {error}")))?;
        Ok(Self::new(path, stored.warnings))
    }

    pub fn write<'f>(path: &Path, findings: impl Iterator<Item = &'f Finding>) -> Result<Self, Failure> {
        let folder = folder_of(path);
        let mut stored = Stored {
            version: VERSION,
            warnings: Vec::from_iter(findings.map(|found| Warning::of(found, &folder))),
        };
        stored.warnings.sort();
        let text = serde_json::to_string_pretty(&stored).map_err(|error| Failure::new(path, error))?;
        fs::write(path, text + "\n").map_err(|error| Failure::new(path, error))?;
        Ok(Self::new(path, stored.warnings))
    }

    /// Whether a finding is accepted. One more of the same than the file lists is not.
    pub fn take(&mut self, finding: &Finding) -> bool {
        let count = self.counts.get_mut(&Warning::of(finding, &self.folder)).filter(|count| **count > 0);
        count.map(|count| *count -= 1).is_some()
    }
}

/// The real path of the folder that holds a file.
fn folder_of(file: &Path) -> PathBuf {
    let folder = path::absolute(file).ok().and_then(|file| file.parent()?.canonicalize().ok());
    folder.unwrap_or_default()
}

impl Warning {
    fn of(finding: &Finding, folder: &Path) -> Self {
        let given = Path::new(&finding.location.origin.path);
        let real = folder_of(given).join(given.file_name().unwrap_or_default());
        let path = real.strip_prefix(folder).unwrap_or(given.strip_prefix(".").unwrap_or(given));
        Self {
            path: path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/"),
            code: finding.code.into(),
            function: finding.function.clone(),
            text: finding.source_line.clone().unwrap_or_else(|| without_ids(&finding.message)),
        }
    }
}

/// Leaves out numbers, and the names of ids, which are often made of numbers.
fn without_ids(message: &str) -> String {
    let words = message
        .split(' ')
        .filter(|word| !word.contains(|letter: char| letter == '%' || letter.is_ascii_digit()));
    words.collect::<Vec<_>>().join(" ")
}
