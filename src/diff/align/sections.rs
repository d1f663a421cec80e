//! Pairs the instructions outside functions.
//!
//! Their order is ignored. Compilers declare a type or a constant where it is first used, and sort
//! decorations by id, so it changes with every edit.

use super::Counterparts;
use super::matching::{Matcher, merge};
use crate::analysis::sections::SizeSection;
use crate::diff::keys::{Key, pair_equal};
use crate::diff::{Both, SIDES};
use crate::grammar::Op;

const SECTIONS: [(SizeSection, &str); 5] = [
    (SizeSection::Header, "Capabilities and modes"),
    (SizeSection::Debug, "Debug information"),
    (SizeSection::Annotations, "Annotations"),
    (SizeSection::Types, "Types, constants and variables"),
    (SizeSection::Reflection, "Non-semantic instructions"),
];

impl Matcher<'_> {
    pub fn section_rows(&mut self) -> [(&'static str, Vec<Counterparts>); SECTIONS.len()] {
        SECTIONS.map(|(section, title)| {
            let lists = SIDES.map(|side| {
                let digest = &self.digests[side];
                let globals = digest.module.global_instructions();
                let members = globals.filter(|&found| digest.classifier.global_section(found) == section);
                members.map(|found| found.index()).filter(|&index| self.is_shown(side, index)).collect()
            });
            (title, merge(&lists, self.section_pairs(&lists)))
        })
    }

    fn section_pairs(&self, lists: &Both<Vec<u32>>) -> Vec<Both<u32>> {
        let mut pairs = pair_equal(SIDES.map(|side| {
            let key = |index| {
                self.partners.shared_identity(side, index).unwrap_or_else(|| self.exact_key(side, index))
            };
            lists[side].iter().map(|&index| (key(index), index)).collect()
        }));
        let rest = SIDES.map(|side| {
            let mut paired: Vec<_> = pairs.iter().map(|pair| pair[side]).collect();
            paired.sort_unstable();
            let rest = lists[side].iter().filter(|index| paired.binary_search(index).is_err());
            rest.filter_map(|&index| Some((self.subject_key(side, index)?, index))).collect()
        });
        pairs.append(&mut pair_equal(rest));
        pairs
    }

    /// What an instruction without a result is about: the `Binding` of this variable, whatever its value.
    fn subject_key(&self, side: usize, index: u32) -> Option<Key> {
        let digest = &self.digests[side];
        let instruction = digest.module.instruction(index).filter(|found| found.result_id().is_none())?;
        let words_after_target = match instruction.opcode() {
            Op::Capability | Op::Extension | Op::SourceExtension => return None,
            Op::MemberDecorate | Op::MemberDecorateString | Op::MemberDecorateIdEXT => 2,
            Op::Decorate | Op::DecorateString | Op::DecorateId | Op::MemberName => 1,
            Op::ExecutionMode | Op::ExecutionModeId => 1,
            _ => 0,
        };
        let target = digest.uses(index).first().filter(|_| instruction.opcode() != Op::Source);
        let key =
            Key::of(instruction.opcode().0).and_all(target.map(|&used| self.partners.identity(side, used)));
        Some(key.and_all(instruction.operand_words().iter().skip(1).take(words_after_target).copied()))
    }
}
