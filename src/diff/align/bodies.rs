//! Aligns the instructions of two versions of a function.

use std::ops::Range;

use super::Counterparts;
use super::matching::{Matcher, merge};
use super::sequence::refine;
use crate::diff::keys::{Key, unique};
use crate::diff::{AFTER, BEFORE, Both, SIDES};
use crate::grammar::Op;

impl Matcher<'_> {
    /// A first alignment, made while the function's own ids are unknown, which matches most of them.
    ///
    /// One load looks like another, so instructions are told apart by their neighbours in the data
    /// flow: those three steps away, then one, then none. A key that went on to the roots would let one
    /// change spoil all that follows from it. Debug instructions have no say, as line numbers mislead.
    pub fn draft_bodies(&mut self, function: Counterparts) -> Vec<Both<u32>> {
        if function.contains(&None) {
            return Vec::new();
        }
        let bodies = SIDES.map(|side| self.body(side, function[side]));
        let code = SIDES.map(|side| {
            bodies[side].clone().filter(|&index| !self.digests[side].is_debug(index)).collect::<Vec<_>>()
        });
        self.match_named_variables(&code);
        let levels = SIDES.map(|side| self.context_keys(side, &bodies[side], &code[side]));
        let mut pairs = Vec::new();
        for (before, after) in levels[BEFORE].iter().zip(&levels[AFTER]) {
            refine(&mut pairs, &code, &|side, index| {
                [before, after][side][(index - bodies[side].start) as usize]
            });
        }
        self.join_results(&pairs);
        pairs
    }

    /// Keeps what has proved the same, and pairs what it can of the rest.
    pub fn body_rows(&mut self, function: Counterparts, mut pairs: Vec<Both<u32>>) -> Vec<Counterparts> {
        let shown = SIDES.map(|side| {
            self.body(side, function[side]).filter(|&index| self.is_shown(side, index)).collect::<Vec<_>>()
        });
        pairs.retain(|&[old, new]| self.exact_key(BEFORE, old) == self.exact_key(AFTER, new));
        refine(&mut pairs, &shown, &|side, index| self.exact_key(side, index));
        for fallback in [Self::shallow_key, Self::operation_key] {
            refine(&mut pairs, &shown, &|side, index| {
                self.partners.shared_identity(side, index).unwrap_or_else(|| fallback(self, side, index))
            });
        }
        self.join_results(&pairs);
        merge(&shown, pairs)
    }

    fn operation_key(&self, side: usize, index: u32) -> Key {
        let module = self.digests[side].module;
        let debug = module.instruction(index).and_then(|instruction| module.debug_instruction(instruction));
        Key::of(self.digests[side].opcode(index).0).and_all(debug.map(|debug| debug.kind.0))
    }

    /// A name that is used twice, such as glslang's `param`, says nothing.
    fn match_named_variables(&mut self, code: &Both<Vec<u32>>) {
        let keyed = self.keyed(code, |side, index| {
            let digest = &self.digests[side];
            let opcode = digest.opcode(index);
            let is_variable = matches!(opcode, Op::Variable | Op::UntypedVariableKHR | Op::FunctionParameter);
            Some(is_variable.then(|| digest.name(index))??.and(opcode.0))
        });
        self.join_equal(keyed.map(unique));
    }

    /// A key for each instruction of `body`, at three reaches, the widest first.
    fn context_keys(&self, side: usize, body: &Range<u32>, code: &[u32]) -> [Vec<Key>; 3] {
        let digest = &self.digests[side];
        let slot = |index: u32| (index - body.start) as usize;
        let is_unknown = |index: u32| body.contains(&index) && self.partners.of(side, index).is_none();
        let unknown_uses = |index| digest.uses(index).iter().copied().filter(|&used| is_unknown(used));

        let mut own = vec![Key::default(); body.len()];
        let mut first_users = vec![None; body.len()];
        for &index in code {
            own[slot(index)] =
                self.shallow_key(side, index).and_all(self.partners.shared_identity(side, index));
            for used in unknown_uses(index) {
                first_users[slot(used)].get_or_insert(index);
            }
        }
        let widen = |keys: &[Key]| {
            let mut wider = keys.to_vec();
            for (position, &index) in code.iter().enumerate() {
                // Nothing tells labels apart as well as what they lead to.
                let next = code.get(position + 1).copied().filter(|_| digest.opcode(index) == Op::Label);
                let neighbours = unknown_uses(index).chain(first_users[slot(index)]).chain(next);
                wider[slot(index)] = keys[slot(index)].and_all(neighbours.map(|other| keys[slot(other)]));
            }
            wider
        };
        let near = widen(&own);
        [widen(&widen(&near)), near, own]
    }
}
