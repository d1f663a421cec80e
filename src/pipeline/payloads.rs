//! What stages hand over by other means than inputs and outputs: task and ray payloads.

use super::checker::{Checker, Finding};
use super::shape::{Budget, TypeIn};
use super::stage::{Stage, StageKind, of_kind};
use crate::diagnostic::rules::pipeline as rules;
use crate::grammar::StorageClass;
use crate::reflect::Payload;

/// The hit attribute that a triangle gives: two barycentric coordinates.
const BARYCENTRICS_BYTES: u64 = 8;

#[derive(Clone, Copy)]
struct Declared<'a> {
    stage: &'a Stage<'a>,
    payload: &'a Payload,
    content: TypeIn<'a>,
}

impl Declared<'_> {
    fn is_used(self, budget: &mut Budget) -> bool {
        let uses = &self.stage.entry_point.uses;
        budget.spend(uses.len() as u32).is_some() && uses.iter().any(|used| used.id == self.payload.id)
    }

    fn describe(self) -> String {
        let Payload { id, type_id, size, .. } = *self.payload;
        let size = size.map(|bytes| format!(", {bytes} bytes")).unwrap_or_default();
        format!(
            "`{}` ({}{size})",
            self.stage.source.variable_name(id),
            self.stage.module().type_name(type_id)
        )
    }
}

fn declared<'a>(stages: &'a [Stage<'a>], storage_class: StorageClass) -> Vec<Declared<'a>> {
    let all = stages.iter().flat_map(|stage| {
        stage.entry_point.payloads.iter().map(move |payload| Declared {
            stage,
            payload,
            content: stage.type_in(payload.type_id).unwrapped(),
        })
    });
    all.filter(|found| found.payload.storage_class == storage_class).collect()
}

impl Checker<'_> {
    pub(super) fn check_payloads(&mut self, stages: &[Stage]) {
        use StorageClass as S;
        let (tasks, meshes) = (of_kind(stages, StageKind::Task), of_kind(stages, StageKind::Mesh));
        let (sent, taken) = [tasks, meshes].map(|stages| declared(stages, S::TaskPayloadWorkgroupEXT)).into();
        if sent.is_empty() {
            taken.iter().for_each(|&payload| self.report_no_task_payload(tasks.first(), payload));
        }
        self.compare_payloads("task payload", &sent, &taken);

        for (what, outgoing, incoming) in [
            ("ray payload", S::RayPayloadKHR, S::IncomingRayPayloadKHR),
            ("callable data", S::CallableDataKHR, S::IncomingCallableDataKHR),
        ] {
            self.compare_payloads(what, &declared(stages, outgoing), &declared(stages, incoming));
        }

        let (reported, mut taken): (Vec<_>, Vec<_>) = declared(stages, S::HitAttributeKHR)
            .into_iter()
            .partition(|found| found.stage.kind == StageKind::Intersection);
        taken.retain(|found| found.payload.size != Some(BARYCENTRICS_BYTES));
        self.compare_payloads("hit attribute", &reported, &taken);
    }

    fn report_no_task_payload(&mut self, task: Option<&Stage>, taken: Declared) {
        let (reader, text) = (taken.stage.site(taken.payload.id), taken.describe());
        let takes = format!("The mesh stage takes the task payload {text}, but");
        self.add(match task {
            Some(task) => {
                let message = format!("{takes} the task stage declares none.");
                Finding::new(&rules::INPUT_NOT_WRITTEN, message, [task.own_site(), reader])
            }
            None => Finding::new(&rules::MISSING_STAGE, format!("{takes} there is no task stage."), [reader]),
        });
    }

    /// Only the shader binding table says which ray stage gets which payload, so there a mismatch
    /// is never certain.
    fn compare_payloads(&mut self, what: &str, sent: &[Declared], taken: &[Declared]) {
        let Some(first) = sent.first() else { return };
        for &theirs in taken {
            let fits = |ours: &Declared| ours.content.is_equivalent(theirs.content, &mut self.budget);
            let is_task_payload = theirs.stage.kind == StageKind::Mesh;
            if sent.iter().any(fits) || !is_task_payload && !theirs.is_used(&mut self.budget) {
                continue;
            }
            let others = if sent.len() > 1 { ", and so does every other that is sent" } else { "" };
            let message = format!(
                "The {} takes the {what} {}, but the {} sends {}, which has another type{others}.",
                theirs.stage,
                theirs.describe(),
                first.stage,
                first.describe()
            );
            let sites = [first, &theirs].map(|found| found.stage.site(found.payload.id));
            self.add(Finding::graded(is_task_payload, &rules::PAYLOAD_MISMATCH, message, sites));
        }
    }
}
