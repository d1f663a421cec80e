//! Gathers every result into the one report.

use serde::Serialize;
use tsify::Tsify;

use crate::binary::Header;
use crate::diagnostic::Diagnostic;
use crate::inventory::{
    self, ConstantSummary, DecorationSummary, FunctionSummary, TypeSummary, VariableSummary,
};
use crate::module::Module;

/// All that is known about a module, but for its instructions.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Report {
    /// The version of this format. Fields are added without a new one.
    #[tsify(type = "1")]
    pub schema_version: u32,
    /// The module's header.
    pub header: Header,
    /// The number of whole instructions.
    pub instruction_count: u32,
    /// What is wrong with the module.
    pub diagnostics: Vec<Diagnostic>,
    /// The types, in file order.
    pub types: Vec<TypeSummary>,
    /// The constants and specialization constants, in file order.
    pub constants: Vec<ConstantSummary>,
    /// The variables outside functions, in file order.
    pub variables: Vec<VariableSummary>,
    /// The decorations, by target and then by member.
    pub decorations: Vec<DecorationSummary>,
    /// The functions, in file order.
    pub functions: Vec<FunctionSummary>,
}

impl Module {
    /// Works out the whole report.
    pub fn report(&self) -> Report {
        Report {
            schema_version: 1,
            header: *self.header(),
            instruction_count: self.instruction_count(),
            diagnostics: self.faults().iter().map(Diagnostic::from).collect(),
            types: inventory::types(self),
            constants: inventory::constants(self),
            variables: inventory::variables(self),
            decorations: inventory::decorations(self),
            functions: inventory::functions(self),
        }
    }
}
