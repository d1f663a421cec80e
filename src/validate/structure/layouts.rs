//! The offsets and strides in blocks (2.16.2, and Vulkan's "Offset and Stride Assignment").

use rustc_hash::{FxHashMap, FxHashSet};

use super::rules;
use super::summaries::{Summaries, array_element, member_name, members};
use crate::binary::{Instruction, TypeId};
use crate::diagnostic::Rule;
use crate::grammar::{Capability, Decoration as D, StorageClass as S, Version};
use crate::module::{Module, Type, Variable};
use crate::validate::checker::Checker;

/// The size of a `vec4`, which the older rules are built around.
const ROW: u64 = 16;

/// Which of Vulkan's alignments holds. `Any` asks only that the decorations are there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Alignment {
    Any,
    Scalar,
    Base,
    Extended,
}

/// What a member says about the matrices in it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Matrices {
    stride: u64,
    is_row_major: bool,
}

#[derive(Clone, Copy)]
struct Measure {
    /// Where the data ends.
    size: u64,
    scalar_alignment: u64,
    base_alignment: u64,
    is_aggregate: bool,
}

/// A struct, and how many bytes into a row it starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Placement {
    id: TypeId,
    alignment: Alignment,
    start: u64,
}

pub struct Layouts<'a, 'c> {
    check: &'a Checker<'c>,
    summaries: &'a Summaries,
    structs: FxHashMap<TypeId, Measure>,
    /// For each array, where its last innermost element starts, unless its length is open.
    arrays: FxHashMap<TypeId, Option<u64>>,
    seen: FxHashSet<Placement>,
    /// The placements still to check, for the block in hand.
    pending: Vec<Placement>,
    is_relaxed: bool,
}

/// Checks the blocks that variables hold.
pub fn check<'a, 'c>(check: &'a Checker<'c>, summaries: &'a Summaries) -> Layouts<'a, 'c> {
    let module = check.module;
    let is_relaxed = check.options.relax_block_layout || check.environment.api_version >= Version::new(1, 1);
    let mut layouts = Layouts {
        check,
        summaries,
        structs: FxHashMap::default(),
        arrays: FxHashMap::default(),
        seen: FxHashSet::default(),
        pending: Vec::new(),
        is_relaxed,
    };
    module.types().for_each(|(id, declared)| _ = layouts.add_type(id, declared));
    module.variables().for_each(|variable| _ = layouts.check_variable(variable));
    layouts
}

