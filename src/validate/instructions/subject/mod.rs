//! The instruction that is being checked, its operands, and the one way in which findings are worded.
//!
//! A check gives `None` once it has found an error, or has met something that is already at fault. So `?`
//! ends the check of an instruction, and one mistake gives one error.

mod operand;

use std::fmt::{self, Display};

use super::Context;
use super::facts::KnownType;
use crate::binary::{Id, Instruction};
use crate::diagnostic::{Diagnostic, Rule, Severity};
use crate::grammar::Op;
use crate::validate::checker::Checker;

#[derive(Clone, Copy)]
pub struct Subject<'c> {
    pub check: &'c Checker<'c>,
    pub context: &'c Context,
    pub instruction: Instruction<'c>,
    /// The instruction's opcode, or the one inside an `OpSpecConstantOp`.
    pub opcode: Op,
    /// The index of the first word after the result, and after the number of an inner instruction.
    pub first_operand: usize,
    pub result_type: Option<KnownType<'c>>,
    /// Whether errors count as warnings.
    pub is_advisory: bool,
}

/// One word of the subject.
#[derive(Clone, Copy)]
pub struct Operand<'c> {
    pub subject: &'c Subject<'c>,
    pub word: u32,
    word_index: u16,
    is_advisory: bool,
}

/// An operand that is a value with its type, or that is a type itself. It prints as its name.
#[derive(Clone, Copy)]
pub struct Typed<'c> {
    pub operand: Operand<'c>,
    pub ty: KnownType<'c>,
}

impl<'c> Subject<'c> {
    /// The operands after the result.
    #[inline(always)]
    pub fn all_operands(&'c self) -> impl ExactSizeIterator<Item = Operand<'c>> + Clone {
        let words = self.instruction.words_from(self.first_operand).iter().enumerate();
        words.map(|(index, &word)| self.operand_at(self.first_operand + index, word))
    }

    #[inline(always)]
    pub fn operand(&'c self, index: usize) -> Option<Operand<'c>> {
        let word_index = self.first_operand + index;
        Some(self.operand_at(word_index, self.instruction.word(word_index)?))
    }

    #[inline(always)]
    fn operand_at(&'c self, word_index: usize, word: u32) -> Operand<'c> {
        Operand { subject: self, word, word_index: word_index as u16, is_advisory: self.is_advisory }
    }

    /// The first `N` operands after the result.
    #[inline(always)]
    pub fn operands<const N: usize>(&'c self) -> Option<[Operand<'c>; N]> {
        let words: &[u32; N] = self.instruction.words_from(self.first_operand).first_chunk()?;
        Some(std::array::from_fn(|index| self.operand_at(self.first_operand + index, words[index])))
    }

    /// The first `N` operands after the result, which must be values.
    #[inline]
    pub fn values<const N: usize>(&'c self) -> Option<[Typed<'c>; N]> {
        let mut values = [self.operand(0)?.value()?; N];
        for (index, value) in values.iter_mut().enumerate().skip(1) {
            *value = self.operand(index)?.value()?;
        }
        Some(values)
    }

    /// The result type, as the operand that it is.
    #[inline(always)]
    pub fn result(&'c self) -> Option<Typed<'c>> {
        let ty = self.result_type?;
        Some(Typed { operand: self.operand_at(0, ty.id.0.0), ty })
    }

    /// The `OpFunction` or `OpGraphARM` that it is in.
    pub fn function(&self) -> Option<Instruction<'c>> {
        Some(self.check.module.at(self.context.function.get()?))
    }

    /// The first instruction before it that has the same opcode and key.
    pub fn earlier(&self, key: Vec<u32>) -> Option<Instruction<'c>> {
        let own = self.instruction.key();
        let first = *self.context.firsts.borrow_mut().entry((self.opcode, key)).or_insert(own);
        (first != own).then(|| self.check.module.at(first))
    }

    /// States a rule about the instruction as a whole. `complaint` follows its name.
    #[inline(always)]
    pub fn ensure(&self, rule: &'static Rule, holds: bool, complaint: impl Display) -> Option<()> {
        if holds { Some(()) } else { self.complain(rule, &complaint) }
    }

    #[cold]
    fn complain(&self, rule: &'static Rule, complaint: &dyn Display) -> Option<()> {
        let finding = self.check.finding(rule, self.instruction, format!("{self} {complaint}"));
        self.report(rule, finding, self.is_advisory, None)
    }

    fn report(
        &self,
        rule: &Rule,
        mut finding: Diagnostic,
        is_advisory: bool,
        cause: Option<Id>,
    ) -> Option<()> {
        if !self.check.applies(rule) {
            return Some(());
        }
        if is_advisory {
            finding.severity = Severity::Warning;
        }
        let goes_on = finding.severity == Severity::Warning;
        self.check.report_caused_by(finding, cause);
        goes_on.then_some(())
    }
}

impl Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.check.instruction_name(self.instruction))?;
        if self.opcode == self.instruction.opcode() { Ok(()) } else { write!(f, " of {}", self.opcode) }
    }
}

/// Text that is only worked out if it is printed.
pub fn lazily(write: impl Fn(&mut fmt::Formatter) -> fmt::Result) -> impl Display {
    struct Lazy<F>(F);
    impl<F: Fn(&mut fmt::Formatter) -> fmt::Result> Display for Lazy<F> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }
    Lazy(write)
}
