//! Image types, and reading and writing storage images.

use crate::binary::Instruction;
use crate::binary::views;
use crate::grammar::{AccessQualifier, Capability, Dim, ImageFormat, ImageOperands, Op};
use crate::module::{ImageType, Type};
use crate::requirements::demand::Strength;
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::registry::Member;

impl ImageType {
    /// Attachments are declared like storage images, and have none of their rules.
    pub(super) fn is_storage(&self) -> bool {
        self.sampled == 2 && !matches!(self.dim, Dim::SubpassData | Dim::TileImageDataEXT)
    }

    /// What access to a storage image of this shape takes.
    fn storage_capability(&self) -> Option<Capability> {
        match self.dim {
            Dim::Dim1D => Some(Capability::Image1D),
            Dim::Rect => Some(Capability::ImageRect),
            Dim::Buffer => Some(Capability::ImageBuffer),
            Dim::Cube if self.arrayed => Some(Capability::ImageCubeArray),
            _ => (self.multisampled && self.arrayed).then_some(Capability::ImageMSArray),
        }
    }
}

impl Scan<'_> {
    pub(super) fn image_type(&mut self, image: ImageType) {
        // With 0, only the host knows whether it is a storage image.
        if let Some(capability) = image.storage_capability().filter(|_| image.sampled == 0) {
            self.demand_capability(Strength::Possible, capability, "a storage image of this shape");
        }
        if let Some(capability) = image.storage_capability().filter(|_| image.is_storage()) {
            self.demand_capability(Strength::Unenforced, capability, "a storage image of this shape");
        } else if image.dim == Dim::Cube && image.arrayed {
            self.demand_capability(
                Strength::Unenforced,
                Capability::SampledCubeArray,
                "an array of cube maps",
            );
        }
        if image.is_storage() && image.multisampled {
            self.require(Capability::StorageImageMultisample, "a multisampled storage image");
        }
        if let Some(Type::Int { width: 64, .. }) = self.module.get_type(image.sampled_type) {
            self.require(Capability::Int64ImageEXT, "an image of 64-bit integers");
        }
        if self.is_kernel {
            self.demand_capability(Strength::Unenforced, Capability::ImageBasic, "an image in a kernel");
            if image.access == Some(AccessQualifier::ReadWrite) {
                self.demand_capability(
                    Strength::Unenforced,
                    Capability::ImageReadWrite,
                    "a read-write image",
                );
            }
        }
    }

    pub(super) fn image_access(&mut self, instruction: Instruction) {
        let (without_format, cause) = match instruction.opcode() {
            Op::ImageWrite => (Capability::StorageImageWriteWithoutFormat, "writing an image with no format"),
            _ => (Capability::StorageImageReadWithoutFormat, "reading an image with no format"),
        };
        let Some(Type::Image(image)) =
            self.value_type(instruction.view().map(|views::Unary { operand: image }| image))
        else {
            return;
        };
        if let Some(capability) = image.storage_capability().filter(|_| image.is_storage()) {
            self.require(capability, "access to a storage image of this shape");
        }
        if image.format == ImageFormat::Unknown && image.dim != Dim::SubpassData && !self.is_kernel {
            self.require(without_format, cause);
        }
    }

    pub(super) fn image_operands(&mut self, opcode: Op, mask: u32) {
        let has = |operand: ImageOperands| mask & operand.0 != 0;
        match opcode {
            Op::ImageGather | Op::ImageSparseGather
                if has(ImageOperands::Bias) || has(ImageOperands::Lod) =>
            {
                self.require(Capability::ImageGatherBiasLodAMD, "a gather with a bias or level");
            }
            Op::ImageGather | Op::ImageSparseGather | Op::ImageDrefGather | Op::ImageSparseDrefGather => {}
            Op::ImageRead | Op::ImageSparseRead | Op::ImageWrite if has(ImageOperands::Lod) => {
                let cause = "access to a level of a storage image";
                if self.is_kernel {
                    self.demand_capability(Strength::Unenforced, Capability::ImageMipmap, cause);
                } else {
                    self.require(Capability::ImageReadWriteLodAMD, cause);
                }
            }
            // 10213
            _ if has(ImageOperands::Offset) => {
                self.require_member(Member::maintenance8, "a computed texel offset outside a gather");
            }
            _ => {}
        }
    }
}
