//! The one grammar-driven operand decoder.

use super::{Id, Instruction, Operand, OperandValue, Problem, TypeId, split_string, views};
use crate::grammar::{Category, Kind, Op, OperandSpec, Quantifier};
use crate::number::{FloatFormat, Number, NumberFormat};

/// What an `OpExtInstImport` brings in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Import {
    /// `None` if there is no grammar for it.
    pub set: Option<Kind>,
    /// All operands of a non-semantic instruction are ids, so it can be read without a grammar.
    pub is_non_semantic: bool,
}

impl Import {
    pub fn of(instruction: Instruction) -> Option<Self> {
        let name = &*instruction.view::<views::ExtInstImport>()?.name.decode();
        let set = match name {
            // What the LLVM translator imported before `OpenCL.DebugInfo.100` had its name.
            "SPIRV.debug" => Some(Kind::OpenClDebugInfo),
            _ => Kind::imported_as(name),
        };
        Some(Self { set, is_non_semantic: name.starts_with("NonSemantic.") })
    }
}

/// What decoding needs to know about the rest of the module.
pub(crate) trait Context {
    fn number_format(&self, type_id: TypeId) -> Option<NumberFormat>;
    fn value_type(&self, value: Id) -> Option<TypeId>;
    fn import(&self, id: Id) -> Option<Import>;
}

/// The operands of an instruction. Every word is handed out, even where it cannot be decoded.
pub struct Operands<'m> {
    context: &'m dyn Context,
    instruction: Instruction<'m>,
    words: &'m [u32],
    /// The instruction's operands that are still to come.
    operands: &'static [OperandSpec],
    /// The last enumerant's parameters, which come before those.
    parameters: &'static [OperandSpec],
    /// The last mask's bits whose parameters have not been started.
    mask: (Kind, u32),
    /// The second half of a pair.
    half_pair: Option<(&'static OperandSpec, Kind)>,
    /// What words are once the grammar's operands are used up.
    surplus: Surplus,
    problem: Option<Problem>,
}

#[derive(Clone, Copy)]
enum Surplus {
    Forbidden,
    Ids,
    /// The grammar for them is missing, which is reported elsewhere.
    Opaque,
}

impl<'m> Operands<'m> {
    #[inline]
    pub(crate) fn new(instruction: Instruction<'m>, context: &'m dyn Context) -> Self {
        let opcode = instruction.opcode();
        let shape = opcode.shape();
        Self {
            context,
            instruction,
            words: instruction.operand_words(),
            operands: shape.map_or(&[], |shape| shape.entry.operands()),
            parameters: &[],
            mask: (Kind::Op, 0),
            half_pair: None,
            surplus: Surplus::Forbidden,
            problem: shape.is_none().then_some(Problem::UnknownOpcode { opcode }),
        }
    }

    /// The first thing that was wrong with the operands handed out so far.
    pub(crate) fn problem(&self) -> Option<Problem> {
        self.problem
    }

    #[cold]
    fn report(&mut self, problem: Problem) {
        self.problem.get_or_insert(problem);
    }

    fn report_missing(&mut self, spec: &OperandSpec) {
        self.report(Problem::InstructionTooShort { opcode: self.instruction.opcode(), operand: spec.name() });
    }

    /// The next operand that the grammar expects, and the kind to read it as.
    #[inline(always)]
    fn next_expected(&mut self) -> Option<(&'static OperandSpec, Kind)> {
        if let Some(half) = self.half_pair.take() {
            return Some(half);
        }
        while self.parameters.is_empty() && self.mask.1 != 0 {
            let (kind, bits) = self.mask;
            let lowest_bit = 1 << bits.trailing_zeros();
            self.mask.1 ^= lowest_bit;
            self.expect_parameters(kind, lowest_bit);
        }
        let list = if self.parameters.is_empty() { &mut self.operands } else { &mut self.parameters };
        let (spec, rest) = list.split_first()?;
        if spec.quantifier != Quantifier::One && self.words.is_empty() {
            return None;
        }
        if spec.quantifier != Quantifier::Any {
            *list = rest;
        }
        Some((spec, spec.kind))
    }

