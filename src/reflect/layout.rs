//! Measures a module's types.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Target;
use super::layout_rule::{LayoutRule, PlacedMember, StructFit};
use super::measure::Measure;
use crate::binary::{ConstantId, TypeId};
use crate::collections::sort_by_key;
use crate::grammar::{AddressingModel, Decoration, StorageClass};
use crate::limits;
use crate::module::{Globals, IdMap, Module, Type, TypeIds};

/// A Boolean has no size in a block. In workgroup memory Vulkan counts it as a 32-bit integer.
const BOOL_BYTES: u64 = 4;

/// What a member says about the matrices in it. It applies through arrays.
#[derive(Clone, Copy, Default)]
pub(super) struct MatrixDecorations {
    pub stride: Option<u32>,
    pub row_major: bool,
}

impl MatrixDecorations {
    pub fn of(module: &Module, member: Target) -> Self {
        let stride = member.number(module, Decoration::MatrixStride);
        Self { stride, row_major: stride.is_some() && member.has(module, Decoration::RowMajor) }
    }

    fn key(self) -> u32 {
        self.stride.map_or(0, |stride| stride.saturating_add(1).saturating_mul(2) | u32::from(self.row_major))
    }
}

/// Measures each type once, when it is first asked for.
pub(crate) struct Layouts<'m> {
    pub(super) module: &'m Module,
    addressing_model: AddressingModel,
    cache: RefCell<Cache>,
}

#[derive(Default)]
struct Cache {
    measures: Vec<Measure>,
    /// By type.
    indexes: IdMap,
    /// By type and matrix decorations, where there are any.
    variants: FxHashMap<(u32, u32), u32>,
}

impl Cache {
    fn insert(&mut self, id: TypeId, matrix: MatrixDecorations, measure: Measure) {
        let index = self.measures.len() as u32;
        match matrix.stride {
            None => self.indexes.insert(id.0, index),
            Some(_) => self.variants.insert((id.0.0, matrix.key()), index),
        };
        self.measures.push(measure);
    }

    fn plain(&self, id: TypeId) -> Option<&Measure> {
        self.measures.get(self.indexes.get(id.0)? as usize)
    }
}

impl<'m> Layouts<'m> {
    pub fn new(module: &'m Module) -> Self {
        let addressing_model = module.memory_model().map_or(AddressingModel::Logical, |it| it.addressing);
        let indexes = module.id_map_for(module.globals(Globals::Types).len());
        Self { module, addressing_model, cache: Cache { indexes, ..Cache::default() }.into() }
    }

    /// The rules that allow a type's offsets and strides.
    pub fn fits(&self, id: TypeId) -> Vec<LayoutRule> {
        let measure = self.measure(id);
        LayoutRule::ALL.into_iter().filter(|&rule| measure.fit(rule).is_allowed()).collect()
    }

    /// Whether a rule gives a type the very offsets and strides that it has.
    pub fn is_packed(&self, id: TypeId, rule: LayoutRule) -> bool {
        self.measure(id).fit(rule).is_packed
    }

    /// Whether a rule allows the offsets of a struct's own members, and gives all that lies within them.
    pub fn are_members_packed(&self, id: TypeId, rule: LayoutRule) -> bool {
        let mut is_packed = self.measure(id).fit(rule).is_allowed();
        self.for_each_part(id, MatrixDecorations::default(), |part, matrix| {
            is_packed &= self.measure_with(part, matrix).fit(rule).is_packed;
        });
        is_packed
    }

    pub(super) fn measure(&self, id: TypeId) -> Measure {
        let known = self.cache.borrow().plain(id).copied();
        known.unwrap_or_else(|| self.measure_with(id, MatrixDecorations::default()))
    }

    /// What is left of a type when all arrays are taken off.
    pub(super) fn innermost(&self, id: TypeId) -> TypeId {
        let known = self.cache.borrow().plain(id).map(|measure| measure.innermost);
        known.unwrap_or_else(|| self.measure(id).innermost)
    }

