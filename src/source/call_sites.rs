//! The lines at which functions are inlined.

use rustc_hash::FxHashMap;

use super::files::{Files, Line};
use crate::binary::Id;
use crate::limits;
use crate::module::{DebugInstruction, Module};

/// A `DebugInlinedAt`.
#[derive(Clone, Copy)]
pub(super) struct CallSite {
    pub line: Option<Line>,
    /// The scope that holds the call.
    pub scope: Option<Id>,
    /// The call at which that scope is itself inlined.
    outer: Option<Id>,
}

#[derive(Default)]
pub(super) struct CallSites(FxHashMap<u32, CallSite>);

impl CallSites {
    /// Reads a call and those around it, unless they are known.
    pub fn add(&mut self, module: &Module, files: &mut Files, mut next: Option<Id>) {
        while let Some(id) = next.filter(|id| !self.0.contains_key(&id.0))
            && let Some(site) = module.debug_definition(id)
        {
            let file = source_of(site).map(|source| files.find_or_add(module, source));
            let line = file.zip(site.number("Line")).and_then(|(file, number)| Line::new(file, number));
            next = site.id("Inlined");
            self.0.insert(id.0, CallSite { line, scope: site.id("Scope"), outer: next });
        }
    }

    /// A call and those around it, innermost first.
    pub fn chain(&self, innermost: Option<Id>) -> impl Iterator<Item = CallSite> {
        let get = |id: Option<Id>| self.0.get(&id?.0).copied();
        std::iter::successors(get(innermost), move |site| get(site.outer)).take(limits::INLINING_DEPTH)
    }
}

/// The `DebugSource` or `OpString` of the scope that holds a call.
fn source_of(site: DebugInstruction) -> Option<Id> {
    let scope = site.follow("Scope")?;
    // The oldest set gives a discriminator no source of its own.
    scope.id("Source").or_else(|| scope.follow("Parent")?.id("Source"))
}