    fn expect_parameters(&mut self, kind: Kind, value: u32) {
        match kind.by_value(value) {
            Some(entry) => self.parameters = entry.operands(),
            None => self.report(Problem::InvalidOperandValue { kind, value }),
        }
    }

    /// Decodes the operand that starts with `word`, and gives the number of its words.
    #[inline(always)]
    fn decode(&mut self, spec: &'static OperandSpec, kind: Kind, word: u32) -> (OperandValue<'m>, usize) {
        let value = match kind {
            Kind::IdResult => OperandValue::Result(Id(word)),
            Kind::IdResultType | Kind::IdRef | Kind::IdScope | Kind::IdMemorySemantics => {
                OperandValue::Id(Id(word))
            }
            Kind::LiteralInteger => OperandValue::Integer(word),
            Kind::LiteralFloat => {
                let format = NumberFormat::Float(FloatFormat::Single);
                OperandValue::Number(Number { format, bits: word.into() })
            }
            Kind::LiteralString => return self.string(),
            Kind::LiteralContextDependentNumber => return self.number(spec, word),
            Kind::LiteralExtInstInteger => self.extended_instruction(word),
            Kind::LiteralSpecConstantOpInteger => self.inner_opcode(word),
            Kind::PairLiteralIntegerIdRef => {
                self.half_pair = Some((spec, Kind::IdRef));
                return self.number(spec, word);
            }
            Kind::PairIdRefLiteralInteger | Kind::PairIdRefIdRef => {
                let second = if kind == Kind::PairIdRefIdRef { Kind::IdRef } else { Kind::LiteralInteger };
                self.half_pair = Some((spec, second));
                OperandValue::Id(Id(word))
            }
            _ if kind.category() == Category::BitEnum => {
                self.mask.0 = kind;
                self.mask.1 |= word;
                OperandValue::Enumerant(kind, word)
            }
            _ => {
                // An enumerant among the parameters has none of its own, and must not displace the others.
                let later_parameters = self.parameters;
                self.expect_parameters(kind, word);
                if !later_parameters.is_empty() {
                    self.parameters = later_parameters;
                }
                OperandValue::Enumerant(kind, word)
            }
        };
        (value, 1)
    }

    fn string(&mut self) -> (OperandValue<'m>, usize) {
        let (bytes, rest) = split_string(self.words);
        if bytes.len() == self.words.len() * 4 {
            self.report(Problem::UnterminatedString { opcode: self.instruction.opcode() });
        }
        (OperandValue::String(bytes), self.words.len() - rest.len())
    }

    /// A constant has the format of its result type, and a case that of the selector.
    fn number(&mut self, spec: &OperandSpec, low_word: u32) -> (OperandValue<'m>, usize) {
        let (id, type_id) = match (self.instruction.view(), self.instruction.result_type()) {
            (Some(views::Switch { selector, .. }), _) => (selector, self.context.value_type(selector)),
            (None, type_id) => (type_id.map_or(Id(0), Id::from), type_id),
        };
        let Some(format) = type_id.and_then(|type_id| self.context.number_format(type_id)) else {
            self.report(Problem::UntypedLiteral { id });
            return self.give_up(low_word);
        };
        if self.words.len() < format.word_count() {
            self.report_missing(spec);
            return self.give_up(low_word);
        }
        let value =
            Number::from_words(format, self.words).map_or(OperandValue::WideNumber, OperandValue::Number);
        (value, format.word_count())
    }

    /// Leaves this word and all after it raw.
    fn give_up(&mut self, word: u32) -> (OperandValue<'m>, usize) {
        (self.operands, self.half_pair) = (&[], None);
        (OperandValue::Raw(word), 1)
    }

