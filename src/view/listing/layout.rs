//! Which rows the listing has, given its folds. A row is found by its number without a table of rows.

use super::outline::Outline;
use super::targets::InstructionRange;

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
}

impl Slot {
    pub fn instruction(self) -> u32 {
        let (Self::Heading(instruction) | Self::Instruction(instruction) | Self::Line { instruction, .. }) =
            self;
        instruction
    }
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
    /// With a `limit`, only its instructions have rows, and sections have none. Both lists must rise.
    pub fn new(outline: &Outline, limit: Option<&[InstructionRange]>, strings: &[OpenString]) -> Self {
        let everything = [InstructionRange { start: 0, end: u32::MAX }];
        let shown = limit.unwrap_or(&everything);
        let mut layout = Self::default();
        let mut placed = 0;
        for region in &outline.regions {
            if region.start < placed {
                continue;
            }
            if !region.is_section() {
                // A fold whose first row is not shown could never be opened again.
                if region.is_folded && InstructionRange::any_holds(shown, region.start) {
                    layout.add_shown(placed, region.start + 1, shown, strings);
                    placed = region.end;
                }
            } else if limit.is_none() {
                layout.add_shown(placed, region.start, shown, strings);
                layout.add(Slot::Heading(region.start), 1);
                placed = if region.is_folded { region.end } else { region.start };
            }
        }
        layout.add_shown(placed, outline.instruction_count, shown, strings);
        layout
    }

    fn add_shown(&mut self, start: u32, end: u32, shown: &[InstructionRange], strings: &[OpenString]) {
        let first = shown.partition_point(|range| range.end <= start);
        for range in shown[first..].iter().take_while(|range| range.start < end) {
            self.add_instructions(start.max(range.start), end.min(range.end), strings);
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
            Slot::Heading(_) => run.first,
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
