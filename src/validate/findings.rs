//! Collects findings: keeps cascades quiet, and the list within its limits.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::checker::Checker;
use crate::binary::{Id, Instruction, Problem};
use crate::diagnostic::rules::reading;
use crate::diagnostic::{Diagnostic, Environments, Related, Rule, Severity};
use crate::limits;

/// How many findings of one rule about one id stand alone. Later ones become notes of the last of these.
const REPEATS: usize = 2;

#[derive(Default)]
pub(super) struct Findings {
    listed: Vec<Diagnostic>,
    /// How many of those are about a cut, and stay first.
    cut_count: usize,
    error_count: usize,
    /// The instructions that have an error, or that follow from one.
    faulty: FixedBitSet,
    /// By code and by whether they are errors, unlisted ones included.
    counts: BTreeMap<(&'static str, bool), usize>,
    /// For a code and an id, the number of findings and the last that is listed.
    repeats: FxHashMap<(&'static str, bool, Id), (usize, usize)>,
    unchecked: Vec<String>,
    /// The rules of each code that has come up. A module may have a finding for every instruction.
    rules: FxHashMap<&'static str, Vec<&'static Rule>>,
}

impl Findings {
    /// Where the rules with a code hold. A finding without a VUID only has the code to go by.
    fn environments(&mut self, finding: &Diagnostic) -> Environments {
        let (code, vuid) = (finding.code, finding.vuid.as_deref());
        let of_code = || Rule::all().filter(|rule| rule.code == code).collect();
        let rules = self.rules.entry(code).or_insert_with(of_code).iter().filter(|rule| rule.vuid() == vuid);
        let fallback = if vuid.is_some() { Environments::VULKAN } else { Environments::ALL };
        rules.map(|rule| rule.environments).reduce(Environments::union).unwrap_or(fallback)
    }
}

pub(super) fn is_cut(problem: Problem) -> bool {
    matches!(
        problem,
        Problem::TruncatedInstruction { .. } | Problem::ZeroWordCount | Problem::UnterminatedFunction { .. }
    )
}

impl Checker<'_> {
    pub fn applies(&self, rule: &Rule) -> bool {
        rule.environments.contains(self.environment.flag())
    }

    #[inline(always)]
    pub fn is_faulty(&self, instruction: Instruction) -> bool {
        self.has_faults.get() && self.is_marked(instruction.index())
    }

    #[inline(never)]
    fn is_marked(&self, index: u32) -> bool {
        self.findings.borrow().faulty.contains(index as usize)
    }

    /// No later rule looks at it, or at what uses its result.
    #[cold]
    pub fn mark_faulty(&self, instruction: Instruction) {
        self.has_faults.set(true);
        self.findings.borrow_mut().faulty.grow_and_insert(instruction.index() as usize);
    }

    /// Whether there are so many errors that it is no use going on.
    pub fn is_full(&self) -> bool {
        self.has_faults.get() && self.findings.borrow().error_count >= limits::LISTED_FAULTS
    }

    /// Records something that the verdict does not cover.
    #[cold]
    pub fn unchecked(&self, what: impl Into<String>) {
        let (what, unchecked) = (what.into(), &mut self.findings.borrow_mut().unchecked);
        if !unchecked.contains(&what) && unchecked.len() < limits::DECLARATIONS {
            unchecked.push(what);
        }
    }

    /// Takes a finding, unless its rule does not hold in this environment.
    #[cold]
    pub fn report(&self, finding: Diagnostic) {
        self.report_caused_by(finding, None);
    }

    /// Like [`Self::report`]. One wrong definition can make all its uses wrong, so repeats are folded.
    #[cold]
    pub fn report_caused_by(&self, mut finding: Diagnostic, cause: Option<Id>) {
        if !self.findings.borrow_mut().environments(&finding).contains(self.environment.flag()) {
            return;
        }
        if !self.is_vulkan() {
            finding.vuid = None;
        }
        let (code, is_error) = (finding.code, finding.is_error());
        if let Some(instruction) = finding.instruction.and_then(|index| self.module.instruction(index))
            && is_error
        {
            self.mark_faulty(instruction);
        }
        let findings = &mut *self.findings.borrow_mut();
        let count = findings.counts.entry((code, is_error)).or_default();
        *count += 1;
        if *count > limits::FINDINGS_OF_RULE {
            return;
        }
        if let (Some(cause), Some(instruction)) = (cause, finding.instruction) {
            let (repeats, last) = findings.repeats.entry((code, is_error, cause)).or_default();
            *repeats += 1;
            if *repeats > REPEATS {
                let message = format!("Likewise, {}", finding.message);
                return findings.listed[*last].related.push(Related { instruction, message });
            }
            *last = findings.listed.len();
        }
        findings.error_count += usize::from(is_error);
        findings.listed.push(finding);
    }

    /// Whether a finding would not be listed. It is then counted here, and need not be worded.
    pub fn is_past_limit(&self, code: &'static str, is_error: bool, instruction: Instruction) -> bool {
        match self.findings.borrow_mut().counts.get_mut(&(code, is_error)) {
            Some(count) if *count >= limits::FINDINGS_OF_RULE => *count += 1,
            _ => return false,
        }
        if is_error {
            self.mark_faulty(instruction);
        }
        true
    }

    pub fn add_reader_faults(&self) {
        let faults = self.module.faults().iter().zip(self.module.fault_diagnostics());
        let (cuts, others): (Vec<_>, Vec<_>) = faults.partition(|(fault, _)| is_cut(fault.problem));
        self.findings.borrow_mut().cut_count = cuts.len().min(limits::FINDINGS_OF_RULE);
        for (fault, mut finding) in cuts.into_iter().chain(others) {
            match fault.problem {
                Problem::LargeBound { .. } if self.options.max_id_bound.is_some() => continue,
                // The reader goes on past this limit, but a driver need not.
                Problem::LargeBound { .. } => finding.severity = Severity::Error,
                Problem::TooManyGroupDecorations => {
                    self.unchecked("Some of the decorations that groups apply")
                }
                Problem::TooManyFaults => self.unchecked("The instructions past the limit on faults"),
                _ => {}
            }
            self.report(finding);
        }
        if self.is_cut {
            self.unchecked("What is lost where the file is cut");
        }
    }

    /// The findings in their order, and what was not checked.
    pub fn finish(self) -> (Vec<Diagnostic>, Vec<String>) {
        if self.is_full() {
            self.unchecked(format!("What comes after the first {} errors", limits::LISTED_FAULTS));
        }
        let Findings { mut listed, cut_count, counts, unchecked, .. } = self.findings.into_inner();
        listed[cut_count..].sort_by_key(|finding| finding.byte_offset);
        for ((code, _), count) in counts.into_iter().filter(|&(_, count)| count > limits::FINDINGS_OF_RULE) {
            let message =
                format!("{} more findings of {code} are not listed", count - limits::FINDINGS_OF_RULE);
            listed.push(Diagnostic::new(&reading::TOO_MANY_FAULTS, message));
        }
        (listed, unchecked)
    }
}
