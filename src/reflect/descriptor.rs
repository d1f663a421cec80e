//! Descriptors and push constants.

use serde::Serialize;

use super::block::MEMORY_QUALIFIERS;
use super::{Block, Reflector, Target};
use crate::binary::views;
use crate::binary::{Id, TypeId, VariableId};
use crate::collections::sort_by_key;
use crate::grammar::{Capability, Decoration, Dim, ImageFormat, Op, StorageClass};
use crate::module::{ImageType, Type, Variable};

/// A variable with a set and a binding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Descriptor {
    /// The variable.
    pub id: VariableId,
    /// The variable's name. That of a buffer's struct is in `block`.
    pub name: Option<String>,
    /// Its `DescriptorSet`.
    pub set: u32,
    /// Its `Binding`.
    pub binding: u32,
    /// What the host binds to it.
    pub descriptor_type: DescriptorType,
    /// The product of its array lengths. `None` if it is unbounded.
    pub count: Option<u64>,
    /// Whether the count depends on a specialization constant.
    pub count_specializable: bool,
    /// The type of what it holds, arrays included.
    pub type_id: Option<TypeId>,
    /// The layout of a buffer.
    pub block: Option<Block>,
    /// The shape of an image or a texel buffer.
    pub image: Option<DescriptorImage>,
    /// Its `InputAttachmentIndex`.
    pub input_attachment_index: Option<u32>,
    /// Which of `NonWritable`, `NonReadable`, `Coherent`, `Volatile` and `Restrict` the variable
    /// has, or else all its members.
    #[cfg_attr(target_family = "wasm", tsify(type = "string[]"))]
    pub qualifiers: Vec<Decoration>,
    /// The first variable with the same set and binding, if that is another one.
    pub alias_of: Option<VariableId>,
    /// The buffer that holds its HLSL counter.
    pub counter_buffer: Option<VariableId>,
    /// Its HLSL semantic.
    pub semantic: Option<String>,
    /// Its HLSL type, such as `structuredbuffer:<float4>`.
    pub user_type: Option<String>,
}

/// `VkDescriptorType`. A module cannot tell whether a buffer is dynamic or inline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[allow(missing_docs, reason = "the variants have Vulkan's names")]
#[non_exhaustive]
pub enum DescriptorType {
    Sampler,
    CombinedImageSampler,
    SampledImage,
    StorageImage,
    UniformTexelBuffer,
    StorageTexelBuffer,
    UniformBuffer,
    StorageBuffer,
    InputAttachment,
    AccelerationStructureKhr,
    SampleWeightImageQcom,
    BlockMatchImageQcom,
    TensorArm,
    /// Vulkan has no descriptor for the type.
    Unknown,
    AccelerationStructureNv,
}

/// The image behind a descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DescriptorImage {
    /// The dimensionality.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub dim: Dim,
    /// Whether it has layers.
    pub arrayed: bool,
    /// Whether it is multisampled.
    pub multisampled: bool,
    /// Whether it is declared to be a depth image.
    pub depth: bool,
    /// The texel format.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub format: ImageFormat,
}

/// A variable in the `PushConstant` storage class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PushConstant {
    /// The variable.
    pub id: VariableId,
    /// The variable's name.
    pub name: Option<String>,
    /// Its layout.
    pub block: Block,
}

