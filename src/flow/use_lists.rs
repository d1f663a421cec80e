//! The uses of every id within some functions, for walks that would search for too many one by one.

use std::ops::Range;

use crate::binary::Id;
use crate::module::{IdMap, Module};

/// One linked list for each id, all in one array.
pub(super) struct UseLists {
    /// The place in `links` of each id's newest use.
    heads: IdMap,
    links: Vec<Link>,
}

struct Link {
    user: u32,
    /// The place of the id's previous use, or `END`.
    previous: u32,
}

const END: u32 = u32::MAX;

impl UseLists {
    pub fn new(module: &Module) -> Self {
        Self { heads: module.id_map(), links: Vec::new() }
    }

    /// Adds the uses that these instructions make, but not those of result types or by debug information.
    pub fn add(&mut self, module: &Module, instructions: Range<u32>) {
        for instruction in
            module.instructions_in(instructions).filter(|&found| !module.is_debug_information(found))
        {
            let result_type = instruction.result_type().map(Id::from);
            module.for_each_used_id(instruction, &mut |id| {
                if Some(id) != result_type {
                    let previous = self.heads.insert(id, self.links.len() as u32).unwrap_or(END);
                    self.links.push(Link { user: instruction.index(), previous });
                }
            });
        }
    }

    /// The instructions that use `id`, each once, the last added first.
    pub fn users(&self, id: Id) -> Vec<u32> {
        let newest = self.heads.get(id).map(|place| &self.links[place as usize]);
        let links = std::iter::successors(newest, |link| self.links.get(link.previous as usize));
        let mut users: Vec<_> = links.map(|link| link.user).collect();
        users.dedup();
        users
    }
}