    /// Parts are measured first, from a list: recursion 1,024 deep would overflow the stack.
    pub(super) fn measure_with(&self, id: TypeId, matrix: MatrixDecorations) -> Measure {
        let mut pending = Vec::new();
        loop {
            if let Some(measure) = self.cached(id, matrix) {
                return measure;
            }
            pending.push((id, matrix, false));
            while let Some((id, matrix, has_parts_measured)) = pending.pop() {
                if has_parts_measured {
                    let measure = self.work_out(id, matrix);
                    self.cache.borrow_mut().insert(id, matrix, measure);
                } else if self.cached(id, matrix).is_none() {
                    pending.push((id, matrix, true));
                    self.for_each_part(id, matrix, |part, matrix| pending.push((part, matrix, false)));
                }
            }
        }
    }

    /// Whether further matrices go unmeasured.
    pub(super) fn is_full(&self) -> bool {
        self.cache.borrow().variants.len() >= limits::MATRIX_VARIANTS as usize
    }

    fn cached(&self, id: TypeId, matrix: MatrixDecorations) -> Option<Measure> {
        let cache = self.cache.borrow();
        if matrix.stride.is_none() {
            return cache.plain(id).copied();
        }
        match cache.variants.get(&(id.0.0, matrix.key())) {
            Some(&index) => Some(cache.measures[index as usize]),
            None => self.is_full().then(|| Measure::scalar(id, 0)),
        }
    }

    /// Visits what [`Self::work_out`] asks for.
    fn for_each_part(
        &self,
        id: TypeId,
        matrix: MatrixDecorations,
        mut visit: impl FnMut(TypeId, MatrixDecorations),
    ) {
        match self.module.get_type(id) {
            Some(Type::Array { element, .. } | Type::RuntimeArray { element }) => visit(element, matrix),
            Some(Type::Struct { .. }) if matrix.stride.is_some() => visit(id, MatrixDecorations::default()),
            Some(Type::Struct { members }) => {
                for (member, index) in members.iter().zip(0..) {
                    visit(member, MatrixDecorations::of(self.module, Target::Member(id, index)));
                }
            }
            _ => {}
        }
    }

    /// The struct that a type is, or is an array of.
    pub(super) fn innermost_struct(&self, id: TypeId) -> Option<(TypeId, TypeIds<'m>)> {
        let innermost = self.innermost(id);
        match self.module.get_type(innermost)? {
            Type::Struct { members } => Some((innermost, members)),
            _ => None,
        }
    }

    pub(super) fn length(&self, length: ConstantId) -> Option<u64> {
        self.module.constant(length)?.value.to_length()
    }

    pub fn array_stride(&self, array: TypeId) -> Option<u32> {
        let number = |decoration| Target::from(array).number(self.module, decoration);
        number(Decoration::ArrayStride).or_else(|| number(Decoration::ArrayStrideIdEXT))
    }

    pub(super) fn member_offset(&self, member: Target) -> Option<u32> {
        let number = |decoration| member.number(self.module, decoration);
        number(Decoration::Offset).or_else(|| number(Decoration::OffsetIdEXT))
    }

    /// The component type and count of a vector.
    pub(super) fn vector_shape(&self, id: TypeId) -> Option<(TypeId, u32)> {
        match self.module.get_type(id)? {
            Type::Vector { component, count } => Some((component, count)),
            Type::VectorId { component, count } => Some((component, self.module.constant_u32(count)?)),
            _ => None,
        }
    }

    /// The size of a scalar or a pointer, and 0 for any other type.
    pub(super) fn scalar_size(&self, id: TypeId) -> u64 {
        match (self.module.get_type(id), self.addressing_model) {
            (Some(Type::Int { width, .. } | Type::Float { width, .. }), _) => width.div_ceil(8).into(),
            (Some(Type::Bool), _) if self.is_opencl() => 1,
            (Some(Type::Bool), _) => BOOL_BYTES,
            (Some(Type::Pointer { storage_class: StorageClass::PhysicalStorageBuffer, .. }), _) => 8,
            (Some(Type::Pointer { .. }), AddressingModel::Physical64) => 8,
            (Some(Type::Pointer { .. }), AddressingModel::Physical32) => 4,
            _ => 0,
        }
    }

    pub(super) fn is_opencl(&self) -> bool {
        matches!(self.addressing_model, AddressingModel::Physical32 | AddressingModel::Physical64)
    }

