//! What types and variables ask for by being declared.

use rustc_hash::FxHashSet;

use super::{Condition, Surveyor};
use crate::binary::{Id, TypeId};
use crate::grammar::{Capability, Decoration, Dim, Op, StorageClass};
use crate::module::Globals;
use crate::module::{Type, Variable, part_words};
use crate::requirements::rules::Traits;
use crate::requirements::vulkan::{LimitKind, limit_table as max};

const SHORT_VECTOR: u32 = 4;
const HOLD_LONG_VECTORS: [StorageClass; 8] = [
    StorageClass::Function,
    StorageClass::Private,
    StorageClass::Uniform,
    StorageClass::Workgroup,
    StorageClass::StorageBuffer,
    StorageClass::PhysicalStorageBuffer,
    StorageClass::PushConstant,
    StorageClass::ShaderRecordBufferKHR,
];

impl Surveyor<'_> {
    pub(super) fn declarations(&mut self) {
        let module = self.module;
        let has_heaps = !module.reflection().heaps.is_empty();
        let mut with_long_vectors = FxHashSet::default();
        for (id, found) in module.types() {
            let Some(definition) = module.definition(id) else { continue };
            self.scan.current = definition.index();
            let holds_long_vector =
                part_words(definition).iter().any(|part| with_long_vectors.contains(part));
            match found {
                Type::Pointer { storage_class, .. } => {
                    if holds_long_vector && !HOLD_LONG_VECTORS.contains(&storage_class) {
                        self.refuse(
                            "Type-12297",
                            "A vector of over four components is in a storage class that has none",
                        );
                    }
                }
                _ if self.long_vector(found) || holds_long_vector => _ = with_long_vectors.insert(id.0.0),
                Type::Other(Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV) => {
                    self.matrix_type(id)
                }
                _ if has_heaps => self.descriptor_offsets(id, found),
                _ => {}
            }
        }
        for variable in module.variables() {
            self.variable(variable);
        }
        for size in module.globals(Globals::Constants).filter(|found| found.opcode() == Op::ConstantSizeOfEXT)
        {
            self.scan.current = size.index();
            self.index_width(size.result_id());
        }
        if self.scan.declared.has(Capability::GraphARM)
            && let Some(entry_point) = self.entry_points.first()
        {
            self.scan.current = entry_point.instruction;
            self.refuse("GraphARM-09922", "A module with the capability GraphARM has a shader stage");
        }
    }

    /// Whether it is a vector of over four components.
    fn long_vector(&mut self, found: Type) -> bool {
        let (count, has_id) = match found {
            Type::Vector { count, .. } => (count, false),
            Type::VectorId { count, .. } => (self.module.constant_u32(count).unwrap_or(0), true),
            _ => return false,
        };
        let declared = &self.scan.declared;
        if declared.has(Capability::LongVectorEXT) {
            self.scan.limit(&max::VECTOR_COMPONENTS, count.into());
        } else if has_id {
            self.scan.limit(&max::COOPERATIVE_COMPONENTS, count.into());
            self.note("Device files do not list the types of cooperative vectors, so those are not checked.");
        }
        count > SHORT_VECTOR
    }

    /// 11476 to 11480. The stride of an array gives the offset of its second element (11348 to 11350, 11383,
    /// 11384 and 11481). Where `OpConstantSizeOfEXT` gives either, it is right on every device.
    fn descriptor_offsets(&mut self, id: TypeId, found: Type) {
        let offsets: Vec<_> = match found {
            Type::Struct { members } => members
                .iter()
                .zip(0..)
                .map(|(member, index)| (member, self.layouts.offset(id, index)))
                .collect(),
            Type::Array { element, .. } | Type::RuntimeArray { element } => {
                vec![(element, self.layouts.array_stride(id))]
            }
            _ => return,
        };
        for (part, offset) in offsets {
            if let (Some(kind), Some(offset @ 1..)) = (self.descriptor_alignment(part.into()), offset) {
                self.add_condition(Condition::Aligned(kind, offset.into()));
            }
        }
    }

    fn descriptor_alignment(&self, type_id: Id) -> Option<&'static LimitKind> {
        Some(match self.module.get_type(self.scan.innermost_element(type_id))? {
            Type::Sampler => &max::SAMPLER_ALIGNMENT,
            Type::Image(_) => &max::IMAGE_ALIGNMENT,
            Type::Other(Op::TypeBufferEXT | Op::TypeAccelerationStructureKHR) => &max::BUFFER_ALIGNMENT,
            Type::Other(Op::TypeTensorARM) => &max::TENSOR_ALIGNMENT,
            _ => return None,
        })
    }

    fn variable(&mut self, Variable { id, storage_class, data_type, .. }: Variable) {
        let Some(data_type) = data_type.map(Id::from) else { return };
        self.scan.book_to_variable(id);
        if matches!(storage_class, StorageClass::Input | StorageClass::Output)
            && self.scan.traits(data_type).has(Traits::INT8.with(Traits::ENCODED8))
        {
            self.refuse("None-10980", "An input or output has 8-bit components");
        }
        let element = self.scan.innermost_element(data_type);
        if matches!(self.module.get_type(element), Some(Type::Image(image)) if image.dim == Dim::SubpassData)
            && element != data_type
            && self.module.decoration(id, Decoration::InputAttachmentIndex).is_none()
        {
            self.refuse("OpTypeImage-09644", "An array of input attachments has no InputAttachmentIndex");
        }
    }
}
