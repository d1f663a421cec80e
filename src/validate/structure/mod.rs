//! The rules about how instructions stand to each other, and about a module as a whole.

mod accesses;
mod bodies;
mod branches;
mod built_in_shapes;
mod built_in_table;
mod built_ins;
mod clspv;
mod constructs;
mod debug_info;
mod debug_lines;
mod declarations;
mod decoration_targets;
mod decorations;
mod entry_points;
mod feedback;
mod ids;
mod interfaces;
mod layouts;
mod locations;
mod measures;
mod modes;
mod per_view;
mod sections;
mod summaries;
mod switches;
mod variables;
mod volatility;

use super::checker::Checker;
use crate::analysis::ControlFlow;
use crate::diagnostic::rules::structure as rules;
use crate::diagnostic::{Diagnostic, Severity};
use crate::grammar::{Capability, ExecutionMode};
use ids::{GlobalUses, Ids};
use summaries::Summaries;

/// What other rules build on: where instructions stand, which ids they can see, and how control flows.
pub(super) fn check_form(check: &Checker) -> GlobalUses {
    sections::check(check);
    declarations::check(check);
    let mut ids = Ids::new(check);
    ids.check_globals();
    let reconverging = modes::functions_under(check, ExecutionMode::MaximallyReconvergesKHR);
    for function in check.module.function_table().keys().take_while(|_| !check.is_full()) {
        let is_well_formed = bodies::check(check, function);
        let flow = is_well_formed.then(|| ControlFlow::new(check.module, function));
        // Dominance in a graph that is itself wrong would only give more errors for the same mistake.
        let flow = flow.filter(|flow| {
            branches::check(check, flow)
                && (!check.has(Capability::Shader) || constructs::check(check, flow, reconverging(function)))
        });
        ids.check_function(function, flow.as_ref());
    }
    ids.finish()
}

/// What a module says of itself to the outside: entry points, decorations, interfaces and debug information.
pub(super) fn check_use(check: &Checker, uses: &GlobalUses) {
    let summaries = Summaries::new(check);
    decorations::check(check, &summaries);
    variables::check(check, &summaries);
    accesses::check(check, &summaries, &mut layouts::check(check, &summaries));
    let entries = entry_points::check(check);
    modes::check(check, &entries);
    let built_ins = built_ins::BuiltIns::new(check, &summaries);
    entry_points::for_each_interface(check, &entries, uses, &mut |interface| {
        interfaces::check(check, &summaries, interface);
        if check.is_vulkan() {
            built_ins.check_interface(interface);
            locations::check(check, &summaries, interface);
            if interface.mode(ExecutionMode::Xfb).is_some() {
                feedback::check(check, &summaries, interface);
            }
        }
    });
    debug_info::check(check);
}

/// A finding is a warning where a specification forbids what spirv-val, and so common practice, lets pass.
fn error_if(is_enforced: bool, mut finding: Diagnostic) -> Diagnostic {
    if !is_enforced {
        finding.severity = Severity::Warning;
    }
    finding
}

/// Text that is only worked out if it is shown.
struct Lazy<F>(F);

impl<F: Fn() -> String> std::fmt::Display for Lazy<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0())
    }
}
