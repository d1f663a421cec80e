//! Grades, which let passes over whole modules skip most instructions.
//!
//! Nearly all of a function's body is arithmetic on local 32-bit values. Once such an instruction is
//! known to be well formed, it has no fault, touches no resource and needs no capability.
//! Without grades, a warm `inspect` of a long function takes half as long again.

use super::Instructions;
use crate::binary::Instruction;

/// The first download opens only small modules, where grades are not worth their share of the download.
pub(super) const IS_GRADING: bool = crate::IS_WHOLE;

/// What is known to hold of an instruction or an id. A missing flag says nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grade(pub(super) u8);

impl Grade {
    pub const NONE: Self = Self(0);
    /// An id is defined. An instruction has the operands that the grammar asks for, and its ids are defined.
    pub const SOUND: Self = Self(1);
    /// A type is made of Booleans, 32-bit numbers and local pointers, and a value has such a type.
    /// An instruction is open to every module, and only branches or works on such values.
    pub const ROUTINE: Self = Self(2);
    pub(super) const BOTH: Self = Self(3);

    #[inline(always)]
    pub(super) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub(super) fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<'m> Instructions<'m> {
    /// Like [`Self::scan_each`], but it may skip the instructions that have this grade.
    #[inline(always)]
    pub(crate) fn scan_unless(self, grade: Grade, mut visit: impl FnMut(Instruction<'m>)) {
        #[inline(never)]
        fn scan_run<'m>(mut run: Instructions<'m>, grade: Grade, visit: &mut impl FnMut(Instruction<'m>)) {
            while let Some(instruction) = run.next_unless(grade) {
                visit(instruction);
            }
        }
        self.runs().for_each(|run| scan_run(run, grade, &mut visit));
    }

    #[inline(always)]
    fn next_unless(&mut self, grade: Grade) -> Option<Instruction<'m>> {
        let (grades, wanted) = (&self.module.index.grades, u64::from_le_bytes([grade.0; 8]));
        // Eight at a time. The module's last few instructions are never skipped.
        while IS_GRADING
            && self.indexes.start < self.indexes.end
            && let Some(&eight) = grades.get(self.indexes.start as usize..)?.first_chunk()
        {
            let lacking = wanted & !u64::from_le_bytes(eight);
            self.indexes.start += lacking.trailing_zeros() / u8::BITS;
            if lacking != 0 {
                break;
            }
        }
        self.next()
    }
}
