//! Image types, and the instructions that sample, read and write texels.

use super::expect::*;
use super::facts::{Scalars, Shapes};
use super::image_operands;
use super::shaders::{DERIVATIVES, stages};
use super::subject::{Subject, Typed};
use super::types::check_unique;
use crate::binary::Id;
use crate::collections::has_part;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, Dim, ExecutionModel, ImageFormat, Op, Version};
use crate::module::ImageType;
use crate::validate::stages::Requirement;

pub const IMAGE: Expect = declared_by(Op::TypeImage);
pub const SAMPLED_IMAGE: Expect = declared_by(Op::TypeSampledImage);
const TEXEL: Expect = NUMBER.vector_of(&[4]);
/// A sparse access also gives a residency code.
const SPARSE_TEXEL: Expect = pair(&INT, &TEXEL);
const SPARSE_DEPTH: Expect = pair(&INT, &NUMBER);
const SUBPASS: Requirement =
    stages(|stage| stage.model == ExecutionModel::Fragment, "the Fragment stage, to read subpass data");

signatures! { Op:
    TypeImage (TYPE), then(check_image_type);
    TypeSampledImage (IMAGE.as_type()), then(check_sampled_image_type);
    SampledImage (IMAGE, declared_by(Op::TypeSampler)) -> SAMPLED_IMAGE, then(check_sampled_image);
    Image (SAMPLED_IMAGE) -> IMAGE, then(|subject| {
        let [sampled] = subject.values()?;
        subject.result()?.has_type(sampled.ty.element()?, format_args!("which is the image type of {sampled}"))
    });

    ImageSampleImplicitLod | ImageSampleProjImplicitLod (SAMPLED_IMAGE, FLOATS) -> TEXEL,
        only_in(DERIVATIVES), then(check_sample);
    ImageSampleExplicitLod | ImageSampleProjExplicitLod (SAMPLED_IMAGE, NUMBERS) -> TEXEL, then(check_sample);
    ImageSampleDrefImplicitLod | ImageSampleProjDrefImplicitLod (SAMPLED_IMAGE, FLOATS, FLOAT32) -> NUMBER,
        only_in(DERIVATIVES), then(check_sample);
    ImageSampleDrefExplicitLod | ImageSampleProjDrefExplicitLod (SAMPLED_IMAGE, FLOATS, FLOAT32) -> NUMBER,
        then(check_sample);
    ImageSparseSampleImplicitLod (SAMPLED_IMAGE, FLOATS) -> SPARSE_TEXEL, only_in(DERIVATIVES), then(check_sample);
    ImageSparseSampleExplicitLod (SAMPLED_IMAGE, NUMBERS) -> SPARSE_TEXEL, then(check_sample);
    ImageSparseSampleDrefImplicitLod (SAMPLED_IMAGE, FLOATS, FLOAT32) -> SPARSE_DEPTH,
        only_in(DERIVATIVES), then(check_sample);
    ImageSparseSampleDrefExplicitLod (SAMPLED_IMAGE, FLOATS, FLOAT32) -> SPARSE_DEPTH, then(check_sample);
    ImageGather (SAMPLED_IMAGE, FLOATS, INT32) -> TEXEL, then(check_gather);
    ImageDrefGather (SAMPLED_IMAGE, FLOATS, FLOAT32) -> TEXEL, then(check_gather);
    ImageSparseGather (SAMPLED_IMAGE, FLOATS, INT32) -> SPARSE_TEXEL, then(check_gather);
    ImageSparseDrefGather (SAMPLED_IMAGE, FLOATS, FLOAT32) -> SPARSE_TEXEL, then(check_gather);
    ImageFetch (IMAGE, INTS) -> TEXEL, then(check_fetch);
    ImageSparseFetch (IMAGE, INTS) -> SPARSE_TEXEL, then(check_fetch);
    ImageRead (IMAGE, NUMBERS) -> NUMBERS, then(check_read);
    ImageSparseRead (IMAGE, NUMBERS) -> pair(&INT, &NUMBERS), then(check_read);
    ImageWrite (IMAGE, NUMBERS, NUMBERS), then(check_write);
    ImageSparseTexelsResident (INT) -> BOOL;
}

/// An instruction that accesses texels, with what its name says about how.
pub struct Access<'c> {
    pub image: Typed<'c>,
    pub info: ImageType,
    /// The texel that is given or taken. That of a sparse access is a member of the result.
    pub texel: Typed<'c>,
    pub is_implicit_lod: bool,
    pub is_explicit_lod: bool,
    pub is_gather: bool,
    compares_depth: bool,
    is_projective: bool,
}

