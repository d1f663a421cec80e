//! Instructions as the listing spells them: as tokens to draw, or as text to search and copy.

use serde::Serialize;

use crate::binary::{Id, Instruction, Operand, OperandValue};
use crate::grammar::{Class, Op};
use crate::module::{ConstantValue, Module};
use crate::text::{FriendlyNames, Printer};

/// A longer string starts folded.
const SHORT_STRING_BYTES: usize = 80;
/// An unfolded string's lines are wrapped here.
const LINE_CHARACTERS: usize = 160;
/// A row shows no more. The detail pane lists the rest.
pub(super) const ROW_OPERANDS: usize = 128;

/// How the listing writes an id that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum IdLabel {
    /// `%albedo`
    Name,
    /// `%42`
    Number,
    /// `%albedo(42)`
    Both,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub ids: IdLabel,
    pub inlines_constants: bool,
    pub shows_words: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { ids: IdLabel::Name, inlines_constants: false, shows_words: false }
    }
}

/// What a token is, and so how it is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum TokenRole {
    Opcode,
    Id,
    Type,
    Enumerant,
    Number,
    String,
    Error,
    Muted,
}

/// One word of an instruction's text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct Token {
    pub role: TokenRole,
    pub text: String,
    /// The id that it stands for.
    pub id: Option<Id>,
    /// Its index among the instruction's operands, as a finding gives it.
    pub operand: Option<u32>,
}

impl Token {
    pub(super) fn plain(role: TokenRole, text: impl Into<String>) -> Self {
        Self { role, text: text.into(), id: None, operand: None }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Speller<'m> {
    pub module: &'m Module,
    pub names: &'m FriendlyNames,
    pub style: Style,
}

impl<'m> Speller<'m> {
    /// Spells with names.
    pub fn new(module: &'m Module) -> Self {
        Self { module, names: module.friendly_names(), style: Style::default() }
    }

    fn printer(&self) -> Printer<'m> {
        Printer::new(self.module, self.names)
    }

    /// An id's name, or else its number, without the `%`.
    pub fn name(&self, id: Id) -> String {
        self.names.get(id).map_or_else(|| id.0.to_string(), String::from)
    }

    fn write_id(&self, out: &mut Vec<u8>, id: Id) {
        let mut digits = itoa::Buffer::new();
        let number = digits.format(id.0);
        let parts = match (self.style.ids, self.names.get(id)) {
            (IdLabel::Name, Some(name)) => &["%", name][..],
            (IdLabel::Both, Some(name)) => &["%", name, "(", number, ")"],
            _ => &["%", number],
        };
        for part in parts {
            out.extend_from_slice(part.as_bytes());
        }
    }

    /// The value or short string that stands in for an id. One that can be specialized keeps its id.
    fn inlined(&self, id: Id) -> Option<Token> {
        if !self.style.inlines_constants {
            return None;
        }
        let definition = self.module.definition(id)?;
        if definition.opcode() == Op::String && long_string(self.module, definition).is_none() {
            let text = self
                .arguments(definition)
                .next()
                .filter(|text| matches!(text.value, OperandValue::String(_)))?;
            return Some(Token { id: Some(id), ..self.operand_token(&text, SHORT_STRING_BYTES) });
        }
        let constant = self.module.constant(id)?;
        let is_fixed = !constant.is_specializable && constant.value != ConstantValue::Unknown;
        let text = is_fixed.then(|| self.module.value_text(&constant.value))?;
        Some(Token { id: Some(id), ..Token::plain(TokenRole::Number, text) })
    }

    pub(super) fn write_operand(&self, out: &mut Vec<u8>, operand: &Operand) {
        match operand.value {
            OperandValue::Result(id) => self.write_id(out, id),
            OperandValue::Id(id) => match self.inlined(id) {
                Some(value) => out.extend_from_slice(value.text.as_bytes()),
                None => self.write_id(out, id),
            },
            _ => self.printer().operand(out, operand),
        }
    }

    /// The operands that follow the opcode in text: all but the result.
    pub(super) fn arguments(
        &self,
        instruction: Instruction<'m>,
    ) -> impl Iterator<Item = Operand<'m>> + use<'m> {
        let result = instruction.result_id().map(OperandValue::Result);
        self.module.operands(instruction).filter(move |operand| Some(operand.value) != result)
    }

    /// Appends an instruction's text. It stops early once `out` is longer than `max_bytes`.
    pub(super) fn write_instruction(
        &self,
        out: &mut Vec<u8>,
        instruction: Instruction<'m>,
        max_bytes: usize,
    ) {
        if let Some(result) = instruction.result_id() {
            self.write_id(out, result);
            out.extend_from_slice(b" = ");
        }
        self.printer().opcode(out, instruction);
        for operand in self.arguments(instruction) {
            if out.len() > max_bytes {
                return;
            }
            out.push(b' ');
            self.write_operand(out, &operand);
        }
    }

    fn id_role(&self, id: Id) -> TokenRole {
        match self.module.definition(id).map(|definition| definition.opcode().class()) {
            None if self.module.written.snippet_start.is_some() => TokenRole::Id,
            None => TokenRole::Error,
            Some(Class::TypeDeclaration) => TokenRole::Type,
            Some(_) => TokenRole::Id,
        }
    }

    pub(super) fn id_token(&self, id: Id) -> Token {
        let mut text = Vec::new();
        self.write_id(&mut text, id);
        Token { id: Some(id), ..Token::plain(self.id_role(id), visible(&text)) }
    }

