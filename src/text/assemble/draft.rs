//! Assembly that is still being written: every mistake is found, and each instruction's text is known.

use rustc_hash::FxHashSet;

use super::SyntaxError;
use super::instructions::Assembler;
use super::tokens::{Token, Tokens};
use crate::binary::Id;
use crate::limits;

/// The outcome of assembling a draft.
pub(crate) struct Draft {
    pub words: Vec<u32>,
    pub names: Vec<(Id, String)>,
    /// For each instruction as it is written, its offset in `words` and its byte offset in the text.
    pub starts: Vec<(usize, usize)>,
    /// If there are any, `words` are no module.
    pub errors: Vec<SyntaxError>,
}

/// The tokens of the instruction that starts at `byte_offset`.
pub(crate) fn instruction_tokens(text: &[u8], byte_offset: usize) -> impl Iterator<Item = Token<'_>> {
    let mut tokens = Tokens::new(&text[byte_offset..]);
    let first = tokens.next();
    let opcode = first.filter(|first| first.is_assigned).and_then(|_| tokens.next());
    let operands = tokens.take_while(|token| !token.starts_instruction());
    let in_text = move |token: Token<'_>| byte_offset + token.byte_offset;
    first.into_iter().chain(opcode).chain(operands).map(move |it| Token { byte_offset: in_text(it), ..it })
}

impl Draft {
    /// After a mistake it goes on with the next instruction.
    pub fn assemble(text: &[u8]) -> Self {
        let mut assembler = Assembler::new(text);
        let (mut starts, mut errors) = (Vec::new(), Vec::new());
        let mut undefined = FxHashSet::default();
        let mut failures = 0;
        while let Some(first) = assembler.take().filter(|_| failures < limits::SYNTAX_ERRORS) {
            let start = assembler.words.len();
            starts.push((start, first.byte_offset));
            let Err(error) = assembler.instruction(first) else { continue };
            failures += 1;
            assembler.words.truncate(start);
            while assembler.take_operand().is_some() {}
            // One mistake gives one error, so those of the instructions that use its result are dropped.
            if !instruction_tokens(text, first.byte_offset).any(|token| undefined.contains(token.text)) {
                errors.push(error);
            }
            undefined.extend(first.is_assigned.then_some(first.text));
        }
        let (words, ids) = assembler.finish();
        Self { words, names: ids.into_names(), starts, errors }
    }
}
