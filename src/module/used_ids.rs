//! Which ids an instruction uses.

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
}
