//! Exact comparison. No hash and no guess has a part in it.

use super::Both;
use crate::binary::{Header, Id, Instruction, Operand, OperandValue};
use crate::grammar::Op;
use crate::module::{IdMap, Module};

/// Whether a one-to-one map of ids turns all that follows one header into all that follows the other.
pub(super) fn is_renumbering(modules: Both<&Module>) -> bool {
    let [before, after] = modules;
    let mut numbering = Numbering { ordinals: modules.map(Module::id_map), count: 0 };
    before.words().len() == after.words().len()
        && unread(before) == unread(after)
        && before
            .instructions()
            .zip(after.instructions())
            .all(|(old, new)| is_same_instruction(modules, [old, new], &mut |ids| numbering.correspond(ids)))
}

/// The words after the last whole instruction, and the bytes after the last whole word.
pub(super) fn unread(module: &Module) -> (&[u32], &[u8]) {
    let last = module.instructions().next_back();
    let end = last.map_or(Header::WORD_COUNT, |last| last.byte_offset() as usize / 4 + last.word_count());
    (&module.words()[end..], module.trailing_bytes())
}

/// Numbers the ids of each module in the order in which they first appear.
struct Numbering {
    ordinals: Both<IdMap>,
    count: u32,
}

impl Numbering {
    fn correspond(&mut self, [old, new]: Both<Id>) -> bool {
        let [before, after] = &mut self.ordinals;
        match (before.get(old), after.get(new)) {
            // Zero is no id, so no renumbering leads to it or from it.
            _ if old == Id(0) || new == Id(0) => old == new,
            (None, None) => {
                before.insert(old, self.count);
                after.insert(new, self.count);
                self.count += 1;
                true
            }
            (first, second) => first == second,
        }
    }
}

/// Whether two instructions have ids that `correspond` in the same words, and equal words in all others.
pub(super) fn is_same_instruction(
    [before, after]: Both<&Module>,
    [old, new]: Both<Instruction>,
    correspond: &mut dyn FnMut(Both<Id>) -> bool,
) -> bool {
    if old.opcode() != new.opcode() || old.word_count() != new.word_count() {
        return false;
    }
    if let Some(plain) = old.plain_operands() {
        let (ids, integers) = new.operand_words().split_at(new.operand_words().len() - plain.integers.len());
        return plain.integers == integers
            && old
                .operand_words()
                .iter()
                .zip(ids)
                .all(|(&first, &second)| correspond([Id(first), Id(second)]));
    }
    before.operands(old).zip(after.operands(new)).all(|(first, second)| {
        match (id_in(before, old, &first), id_in(after, new, &second)) {
            (Some(first), Some(second)) => correspond([first, second]),
            (None, None) => first.words == second.words,
            _ => false,
        }
    })
}

/// The id that an operand is. A word that cannot be decoded counts as a literal, with one exception:
/// the core grammar makes ids of the operands of an instruction set that we do not know.
pub(super) fn id_in(module: &Module, instruction: Instruction, operand: &Operand) -> Option<Id> {
    match operand.value {
        OperandValue::Result(id) | OperandValue::Id(id) => Some(id),
        OperandValue::Raw(word) => {
            let is_of_unknown_set =
                matches!(instruction.opcode(), Op::ExtInst | Op::ExtInstWithForwardRefsKHR)
                    && module.extended_instruction(instruction).is_none();
            (is_of_unknown_set && module.definition(Id(word)).is_some()).then_some(Id(word))
        }
        _ => None,
    }
}
