//! The sizes and offsets that a device's limits are about.

use super::layout::MatrixDecorations;
use super::{LayoutRule, Layouts, Target};
use crate::analysis::AccessChain;
use crate::binary::TypeId;
use crate::module::Type;

impl Layouts<'_> {
    /// By its decorations, or by std430 where it has none.
    pub fn size(&self, id: TypeId) -> u64 {
        self.measure(id).size
    }

    /// With each part aligned only to its scalars.
    pub fn packed_size(&self, id: TypeId) -> u64 {
        self.measure(id).fit(LayoutRule::Scalar).packed_size
    }

    pub fn locations(&self, id: TypeId) -> u64 {
        self.measure(id).locations
    }

    pub fn offset(&self, block: TypeId, member: u32) -> Option<u32> {
        self.member_offset(Target::Member(block, member))
    }

    /// Where in its buffer the farthest part ends that a chain from a variable can lead to.
    /// A computed index stands for the last element, or in a runtime array for the first.
    pub fn farthest_byte(&self, chain: AccessChain) -> u64 {
        let module = self.module;
        let (mut start, mut reached, mut matrix) =
            (0_u64, chain.base_type(module), MatrixDecorations::default());
        for step in chain.steps(module) {
            let last_index = match module.get_type(step.composite) {
                Some(Type::Array { length, .. }) => self.length(length).unwrap_or(0).saturating_sub(1),
                Some(Type::RuntimeArray { .. } | Type::Struct { .. }) => 0,
                _ => break,
            };
            let offset = match step.member {
                Some(member) => {
                    matrix = MatrixDecorations::of(module, Target::Member(step.composite, member));
                    self.offset(step.composite, member).unwrap_or(0).into()
                }
                // An array of descriptors has no stride.
                None => {
                    let index = module.constant_u32(step.index).map_or(last_index, u64::from);
                    index.saturating_mul(self.array_stride(step.composite).unwrap_or(0).into())
                }
            };
            (start, reached) = (start.saturating_add(offset), Some(step.element));
        }
        start.saturating_add(reached.map_or(0, |id| self.measure_with(id, matrix).extent))
    }
}
