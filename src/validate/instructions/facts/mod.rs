//! What the rules ask of a type, worked out once for each type.

mod known_type;

use bitflags::bitflags;
use rustc_hash::FxHashMap;

pub use known_type::KnownType;

use crate::binary::{Id, Instruction, TypeId};
use crate::grammar::{Class, Decoration, FPEncoding, Op, StorageClass};
use crate::module::{Globals, IdMap, Module, Type, part_words};

bitflags! {
    /// The scalar that a numeric or Boolean type is made of.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Scalars: u8 {
        const BOOL = 1;
        const SIGNED = 2;
        const UNSIGNED = 4;
        const FLOAT = 8;
        const INT = 2 | 4;
    }

    /// How such a type arranges its scalars.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Shapes: u8 {
        const SCALAR = 1;
        const VECTOR = 2;
        const MATRIX = 4;
        const COOPERATIVE_MATRIX = 8;
    }

    /// What a type is or contains, without following pointers.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Contents: u16 {
        const MATRIX = 1;
        const COOPERATIVE_MATRIX = 1 << 1;
        const VECTOR_ID = 1 << 2;
        const RUNTIME_ARRAY = 1 << 3;
        /// A struct decorated `Block` or `BufferBlock`.
        const BLOCK = 1 << 4;
        /// bfloat16 or an 8-bit float.
        const ENCODED_FLOAT = 1 << 5;
        /// A type for which `OpConstantNull` has no value.
        const NO_NULL = 1 << 6;

        const IMAGE_OR_SAMPLER = 1 << 7;
        const SAMPLED_IMAGE = 1 << 8;
        /// Those, an acceleration structure, a tensor or a buffer.
        const DESCRIPTOR = 1 << 9;
        /// Any other opaque type.
        const OTHER_OPAQUE = 1 << 10;

        /// A pointer outside `PhysicalStorageBuffer`.
        const POINTER = 1 << 11;
        const WORKGROUP_POINTER = 1 << 12;
        /// A pointer in a storage class that has no variable pointers.
        const FIXED_POINTER = 1 << 13;
    }
}

#[derive(Clone, Copy)]
pub struct TypeFacts {
    pub id: TypeId,
    pub opcode: Op,
    pub scalar: Scalars,
    pub shape: Shapes,
    pub contents: Contents,
    /// Of the scalar, in bits.
    pub width: u32,
    pub encoding: Option<FPEncoding>,
    /// Components, columns, elements or members. `None` if specialization or run time decides.
    pub count: Option<u32>,
    pub storage_class: Option<StorageClass>,
    /// Decorated `Block` or `BufferBlock`.
    pub is_block: bool,
    pub is_buffer_block: bool,
    pub has_array_stride: bool,
    pub has_built_in_members: bool,
    /// The size of the widest scalar in it, in bytes.
    pub largest_scalar: u32,
    /// The first type that differs from it only in the decorations of its arrays and structs.
    pub logical_form: TypeId,
    /// The type of its scalars, or else itself.
    component: TypeId,
    /// The component, column, element, pointee or image.
    element: Option<TypeId>,
}

pub struct TypeTable {
    indexes: IdMap,
    facts: Vec<TypeFacts>,
}

impl TypeTable {
    pub fn new(module: &Module) -> Self {
        let mut table = Self {
            indexes: module.id_map(),
            facts: Vec::with_capacity(module.globals(Globals::Types).len()),
        };
        let mut logical_forms = FxHashMap::default();
        for (id, declared) in module.types().filter(|(_, declared)| *declared != Type::Broken) {
            let Some(definition) = module.definition(id) else { continue };
            let mut facts = table.work_out(module, id, declared, definition);
            if matches!(declared, Type::Array { .. } | Type::Struct { .. }) {
                let form = |&word| table.get(Id(word)).map_or(Id(word), |part| part.logical_form.0);
                let parts: Vec<_> = parameters(definition).iter().map(form).collect();
                facts.logical_form = *logical_forms.entry((facts.opcode, parts)).or_insert(id);
            }
            table.indexes.insert(id.0, table.facts.len() as u32);
            table.facts.push(facts);
        }
        table
    }

