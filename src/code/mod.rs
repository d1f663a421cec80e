//! A module as code: GLSL wherever GLSL can say it, and calls by the instruction's name where not.
//!
//! [`plan`] settles what concerns the whole module, such as names. Each function then goes by itself
//! through [`lift`], [`structure`] and [`simplify`] to a [`tree`], which [`print`] turns into tokens.

mod context;
mod lift;
mod plan;
mod print;
mod simplify;
mod structure;
mod tree;

use context::Context;
use lift::Lifter;
pub(crate) use plan::Plan;
pub(crate) use print::{Role, Text};

use crate::binary::FunctionIndex;
use crate::limits;
use crate::module::Module;

/// What [`Module::decompile`] shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DecompileOptions {
    /// The name of an entry point. Only what it uses is shown. Without it, the whole module is.
    #[cfg_attr(target_family = "wasm", tsify(optional))]
    pub entry_point: Option<String>,
}

/// Why a module was not decompiled. No fault in its instructions is a reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecompileError {
    /// No entry point has the name that was asked for.
    #[error("the module has no entry point named {name:?}; it has {known:?}")]
    UnknownEntryPoint {
        /// The name that was asked for.
        name: String,
        /// The first few names that the module has.
        known: Vec<String>,
    },
    /// The text is over the limit.
    #[error("the code would be over {} MiB", limits::CODE_BYTES >> 20)]
    TooLong,
}

impl Module {
    /// The module as GLSL. What GLSL lacks reads as a call by the name of the instruction, and control
    /// flow that it cannot say has labels and `goto`.
    ///
    /// # Errors
    /// If there is no such entry point, or the text would be over 256 MiB.
    pub fn decompile(&self, options: &DecompileOptions) -> Result<String, DecompileError> {
        let plan = Plan::new(self, self.find_entry_point(options)?);
        let functions = plan.functions.iter().map(|&function| plan.function(self, function));
        let mut code = String::new();
        for part in std::iter::once(plan.declarations(self)).chain(functions) {
            part.write_to(&mut code);
            if part.is_cut() || code.len() > limits::CODE_BYTES {
                return Err(DecompileError::TooLong);
            }
        }
        Ok(code)
    }

    /// The position of the chosen entry point among all.
    fn find_entry_point(&self, options: &DecompileOptions) -> Result<Option<usize>, DecompileError> {
        let Some(name) = &options.entry_point else { return Ok(None) };
        let names = || self.entry_points().map(|entry_point| entry_point.name);
        let unknown = || DecompileError::UnknownEntryPoint {
            name: name.clone(),
            known: names().take(20).map(String::from).collect(),
        };
        names().position(|found| found == *name).map(Some).ok_or_else(unknown)
    }
}

impl Plan {
    /// All that comes before the functions.
    pub(crate) fn declarations(&self, module: &Module) -> Text {
        print::declarations(Context { module, plan: self })
    }

    /// A function up to its opening brace, which is quick to make however long its body is.
    pub(crate) fn signature_line(&self, module: &Module, function: FunctionIndex) -> Text {
        let context = Context { module, plan: self };
        let mut lifter = Lifter::new(context);
        lifter.block(module.parameters(function));
        print::signature(context, function, &lifter.locals, &lifter.parameters)
    }

    pub(crate) fn function(&self, module: &Module, function: FunctionIndex) -> Text {
        let context = Context { module, plan: self };
        let mut body = structure::function(context, function);
        simplify::function(context, &mut body);
        print::function(context, function, &body)
    }
}
