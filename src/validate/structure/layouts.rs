//! The offsets and strides in blocks (2.16.2, and Vulkan's "Offset and Stride Assignment").

use rustc_hash::FxHashSet;

use super::measures::{Alignment, Measure, Measures, ROW, matrices, offset};
use super::rules;
use super::summaries::{Summaries, array_element, member_name, members};
use crate::binary::{Instruction, TypeId};
use crate::diagnostic::Rule;
use crate::grammar::{Capability, Decoration as D, StorageClass as S, Version};
use crate::module::{Type, Variable};
use crate::validate::checker::Checker;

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
    measures: Measures<'a, 'c>,
    seen: FxHashSet<Placement>,
    /// The placements still to check, for the block in hand.
    pending: Vec<Placement>,
    is_relaxed: bool,
    /// The rule that every fault is reported under, in place of its own.
    only_rule: Option<&'static Rule>,
}

/// Checks the blocks that variables hold.
pub fn check<'a, 'c>(check: &'a Checker<'c>, summaries: &'a Summaries) -> Layouts<'a, 'c> {
    let mut layouts = Layouts::new(check, summaries, None);
    check.module.variables().for_each(|variable| _ = layouts.check_variable(variable));
    layouts
}

impl<'a, 'c> Layouts<'a, 'c> {
    pub fn new(check: &'a Checker<'c>, summaries: &'a Summaries, only_rule: Option<&'static Rule>) -> Self {
        Self {
            check,
            summaries,
            measures: Measures::new(check, summaries),
            seen: FxHashSet::default(),
            pending: Vec::new(),
            is_relaxed: check.options.relax_block_layout
                || check.environment.api_version >= Version::new(1, 1),
            only_rule,
        }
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
        if array_element(module, id).is_some() {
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
            let measure = self.measures.of(type_id, matrices(module, id, member))?;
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
        if !offset.is_multiple_of(alignment) {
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
        let alignment = self.measures.of(type_id, matrices)?.alignment(rule);
        // Bit n is set if an element starts n bytes into a row.
        let mut starts = 1_u16 << ((start + offset) % ROW);
        let misfit = |what, stride: u64, size| match rule {
            _ if stride == 0 && what == "an ArrayStride" => Some(format!("has {what} of 0")),
            Alignment::Any => None,
            _ if !stride.is_multiple_of(alignment) => {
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
            if let Some(fault) = misfit("an ArrayStride", stride, self.measures.of(element, matrices)?.size) {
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
            Type::Matrix { .. } if array_element(module, id).is_none() => {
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
        let is_array = array_element(check.module, placement.id).is_some();
        let subject =
            if is_array { check.name(placement.id) } else { member_name(check, placement.id, member) };
        let message = format!("In {layout}, {subject} {complaint}");
        let note = format!("This {} needs that layout", holder.opcode());
        check.report(check.finding(self.only_rule.unwrap_or(rule), culprit, message).related(holder, note));
        None
    }
}
