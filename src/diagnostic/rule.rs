//! A row of the table of rules.

use std::collections::BTreeMap;

use serde::Serialize;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Severity {
    /// The specification forbids it.
    Error,
    /// It may be right, but deserves a look.
    Warning,
}

bitflags::bitflags! {
    /// The client APIs under which a rule holds.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Environments: u8 {
        /// The SPIR-V specification alone.
        const UNIVERSAL = 1;
        /// Any version of Vulkan.
        const VULKAN = 2;
        /// Any version of OpenCL.
        const OPENCL = 4;
        /// Any version of OpenGL.
        const OPENGL = 8;
        /// Every one.
        const ALL = 15;
    }
}

/// Something that a module must or should keep to. Each [`Diagnostic`](super::Diagnostic) names one.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// A stable name, such as `store-type`.
    pub code: &'static str,
    /// How much a finding matters. One that is not certain may be a warning where this is an error.
    pub severity: Severity,
    /// Where it holds.
    pub environments: Environments,
    /// Its VUID, or else its section of the specification. Empty for a rule of this library's own.
    pub reference: &'static str,
    /// The rule in a sentence.
    pub summary: &'static str,
}

impl Rule {
    /// Every rule.
    pub fn all() -> impl Iterator<Item = &'static Rule> {
        super::rules::TABLE.iter().copied().flatten().copied()
    }

    /// Each code with a sentence that covers all the rules which have it.
    pub fn summaries() -> BTreeMap<&'static str, &'static str> {
        let mut summaries: BTreeMap<_, _> = Self::all().map(|rule| (rule.code, rule.summary)).collect();
        summaries.extend(super::rules::shared_codes::SUMMARIES.iter().copied());
        summaries
    }

    /// Vulkan's identifier for the rule.
    pub fn vuid(&self) -> Option<&'static str> {
        self.reference.starts_with("VUID-").then_some(self.reference)
    }
}

/// Declares a static for each row, and `RULES`, which lists them. A row reads
/// `NAME = Error "code" VULKAN | OPENGL "reference" "Summary.";`.
macro_rules! rules {
    ($($name:ident = $severity:ident $code:literal $($environment:ident)|+ $reference:literal $summary:literal;)*) => {
        $(pub(crate) static $name: $crate::diagnostic::Rule = $crate::diagnostic::Rule {
            code: $code,
            severity: $crate::diagnostic::Severity::$severity,
            environments: $crate::diagnostic::Environments::empty()
                $(.union($crate::diagnostic::Environments::$environment))+,
            reference: $reference,
            // The viewer's first download shows no summary.
            summary: if $crate::IS_WHOLE { $summary } else { "" },
        };)*

        pub(super) static RULES: &[&$crate::diagnostic::Rule] = &[$(&$name),*];
    };
}
pub(crate) use rules;
