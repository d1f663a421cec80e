//! The optional operands of an image access.

use super::expect::*;
use super::facts::Scalars;
use super::images::{Access, dimensions, has_levels};
use super::scopes::check_memory_scope;
use super::subject::Operand;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Capability, Dim, ImageOperands as Bit, Op};

/// The operands of which an access takes one at most.
const EXCLUSIVE: [u32; 3] = [
    Bit::Lod.0 | Bit::Grad.0,
    Bit::ConstOffset.0 | Bit::Offset.0 | Bit::ConstOffsets.0 | Bit::Offsets.0,
    Bit::SignExtend.0 | Bit::ZeroExtend.0,
];
const FOUR_OFFSETS: Expect = array_of(&INT32.vector_of(&[2]), &[4]);

pub fn check(access: &Access, mask: Option<Operand>) -> Option<()> {
    let (image, bits) = (access.image, mask.map_or(0, |mask| mask.word));
    let has = |bit: Bit| bits & bit.0 != 0;
    let complaint = format_args!("needs the Sample operand, because {image} is multisampled");
    image.ensure(&rules::IMAGE_OPERANDS, !access.info.multisampled || has(Bit::Sample), complaint)?;
    let Some(mask) = mask else { return Some(()) };
    let is_opencl_write = mask.subject.opcode == Op::ImageWrite && mask.subject.check.is_opencl();
    mask.ensure(&rules::IMAGE_OPERANDS, !is_opencl_write, "cannot have image operands in OpenCL")?;
    for group in EXCLUSIVE.map(|group| bits & group) {
        let mask = mask.advisory_if(group == EXCLUSIVE[2]);
        mask.ensure(
            &rules::IMAGE_OPERANDS,
            group.count_ones() <= 1,
            format_args!("can have only one of {}", Bit(group)),
        )?;
    }
    let has_level = !access.is_explicit_lod || has(Bit::Lod) || has(Bit::Grad);
    mask.advisory().ensure(&rules::IMAGE_OPERANDS, has_level, "needs the Lod or the Grad operand")?;
    let mut parameters = std::iter::successors(mask.next(), |operand| operand.next());
    for bit in (0..u32::BITS - bits.leading_zeros()).map(|shift| Bit(1 << shift)).filter(|&bit| has(bit)) {
        check_applies(access, mask.advisory_if(bit == Bit::Offsets), bit)?;
        for parameter in parameters.by_ref().take(bit.entry()?.operands().len()) {
            check_parameter(access, parameter, bit)?;
        }
    }
    Some(())
}

fn check_applies(access: &Access, mask: Operand, bit: Bit) -> Option<()> {
    let (opcode, check, info) = (mask.subject.opcode, mask.subject.check, access.info);
    let has = |bit: Bit| mask.word & bit.0 != 0;
    let is_fetch = matches!(opcode, Op::ImageFetch | Op::ImageSparseFetch);
    let is_read = matches!(opcode, Op::ImageRead | Op::ImageSparseRead);
    let is_storage = is_read || opcode == Op::ImageWrite;
    let gathers_levels = matches!(opcode, Op::ImageGather | Op::ImageSparseGather)
        && check.has(Capability::ImageGatherBiasLodAMD);
    let (applies, users) = match bit {
        Bit::Bias => (access.is_implicit_lod || gathers_levels, "sampling with an implicit level of detail"),
        Bit::Lod => {
            let stores_levels = is_storage && check.has(Capability::ImageReadWriteLodAMD);
            let holds = access.is_explicit_lod || is_fetch || gathers_levels || stores_levels;
            (holds, "fetches, and sampling with an explicit level of detail")
        }
        Bit::Grad => (access.is_explicit_lod, "sampling with an explicit level of detail"),
        Bit::MinLod => {
            (access.is_implicit_lod || has(Bit::Grad), "sampling with an implicit level of detail or Grad")
        }
        Bit::ConstOffset => (!check.is_opencl(), "shaders"),
        Bit::ConstOffsets | Bit::Offsets => (access.is_gather, "gathers"),
        Bit::Sample => (is_fetch || is_storage, "fetches, reads and writes"),
        Bit::MakeTexelAvailable => {
            (opcode == Op::ImageWrite && has(Bit::NonPrivateTexel), "writes with NonPrivateTexel")
        }
        Bit::MakeTexelVisible => (is_read && has(Bit::NonPrivateTexel), "reads with NonPrivateTexel"),
        _ => (true, ""),
    };
    mask.ensure(
        &rules::IMAGE_OPERANDS,
        applies,
        format_args!("cannot have the {bit} operand, which is only for {users}"),
    )?;
    let (fits, images) = match bit {
        Bit::Bias | Bit::Lod | Bit::MinLod => {
            (has_levels(info) && !info.multisampled, "an image with levels of detail")
        }
        Bit::ConstOffset | Bit::Offset | Bit::ConstOffsets | Bit::Offsets => {
            (info.dim != Dim::Cube, "other than a cube")
        }
        Bit::Sample => (info.multisampled, "multisampled"),
        _ => (true, ""),
    };
    access.image.advisory_if(bit == Bit::Offsets).is_by(
        &rules::IMAGE_OPERANDS,
        fits,
        format_args!("{images}, for the {bit} operand"),
    )?;
    if matches!(bit, Bit::ConstOffset | Bit::Offset | Bit::ConstOffsets) {
        let expected = format_args!("an image for sampling, for the {bit} operand");
        access.image.advisory().is_by(&rules::OFFSET_OF_STORAGE_IMAGE, info.sampled == 1, expected)?;
    }
    if matches!(bit, Bit::SignExtend | Bit::ZeroExtend) {
        let is_plain_result = mask.subject.result_type == Some(access.texel.ty);
        let (expected, words) =
            if bit == Bit::SignExtend { (Scalars::INT, "") } else { (Scalars::UNSIGNED, "unsigned ") };
        let holds = expected.intersects(access.texel.ty.scalar);
        access.texel.advisory_if(!is_plain_result).is_by(
            &rules::IMAGE_OPERANDS,
            holds,
            format_args!("made of {words}integers, for the {bit} operand"),
        )?;
    }
    let is_excused = check.options.allow_offset_texture_operand || check.options.before_hlsl_legalization;
    let complaint = "cannot have the Offset operand: without maintenance8, only gathers can";
    mask.ensure(
        &rules::OFFSET_OUTSIDE_GATHER,
        bit != Bit::Offset || access.is_gather || is_excused,
        complaint,
    )
}

fn check_parameter(access: &Access, parameter: Operand, bit: Bit) -> Option<()> {
    let per_dimension: &[u32] = match dimensions(access.info) {
        1 => &[1],
        2 => &[2],
        _ => &[3],
    };
    let expected = match bit {
        Bit::Bias | Bit::MinLod => FLOAT32,
        Bit::Lod if access.is_explicit_lod || access.is_gather => FLOAT32,
        Bit::Lod | Bit::Sample => INT32,
        Bit::Grad => FLOATS.bits(&[32]).counted(per_dimension),
        Bit::Offset => INTS.bits(&[32]).counted(per_dimension),
        Bit::ConstOffset => INTS.bits(&[32]).counted(per_dimension).constant(),
        Bit::Offsets => FOUR_OFFSETS.advisory(),
        Bit::ConstOffsets => FOUR_OFFSETS.constant(),
        _ => return check_memory_scope(parameter),
    };
    parameter.expect(expected).map(drop)
}