    #[inline(always)]
    fn get(&self, id: Id) -> Option<&TypeFacts> {
        self.facts.get(self.indexes.get(id)? as usize)
    }

    /// The value of an integer `OpConstant` or `OpConstantNull`, with no bits beyond its width.
    #[inline]
    pub fn integer(&self, constant: Instruction) -> Option<u64> {
        let (type_id, bits) = match (constant.opcode(), constant.operand_words()) {
            (Op::Constant, &[type_id, _, low]) => (type_id, low.into()),
            (Op::Constant, &[type_id, _, low, high]) => (type_id, u64::from(high) << 32 | u64::from(low)),
            (Op::ConstantNull, &[type_id, _]) => (type_id, 0),
            _ => return None,
        };
        let width = self.get(Id(type_id)).filter(|facts| facts.opcode == Op::TypeInt)?.width;
        Some(bits & u64::MAX >> (64 - width.clamp(1, 64)))
    }

    fn work_out(&self, module: &Module, id: TypeId, declared: Type, definition: Instruction) -> TypeFacts {
        let (opcode, parts) = (definition.opcode(), part_words(definition));
        let has = |decoration| module.decoration(id, decoration).is_some();
        let mut facts = TypeFacts {
            id,
            opcode,
            scalar: Scalars::empty(),
            shape: Shapes::empty(),
            contents: own_contents(declared),
            width: 0,
            encoding: None,
            count: None,
            storage_class: None,
            is_block: false,
            is_buffer_block: false,
            has_array_stride: has(Decoration::ArrayStride),
            has_built_in_members: false,
            largest_scalar: 0,
            logical_form: id,
            component: id,
            element: parts.first().filter(|_| opcode != Op::TypeStruct).map(|&part| TypeId(Id(part))),
        };
        let length = |id: Id| u32::try_from(self.integer(module.definition(id)?)?).ok();
        (facts.shape, facts.count) = match declared {
            Type::Bool | Type::Int { .. } | Type::Float { .. } => (Shapes::SCALAR, Some(1)),
            Type::Vector { count, .. } => (Shapes::VECTOR, Some(count)),
            Type::VectorId { count, .. } => (Shapes::VECTOR, length(count.0)),
            Type::Matrix { count, .. } => (Shapes::MATRIX, Some(count)),
            Type::Array { length: count, .. } => (Shapes::empty(), length(count.0)),
            Type::Struct { .. } => (Shapes::empty(), Some(parts.len() as u32)),
            Type::Other(Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV) => {
                (Shapes::COOPERATIVE_MATRIX, None)
            }
            _ => (Shapes::empty(), None),
        };
        match declared {
            Type::Bool => facts.scalar = Scalars::BOOL,
            Type::Int { width, signed: true } => (facts.scalar, facts.width) = (Scalars::SIGNED, width),
            Type::Int { width, .. } => (facts.scalar, facts.width) = (Scalars::UNSIGNED, width),
            Type::Float { width, encoding } => {
                (facts.scalar, facts.width, facts.encoding) = (Scalars::FLOAT, width, encoding);
            }
            Type::Pointer { storage_class, .. } => facts.storage_class = Some(storage_class),
            Type::Struct { .. } => {
                facts.is_buffer_block = has(Decoration::BufferBlock);
                facts.is_block = facts.is_buffer_block || has(Decoration::Block);
                facts.contents.set(Contents::BLOCK, facts.is_block);
                facts.has_built_in_members = module.member_decoration(id, 0, Decoration::BuiltIn).is_some();
            }
            _ => {}
        }
        facts.largest_scalar = if facts.storage_class.is_some() { 8 } else { facts.width / 8 };
        let holds_parts = !facts.shape.is_empty()
            || matches!(declared, Type::Array { .. } | Type::RuntimeArray { .. } | Type::Struct { .. });
        for &part in parts.iter().filter(|_| holds_parts) {
            // Only a pointer is used before its declaration.
            let Some(part) = self.get(Id(part)) else {
                facts.contents |= module.get_type(Id(part)).map_or(Contents::empty(), own_contents);
                facts.largest_scalar = facts.largest_scalar.max(8);
                continue;
            };
            facts.contents |= part.contents;
            facts.largest_scalar = facts.largest_scalar.max(part.largest_scalar);
            if !facts.shape.is_empty() {
                (facts.scalar, facts.width) = (part.scalar, part.width);
                (facts.encoding, facts.component) = (part.encoding, part.component);
            }
        }
        facts
    }
}

