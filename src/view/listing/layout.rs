//! Which rows the listing has, given its folds. A row is found by its number without a table of rows.

use super::Listing;
use super::targets::InstructionRange;
use crate::module::Module;

/// What one row shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    /// The title of the section that starts at this instruction.
    Heading(u32),
    Instruction(u32),
    /// One line of an unfolded string.
    Line {
        instruction: u32,
        line: u32,
    },
    /// One of the listing's remarks, above this instruction.
    Remark {
        instruction: u32,
        index: u32,
    },
    /// The words after the last whole instruction, under the index that the next would have.
    Rest(u32),
}

impl Slot {
    pub fn instruction(self) -> u32 {
        match self {
            Self::Heading(instruction) | Self::Instruction(instruction) | Self::Rest(instruction) => {
                instruction
            }
            Self::Line { instruction, .. } | Self::Remark { instruction, .. } => instruction,
        }
    }
}

/// A row of text above an instruction.
pub(super) struct Remark {
    pub instruction: u32,
    pub kind: RemarkKind,
}

/// Gives the location and the text of an instruction's source line.
type LineReader = fn(&Module, u32) -> Option<(String, &str)>;

#[derive(Clone, Copy)]
pub(super) enum RemarkKind {
    /// An index into the comments from assembly.
    Comment(u32),
    /// The reader is handed in, so that the viewer's first download need not hold it.
    SourceLine(LineReader),
}

/// A long string that the person has unfolded.
pub(super) struct OpenString {
    pub instruction: u32,
    pub lines: Vec<String>,
}

/// Rows that follow from their first by counting.
struct Run {
    first_row: u32,
    length: u32,
    first: Slot,
}

#[derive(Default)]
pub(super) struct Layout {
    runs: Vec<Run>,
}

impl Layout {
    pub fn new(listing: &Listing) -> Self {
        let shown = &shown_ranges(listing);
        let mut layout = Self::default();
        let mut done = 0;
        for region in &listing.outline.regions {
            if region.start < done {
                continue;
            }
            if !region.is_section() {
                // A fold whose first row is not shown could never be opened again.
                if region.is_folded && InstructionRange::any_holds(shown, region.start) {
                    layout.add_shown(listing, done, region.start + 1, shown);
                    done = region.end;
                }
            } else if listing.has_headings() {
                layout.add_shown(listing, done, region.start, shown);
                layout.add(Slot::Heading(region.start), 1);
                done = if region.is_folded { region.end } else { region.start };
            }
        }
        let count = listing.outline.instruction_count;
        layout.add_shown(listing, done, count, shown);
        layout.add(Slot::Rest(count), (listing.has_rest && listing.limit.is_none()).into());
        layout
    }

    fn add_shown(&mut self, listing: &Listing, start: u32, end: u32, shown: &[InstructionRange]) {
        let first = shown.partition_point(|range| range.end <= start);
        for range in shown[first..].iter().take_while(|range| range.start < end) {
            let (mut start, end) = (start.max(range.start), end.min(range.end));
            let first = listing.remarks.partition_point(|remark| remark.instruction < start);
            let remarks =
                listing.remarks[first..].iter().map(|remark| remark.instruction).zip(first as u32..);
            for (instruction, index) in remarks.take_while(|&(instruction, _)| instruction < end) {
                self.add_instructions(start, instruction, &listing.open_strings);
                self.add(Slot::Remark { instruction, index }, 1);
                start = instruction;
            }
            self.add_instructions(start, end, &listing.open_strings);
        }
    }

    fn add_instructions(&mut self, mut start: u32, end: u32, strings: &[OpenString]) {
        let first = strings.partition_point(|string| string.instruction < start);
        for OpenString { instruction, lines } in
            strings[first..].iter().take_while(|string| string.instruction < end)
        {
            self.add(Slot::Instruction(start), instruction + 1 - start);
            self.add(Slot::Line { instruction: *instruction, line: 0 }, lines.len() as u32);
            start = instruction + 1;
        }
        self.add(Slot::Instruction(start), end - start);
    }

    fn add(&mut self, first: Slot, length: u32) {
        if length > 0 {
            self.runs.push(Run { first_row: self.row_count(), length, first });
        }
    }

    pub fn row_count(&self) -> u32 {
        self.runs.last().map_or(0, |run| run.first_row + run.length)
    }

    pub fn slot(&self, row: u32) -> Option<Slot> {
        let run = self.runs.get(self.runs.partition_point(|run| run.first_row + run.length <= row))?;
        let step = row - run.first_row;
        Some(match run.first {
            Slot::Heading(_) | Slot::Remark { .. } | Slot::Rest(_) => run.first,
            Slot::Instruction(first) => Slot::Instruction(first + step),
            Slot::Line { instruction, .. } => Slot::Line { instruction, line: step },
        })
    }

    /// The instruction's row. If it has none, the row before where it would be: that of its fold.
    pub fn row_near(&self, instruction: u32) -> u32 {
        let before = &self.runs[..self.runs.partition_point(|run| run.first.instruction() <= instruction)];
        let run = before.iter().rfind(|run| !matches!(run.first, Slot::Line { .. }));
        run.map_or(0, |run| run.first_row + (instruction - run.first.instruction()).min(run.length - 1))
    }
}

/// The instructions that are within the limit and not hidden, in rising order.
fn shown_ranges(Listing { limit, visible, exception, .. }: &Listing) -> Vec<InstructionRange> {
    let mut visible = visible.clone();
    if let &Some(start) = exception {
        visible.insert(
            visible.partition_point(|range| range.end <= start),
            InstructionRange { start, end: start + 1 },
        );
    }
    let Some(limit) = limit else { return visible };
    let mut shown = Vec::new();
    for bounds in limit {
        let later = &visible[visible.partition_point(|range| range.end <= bounds.start)..];
        shown.extend(later.iter().take_while(|range| range.start < bounds.end).map(|range| {
            InstructionRange { start: range.start.max(bounds.start), end: range.end.min(bounds.end) }
        }));
    }
    shown
}
