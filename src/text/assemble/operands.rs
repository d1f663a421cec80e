//! The operands of one instruction, as the grammar lists them.

use super::instructions::{Assembler, Result};
use super::tokens::Token;
use super::{literals, names};
use crate::binary::{Id, Import, TypeId};
use crate::grammar::{Category, FPEncoding, Kind, Op, OperandSpec, Quantifier};
use crate::number::{FloatFormat, NumberFormat};

/// The instruction whose operands are being read.
struct Current<'t> {
    opcode: Op,
    /// The result id, until it has been written.
    result: Option<Token<'t>>,
    /// Where its operands start in the words.
    operands_start: usize,
    /// After a raw word the grammar may no longer apply, so it only serves to look up names.
    has_raw_word: bool,
}

/// What an operand makes of the rest of the list that it stands in.
#[derive(PartialEq)]
enum Rest {
    Follows,
    Replaced,
}

impl<'t> Assembler<'t> {
    /// Reads the operands of the instruction that starts at word `start`.
    pub(super) fn operands(&mut self, opcode: Op, result: Option<Token<'t>>, start: usize) -> Result {
        let mut current = Current { opcode, result, operands_start: start + 1, has_raw_word: false };
        self.list(&mut current, opcode.shape().map_or(&[], |shape| shape.entry.operands()))?;
        let Some(next) = self.next.filter(|next| !next.starts_instruction()) else { return Ok(()) };
        // The disassembly of an instruction that is too long has the surplus as raw words on its line.
        if current.has_raw_word || (next.is_raw_word() && !next.starts_line) {
            self.untyped_operands()
        } else if next.starts_line {
            Ok(())
        } else {
            Err(self.error(next, format!("{opcode} takes no more operands, but {next} follows")))
        }
    }

    /// The recursion is as deep as the grammar: an instruction, an inner one, and parameters.
    fn list(&mut self, current: &mut Current<'t>, specs: &[OperandSpec]) -> Result {
        for spec in specs {
            if let Some(result) = current.result.take_if(|_| spec.kind == Kind::IdResult) {
                self.push_id(result)?;
                continue;
            }
            loop {
                // An inner opcode that has kept its prefix is a slip, not the next instruction.
                let is_opcode = spec.kind == Kind::LiteralSpecConstantOpInteger && !current.has_raw_word;
                let Some(token) = (if is_opcode { self.take() } else { self.take_operand() }) else {
                    return self.end_before(current, spec, spec.quantifier == Quantifier::One);
                };
                if self.operand(current, spec, spec.kind, token)? == Rest::Replaced {
                    return Ok(());
                }
                if spec.quantifier != Quantifier::Any {
                    break;
                }
            }
        }
        Ok(())
    }

    fn end_before(&self, current: &Current, spec: &OperandSpec, is_required: bool) -> Result {
        if is_required && !current.has_raw_word {
            return Err(self.missing(format!("{} lacks its operand \"{}\"", current.opcode, spec.name())));
        }
        Ok(())
    }

    fn operand(
        &mut self,
        current: &mut Current<'t>,
        spec: &OperandSpec,
        kind: Kind,
        token: Token<'t>,
    ) -> Result<Rest> {
        current.has_raw_word |= token.is_raw_word();
        if current.has_raw_word && !is_name(kind, token) {
            self.untyped_operand(token)?;
            return Ok(Rest::Follows);
        }
        match kind {
            _ if kind.category() == Category::Id => self.push_id(token)?,
            Kind::LiteralInteger => self.push_number(token, NumberFormat::Unsigned(32))?,
            Kind::LiteralFloat => self.push_number(token, NumberFormat::Float(FloatFormat::Single))?,
            Kind::LiteralString => self.push_string(token)?,
            Kind::LiteralContextDependentNumber => {
                self.push_number(token, self.literal_format(current, token)?)?
            }
            Kind::LiteralExtInstInteger => return self.extended_instruction(current, token),
            Kind::LiteralSpecConstantOpInteger => self.inner_instruction(current, token)?,
            Kind::PairLiteralIntegerIdRef => {
                self.pair(current, spec, [Kind::LiteralContextDependentNumber, Kind::IdRef], token)?;
            }
            Kind::PairIdRefLiteralInteger => {
                self.pair(current, spec, [Kind::IdRef, Kind::LiteralInteger], token)?
            }
            Kind::PairIdRefIdRef => self.pair(current, spec, [Kind::IdRef; 2], token)?,
            _ if kind.category() == Category::BitEnum => self.mask(current, kind, token)?,
            _ => {
                let value = self.named_value(kind, "", token)?;
                self.words.push(value);
                self.parameters(current, kind, value)?;
            }
        }
        Ok(Rest::Follows)
    }

