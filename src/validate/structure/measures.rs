//! The sizes and alignments of types in blocks, as validation counts them: an array of open length takes no room.

use rustc_hash::FxHashMap;

use super::summaries::{Summaries, members};
use crate::binary::TypeId;
use crate::grammar::Decoration as D;
use crate::module::{Module, Type};
use crate::validate::checker::Checker;

/// The size of a `vec4`, which the older rules are built around.
pub const ROW: u64 = 16;

/// Which of Vulkan's alignments holds. `Any` asks only that the decorations are there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Alignment {
    Any,
    Scalar,
    Base,
    Extended,
}

/// What a member says about the matrices in it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Matrices {
    pub stride: u64,
    is_row_major: bool,
}

#[derive(Clone, Copy)]
pub struct Measure {
    /// Where the data ends.
    pub size: u64,
    pub scalar_alignment: u64,
    base_alignment: u64,
    pub is_aggregate: bool,
}

pub struct Measures<'a, 'c> {
    check: &'a Checker<'c>,
    summaries: &'a Summaries,
    structs: FxHashMap<TypeId, Measure>,
    /// For each array, where its last innermost element starts, unless its length is open.
    arrays: FxHashMap<TypeId, Option<u64>>,
}

impl Measure {
    pub fn alignment(self, rule: Alignment) -> u64 {
        match rule {
            Alignment::Any => 1,
            Alignment::Scalar => self.scalar_alignment,
            Alignment::Extended if self.is_aggregate => self.base_alignment.max(ROW),
            _ => self.base_alignment,
        }
    }

    fn vector(component: u64, count: u64) -> Self {
        let scalar_alignment = component.max(1);
        let base_alignment = scalar_alignment * count.next_power_of_two().min(4);
        Self { size: component * count, scalar_alignment, base_alignment, is_aggregate: false }
    }
}

pub fn matrices(module: &Module, id: TypeId, member: u32) -> Matrices {
    let stride = module.member_decoration(id, member, D::MatrixStride).and_then(|it| it.value());
    let is_row_major = module.member_decoration(id, member, D::RowMajor).is_some();
    Matrices { stride: stride.unwrap_or(0).into(), is_row_major }
}

fn array_stride(module: &Module, id: TypeId) -> Option<u64> {
    module.decoration(id, D::ArrayStride)?.value().map(u64::from)
}

pub fn offset(module: &Module, id: TypeId, member: u32) -> Option<u64> {
    module.member_decoration(id, member, D::Offset)?.value().map(u64::from)
}

impl<'a, 'c> Measures<'a, 'c> {
    pub fn new(check: &'a Checker<'c>, summaries: &'a Summaries) -> Self {
        let mut measures =
            Self { check, summaries, structs: FxHashMap::default(), arrays: FxHashMap::default() };
        let arrays = check.module.types().filter(|(_, declared)| matches!(declared, Type::Array { .. }));
        measures.arrays.reserve(arrays.count());
        check.module.types().for_each(|(id, declared)| _ = measures.add_type(id, declared));
        measures
    }

    fn add_type(&mut self, id: TypeId, declared: Type) -> Option<()> {
        let module = self.check.module;
        self.summaries.get(id)?;
        match declared {
            Type::Array { element, length } => {
                let before_last = self.check.integer(length).map(|length| length.saturating_sub(1));
                let own =
                    before_last.map(|count| count.saturating_mul(array_stride(module, id).unwrap_or(0)));
                let inner = self.arrays.get(&element).copied().flatten().unwrap_or(0);
                self.arrays.insert(id, own.map(|own| own.saturating_add(inner)));
            }
            Type::RuntimeArray { .. } => _ = self.arrays.insert(id, None),
            Type::Struct { .. } => {
                let mut whole = Measure { is_aggregate: true, ..Measure::vector(0, 1) };
                for (member, type_id) in members(module, id) {
                    let part = self.of(type_id, matrices(module, id, member))?;
                    whole.size =
                        whole.size.max(offset(module, id, member).unwrap_or(0).saturating_add(part.size));
                    whole.scalar_alignment = whole.scalar_alignment.max(part.scalar_alignment);
                    whole.base_alignment = whole.base_alignment.max(part.base_alignment);
                }
                self.structs.insert(id, whole);
            }
            _ => {}
        }
        Some(())
    }

    pub fn of(&self, id: TypeId, matrices: Matrices) -> Option<Measure> {
        let (module, innermost) = (self.check.module, self.summaries.get(id)?.innermost);
        let bytes = |id: TypeId| self.summaries.get(id).map(|summary| summary.packed_bytes);
        let leaf = match module.get_type(innermost)? {
            Type::Struct { .. } => *self.structs.get(&innermost)?,
            Type::Vector { component, count } => Measure::vector(bytes(component)?, count.into()),
            Type::VectorId { component, count } => {
                Measure::vector(bytes(component)?, module.fixed_u32(count).unwrap_or(1).into())
            }
            Type::Matrix { column, count: columns } => {
                let Type::Vector { component, count: rows } = module.get_type(column)? else { return None };
                let (vectors, length) = if matrices.is_row_major { (rows, columns) } else { (columns, rows) };
                let vector = Measure::vector(bytes(component)?, length.into());
                // The padding of the last column belongs to the matrix, but that of the last row does not.
                let last = if matrices.is_row_major { vector.size } else { matrices.stride };
                let size = (u64::from(vectors.saturating_sub(1)) * matrices.stride).saturating_add(last);
                Measure { size, is_aggregate: true, ..vector }
            }
            _ => Measure::vector(bytes(innermost)?, 1),
        };
        Some(match self.arrays.get(&id) {
            Some(last) => Measure {
                size: last.map_or(0, |last| last.saturating_add(leaf.size)),
                is_aggregate: true,
                ..leaf
            },
            None => leaf,
        })
    }
}
