//! The search box: one query, read as an id, a position, an opcode, a quoted instruction or text.

mod matches;
mod position;
mod quoted;

use serde::Serialize;

use self::matches::Matches;
use self::position::Position;
use super::notes::notes;
use super::targets::{InstructionRange, find_id};
use super::{IdLabel, Listing, Speller};
use crate::binary::{Id, Instruction};
use crate::grammar::{Kind, Op};

/// How much text is searched between two frames.
const SLICE_BYTES: usize = 1 << 20;
/// How much of one instruction's text is searched. The longest string fits.
const INSTRUCTION_BYTES: usize = 1 << 20;

/// One way to understand a query.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct Reading {
    pub label: String,
    /// A query that can only be read this way.
    pub query: String,
}

/// How far a search has come.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct SearchState {
    pub count: u32,
    pub is_done: bool,
    /// How many instructions have been searched.
    pub searched: u32,
    /// The match to go to first: a definition, or else the earliest.
    pub best: Option<u32>,
    /// If the query is ambiguous, how it was read and then how else it could be.
    pub readings: Vec<Reading>,
}

#[derive(Default)]
pub(crate) struct Search {
    pub(super) matches: Matches,
    /// If set, the only instructions that can match.
    limit: Option<Vec<InstructionRange>>,
    best: Option<u32>,
    readings: Vec<Reading>,
    /// Text is slow to search, so it goes in slices. This is what is left.
    pending: Option<TextScan>,
}

struct TextScan {
    /// In lower case.
    text: String,
    next_instruction: u32,
}

impl Search {
    pub fn new(speller: &Speller, listing: &Listing, query: &str) -> Self {
        let query = query.trim();
        let mut search = Self { limit: listing.limit.clone(), ..Self::default() };
        match query.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(text) => search.find_text(text),
            None => search.interpret(speller, query),
        }
        search
    }

    fn interpret(&mut self, speller: &Speller, query: &str) {
        let module = speller.module;
        let as_text = Reading { label: "text".into(), query: format!("\"{query}\"") };
        if let Some(position) = Position::parse(query) {
            self.readings = position.readings(as_text);
            self.find_position(speller, position);
        } else if let Some(id) = query.strip_prefix('%').and_then(|name| find_id(speller, name)) {
            self.find_id(speller, id);
        } else if let Some(opcode) = opcode_named(query) {
            self.readings = vec![Reading { label: "an opcode".into(), query: query.into() }, as_text];
            self.add_all(&mut module.instructions().filter(|instruction| instruction.opcode() == opcode));
        } else if let Some(position) = quoted::mesa_position(query) {
            self.find_position(speller, position);
        } else if let Some(quoted) = quoted::find_instructions(speller, query) {
            quoted.into_iter().for_each(|index| self.add(index));
        } else if let Some(position) = quoted::mentioned_position(query) {
            self.find_position(speller, position);
        } else if let Some(id) = quoted::mentioned_id(speller, query) {
            self.find_id(speller, id);
        } else if !query.is_empty() {
            self.best = find_id(speller, query).and_then(|id| module.definition(id)).map(Instruction::index);
            if let Some(definition) = self.best {
                self.add(definition);
            }
            self.find_text(query);
        }
    }

    fn add(&mut self, instruction: u32) {
        if self.limit.as_ref().is_none_or(|shown| InstructionRange::any_holds(shown, instruction)) {
            self.matches.insert(instruction);
        }
    }

    fn add_all(&mut self, instructions: &mut dyn Iterator<Item = Instruction>) {
        for instruction in instructions {
            self.add(instruction.index());
        }
    }

    fn find_position(&mut self, speller: &Speller, position: Position) {
        position.instruction(speller.module).into_iter().for_each(|index| self.add(index));
    }

    fn find_id(&mut self, speller: &Speller, id: Id) {
        let definition = speller.module.definition(id);
        self.best = definition.map(Instruction::index);
        self.add_all(&mut definition.into_iter().chain(speller.module.uses(id)));
    }

    fn find_text(&mut self, text: &str) {
        self.pending =
            (!text.is_empty()).then(|| TextScan { text: text.to_ascii_lowercase(), next_instruction: 0 });
    }

    /// Searches one more slice, if any is left.
    pub fn advance(&mut self, speller: &Speller) -> SearchState {
        self.pending = self.pending.take().and_then(|scan| self.scan_slice(speller, scan));
        SearchState {
            count: self.matches.count(),
            is_done: self.pending.is_none(),
            searched: self
                .pending
                .as_ref()
                .map_or(speller.module.instruction_count(), |scan| scan.next_instruction),
            best: self.best.filter(|&best| self.matches.contains(best)).or_else(|| self.matches.nth(0)),
            readings: self.readings.clone(),
        }
    }

    fn scan_slice(&mut self, speller: &Speller, scan: TextScan) -> Option<TextScan> {
        let mut line = Vec::new();
        let mut searched_bytes = 0;
        // What is on screen is found, and so is a name that the style does not show.
        let shows_names = speller.style.ids == IdLabel::Name && !speller.style.inlines_constants;
        let with_names = (!shows_names).then(|| Speller::new(speller.module));
        for instruction in speller.module.instructions_in(scan.next_instruction..u32::MAX) {
            if searched_bytes > SLICE_BYTES {
                return Some(TextScan { next_instruction: instruction.index(), ..scan });
            }
            line.clear();
            for speller in [Some(speller), with_names.as_ref()].into_iter().flatten() {
                speller.write_instruction(&mut line, instruction, INSTRUCTION_BYTES);
                line.push(b'\n');
            }
            line.extend(notes(speller, instruction).join(", ").bytes());
            line.make_ascii_lowercase();
            searched_bytes += line.len();
            if String::from_utf8_lossy(&line).contains(&scan.text) {
                self.add(instruction.index());
            }
        }
        None
    }

    /// The match after or before `from`, going round at the ends.
    pub fn next_match(&self, from: Option<u32>, forward: bool) -> Option<u32> {
        self.matches.next(from, forward)
    }

    /// Which match an instruction is, counted from 1.
    pub fn ordinal(&self, instruction: u32) -> u32 {
        self.matches.count_before(instruction) + 1
    }
}

fn opcode_named(name: &str) -> Option<Op> {
    name.starts_with("Op").then(|| Kind::Op.entry_named(name))?.map(|entry| Op(entry.value()))
}
