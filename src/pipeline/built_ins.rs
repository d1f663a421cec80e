//! The built-ins that one stage hands to the next (Vulkan, "Built-In Variables").

use super::checker::{Checker, Finding};
use super::stage::{Stage, StageKind};
use crate::diagnostic::rules::pipeline as rules;
use crate::grammar::BuiltIn;
use crate::reflect::StageVariable;

const PER_VERTEX: [BuiltIn; 4] =
    [BuiltIn::Position, BuiltIn::PointSize, BuiltIn::ClipDistance, BuiltIn::CullDistance];

/// The inputs of `consumer` that have no value unless `producer` writes them.
fn handed_on(producer: StageKind, consumer: StageKind) -> &'static [BuiltIn] {
    match (producer, consumer) {
        (StageKind::Geometry | StageKind::Mesh, StageKind::Fragment) => {
            &[BuiltIn::ClipDistance, BuiltIn::CullDistance, BuiltIn::PrimitiveId]
        }
        (_, StageKind::Fragment) => &[BuiltIn::ClipDistance, BuiltIn::CullDistance],
        _ => &PER_VERTEX,
    }
}

fn find(variables: &[StageVariable], built_in: BuiltIn) -> Option<&StageVariable> {
    variables.iter().find(|variable| variable.built_in == Some(built_in))
}

impl Checker<'_> {
    /// Only those that are read count, since glslang declares all of `gl_PerVertex` in every stage.
    pub(super) fn match_built_ins(&mut self, producer: &Stage, consumer: &Stage) {
        let outputs = &producer.entry_point.outputs;
        if self.budget.spend(outputs.len() as u32).is_none() {
            return;
        }
        for &built_in in handed_on(producer.kind, consumer.kind) {
            let Some(input) = find(&consumer.entry_point.inputs, built_in).filter(|it| it.used) else {
                continue;
            };
            let reader = consumer.named_site(input.id, built_in.to_string());
            let reads = format!("The {consumer} reads the built-in {built_in}, but the {producer}");
            // A fragment stage's built-ins need no match, but PrimitiveId has a rule of its own.
            let must_be_stored = built_in == BuiltIn::PrimitiveId;
            match find(outputs, built_in) {
                Some(output) if producer.stores(output) => {}
                Some(output) => {
                    let message = format!("{reads} never stores to it, so the value is undefined.");
                    let sites = [producer.named_site(output.id, built_in.to_string()), reader];
                    self.add(Finding::graded(must_be_stored, &rules::OUTPUT_NEVER_STORED, message, sites));
                }
                None => {
                    let is_error = must_be_stored || consumer.kind != StageKind::Fragment;
                    let message = format!("{reads} has no such output.");
                    self.add(Finding::graded(
                        is_error,
                        &rules::INPUT_NOT_WRITTEN,
                        message,
                        [producer.own_site(), reader],
                    ));
                }
            }
        }
    }
}