fn own_contents(declared: Type) -> Contents {
    match declared {
        Type::Float { encoding: Some(_), .. } => Contents::ENCODED_FLOAT,
        Type::Matrix { .. } => Contents::MATRIX,
        Type::VectorId { .. } => Contents::VECTOR_ID,
        Type::RuntimeArray { .. } => Contents::RUNTIME_ARRAY | Contents::NO_NULL,
        Type::Pointer { storage_class: StorageClass::PhysicalStorageBuffer, .. } => Contents::NO_NULL,
        Type::Pointer { storage_class: StorageClass::StorageBuffer, .. } => Contents::POINTER,
        Type::Pointer { storage_class: StorageClass::Workgroup, .. } => {
            Contents::POINTER | Contents::WORKGROUP_POINTER
        }
        Type::Pointer { .. } => Contents::POINTER | Contents::FIXED_POINTER,
        Type::Void | Type::Function { .. } => Contents::NO_NULL,
        Type::Image(_) | Type::Sampler => {
            Contents::IMAGE_OR_SAMPLER | Contents::DESCRIPTOR | Contents::NO_NULL
        }
        Type::SampledImage { .. } => Contents::SAMPLED_IMAGE | Contents::DESCRIPTOR | Contents::NO_NULL,
        Type::Other(Op::TypeAccelerationStructureKHR | Op::TypeBufferEXT) => {
            Contents::DESCRIPTOR | Contents::NO_NULL
        }
        Type::Other(Op::TypeTensorARM) => Contents::DESCRIPTOR,
        Type::Other(Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV) => {
            Contents::COOPERATIVE_MATRIX
        }
        Type::Other(Op::TypeEvent | Op::TypeDeviceEvent | Op::TypeReserveId | Op::TypeQueue) => {
            Contents::OTHER_OPAQUE
        }
        Type::Other(Op::TypeTensorLayoutNV | Op::TypeTensorViewNV) => Contents::NO_NULL,
        Type::Other(_) => Contents::OTHER_OPAQUE | Contents::NO_NULL,
        _ => Contents::empty(),
    }
}

impl TypeFacts {
    /// Whether it has this many components or elements, or specialization may give it as many.
    pub fn may_have(&self, count: u32) -> bool {
        self.count.is_none_or(|own| own == count)
    }

    pub fn is_pointer(&self) -> bool {
        self.storage_class.is_some()
    }

    pub fn is_array(&self) -> bool {
        matches!(self.opcode, Op::TypeArray | Op::TypeRuntimeArray)
    }

    pub fn is_composite(&self) -> bool {
        self.shape.intersects(!Shapes::SCALAR) || self.is_array() || self.opcode == Op::TypeStruct
    }

    /// The number of bits of a scalar or vector.
    pub fn bit_count(&self) -> Option<u64> {
        Some(u64::from(self.width) * u64::from(self.count?))
    }
}

/// The words of a type's declaration after the result id.
pub fn parameters(declaration: Instruction<'_>) -> &[u32] {
    if let [_result, parameters @ ..] = declaration.operand_words() { parameters } else { &[] }
}

pub fn declares_type(opcode: Op) -> bool {
    opcode.class() == Class::TypeDeclaration || opcode == Op::TypeNodePayloadArrayAMDX
}
