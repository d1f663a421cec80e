//! Image queries, texel pointers and the image instructions of vendors.

use super::expect::*;
use super::facts::Shapes;
use super::images::{IMAGE, SAMPLED_IMAGE, check_coordinate, dimensions, has_levels};
use super::shaders::DERIVATIVES;
use super::subject::{Subject, Typed};
use crate::binary::Id;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, Decoration, Dim, ImageFormat, Op, StorageClass};

const TEXEL_POINTER: Expect = pointer_in(&[StorageClass::Image]);
const UVEC2: Expect = INT32.vector_of(&[2]).advisory();
const VEC2: Expect = FLOAT32.vector_of(&[2]).advisory();
const VEC4: Expect = FLOAT.vector_of(&[4]).advisory();
const TEXTURE: Expect = SAMPLED_IMAGE.advisory();

signatures! { Op:
    ImageQuerySizeLod (IMAGE, INT32) -> INTS, then(check_size);
    ImageQuerySize (IMAGE) -> INTS, then(check_size);
    ImageQueryFormat | ImageQueryOrder (IMAGE) -> INT, then(|subject| {
        let [image] = subject.values()?;
        image.is(image.ty.image()?.dim != Dim::TileImageDataEXT, "other than a tile image")
    });
    ImageQueryLod (SAMPLED_IMAGE, NUMBERS) -> FLOAT.vector_of(&[2]), only_in(DERIVATIVES), then(check_level_of_detail);
    ImageQueryLevels (IMAGE) -> INT, then(|subject| check_has_levels(subject.operand(0)?.value()?));
    ImageQuerySamples (IMAGE) -> INT, then(|subject| {
        let [image] = subject.values()?;
        image.is(image.ty.image().is_some_and(|info| info.dim == Dim::Dim2D && info.multisampled), "2D and multisampled")
    });
    ImageTexelPointer (pointer_to(&IMAGE, &[]), INTS.bits(&[32]), INT) -> TEXEL_POINTER, then(check_texel_pointer);
    UntypedImageTexelPointerEXT (IMAGE.as_type(), POINTER, INTS.bits(&[32]), INT) -> TEXEL_POINTER, then(check_texel_pointer);

    ImageSampleWeightedQCOM (TEXTURE, VEC2, TEXTURE) -> VEC4,
        then(|subject| check_decorated(subject.operand(2)?.value()?, Decoration::WeightTextureQCOM));
    ImageBoxFilterQCOM (TEXTURE, VEC2, VEC2) -> VEC4;
    ImageBlockMatchSSDQCOM | ImageBlockMatchSADQCOM | ImageBlockMatchGatherSSDQCOM | ImageBlockMatchGatherSADQCOM
        | ImageBlockMatchWindowSSDQCOM | ImageBlockMatchWindowSADQCOM (TEXTURE, UVEC2, TEXTURE, UVEC2, UVEC2) -> VEC4,
        then(check_block_match);
    ImageSampleFootprintNV (SAMPLED_IMAGE, FLOATS, INT, BOOL) -> declared_by(Op::TypeStruct), advisory();
    FragmentMaskFetchAMD (IMAGE, INTS) -> INT32, advisory();
    FragmentFetchAMD (IMAGE, INTS, INT32) -> NUMBER.vector_of(&[4]), advisory();
}

fn check_has_levels(image: Typed) -> Option<()> {
    let info = image.ty.image()?;
    image.is(has_levels(info), "1D, 2D, 3D or Cube")?;
    image.is_by(&rules::QUERY_OF_STORAGE_IMAGE, info.sampled == 1, "an image for sampling")
}

fn check_size(subject: &Subject) -> Option<()> {
    let ([image], result) = (subject.values()?, subject.result()?);
    let info = image.ty.image()?;
    if subject.opcode == Op::ImageQuerySizeLod {
        check_has_levels(image)?;
        image.is(!info.multisampled, "single-sampled")?;
    } else {
        let has_one_level = if has_levels(info) {
            info.multisampled || info.sampled != 1
        } else {
            matches!(info.dim, Dim::Rect | Dim::Buffer)
        };
        image.is(
            has_one_level,
            "a buffer, rectangle, multisampled or storage image (OpImageQuerySizeLod serves the rest)",
        )?;
    }
    let count = if info.dim == Dim::Cube { 2 } else { dimensions(info) } + u32::from(info.arrayed);
    result.is(result.ty.may_have(count), format_args!("of {count} components for {}", image.ty))
}

