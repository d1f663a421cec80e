//! Constant offsets of texels and of interpolation, and what else instructions on images must keep to.

use super::{Condition, Surveyor};
use crate::binary::{Id, Instruction, OperandValue, views};
use crate::grammar::{
    Capability, Decoration, Dim, GlslStd450, ImageFormat, ImageOperands, Kind, Op, StorageClass,
};
use crate::module::{ImageType, Type};
use crate::requirements::vulkan::limit_table as max;
use crate::requirements::vulkan::registry::Member;

const OFFSETS: u32 = ImageOperands::ConstOffset.0 | ImageOperands::Offset.0 | ImageOperands::ConstOffsets.0;
/// What every device allows of an interpolation offset.
const SAFE_INTERPOLATION: std::ops::RangeInclusive<f64> = -0.5..=0.4375;

impl Surveyor<'_> {
    pub(super) fn image_operation(&mut self, instruction: Instruction) {
        let name = instruction.opcode().entry().map_or("", |entry| entry.name());
        if name.ends_with("QCOM") {
            return self.image_processing(instruction, name);
        }
        if instruction.opcode() == Op::ImageWrite {
            self.image_write(instruction);
        }
        let (lower, upper) = match name {
            _ if name.contains("Gather") => (&max::LOW_GATHER, &max::HIGH_GATHER),
            _ if name.contains("Sample") || name.contains("Fetch") => (&max::LOW_OFFSET, &max::HIGH_OFFSET),
            _ => return,
        };
        for offset in self.numbers(self.texel_offset(instruction)) {
            let kind = if offset.signed() < 0 { lower } else { upper };
            self.scan.limit(kind, offset.signed().unsigned_abs());
        }
    }

    /// An instruction has one kind of offset at most. Its id follows those of `Bias`, `Lod` and `Grad`, which has two.
    fn texel_offset(&self, instruction: Instruction) -> Option<Id> {
        let mut values = self.module.operands(instruction).map(|operand| operand.value);
        let mask = values.find_map(|value| match value {
            OperandValue::Enumerant(Kind::ImageOperands, mask) => {
                Some(mask).filter(|mask| mask & OFFSETS != 0)
            }
            _ => None,
        })?;
        let before = (mask & (ImageOperands::ConstOffset.0 - 1)).count_ones()
            + u32::from(mask & ImageOperands::Grad.0 != 0);
        if let OperandValue::Id(id) = values.nth(before as usize)? { Some(id) } else { None }
    }

    /// 06344 to 06347. A fragment that is wider than a pixel has a wider range, which only the pipeline tells.
    pub(super) fn interpolation(&mut self, instruction: Instruction) {
        let declared = &self.scan.declared;
        if self.module.extended_instruction(instruction)
            != Some((Kind::GlslStd450, GlslStd450::InterpolateAtOffset.0))
            || declared.has(Capability::FragmentShadingRateKHR)
            || declared.has(Capability::FragmentDensityEXT)
        {
            return;
        }
        let Some(views::ExtInst { operands: &[_, offset], .. }) = instruction.view() else { return };
        for offset in self.numbers(Some(offset)).into_iter().map(|number| number.to_f64()) {
            if !SAFE_INTERPOLATION.contains(&offset) && !offset.is_nan() {
                let kind = if offset < 0.0 { &max::LOW_INTERPOLATION } else { &max::HIGH_INTERPOLATION };
                self.add_condition(Condition::Interpolation(kind, offset));
            }
        }
    }

    fn image_type(&self, value: Id) -> Option<ImageType> {
        let found = match self.module.value_type(value)? {
            Type::SampledImage { image } => self.module.get_type(image)?,
            other => other,
        };
        if let Type::Image(image) = found { Some(image) } else { None }
    }

    fn image_write(&mut self, instruction: Instruction) -> Option<()> {
        let format = self.image_type(self.operand(instruction, &["Image"])?)?.format;
        let written = match self.module.value_type(self.operand(instruction, &["Texel"])?)? {
            Type::Vector { count, .. } => count as usize,
            _ => 1,
        };
        if format != ImageFormat::Unknown && written < channel_count(format.entry()?.name()) {
            self.refuse(
                "OpImageWrite-07112",
                "OpImageWrite gives fewer components than the image's format has",
            );
        }
        Some(())
    }

    /// 10706
    pub(super) fn texel_pointer(&mut self, instruction: Instruction) {
        if self.operand(instruction, &["Image"]).is_some_and(|image| self.is_tile_attachment(image)) {
            self.scan.require_member(Member::tileShadingAtomicOps, "an atomic on a tile attachment");
        }
    }

    fn is_tile_attachment(&self, image: Id) -> bool {
        self.module.storage_class(self.module.pointer_root(image)) == Some(StorageClass::TileAttachmentQCOM)
    }

    /// Qualcomm's weighted sampling, box filters and block matching. 06988, 09225 and 10712.
    fn image_processing(&mut self, instruction: Instruction, name: &str) {
        let is_later = name.contains("Window") || name.contains("Gather");
        let matching = match is_later {
            true => ["OpImageBlockMatchWindow-09220", "OpImageBlockMatchWindow-09221"],
            false => ["OpImageBlockMatchSSDQCOM-06983", "OpImageBlockMatchSSDQCOM-06984"],
        };
        let weighting = ["OpImageSampleWeightedQCOM-06980", "OpImageSampleWeightedQCOM-06981"];
        for (names, needs) in [
            (&["Texture"][..], None),
            (&["Weights"], Some((true, Decoration::WeightTextureQCOM, weighting))),
            (&["Target", "Target Sampled Image"], Some((false, Decoration::BlockMatchTextureQCOM, matching))),
            (
                &["Reference", "Reference Sampled Image"],
                Some((false, Decoration::BlockMatchTextureQCOM, matching)),
            ),
        ] {
            let Some(image) = self.operand(instruction, names) else { continue };
            if self.is_tile_attachment(image) {
                self.scan.require_member(Member::tileShadingImageProcessing, "processing a tile attachment");
            }
            let Some((is_arrayed, decoration, [of_type, of_decoration])) = needs else { continue };
            let shape =
                self.image_type(image).map(|it| (it.dim, it.depth, it.arrayed, it.multisampled, it.sampled));
            if shape != Some((Dim::Dim2D, 0, is_arrayed, false, 1)) {
                self.refuse(of_type, &format!("{name} has an image of a type that it cannot take"));
            }
            let variable = self.module.variable(self.module.pointer_root(image));
            if variable.is_some_and(|variable| self.module.decoration(variable.id, decoration).is_none()) {
                self.refuse(of_decoration, &format!("{name} has an image without {decoration}"));
            }
        }
        for (operand, kinds) in [
            ("Block Size", [&max::BLOCK_WIDTH, &max::BLOCK_HEIGHT]),
            ("Box Size", [&max::BOX_WIDTH, &max::BOX_HEIGHT]),
        ] {
            for (kind, size) in kinds.into_iter().zip(self.floats(instruction, &[operand])) {
                self.scan.limit(kind, size.ceil() as u64);
            }
        }
        if self.floats(instruction, &["Box Size"]).last().is_some_and(|&height| height < 1.0) {
            self.refuse("OpImageBoxFilterQCOM-06989", "A box filter is less than one texel high");
        }
    }
}

/// `Rg16f` has two, and `R11fG11fB10f` three.
fn channel_count(format: &str) -> usize {
    format.chars().filter(|letter| "RGBArgba".contains(*letter)).count()
        - usize::from(format.ends_with("Snorm"))
}