    fn pair(
        &mut self,
        current: &mut Current<'t>,
        spec: &OperandSpec,
        kinds: [Kind; 2],
        first: Token<'t>,
    ) -> Result {
        self.operand(current, spec, kinds[0], first)?;
        match self.take_operand() {
            Some(second) => self.operand(current, spec, kinds[1], second).map(drop),
            None => self.end_before(current, spec, true),
        }
    }

    /// The value of a name that is written without the `prefix` that it has in the grammar.
    pub(super) fn named_value(&self, kind: Kind, prefix: &str, token: Token) -> Result<u32> {
        let value = match prefix {
            "" => names::value(kind, token.text),
            _ => names::value(kind, &[prefix.as_bytes(), token.text].concat()),
        };
        value.ok_or_else(|| {
            let (what, nearest) =
                match (kind, literals::word(token.text).and_then(|value| kind.by_value(value))) {
                    (Kind::Op, _) => ("opcode", names::nearest(kind, prefix, token.text)),
                    (_, Some(numbered)) => (kind.name(), numbered.name()),
                    (_, None) => (kind.name(), names::nearest(kind, prefix, token.text)),
                };
            let noun = if kind.is_extended_set() { " instruction" } else { "" };
            self.error(token, format!("{token} is not a known {what}{noun}. Did you mean {nearest}?"))
        })
    }

    fn parameters(&mut self, current: &mut Current<'t>, kind: Kind, value: u32) -> Result {
        self.list(current, kind.by_value(value).map_or(&[], |entry| entry.operands()))
    }

    /// Parameters follow in the order of the bits, whatever the order of the names.
    fn mask(&mut self, current: &mut Current<'t>, kind: Kind, token: Token<'t>) -> Result {
        let (mut mask, mut start) = (0, 0);
        for name in token.text.split(|&byte| byte == b'|') {
            mask |= self.named_value(kind, "", token.part(start, name.len()))?;
            start += name.len() + 1;
        }
        self.words.push(mask);
        while mask != 0 {
            let lowest_bit = 1 << mask.trailing_zeros();
            self.parameters(current, kind, lowest_bit)?;
            mask ^= lowest_bit;
        }
        Ok(())
    }

    fn extended_instruction(&mut self, current: &mut Current<'t>, token: Token<'t>) -> Result<Rest> {
        let definition = self.words.last().and_then(|&set| self.definition(Id(set)));
        let import = definition.and_then(Import::of);
        let set = import.and_then(|import| import.set);
        let number = match (literals::word(token.text), set) {
            (Some(number), _) => number,
            (None, Some(set)) => self.named_value(set, "", token)?,
            (None, None) if import.is_some() => {
                return Err(
                    self.expected("a number, as the set's name is none that Khronos has published", token)
                );
            }
            (None, None) => {
                return Err(self.error(
                    token,
                    format!("The id before {token} is not that of an earlier OpExtInstImport"),
                ));
            }
        };
        self.words.push(number);
        let entry = set.and_then(|set| set.by_value(number));
        // A non-semantic instruction needs no grammar: it takes any ids, which the core's list goes on with.
        if import.is_some_and(|import| import.is_non_semantic) && token.text[0].is_ascii_digit() {
            return Ok(Rest::Follows);
        }
        self.list(current, entry.map_or(&[], |entry| entry.operands()))?;
        let takes_ids = entry.is_none() || import.is_some_and(|import| import.is_non_semantic);
        Ok(if takes_ids { Rest::Follows } else { Rest::Replaced })
    }

