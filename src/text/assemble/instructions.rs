//! The assembler's state, and how instructions start and end.

use super::ids::{Ids, id_map};
use super::tokens::{Token, Tokens};
use super::{SyntaxError, comments, header, literals};
use crate::binary::{Header, Id, Instruction, Problem};
use crate::grammar::{Class, Kind, Op};
use crate::limits;
use crate::module::{Comment, IdMap};

pub(super) type Result<T = ()> = std::result::Result<T, SyntaxError>;

pub(super) struct Assembler<'t> {
    text: &'t [u8],
    pub is_crlf: bool,
    tokens: Tokens<'t>,
    /// The token that `take` gives next.
    pub next: Option<Token<'t>>,
    /// Where the last token that was taken ends.
    taken_bytes: usize,
    pub words: Vec<u32>,
    ids: Ids<'t>,
    /// Where in `words` each id's first definition starts.
    definitions: IdMap,
}

impl<'t> Assembler<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        let mut tokens = Tokens::new(text);
        Self {
            text,
            is_crlf: text.split(|&byte| byte == b'\n').next().is_some_and(|line| line.ends_with(b"\r")),
            next: tokens.next(),
            tokens,
            taken_bytes: 0,
            words: vec![0; Header::WORD_COUNT],
            ids: Ids::new(text),
            definitions: id_map(text),
        }
    }

    pub fn run(mut self, mut comments: Option<&mut Vec<Comment>>) -> Result<(Vec<u32>, Ids<'t>)> {
        for index in 0.. {
            if let Some(comments) = &mut comments {
                let end = self.next.map_or(self.text.len(), |next| next.byte_offset);
                comments::collect(&self.text[self.taken_bytes..end], index, self.next.is_none(), comments);
            }
            let Some(first) = self.take() else { break };
            self.instruction(first)?;
            if self.words.len() > limits::INPUT_BYTES / 4 {
                return Err(self.error(first, Problem::TooLarge.to_string()));
            }
        }
        Ok(self.finish())
    }

    pub fn finish(mut self) -> (Vec<u32>, Ids<'t>) {
        self.words[..Header::WORD_COUNT].copy_from_slice(&header::words(self.text, self.ids.bound()));
        (self.words, self.ids)
    }

    pub fn take(&mut self) -> Option<Token<'t>> {
        let token = std::mem::replace(&mut self.next, self.tokens.next())?;
        self.taken_bytes = token.byte_offset + token.text.len();
        Some(token)
    }

    /// The next token, unless it belongs to the next instruction.
    pub fn take_operand(&mut self) -> Option<Token<'t>> {
        self.next.filter(|next| !next.starts_instruction()).and_then(|_| self.take())
    }

    pub fn error(&self, token: Token, message: String) -> SyntaxError {
        SyntaxError::new(self.text, token.byte_offset, message)
    }

    /// The error for something that should follow the last token.
    pub fn missing(&self, message: String) -> SyntaxError {
        SyntaxError::new(self.text, self.taken_bytes, message)
    }

    pub fn expected(&self, what: &str, found: Token) -> SyntaxError {
        self.error(found, format!("Expected {what}, but found {found}"))
    }

    pub fn id(&mut self, token: Token<'t>) -> Result<Id> {
        let id = token.id_name().and_then(|name| self.ids.get(name));
        id.ok_or_else(|| self.expected("an id: a % and then letters, digits or _", token))
    }

    pub fn definition(&self, id: Id) -> Option<Instruction<'_>> {
        Instruction::at(&self.words, self.definitions.get(id)? as usize, 0)
    }

    pub fn instruction(&mut self, first: Token<'t>) -> Result {
        if first.is_raw_word() {
            self.untyped_operand(first)?;
            return self.untyped_operands();
        }
        let result = first.is_assigned.then_some(first);
        let name = match result {
            Some(_) => self.take().ok_or_else(|| self.missing("An opcode must follow the =".into()))?,
            None => first,
        };
        let start = self.words.len();
        self.words.push(0);
        if name.text == b"OpUnknown" && result.is_none() {
            return self.unknown_instruction(start);
        }
        let opcode = self.opcode(name, result)?;
        self.operands(opcode, result, start)?;
        let word_count = u16::try_from(self.words.len() - start).map_err(|_| {
            self.error(
                name,
                format!("{opcode} is longer than the {} words that an instruction can have", u16::MAX),
            )
        })?;
        self.words[start] = u32::from(word_count) << 16 | opcode.0;
        result.map_or(Ok(()), |result| self.define(result, opcode, start))
    }

    fn opcode(&self, name: Token, result: Option<Token>) -> Result<Op> {
        if result.is_none() && !name.text[0].is_ascii_alphabetic() {
            return Err(self.expected("an opcode, or a result id and =", name));
        }
        let opcode = Op(self.named_value(Kind::Op, "", name)?);
        match (result, opcode.shape().is_some_and(|shape| shape.has_result)) {
            (None, true) => Err(self.error(name, format!("{opcode} has a result: write %name = before it"))),
            (Some(result), false) => {
                Err(self.error(result, format!("{opcode} has no result to call {result}")))
            }
            _ => Ok(opcode),
        }
    }

    /// A name that is given to two values or two types is a slip. A number is left to the module's
    /// diagnostics, so that the disassembly of a damaged module assembles.
    fn define(&mut self, result: Token<'t>, opcode: Op, start: usize) -> Result {
        let id = Instruction::at(&self.words, start, 0).and_then(Instruction::result_id).unwrap_or(Id(0));
        let Some(first) = self.definition(id) else {
            self.definitions.insert(id, start as u32);
            return Ok(());
        };
        let are_both = |test: fn(Op) -> bool| test(opcode) && test(first.opcode());
        let is_clash = are_both(|opcode| opcode.class() == Class::TypeDeclaration)
            || are_both(|opcode| opcode.shape().is_some_and(|shape| shape.has_result_type));
        if is_clash && result.id_name().and_then(literals::word).is_none() {
            return Err(self.error(result, format!("{result} is defined twice, first by {}", first.opcode())));
        }
        Ok(())
    }

    /// The rest of `OpUnknown(opcode, word count) operands`.
    fn unknown_instruction(&mut self, start: usize) -> Result {
        let parts = [(); 5].map(|()| self.take().map_or(&[][..], |token| token.text));
        let half = |text| u16::try_from(literals::word(text)?).ok();
        let (b"(", Some(opcode), b",", Some(word_count @ 1..), b")") =
            (parts[0], half(parts[1]), parts[2], half(parts[3]), parts[4])
        else {
            return Err(self.missing("OpUnknown must be followed by (opcode, word count)".into()));
        };
        self.words[start] = u32::from(word_count) << 16 | u32::from(opcode);
        for _ in 1..word_count {
            let too_short =
                |this: &Self| this.missing(format!("OpUnknown has fewer than its {word_count} words"));
            let operand = self.take_operand().ok_or_else(|| too_short(self))?;
            self.untyped_operand(operand)?;
        }
        Ok(())
    }
}
