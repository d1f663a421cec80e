//! The one pass that opening a module makes: it finds instructions, definitions, functions and calls,
//! and grades the instructions.

use super::grade::IS_GRADING;
use super::triage::{Forms, Triage};
use super::{Function, Grade, IdMap, RUN_LENGTH};
use crate::binary::{
    Error, FunctionId, Header, Id, Import, Instruction, InstructionIndex, Position, Problem,
};
use crate::collections::sort_by_key;
use crate::grammar::Op;

/// Real modules average over four words an instruction, so the list of them rarely has to grow.
const WORDS_PER_INSTRUCTION: usize = 4;

#[derive(Debug)]
pub(super) struct Index {
    /// Where each instruction starts.
    pub word_offsets: Vec<u32>,
    /// The [`Grade`] of each instruction.
    pub grades: Vec<u8>,
    /// The index of the first instruction that defines each id.
    pub definitions: IdMap,
    /// Whether an id is defined twice, or id 0 at all.
    pub has_bad_definition: bool,
    pub has_op_line: bool,
    /// Sorted by id.
    pub imports: Vec<(Id, Import)>,
    pub functions: Vec<Function>,
    pub call_sites: Vec<InstructionIndex>,
    /// Why the instructions end before the file does.
    pub framing_fault: Option<Error>,
}

impl Index {
    pub fn new(words: &[u32], bound: u32, trailing_bytes: usize) -> Self {
        let capacity = words.len() / WORDS_PER_INSTRUCTION + words.len().min(RUN_LENGTH as usize);
        let mut index = Self {
            word_offsets: Vec::with_capacity(capacity),
            grades: Vec::with_capacity(capacity),
            definitions: IdMap::new(bound, words.len()),
            has_bad_definition: false,
            has_op_line: false,
            imports: Vec::new(),
            functions: Vec::new(),
            call_sites: Vec::new(),
            framing_fault: None,
        };
        let mut word_offset = Header::WORD_COUNT;
        let mut triage = Triage::new(index.definitions.dense_count());
        while index.add_run(words, &mut word_offset, &mut triage) {}
        let count = index.word_offsets.len() as u32;
        index.close_function(count);
        index.has_bad_definition |= index.definitions.get(Id(0)).is_some();
        if index.has_bad_definition {
            // A grade takes each id to mean one thing.
            index.grades.fill(Grade::NONE.0);
        }
        sort_by_key(&mut index.imports, |(id, _)| id.0.into());
        index.framing_fault = framing_fault(&words[word_offset..], trailing_bytes, word_offset, count);
        index
    }

    /// Adds a run of instructions, and returns whether more may follow.
    #[inline(never)]
    fn add_run(&mut self, words: &[u32], word_offset: &mut usize, triage: &mut Triage) -> bool {
        let mut index = self.word_offsets.len();
        let end = index + (RUN_LENGTH as usize).min(words.len() - *word_offset);
        self.resize(end);
        loop {
            if IS_GRADING {
                index = self.add_graded(words, word_offset, index, triage);
            }
            let Some(instruction) = Instruction::at(words, *word_offset, index as u32) else {
                self.resize(index);
                return false;
            };
            let Some(slot) = self.word_offsets.get_mut(index) else { return true };
            *slot = *word_offset as u32;
            *word_offset += instruction.word_count();
            self.add(instruction, triage);
            index += 1;
        }
    }

    fn resize(&mut self, instruction_count: usize) {
        self.word_offsets.resize(instruction_count, 0);
        self.grades.resize(instruction_count, Grade::NONE.0);
    }

    /// Fills the run from `first` for as long as instructions get a grade, and returns where it stopped.
    /// This loop makes no call, as a wasm engine would then keep its state out of registers.
    #[inline(never)]
    fn add_graded(
        &mut self,
        words: &[u32],
        next_word_offset: &mut usize,
        first: usize,
        triage: &mut Triage,
    ) -> usize {
        let (mut index, mut word_offset, forms) = (first, *next_word_offset, Forms::get());
        for (offset_slot, grade_slot) in self.word_offsets[first..].iter_mut().zip(&mut self.grades[first..])
        {
            let Some(instruction) = Instruction::at(words, word_offset, index as u32) else { break };
            let Some(grade) = triage.grade(instruction, forms, &mut self.definitions) else { break };
            (*offset_slot, *grade_slot) = (word_offset as u32, grade.0);
            word_offset += instruction.word_count();
            index += 1;
        }
        *next_word_offset = word_offset;
        index
    }

    #[inline(always)]
    fn add(&mut self, instruction: Instruction, triage: &mut Triage) {
        let Some(id) = instruction.result_id() else {
            self.has_op_line |= instruction.opcode() == Op::Line;
            if instruction.opcode() == Op::FunctionEnd {
                self.close_function(instruction.index() + 1);
            }
            return;
        };
        if let Some(first) = self.definitions.insert(id, instruction.index()) {
            self.definitions.insert(id, first);
            self.has_bad_definition = true;
        }
        if IS_GRADING {
            self.grades[instruction.index() as usize] = triage.define(id, instruction).0;
        }
        match instruction.opcode() {
            Op::Function => {
                self.close_function(instruction.index());
                self.functions.push(Function {
                    id: FunctionId(id),
                    instructions: instruction.index()..u32::MAX,
                    block_count: 0,
                });
            }
            Op::Label => {
                if let Some(function) = self.open_function() {
                    function.block_count += 1;
                }
            }
            Op::ExtInstImport => self.imports.extend(Import::of(instruction).map(|import| (id, import))),
            opcode if opcode.may_call() => self.call_sites.push(instruction.key()),
            _ => {}
        }
    }

    fn open_function(&mut self) -> Option<&mut Function> {
        self.functions.last_mut().filter(|function| function.instructions.end == u32::MAX)
    }

    fn close_function(&mut self, end: u32) {
        if let Some(function) = self.open_function() {
            function.instructions.end = end;
        }
    }
}

/// What is wrong with `rest`, the words after the last whole instruction.
fn framing_fault(rest: &[u32], trailing_bytes: usize, word_offset: usize, index: u32) -> Option<Error> {
    let (in_file, in_instruction) = (Position::word(word_offset), Position::instruction(word_offset, index));
    Some(match rest.first().map(|&word| Instruction::unpack(word)) {
        None if trailing_bytes == 0 => return None,
        None => Problem::TrailingBytes { byte_count: trailing_bytes }.at(in_file),
        Some(_) if rest.iter().all(|&word| word == 0) => {
            Problem::TrailingZeros { byte_count: rest.len() * 4 }.at(in_file)
        }
        Some((_, 0)) => Problem::ZeroWordCount.at(in_instruction),
        Some((opcode, word_count)) => {
            Problem::TruncatedInstruction { opcode, word_count, words_left: rest.len() }.at(in_instruction)
        }
    })
}
