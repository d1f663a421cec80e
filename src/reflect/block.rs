//! Structs with explicit offsets, member by member.

use serde::Serialize;

use super::budget::LARGE_ITEM;
use super::layout::MatrixDecorations;
use super::{Descriptor, LayoutRule, PushConstant, Reflector, Target};
use crate::binary::TypeId;
use crate::collections::sort_by_key;
use crate::grammar::Decoration;
use crate::grammar::StorageClass;
use crate::module::Variable;
use crate::module::{IdMap, Type};

/// The layout of a struct in memory. A nested struct has a block of its own, found by its type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Block {
    /// The struct.
    pub type_id: TypeId,
    /// The struct's name.
    pub name: Option<String>,
    /// The bytes up to the end of the farthest member. Nothing is rounded up.
    pub size: u64,
    /// The members in the order of their declaration, which need not be that of their offsets.
    pub members: Vec<BlockMember>,
    /// The rules that allow its offsets and strides.
    pub fits: Vec<LayoutRule>,
    /// Those of std140, std430 and scalar that would give it these very offsets and strides.
    pub packed_as: Vec<LayoutRule>,
}

/// A member of a [`Block`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BlockMember {
    /// The name from `OpMemberName`.
    pub name: Option<String>,
    /// Where it starts in its struct, in bytes.
    pub offset: u64,
    /// In bytes. An array is its stride times its length, and a runtime array is 0.
    pub size: u64,
    /// Its type.
    pub type_id: TypeId,
    /// The unused bytes between its end and the next member in memory.
    pub padding: u64,
    /// The arrays that it is, the outermost first.
    pub arrays: Vec<ArrayLevel>,
    /// The size of what the innermost array holds, or of the member if it is no array.
    pub element_size: u64,
    /// How that element is stored, if it is a matrix.
    pub matrix: Option<MatrixLayout>,
    /// That element's type, if it is a struct.
    pub struct_id: Option<TypeId>,
    /// What that element points to, if it is a pointer. It may be the struct that holds it.
    pub pointee_id: Option<TypeId>,
    /// Which of `NonWritable`, `NonReadable`, `Coherent`, `Volatile` and `Restrict` it has.
    #[cfg_attr(target_family = "wasm", tsify(type = "string[]"))]
    pub qualifiers: Vec<Decoration>,
}

/// One dimension of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ArrayLevel {
    /// The number of elements. A runtime array has none.
    pub length: Option<u64>,
    /// The bytes from one element to the next. An array of descriptors has none.
    pub stride: Option<u32>,
    /// Whether the length depends on a specialization constant.
    pub specializable: bool,
}

/// A matrix in memory: a run of columns, or of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MatrixLayout {
    /// Whether the vectors are rows.
    pub row_major: bool,
    /// The bytes from one vector to the next.
    pub stride: u64,
    /// The number of vectors.
    pub vector_count: u32,
    /// The bytes of data in each vector.
    pub vector_size: u64,
}

pub(super) const MEMORY_QUALIFIERS: [Decoration; 5] = [
    Decoration::NonWritable,
    Decoration::NonReadable,
    Decoration::Coherent,
    Decoration::Volatile,
    Decoration::Restrict,
];

