//! Decorations, as qualifiers.

use super::{Printer, Role};
use crate::code::tree::Origin;
use crate::grammar::{Decoration, ImageFormat};
use crate::module::AppliedDecoration;

/// A layout qualifier with its value, and the decoration that it stands for.
pub(super) type LayoutQualifier = (String, Origin);

const NUMBERED: [(Decoration, &str); 10] = [
    (Decoration::SpecId, "constant_id"),
    (Decoration::DescriptorSet, "set"),
    (Decoration::Binding, "binding"),
    (Decoration::InputAttachmentIndex, "input_attachment_index"),
    (Decoration::Location, "location"),
    (Decoration::Component, "component"),
    (Decoration::Index, "index"),
    (Decoration::Stream, "stream"),
    (Decoration::XfbBuffer, "xfb_buffer"),
    (Decoration::XfbStride, "xfb_stride"),
];

const OF_INTERFACES: [(Decoration, &str); 8] = [
    (Decoration::Invariant, "invariant"),
    (Decoration::Flat, "flat"),
    (Decoration::NoPerspective, "noperspective"),
    (Decoration::Centroid, "centroid"),
    (Decoration::Sample, "sample"),
    (Decoration::Patch, "patch"),
    (Decoration::PerPrimitiveEXT, "perprimitiveEXT"),
    (Decoration::PerVertexKHR, "pervertexEXT"),
];

const OF_MEMORY: [(Decoration, &str); 5] = [
    (Decoration::Coherent, "coherent"),
    (Decoration::Volatile, "volatile"),
    (Decoration::Restrict, "restrict"),
    (Decoration::NonWritable, "readonly"),
    (Decoration::NonReadable, "writeonly"),
];

pub(super) fn numbered(name: &str, decoration: Option<AppliedDecoration>) -> Option<LayoutQualifier> {
    Some((format!("{name} = {}", decoration?.value()?), Some(decoration?.instruction.key())))
}

/// The layout qualifiers that are a decoration's number.
pub(super) fn all_numbered<'m>(
    find: impl Fn(Decoration) -> Option<AppliedDecoration<'m>>,
) -> Vec<LayoutQualifier> {
    NUMBERED.iter().filter_map(|&(decoration, name)| numbered(name, find(decoration))).collect()
}

pub(super) fn image_format(format: ImageFormat) -> Option<LayoutQualifier> {
    let name = match format {
        ImageFormat::Unknown => return None,
        ImageFormat::R11fG11fB10f => "r11f_g11f_b10f".into(),
        _ => format.entry()?.name().to_ascii_lowercase().replace("snorm", "_snorm").replace("10a2", "10_a2"),
    };
    Some((name, None))
}

impl Printer<'_> {
    /// `layout(...) `, unless there is nothing to put in it.
    pub(super) fn layout(&mut self, qualifiers: &[LayoutQualifier]) {
        if qualifiers.is_empty() {
            return;
        }
        self.write(Role::Keyword, "layout");
        for (position, (text, origin)) in qualifiers.iter().enumerate() {
            self.plain(if position == 0 { "(" } else { ", " });
            self.at(*origin, |printer| printer.plain(text));
        }
        self.plain(") ");
    }

    pub(super) fn interface_qualifiers(&mut self, has: &dyn Fn(Decoration) -> bool) {
        OF_INTERFACES
            .iter()
            .filter(|(decoration, _)| has(*decoration))
            .for_each(|(_, keyword)| self.keyword(keyword));
    }

    pub(super) fn memory_qualifiers(&mut self, has: &dyn Fn(Decoration) -> bool) {
        OF_MEMORY
            .iter()
            .filter(|(decoration, _)| has(*decoration))
            .for_each(|(_, keyword)| self.keyword(keyword));
    }
}
