//! What each type holds and takes, worked out from its parts in one pass, so that no rule walks a type twice.

use crate::binary::{Id, TypeId};
use crate::grammar::{Decoration, FPEncoding, Op, StorageClass};
use crate::module::{AppliedDecoration, Globals, IdMap, Module, Type, part_words};
use crate::validate::checker::Checker;

bitflags::bitflags! {
    /// What a type is or contains, without following pointers.
    #[derive(Clone, Copy)]
    pub struct Holds: u16 {
        const BOOL = 1;
        /// An integer or a 64-bit float, which cannot be interpolated.
        const DISCRETE = 1 << 1;
        const NARROW = 1 << 2;
        const WIDE = 1 << 3;
        const BFLOAT16 = 1 << 4;
        const FLOAT8 = 1 << 5;
        const ADDRESS = 1 << 6;
        const DESCRIPTOR = 1 << 7;
        const RUNTIME_ARRAY = 1 << 8;
        /// A decoration that gives an explicit layout.
        const LAYOUT = 1 << 9;
        const INVARIANT = 1 << 10;
        /// A part that is an array or a vector whose length is a specialization constant.
        const SPECIALIZED_ARRAY = 1 << 11;
        const SPECIALIZED_VECTOR = 1 << 12;
    }
}

#[derive(Clone, Copy)]
pub struct Summary {
    pub holds: Holds,
    /// The type without the arrays around it.
    pub innermost: TypeId,
    /// How many locations of a stage's interface it takes.
    pub locations: u32,
    /// How many bytes its scalars take without padding.
    pub packed_bytes: u64,
}

pub struct Summaries {
    indexes: IdMap,
    list: Vec<Summary>,
}

impl Summaries {
    pub fn new(check: &Checker) -> Self {
        let module = check.module;
        let mut summaries =
            Self { indexes: module.id_map(), list: Vec::with_capacity(module.globals(Globals::Types).len()) };
        for (id, declared) in module.types().filter(|(id, _)| check.sound(id.0).is_some()) {
            if let Some(summary) = summaries.work_out(check, id, declared) {
                summaries.indexes.insert(id.0, summaries.list.len() as u32);
                summaries.list.push(summary);
            }
        }
        summaries
    }

    /// `None` for a type that has a fault, or a part with one.
    pub fn get(&self, id: impl Into<Id>) -> Option<Summary> {
        Some(self.list[self.indexes.get(id.into())? as usize])
    }

    fn work_out(&self, check: &Checker, id: TypeId, declared: Type) -> Option<Summary> {
        let module = check.module;
        let mut own = Summary { holds: own_holds(declared), innermost: id, locations: 1, packed_bytes: 0 };
        let count = match declared {
            Type::Broken => return None,
            Type::Int { width, .. } | Type::Float { width, .. } => {
                return Some(Summary { packed_bytes: (width / 8).into(), ..own });
            }
            Type::Pointer { .. } => return Some(Summary { packed_bytes: 8, ..own }),
            Type::Vector { count, .. } | Type::Matrix { count, .. } => count,
            Type::Array { length, .. } | Type::VectorId { count: length, .. } => {
                check.integer(length).map_or(1, |length| length.try_into().unwrap_or(u32::MAX))
            }
            Type::RuntimeArray { .. } | Type::Struct { .. } => 1,
            _ => return Some(own),
        };
        own.locations = 0;
        for (&part_id, index) in part_words(module.definition(id)?).iter().zip(0..) {
            // Only a pointer can be used before it is declared.
            let part_type = module.get_type(Id(part_id))?;
            let part = match part_type {
                Type::Pointer { .. } => self.work_out(check, TypeId(Id(part_id)), part_type)?,
                _ => self.get(Id(part_id))?,
            };
            own.holds |= part.holds;
            own.holds |= match part_type {
                Type::Array { length, .. } if check.integer(length).is_none() => Holds::SPECIALIZED_ARRAY,
                Type::VectorId { count, .. } if check.integer(count).is_none() => Holds::SPECIALIZED_VECTOR,
                _ => Holds::empty(),
            };
            own.locations = own.locations.saturating_add(part.locations.saturating_mul(count));
            own.packed_bytes =
                own.packed_bytes.saturating_add(part.packed_bytes.saturating_mul(count.into()));
            if matches!(declared, Type::Array { .. } | Type::RuntimeArray { .. }) {
                own.innermost = part.innermost;
            }
            own.holds.extend(module.member_decorations(id, index).map(decoration_holds));
        }
        if matches!(declared, Type::Vector { .. } | Type::VectorId { .. }) {
            own.locations = if own.holds.contains(Holds::WIDE) && count > 2 { 2 } else { 1 };
        }
        own.holds.extend(module.decorations(id).map(decoration_holds));
        Some(own)
    }
}

fn decoration_holds(applied: AppliedDecoration) -> Holds {
    use Decoration as D;
    match applied.decoration {
        D::Block | D::BufferBlock | D::Offset | D::ArrayStride | D::MatrixStride => Holds::LAYOUT,
        D::Invariant => Holds::INVARIANT,
        _ => Holds::empty(),
    }
}

fn own_holds(declared: Type) -> Holds {
    match declared {
        Type::Bool => Holds::BOOL,
        Type::Int { width: 64, .. } | Type::Float { width: 64, .. } => Holds::DISCRETE | Holds::WIDE,
        Type::Int { width: 32, .. } => Holds::DISCRETE,
        Type::Int { .. } => Holds::DISCRETE | Holds::NARROW,
        Type::Float { encoding: Some(FPEncoding::BFloat16KHR), .. } => Holds::BFLOAT16 | Holds::NARROW,
        Type::Float { width: 8, .. } => Holds::FLOAT8 | Holds::NARROW,
        Type::Float { width: 16, .. } => Holds::NARROW,
        Type::Pointer { storage_class: StorageClass::PhysicalStorageBuffer, .. } => {
            Holds::ADDRESS | Holds::WIDE
        }
        Type::RuntimeArray { .. } => Holds::RUNTIME_ARRAY,
        Type::Image(_) | Type::Sampler | Type::SampledImage { .. } => Holds::DESCRIPTOR,
        Type::Other(Op::TypeAccelerationStructureKHR | Op::TypeTensorARM | Op::TypeBufferEXT) => {
            Holds::DESCRIPTOR
        }
        _ => Holds::empty(),
    }
}

/// The element of an array of either kind.
pub fn array_element(module: &Module, id: TypeId) -> Option<TypeId> {
    match module.get_type(id)? {
        Type::Array { element, .. } | Type::RuntimeArray { element } => Some(element),
        _ => None,
    }
}

/// The indexes and types of a struct's members. Any other type has none.
pub fn members(module: &Module, id: TypeId) -> impl Iterator<Item = (u32, TypeId)> {
    let words = module.definition(id).filter(|found| found.opcode() == Op::TypeStruct).map(part_words);
    (0..).zip(words.unwrap_or_default().iter().map(|&word| TypeId(Id(word))))
}

/// How a member is spoken of: `member 1 (color) of %Light`.
#[cold]
pub fn member_name(check: &Checker, id: TypeId, member: u32) -> String {
    let name = check.module.member_name(id, member).map(|name| format!(" ({name:.80})")).unwrap_or_default();
    format!("member {member}{name} of {}", check.name(id.0))
}
