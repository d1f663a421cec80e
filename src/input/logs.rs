//! Assembly among other lines, and behind a prefix on each line.
//!
//! Lines are left out only before and after a module. Every line between goes to the assembler, so a
//! mistake there is an error.

use super::OpenError;
use super::log_lines::{Line, lines, loose_lines};
use super::parts::{LineCounter, Parts};
use super::prefix::{PREFIX_BYTES, Prefix};
use crate::text::assemble::assemble_with_names;

const HEADER: &[u8] = b"; SPIR-V";
/// Messages quote single instructions too, but a module has one of these.
const MODULE_MARKS: [&[u8]; 2] = [b"OpMemoryModel", b"OpFunctionEnd"];

pub(super) fn has_second_header(text: &[u8]) -> bool {
    memchr::memmem::find_iter(text, HEADER).nth(1).is_some()
}

pub(super) fn read(text: &[u8], parts: &mut Parts) -> Result<(), OpenError> {
    if MODULE_MARKS.iter().all(|mark| memchr::memmem::find(text, mark).is_none()) {
        return Ok(());
    }
    let (mut offset, mut counter) = (0, LineCounter::new(text));
    while let Some(start) = module_start(&text[offset..]) {
        let rest = &text[offset + start..];
        let room = &rest[..room_length(rest)];
        if lines(room).any(|line| MODULE_MARKS.contains(&line.opcode())) {
            let line = counter.line_at(offset + start);
            let assembled = assemble_with_names(&Layout::new(room).assembly(room)).map_err(|mut error| {
                error.line += line - 1;
                error
            });
            parts.add_assembled(line, assembled?)?;
        }
        offset += start + room.len();
    }
    Ok(())
}

/// Where the first module starts: at its header, or with the lines that lead up to its first capability.
fn module_start(text: &[u8]) -> Option<usize> {
    let mut lead: Option<Line> = None;
    for line in loose_lines(text) {
        if line.is_header() {
            return Some(line.byte_offset);
        }
        let leads_up = |lead: &Line| lead.body.is_empty() || lead.prefix().weight() == line.prefix().weight();
        if line.is(b"OpCapability", 1) || line.is(b"OpMemoryModel", 2) {
            return Some(lead.filter(leads_up).unwrap_or(line).byte_offset);
        }
        let is_early = line.body.starts_with(b";") || line.body.starts_with(b"OpExt");
        lead = if is_early || line.opcode() == b"OpExtInstImport" || is_misspelt_capability(line.text) {
            lead.filter(leads_up).or(Some(line))
        } else {
            lead.filter(|_| line.text.trim_ascii().is_empty())
        };
    }
    None
}

fn is_misspelt_capability(line: &[u8]) -> bool {
    let word =
        line.rsplit(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).nth(1).unwrap_or_default();
    let word = word.rsplit(|byte| !byte.is_ascii_alphanumeric()).next().unwrap_or_default();
    (10..15).contains(&word.len()) && strsim::levenshtein(&String::from_utf8_lossy(word), "OpCapability") <= 2
}

/// The length of the text up to the next module.
fn room_length(text: &[u8]) -> usize {
    let mut last_opcode: &[u8] = &[];
    let mut follows_function = false;
    for line in lines(text) {
        if line.is_header() && !last_opcode.is_empty() || follows_function && line.is(b"OpCapability", 1) {
            return line.byte_offset;
        }
        if !line.opcode().is_empty() {
            last_opcode = line.opcode();
            follows_function =
                last_opcode == b"OpFunctionEnd" || follows_function && last_opcode != b"OpLabel";
        }
    }
    text.len()
}

/// How one module's lines stand in the log.
struct Layout {
    /// The greatest weight of a prefix. A line with more before its instruction is a message or a mistake.
    prefix_weight: usize,
    /// The number of blanks that end a prefix.
    gap: usize,
}

