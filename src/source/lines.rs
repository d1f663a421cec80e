//! The lines that instructions refer to: what each costs, and which row shows it.

use rustc_hash::FxHashMap;

use super::call_sites::CallSites;
use super::files::{Files, Line, Row};
use super::runs::Run;
use crate::collections::sort_by_key;
use crate::module::Module;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct RowLocation {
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
    pub location: RowLocation,
    fit: Fit,
}

impl UsedLine {
    fn new(line: Line) -> Self {
        Self { line, cost: 0, inlined_cost: 0, location: RowLocation::default(), fit: Fit::NoRow }
    }

    pub fn total_cost(&self) -> u32 {
        self.cost + self.inlined_cost
    }
}

/// Sorted by file and number.
pub(super) struct Lines(Vec<UsedLine>);

impl Lines {
    /// Lines that no text holds are added to their files as rows.
    pub fn new(module: &Module, runs: &[Run], calls: &CallSites, files: &mut Files) -> Self {
        let (mut lines, mut callers) = (Vec::<UsedLine>::new(), Vec::new());
        let mut locations = FxHashMap::default();
        let mut add = |line: Line, cost: u32, inlined_cost: u32| {
            let location = *locations.entry(line.key()).or_insert(lines.len());
            if location == lines.len() {
                lines.push(UsedLine::new(line));
            }
            lines[location].cost += cost;
            lines[location].inlined_cost += inlined_cost;
        };
        for run in runs {
            let cost = run.code(module).count() as u32;
            add(run.line, cost, 0);
            // A line that holds both a function and its call pays for an instruction once.
            callers.clear();
            for line in calls.chain(run.scope.inlined_at).filter_map(|site| site.line) {
                if line != run.line && !callers.contains(&line) {
                    callers.push(line);
                    add(line, 0, cost);
                }
            }
        }
        sort_by_key(&mut lines, |used| used.line.key());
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
    pub fn shown_at(&self, row: &Row, location: RowLocation) -> Option<&UsedLine> {
        self.get(row.line?).filter(|used| used.location == location)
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
                    (used.location, used.fit) = (RowLocation { file, row }, fit);
                }
            }
        }
    }

    fn add_missing_rows(&mut self, files: &mut Files) {
        for used in self.0.iter_mut().filter(|used| used.fit == Fit::NoRow) {
            let rows = &mut files.list[used.line.file as usize].rows;
            used.location = RowLocation { file: used.line.file, row: rows.len() as u32 };
            rows.push(Row { line: Some(used.line), bytes: 0..0, has_text: false, starts_in_comment: false });
        }
    }
}