    /// A string is cut to `max_string_bytes`.
    pub(super) fn operand_token(&self, operand: &Operand, max_string_bytes: usize) -> Token {
        let role = match operand.value {
            OperandValue::Result(id) => return self.id_token(id),
            OperandValue::Id(id) => return self.inlined(id).unwrap_or_else(|| self.id_token(id)),
            OperandValue::String(bytes) if bytes.len() > max_string_bytes => {
                let start = visible(&bytes[..max_string_bytes]);
                let start = start.trim_end_matches(char::REPLACEMENT_CHARACTER);
                return Token::plain(TokenRole::String, format!("\"{start}…\""));
            }
            OperandValue::String(_) => TokenRole::String,
            OperandValue::Enumerant(kind, _) if kind.is_extended_set() => TokenRole::Opcode,
            OperandValue::Enumerant(..) => TokenRole::Enumerant,
            OperandValue::Raw(_) => TokenRole::Error,
            OperandValue::Integer(_) | OperandValue::Number(_) | OperandValue::WideNumber => {
                TokenRole::Number
            }
        };
        let mut text = Vec::new();
        self.write_operand(&mut text, operand);
        Token::plain(role, visible(&text))
    }

    /// An instruction as one line.
    pub fn tokens(&self, instruction: Instruction<'m>) -> Vec<Token> {
        let mut tokens = Vec::new();
        if let Some(result) = instruction.result_id() {
            let operand = Some(instruction.result_type().is_some().into());
            tokens.push(Token { operand, ..self.id_token(result) });
            tokens.push(Token::plain(TokenRole::Muted, "="));
        }
        let mut opcode = Vec::new();
        self.printer().opcode(&mut opcode, instruction);
        let is_known = instruction.opcode().shape().is_some();
        tokens.push(Token::plain(
            if is_known { TokenRole::Opcode } else { TokenRole::Error },
            visible(&opcode),
        ));

        let result = instruction.result_id().map(OperandValue::Result);
        let mut arguments =
            self.module.operands(instruction).zip(0..).filter(|(it, _)| Some(it.value) != result);
        for (operand, index) in arguments.by_ref().take(ROW_OPERANDS) {
            tokens.push(Token { operand: Some(index), ..self.operand_token(&operand, SHORT_STRING_BYTES) });
        }
        if let left_out @ 1.. = arguments.count() {
            tokens.push(Token::plain(TokenRole::Muted, format!("… and {left_out} more")));
        }
        tokens
    }

    /// The instruction with this index. After the last whole one, the words that are left.
    pub fn tokens_at(&self, index: u32) -> Option<Vec<Token>> {
        if let Some(instruction) = self.module.instruction(index) {
            return Some(self.tokens(instruction));
        }
        let (_, words) = self.module.rest().filter(|_| index == self.module.instruction_count())?;
        let words_shown = words.iter().take(ROW_OPERANDS).map(|word| format!("!{word:#010x}"));
        let bytes = self.module.trailing_bytes().iter().map(|byte| format!("{byte:02x}"));
        let mut tokens: Vec<_> =
            words_shown.chain(bytes).map(|text| Token::plain(TokenRole::Error, text)).collect();
        if let left_out @ 1.. = words.len().saturating_sub(ROW_OPERANDS) {
            tokens.insert(ROW_OPERANDS, Token::plain(TokenRole::Muted, format!("… and {left_out} more")));
        }
        Some(tokens)
    }

    /// Whole lines of text for a range of instructions. `None` if it would be over `max_bytes`.
    pub fn text(&self, instructions: std::ops::Range<u32>, max_bytes: usize) -> Option<Vec<u8>> {
        let mut text = Vec::new();
        for instruction in self.module.instructions_in(instructions) {
            self.write_instruction(&mut text, instruction, max_bytes);
            text.push(b'\n');
            if text.len() > max_bytes {
                return None;
            }
        }
        Some(text)
    }
}

/// Text for one line of the page, with each control character as an escape such as `\n` or `\u{1b}`.
pub(super) fn visible(bytes: &[u8]) -> String {
    let mut text = String::new();
    for character in String::from_utf8_lossy(bytes).chars() {
        // These would turn the text after them around.
        let is_directional = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || is_directional {
            text.extend(character.escape_default());
        } else {
            text.push(character);
        }
    }
    text
}

/// The instruction's first string that is too long for its row, or has several lines.
pub(super) fn long_string<'m>(module: &'m Module, instruction: Instruction<'m>) -> Option<&'m [u8]> {
    module.operands(instruction).find_map(|operand| match operand.value {
        OperandValue::String(bytes)
            if bytes.len() > SHORT_STRING_BYTES || bytes.trim_ascii_end().contains(&b'\n') =>
        {
            Some(bytes)
        }
        _ => None,
    })
}

/// A string as the rows that it unfolds into.
pub(super) fn lines(text: &[u8]) -> Vec<String> {
    let mut rows = Vec::new();
    for line in String::from_utf8_lossy(text).lines() {
        let mut rest = line;
        loop {
            let end = rest.char_indices().nth(LINE_CHARACTERS).map_or(rest.len(), |(end, _)| end);
            let (row, later) = rest.split_at_checked(end).unwrap_or_default();
            rows.push(visible(row.replace('\t', "    ").as_bytes()));
            rest = later;
            if rest.is_empty() {
                break;
            }
        }
    }
    rows
}