impl Reflector<'_> {
    /// In file order.
    pub(super) fn descriptors(&self) -> Vec<Descriptor> {
        use StorageClass as S;
        let is_resource = |it: &&Variable| {
            matches!(
                it.storage_class,
                S::Uniform | S::StorageBuffer | S::UniformConstant | S::TileAttachmentQCOM
            )
        };
        let mut descriptors: Vec<_> = self
            .variables
            .iter()
            .filter(is_resource)
            .filter_map(|variable| self.descriptor(variable))
            .collect();
        link_aliases(&mut descriptors);
        descriptors
    }

    pub(super) fn push_constants(&self) -> Vec<PushConstant> {
        let variables =
            self.variables.iter().filter(|found| found.storage_class == StorageClass::PushConstant);
        variables
            .filter_map(|&Variable { id, data_type, .. }| {
                Some(PushConstant { id, name: self.name(id), block: self.block(data_type?)? })
            })
            .collect()
    }

    fn descriptor(&self, variable: &Variable) -> Option<Descriptor> {
        let &Variable { id, data_type, storage_class, .. } = variable;
        let is_buffer = matches!(storage_class, StorageClass::Uniform | StorageClass::StorageBuffer);
        let number = |decoration| Target::from(id).number(self.module, decoration);
        let (set, binding) = (number(Decoration::DescriptorSet)?, number(Decoration::Binding)?);
        let element = data_type.map(|id| self.layouts.innermost(id));
        let levels = data_type.map(|id| self.array_levels(id)).unwrap_or_default();
        let block = element.filter(|_| is_buffer).and_then(|element| self.block(element));
        let counter = self.module.decoration(id, Decoration::CounterBuffer).and_then(|found| found.value());
        Some(Descriptor {
            id,
            name: self.name(id),
            set,
            binding,
            descriptor_type: self.variable_descriptor_type(variable, element),
            count: levels.iter().try_fold(1, |count, level| Some(level.length?.saturating_mul(count))),
            count_specializable: levels.iter().any(|level| level.specializable),
            type_id: data_type,
            image: element.and_then(|element| self.descriptor_image(element)),
            input_attachment_index: number(Decoration::InputAttachmentIndex),
            qualifiers: self.qualifiers(id, block.as_ref()),
            block,
            alias_of: None,
            counter_buffer: counter.map(|id| VariableId(Id(id))),
            semantic: self.string_decoration(id, Decoration::UserSemantic),
            user_type: self.string_decoration(id, Decoration::UserTypeGOOGLE),
        })
    }

    fn qualifiers(&self, variable: VariableId, block: Option<&Block>) -> Vec<Decoration> {
        let members = block.map_or(&[][..], |block| &block.members);
        let applies = |qualifier: &Decoration| {
            let is_on_all =
                !members.is_empty() && members.iter().all(|member| member.qualifiers.contains(qualifier));
            is_on_all || Target::from(variable).has(self.module, *qualifier)
        };
        MEMORY_QUALIFIERS.into_iter().filter(applies).collect()
    }

    pub(super) fn variable_descriptor_type(
        &self,
        variable: &Variable,
        element: Option<TypeId>,
    ) -> DescriptorType {
        let has = |id: Id, decoration| Target::Id(id).has(self.module, decoration);
        let is_buffer_block = || element.is_some_and(|element| has(element.into(), Decoration::BufferBlock));
        match (variable.storage_class, element.map(|element| self.descriptor_type(element))) {
            (StorageClass::StorageBuffer, _) => DescriptorType::StorageBuffer,
            (StorageClass::Uniform, _) if is_buffer_block() => DescriptorType::StorageBuffer,
            (StorageClass::Uniform, _) => DescriptorType::UniformBuffer,
            (_, Some(DescriptorType::SampledImage))
                if has(variable.id.into(), Decoration::WeightTextureQCOM) =>
            {
                DescriptorType::SampleWeightImageQcom
            }
            (_, Some(DescriptorType::SampledImage))
                if has(variable.id.into(), Decoration::BlockMatchTextureQCOM) =>
            {
                DescriptorType::BlockMatchImageQcom
            }
            (_, by_type) => by_type.unwrap_or(DescriptorType::Unknown),
        }
    }

    /// The descriptor that an opaque type stands for.
    pub(super) fn descriptor_type(&self, id: TypeId) -> DescriptorType {
        let image = self.image_type(id).map(|image| (image.dim, image.sampled));
        match (self.module.get_type(id), image) {
            (_, Some((Dim::SubpassData, _))) => DescriptorType::InputAttachment,
            (_, Some((Dim::Buffer, 2))) => DescriptorType::StorageTexelBuffer,
            (_, Some((Dim::Buffer, 1))) | (Some(Type::SampledImage { .. }), Some((Dim::Buffer, _))) => {
                DescriptorType::UniformTexelBuffer
            }
            (Some(Type::SampledImage { .. }), _) => DescriptorType::CombinedImageSampler,
            (_, Some((_, 1))) => DescriptorType::SampledImage,
            (_, Some((_, 2))) => DescriptorType::StorageImage,
            (Some(Type::Sampler), _) => DescriptorType::Sampler,
            (Some(Type::Other(Op::TypeAccelerationStructureKHR)), _) if self.has_only_nv_rays() => {
                DescriptorType::AccelerationStructureNv
            }
            (Some(Type::Other(Op::TypeAccelerationStructureKHR)), _) => {
                DescriptorType::AccelerationStructureKhr
            }
            (Some(Type::Other(Op::TypeTensorARM)), _) => DescriptorType::TensorArm,
            (Some(Type::Other(Op::TypeBufferEXT)), _) => {
                match self.module.definition(id).and_then(|found| found.view()) {
                    Some(views::TypeBuffer { storage_class: StorageClass::Uniform }) => {
                        DescriptorType::UniformBuffer
                    }
                    _ => DescriptorType::StorageBuffer,
                }
            }
            _ => DescriptorType::Unknown,
        }
    }

    /// Both extensions have one type in SPIR-V, and each its own type of descriptor.
    fn has_only_nv_rays(&self) -> bool {
        *self.has_only_nv_rays.get_or_init(|| {
            let declares = |capability: Capability| {
                let mut globals = self.module.global_instructions();
                globals
                    .any(|found| found.opcode() == Op::Capability && found.operand_words() == [capability.0])
            };
            declares(Capability::RayTracingNV)
                && !declares(Capability::RayTracingKHR)
                && !declares(Capability::RayQueryKHR)
        })
    }

    pub(super) fn descriptor_image(&self, id: TypeId) -> Option<DescriptorImage> {
        let ImageType { dim, arrayed, multisampled, depth, format, .. } = self.image_type(id)?;
        Some(DescriptorImage { dim, arrayed, multisampled, depth: depth == 1, format })
    }

    fn image_type(&self, id: TypeId) -> Option<ImageType> {
        let image = if let Type::SampledImage { image } = self.module.get_type(id)? { image } else { id };
        if let Type::Image(image) = self.module.get_type(image)? { Some(image) } else { None }
    }
}

fn link_aliases(descriptors: &mut [Descriptor]) {
    let key = |descriptor: &Descriptor| u64::from(descriptor.set) << 32 | u64::from(descriptor.binding);
    let mut by_binding: Vec<_> = descriptors.iter_mut().collect();
    sort_by_key(&mut by_binding, |descriptor| key(descriptor));
    for aliases in by_binding.chunk_by_mut(|one, next| key(one) == key(next)) {
        if let [first, others @ ..] = aliases {
            others.iter_mut().for_each(|other| other.alias_of = Some(first.id));
        }
    }
}
