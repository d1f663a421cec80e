//! Which members of nested structs a module's code reaches.
//!
//! The reflection knows this only for a block's own members, and HLSL compilers put a whole
//! struct in one of those.

use rustc_hash::FxHashSet;

use crate::grammar::Op;
use crate::{Id, Instruction, Module, Type, TypeId};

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
            match instruction.opcode() {
                Op::AccessChain | Op::InBoundsAccessChain => _ = found.follow_chain(module, instruction),
                Op::Load => found.loaded.extend(instruction.result_type()),
                _ => {}
            }
        }
        found
    }

    fn follow_chain(&mut self, module: &Module, chain: Instruction) -> Option<()> {
        let Type::Pointer { pointee, .. } = module.get_type(module.type_of(chain.id(2)?)?)? else {
            return None;
        };
        let mut current = pointee?;
        for &index in chain.words_from(3) {
            let mut member = 0;
            if let Type::Struct { .. } = module.get_type(current)? {
                member = module.constant_u32(Id(index))?;
                self.selected.insert((current, member));
            }
            current = module.element_type(current, member)?;
        }
        Some(())
    }

    pub fn selects(&self, parent: TypeId, member: u32) -> bool {
        self.selected.contains(&(parent, member))
    }

    /// Whether a value of this type is loaded, with all that is in it.
    pub fn loads(&self, id: TypeId) -> bool {
        self.loaded.contains(&id)
    }
}