    fn work_out(&self, id: TypeId, matrix: MatrixDecorations) -> Measure {
        let (element, length) = match self.module.get_type(id) {
            Some(Type::Array { element, length }) => (element, self.length(length)),
            Some(Type::RuntimeArray { element }) => (element, None),
            Some(Type::Struct { .. }) if matrix.stride.is_some() => return self.measure(id),
            Some(Type::Struct { members }) => return self.measure_struct(id, members),
            Some(Type::Matrix { column, count }) => return self.measure_matrix(id, column, count, matrix),
            _ => return self.measure_scalar_or_vector(id),
        };
        let mut array =
            self.measure_with(element, matrix).repeated(length.unwrap_or(0), self.array_stride(id));
        array.is_known &= length.is_some();
        array
    }

    fn measure_scalar_or_vector(&self, id: TypeId) -> Measure {
        match self.vector_shape(id).map(|(component, count)| (self.scalar_size(component), u64::from(count)))
        {
            // OpenCL C aligns a vector to its size, and stores three components as four.
            Some((size, count)) if self.is_opencl() => Measure::scalar(id, size * count.next_power_of_two()),
            Some((size, count)) => Measure::vector(id, size, count),
            None => Measure::scalar(id, self.scalar_size(id)),
        }
    }

    fn measure_matrix(&self, id: TypeId, column: TypeId, columns: u32, matrix: MatrixDecorations) -> Measure {
        let Some((component, rows)) = self.vector_shape(column) else { return Measure::scalar(id, 0) };
        let (vector_count, vector_length) = if matrix.row_major { (rows, columns) } else { (columns, rows) };
        let vector = |length: u32| Measure::vector(id, self.scalar_size(component), length.into());
        // Locations go by columns, also in a struct that a row-major block shares.
        let locations = vector(rows).locations.saturating_mul(columns.into());
        Measure {
            locations,
            uniform_locations: 1,
            ..vector(vector_length).repeated(vector_count.into(), matrix.stride)
        }
    }

    fn measure_struct(&self, id: TypeId, members: TypeIds) -> Measure {
        let mut by_offset: Vec<_> = (0..members.iter().len() as u32)
            .map(|index| (index, self.member_offset(Target::Member(id, index))))
            .collect();
        sort_by_key(&mut by_offset, |(_, offset)| offset.unwrap_or(0).into());
        let is_byte_packed = self.is_opencl() && Target::from(id).has(self.module, Decoration::CPacked);

        let first_offset = by_offset.first().and_then(|&(_, offset)| offset).unwrap_or(0).into();
        let mut whole = Measure {
            first_offset,
            locations: 0,
            uniform_locations: 0,
            is_known: true,
            ..Measure::scalar(id, 0)
        };
        let mut fits = LayoutRule::ALL.map(StructFit::new);
        for &(index, offset) in &by_offset {
            let Some(member_type) = members.get(index) else { continue };
            let member =
                self.measure_with(member_type, MatrixDecorations::of(self.module, Target::Member(id, index)));
            let offset = offset.map(u64::from);
            whole.size = whole.size.max(offset.unwrap_or(0).saturating_add(member.size));
            whole.extent = whole.extent.max(offset.unwrap_or(0).saturating_add(member.extent));
            whole.locations = whole.locations.saturating_add(member.locations);
            whole.uniform_locations = whole.uniform_locations.saturating_add(member.uniform_locations);
            whole.is_known &= member.is_known;

            let component_size =
                self.vector_shape(member_type).map(|(component, _)| self.scalar_size(component));
            let is_aggregate = component_size.is_none() && self.scalar_size(member_type) == 0;
            for (struct_fit, mut fit) in fits.iter_mut().zip(member.fits) {
                if is_byte_packed {
                    fit.alignment = 1;
                }
                struct_fit.add(&PlacedMember {
                    fit,
                    offset,
                    extent: member.extent,
                    is_aggregate,
                    component_size,
                });
            }
        }
        whole.fits = fits.map(StructFit::finish);
        if by_offset.iter().all(|(_, offset)| offset.is_none()) {
            whole.size = whole.fit(LayoutRule::Std430).packed_size;
        }
        whole
    }
}
