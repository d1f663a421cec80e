//! Ids, with a type of their own for each role.

use std::fmt;

use serde::Serialize;

/// An id in any role. It prints as `%42`. A damaged module may hold 0, which nothing defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[derive(bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Id(pub u32);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}", self.0)
    }
}

macro_rules! role {
    ($(#[$documentation:meta])* $name:ident) => {
        $(#[$documentation])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
        pub struct $name(pub Id);

        impl From<$name> for Id {
            fn from(id: $name) -> Id {
                id.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

role! {
    /// An id that stands where a type is expected.
    TypeId
}
role! {
    /// An id that stands where a constant is expected.
    ConstantId
}
role! {
    /// An id that stands where a variable is expected.
    VariableId
}
role! {
    /// An id that stands where a function is expected.
    FunctionId
}
