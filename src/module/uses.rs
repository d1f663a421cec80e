//! Which ids an instruction uses, and which instructions use an id.

use super::Module;
use crate::binary::{Id, Instruction, OperandValue};

impl Module {
    /// Visits each id that an instruction refers to, its result type included and its result not.
    #[inline]
    pub(crate) fn for_each_used_id(&self, instruction: Instruction, visit: &mut impl FnMut(Id)) {
        let Some(plain) = instruction.plain_operands() else {
            return self.for_each_decoded_id(instruction, visit);
        };
        if let Some(result_type) = plain.result_type {
            visit(result_type);
        }
        for &id in plain.ids {
            visit(Id(id));
        }
    }

    #[inline(never)]
    fn for_each_decoded_id(&self, instruction: Instruction, visit: &mut dyn FnMut(Id)) {
        for operand in self.operands(instruction) {
            if let OperandValue::Id(id) = operand.value {
                visit(id);
            }
        }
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