impl<'c> Access<'c> {
    /// Checks what all accesses have in common, but for their image operands.
    fn new(subject: &'c Subject<'c>) -> Option<Self> {
        let ([image, coordinate], name) = (subject.values()?, subject.opcode.entry()?.name());
        let texel = match subject.result() {
            Some(result) if result.ty.opcode == Op::TypeStruct => Typed { ty: result.ty.part(1)?, ..result },
            Some(result) => result,
            None => coordinate.next()?.value()?,
        };
        let access = Self {
            image,
            info: image.ty.image()?,
            texel,
            is_implicit_lod: name.ends_with("ImplicitLod"),
            is_explicit_lod: name.ends_with("ExplicitLod"),
            is_gather: name.ends_with("Gather"),
            compares_depth: has_part(name, "Dref"),
            is_projective: has_part(name, "Proj"),
        };
        check_texel_components(texel, image)?;
        if access.compares_depth {
            image.is_by(
                &rules::DEPTH_OF_3D,
                access.info.dim != Dim::Dim3D,
                "other than 3D, to compare depths",
            )?;
        }
        // Storage images number the faces of all their cubes in one coordinate.
        let is_storage = matches!(subject.opcode, Op::ImageRead | Op::ImageSparseRead | Op::ImageWrite);
        let has_layer = access.info.arrayed && !(is_storage && access.info.dim == Dim::Cube);
        let least = dimensions(access.info) + u32::from(has_layer) + u32::from(access.is_projective);
        check_coordinate(coordinate, least, image)?;
        Some(access)
    }

    fn check_operands(&self) -> Option<()> {
        let subject = self.image.subject;
        let has_third = self.compares_depth || self.is_gather || subject.opcode == Op::ImageWrite;
        image_operands::check(self, subject.operand(2 + usize::from(has_third)))
    }
}

/// The number of coordinates within one layer.
pub fn dimensions(image: ImageType) -> u32 {
    match image.dim {
        Dim::Dim1D | Dim::Buffer => 1,
        Dim::Dim3D | Dim::Cube => 3,
        _ => 2,
    }
}

pub fn has_levels(image: ImageType) -> bool {
    matches!(image.dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::Cube)
}

pub fn check_coordinate(coordinate: Typed, least: u32, image: Typed) -> Option<()> {
    let is_half = coordinate.ty.width == 16 && image.subject.check.has(Capability::Float16ImageAMD);
    coordinate.is(coordinate.ty.width == 32 || is_half, "made of 32-bit numbers")?;
    let holds = coordinate.ty.count.is_none_or(|count| count >= least);
    coordinate.is(holds, format_args!("of at least {least} components for {}", image.ty))
}

pub fn check_texel_components(texel: Typed, image: Typed) -> Option<()> {
    let sampled_type = image.subject.check.known_type(image.ty.image()?.sampled_type)?;
    let holds = sampled_type.opcode == Op::TypeVoid || texel.ty.component() == sampled_type;
    texel.is(holds, format_args!("made of {sampled_type}, the sampled type of {image}"))
}

fn check_sample(subject: &Subject) -> Option<()> {
    let access = Access::new(subject)?;
    let Access { image, info, .. } = access;
    if access.is_projective || !subject.check.has(Capability::Kernel) {
        subject.operand(1)?.advisory_if(!access.is_projective).expect(FLOATS)?;
    }
    if access.is_projective {
        let is_flat = matches!(info.dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::Rect) && !info.arrayed;
        image.is(is_flat, "1D, 2D, 3D or Rect without layers, for a projection")?;
    }
    image.is(!info.multisampled, "single-sampled")?;
    access.check_operands()
}

fn check_gather(subject: &Subject) -> Option<()> {
    let access = Access::new(subject)?;
    access.image.is(matches!(access.info.dim, Dim::Dim2D | Dim::Cube | Dim::Rect), "2D, Cube or Rect")?;
    access.image.is(!access.info.multisampled, "single-sampled")?;
    if !access.compares_depth {
        subject.operand(2)?.constant(&rules::GATHER_COMPONENT)?;
    }
    access.check_operands()
}

fn check_fetch(subject: &Subject) -> Option<()> {
    let access = Access::new(subject)?;
    access.image.is(access.info.sampled == 1 && access.info.dim != Dim::Cube, "for sampling, and no cube")?;
    access.check_operands()
}

fn check_read(subject: &Subject) -> Option<()> {
    let access = Access::new(subject)?;
    let Access { image, info, texel, .. } = access;
    texel.is_by(&rules::READ_COMPONENTS, texel.ty.may_have(4), "a vector of 4 components")?;
    if subject.check.is_opencl() {
        texel.expect(if info.depth == 1 { FLOAT } else { TEXEL })?;
    }
    if info.dim == Dim::SubpassData {
        image.is(subject.opcode == Op::ImageRead, "other than subpass data")?;
        subject.check.require(subject.instruction, SUBPASS);
        let coordinate = subject.operand(1)?;
        let is_origin = match (coordinate.definition()?.opcode(), coordinate.definition()?.operand_words()) {
            (Op::ConstantComposite, [_, _, parts @ ..]) => {
                parts.iter().all(|&part| subject.check.integer(Id(part)) == Some(0))
            }
            (opcode, _) => opcode == Op::ConstantNull,
        };
        let complaint =
            format_args!("reads subpass data, and so needs {coordinate} to be the constant (0, 0)");
        coordinate.ensure(&rules::SUBPASS_COORDINATE, is_origin, complaint)?;
    }
    check_storage_image(&access)
}

