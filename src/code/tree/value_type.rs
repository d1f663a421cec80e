//! The type of an expression.

use crate::binary::TypeId;
use crate::module::{Module, Type};
use crate::number::{FloatFormat, NumberFormat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::code) enum Scalar {
    Bool,
    Number(NumberFormat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::code) enum Sign {
    Signed,
    Unsigned,
}

/// Scalars and vectors have no id here: a signed operation may need an `ivec3` that the module lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::code) enum ValueType {
    #[default]
    Unknown,
    /// A scalar, or a vector of this many.
    Numeric(Scalar, u32),
    Declared(TypeId),
}

impl ValueType {
    pub const BOOL: Self = Self::Numeric(Scalar::Bool, 1);
    pub const INT: Self = Self::number(NumberFormat::Signed(32));
    pub const UINT: Self = Self::number(NumberFormat::Unsigned(32));
    pub const UINT64: Self = Self::number(NumberFormat::Unsigned(64));
    pub const FLOAT: Self = Self::number(NumberFormat::Float(FloatFormat::Single));

    pub const fn number(format: NumberFormat) -> Self {
        Self::Numeric(Scalar::Number(format), 1)
    }

    pub fn of(module: &Module, id: TypeId) -> Self {
        let scalar = |found: Type| match found {
            Type::Bool => Some(Scalar::Bool),
            _ => found.number_format().map(Scalar::Number),
        };
        let numeric = module.get_type(id).and_then(|found| match found {
            Type::Vector { component, count } => {
                Some(Self::Numeric(scalar(module.get_type(component)?)?, count))
            }
            _ => Some(Self::Numeric(scalar(found)?, 1)),
        });
        numeric.unwrap_or(Self::Declared(id))
    }

    /// What the module says of a type that is no scalar or vector.
    pub fn declaration(self, module: &Module) -> Option<Type<'_>> {
        module.get_type(self.id()?)
    }

    pub fn id(self) -> Option<TypeId> {
        if let Self::Declared(id) = self { Some(id) } else { None }
    }

    pub fn scalar(self) -> Option<Scalar> {
        if let Self::Numeric(scalar, _) = self { Some(scalar) } else { None }
    }

    pub fn format(self) -> Option<NumberFormat> {
        if let Self::Numeric(Scalar::Number(format), _) = self { Some(format) } else { None }
    }

    /// The number of components, which is 0 for what is no scalar or vector.
    pub fn count(self) -> u32 {
        if let Self::Numeric(_, count) = self { count } else { 0 }
    }

    pub fn is_vector(self) -> bool {
        self.count() > 1
    }

    pub fn is_float(self) -> bool {
        matches!(self.format(), Some(NumberFormat::Float(_)))
    }

    pub fn sign(self) -> Option<Sign> {
        match self.format()? {
            NumberFormat::Signed(_) => Some(Sign::Signed),
            NumberFormat::Unsigned(_) => Some(Sign::Unsigned),
            NumberFormat::Float(_) => None,
        }
    }

    pub fn with_count(self, count: u32) -> Self {
        self.scalar().map_or(self, |scalar| Self::Numeric(scalar, count))
    }

    /// The integer type of this sign whose components are as wide and as many.
    pub fn to_integer(self, sign: Sign) -> Self {
        let format = if sign == Sign::Signed { NumberFormat::Signed } else { NumberFormat::Unsigned };
        self.format().map_or(self, |own| Self::number(format(own.width())).with_count(self.count()))
    }

    /// Changes integer types only.
    pub fn with_sign(self, sign: Sign) -> Self {
        if self.sign().is_some() { self.to_integer(sign) } else { self }
    }

    /// Whether both are integer types that differ in nothing but their sign, if at all.
    pub fn has_bits_of(self, other: Self) -> bool {
        self.sign().is_some() && self.with_sign(Sign::Signed) == other.with_sign(Sign::Signed)
    }
}