impl Layout {
    fn new(text: &[u8]) -> Self {
        let last = lines(text).filter(|line| line.opcode() == b"OpFunctionEnd").last();
        let text = &text[..last.map_or(text.len(), Line::end)];
        let mut counts = vec![0; PREFIX_BYTES + 1];
        let (mut gap, mut prefix) = (usize::MAX, Prefix::default());
        for line in lines(text) {
            if !line.body.is_empty() {
                prefix = line.prefix();
                counts[prefix.weight().min(PREFIX_BYTES)] += 1;
            }
            if let Some(rest) = prefix.strip(line.text).filter(|rest| !rest.trim_ascii().is_empty()) {
                gap = gap.min(rest.len() - rest.trim_ascii_start().len());
            }
        }
        // A prefix that fewer than a tenth of the lines have is not the log's.
        let (total, mut heavier) = (counts.iter().sum::<usize>(), 0);
        let prefix_weight = counts.iter().rposition(|count| {
            heavier += count;
            heavier >= 2 && heavier * 10 >= total
        });
        Self { prefix_weight: prefix_weight.unwrap_or(0), gap }
    }

    /// A logger may put its prefix before only the first line of a message.
    fn is_assembly(&self, line: Line) -> bool {
        !line.body.is_empty() && (line.byte_offset == 0 || line.prefix().weight() <= self.prefix_weight)
    }

    /// The lines, each with what is left of it behind its prefix.
    fn without_prefixes<'t>(&self, text: &'t [u8]) -> impl Iterator<Item = (Line<'t>, &'t [u8])> {
        lines(text).scan(Prefix::default(), |prefix, line| {
            if self.is_assembly(line) {
                *prefix = line.prefix();
                return Some((line, line.body));
            }
            let rest = prefix.strip(line.text).filter(|_| !prefix.is_empty()).map_or(line.text, |rest| {
                &rest[rest.iter().take(self.gap).take_while(|byte| b" \t".contains(byte)).count()..]
            });
            Some((Line { body: &[], ..line }, rest))
        })
    }

    /// Where the module ends. Other text ends it only where it is complete.
    fn length(&self, text: &[u8]) -> usize {
        let (mut length, mut progress, mut is_interrupted) = (0, Progress::Declarations, false);
        for (line, rest) in self.without_prefixes(text) {
            if rest.trim_ascii().is_empty() || line.body.starts_with(b";") {
                continue;
            }
            let is_other = line.body.is_empty() && !line.is_in_string;
            is_interrupted = match progress {
                Progress::Declarations => is_other && !rest.contains(&b'%'),
                Progress::Incomplete => false,
                // Messages that follow a module quote its instructions.
                Progress::Complete(_) if line.is(b"OpFunctionEnd", 0) => false,
                Progress::Complete(prefix) => is_other || is_interrupted || !prefix.is_like(line.prefix()),
            };
            if !is_interrupted {
                length = line.end();
                progress = match line.opcode() {
                    b"OpEntryPoint" | b"OpFunction" => Progress::Incomplete,
                    b"OpFunctionEnd" => Progress::Complete(line.prefix()),
                    _ => progress,
                };
            }
        }
        length
    }

    /// The module's lines, with blanks for their prefixes so that errors keep their columns.
    fn assembly(&self, text: &[u8]) -> Vec<u8> {
        let mut assembly = Vec::new();
        for (line, rest) in self.without_prefixes(&text[..self.length(text)]) {
            if !line.is_in_string {
                assembly.resize(assembly.len() + line.text.len() - rest.len(), b' ');
            }
            assembly.extend_from_slice(without_closing_mark(rest));
        }
        assembly
    }
}

#[derive(Clone, Copy)]
enum Progress<'t> {
    /// No function is due: a library may have none.
    Declarations,
    Incomplete,
    /// At the end of a function, whose line has this prefix.
    Complete(Prefix<'t>),
}

/// Leaves out what closes a raw string or a code span right after the last instruction.
fn without_closing_mark(line: &[u8]) -> &[u8] {
    match line.strip_prefix(b"OpFunctionEnd") {
        Some([b')' | b'"' | b'`' | b'\'', ..]) => b"OpFunctionEnd\n",
        _ => line,
    }
}