fn check_write(subject: &Subject) -> Option<()> {
    let access = Access::new(subject)?;
    access.image.is(access.info.dim != Dim::SubpassData, "other than subpass data")?;
    check_storage_image(&access)
}

fn check_storage_image(access: &Access) -> Option<()> {
    access
        .image
        .is(access.info.sampled != 1 && access.info.dim != Dim::TileImageDataEXT, "a storage image")?;
    access.check_operands()
}

fn check_sampled_image(subject: &Subject) -> Option<()> {
    let ([image], result) = (subject.values()?, subject.result()?);
    let (info, wanted) = (image.ty.image()?, result.ty.element()?);
    image.is_by(&rules::SAMPLED_IMAGE_KIND, info.sampled == 1, "an image for sampling")?;
    let matches = ImageType { depth: info.depth, ..wanted.image()? } == info;
    image.is(matches, format_args!("{wanted}, the image type of its result"))?;
    image.is(info.dim != Dim::SubpassData, "other than subpass data")
}

fn check_sampled_image_type(subject: &Subject) -> Option<()> {
    let image = subject.operand(0)?.as_type()?;
    let info = image.ty.image()?;
    image.is(info.sampled != 2, "an image for sampling")?;
    let is_allowed = info.dim != Dim::Buffer || subject.check.version < Version::new(1, 6);
    image.is(is_allowed, "other than a buffer image, from SPIR-V 1.6")?;
    check_unique(subject)
}

fn check_image_type(subject: &Subject) -> Option<()> {
    let [sampled_type, dim, depth, arrayed, multisampled, sampled, format] = subject.operands()?;
    let (check, sampled_type, rule) = (subject.check, sampled_type.as_type()?, &rules::TYPE_PARAMETER);
    let (ty, shape) = (sampled_type.ty, Dim(dim.word));
    let is_number = ty.shape == Shapes::SCALAR && ty.scalar != Scalars::BOOL;
    let is_long = is_number && ty.width == 64 && ty.scalar != Scalars::FLOAT;
    let expected = "a 32-bit float, or a 32- or 64-bit integer";
    sampled_type.is_by(&rules::SAMPLED_TYPE, is_long || is_number && ty.width == 32, expected)?;
    sampled_type.is(is_number || ty.opcode == Op::TypeVoid, "void, or an integer or float scalar")?;
    for (operand, most) in [(depth, 2), (arrayed, 1), (multisampled, 1), (sampled, 2)] {
        operand.literal_is(rule, operand.word <= most, format_args!("at most {most}"))?;
    }
    if matches!(shape, Dim::SubpassData | Dim::TileImageDataEXT) {
        let vulkan_rule =
            if check.is_vulkan() && shape == Dim::SubpassData { &rules::SUBPASS_TYPE } else { rule };
        sampled.literal_is(vulkan_rule, sampled.word == 2, format_args!("2 for {shape}"))?;
        format.literal_is(
            rule,
            format.word == ImageFormat::Unknown.0,
            format_args!("Unknown for {shape}"),
        )?;
        arrayed.literal_is(&rules::SUBPASS_TYPE, arrayed.word == 0, format_args!("0 for {shape}"))?;
    }
    if shape == Dim::TileImageDataEXT {
        sampled_type.is(is_number, "a number for a tile image")?;
        [depth, arrayed].iter().try_for_each(|it| it.literal_is(rule, it.word == 0, "0 for a tile image"))?;
    }
    sampled.literal_is(&rules::SAMPLED_UNKNOWN, sampled.word != 0, "1 for sampling or 2 for storage")?;
    dim.literal_is(&rules::RECT_IMAGE, shape != Dim::Rect, "one that Vulkan has")?;
    check_format(sampled_type, ImageFormat(format.word))?;
    if check.is_opencl() {
        let rule = &rules::OPENCL_IMAGE;
        sampled_type.is_by(rule, ty.opcode == Op::TypeVoid, "void")?;
        arrayed.literal_is(
            rule,
            arrayed.word == 0 || matches!(shape, Dim::Dim1D | Dim::Dim2D),
            format_args!("0 for {shape}"),
        )?;
        [multisampled, sampled].iter().try_for_each(|it| it.literal_is(rule, it.word == 0, "0"))?;
        subject.ensure(rule, format.next().is_some(), "needs an access qualifier")?;
    }
    check_unique(subject)
}

fn check_format(sampled_type: Typed, format: ImageFormat) -> Option<()> {
    let expected = match format {
        ImageFormat::Unknown => return Some(()),
        ImageFormat::R64ui | ImageFormat::R64i => INT.bits(&[64]),
        _ if format >= ImageFormat::Rgba32i => INT32,
        _ => FLOAT32,
    };
    let holds = expected.accepts(sampled_type.ty, sampled_type.subject)?;
    let words = super::subject::lazily(|f| {
        write!(f, "{} for the format {format}", expected.words(sampled_type.subject))
    });
    sampled_type.is_by(&rules::FORMAT_TYPE, holds, words)
}