    /// The set's grammar replaces the rest of the core's operands.
    fn extended_instruction(&mut self, number: u32) -> OperandValue<'m> {
        let id = self.instruction.view().map_or(Id(0), |views::Unary { operand: set }| set);
        self.operands = &[];
        let Some(import) = self.context.import(id) else {
            self.report(Problem::NotAnInstructionSet { id });
            return OperandValue::Integer(number);
        };
        self.surplus = if import.is_non_semantic { Surplus::Ids } else { Surplus::Opaque };
        let Some(set) = import.set else { return OperandValue::Integer(number) };
        match set.by_value(number) {
            Some(entry) => self.operands = entry.operands(),
            None if import.is_non_semantic => return OperandValue::Integer(number),
            None => self.report(Problem::InvalidOperandValue { kind: set, value: number }),
        }
        if !import.is_non_semantic {
            self.surplus = Surplus::Forbidden;
        }
        OperandValue::Enumerant(set, number)
    }

    /// `OpSpecConstantOp` goes on with the inner instruction's operands after its result.
    fn inner_opcode(&mut self, opcode: u32) -> OperandValue<'m> {
        match Op(opcode).shape().filter(|shape| shape.has_result_type) {
            Some(shape) => self.operands = shape.entry.operands().get(2..).unwrap_or_default(),
            None => self.report(Problem::InvalidOperandValue { kind: Kind::Op, value: opcode }),
        }
        OperandValue::Enumerant(Kind::Op, opcode)
    }

    fn surplus(&mut self, word: u32) -> OperandValue<'m> {
        let (opcode, extra_words) = (self.instruction.opcode(), self.words.len());
        match self.surplus {
            Surplus::Ids => return OperandValue::Id(Id(word)),
            Surplus::Opaque => {}
            Surplus::Forbidden => self.report(Problem::InstructionTooLong { opcode, extra_words }),
        }
        OperandValue::Raw(word)
    }
}

impl<'m> Iterator for Operands<'m> {
    type Item = Operand<'m>;

    #[inline(never)]
    fn next(&mut self) -> Option<Operand<'m>> {
        self.next_inlined()
    }
}

impl<'m> Operands<'m> {
    /// `next` for disassembly, where it is worth a copy of the decoder.
    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn next_inlined(&mut self) -> Option<Operand<'m>> {
        // Most operands are ids that stand first in the grammar's list.
        if let ([spec, later @ ..], [], 0, None) =
            (self.operands, self.parameters, self.mask.1, self.half_pair)
            && spec.quantifier == Quantifier::One
            && matches!(spec.kind, Kind::IdRef | Kind::IdResultType | Kind::IdResult)
            && let Some(words @ &[word]) = self.words.split_off(..1)
        {
            self.operands = later;
            let value = if spec.kind == Kind::IdResult {
                OperandValue::Result(Id(word))
            } else {
                OperandValue::Id(Id(word))
            };
            return Some(Operand { spec: Some(spec), words, value });
        }
        let expected = self.next_expected();
        let (value, word_count) = match (expected, self.words.first()) {
            (Some((spec, kind)), Some(&word)) => self.decode(spec, kind, word),
            (None, Some(&word)) => (self.surplus(word), 1),
            (Some((spec, _)), None) => {
                self.report_missing(spec);
                return None;
            }
            (None, None) => return None,
        };
        let words = self.words.split_off(..word_count)?;
        Some(Operand { spec: expected.map(|(spec, _)| spec), words, value })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The decoder keeps one list of parameters and one mask, where the grammar could ask for a stack.
    #[test]
    fn parameters_do_not_nest() {
        let enumerations = Kind::all().filter(|kind| kind.category() != Category::InstructionSet);
        for (kind, entry) in enumerations.flat_map(|kind| kind.entries().map(move |entry| (kind, entry))) {
            for parameter in entry.operands() {
                assert!(parameter.kind.entries().all(|inner| inner.operands().is_empty()), "{entry:?}");
                let is_mask = |kind: Kind| kind.category() == Category::BitEnum;
                assert!(!(is_mask(kind) && is_mask(parameter.kind)), "{entry:?}");
            }
        }
    }
}
