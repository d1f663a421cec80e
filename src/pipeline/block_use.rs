//! Which members of nested structs a module's code reaches.
//!
//! The reflection knows this only for a block's own members, and HLSL compilers put a whole
//! struct in one of those.

use rustc_hash::FxHashSet;

use crate::analysis::AccessChain;
use crate::binary::TypeId;
use crate::grammar::Op;
use crate::module::Module;

#[derive(Default)]
pub(super) struct BlockUse {
    /// A struct, and a member of it that an access chain selects.
    selected: FxHashSet<(TypeId, u32)>,
    loaded: FxHashSet<TypeId>,
}

impl BlockUse {
    pub fn new(module: &Module) -> Self {
        let mut found = Self::default();
        for instruction in module.instructions() {
            if let Some(chain @ AccessChain { element: None, .. }) = instruction.view() {
                found
                    .selected
                    .extend(chain.steps(module).filter_map(|step| Some((step.composite, step.member?))));
            } else if instruction.opcode() == Op::Load {
                found.loaded.extend(instruction.result_type());
            }
        }
        found
    }

    pub fn selects(&self, parent: TypeId, member: u32) -> bool {
        self.selected.contains(&(parent, member))
    }

    /// Whether a value of this type is loaded, with all that is in it.
    pub fn loads(&self, id: TypeId) -> bool {
        self.loaded.contains(&id)
    }
}
