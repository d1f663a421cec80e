//! Arrays of descriptors, and what descriptors demand by being declared.

use super::Traits;
use crate::binary::{Id, Instruction};
use crate::grammar::{Capability, Decoration, Dim, ImageFormat, StorageClass};
use crate::module::{ImageType, Type, Variable};
use crate::requirements::demand::{Strength, VulkanSubject};
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::registry::Member;

/// The capabilities for a dynamic index into one kind of array, and for a non-uniform one.
type Indexing = (Capability, Capability);

const UNIFORM_BUFFERS: Indexing =
    (Capability::UniformBufferArrayDynamicIndexing, Capability::UniformBufferArrayNonUniformIndexing);
const STORAGE_BUFFERS: Indexing =
    (Capability::StorageBufferArrayDynamicIndexing, Capability::StorageBufferArrayNonUniformIndexing);
const SAMPLED_IMAGES: Indexing =
    (Capability::SampledImageArrayDynamicIndexing, Capability::SampledImageArrayNonUniformIndexing);
const STORAGE_IMAGES: Indexing =
    (Capability::StorageImageArrayDynamicIndexing, Capability::StorageImageArrayNonUniformIndexing);
const INPUT_ATTACHMENTS: Indexing =
    (Capability::InputAttachmentArrayDynamicIndexing, Capability::InputAttachmentArrayNonUniformIndexing);
const UNIFORM_TEXEL_BUFFERS: Indexing = (
    Capability::UniformTexelBufferArrayDynamicIndexing,
    Capability::UniformTexelBufferArrayNonUniformIndexing,
);
const STORAGE_TEXEL_BUFFERS: Indexing = (
    Capability::StorageTexelBufferArrayDynamicIndexing,
    Capability::StorageTexelBufferArrayNonUniformIndexing,
);

impl<'m> Scan<'m> {
    /// What indexing this type takes, if it is an array of descriptors.
    pub(super) fn indexing_capabilities(&self, storage_class: StorageClass, array: Id) -> Option<Indexing> {
        if !holds_descriptors(storage_class) || self.is_kernel {
            return None;
        }
        let element = Some(self.innermost_element(array)).filter(|&element| element != array)?;
        let is_decorated = |decoration| self.module.decoration(element, decoration).is_some();
        Some(match self.image_of(element).or(self.module.get_type(element))? {
            Type::Struct { .. } if is_decorated(Decoration::BufferBlock) => STORAGE_BUFFERS,
            Type::Struct { .. } if !is_decorated(Decoration::Block) => return None,
            Type::Struct { .. } if storage_class == StorageClass::Uniform => UNIFORM_BUFFERS,
            Type::Struct { .. } => STORAGE_BUFFERS,
            Type::Image(ImageType { dim: Dim::SubpassData, .. }) => INPUT_ATTACHMENTS,
            Type::Image(image) if image.dim == Dim::Buffer && image.is_storage() => STORAGE_TEXEL_BUFFERS,
            Type::Image(image) if image.dim == Dim::Buffer => UNIFORM_TEXEL_BUFFERS,
            Type::Image(image) if image.is_storage() => STORAGE_IMAGES,
            Type::Image(_) | Type::Sampler => SAMPLED_IMAGES,
            _ => return None,
        })
    }

    fn image_of(&self, sampled_image: Id) -> Option<Type<'m>> {
        let Type::SampledImage { image } = self.module.get_type(sampled_image)? else { return None };
        self.module.get_type(image)
    }

    /// 10127 to 10147. Compilers leave these capabilities out, but the features are needed all the same.
    pub(super) fn descriptor_index(&mut self, chain: Instruction) {
        let &[_, result, base, index, ..] = chain.operand_words() else { return };
        let base_type = self.module.type_of(Id(base)).map(Id::from);
        let Some(base_type) = base_type.filter(|&it| self.traits(it).has(Traits::DESCRIPTOR_ARRAY)) else {
            return;
        };
        if let Some(Type::Pointer { storage_class, pointee: Some(array) }) = self.module.get_type(base_type)
            && let Some((dynamic, non_uniform)) = self.indexing_capabilities(storage_class, array.into())
            && !self.is_constant(Id(index))
        {
            self.demand_capability(Strength::Unenforced, dynamic, "a dynamic index into descriptors");
            let is_marked = |id| self.module.decoration(Id(id), Decoration::NonUniform).is_some();
            // The mark may also stand on what is later loaded through the chain.
            let strength =
                if is_marked(result) || is_marked(index) { Strength::Unenforced } else { Strength::Possible };
            self.demand_capability(strength, non_uniform, "a non-uniform index into descriptors");
        }
    }

    pub(super) fn descriptor_variable(&mut self, variable: Variable, data_type: Id) {
        if !holds_descriptors(variable.storage_class) {
            return;
        }
        let module = self.module;
        if let Some(Type::RuntimeArray { .. }) = module.get_type(data_type) {
            self.require(Capability::RuntimeDescriptorArray, "an unbounded array of descriptors");
        }
        let element = self.innermost_element(data_type);
        let lacks = |decoration| module.decoration(variable.id, decoration).is_none();
        match module.get_type(element) {
            // 09558
            Some(Type::Image(image))
                if image.dim == Dim::SubpassData && lacks(Decoration::InputAttachmentIndex) =>
            {
                self.require_member(Member::dynamicRenderingLocalRead, "an input attachment with no index");
            }
            // 07954 and 07955
            Some(Type::Image(image)) if image.is_storage() && image.format == ImageFormat::Unknown => {
                if lacks(Decoration::NonReadable) {
                    let subject = VulkanSubject::AsFor(Capability::StorageImageReadWithoutFormat);
                    self.require_of_vulkan(subject, "a storage image with no format that is not NonReadable");
                }
                if lacks(Decoration::NonWritable) {
                    let subject = VulkanSubject::AsFor(Capability::StorageImageWriteWithoutFormat);
                    self.require_of_vulkan(subject, "a storage image with no format that is not NonWritable");
                }
            }
            // 11806
            Some(Type::Struct { members }) if variable.storage_class == StorageClass::Uniform => {
                let last = members.iter().next_back().and_then(|member| module.get_type(member));
                if matches!(last, Some(Type::RuntimeArray { .. }))
                    && module.decoration(element, Decoration::Block).is_some()
                {
                    self.require_member(
                        Member::shaderUniformBufferUnsizedArray,
                        "a runtime array in a uniform buffer",
                    );
                }
            }
            _ => {}
        }
    }
}

fn holds_descriptors(storage_class: StorageClass) -> bool {
    matches!(
        storage_class,
        StorageClass::UniformConstant | StorageClass::Uniform | StorageClass::StorageBuffer
    )
}
