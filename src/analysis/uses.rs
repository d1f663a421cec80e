//! Which instructions use an id.

use crate::binary::{FunctionIndex, Id, Instruction, InstructionIndex};
use crate::module::{Instructions, Module};

/// The uses of every id within some instructions, but not as a result type or by debug information.
pub(crate) struct UseLists {
    /// An id in the high half and its user in the low half, sorted.
    uses: Vec<u64>,
}

impl UseLists {
    pub fn new(module: &Module, instructions: Instructions) -> Self {
        let mut uses = Vec::new();
        for user in instructions.filter(|&found| !module.is_debug_information(found)) {
            let result_type = user.result_type().map(Id::from);
            module.for_each_used_id(user, &mut |id| {
                if Some(id) != result_type {
                    uses.push(u64::from(id.0) << 32 | u64::from(user.index()));
                }
            });
        }
        uses.sort_unstable();
        Self { uses }
    }

    /// The instructions that use `id`, in file order. One that names it twice comes twice.
    pub fn users(&self, id: Id) -> impl ExactSizeIterator<Item = InstructionIndex> + DoubleEndedIterator {
        let rest = &self.uses[self.uses.partition_point(|&row| row >> 32 < u64::from(id.0))..];
        let own = &rest[..rest.partition_point(|&row| row >> 32 == u64::from(id.0))];
        own.iter().map(|&row| InstructionIndex(row as u32))
    }
}

impl Module {
    /// The uses within one function.
    pub(crate) fn use_lists(&self, function: FunctionIndex) -> &UseLists {
        self.cached_for(function, |module, function| {
            UseLists::new(module, module.function_instructions(function))
        })
    }

    /// The instructions that refer to `id`, in file order.
    ///
    /// It searches the module's words each time, which for one id is quicker than building an index.
    pub fn uses(&self, id: impl Into<Id>) -> impl Iterator<Item = Instruction<'_>> {
        let id = id.into();
        self.instructions().filter(move |&instruction| {
            let mut is_used = false;
            if instruction.operand_words().contains(&id.0) {
                self.for_each_used_id(instruction, &mut |used| is_used |= used == id);
            }
            is_used
        })
    }
}