impl Reflector<'_> {
    /// The layout of a struct, or of the struct that an array holds.
    pub(super) fn block(&self, id: TypeId) -> Option<Block> {
        let (type_id, member_types) = self.layouts.innermost_struct(id)?;
        let mut members = Vec::new();
        for (member_type, index) in member_types.iter().zip(0..).take_while(|_| self.budget.take(LARGE_ITEM))
        {
            members.push(self.block_member(type_id, index, member_type));
        }
        set_padding(&mut members);
        let (measure, fits) = (self.layouts.measure(type_id), self.layouts.fits(type_id));
        let packed_as =
            fits.iter().copied().filter(|&rule| !rule.is_relaxed() && measure.fit(rule).is_packed).collect();
        Some(Block { type_id, name: self.name(type_id), size: measure.size, members, fits, packed_as })
    }

    /// Among inputs and outputs, an `Offset` only marks the members that transform feedback captures.
    fn is_stage_block(&self, block: TypeId) -> bool {
        let blocks = self.stage_blocks.get_or_init(|| {
            let mut blocks = self.module.id_map_for(self.variables.len());
            let is_staged =
                |it: &&Variable| matches!(it.storage_class, StorageClass::Input | StorageClass::Output);
            for data_type in self.variables.iter().filter(is_staged).filter_map(|variable| variable.data_type)
            {
                blocks.insert(self.layouts.innermost(data_type).into(), 0);
            }
            blocks
        });
        blocks.get(block.into()).is_some()
    }

    fn block_member(&self, block: TypeId, index: u32, type_id: TypeId) -> BlockMember {
        let member = Target::Member(block, index);
        let offset = self.layouts.member_offset(member);
        let is_block = || {
            [Decoration::Block, Decoration::BufferBlock]
                .iter()
                .any(|&it| Target::from(block).has(self.module, it))
        };
        if offset.is_none() && is_block() && !self.is_stage_block(block) {
            _ = self.member_without_offset.set((block, index));
        }
        let decorations = MatrixDecorations::of(self.module, member);
        let measure = self.layouts.measure_with(type_id, decorations);
        let element_size = self.layouts.measure_with(measure.innermost, decorations).size;
        let (mut matrix, mut struct_id, mut pointee_id) = (None, None, None);
        match self.module.get_type(measure.innermost) {
            Some(Type::Struct { .. }) => struct_id = Some(measure.innermost),
            Some(Type::Pointer { pointee, .. }) => pointee_id = pointee,
            Some(Type::Matrix { column, count }) => {
                matrix = self.matrix_layout(column, count, decorations.row_major, element_size);
            }
            _ => {}
        }
        BlockMember {
            name: self.name(member),
            offset: offset.unwrap_or(0).into(),
            size: measure.size,
            type_id,
            padding: 0,
            arrays: self.array_levels(type_id),
            element_size,
            matrix,
            struct_id,
            pointee_id,
            qualifiers: member.which_of(self.module, &MEMORY_QUALIFIERS),
        }
    }

    fn matrix_layout(
        &self,
        column: TypeId,
        columns: u32,
        row_major: bool,
        size: u64,
    ) -> Option<MatrixLayout> {
        let (component, rows) = self.layouts.vector_shape(column)?;
        let (vector_count, vector_length) = if row_major { (rows, columns) } else { (columns, rows) };
        let vector_size = self.layouts.scalar_size(component) * u64::from(vector_length);
        Some(MatrixLayout {
            row_major,
            stride: size.checked_div(vector_count.into())?,
            vector_count,
            vector_size,
        })
    }

    /// The arrays that a type is, the outermost first.
    pub(super) fn array_levels(&self, mut id: TypeId) -> Vec<ArrayLevel> {
        let mut levels = Vec::new();
        loop {
            let (element, length) = match self.module.get_type(id) {
                Some(Type::Array { element, length }) => (element, self.module.constant(length)),
                Some(Type::RuntimeArray { element }) => (element, None),
                _ => return levels,
            };
            // The first level is never refused, so an array always shows as one.
            if !levels.is_empty() && !self.budget.take(1) {
                return levels;
            }
            levels.push(ArrayLevel {
                length: length.and_then(|length| length.value.to_length()),
                stride: self.layouts.array_stride(id),
                specializable: length.is_some_and(|length| length.is_specializable),
            });
            id = element;
        }
    }

    /// Every struct with offsets that is not the block of a descriptor or push constant.
    pub(super) fn other_layouts(
        &self,
        descriptors: &[Descriptor],
        push_constants: &[PushConstant],
    ) -> Vec<Block> {
        let mut is_listed = IdMap::default();
        let descriptor_blocks = descriptors.iter().filter_map(|descriptor| descriptor.block.as_ref());
        for block in descriptor_blocks.chain(push_constants.iter().map(|constant| &constant.block)) {
            is_listed.insert(block.type_id.into(), 0);
        }
        let mut blocks = Vec::new();
        for (id, _) in self.module.types().filter(|(_, found)| matches!(found, Type::Struct { .. })) {
            if is_listed.get(id.into()).is_none()
                && self.layouts.member_offset(Target::Member(id, 0)).is_some()
            {
                blocks.extend(self.block(id));
            }
        }
        blocks
    }
}

fn set_padding(members: &mut [BlockMember]) {
    let mut by_offset: Vec<_> = members.iter_mut().collect();
    sort_by_key(&mut by_offset, |member| member.offset);
    let mut next_offset = 0;
    for member in by_offset.into_iter().rev() {
        member.padding = u64::saturating_sub(next_offset, member.offset.saturating_add(member.size));
        next_offset = member.offset;
    }
}
