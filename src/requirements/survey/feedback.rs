//! Transform feedback and vertex streams. 06308 to 06313.

use rustc_hash::FxHashMap;

use super::Surveyor;
use crate::binary::{Instruction, TypeId, views};
use crate::grammar::{Capability, Decoration, ExecutionMode, ExecutionModel, Op};
use crate::reflect::{EntryPoint, StageVariable};
use crate::requirements::vulkan::limit_table as max;
use crate::requirements::vulkan::registry::Member;

impl Surveyor<'_> {
    pub(super) fn transform_feedback(&mut self, entry_point: &EntryPoint) {
        let declared = &self.scan.declared;
        if !declared.has(Capability::TransformFeedback) && !declared.has(Capability::GeometryStreams) {
            return;
        }
        let mut buffer_sizes = FxHashMap::default();
        for output in &entry_point.outputs {
            let number = |decoration| self.output_decoration(output, decoration).map(u64::from);
            let [stream, stride, buffer, offset] =
                [Decoration::Stream, Decoration::XfbStride, Decoration::XfbBuffer, Decoration::Offset]
                    .map(number);
            self.scan.book_to_variable(output.id);
            self.scan.limit(&max::STREAMS, stream.map_or(0, |last| last + 1));
            self.scan.limit(&max::FEEDBACK_STRIDE, stride.unwrap_or(0));
            if let (Some(buffer), Some(offset)) = (buffer, offset) {
                // Each block of an array goes to the next buffer.
                let buffer = buffer + u64::from(output.element.unwrap_or(0));
                let end = offset.saturating_add(self.layouts.packed_size(output.type_id));
                self.scan.limit(&max::FEEDBACK_BUFFERS, buffer + 1);
                self.scan.limit(&max::FEEDBACK_DATA, end);
                let size = buffer_sizes.entry((stream.unwrap_or(0), buffer)).or_insert(0);
                *size = end.max(*size);
            }
        }
        let mut stream_sizes = FxHashMap::default();
        for ((stream, _), size) in buffer_sizes {
            let sum = stream_sizes.entry(stream).or_insert(0_u64);
            *sum = sum.saturating_add(size);
        }
        self.scan.current = entry_point.instruction;
        self.scan.limit(&max::STREAM_DATA, stream_sizes.into_values().max().unwrap_or(0));
    }

    /// A member's own decoration, or else its variable's.
    fn output_decoration(&self, output: &StageVariable, decoration: Decoration) -> Option<u32> {
        let module = self.module;
        let of_member = output.member.and_then(|member| {
            let block = self.scan.innermost_element(module.variable(output.id)?.data_type?.into());
            module.member_decoration(TypeId(block), member, decoration)
        });
        of_member.or_else(|| module.decoration(output.id, decoration))?.value()
    }

    /// Gives the stream that the instruction emits to or ends a primitive in.
    pub(super) fn stream_operation(&mut self, instruction: Instruction) -> Option<u32> {
        if instruction.opcode() == Op::EmitVertex {
            return Some(0);
        }
        let stream = self.module.constant_u32(instruction.view::<views::Unary>()?.operand)?;
        self.scan.limit(&max::EMITTED_STREAMS, u64::from(stream) + 1);
        Some(stream)
    }

    pub(super) fn several_streams(&mut self) {
        let emits_more_than_points = |it: &&EntryPoint| {
            it.execution_model == ExecutionModel::Geometry && it.mode(ExecutionMode::OutputPoints).is_none()
        };
        if let Some(entry_point) = self.entry_points.iter().find(emits_more_than_points) {
            self.scan.current = entry_point.instruction;
            let cause = "lines or triangles in several streams";
            self.scan.require_member(Member::transformFeedbackStreamsLinesTriangles, cause);
        }
    }
}
