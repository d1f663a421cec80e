//! Matches the definitions outside functions, from the surest evidence to the weakest.

use super::digest::Digest;
use super::matching::Matcher;
use crate::diff::keys::Key;
use crate::diff::{AFTER, BEFORE, Both, SIDES};
use crate::grammar::{Class, Decoration, Op, StorageClass};

/// What two definitions must share in a pass. One that lacks a name or a slot goes by its structure
/// and decorations there, so that a pointer is matched along with the changed struct that it points to.
#[derive(Clone, Copy)]
enum Evidence {
    Everything,
    Name,
    AllButName,
    /// Where the host finds it: a binding, a location, a built-in or a `SpecId`.
    Slot,
    Structure,
    /// All of a debug instruction but its numbers, which an added line of source shifts.
    DebugSubject,
}

/// What is matched because its user is. Not constants: another value should show where it is used.
const FOLLOW_THEIR_USERS: [Op; 8] = [
    Op::TypePointer,
    Op::TypeStruct,
    Op::TypeArray,
    Op::TypeRuntimeArray,
    Op::TypeSampledImage,
    Op::TypeImage,
    Op::TypeFunction,
    Op::String,
];

impl Matcher<'_> {
    pub fn match_globals(&mut self) {
        self.match_by(&[Evidence::Everything, Evidence::Name, Evidence::AllButName, Evidence::Slot]);
        self.match_through_users();
        self.match_by(&[Evidence::Structure]);
    }

    /// Some globals refer to functions, so this follows the matching of those.
    pub fn match_late_globals(&mut self) {
        self.match_by(&[Evidence::Structure, Evidence::DebugSubject]);
        self.match_through_users();
    }

    fn match_by(&mut self, passes: &[Evidence]) {
        let definitions = self.digests.each_ref().map(|digest| {
            let definitions = digest.module.global_instructions().filter(|found| found.result_id().is_some());
            definitions.map(|found| found.index()).collect::<Vec<_>>()
        });
        for &evidence in passes {
            // In file order, so that only a forward reference finds no key.
            let lengths = definitions.each_ref().map(|list| list.last().map_or(0, |&last| last as usize + 1));
            let mut keys = lengths.map(|length| vec![Key::default(); length]);
            let keyed = self.keyed(&definitions, |side, index| {
                let key = self.global_key(side, index, evidence, &keys[side])?;
                keys[side][index as usize] = key;
                Some(key)
            });
            self.join_equal(keyed);
        }
    }

    fn global_key(&self, side: usize, index: u32, evidence: Evidence, keys: &[Key]) -> Option<Key> {
        let digest = &self.digests[side];
        let key_of = |used: u32| keys.get(used as usize).copied().unwrap_or_default();
        let structure = || self.key_with(side, index, key_of);
        let decorated = || structure().and(digest.decorations(index));
        let of_class = |key: Key| key.and(digest.opcode(index).class() as u32);
        Some(match evidence {
            Evidence::Everything => decorated().and_all(digest.name(index)),
            Evidence::Name => digest.name(index).map_or_else(decorated, of_class),
            Evidence::AllButName => decorated(),
            Evidence::Slot => slot(digest, index).map_or_else(decorated, of_class),
            Evidence::Structure => structure(),
            Evidence::DebugSubject => {
                let kind = digest.module.debug_instruction(digest.module.instruction(index)?)?.kind;
                let is_subject = |&&used: &&u32| digest.opcode(used).class() != Class::ConstantCreation;
                let identity =
                    |&used: &u32| self.partners.shared_identity(side, used).unwrap_or(key_of(used));
                Key::of(kind.0).and_all(digest.uses(index).iter().filter(is_subject).map(identity))
            }
        })
    }

    /// Users follow what they use, so one walk backwards leads from a variable to its innermost struct.
    fn match_through_users(&mut self) {
        for old in (0..self.digests[BEFORE].module.instruction_count()).rev() {
            let Some(new) = self.partners.of(BEFORE, old) else { continue };
            let [before, after] = &self.digests;
            for pair in before.uses(old).iter().zip(after.uses(new)) {
                let pair: Both<u32> = [*pair.0, *pair.1];
                let opcodes = SIDES.map(|side| self.digests[side].opcode(pair[side]));
                let follows =
                    opcodes[BEFORE] == opcodes[AFTER] && FOLLOW_THEIR_USERS.contains(&opcodes[BEFORE]);
                if follows && self.partners.are_free(pair) {
                    self.partners.join(pair);
                }
            }
        }
    }
}

pub(super) fn slot(digest: &Digest, index: u32) -> Option<Key> {
    let id = digest.result(index)?;
    let number = |decoration| digest.module.decoration(id, decoration).and_then(|found| found.value());
    let key = |decoration: Decoration| Some(Key::of(decoration.0).and(number(decoration)?));
    if let Some(binding) = key(Decoration::Binding) {
        return Some(binding.and_all(number(Decoration::DescriptorSet)));
    }
    let storage_class = digest.module.variable(id).map(|variable| variable.storage_class);
    let position = key(Decoration::Location)
        .map(|location| location.and_all(number(Decoration::Component)))
        .or_else(|| key(Decoration::BuiltIn))
        .or_else(|| key(Decoration::SpecId))
        .or_else(|| (storage_class == Some(StorageClass::PushConstant)).then(Key::default))?;
    Some(position.and_all(storage_class.map(|class| class.0)))
}
