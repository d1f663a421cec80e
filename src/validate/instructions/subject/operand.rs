//! What a rule can demand of one operand, and the words for a breach.

use std::fmt::{self, Display};
use std::ops::Deref;

use super::{Operand, Subject, Typed, lazily};
use crate::binary::{Id, Instruction};
use crate::diagnostic::rules::instructions as rules;
use crate::diagnostic::{Rule, Severity};
use crate::grammar::{Capability, Class, Op};
use crate::validate::checker::Site;
use crate::validate::instructions::facts::{KnownType, declares_type};
use crate::validate::instructions::uses;

impl<'c> Operand<'c> {
    #[inline(always)]
    pub fn id(self) -> Id {
        Id(self.word)
    }

    /// The operand after this one, such as the parameter of a mask.
    pub fn next(self) -> Option<Self> {
        let index = usize::from(self.word_index) + 1;
        Some(self.subject.operand_at(index, self.subject.instruction.word(index)?))
    }

    /// The same operand, for what a specification forbids and the reference validator lets pass.
    pub fn advisory(self) -> Self {
        self.advisory_if(true)
    }

    #[inline(always)]
    pub fn advisory_if(self, is_advisory: bool) -> Self {
        Self { is_advisory: self.is_advisory || is_advisory, ..self }
    }

    /// The same operand, for what the reference validator enforces in every instruction.
    pub fn enforced(self) -> Self {
        Self { is_advisory: false, ..self }
    }

    #[inline(always)]
    pub fn definition(self) -> Option<Instruction<'c>> {
        self.subject.check.sound(self.id())
    }

    /// Its value, if it is an integer constant that specialization cannot change.
    pub fn integer(self) -> Option<u64> {
        self.subject.check.integer(self.id())
    }

    pub fn is_constant(self) -> bool {
        self.definition().is_some_and(|definition| definition.opcode().class() == Class::ConstantCreation)
    }

    /// It must be a value.
    pub fn value(self) -> Option<Typed<'c>> {
        let check = self.subject.check;
        // The commonest question of all, and so without the call that `definition` makes.
        let definition = check.module.definition(self.id()).filter(|&found| !check.is_faulty(found))?;
        let Some(type_id) = definition.result_type().filter(|_| definition.opcode() != Op::Function) else {
            return self.enforced().is_not("a value").and(None);
        };
        Some(Typed { operand: self, ty: check.known_type(type_id)? })
    }

    /// It must be a value that this instruction may take.
    #[inline]
    pub fn used_value(self) -> Option<Typed<'c>> {
        self.value().filter(|&value| uses::check_operand(value).is_some())
    }

    /// It must be a type.
    pub fn as_type(self) -> Option<Typed<'c>> {
        if !declares_type(self.definition()?.opcode()) {
            return self.is_not("a type").and(None);
        }
        Some(Typed { operand: self, ty: self.subject.check.known_type(self.id())? })
    }

    /// It must be the result of this opcode.
    pub fn made_by(self, opcode: Op) -> Option<Instruction<'c>> {
        let definition = self.definition()?;
        if definition.opcode() == opcode {
            Some(definition)
        } else {
            self.is_not(&format!("an {opcode}")).and(None)
        }
    }

    /// It must be a constant instruction.
    pub fn constant(self, rule: &'static Rule) -> Option<()> {
        if self.is_constant() {
            return Some(());
        }
        let (role, opcode) = (self.role(), self.definition()?.opcode());
        self.complain(
            rule,
            &format_args!("needs {role} to be a constant, but {self} comes from {opcode}"),
            &[self],
        )
    }

    /// Its value, if it is known, must be as `expected` says.
    pub fn value_is(
        self,
        rule: &'static Rule,
        test: impl Fn(u64) -> bool,
        expected: impl Display,
    ) -> Option<()> {
        let Some(value) = self.integer().filter(|&value| !test(value)) else { return Some(()) };
        self.complain(
            rule,
            &format_args!("needs {} to be {expected}, but {self} is {value}", self.role()),
            &[self],
        )
    }

    /// A literal must be as `expected` says.
    pub fn literal_is(self, rule: &'static Rule, holds: bool, expected: impl Display) -> Option<()> {
        if holds {
            return Some(());
        }
        let found = self.subject.check.literal_text(self.site());
        self.complain(rule, &format_args!("needs {} to be {expected}, but it is {found}", self.role()), &[])
    }

    /// States any other rule about it. `complaint` follows the instruction's name.
    #[inline(always)]
    pub fn ensure(self, rule: &'static Rule, holds: bool, complaint: impl Display) -> Option<()> {
        if holds { Some(()) } else { self.complain(rule, &complaint, &[self]) }
    }

    /// Reports a breach that another operand has a part in.
    pub fn ensure_beside(self, other: Self, rule: &'static Rule, complaint: impl Display) -> Option<()> {
        self.complain(rule, &complaint, &[other, self])
    }

    /// What `what` words after the instruction's name needs a capability.
    pub fn needs(self, capability: Capability, what: impl Display) -> Option<()> {
        let complaint = format_args!("{what} needs the {capability} capability");
        self.ensure(&rules::OPERAND_CAPABILITY, self.subject.check.has(capability), complaint)
    }

    #[cold]
    fn is_not(self, expected: &str) -> Option<()> {
        let opcode = self.definition()?.opcode();
        let found = match opcode {
            _ if declares_type(opcode) => "a type".into(),
            Op::Function => "a function".into(),
            Op::Label => "a label".into(),
            opcode => format!("the result of {opcode}"),
        };
        let complaint = format!("needs {} to be {expected}, but {self} is {found}", self.role());
        let operand = if declares_type(opcode) { self.enforced() } else { self };
        operand.complain(&rules::OPERAND_KIND, &complaint, &[self])
    }

    fn site(self) -> Site<'c> {
        Site::word(self.subject.instruction, self.word_index.into())
    }

    fn is_result_type(self) -> bool {
        self.word_index == 0 && self.subject.result_type.is_some()
    }

    /// The grammar's name for it.
    pub fn role(self) -> String {
        if self.is_result_type() { "its result type".into() } else { self.subject.check.role(self.site()) }
    }

    /// Notes lead to the definitions of the `involved` ids, and the first of them counts as the cause.
    #[cold]
    fn complain(self, rule: &'static Rule, complaint: &dyn Display, involved: &[Self]) -> Option<()> {
        let Subject { check, instruction, .. } = *self.subject;
        if !check.applies(rule) {
            return Some(());
        }
        let is_error = !self.is_advisory && rule.severity == Severity::Error;
        if check.is_past_limit(rule.code, is_error, instruction) {
            return (!is_error).then_some(());
        }
        let mut finding = check.finding(rule, self.site(), format!("{} {complaint}", self.subject));
        let mut ids = involved.iter().filter(|operand| check.is_id(operand.site()));
        for operand in ids.clone().filter(|operand| !operand.is_result_type()) {
            finding =
                finding.related(check.module.definition(operand.id())?, format!("{operand} is defined here"));
        }
        let cause = ids.next().map(|operand| operand.id());
        self.subject.report(rule, finding, self.is_advisory, cause)
    }
}

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.subject.check.name(self.id()))
    }
}

