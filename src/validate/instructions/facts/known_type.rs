//! A type together with the way to its parts and its name.

use std::fmt;
use std::ops::Deref;

use super::{Shapes, TypeFacts, parameters};
use crate::binary::Id;
use crate::grammar::{Capability, Op};
use crate::module::{ImageType, Type};
use crate::validate::checker::Checker;

/// A type that has no fault. It prints as its name, which is only worked out then.
#[derive(Clone, Copy)]
pub struct KnownType<'c> {
    facts: &'c TypeFacts,
    check: &'c Checker<'c>,
}

impl<'c> Checker<'c> {
    #[inline(always)]
    pub fn known_type(&'c self, id: impl Into<Id>) -> Option<KnownType<'c>> {
        let id = id.into();
        let facts = self.types.get(id)?;
        (!self.has_faults.get() || self.sound(id).is_some()).then_some(KnownType { facts, check: self })
    }
}

impl<'c> KnownType<'c> {
    /// The component of a vector, the column of a matrix, the element of an array, or a pointee.
    pub fn element(self) -> Option<Self> {
        self.check.known_type(self.element?)
    }

    /// The type of its scalars.
    pub fn component(self) -> Self {
        self.check.known_type(self.component).unwrap_or(self)
    }

    /// The words of its declaration after the result id.
    pub fn parameters(self) -> &'c [u32] {
        self.check.module.definition(self.id).map_or(&[], parameters)
    }

    /// The type of a struct's member, or of any element of another composite.
    pub fn part(self, index: u32) -> Option<Self> {
        match self.opcode {
            Op::TypeStruct => self.check.known_type(Id(*self.parameters().get(index as usize)?)),
            _ => self.element(),
        }
    }

    /// The image type that this is, or that a sampled image has.
    pub fn image(self) -> Option<ImageType> {
        let image = if self.opcode == Op::TypeSampledImage { self.element()? } else { self };
        if let Type::Image(image) = self.check.module.get_type(image.id)? { Some(image) } else { None }
    }

    /// What is left of it without its arrays.
    pub fn without_arrays(self) -> Self {
        let inner = |outer: &Self| outer.element().filter(|_| outer.is_array());
        std::iter::successors(Some(self), inner).last().unwrap_or(self)
    }

    /// Whether two types have as many components, as far as that is known before specialization.
    pub fn is_sized_like(self, other: Self) -> bool {
        if (self.shape | other.shape).contains(Shapes::COOPERATIVE_MATRIX) {
            let mut pairs = self.parameters().iter().zip(other.parameters()).skip(1);
            return self.opcode == other.opcode
                && pairs.all(|(&a, &b)| self.check.may_be_equal(Id(a), Id(b)));
        }
        let is_mixed = (self.opcode == Op::TypeVectorIdEXT) != (other.opcode == Op::TypeVectorIdEXT);
        (!is_mixed || self.check.has(Capability::LongVectorEXT))
            && other.count.is_none_or(|count| self.may_have(count))
    }
}

impl Deref for KnownType<'_> {
    type Target = TypeFacts;

    #[inline(always)]
    fn deref(&self) -> &TypeFacts {
        self.facts
    }
}

impl PartialEq for KnownType<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Display for KnownType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.check.type_name(self.id))
    }
}
