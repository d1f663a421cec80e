//! The changes that a host program can notice, from the reflection and the requirements of each module.

mod interface;
mod item;
mod kernels;
mod needs;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::keys::{Key, pair_equal};
use super::{AFTER, BEFORE, Both, SIDES, shorten};
use crate::limits;
use crate::module::Module;
use crate::reflect::Reflection;
use interface::Interface;
use item::{Contents, Item};

/// What a change is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum HostArea {
    /// Entry points and their execution modes.
    EntryPoint,
    /// Descriptors, heaps and push constant blocks.
    Binding,
    /// The members of blocks, and of the structs that they hold or point to.
    Layout,
    /// Inputs, outputs and payloads.
    StageVariable,
    /// Specialization constants.
    Specialization,
    /// Kernels, their arguments, and imports and exports.
    Kernel,
    /// Capabilities, extensions and what Vulkan must offer.
    Requirement,
    /// The header, and damage.
    Module,
}

/// Something that was added, removed or changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct HostChange {
    /// What it is about.
    pub area: HostArea,
    /// Which thing it is, for people: `scene.lights.color`.
    pub subject: String,
    /// `None` if it was added.
    pub before: Option<HostFact>,
    /// `None` if it was removed.
    pub after: Option<HostFact>,
    #[serde(skip)]
    must_be_followed: bool,
}

impl HostChange {
    /// Whether a host program may break unless it follows. Not so for the header, for a requirement that
    /// is gone, or for a new name that the host does not look anything up by.
    pub fn must_be_followed(&self) -> bool {
        self.must_be_followed
    }
}

/// A thing as one of the modules has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct HostFact {
    /// Its properties, for people: `offset 16, size 12`. Of a changed thing, only those that differ.
    pub text: String,
    /// The index of the instruction that declares it.
    pub instruction: Option<u32>,
}

/// The changes, and whether a limit cut them short. Of identical modules only the headers can differ,
/// and with the version what the modules need.
pub(super) fn changes(
    modules: Both<&Module>,
    are_identical: bool,
    moved: &[Both<u32>],
) -> (Vec<HostChange>, bool) {
    let mut comparer = Comparer::default();
    for (number, pair) in (0..).zip(moved) {
        SIDES.into_iter().for_each(|side| _ = comparer.moved[side].insert(pair[side], number));
    }
    comparer.compare("", modules.map(needs::items));
    if !are_identical {
        let reflections = modules.map(Module::reflection);
        comparer.is_cut = reflections.into_iter().any(Reflection::is_cut);
        comparer.compare_interfaces(&SIDES.map(|side| Interface::new(modules[side], reflections[side])));
    }
    comparer.changes.sort_by_key(|change| change.area);
    (comparer.changes, comparer.is_cut)
}

#[derive(Default)]
struct Comparer {
    /// For each definition that has moved, a number that it shares with its counterpart.
    moved: Both<FxHashMap<u32, u32>>,
    changes: Vec<HostChange>,
    is_cut: bool,
}

impl Comparer {
    /// Each pair of structs is looked into once, as they can form cycles and be shared without end.
    fn compare_interfaces(&mut self, interfaces: &Both<Interface>) {
        let mut pending = VecDeque::from([(String::new(), [Contents::Module; 2])]);
        let mut seen = FxHashSet::default();
        let mut work = 0;
        while let Some((scope, contents)) = pending.pop_front() {
            let items = SIDES.map(|side| interfaces[side].items(contents[side]));
            work += items.iter().flatten().map(Item::weight).sum::<usize>();
            if work > limits::COMPARED_ITEMS {
                self.is_cut = true;
                return;
            }
            pending.extend(
                self.compare(&scope, items).into_iter().filter(|&(_, contents)| seen.insert(contents)),
            );
        }
    }

    /// Returns the contents of the items that both have, each pair with its subject.
    fn compare(&mut self, scope: &str, items: Both<Vec<Item>>) -> Vec<(String, Both<Contents>)> {
        let mut inner = Vec::new();
        for pair in pair_items(&items, &self.moved) {
            let named = pair.into_iter().rev().flatten().find(|item| item.name.is_some());
            let Some(item) = named.or(pair[AFTER]).or(pair[BEFORE]) else { continue };
            let subject = shorten(&item.subject(scope));
            if let [Some(old), Some(new)] = pair.map(|item| item?.contents) {
                inner.push((subject.clone(), [old, new]));
            }
            let texts = match pair {
                [Some(old), Some(new)] => {
                    item::differences([old, new]).map_or([None, None], |texts| texts.map(Some))
                }
                _ => pair.map(|item| item.map(Item::description)),
            };
            let [before, after] = SIDES.map(|side| {
                Some(HostFact { text: texts[side].clone()?, instruction: pair[side]?.instruction })
            });
            if before.is_some() || after.is_some() {
                self.add(HostChange {
                    area: item.area,
                    subject,
                    before,
                    after,
                    must_be_followed: item::must_be_followed(pair),
                });
            }
        }
        inner
    }

    fn add(&mut self, change: HostChange) {
        if self.changes.len() < limits::LISTED_HOST_CHANGES {
            self.changes.push(change);
        } else {
            self.is_cut = true;
        }
    }
}

/// By name and slot, then by name, then by use, then by slot. So both a moved binding and a renamed one
/// are one change.
fn pair_items<'i>(
    items: &'i Both<Vec<Item>>,
    moved: &Both<FxHashMap<u32, u32>>,
) -> Vec<Both<Option<&'i Item>>> {
    type KeyOf<'k> = &'k dyn Fn(usize, &Item) -> Option<Key>;
    let keys: [KeyOf; 4] = [
        &|_, item| Some(Key::of_text(item.name.as_ref()?).and(Key::of_text(&item.slot))),
        &|_, item| Some(Key::of_text(item.name.as_ref()?)),
        &|side, item| Some(Key::of(*moved[side].get(&item.instruction?)?)),
        &|_, item| Some(Key::of_text(&item.slot)),
    ];
    let mut partners = items.each_ref().map(|items| vec![None; items.len()]);
    for key in keys {
        let keyed = SIDES.map(|side| {
            let free =
                items[side].iter().zip(0..).filter(|&(_, index)| partners[side][index as usize].is_none());
            let of_kind =
                |item: &Item| Some(key(side, item)?.and(item.area as u32).and(Key::of_text(item.noun)));
            free.filter_map(|(item, index)| Some((of_kind(item)?, index))).collect()
        });
        for [old, new] in pair_equal(keyed).into_iter().map(|pair| pair.map(|index| index as usize)) {
            partners[BEFORE][old] = Some(&items[AFTER][new]);
            partners[AFTER][new] = Some(&items[BEFORE][old]);
        }
    }
    let removed = items[BEFORE].iter().zip(&partners[BEFORE]).filter(|(_, partner)| partner.is_none());
    let others = items[AFTER].iter().zip(&partners[AFTER]).map(|(new, &old)| [old, Some(new)]);
    removed.map(|(old, _)| [Some(old), None]).chain(others).collect()
}