impl<'c> Typed<'c> {
    /// Its type must be as `expected` says.
    #[inline(always)]
    pub fn is(self, holds: bool, expected: impl Display) -> Option<()> {
        let rule = if self.is_result_type() { &rules::RESULT_TYPE } else { &rules::OPERAND_TYPE };
        self.is_by(rule, holds, expected)
    }

    /// Like [`Self::is`], under a rule of its own.
    #[inline(always)]
    pub fn is_by(self, rule: &'static Rule, holds: bool, expected: impl Display) -> Option<()> {
        if holds { Some(()) } else { self.mismatch(rule, &expected) }
    }

    /// It must have exactly this type, for a reason such as "like its result".
    #[inline(always)]
    pub fn has_type(self, wanted: KnownType, reason: impl Display) -> Option<()> {
        if self.ty.id == wanted.id {
            return Some(());
        }
        let (wanted_name, check) = (wanted.to_string(), self.subject.check);
        if wanted_name == self.ty.to_string() {
            let (wanted, found) = (check.name(wanted.id), check.name(self.ty.id));
            return self.is(false, format_args!("of type {wanted} and not the look-alike {found}, {reason}"));
        }
        self.is(false, format_args!("{wanted_name}, {reason}"))
    }

    pub fn advisory(self) -> Self {
        self.advisory_if(true)
    }

    pub fn advisory_if(self, is_advisory: bool) -> Self {
        Self { operand: self.operand.advisory_if(is_advisory), ..self }
    }

    pub fn enforced(self) -> Self {
        Self { operand: self.operand.enforced(), ..self }
    }

    #[cold]
    fn mismatch(self, rule: &'static Rule, expected: &dyn Display) -> Option<()> {
        let complaint = lazily(|f| {
            write!(f, "needs {} to be {expected}, but ", self.role())?;
            if self.id() == self.ty.id.0 {
                write!(f, "it is {}", self.ty)
            } else {
                write!(f, "{self} is {}", self.ty)
            }
        });
        self.complain(rule, &complaint, &[self.operand])
    }
}

impl<'c> Deref for Typed<'c> {
    type Target = Operand<'c>;

    #[inline(always)]
    fn deref(&self) -> &Operand<'c> {
        &self.operand
    }
}

impl Display for Typed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.operand.fmt(f)
    }
}
