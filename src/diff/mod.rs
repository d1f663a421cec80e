//! What changed between two builds of a module, whatever their ids are numbered.

pub(crate) mod align;
mod counterparts;
mod host;
pub(crate) mod keys;
mod renumbering;

use serde::{Deserialize, Serialize};

pub(crate) use align::Alignment;
pub use align::ChangedPart;
pub(crate) use counterparts::counterparts;
pub use host::{HostArea, HostChange, HostFact};

use crate::limits;
use crate::module::Module;

/// One for the earlier module and one for the later. A `side` is an index into it.
pub(crate) type Both<T> = [T; 2];
pub(crate) const BEFORE: usize = 0;
pub(crate) const AFTER: usize = 1;
pub(crate) const SIDES: Both<usize> = [BEFORE, AFTER];

/// How to compare instructions.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct DiffOptions {
    /// Leaves names, source text, lines and the debug instruction sets out of `parts`.
    pub ignore_debug: bool,
}

/// The differences between two modules.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Diff {
    /// Whether they are the same but for id numbers and header words. No option changes this.
    pub identical: bool,
    /// The changes that a host program can notice, by area.
    pub host_changes: Vec<HostChange>,
    /// Whether there are more of those than are listed, or than could be looked for.
    pub host_changes_are_cut: bool,
    /// The sections and functions whose instructions differ. `None` if a module has too many to align.
    pub parts: Option<Vec<ChangedPart>>,
}

impl Module {
    /// What changed from this module to `after`.
    pub fn diff(&self, after: &Module, options: DiffOptions) -> Diff {
        compare([self, after], options).0
    }
}

/// The differences, and the instructions side by side. Of identical modules none are aligned.
pub(crate) fn compare(modules: Both<&Module>, options: DiffOptions) -> (Diff, Alignment) {
    let identical = renumbering::is_renumbering(modules);
    let fits = modules.iter().all(|module| module.instruction_count() <= limits::ALIGNED_INSTRUCTIONS);
    let alignment = if fits && !identical { Alignment::new(modules, options) } else { Alignment::default() };
    let (host_changes, host_changes_are_cut) = host::changes(modules, identical, &alignment.moved);
    let parts = (fits || identical).then(|| alignment.changed_parts());
    (Diff { identical, host_changes, host_changes_are_cut, parts }, alignment)
}

/// Text from a module, cut to a length that may be repeated in many results.
fn shorten(text: &str) -> String {
    match text.char_indices().nth(limits::DESCRIPTION_BYTES) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
