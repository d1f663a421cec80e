//! The pass over the functions that the entry points reach.

use rustc_hash::FxHashMap;

use super::Surveyor;
use crate::analysis::{AccessChain, RootMask};
use crate::binary::{Id, Instruction, TypeId};
use crate::grammar::{Capability, Class, ExecutionMode, Op};
use crate::module::Type;
use crate::reflect::DescriptorType;
use crate::requirements::demand::VulkanSubject;
use crate::requirements::rules::STAGE_FLAGS;
use crate::requirements::vulkan::registry::Member;
use crate::requirements::vulkan::{LimitKind, limit_table as max};

/// Beside a bit for each of [`STAGE_FLAGS`], a function's mask has these.
const IS_REACHED: RootMask = 1 << STAGE_FLAGS.len();
/// The modes that forbid instructions which repack invocations, each with its rule.
const WITHOUT_REPACKING: [(RootMask, ExecutionMode, &str); 2] = [
    (IS_REACHED << 1, ExecutionMode::SubgroupUniformControlFlowKHR, "SubgroupUniformControlFlowKHR-06379"),
    (IS_REACHED << 2, ExecutionMode::MaximallyReconvergesKHR, "MaximallyReconvergesKHR-09565"),
];
const REPACKING: [&str; 5] = [
    "OpTraceRay",
    "OpExecuteCallable",
    "OpReportIntersection",
    "OpReorderThread",
    "OpHitObjectExecuteShader",
];

/// The types that only some stages have: their capability, the property that lists the stages, and a cause.
const STAGE_BOUND: [(Capability, Op, Member, &str); 4] = [
    (
        Capability::CooperativeMatrixKHR,
        Op::TypeCooperativeMatrixKHR,
        Member::cooperativeMatrixSupportedStages,
        MATRICES,
    ),
    (
        Capability::CooperativeMatrixNV,
        Op::TypeCooperativeMatrixNV,
        Member::cooperativeMatrixSupportedStagesNV,
        MATRICES,
    ),
    (
        Capability::CooperativeVectorNV,
        Op::TypeVectorIdEXT,
        Member::cooperativeVectorSupportedStages,
        "cooperative vectors in this stage",
    ),
    (Capability::TensorsARM, Op::TypeTensorARM, Member::shaderTensorSupportedStages, "tensors in this stage"),
];
const MATRICES: &str = "cooperative matrices in this stage";

crate::binary::views! {
    TypeTensor = TypeTensorARM { element: TypeId, rank: Option<Id>, shape: Option<Id> }
    CopyMemorySized = CopyMemorySized { target: Id, source: Id, size: Id }
}

/// What the pass works out beforehand.
struct Lookups {
    /// For each buffer's variable, the limit on its range and the size of its block.
    buffers: FxHashMap<Id, (&'static LimitKind, u64)>,
    has_stage_bound_types: bool,
    has_task_count: bool,
}

impl Surveyor<'_> {
    pub(super) fn bodies(&mut self) {
        let module = self.module;
        let mut roots = self.entry_points.iter().filter_map(|entry_point| {
            let stage = STAGE_FLAGS.iter().position(|(model, _)| *model == entry_point.execution_model);
            let modes = WITHOUT_REPACKING.iter().filter(|(_, mode, _)| entry_point.mode(*mode).is_some());
            let mask = modes.fold(IS_REACHED | stage.map_or(0, |bit| 1 << bit), |mask, (bit, ..)| mask | bit);
            Some((module.function_index(entry_point.function)?, mask))
        });
        let masks = module.call_graph().reach(&mut roots);
        let lookups = self.lookups();
        let (mut first_stream, mut has_several_streams) = (None, false);
        for (function, &mask) in masks.iter_enumerated().filter(|(_, mask)| **mask != 0) {
            module.function_instructions(function).scan_each(|instruction| {
                self.scan.current = instruction.index();
                if let Op::EmitVertex | Op::EmitStreamVertex | Op::EndStreamPrimitive = instruction.opcode()
                    && let Some(stream) = self.stream_operation(instruction)
                {
                    has_several_streams |= *first_stream.get_or_insert(stream) != stream;
                }
                if lookups.has_stage_bound_types {
                    self.stage_bound_types(instruction, mask);
                }
                self.instruction(instruction, mask, &lookups);
            });
        }
        if has_several_streams {
            self.several_streams();
        }
    }

    fn lookups(&self) -> Lookups {
        let declared = &self.scan.declared;
        let buffers = self.module.reflection().descriptors.iter().filter_map(|descriptor| {
            let kind = match descriptor.descriptor_type {
                DescriptorType::UniformBuffer => &max::UNIFORM_RANGE,
                _ if declared.has(Capability::Shader64BitIndexingEXT) => return None,
                _ => &max::STORAGE_RANGE,
            };
            Some((descriptor.id.into(), (kind, descriptor.block.as_ref()?.size)))
        });
        Lookups {
            buffers: buffers.collect(),
            has_stage_bound_types: STAGE_BOUND.iter().any(|&(capability, ..)| declared.has(capability)),
            has_task_count: declared.has(Capability::MeshShadingNV),
        }
    }

