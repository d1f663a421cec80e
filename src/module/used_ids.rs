//! Which ids an instruction uses.

use super::Module;
use crate::binary::{Id, Instruction, OperandValue};
use crate::grammar::{Category, Decoration, Op};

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
        // The commonest of them need no decoder either.
        match (instruction.opcode(), instruction.operand_words()) {
            (Op::Name | Op::MemberName | Op::Constant, &[id, ..]) | (Op::Variable, &[id, _, _]) => {
                return visit(Id(id));
            }
            (Op::Decorate, &[id, decoration, ..]) | (Op::MemberDecorate, &[id, _, decoration, ..])
                if !takes_ids(Decoration(decoration)) =>
            {
                return visit(Id(id));
            }
            (Op::ExtInst, &[result_type, _, set, ..]) => {
                if let Some((_, _, ids)) = self.plain_extended(instruction) {
                    return [Id(result_type), Id(set)].iter().chain(ids).copied().for_each(visit);
                }
            }
            _ => {}
        }
        for operand in self.operands(instruction) {
            if let OperandValue::Id(id) = operand.value {
                visit(id);
            }
        }
    }
}

fn takes_ids(decoration: Decoration) -> bool {
    decoration
        .entry()
        .is_some_and(|entry| entry.operands().iter().any(|it| it.kind.category() == Category::Id))
}
