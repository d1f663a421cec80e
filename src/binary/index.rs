//! Indexes into a module's lists, with a type for each list.

/// Declares an index, which `TiVec` and `TiSlice` take.
macro_rules! index_type {
    ($(#[$documentation:meta])* $name:ident) => {
        $(#[$documentation])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        pub(crate) struct $name(pub u32);

        impl From<usize> for $name {
            #[inline(always)]
            fn from(index: usize) -> Self {
                Self(index as u32)
            }
        }

        impl From<$name> for usize {
            #[inline(always)]
            fn from(index: $name) -> usize {
                index.0 as usize
            }
        }
    };
}
pub(crate) use index_type;

index_type! {
    /// An instruction that its module is known to have. A number from outside stays a `u32` until it is looked up.
    InstructionIndex
}
index_type! {
    /// A function among those of its module, in file order.
    FunctionIndex
}
index_type! {
    /// A block among those of its function, in file order.
    BlockIndex
}
