//! A cap on the size of the results.
//!
//! They can be a product of the module's parts: every variable repeats the members of its block,
//! and every entry point the variables that it uses.

use std::borrow::Cow;
use std::cell::Cell;

use crate::limits::{REFLECTED_ITEMS, REFLECTED_ITEMS_AT_LEAST};
use crate::module::Module;

/// What a block member or a stage variable counts as: they have many fields.
pub(super) const LARGE_ITEM: usize = 4;
/// The length of text that counts as one item.
const BYTES_PER_ITEM: usize = 32;

pub(super) struct Budget {
    limit: usize,
    spent: Cell<usize>,
}

impl Budget {
    pub fn new(module: &Module) -> Self {
        Self {
            limit: REFLECTED_ITEMS.min(REFLECTED_ITEMS_AT_LEAST + module.words().len()),
            spent: Cell::new(0),
        }
    }

    /// Whether there is room for this many more items. After one refusal there never is.
    pub fn take(&self, items: usize) -> bool {
        self.spent.set(self.spent.get().saturating_add(items));
        self.spent.get() <= self.limit
    }

    /// A copy of a text from the module, if there is room for it.
    pub fn text(&self, text: Option<Cow<str>>) -> Option<String> {
        text.filter(|text| text.len() < BYTES_PER_ITEM || self.take(text.len() / BYTES_PER_ITEM))
            .map(Cow::into)
    }

    pub fn is_spent(&self) -> bool {
        !self.take(0)
    }
}