    fn instruction(&mut self, instruction: Instruction, mask: RootMask, lookups: &Lookups) {
        if let Some(chain) = instruction.view::<AccessChain>() {
            if let Some(&(kind, _)) = lookups.buffers.get(&chain.base) {
                self.scan.limit(kind, self.layouts.farthest_byte(chain));
            }
            return;
        }
        match instruction.opcode() {
            Op::Load | Op::Store | Op::CopyMemory | Op::CopyObject | Op::FunctionCall => {
                self.module.for_each_used_id(instruction, &mut |id| {
                    if let Some(&(kind, size)) = lookups.buffers.get(&id) {
                        self.scan.limit(kind, size);
                    }
                });
                if lookups.has_task_count {
                    self.store_task_count(instruction);
                }
            }
            Op::ExtInst => self.interpolation(instruction),
            Op::EmitMeshTasksEXT => self.emit_mesh_tasks(instruction),
            Op::CopyMemorySized => _ = self.sized_copy(instruction),
            Op::ArrayLength | Op::UntypedArrayLengthKHR => self.index_width(instruction.result_id()),
            Op::TensorReadARM => self.tensor_access(instruction.result_id()),
            Op::TensorWriteARM => self.tensor_access(self.operand(instruction, &["Object"])),
            Op::CooperativeMatrixMulAddKHR | Op::CooperativeMatrixMulAddNV => {
                _ = self.matrix_product(instruction)
            }
            Op::ImageTexelPointer => self.texel_pointer(instruction),
            opcode if opcode.class() == Class::Image => self.image_operation(instruction),
            opcode if opcode.class() == Class::Reserved => {
                let name = opcode.entry().map_or("", |entry| entry.name());
                self.ray_operation(instruction);
                if name.starts_with("OpCooperativeVector") {
                    self.vector_operation(instruction);
                }
                let repacks = REPACKING.iter().any(|prefix| name.starts_with(prefix));
                for (_, mode, rule) in WITHOUT_REPACKING.iter().filter(|(bit, ..)| repacks && mask & bit != 0)
                {
                    self.refuse(
                        rule,
                        &format!("An entry point with {mode} runs {name}, which repacks invocations"),
                    );
                }
            }
            _ => {}
        }
    }

    /// 06322, 08985, 09901 and 10091. Any use of such a type starts with an instruction that has it as its result.
    fn stage_bound_types(&mut self, instruction: Instruction, mask: RootMask) {
        let operand_type = || self.module.type_of(self.operand(instruction, &["Object"])?);
        let found = instruction.result_type().or_else(operand_type).and_then(|id| self.module.definition(id));
        let Some(definition) = found else { return };
        for (capability, opcode, property, cause) in STAGE_BOUND {
            if definition.opcode() == opcode && self.scan.declared.has(capability) {
                for (bit, (_, flag)) in STAGE_FLAGS.iter().enumerate() {
                    if mask >> bit & 1 != 0 {
                        self.require_flag(property, std::slice::from_ref(flag), cause);
                    }
                }
            }
        }
        match definition.view() {
            Some(TypeTensor { rank: None, .. }) => {
                self.refuse("OpTypeTensorARM-09907", "A shader uses a tensor with no rank")
            }
            Some(TypeTensor { shape: Some(_), .. }) => {
                self.refuse("OpTypeTensorARM-09902", "A shader uses a tensor with a shape")
            }
            _ => {}
        }
    }

    fn tensor_access(&mut self, value: Option<Id>) {
        let Some(type_id) = value.and_then(|value| self.module.type_of(value)) else { return };
        if let Some(Type::Array { length, .. }) = self.module.get_type(type_id) {
            self.scan.limit(&max::TENSOR_ELEMENTS, self.module.constant_u32(length).unwrap_or(0).into());
        }
        self.scan.limit(&max::TENSOR_BYTES, self.layouts.packed_size(type_id));
    }

    /// 11475, and 11807 to 11809. The execution mode and the pipeline's flag take the same feature.
    pub(super) fn index_width(&mut self, value: Option<Id>) {
        if let Some(Type::Int { width: 64, .. }) = value.and_then(|value| self.module.value_type(value)) {
            self.scan.require_member(Member::shader64BitIndexing, "a 64-bit length or offset");
            if !self.scan.declared.has(Capability::Shader64BitIndexingEXT) {
                self.note("Create the pipeline with VK_PIPELINE_CREATE_2_64_BIT_INDEXING_BIT_EXT.");
            }
        }
    }

    /// 11165
    fn sized_copy(&mut self, instruction: Instruction) -> Option<()> {
        let CopyMemorySized { target, source, size } = instruction.view()?;
        let size = self.module.constant_u32(size).filter(|size| size % 4 != 0)?;
        for pointer in [target, source] {
            let pointee = self.module.pointee(pointer).map_or(pointer, Id::from);
            let [bytes, halves] =
                self.scan.storage_capabilities(self.module.storage_class(pointer)?, pointee);
            let has_bytes = bytes.is_some_and(|capability| self.scan.declared.has(capability));
            if let Some(capability) = if size % 2 == 0 && !has_bytes { halves } else { bytes } {
                self.scan.require_of_vulkan(VulkanSubject::AsFor(capability), "a copy of part of a word");
            }
        }
        Some(())
    }
}
