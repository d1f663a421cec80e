//! What declaring a type demands, and what later rules need to know about it.

use crate::binary::views;
use crate::binary::{Id, Instruction};
use crate::grammar::{Capability, FPEncoding, Op, Scope, StorageClass};
use crate::module::{Type, part_words};
use crate::requirements::demand::{Strength, Subject};
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::registry::Member;

/// A set of facts about a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::requirements) struct Traits(u32);

impl Traits {
    pub const NONE: Self = Self(0);

    // These say what the type is or holds, but not what it points to.
    pub const INT8: Self = Self(1);
    pub const INT16: Self = Self(1 << 1);
    pub const FLOAT16: Self = Self(1 << 2);
    /// A float that is not IEEE 754's, and so has a capability of its own.
    pub const ENCODED8: Self = Self(1 << 3);
    pub const ENCODED16: Self = Self(1 << 4);
    pub const NARROW: Self = Self((1 << 5) - 1);

    // These say what the type is.
    /// A pointer that only variable pointers let a module compute.
    pub const POINTER: Self = Self(1 << 5);
    pub const NOT_SCALAR: Self = Self(1 << 6);
    /// A pointer to an array of descriptors.
    pub const DESCRIPTOR_ARRAY: Self = Self(1 << 7);

    /// Whether it has any of these.
    #[inline(always)]
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// Values share the table of types, in bits that types leave free.
const VALUE_SHIFT: u32 = 16;

const LONG_VECTORS: &[Capability] =
    &[Capability::Vector16, Capability::LongVectorEXT, Capability::VectorAnyINTEL];
const INT4: &[Capability] = &[Capability::Int4TypeINTEL, Capability::ArbitraryPrecisionIntegersALTERA];

impl<'m> Scan<'m> {
    #[inline(always)]
    pub(in crate::requirements) fn traits(&self, type_id: Id) -> Traits {
        Traits(self.id_traits.get(type_id).unwrap_or(0))
    }

    /// The narrow types that a value holds, if it has been defined by now.
    #[inline(always)]
    pub(super) fn value_traits(&self, value: Id) -> Traits {
        Traits(self.traits(value).0 >> VALUE_SHIFT)
    }

    pub(super) fn set_value_traits(&mut self, value: Id, traits: Traits) {
        self.id_traits.insert(value, traits.0 << VALUE_SHIFT);
    }

    /// A type without the arrays around it.
    pub(in crate::requirements) fn innermost_element(&self, type_id: Id) -> Id {
        self.innermost_elements.get(type_id).map_or(type_id, Id)
    }

    pub(super) fn type_declaration(&mut self, instruction: Instruction<'m>) {
        let Some(id) = instruction.result_id() else { return };
        let traits = match self.module.get_type(id) {
            Some(Type::Int { width, .. }) => self.integer_type(width),
            Some(Type::Float { width, encoding }) => self.float_type(width, encoding),
            Some(Type::Pointer { storage_class, pointee }) => {
                self.pointer_type(storage_class, pointee.map(Id::from))
            }
            Some(Type::Void | Type::Bool | Type::Function { .. } | Type::Broken) | None => Traits::NONE,
            Some(composite) => {
                if let Type::Array { element, .. } | Type::RuntimeArray { element } = composite {
                    self.innermost_elements.insert(id, self.innermost_element(element.into()).0);
                }
                self.composite_type(instruction, composite);
                let parts = part_words(instruction).iter().map(|&part| self.traits(Id(part)));
                parts.fold(Traits::NOT_SCALAR, |all, part| all.with(part.only(Traits::NARROW)))
            }
        };
        self.id_traits.insert(id, traits.0);
        self.any_traits = self.any_traits.with(traits);
    }

    fn integer_type(&mut self, width: u32) -> Traits {
        match width {
            4 => self.demand(Strength::Firm, Subject::AnyCapability(INT4), "a 4-bit integer type"),
            8 => return self.narrow_type(Traits::INT8),
            16 => return self.narrow_type(Traits::INT16),
            32 => {}
            64 => self.require(Capability::Int64, "a 64-bit integer type"),
            _ => {
                self.require(Capability::ArbitraryPrecisionIntegersALTERA, "an integer type of an odd width")
            }
        }
        Traits::NONE
    }

    fn float_type(&mut self, width: u32, encoding: Option<FPEncoding>) -> Traits {
        match (width, encoding) {
            (16, None) => return self.narrow_type(Traits::FLOAT16),
            (64, None) => self.require(Capability::Float64, "a 64-bit float type"),
            (16, Some(_)) => return Traits::ENCODED16,
            (8, Some(_)) => return Traits::ENCODED8,
            _ => {}
        }
        Traits::NONE
    }

    fn pointer_type(&mut self, storage_class: StorageClass, pointee: Option<Id>) -> Traits {
        // Such memory has no variable, at which the other storage classes are checked.
        if let (StorageClass::PhysicalStorageBuffer, Some(pointee)) = (storage_class, pointee) {
            self.narrow_storage(storage_class, pointee);
            self.add_placement(storage_class, pointee);
        }
        let is_variable = matches!(storage_class, StorageClass::StorageBuffer | StorageClass::Workgroup);
        let traits = if is_variable && self.has_logical_pointers { Traits::POINTER } else { Traits::NONE };
        match pointee.and_then(|pointee| self.indexing_capabilities(storage_class, pointee)) {
            Some(_) => traits.with(Traits::DESCRIPTOR_ARRAY),
            None => traits,
        }
    }

    fn composite_type(&mut self, instruction: Instruction, composite: Type) {
        match composite {
            Type::Vector { count: 2..=4, .. } => {}
            Type::Vector { count: 8 | 16, .. } => {
                self.demand(Strength::Firm, Subject::AnyCapability(LONG_VECTORS), "a vector of 8 or 16");
            }
            Type::Vector { .. } => {
                self.demand(Strength::Firm, Subject::AnyCapability(&LONG_VECTORS[1..]), "a long vector");
            }
            Type::Image(image) => self.image_type(image),
            Type::Other(Op::TypeCooperativeMatrixKHR) => self.cooperative_matrix_type(instruction),
            // VK_NV_ray_tracing has its own acceleration structures, and no feature for them.
            Type::Other(Op::TypeAccelerationStructureKHR) if !self.declared.has(Capability::RayTracingNV) => {
                self.require_member(Member::accelerationStructure, "an acceleration structure");
            }
            _ => {}
        }
    }

    fn cooperative_matrix_type(&mut self, instruction: Instruction) {
        let cause = "a cooperative matrix of this component type";
        let Some(views::TypeCooperativeMatrix { component, scope, .. }) = instruction.view() else { return };
        match self.module.get_type(component) {
            Some(Type::Float { encoding: Some(FPEncoding::BFloat16KHR), .. }) => {
                self.require(Capability::BFloat16CooperativeMatrixKHR, cause);
            }
            Some(Type::Float { width: 8, .. }) => self.require(Capability::Float8CooperativeMatrixEXT, cause),
            Some(Type::Int { width: 4, .. }) => {
                self.demand_capability(Strength::Unenforced, Capability::Int4CooperativeMatrixINTEL, cause);
            }
            _ => {}
        }
        // 10164
        if self.fixed_value(scope.into()) == Some(Scope::Workgroup.0) {
            self.require_member(
                Member::cooperativeMatrixWorkgroupScope,
                "a cooperative matrix of a workgroup",
            );
        }
    }
}
