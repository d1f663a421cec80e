//! The types whose values the scan of function bodies must follow.

use crate::binary::Id;
use crate::grammar::{Op, StorageClass};
use crate::module::{IdMap, Module, Type, part_words};

/// Marks a type whose values lead to a resource: a pointer to one, an image, a sampler.
const LEADS_TO_RESOURCE: u32 = 0;
/// Marks a pointer to local memory that holds such values.
pub(super) const HOLDS_LEADS: u32 = 1;

/// Each such type with its mark.
pub(super) fn leading_types(module: &Module) -> IdMap {
    use StorageClass as S;
    let mut types = module.id_map();
    for (id, found) in module.types() {
        let has_leading_part = || {
            let parts = module.definition(id).map(part_words).unwrap_or_default();
            parts.iter().any(|&part| types.get(Id(part)).is_some())
        };
        let mark = match found {
            Type::Pointer { storage_class: S::Function | S::Private, .. } if has_leading_part() => {
                HOLDS_LEADS
            }
            Type::Pointer { storage_class: S::Function | S::Private | S::PhysicalStorageBuffer, .. } => {
                continue;
            }
            Type::Pointer { storage_class: S::CrossWorkgroup | S::Generic, .. } => continue,
            Type::Pointer { .. } | Type::Image(_) | Type::Sampler | Type::SampledImage { .. } => {
                LEADS_TO_RESOURCE
            }
            Type::Other(Op::TypeAccelerationStructureKHR | Op::TypeTensorARM | Op::TypeBufferEXT) => {
                LEADS_TO_RESOURCE
            }
            Type::Array { .. } | Type::Struct { .. } if has_leading_part() => LEADS_TO_RESOURCE,
            _ => continue,
        };
        types.insert(id.into(), mark);
    }
    types
}
