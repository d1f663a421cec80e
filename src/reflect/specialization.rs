//! Values of specialization constants with which a module cannot run.

use super::{EntryPoint, Reflector, SpecConstant};
use crate::diagnostic::rules::reading::SPECIALIZED_SIZE;
use crate::diagnostic::{Diagnostic, Severity};
use crate::grammar::Op;
use crate::limits;
use crate::module::{Constant, ConstantValue, Module, Type};

impl Reflector<'_> {
    /// They are errors once a value is set. Until then the host may be meant to set one.
    pub(super) fn specialization_faults(
        &self,
        entry_points: &[EntryPoint],
        constants: &[SpecConstant],
    ) -> Vec<Diagnostic> {
        let module = self.module;
        let mut faults = Vec::new();
        if constants.is_empty() {
            return faults;
        }
        let is_set = module.is_specialized();
        let (severity, cause) = match is_set {
            true => (Severity::Error, "With this specialization"),
            false => (Severity::Warning, "Until it is specialized"),
        };
        let mut add = |instruction: Option<_>, subject: String| {
            if let Some(instruction) = instruction.filter(|_| faults.len() < limits::LISTED_FAULTS) {
                let message = format!("{cause}, {subject}, which must be at least 1");
                faults.push(Diagnostic {
                    severity,
                    ..Diagnostic::new(&SPECIALIZED_SIZE, message).at(instruction)
                });
            }
        };
        for (id, found) in module.types() {
            if let Type::Array { length, .. } = found
                && let Some(length) = module.constant(length).filter(|length| length.is_specializable)
                && length.value.to_length() == Some(0)
            {
                add(
                    module.definition(id),
                    format!("an array has the length {}", module.value_text(&length.value)),
                );
            }
        }
        for entry_point in entry_points {
            let is_specializable = entry_point.workgroup_size_spec_ids.iter().any(Option::is_some) || is_set;
            if is_specializable && entry_point.workgroup_size.is_some_and(|size| size.contains(&0)) {
                add(
                    module.instruction(entry_point.instruction),
                    "a side of the workgroup is 0 or negative".into(),
                );
            }
        }
        faults
    }
}

impl Module {
    /// Whether a specialization constant has another value than its default.
    pub(crate) fn is_specialized(&self) -> bool {
        let has_other_value = |constant: &Constant| {
            constant.spec_id.is_some() && constant.value != self.default_value(constant)
        };
        self.has_given_values && self.constants().iter().any(has_other_value)
    }

    pub(super) fn default_value(&self, constant: &Constant) -> ConstantValue {
        let Some(definition) = self.definition(constant.id) else { return ConstantValue::Unknown };
        match (definition.opcode(), self.literal(definition)) {
            (Op::SpecConstantTrue, _) => ConstantValue::Bool(true),
            (Op::SpecConstantFalse, _) => ConstantValue::Bool(false),
            (Op::Constant | Op::SpecConstant, Some(number)) => ConstantValue::Number(number),
            _ => ConstantValue::Unknown,
        }
    }
}

impl ConstantValue {
    /// The value of an integer as a length, in which a negative one counts as 0.
    pub(super) fn to_length(&self) -> Option<u64> {
        self.to_u64().or(matches!(self, Self::Number(_)).then_some(0))
    }
}