impl Measure {
    fn alignment(self, rule: Alignment) -> u64 {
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

fn matrices(module: &Module, id: TypeId, member: u32) -> Matrices {
    let stride = module.member_decoration(id, member, D::MatrixStride).and_then(|it| it.value());
    let is_row_major = module.member_decoration(id, member, D::RowMajor).is_some();
    Matrices { stride: stride.unwrap_or(0).into(), is_row_major }
}

fn array_stride(module: &Module, id: TypeId) -> Option<u64> {
    module.decoration(id, D::ArrayStride)?.value().map(u64::from)
}

fn offset(module: &Module, id: TypeId, member: u32) -> Option<u64> {
    module.member_decoration(id, member, D::Offset)?.value().map(u64::from)
}

impl Layouts<'_, '_> {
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
                    let part = self.measure(type_id, matrices(module, id, member))?;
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

    fn measure(&self, id: TypeId, matrices: Matrices) -> Option<Measure> {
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

    fn check_variable(&mut self, variable: Variable) -> Option<()> {
        let (module, id) = (self.check.module, self.summaries.get(variable.data_type?)?.innermost);
        module.decoration(id, D::Block).or(module.decoration(id, D::BufferBlock))?;
        self.check.sound(variable.pointer_type)?;
        self.check_memory(id, variable.storage_class, module.definition(variable.id)?)
    }

    /// `holder` is what puts the type into that memory.
    pub fn check_memory(&mut self, type_id: TypeId, class: S, holder: Instruction) -> Option<()> {
        let (check, options) = (self.check, &self.check.options);
        let innermost = self.summaries.get(type_id)?.innermost;
        let has = |decoration| check.module.decoration(innermost, decoration).is_some();
        // An array of blocks is one of descriptors, and has no stride.
        let id = if has(D::Block) || has(D::BufferBlock) { innermost } else { type_id };
        let is_scalar = match class {
            S::Uniform | S::StorageBuffer | S::PushConstant | S::PhysicalStorageBuffer => {
                options.scalar_block_layout
            }
            S::Workgroup if check.has(Capability::WorkgroupMemoryExplicitLayoutKHR) => {
                options.workgroup_scalar_block_layout
            }
            _ => return None,
        };
        let alignment = match class {
            _ if options.skip_block_layout || !check.is_vulkan() => Alignment::Any,
            _ if is_scalar => Alignment::Scalar,
            S::Uniform if !has(D::BufferBlock) && !options.uniform_buffer_standard_layout => {
                Alignment::Extended
            }
            _ => Alignment::Base,
        };
        self.pending.push(Placement { id, alignment, start: 0 });
        while let Some(placement) = self.pending.pop() {
            if self.seen.insert(placement) {
                self.check_struct(placement, holder);
            }
        }
        None
    }

    fn check_struct(&mut self, placement: Placement, holder: Instruction) -> Option<()> {
        let (module, id) = (self.check.module, placement.id);
        if self.arrays.contains_key(&id) {
            return self.check_strides((placement, 0), id, 0, holder);
        }
        let mut by_offset = Vec::new();
        for (member, type_id) in members(module, id) {
            match offset(module, id, member) {
                Some(offset) => by_offset.push((offset, member, type_id)),
                None if module.member_decoration(id, member, D::OffsetIdEXT).is_some() => {}
                None => {
                    return self.report(
                        &rules::MISSING_LAYOUT,
                        (placement, member),
                        None,
                        holder,
                        "has no Offset".into(),
                    );
                }
            }
        }
        by_offset.sort_by_key(|&(offset, ..)| offset);
        let mut previous = None;
        for (offset, member, type_id) in by_offset {
            let measure = self.measure(type_id, matrices(module, id, member))?;
            let subject = (placement, member);
            let fault = self.offset_fault(placement, type_id, offset, measure, previous);
            let decoration = module.member_decoration(id, member, D::Offset)?.instruction;
            let is_right = match fault.filter(|_| placement.alignment != Alignment::Any) {
                Some(fault) => self.report(&rules::BLOCK_OFFSET, subject, Some(decoration), holder, fault),
                None => self.check_strides(subject, type_id, offset, holder),
            };
            // What follows a member that is out of line is not blamed for running into it.
            previous = is_right.map(|()| (member, offset.saturating_add(measure.size), measure));
        }
        Some(())
    }

    fn offset_fault(
        &self,
        Placement { id, alignment: rule, start }: Placement,
        type_id: TypeId,
        offset: u64,
        measure: Measure,
        previous: Option<(u32, u64, Measure)>,
    ) -> Option<String> {
        let is_vector =
            matches!(self.check.module.get_type(type_id), Some(Type::Vector { .. } | Type::VectorId { .. }));
        let is_loose = is_vector && self.is_relaxed && rule != Alignment::Scalar;
        let alignment = if is_loose { measure.scalar_alignment } else { measure.alignment(rule) };
        if offset % alignment != 0 {
            return Some(format!(
                "is at offset {offset}, but {} aligns to {alignment} bytes",
                self.check.type_name(type_id)
            ));
        }
        if let Some((other, end, before)) = previous {
            let is_padded = before.is_aggregate && rule != Alignment::Scalar;
            let free = if is_padded {
                end.checked_next_multiple_of(before.alignment(rule)).unwrap_or(end)
            } else {
                end
            };
            if offset < free {
                let (other, what) =
                    (member_name(self.check, id, other), if offset < end { "data" } else { "padding" });
                return Some(format!(
                    "is at offset {offset}, within the {what} of {other}, which ends at {free}"
                ));
            }
        }
        let into_row = (start + offset) % ROW;
        (is_loose && into_row != 0 && into_row + measure.size > ROW).then(|| {
            let name = self.check.type_name(type_id);
            let context = if start == 0 {
                String::new()
            } else {
                format!(" where the struct starts {start} bytes past one")
            };
            format!("is a {name} at offset {offset}, which crosses a 16-byte boundary{context}")
        })
    }

    /// Goes down through a member's arrays, to the matrix or struct in them.
    fn check_strides(
        &mut self,
        subject: (Placement, u32),
        mut type_id: TypeId,
        offset: u64,
        holder: Instruction,
    ) -> Option<()> {
        let (check, module) = (self.check, self.check.module);
        let (Placement { id, alignment: rule, start }, member) = subject;
        let matrices = matrices(module, id, member);
        let alignment = self.measure(type_id, matrices)?.alignment(rule);
        // Bit n is set if an element starts n bytes into a row.
        let mut starts = 1_u16 << ((start + offset) % ROW);
        let misfit = |what, stride: u64, size| match rule {
            _ if stride == 0 && what == "an ArrayStride" => Some(format!("has {what} of 0")),
            Alignment::Any => None,
            _ if stride % alignment != 0 => {
                Some(format!("has {what} of {stride}, which must be a multiple of {alignment}"))
            }
            _ => (stride < size)
                .then(|| format!("has {what} of {stride}, but each element takes {size} bytes")),
        };
        while let Some(element) = array_element(module, type_id).filter(|_| check.take_steps(1)) {
            let Some(decoration) = module.decoration(type_id, D::ArrayStride) else {
                module.decoration(type_id, D::ArrayStrideIdEXT).is_none().then_some(())?;
                let complaint =
                    format!("holds the array {}, which has no ArrayStride", check.name(type_id.0));
                return self.report(
                    &rules::MISSING_LAYOUT,
                    subject,
                    module.definition(type_id),
                    holder,
                    complaint,
                );
            };
            let stride = u64::from(decoration.value()?);
            if let Some(fault) = misfit("an ArrayStride", stride, self.measure(element, matrices)?.size) {
                return self.report(
                    &rules::BLOCK_STRIDE,
                    subject,
                    Some(decoration.instruction),
                    holder,
                    fault,
                );
            }
            let length = match module.get_type(type_id)? {
                Type::Array { length, .. } => check.integer(length).unwrap_or(1),
                _ => 1,
            };
            let shifted = |index| starts.rotate_left((index * stride % ROW) as u32);
            starts = (0..length.min(ROW)).map(shifted).fold(starts, |all, more| all | more);
            type_id = element;
        }
        match module.get_type(type_id)? {
            Type::Struct { .. } => {
                let starts = (0..ROW).rev().filter(|start| starts >> start & 1 != 0);
                self.pending.extend(starts.map(|start| Placement { id: type_id, alignment: rule, start }));
            }
            Type::Matrix { .. } if !self.arrays.contains_key(&id) => {
                let find =
                    |decoration| module.member_decoration(id, member, decoration).map(|it| it.instruction);
                let (rule, complaint) = match (find(D::MatrixStride), find(D::RowMajor).or(find(D::ColMajor)))
                {
                    (None, _) => (&rules::MISSING_LAYOUT, "has no MatrixStride".into()),
                    (_, None) => (&rules::MISSING_LAYOUT, "is neither RowMajor nor ColMajor".into()),
                    _ => match misfit("a MatrixStride", matrices.stride, 0) {
                        Some(fault) => (&rules::BLOCK_STRIDE, fault),
                        None => return Some(()),
                    },
                };
                return self.report(rule, subject, find(D::MatrixStride), holder, complaint);
            }
            _ => {}
        }
        Some(())
    }

    fn report(
        &self,
        rule: &'static Rule,
        (placement, member): (Placement, u32),
        culprit: Option<Instruction>,
        holder: Instruction,
        complaint: String,
    ) -> Option<()> {
        let check = self.check;
        let culprit =
            culprit.or(check.module.definition(placement.id)).filter(|&found| !check.is_faulty(found))?;
        let layout = match placement.alignment {
            _ if rule == &rules::MISSING_LAYOUT => "an explicit layout",
            Alignment::Any => "an explicit layout",
            Alignment::Scalar => "the scalar layout",
            Alignment::Base => "the std430 layout",
            Alignment::Extended => "the std140 layout",
        };
        let is_array = self.arrays.contains_key(&placement.id);
        let subject =
            if is_array { check.name(placement.id) } else { member_name(check, placement.id, member) };
        let message = format!("In {layout}, {subject} {complaint}");
        let note = format!("This {} needs that layout", holder.opcode());
        check.report(check.finding(rule, culprit, message).related(holder, note));
        None
    }
}
