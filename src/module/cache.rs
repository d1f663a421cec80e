//! Keeps what the layers below work out about a module, without knowing their types.

use std::any::{Any, TypeId};
use std::panic::AssertUnwindSafe;
use std::sync::OnceLock;

use typed_index_collections::TiVec;

use super::Module;
use crate::binary::FunctionIndex;

type Value = Box<dyn Any + Send + Sync>;

/// A list that only grows, with one slot for each type. A slot may fill others while it is filled.
#[derive(Debug, Default)]
pub(super) struct Cache(OnceLock<Box<Slot>>);

#[derive(Debug)]
struct Slot {
    key: TypeId,
    /// A value is stored whole or not at all.
    value: AssertUnwindSafe<OnceLock<Value>>,
    next: Cache,
}

impl Cache {
    fn get(&self, key: TypeId, make: &dyn Fn() -> Value) -> &Value {
        let mut rest = self;
        loop {
            let new = || Box::new(Slot { key, value: Default::default(), next: Self::default() });
            let slot = rest.0.get_or_init(new);
            if slot.key == key {
                return slot.value.get_or_init(make);
            }
            rest = &slot.next;
        }
    }
}

struct PerFunction<T>(TiVec<FunctionIndex, OnceLock<Box<T>>>);

impl Module {
    /// The module's one `T`, made when it is first asked for and kept until the specialization changes.
    /// A hot loop should hold on to the result.
    pub(crate) fn cached<T: Any + Send + Sync>(&self, make: impl Fn(&Self) -> T) -> &T {
        let value = self.cache.get(TypeId::of::<T>(), &|| Box::new(make(self)));
        value.downcast_ref().expect("a slot holds the type that is its key")
    }

    #[cfg(test)]
    pub(crate) fn has_cached<T: Any>(&self) -> bool {
        std::iter::successors(self.cache.0.get(), |slot| slot.next.0.get())
            .any(|slot| slot.key == TypeId::of::<T>())
    }

    /// Like [`Self::cached`], with one `T` for each function.
    pub(crate) fn cached_for<T: Any + Send + Sync>(
        &self,
        function: FunctionIndex,
        make: impl Fn(&Self, FunctionIndex) -> T,
    ) -> &T {
        let empty = |module: &Self| PerFunction(module.functions().iter().map(|_| OnceLock::new()).collect());
        self.cached(empty).0[function].get_or_init(|| Box::new(make(self, function)))
    }
}