    /// `OpSpecConstantOp` goes on with the inner instruction's operands after its result.
    fn inner_instruction(&mut self, current: &mut Current<'t>, token: Token<'t>) -> Result {
        let opcode = Op(self.named_value(Kind::Op, "Op", token)?);
        // These would let the text nest without end.
        let nests = matches!(opcode, Op::SpecConstantOp | Op::ExtInst | Op::ExtInstWithForwardRefsKHR);
        let shape = opcode.shape().filter(|shape| shape.has_result_type && !nests);
        let operands = shape.and_then(|shape| shape.entry.operands().get(2..));
        let operands = operands.ok_or_else(|| self.expected("an operation on constants", token))?;
        self.words.push(opcode.0);
        self.list(current, operands)
    }

    /// A constant has the format of its result type, and a case that of the selector.
    fn literal_format(&self, current: &Current, token: Token) -> Result<NumberFormat> {
        let id = Id(self.words[current.operands_start]);
        let (type_id, role) = match current.opcode {
            Op::Switch => (self.definition(id).and_then(|value| value.result_type()), "selector's"),
            _ => (Some(TypeId(id)), "result"),
        };
        type_id.and_then(|type_id| self.number_format(type_id)).ok_or_else(|| {
            self.error(token, format!("{token} cannot be read: the {role} type is not an earlier OpTypeInt or OpTypeFloat of a known width"))
        })
    }

    fn number_format(&self, type_id: TypeId) -> Option<NumberFormat> {
        let definition = self.definition(type_id.into())?;
        match (definition.opcode(), definition.operand_words()) {
            (Op::TypeInt, &[_, width, 0]) => Some(NumberFormat::Unsigned(width)),
            (Op::TypeInt, &[_, width, _]) => Some(NumberFormat::Signed(width)),
            (Op::TypeFloat, &[_, width, ref encoding @ ..]) => {
                FloatFormat::of_type(width, encoding.first().copied().map(FPEncoding))
                    .map(NumberFormat::Float)
            }
            _ => None,
        }
    }

    pub(super) fn untyped_operands(&mut self) -> Result {
        while let Some(token) = self.take_operand() {
            self.untyped_operand(token)?;
        }
        Ok(())
    }

    /// An operand that is read by its looks alone.
    pub(super) fn untyped_operand(&mut self, token: Token<'t>) -> Result {
        match token.text {
            [b'%', ..] => self.push_id(token),
            [b'"', ..] => self.push_string(token),
            [b'!', number @ ..] => self.push_number(token.part(1, number.len()), NumberFormat::Unsigned(32)),
            text => self.push_number(token, literals::apparent_format(text)),
        }
    }

    fn push_id(&mut self, token: Token<'t>) -> Result {
        let id = self.id(token)?;
        self.words.push(id.0);
        Ok(())
    }

    fn push_number(&mut self, token: Token, format: NumberFormat) -> Result {
        literals::push_number(&mut self.words, token.text, format).ok_or_else(|| {
            let class = match format {
                NumberFormat::Unsigned(_) => "an unsigned integer",
                NumberFormat::Signed(_) => "a signed integer",
                NumberFormat::Float(_) => "a finite or hexadecimal float",
            };
            self.expected(&format!("{class} that fits in {} bits", format.width()), token)
        })
    }

    fn push_string(&mut self, token: Token) -> Result {
        literals::push_string(&mut self.words, token.text, self.is_crlf)
            .ok_or_else(|| self.expected("a string between two quotes, with no NUL", token))
    }
}

/// Whether `token` is a name where one can stand.
fn is_name(kind: Kind, token: Token) -> bool {
    let takes_name = matches!(kind, Kind::LiteralExtInstInteger | Kind::LiteralSpecConstantOpInteger)
        || matches!(kind.category(), Category::ValueEnum | Category::BitEnum);
    takes_name && (token.text[0].is_ascii_alphabetic() || names::value(kind, token.text).is_some())
}
