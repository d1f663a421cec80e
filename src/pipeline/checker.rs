//! Gathers what is found wrong with a pipeline.

use crate::diagnostic::Rule;
use crate::diagnostic::rules::pipeline as rules;
use serde::Serialize;

use super::shape::Budget;
use super::stage::{PipelineSite, Stage};
use super::topology::rivals;
use crate::diagnostic::{Diagnostic, Severity};
use crate::limits;

/// A finding about a pipeline. Its byte offset and instruction are those of its first site.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PipelineDiagnostic {
    /// What is wrong.
    #[serde(flatten)]
    pub diagnostic: Diagnostic,
    /// The sides that disagree, in the order of the stages.
    #[serde(rename = "places")]
    #[cfg_attr(target_family = "wasm", tsify(type = "PipelinePlace[]"))]
    pub sites: Vec<PipelineSite>,
}

pub(super) use PipelineDiagnostic as Finding;

impl Finding {
    pub(super) fn new(rule: &'static Rule, message: String, sites: impl Into<Vec<PipelineSite>>) -> Self {
        Self { diagnostic: Diagnostic::new(rule, message), sites: sites.into() }
    }

    /// An error only if it is certain from the modules alone.
    pub(super) fn graded(
        is_certain: bool,
        rule: &'static Rule,
        message: String,
        sites: impl Into<Vec<PipelineSite>>,
    ) -> Self {
        let severity = if is_certain { rule.severity } else { Severity::Warning };
        Self { diagnostic: Diagnostic { severity, ..Diagnostic::new(rule, message) }, sites: sites.into() }
    }

    pub(super) fn is_error(&self) -> bool {
        self.diagnostic.severity == Severity::Error
    }
}

/// What the checks share. Each file adds its own.
pub(super) struct Checker<'a> {
    pub budget: Budget,
    /// A stage writes a wider vector than the next reads.
    pub needs_maintenance4: bool,
    stages: &'a [Stage<'a>],
    has_rivals: bool,
    errors: Vec<Finding>,
    warnings: Vec<Finding>,
    has_unlisted: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn new(stages: &'a [Stage<'a>]) -> Self {
        Self {
            budget: Budget::new(),
            needs_maintenance4: false,
            stages,
            has_rivals: rivals(stages).is_some(),
            errors: Vec::new(),
            warnings: Vec::new(),
            has_unlisted: false,
        }
    }

    /// An error becomes a warning if its stages are damaged, or perhaps not meant for each other.
    /// Returns whether it is still an error.
    pub(super) fn add(&mut self, mut finding: Finding) -> bool {
        let is_in_doubt = |site: &PipelineSite| {
            let stage = &self.stages[site.stage];
            stage.source.is_damaged || self.has_rivals && stage.kind.is_graphics()
        };
        if finding.sites.iter().any(is_in_doubt) {
            finding.diagnostic.severity = Severity::Warning;
        }
        if let Some(site) = finding.sites.first()
            && let Some(instruction) = self.stages[site.stage].module().instruction(site.instruction)
        {
            finding.diagnostic = finding.diagnostic.at(instruction);
        }
        let is_error = finding.is_error();
        let list = if is_error { &mut self.errors } else { &mut self.warnings };
        if list.len() < limits::LISTED_FAULTS {
            list.push(finding);
        } else {
            self.has_unlisted = true;
        }
        is_error
    }

    pub(super) fn finish(mut self) -> Vec<Finding> {
        if self.has_unlisted || self.budget.has_refused() {
            let message = "The pipeline is too large to be checked in full: there may be more problems.";
            self.warnings.push(Finding::new(&rules::PIPELINE_TOO_LARGE, message.into(), []));
        }
        self.errors.append(&mut self.warnings);
        self.errors
    }
}

/// A name from a module, cut to fit in a sentence.
pub(super) fn shortened(name: &str) -> String {
    match name.char_indices().nth(limits::PIPELINE_NAME_CHARACTERS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}
