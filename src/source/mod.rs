//! Source files, and the line that each instruction came from.

mod call_sites;
mod files;
mod lines;
mod runs;
mod syntax;
mod text;

#[cfg(test)]
mod tests;

use serde::Serialize;

use crate::binary::views;
use crate::binary::{Id, Instruction};
use crate::diagnostic::{Diagnostic, SourceLocation};
use crate::grammar::{Op, ShaderDebugInfo};
use crate::limits;
use crate::module::{DebugInstruction, Module};
use call_sites::CallSites;
use files::{Files, Line, Row};
use lines::{Lines, RowLocation, UsedLine};
use runs::Run;
use syntax::SourceSpan;

/// How many blocks may lie between a scope and its function. They can form a cycle.
const SCOPE_DEPTH: usize = 256;

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct SourceFile<'s> {
    name: &'s str,
    /// Without text, its rows are only the lines that instructions refer to.
    has_text: bool,
    /// Whether the text is over a limit, and so has lost its end.
    is_cut_off: bool,
    row_count: u32,
    /// The instructions that come from its rows.
    cost: u32,
    /// The most that one row costs, what is inlined there included.
    highest_cost: u32,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct SourceRow<'s> {
    /// The number that the compiler gave the line. A `#line` directive has none.
    line: Option<u32>,
    /// `None` where the source is not embedded.
    spans: Option<Vec<SourceSpan<'s>>>,
    /// Whether the line is over the limit, and so has lost its end.
    is_cut_off: bool,
    /// The instructions that come from this line, debug information apart.
    cost: u32,
    /// Those of the functions that are inlined at this line.
    inlined_cost: u32,
}

/// A location in the source, and the function that it is in.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct SourceFrame<'s> {
    file_name: &'s str,
    line: u32,
    /// Counted from 1. `None` if the compiler did not say.
    column: Option<u32>,
    function: Option<String>,
    /// The file whose rows show it. After `#line 1 "other"`, that is not the one named.
    file: u32,
    row: u32,
}

pub(crate) struct SourceMap {
    files: Files,
    /// In file order. They do not overlap.
    runs: Vec<Run>,
    calls: CallSites,
    lines: Lines,
}

impl SourceMap {
    pub fn new(module: &Module) -> Self {
        let mut files = Files::new(module);
        let runs = runs::runs(module, &mut files);
        let mut calls = CallSites::default();
        for run in &runs {
            calls.add(module, &mut files, run.scope.inlined_at);
        }
        let lines = Lines::new(module, &runs, &calls, &mut files);
        Self { files, runs, calls, lines }
    }

