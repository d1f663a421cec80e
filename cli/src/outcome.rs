//! What `check` or `pipeline` has found: the levels that the options give it, and the exit status.

use serde::Serialize;
use spirv_inspector::Severity;

use crate::arguments::{Format, Reporting};
use crate::baseline::Baseline;
use crate::files::{Failure, Origin};
use crate::finding::Finding;
use crate::{Result, Status, formats, output};

/// What `--format json` prints.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub modules: Vec<CheckedModule>,
    pub diagnostics: Vec<Finding>,
    pub failures: Vec<Failure>,
    /// The files in folders that hold no module.
    pub passed_over: usize,
    /// The warnings that the baseline has accepted.
    pub accepted: usize,
}

#[derive(Serialize)]
pub struct CheckedModule {
    #[serde(flatten)]
    pub origin: Origin,
    /// `pipeline` does not validate.
    #[serde(flatten)]
    pub verdict: Option<Verdict>,
}

#[derive(Serialize)]
pub struct Verdict {
    pub valid: bool,
    pub environment: &'static str,
    pub unchecked: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Versioned<'o, More> {
    schema_version: u32,
    #[serde(flatten)]
    outcome: &'o Outcome,
    #[serde(flatten)]
    more: More,
}

impl Outcome {
    pub fn append(&mut self, other: Self) {
        self.modules.extend(other.modules);
        self.diagnostics.extend(other.diagnostics);
        self.failures.extend(other.failures);
        self.passed_over += other.passed_over;
    }

    /// Prints it. `more` has further fields for JSON.
    pub fn report(mut self, options: &Reporting, more: impl Serialize) -> Result<Status> {
        if self.modules.is_empty() && self.failures.is_empty() {
            return Err(format!(
                "There is no SPIR-V module among {}",
                output::counted(self.passed_over, "file")
            )
            .into());
        }
        self.set_levels(options)?;
        self.failures.iter().for_each(|failure| output::complain(&failure.to_string()));
        match options.format {
            Format::Text => output::styled(|out| formats::text::write(out, &self))?,
            Format::Json => output::json(&Versioned { schema_version: 1, outcome: &self, more })?,
            Format::Sarif => output::json(&formats::sarif::log(&self))?,
        }
        let denies_warnings = options.deny_warnings || options.baseline.is_some();
        Ok(match self.diagnostics.iter().any(|finding| denies_warnings || finding.is_error()) {
            _ if !self.failures.is_empty() => Status::Failed,
            true => Status::Findings,
            false => Status::Clean,
        })
    }

    fn set_levels(&mut self, options: &Reporting) -> Result<()> {
        let is_among = |codes: &[String], finding: &Finding| codes.iter().any(|code| code == finding.code);
        self.diagnostics
            .retain(|finding| !is_among(&options.allow, finding) || is_among(&options.deny, finding));
        for finding in self.diagnostics.iter_mut().filter(|finding| is_among(&options.deny, finding)) {
            finding.severity = Severity::Error;
        }
        let mut baseline = match (&options.baseline, &options.write_baseline) {
            (Some(path), _) => Baseline::read(path)?,
            (_, Some(path)) => {
                Baseline::write(path, self.diagnostics.iter().filter(|finding| !finding.is_error()))?
            }
            _ => return Ok(()),
        };
        let count = self.diagnostics.len();
        self.diagnostics.retain(|finding| finding.is_error() || !baseline.take(finding));
        self.accepted = count - self.diagnostics.len();
        Ok(())
    }
}
