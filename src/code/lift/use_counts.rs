//! How often the code of a function uses each of its results.

use crate::binary::{FunctionIndex, Id};
use crate::module::Module;

#[derive(Clone, Copy, Default)]
pub(super) struct UseCount {
    pub operands: u32,
    pub instructions: u32,
    last_user: u32,
}

#[derive(Default)]
pub(super) struct UseCounts {
    /// The index of the `OpFunction`.
    start: u32,
    /// By defining instruction, from there on.
    counts: Vec<UseCount>,
    /// Of the function without its debug information.
    pub word_count: usize,
}

impl UseCounts {
    pub fn new(module: &Module, function: FunctionIndex) -> Self {
        let span = &module.function_table()[function].instructions;
        let mut all =
            Self { start: span.start, counts: vec![UseCount::default(); span.len()], word_count: 0 };
        module.function_instructions(function).scan_each(|user| {
            if module.is_debug_information(user) {
                return;
            }
            all.word_count += user.word_count();
            module.for_each_used_id(user, &mut |id| {
                if let Some(count) =
                    all.position(module, id).and_then(|position| all.counts.get_mut(position))
                {
                    count.instructions += u32::from(count.operands == 0 || count.last_user != user.index());
                    (count.operands, count.last_user) = (count.operands + 1, user.index());
                }
            });
        });
        all
    }

    #[inline(always)]
    fn position(&self, module: &Module, id: Id) -> Option<usize> {
        Some(module.definition_index(id)?.checked_sub(self.start)? as usize)
    }

    /// An id that is defined elsewhere may have any number of uses.
    pub fn of(&self, module: &Module, id: Id) -> UseCount {
        let unknown = UseCount { operands: u32::MAX, instructions: u32::MAX, last_user: 0 };
        self.position(module, id).and_then(|position| self.counts.get(position).copied()).unwrap_or(unknown)
    }
}
