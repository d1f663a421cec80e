//! The types that built-ins have.

use std::fmt;

use crate::binary::TypeId;
use crate::module::{Module, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    Bool,
    Int,
    Float,
}

/// A type of 32-bit scalars.
#[derive(Clone, Copy)]
pub enum Shape {
    Any,
    /// A scalar if the count is 1, and else a vector.
    Of(Scalar, u32),
    /// Four columns of three floats.
    Transform,
    Array(&'static Shape, Option<u32>),
}

impl Shape {
    pub fn fits(self, module: &Module, id: TypeId) -> bool {
        match (self, module.get_type(id)) {
            (Self::Any, _) | (Self::Of(Scalar::Bool, 1), Some(Type::Bool)) => true,
            (Self::Of(Scalar::Int, 1), Some(Type::Int { width: 32, .. })) => true,
            (Self::Of(Scalar::Float, 1), Some(Type::Float { width: 32, .. })) => true,
            (Self::Of(scalar, wanted), Some(Type::Vector { component, count })) => {
                count == wanted && Self::Of(scalar, 1).fits(module, component)
            }
            (Self::Transform, Some(Type::Matrix { column, count: 4 })) => {
                Self::Of(Scalar::Float, 3).fits(module, column)
            }
            (Self::Array(inner, wanted), Some(Type::Array { element, length })) => {
                inner.fits(module, element)
                    && wanted.is_none_or(|wanted| module.fixed_u32(length).is_none_or(|it| it == wanted))
            }
            _ => false,
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Any => f.write_str("anything"),
            Self::Of(Scalar::Bool, _) => f.write_str("bool"),
            Self::Of(Scalar::Int, 1) => f.write_str("int or uint"),
            Self::Of(Scalar::Int, count) => write!(f, "ivec{count} or uvec{count}"),
            Self::Of(Scalar::Float, 1) => f.write_str("float"),
            Self::Of(Scalar::Float, count) => write!(f, "vec{count}"),
            Self::Transform => f.write_str("mat4x3"),
            Self::Array(element, Some(length)) => write!(f, "an array of {length} {element}"),
            Self::Array(element, None) => write!(f, "an array of {element}"),
        }
    }
}