    /// Those that are only named, with no text and no line that is referred to, have no rows.
    pub fn files(&self) -> Vec<SourceFile<'_>> {
        let summaries = self.files.list.iter().map(|file| SourceFile {
            name: &file.name,
            has_text: !file.text.is_empty(),
            is_cut_off: file.is_cut_off,
            row_count: file.rows.len() as u32,
            cost: 0,
            highest_cost: 0,
        });
        let mut summaries: Vec<_> = summaries.collect();
        for line in self.lines.all() {
            let file = &mut summaries[line.location.file as usize];
            file.cost += line.cost;
            file.highest_cost = file.highest_cost.max(line.total_cost());
        }
        summaries
    }

    pub fn row(&self, file: u32, row: u32) -> Option<SourceRow<'_>> {
        let (found, text) = self.files.row(file, row)?;
        let used = self.used_line(file, row);
        Some(SourceRow {
            line: found.line.map(|line| line.number.get()),
            spans: text.map(|text| syntax::spans(shortened(text), found.starts_in_comment)),
            is_cut_off: text.is_some_and(|text| text.len() > limits::SOURCE_LINE_BYTES),
            cost: used.map_or(0, |used| used.cost),
            inlined_cost: used.map_or(0, |used| used.inlined_cost),
        })
    }

    fn used_line(&self, file: u32, row: u32) -> Option<&UsedLine> {
        self.lines.shown_at(self.files.row(file, row)?.0, RowLocation { file, row })
    }

    /// The rows of a file that hold `filter`, in any case, or whose number it is.
    pub fn matching_rows(&self, file: u32, filter: &str, costliest_first: bool) -> Vec<u32> {
        let (number, filter) = (filter.parse().ok(), filter.to_ascii_lowercase());
        let is_match = |row: &Row, text: Option<&str>| {
            filter.is_empty()
                || row.line.is_some_and(|line| Some(line.number) == number)
                || text.is_some_and(|text| text.to_ascii_lowercase().contains(&filter))
        };
        let all = (0..).map_while(|row| Some((row, self.files.row(file, row)?)));
        let mut rows: Vec<_> =
            all.filter(|&(_, (row, text))| is_match(row, text)).map(|(row, _)| row).collect();
        if costliest_first {
            let cost = |row| self.used_line(file, row).map_or(0, UsedLine::total_cost);
            crate::collections::sort_by_key(&mut rows, |&row| (u32::MAX - cost(row)).into());
        }
        rows
    }

    /// The instructions that come from a row or are inlined there, debug information apart.
    pub fn instructions(&self, module: &Module, file: u32, row: u32) -> Vec<u32> {
        let Some(used) = self.used_line(file, row) else { return Vec::new() };
        let is_inlined_here = |run: &Run| {
            used.inlined_cost > 0
                && self.calls.chain(run.scope.inlined_at).any(|site| site.line == Some(used.line))
        };
        let runs = self.runs.iter().filter(|run| run.line == used.line || is_inlined_here(run));
        runs.flat_map(|run| run.code(module)).map(Instruction::index).collect()
    }

    /// Where an instruction came from, then each call through which it was inlined, innermost first.
    pub fn frames(&self, module: &Module, instruction: u32) -> Vec<SourceFrame<'_>> {
        let Some(run) = self.run_of(module, instruction) else { return Vec::new() };
        let own = self.frame(module, run.line, run.column, run.scope.id);
        let callers = self
            .calls
            .chain(run.scope.inlined_at)
            .filter_map(|site| self.frame(module, site.line?, 0, site.scope));
        own.into_iter().chain(callers).collect()
    }

    /// The first instruction of each stretch that comes from one line.
    pub fn line_starts(&self, module: &Module) -> Vec<u32> {
        let starts = self.runs.iter().filter_map(|run| Some((run.line, run.code(module).next()?.index())));
        let mut starts: Vec<_> = starts.collect();
        starts.dedup_by_key(|(line, _)| *line);
        starts.into_iter().map(|(_, instruction)| instruction).collect()
    }

    /// An instruction's line as `lit.frag:12`, and its text if that is embedded.
    pub fn line_text(&self, module: &Module, instruction: u32) -> Option<(String, &str)> {
        let frame = self.frames(module, instruction).into_iter().next()?;
        let file = frame.file_name.rsplit(['/', '\\']).next()?;
        let text = self.files.row(frame.file, frame.row).and_then(|(_, text)| text).unwrap_or_default();
        Some((format!("{file}:{}", frame.line), shortened(text).trim()))
    }

    /// Compilers give a label no line, so it takes the first one in its block.
    fn run_of(&self, module: &Module, instruction: u32) -> Option<&Run> {
        let run = self.runs.get(self.runs.partition_point(|run| run.instructions.end <= instruction))?;
        let mut before = module.instructions_in(instruction..run.instructions.start).map(Instruction::opcode);
        let is_in_reach = match before.next() {
            Some(first) => first == Op::Label && !before.any(runs::ends_block),
            None => true,
        };
        is_in_reach.then_some(run)
    }

    fn frame(&self, module: &Module, line: Line, column: u32, scope: Option<Id>) -> Option<SourceFrame<'_>> {
        let RowLocation { file, row } = self.lines.get(line)?.location;
        let innermost = scope.and_then(|scope| module.debug_definition(scope));
        let mut scopes = std::iter::successors(innermost, |scope| scope.follow("Parent")).take(SCOPE_DEPTH);
        let function = scopes.find(|scope| scope.kind == ShaderDebugInfo::DebugFunction);
        Some(SourceFrame {
            file_name: &self.files.list[line.file as usize].name,
            line: line.number.get(),
            column: (column != 0).then_some(column),
            function: function.and_then(DebugInstruction::name).map(String::from),
            file,
            row,
        })
    }
}

impl Module {
    pub(crate) fn source_map(&self) -> &SourceMap {
        self.cached(SourceMap::new)
    }

    /// The source line that the instruction with this index came from, if the module says.
    pub fn source_location(&self, instruction: u32) -> Option<SourceLocation> {
        let map = self.has_line_information().then(|| self.source_map())?;
        let line = map.run_of(self, instruction)?.line;
        let name = &map.files.list[line.file as usize].name;
        Some(SourceLocation { file: (!name.is_empty()).then(|| name.clone()), line: line.number.get() })
    }

    /// The text of that line, if the module holds its source. A very long line is cut off.
    pub fn source_line(&self, instruction: u32) -> Option<&str> {
        let map = self.source_map();
        let frame = map.frames(self, instruction).into_iter().next()?;
        map.files.row(frame.file, frame.row)?.1.map(shortened)
    }

    /// Gives each finding the source line of its instruction.
    pub(crate) fn add_source_lines(&self, diagnostics: &mut [Diagnostic]) {
        for diagnostic in diagnostics {
            diagnostic.source = diagnostic.instruction.and_then(|index| self.source_location(index));
        }
    }
}

/// Whether there may be source text or lines. It is quick, and so little code that the lite build has it.
pub(crate) fn has_source(module: &Module) -> bool {
    let has_text = |found: Instruction| found.view::<views::Source>().is_some_and(|it| !it.text.is_empty());
    module.has_line_information() || module.global_instructions().any(has_text)
}

fn shortened(line: &str) -> &str {
    (0..=limits::SOURCE_LINE_BYTES.min(line.len())).rev().find_map(|end| line.get(..end)).unwrap_or_default()
}
