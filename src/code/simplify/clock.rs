//! When each variable was last read and written, which tells whether a value may still be computed later.

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use crate::binary::Id;
use crate::code::Context;
use crate::code::plan::Memory;
use crate::code::tree::{Access, Effect, Expression, Form, LocalIndex, Locals};

pub(super) type Time = u32;

#[derive(Clone, Copy, Default)]
struct Accesses {
    read: Time,
    written: Time,
}

impl Accesses {
    fn record(&mut self, access: Access, now: Time) {
        if access != Access::Write {
            self.read = now;
        }
        if access != Access::Read {
            self.written = now;
        }
    }

    fn conflict(self, access: Access, since: Time) -> bool {
        self.written > since || access != Access::Read && self.read > since
    }
}

/// Memory that no other location overlaps, but for `Anywhere`, which overlaps all except `Local`.
#[derive(Clone, Copy, PartialEq)]
enum Location {
    Local(LocalIndex),
    /// `None` is all buffers and workgroup memory, since two of those may be the same.
    Global(Option<Id>),
    Anywhere,
}

pub(super) struct Clock<'a> {
    context: Context<'a>,
    locals: &'a Locals,
    pub now: Time,
    of_local: TiVec<LocalIndex, Accesses>,
    of_global: FxHashMap<Option<Id>, Accesses>,
    of_anywhere: Accesses,
    /// Of all that is not local.
    of_any_global: Accesses,
    /// The last branch or effect, which nothing with an effect may pass.
    last_fence: Time,
    last_effect: Time,
}

impl<'a> Clock<'a> {
    pub fn new(context: Context<'a>, locals: &'a Locals) -> Self {
        Self {
            context,
            locals,
            now: 0,
            of_local: vec![Accesses::default(); locals.len()].into(),
            of_global: FxHashMap::default(),
            of_anywhere: Accesses::default(),
            of_any_global: Accesses::default(),
            last_fence: 0,
            last_effect: 0,
        }
    }

    pub fn tick(&mut self) -> Time {
        self.now += 1;
        self.now
    }

    pub fn fence(&mut self) {
        self.last_fence = self.tick();
    }

    fn location(&self, node: &Expression, access: Access) -> Option<(Location, Access)> {
        let location = match (node.effect, &node.form) {
            (Effect::Writes, _) => return Some((Location::Anywhere, Access::ReadWrite)),
            (Effect::Reads, _) => return Some((Location::Anywhere, Access::Read)),
            (_, &Form::Local(local)) if !self.locals[local].is_aliased => Location::Local(local),
            (_, &Form::Global(id)) => match self.context.plan.memory(id) {
                Memory::Constant => return None,
                Memory::Own => Location::Global(Some(id)),
                Memory::Shared => Location::Global(None),
            },
            (_, Form::Local(_) | Form::Dereference) => Location::Anywhere,
            _ => return None,
        };
        Some((location, access))
    }

    pub fn record(&mut self, value: &Expression, access: Access) {
        let now = self.now;
        value.for_each_access(access, &mut |node, access| {
            if node.effect != Effect::None {
                self.last_effect = now;
            }
            if node.effect == Effect::Writes {
                self.last_fence = now;
            }
            match self.location(node, access) {
                None => {}
                Some((Location::Local(local), access)) => self.of_local[local].record(access, now),
                Some((Location::Global(id), access)) => {
                    self.of_global.entry(id).or_default().record(access, now);
                    self.of_any_global.record(access, now);
                }
                Some((Location::Anywhere, access)) => {
                    self.of_anywhere.record(access, now);
                    self.of_any_global.record(access, now);
                }
            }
        });
    }

    /// Whether nothing that happened after `since` changes what `value` gives, or sees what it does.
    pub fn allows_delay(&self, value: &Expression, since: Time) -> bool {
        let mut has_conflict = false;
        value.for_each_access(Access::Read, &mut |node, access| {
            has_conflict |= node.effect != Effect::None && self.last_fence > since;
            has_conflict |= node.effect == Effect::Writes && self.last_effect > since;
            has_conflict |= match self.location(node, access) {
                None => false,
                Some((Location::Local(local), access)) => self.of_local[local].conflict(access, since),
                Some((Location::Anywhere, access)) => self.of_any_global.conflict(access, since),
                Some((Location::Global(id), access)) => {
                    self.of_anywhere.conflict(access, since)
                        || self.of_global.get(&id).is_some_and(|own| own.conflict(access, since))
                }
            };
        });
        !has_conflict
    }

    /// Whether another invocation could change it between two reads.
    pub fn is_shared(&self, value: &Expression) -> bool {
        value.any(&|node| matches!(self.location(node, Access::Read), Some((Location::Global(None), _))))
    }
}
