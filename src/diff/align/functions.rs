//! Matches functions: by name, then by body.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use super::Counterparts;
use super::digest::Digest;
use super::matching::{Matcher, merge};
use crate::binary::Id;
use crate::diff::keys::Key;
use crate::diff::{AFTER, BEFORE, Both, SIDES};
use crate::grammar::Decoration;
use crate::module::{EntryPointDeclaration, Module};

/// How many functions on each side of its likely position a changed function is tried against.
const NEIGHBOURS: usize = 16;
/// The share of their instructions, in percent, that makes two functions versions of one.
const LEAST_SIMILARITY: usize = 50;

impl Matcher<'_> {
    pub fn match_named_functions(&mut self) {
        self.match_entry_points(|entry| Key::of_text(&entry.name).and(entry.execution_model.0));
        let keyed = self.keyed(&self.functions(), |side, index| {
            let digest = &self.digests[side];
            name(digest.module, digest.result(index)?).map(|name| Key::of_text(&name))
        });
        self.join_equal(keyed);
    }

    pub fn match_other_functions(&mut self) {
        let functions = self.functions();
        let keyed =
            self.keyed(&functions, |side, index| Some(Key::default().and_all(self.body_keys(side, index))));
        self.join_equal(keyed);
        self.match_entry_points(|entry| Key::of(entry.execution_model.0));
        self.match_similar(functions);
    }

    pub fn function_rows(&self) -> Vec<Counterparts> {
        let functions = self.functions();
        let pairs = functions[BEFORE].iter().filter_map(|&old| Some([old, self.partners.of(BEFORE, old)?]));
        let is_function = |pair: &Both<u32>| functions[AFTER].binary_search(&pair[AFTER]).is_ok();
        merge(&functions, pairs.filter(is_function).collect())
    }

    /// The instructions of the function that starts at `start`.
    pub fn body(&self, side: usize, start: Option<u32>) -> Range<u32> {
        let module = self.digests[side].module;
        let index = start.and_then(|start| module.function_holding(start));
        index.map_or(0..0, |index| module.function_table()[index].instructions.clone())
    }

    /// Where each function starts.
    fn functions(&self) -> Both<Vec<u32>> {
        let starts =
            |module: &Module| module.functions().iter().map(|found| found.instructions.start).collect();
        self.digests.each_ref().map(|digest| starts(digest.module))
    }

    fn match_entry_points(&mut self, key: fn(&EntryPointDeclaration) -> Key) {
        let keyed = SIDES.map(|side| {
            let module = self.digests[side].module;
            let keyed = |entry: EntryPointDeclaration| {
                let start =
                    module.function_table()[module.function_index(entry.function)?].instructions.start;
                self.partners.of(side, start).is_none().then(|| (key(&entry), start))
            };
            module.entry_points().filter_map(keyed).collect()
        });
        self.join_equal(keyed);
    }

    fn body_keys(&self, side: usize, start: u32) -> impl Iterator<Item = Key> {
        let code = self.body(side, Some(start)).filter(move |&index| !self.digests[side].is_debug(index));
        code.map(move |index| self.shallow_key(side, index))
    }

    fn match_similar(&mut self, functions: Both<Vec<u32>>) {
        let [before, after] = SIDES.map(|side| {
            let with_sorted_keys = |&start: &u32| {
                let mut keys: Vec<_> = self.body_keys(side, start).collect();
                keys.sort_unstable();
                (start, keys)
            };
            let free = functions[side].iter().filter(|&&start| self.partners.of(side, start).is_none());
            free.map(with_sorted_keys).collect::<Vec<_>>()
        });
        let best_partner = |(index, (old, keys)): (usize, &(u32, Vec<Key>))| {
            let likely = (index as u64 * after.len() as u64 / before.len() as u64) as usize;
            let neighbours = likely.saturating_sub(NEIGHBOURS)..after.len().min(likely + NEIGHBOURS + 1);
            let rank = |other: usize| {
                (Reverse(similarity(keys, &after[other].1)), other.abs_diff(likely), [*old, after[other].0])
            };
            neighbours.map(rank).min()
        };
        let mut candidates: Vec<_> = before.iter().enumerate().filter_map(best_partner).collect();
        candidates.sort_unstable();
        for (Reverse(similarity), _, pair) in candidates {
            if similarity >= LEAST_SIMILARITY && self.partners.are_free(pair) {
                self.partners.join(pair);
            }
        }
    }
}

/// The share of two sorted lists, in percent, that they have in common.
fn similarity(first: &[Key], second: &[Key]) -> usize {
    let percent = |common: usize| common * 200 / (first.len() + second.len()).max(1);
    // This also keeps a huge function from being walked for each of many small ones.
    if percent(first.len().min(second.len())) < LEAST_SIMILARITY {
        return 0;
    }
    let mut others = second.iter().peekable();
    let is_common = |key: &&Key| {
        while others.next_if(|other| other < key).is_some() {}
        others.next_if_eq(key).is_some()
    };
    percent(first.iter().filter(is_common).count())
}

fn name(module: &Module, function: Id) -> Option<Cow<'_, str>> {
    let linkage = module.decoration(function, Decoration::LinkageAttributes);
    linkage
        .filter(|found| found.group.is_none())
        .map(|found| found.string())
        .or_else(|| module.name(function))
}

/// A name that either module has for a function, or else its id.
pub(super) fn title(digests: &Both<Digest>, function: Counterparts) -> String {
    let ids = || {
        let id = move |side: usize| Some((digests[side].module, digests[side].result(function[side]?)?));
        [AFTER, BEFORE].into_iter().filter_map(id)
    };
    let name = ids().find_map(|(module, id)| name(module, id)).map(|name| crate::diff::shorten(&name));
    name.or_else(|| ids().next().map(|(_, id)| id.to_string())).unwrap_or_default()
}
