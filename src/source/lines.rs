//! The lines that instructions refer to: what each costs, and which row shows it.

use super::files::{Files, Line, Row, call_source};
use super::runs::{Run, call_sites};
use crate::collections::sort_by_key;
use crate::grammar::ShaderDebugInfo;
use crate::module::{IdMap, Module};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct RowPlace {
    pub file: u32,
    pub row: u32,
}

/// How well a row stands for a line. `#line` can give several rows the same file and number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    NoRow,
    /// Preprocessors pad their output with blank lines.
    Blank,
    InAnotherFile,
    InItsOwnFile,
}

pub(super) struct UsedLine {
    pub line: Line,
    pub cost: u32,
    pub inlined_cost: u32,
    pub place: RowPlace,
    fit: Fit,
}

impl UsedLine {
    fn new(line: Line, cost: u32, inlined_cost: u32) -> Self {
        Self { line, cost, inlined_cost, place: RowPlace::default(), fit: Fit::NoRow }
    }

    pub fn total_cost(&self) -> u32 {
        self.cost.saturating_add(self.inlined_cost)
    }
}

/// Sorted by file and number.
pub(super) struct Lines(Vec<UsedLine>);

impl Lines {
    /// Lines that no text holds are added to their files as rows.
    pub fn new(module: &Module, runs: &[Run], files: &mut Files) -> Self {
        let mut lines = Vec::new();
        let mut inlined_costs = IdMap::default();
        for run in runs {
            let cost = run.code(module).count() as u32;
            match lines.last_mut() {
                Some(UsedLine { line, cost: sum, .. }) if *line == run.line => *sum += cost,
                _ => lines.push(UsedLine::new(run.line, cost, 0)),
            }
            if let Some(site) =
                call_sites(run.scope(module)).next().and_then(|site| site.instruction.result_id())
            {
                inlined_costs.insert(site, inlined_costs.get(site).unwrap_or(0) + cost);
            }
        }
        add_call_sites(module, files, inlined_costs, &mut lines);
        sort_by_key(&mut lines, |used| used.line.key());
        lines.dedup_by(|next, kept| {
            let is_same = next.line == kept.line;
            if is_same {
                kept.cost += next.cost;
                kept.inlined_cost = kept.inlined_cost.saturating_add(next.inlined_cost);
            }
            is_same
        });
        let mut lines = Self(lines);
        lines.find_rows(files);
        lines.add_missing_rows(files);
        lines
    }

    pub fn all(&self) -> &[UsedLine] {
        &self.0
    }

    pub fn get(&self, line: Line) -> Option<&UsedLine> {
        Some(&self.0[self.search(line)?])
    }

    /// The line that this row stands for, if instructions refer to it.
    pub fn shown_at(&self, row: &Row, place: RowPlace) -> Option<&UsedLine> {
        self.get(row.line?).filter(|used| used.place == place)
    }

    fn search(&self, line: Line) -> Option<usize> {
        self.0.binary_search_by_key(&line.key(), |used| used.line.key()).ok()
    }

    /// Of rows that fit equally the last is taken, since a `#line 1` usually ends a preamble.
    fn find_rows(&mut self, files: &Files) {
        for (shown, file) in files.list.iter().zip(0..) {
            for (Row { line, bytes, .. }, row) in shown.rows.iter().zip(0..) {
                let Some(found) = line.and_then(|line| self.search(line)) else { continue };
                let used = &mut self.0[found];
                let fit = match used.line.file {
                    _ if bytes.is_empty() => Fit::Blank,
                    own if own == file => Fit::InItsOwnFile,
                    _ => Fit::InAnotherFile,
                };
                if fit >= used.fit {
                    (used.place, used.fit) = (RowPlace { file, row }, fit);
                }
            }
        }
    }

    fn add_missing_rows(&mut self, files: &mut Files) {
        for used in self.0.iter_mut().filter(|used| used.fit == Fit::NoRow) {
            let rows = &mut files.list[used.line.file as usize].rows;
            used.place = RowPlace { file: used.line.file, row: rows.len() as u32 };
            rows.push(Row { line: Some(used.line), bytes: 0..0, has_text: false, starts_in_comment: false });
        }
    }
}

/// `costs` has, for each `DebugInlinedAt`, the instructions that are inlined there directly.
/// One is defined after the call that it is itself inlined at, so going backwards sums them all.
fn add_call_sites(module: &Module, files: &mut Files, mut costs: IdMap, lines: &mut Vec<UsedLine>) {
    let debug = module.instructions().rev().filter_map(|instruction| module.debug_instruction(instruction));
    for site in debug.filter(|debug| debug.kind == ShaderDebugInfo::DebugInlinedAt) {
        let Some(cost) = site.instruction.result_id().and_then(|id| costs.get(id)) else { continue };
        if let Some(outer) = site.id("Inlined") {
            costs.insert(outer, costs.get(outer).unwrap_or(0).saturating_add(cost));
        }
        if let Some(source) = call_source(site) {
            files.find_or_add(module, source);
            lines.extend(files.call_line(site).map(|line| UsedLine::new(line, 0, cost)));
        }
    }
}
