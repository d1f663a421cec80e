//! The features that the offsets and strides of a block take ("Offset and Stride Assignment").

use crate::binary::Id;
use crate::grammar::{Decoration, StorageClass, Version};
use crate::module::IdMap;
use crate::reflect::{Block, DescriptorType, LayoutRule, Reflection};
use crate::requirements::demand::VulkanSubject;
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::registry::{Enabler, Extension, Member};

const RELAXED: &[Enabler] =
    &[Enabler::Version(Version::new(1, 1)), Enabler::Extension(Extension::VK_KHR_relaxed_block_layout)];
const STD430_UNIFORMS: &[Enabler] =
    &[Enabler::Member(Member::uniformBufferStandardLayout), Enabler::Member(Member::scalarBlockLayout)];

/// A variable or pointer type that puts a type into memory with an explicit layout.
pub(in crate::requirements) struct Placement {
    instruction: u32,
    storage_class: StorageClass,
    /// The type, without the arrays around it.
    element: Id,
}

impl Scan<'_> {
    pub(super) fn add_placement(&mut self, storage_class: StorageClass, type_id: Id) {
        let element = self.innermost_element(type_id);
        let is_explicit = match storage_class {
            StorageClass::Uniform
            | StorageClass::StorageBuffer
            | StorageClass::PushConstant
            | StorageClass::PhysicalStorageBuffer
            | StorageClass::ShaderRecordBufferKHR => true,
            StorageClass::Workgroup => self.module.decoration(element, Decoration::Block).is_some(),
            _ => false,
        };
        if is_explicit {
            self.placements.push(Placement { instruction: self.current, storage_class, element });
        }
    }

    pub(in crate::requirements) fn layouts(&mut self, reflection: &Reflection) {
        let mut blocks: Vec<&Block> = reflection.layouts.iter().collect();
        blocks.extend(reflection.descriptors.iter().filter_map(|descriptor| descriptor.block.as_ref()));
        blocks.extend(reflection.push_constants.iter().map(|constant| &constant.block));
        // A buffer in a descriptor heap has no variable.
        for view in reflection.heaps.iter().flat_map(|heap| &heap.views) {
            let is_uniform = view.descriptor_type == DescriptorType::UniformBuffer;
            self.current = view.instruction;
            let storage_class = if is_uniform { StorageClass::Uniform } else { StorageClass::StorageBuffer };
            if let Some(block) = &view.block {
                self.add_placement(storage_class, block.type_id.into());
                blocks.push(block);
            }
        }
        let mut indexes = IdMap::default();
        for (block, index) in blocks.iter().zip(0..) {
            indexes.insert(block.type_id.into(), index);
        }
        for placement in std::mem::take(&mut self.placements) {
            if let Some(index) = indexes.get(placement.element) {
                self.current = placement.instruction;
                self.layout(&placement, &blocks[index as usize].fits);
            }
        }
    }

    /// A layout that fits no rule is invalid on every device, and so asks for nothing.
    fn layout(&mut self, placement: &Placement, fits: &[LayoutRule]) {
        let fits = |rule| fits.contains(&rule);
        if !fits(LayoutRule::RelaxedStd430) && !fits(LayoutRule::Std430) {
            let feature = match placement.storage_class {
                StorageClass::Workgroup => Member::workgroupMemoryExplicitLayoutScalarBlockLayout,
                _ => Member::scalarBlockLayout,
            };
            if fits(LayoutRule::Scalar) {
                self.require_member(feature, "a block with scalar layout");
            }
            return;
        }
        let is_uniform = placement.storage_class == StorageClass::Uniform
            && self.module.decoration(placement.element, Decoration::BufferBlock).is_none();
        if is_uniform && !fits(LayoutRule::RelaxedStd140) && !fits(LayoutRule::Std140) {
            let subject = VulkanSubject::AnyOf(STD430_UNIFORMS);
            self.require_of_vulkan(subject, "a uniform buffer with std430 layout");
        }
        if !fits(LayoutRule::Std430) {
            self.require_of_vulkan(VulkanSubject::AnyOf(RELAXED), "a block with relaxed layout");
        }
    }
}
