//! The rows of the Code view. A function is decompiled when it is first unfolded or searched.

mod rows;
mod section;

use std::collections::BTreeSet;
use std::ops::Range;

pub(crate) use rows::{find, functions};
use section::Section;

use crate::binary::{FunctionIndex, Instruction};
use crate::limits;
use crate::module::Module;

/// What is folded. The text itself is in the module's cache, since a new name changes it.
pub(crate) struct CodeView {
    /// The declarations, and then the functions in the order of the text.
    parts: Vec<Part>,
}

struct Part {
    function: Option<FunctionIndex>,
    is_open: bool,
    folded_lines: BTreeSet<u32>,
}

impl Part {
    fn section<'m>(&self, module: &'m Module) -> &'m Section {
        match self.function {
            Some(function) if !self.is_open => module.folded_function(function),
            function => module.code_section(function),
        }
    }

    /// The runs of lines that are not folded away.
    fn shown(&self, module: &Module) -> Vec<Range<u32>> {
        let section = self.section(module);
        let (mut runs, mut start, count) = (Vec::new(), 0, section.text.line_count() as u32);
        for &line in self.folded_lines.range(..count).filter(|_| self.is_open) {
            if line >= start {
                runs.push(start..line + 1);
                start = section.inside(line).end;
            }
        }
        runs.push(start..count);
        runs
    }
}

fn size(module: &Module, function: FunctionIndex) -> usize {
    module.function_table()[function].instructions.len()
}

impl CodeView {
    /// Functions start unfolded as far as that takes no time.
    pub fn new(module: &Module) -> Self {
        let mut spare = limits::UNFOLDED_INSTRUCTIONS;
        let functions = module.code_plan().functions.iter().map(|&function| {
            let rest = spare.checked_sub(size(module, function));
            spare = rest.unwrap_or(spare);
            (Some(function), rest.is_some())
        });
        let parts = std::iter::once((None, true)).chain(functions);
        Self {
            parts: parts
                .map(|(function, is_open)| Part { function, is_open, folded_lines: BTreeSet::new() })
                .collect(),
        }
    }

    /// Each run of lines on show, with the number of its part and its first row.
    fn runs(&self, module: &Module) -> impl Iterator<Item = (usize, Range<u32>, u32)> {
        let runs = self
            .parts
            .iter()
            .enumerate()
            .flat_map(|(number, part)| part.shown(module).into_iter().map(move |run| (number, run)));
        runs.scan(0, |row, (number, run)| {
            Some((number, run.clone(), std::mem::replace(row, *row + run.len() as u32)))
        })
    }

    pub fn row_count(&self, module: &Module) -> u32 {
        self.runs(module).last().map_or(0, |(_, run, first_row)| first_row + run.len() as u32)
    }

    /// The part and the line of each of these rows.
    fn lines(&self, module: &Module, rows: Range<u32>) -> impl Iterator<Item = (usize, u32)> {
        let runs = self.runs(module).take_while(move |&(.., first_row)| first_row < rows.end);
        runs.flat_map(move |(number, run, first_row)| {
            let before = rows.start.saturating_sub(first_row) as usize;
            run.take((rows.end - first_row) as usize).skip(before).map(move |line| (number, line))
        })
    }

    fn row_of(&self, module: &Module, part: usize, line: u32) -> Option<u32> {
        let (_, run, first_row) =
            self.runs(module).find(|(number, run, _)| *number == part && run.contains(&line))?;
        Some(first_row + line - run.start)
    }

    /// Returns the row that is folded or unfolded: this one, or else the one that it is nested in.
    pub fn toggle_fold(&mut self, module: &Module, row: u32) -> Option<u32> {
        let (number, line) = self.lines(module, row..row.checked_add(1)?).next()?;
        let part = &mut self.parts[number];
        if !part.is_open {
            part.is_open = true;
            return Some(row);
        }
        let section = part.section(module);
        let depth = section.text.depth(line as usize);
        let outer = || (0..line).rev().find(|&earlier| section.text.depth(earlier as usize) < depth);
        let head = Some(line).filter(|&line| section.is_foldable(line)).or_else(outer)?;
        if part.function.is_some() && section.text.depth(head as usize) == 0 {
            part.is_open = false;
        } else if !part.folded_lines.remove(&head) {
            part.folded_lines.insert(head);
        }
        self.row_of(module, number, head)
    }

    pub fn fold_all(&mut self, is_folded: bool) {
        for part in &mut self.parts {
            part.is_open = !is_folded || part.function.is_none();
            part.folded_lines.clear();
        }
    }

    /// Unfolds what hides a line, and returns its row.
    pub fn reveal_line(&mut self, module: &Module, number: usize, line: u32) -> Option<u32> {
        let part = self.parts.get_mut(number)?;
        part.is_open = true;
        let section = part.section(module);
        part.folded_lines.retain(|&head| head >= line || !section.inside(head).contains(&line));
        self.row_of(module, number, line)
    }

    pub fn reveal(&mut self, module: &Module, instruction: Instruction) -> Option<u32> {
        let function = module.function_holding(instruction.index());
        let number = self.parts.iter().position(|part| part.function == function)?;
        self.reveal_line(module, number, module.code_section(function).line_of(instruction.index())?)
    }
}
