//! For each opcode, when the scan has to look at an instruction. It passes over most.

use super::rules::{Rule, rule_for};
use crate::grammar::{Category, Class, Entry, Kind, Op, Quantifier};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Interest {
    /// Only its enumerants can ask for anything.
    Operands,
    /// Those, and a result that is a pointer.
    PointerResult,
    /// An index into an array of descriptors.
    AccessChain,
    /// A result that is no scalar.
    Select,
    /// A module that has bfloat16.
    Dot,
    ExtendedInstruction,
    Always,
}

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub interest: Interest,
    pub rule: Rule,
    /// Whether the operand after the plain words is a mask.
    has_mask: bool,
    /// The number of operand words before the first enumerant, scope or memory semantics.
    plain_words: u16,
}

impl Plan {
    const UNKNOWN: Self =
        Self { interest: Interest::Operands, rule: |_, _| {}, has_mask: false, plain_words: u16::MAX };

    fn of(entry: Entry) -> Self {
        let operands = entry.operands();
        let index = operands.iter().position(|operand| can_demand(operand.kind));
        let before = &operands[..index.unwrap_or(0)];
        let is_fixed =
            before.iter().all(|it| it.quantifier != Quantifier::Any && it.kind != Kind::LiteralString);
        Self {
            interest: interest(entry),
            rule: rule_for(Op(entry.value())),
            has_mask: is_fixed
                && index.is_some_and(|index| operands[index].kind.category() == Category::BitEnum),
            plain_words: index.map_or(u16::MAX, |index| index as u16),
        }
    }

    /// Whether these operand words hold no enumerant, or only an empty mask.
    #[inline(always)]
    pub fn is_plain(self, words: &[u32]) -> bool {
        match words.get(self.plain_words.into()..) {
            None | Some([]) => true,
            Some([0]) => self.has_mask,
            Some(_) => false,
        }
    }
}

fn can_demand(kind: Kind) -> bool {
    matches!(kind, Kind::IdScope | Kind::IdMemorySemantics | Kind::LiteralSpecConstantOpInteger)
        || matches!(kind.category(), Category::ValueEnum | Category::BitEnum)
}

/// Every opcode that has a rule in `rules` must be let through here.
fn interest(entry: Entry) -> Interest {
    let opcode = Op(entry.value());
    match opcode {
        _ if !entry.is_free() => Interest::Always,
        Op::Load | Op::Phi | Op::ConstantNull | Op::Function => Interest::PointerResult,
        Op::AccessChain | Op::InBoundsAccessChain => Interest::AccessChain,
        Op::Select => Interest::Select,
        Op::Dot => Interest::Dot,
        Op::ExtInst => Interest::ExtendedInstruction,
        Op::Extension | Op::ExtInstImport | Op::FunctionCall | Op::BitCount => Interest::Always,
        Op::ImageRead | Op::ImageWrite => Interest::Always,
        _ if opcode.class() == Class::TypeDeclaration => Interest::Always,
        _ => Interest::Operands,
    }
}

/// The plans of the opcodes that have been met.
#[derive(Default)]
pub(super) struct Plans(Vec<Option<Plan>>);

impl Plans {
    #[inline(always)]
    pub fn of(&mut self, opcode: Op) -> Plan {
        self.0.get(opcode.0 as usize).copied().flatten().unwrap_or_else(|| self.add(opcode))
    }

    #[cold]
    fn add(&mut self, opcode: Op) -> Plan {
        let Some(entry) = opcode.entry() else { return Plan::UNKNOWN };
        self.0.resize(self.0.len().max(opcode.0 as usize + 1), None);
        *self.0[opcode.0 as usize].insert(Plan::of(entry))
    }
}
