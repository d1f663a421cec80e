//! `pipeline`: where the stages disagree.

use std::path::PathBuf;

use spirv_inspector::pipeline::{Pipeline, PipelineDiagnostic};

use crate::arguments::Reporting;
use crate::finding::{Finding, Subject};
use crate::outcome::{CheckedModule, Outcome};
use crate::{Result, Status, files};

pub fn run(paths: &[PathBuf], reporting: &Reporting) -> Result<Status> {
    let (mut outcome, mut origins, mut modules) = (Outcome::default(), Vec::new(), Vec::new());
    for input in files::list(paths) {
        // Without one of its stages, the findings would be about another pipeline.
        let found = input.open()?;
        outcome.passed_over += usize::from(found.is_empty());
        for (origin, module) in found {
            origins.push(origin);
            modules.push(module);
        }
    }
    let pipeline = Pipeline::new(&modules, &[])?;
    let subjects: Vec<_> =
        origins.iter().zip(&modules).map(|(origin, module)| Subject { origin, module }).collect();
    outcome.diagnostics = pipeline.diagnostics.iter().filter_map(|found| finding(found, &subjects)).collect();
    outcome.modules = origins.into_iter().map(|origin| CheckedModule { origin, verdict: None }).collect();
    // The outcome has the same findings, with their files.
    let mut layout = serde_json::to_value(&pipeline)?;
    layout.as_object_mut().map(|fields| fields.remove("diagnostics"));
    outcome.report(reporting, layout)
}

/// It stands on the last stage that has a part in it, and the others are its notes.
fn finding(found: &PipelineDiagnostic, subjects: &[Subject]) -> Option<Finding> {
    let mut diagnostic = found.diagnostic.clone();
    let Some((last, others)) = found.sites.split_last() else {
        return Some(subjects.first()?.finding(diagnostic));
    };
    (diagnostic.instruction, diagnostic.byte_offset) = (Some(last.instruction), None);
    let mut finding = subjects[last.module].finding(diagnostic);
    let notes = others
        .iter()
        .map(|site| subjects[site.module].note(site.instruction, format!("The other side is {}", site.name)));
    finding.related.extend(notes);
    Some(finding)
}
