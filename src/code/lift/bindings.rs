//! What each id stands for while a function is lifted.

use super::Binding;
use crate::binary::Id;
use crate::module::IdMap;

/// Past the end of any list.
const NO_SLOT: u32 = u32::MAX - 1;

/// Most bindings are soon used up. The next ones take their slots, which are still in the processor's cache.
#[derive(Default)]
pub(super) struct Bindings {
    slots: IdMap,
    list: Vec<Option<Binding>>,
    free_slots: Vec<u32>,
}

impl Bindings {
    pub fn new(slots: IdMap) -> Self {
        Self { slots, ..Self::default() }
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&Binding> {
        self.list.get(self.slots.get(id)? as usize)?.as_ref()
    }

    pub fn insert(&mut self, id: Id, binding: Binding) {
        let own = self.slots.get(id).filter(|&slot| slot != NO_SLOT);
        let slot = own.or_else(|| self.free_slots.pop()).unwrap_or_else(|| {
            self.list.push(None);
            self.list.len() as u32 - 1
        });
        self.slots.insert(id, slot);
        self.list[slot as usize] = Some(binding);
    }

    pub fn remove(&mut self, id: Id) -> Option<Binding> {
        let slot = self.slots.insert(id, NO_SLOT).filter(|&slot| slot != NO_SLOT)?;
        self.free_slots.push(slot);
        self.list[slot as usize].take()
    }
}
