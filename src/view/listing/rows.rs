//! The rows of the listing, made when they are asked for.

use std::ops::Range;

use serde::Serialize;

use super::layout::{RemarkKind, Slot};
use super::notes::notes;
use super::outline::{Region, RegionKind};
use super::spelling::{self, ROW_OPERANDS, Speller, Token, TokenRole, visible};
use super::{Listing, Search};
use crate::analysis::{ConstructKind, ControlFlow};
use crate::binary::BlockIndex;
use crate::binary::Instruction;
use crate::module::Module;

/// What a row of the listing shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum RowKind {
    /// The title of a section.
    Heading,
    #[default]
    Instruction,
    /// A line of an unfolded string.
    Line,
    /// A comment from assembly, or a source line, above its instruction.
    Remark,
    /// The words after the last whole instruction.
    Rest,
}

/// One row of the listing.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct ListingRow {
    pub kind: RowKind,
    /// The index of its instruction. For a heading, that of the section's first.
    pub instruction: u32,
    /// The index after the last instruction that the row stands for, those folded into it included.
    pub end: u32,
    pub byte_offset: u32,
    pub depth: u32,
    pub tokens: Vec<Token>,
    /// `null` if nothing folds here.
    pub folded: Option<bool>,
    /// The part that a block plays, what the operands mean, and how much a fold hides.
    pub notes: Vec<String>,
    /// The raw words, if the style shows them.
    pub words: Option<String>,
    pub is_match: bool,
}

impl ListingRow {
    fn start_region(&mut self, region: &Region) {
        self.folded = Some(region.is_folded);
        if region.is_folded {
            self.end = region.end;
        } else if region.is_section() {
            self.end = region.start;
        }
        if region.is_folded || region.is_section() {
            let count = region.end - region.start;
            self.notes.push(format!("{count} instruction{}", if count == 1 { "" } else { "s" }));
        }
    }
}

impl Listing {
    pub fn rows(&self, speller: &Speller, search: &Search, rows: Range<u32>) -> Vec<ListingRow> {
        rows.map_while(|row| self.row(speller, search, self.layout.slot(row)?)).collect()
    }

    fn row(&self, speller: &Speller, search: &Search, slot: Slot) -> Option<ListingRow> {
        let index = slot.instruction();
        let module = speller.module;
        let byte_offset =
            module.instruction(index).map(Instruction::byte_offset).or(module.rest().map(|it| it.0))?;
        let mut row = ListingRow { instruction: index, end: index + 1, byte_offset, ..Default::default() };
        match slot {
            Slot::Rest(_) => (row.kind, row.tokens) = (RowKind::Rest, speller.tokens_at(index)?),
            Slot::Remark { index: remark, .. } => {
                self.add_structure(speller, &mut row);
                row =
                    ListingRow { kind: RowKind::Remark, end: index, folded: None, notes: Vec::new(), ..row };
                let (label, text) = match self.remarks[remark as usize].kind {
                    RemarkKind::Comment(comment) => {
                        (visible(&module.written.comments[comment as usize].text), "")
                    }
                    RemarkKind::SourceLine(read) => read(module, index).unwrap_or_default(),
                };
                row.tokens.push(Token::plain(TokenRole::Muted, visible(label.as_bytes())));
                row.tokens.push(Token::plain(TokenRole::String, visible(text.replace('\t', " ").as_bytes())));
            }
            Slot::Heading(_) => {
                let (_, region) = self.outline.around(index).last()?;
                let RegionKind::Section(section) = region.kind else { return None };
                row.kind = RowKind::Heading;
                row.tokens.push(Token::plain(TokenRole::Muted, section.title()));
                row.start_region(region);
            }
            Slot::Line { line, .. } => {
                let string = &self.open_strings[self.open_string_index(index).ok()?];
                row.kind = RowKind::Line;
                row.depth = 1;
                row.tokens.push(Token::plain(TokenRole::String, string.lines.get(line as usize)?));
            }
            Slot::Instruction(_) => {
                let instruction = module.instruction(index)?;
                row.tokens = speller.tokens(instruction);
                row.words = speller.style.shows_words.then(|| raw_words(speller.module, instruction));
                row.notes = notes(speller, instruction);
                row.is_match = search.matches.contains(index);
                if spelling::long_string(speller.module, instruction).is_some() {
                    row.folded = Some(self.open_string_index(index).is_err());
                }
                self.add_structure(speller, &mut row);
            }
        }
        Some(row)
    }

    fn add_structure(&self, speller: &Speller, row: &mut ListingRow) {
        let Some((_, region)) = self.outline.around(row.instruction).next() else { return };
        let is_first = row.instruction == region.start;
        match &region.kind {
            RegionKind::Section(_) => return,
            RegionKind::Function => row.depth = (!is_first && row.instruction + 1 < region.end).into(),
            RegionKind::Block => {
                let module = speller.module;
                let flow =
                    module.function_holding(row.instruction).map(|function| module.control_flow(function));
                let Some((flow, block)) =
                    flow.and_then(|flow| Some((flow, flow.block_holding(region.start)?)))
                else {
                    return;
                };
                // A header is in its own construct, but stands level with its merge block.
                let depth = flow.constructs().around(block).next().map_or(0, |construct| construct.depth);
                row.depth =
                    depth.saturating_sub(flow.blocks[block].merge.is_some().into()) + 2 - u32::from(is_first);
                if is_first {
                    row.notes = block_notes(speller, flow, block);
                }
            }
        }
        if is_first {
            row.start_region(region);
        }
    }
}

fn block_notes(speller: &Speller, flow: &ControlFlow, block: BlockIndex) -> Vec<String> {
    /// Only in a broken function do more headers name one block.
    const MOST_HEADERS: usize = 4;
    let headers = flow.structural().predecessors(block).iter().map(|&header| &flow.blocks[header]);
    let roles = headers.filter_map(|header| {
        let merge = header.merge?;
        let roles = [(merge.block, "merge"), (merge.continue_target, "continue")];
        let (_, role) = roles.into_iter().find(|(target, _)| *target == Some(block))?;
        Some(format!("{role} of {}", speller.id_token(header.label).text))
    });
    let heads = flow.blocks[block].merge.map(|merge| match merge.kind {
        ConstructKind::Loop | ConstructKind::Continue => "loop header",
        ConstructKind::Selection => "selection header",
        ConstructKind::Switch => "switch header",
    });
    roles.take(MOST_HEADERS).chain(heads.map(String::from)).collect()
}

/// The instruction's words in hexadecimal, as many as a row has operands.
fn raw_words(module: &Module, instruction: Instruction) -> String {
    let words = module.words().iter().skip(instruction.byte_offset() as usize / 4);
    let mut text = String::new();
    for word in words.take(instruction.word_count().min(ROW_OPERANDS)) {
        text += &format!("{word:08x} ");
    }
    if instruction.word_count() > ROW_OPERANDS { text + "…" } else { text.trim_end().into() }
}
