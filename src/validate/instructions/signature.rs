//! Signatures: the operand and result types of instructions, as rows of a table.

use super::expect::{ANY, Expect};
use super::subject::Subject;
use crate::validate::stages::Requirement;

/// Checks what a row cannot say. It runs once the row's own expectations are met.
pub type Check = for<'c> fn(&'c Subject<'c>) -> Option<()>;

#[derive(Clone, Copy)]
pub struct Signature {
    /// Opcodes, or the numbers of extended instructions.
    numbers: &'static [u32],
    operands: &'static [Expect],
    result: Expect,
    then: Option<Check>,
    stages: Option<Requirement>,
    is_advisory: bool,
}

/// Declares `SIGNATURES`. A row reads `FAdd | FSub (SAME, SAME) -> FLOATS;`, and may end in calls of
/// [`Signature`]'s modifiers: `, then(check_more)`.
macro_rules! signatures {
    ($kind:ident: $(
        $($name:ident)|+ ($($operand:expr),*) $(-> $result:expr)? $(, $modifier:ident $arguments:tt)*;
    )*) => {
        pub(super) const SIGNATURES: &[super::signature::Signature] = &[$(
            super::signature::Signature::new(&[$($kind::$name.0),+], &[$($operand),*])
                $(.returning($result))? $(.$modifier $arguments)*
        ),*];
    };
}

impl Signature {
    pub const fn new(numbers: &'static [u32], operands: &'static [Expect]) -> Self {
        Self { numbers, operands, result: ANY, then: None, stages: None, is_advisory: false }
    }

    pub const fn returning(self, result: Expect) -> Self {
        Self { result, ..self }
    }

    pub const fn then(self, check: Check) -> Self {
        Self { then: Some(check), ..self }
    }

    pub const fn only_in(self, stages: Requirement) -> Self {
        Self { stages: Some(stages), ..self }
    }

    /// Breaches are warnings, because the reference validator lets them pass.
    pub const fn advisory(self) -> Self {
        Self { is_advisory: true, ..self }
    }

    pub fn takes_pointers(&self) -> bool {
        self.operands.iter().any(Expect::is_pointer)
    }

    #[inline]
    pub fn check(&self, mut subject: Subject) -> Option<()> {
        subject.is_advisory |= self.is_advisory;
        let subject = &subject;
        if let Some(stages) = self.stages {
            subject.check.require(subject.instruction, stages);
        }
        if let Some(result) = subject.result() {
            self.result.check(result)?;
        }
        let repeated = self.operands.last().filter(|last| last.is_repeated);
        for (index, operand) in subject.all_operands().enumerate() {
            let Some(expected) = self.operands.get(index).or(repeated) else { break };
            expected.check_operand(operand)?;
        }
        self.then.map_or(Some(()), |then| then(subject))?;
        subject.result().map_or(Some(()), super::uses::check_result)
    }
}

/// Signatures by number.
pub struct Table(Vec<Option<&'static Signature>>);

impl Table {
    pub fn new(groups: &[&'static [Signature]]) -> Self {
        let mut rows = Vec::new();
        for signature in groups.iter().copied().flatten() {
            for &number in signature.numbers {
                rows.resize(rows.len().max(number as usize + 1), None);
                let earlier = rows[number as usize].replace(signature);
                debug_assert!(earlier.is_none(), "{number} has two signatures");
            }
        }
        Self(rows)
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> Option<&'static Signature> {
        *self.0.get(number as usize)?
    }
}
