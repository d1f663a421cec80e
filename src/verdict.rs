//! Joins a module's validity to its requirements, so that nothing says that a faulty module runs.

use crate::diagnostic::Diagnostic;
use crate::module::Module;
use crate::requirements::{Requirements, Survey};
use crate::validate::{Api, Validation};

impl Module {
    /// All that the module needs, and all that a [`Device`](crate::requirements::Device) must know of it.
    ///
    /// It has what the [report](Self::report) lists, and the needs and limits that take a closer look.
    /// It validates the module too.
    pub fn requirements(&self) -> Requirements {
        self.requirements_of(None)
    }

    /// With the index of an entry point, it leaves out what only the others ask for.
    pub(crate) fn requirements_of(&self, entry_point: Option<usize>) -> Requirements {
        let mut requirements = self.surveyed_requirements(entry_point);
        let is_for_vulkan = requirements.vulkan.is_some();
        if let Some(survey) = &mut requirements.survey {
            if is_for_vulkan {
                add_validation(survey, self.validation());
            }
            let reflection = self.reflection();
            // What fails at the defaults may well be meant to be specialized.
            for fault in reflection.specialization_faults.iter().filter(|fault| !fault.is_error()) {
                survey.doubt(fault.message.clone(), fault.instruction);
            }
            if reflection.is_cut() {
                survey.doubt(
                    "The module is over the limit on reflection, so only part of it is checked".into(),
                    None,
                );
            }
        }
        requirements
    }
}

fn add_validation(survey: &mut Survey, validation: &Validation) {
    let mut errors = validation.diagnostics.iter().filter(|found| found.is_error());
    if let (Api::OpenGl, Some(sign)) = (validation.environment.api, validation.inferred_because) {
        survey.refuse(format!("The module is for OpenGL: {sign}"), None, None);
    } else if let Some(Diagnostic { message, vuid, instruction, .. }) = errors.next() {
        let reason = match errors.count() {
            0 => format!("The module is invalid: {message}"),
            others => format!("The module is invalid, with {} errors. The first: {message}", others + 1),
        };
        survey.refuse(reason, vuid.as_deref().map(String::from), *instruction);
    }
    for unchecked in &validation.unchecked {
        survey.doubt(format!("Not validated: {unchecked}"), None);
    }
}