fn check_level_of_detail(subject: &Subject) -> Option<()> {
    let [image, coordinate] = subject.values()?;
    check_has_levels(image)?;
    if !subject.check.has(Capability::Kernel) {
        coordinate.expect(FLOATS)?;
    }
    check_coordinate(coordinate, dimensions(image.ty.image()?), image)
}

fn check_texel_pointer(subject: &Subject) -> Option<()> {
    let ([first], result, check) = (subject.operands()?, subject.result()?, subject.check);
    let is_untyped = subject.opcode == Op::UntypedImageTexelPointerEXT;
    let (image, pointer) = if is_untyped {
        (first.as_type()?, first.next()?.value()?)
    } else {
        let pointer = first.value()?;
        pointer.expect(declared_by(Op::TypePointer))?;
        (Typed { ty: pointer.ty.element()?, ..pointer }, pointer)
    };
    let (info, coordinate) = (image.ty.image()?, pointer.next()?.value()?);
    let mut is_packed = false;
    if is_untyped {
        [result, pointer].iter().try_for_each(|it| it.expect(declared_by(Op::TypeUntypedPointerKHR)))?;
    } else if let Some(texel) = result.ty.element() {
        is_packed = texel.shape == Shapes::VECTOR
            && texel.width == 16
            && check.has(Capability::AtomicFloat16VectorNV);
        let is_sampled_type = texel.id == info.sampled_type;
        result.is(
            is_sampled_type || is_packed,
            format_args!("a pointer to the sampled type of {}", image.ty),
        )?;
    }
    image.is(!matches!(info.dim, Dim::SubpassData | Dim::TileImageDataEXT), "other than an attachment")?;
    image.is(
        !info.arrayed || matches!(info.dim, Dim::Dim1D | Dim::Dim2D | Dim::Cube),
        "1D, 2D or Cube, if it has layers",
    )?;
    let count = dimensions(info) + u32::from(info.arrayed && info.dim != Dim::Cube);
    coordinate
        .advisory_if(is_untyped && coordinate.ty.count > Some(count))
        .is(coordinate.ty.may_have(count), format_args!("of {count} components for {}", image.ty))?;
    let sample = coordinate.next()?;
    let complaint =
        format_args!("needs Sample to be the constant 0, because {} is not multisampled", image.ty);
    sample.ensure(&rules::OPERAND_VALUE, info.multisampled || sample.integer() == Some(0), complaint)?;
    let is_atomic = match info.format {
        ImageFormat::R32f
        | ImageFormat::R32i
        | ImageFormat::R32ui
        | ImageFormat::R64i
        | ImageFormat::R64ui => true,
        format => is_packed && matches!(format, ImageFormat::Rg16f | ImageFormat::Rgba16f),
    };
    let rule = if is_untyped { &rules::UNTYPED_ATOMIC_FORMAT } else { &rules::ATOMIC_FORMAT };
    let complaint =
        format_args!("needs the format R32f, R32i, R32ui, R64i or R64ui, but {image} has {}", info.format);
    image.ensure(rule, is_atomic, complaint)
}

fn check_block_match(subject: &Subject) -> Option<()> {
    let [target, _, reference] = subject.values()?;
    let has_window =
        matches!(subject.opcode, Op::ImageBlockMatchWindowSSDQCOM | Op::ImageBlockMatchWindowSADQCOM);
    for texture in [target, reference] {
        check_decorated(texture, Decoration::BlockMatchTextureQCOM)?;
        if has_window {
            check_decorated(texture, Decoration::BlockMatchSamplerQCOM)?;
        }
    }
    Some(())
}

/// The image, or for its own decoration the sampler, is loaded from a variable with this decoration.
fn check_decorated(texture: Typed, decoration: Decoration) -> Option<()> {
    let check = texture.subject.check;
    let mut source = texture.definition()?;
    if let (Op::SampledImage, &[_, _, image, sampler]) = (source.opcode(), source.operand_words()) {
        source =
            check.sound(Id(if decoration == Decoration::BlockMatchSamplerQCOM { sampler } else { image }))?;
    }
    let is_decorated = matches!((source.opcode(), source.operand_words()), (Op::Load, &[_, _, variable, ..])
        if check.module.decoration(Id(variable), decoration).is_some());
    let complaint =
        format_args!("needs {texture} to be loaded from a variable that is decorated {decoration}");
    texture.ensure(&rules::OPERAND_KIND, is_decorated, complaint)
}
