//! Which ids an instruction uses, and which instructions use an id.

use super::Module;
use crate::binary::{Id, Instruction, OperandValue};

impl Module {
    /// Visits each id that an instruction refers to, its result type included and its result not.
    #[inline]
    pub(crate) fn for_each_used_id(&self, instruction: Instruction, visit: &mut impl FnMut(Id)) {
        let words = instruction.operand_words();
        let Some(shape) = instruction.opcode().shape() else { return };
        let Some(id_count) = shape.plain_ids(words.len()) else {
            return self.for_each_decoded_id(instruction, visit);
        };
        let result_place = if shape.has_result { shape.has_result_type.into() } else { usize::MAX };
        for (place, &id) in words[..id_count].iter().enumerate() {
            if place != result_place {
                visit(Id(id));
            }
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
