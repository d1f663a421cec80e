//! The macros that give the generated numbers their names, and unpack them into tables.

/// A table that the compiler works out, so that a look-up is one load. The viewer's first download is
/// smaller without it, and works it out on first use.
macro_rules! unpacked {
    ($(#[$documentation:meta])* $visibility:vis static $name:ident: $type:ty = $make:ident();) => {
        $(#[$documentation])*
        #[cfg(feature = "full")]
        $visibility static $name: $type = $make();
        #[cfg(not(feature = "full"))]
        $visibility static $name: std::sync::LazyLock<Box<$type>> =
            std::sync::LazyLock::new(|| Box::new($make()));
    };
}

/// Names the core operand kinds and the instruction sets.
macro_rules! kinds {
    ($($name:ident = $index:literal,)*) => {
        #[allow(non_upper_case_globals, missing_docs)]
        impl Kind {
            $(pub const $name: Kind = Kind($index);)*
        }
    };
}

/// Declares a kind's values as a newtype, which unlike an enum can hold one that the grammar lacks.
macro_rules! enumerants {
    ($kind:ident: $($name:ident = $value:literal,)*) => {
        #[doc = concat!("A value of `", stringify!($kind), "`, whether the grammar knows it or not.")]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $kind(pub u32);

        #[allow(non_upper_case_globals, missing_docs)]
        impl $kind {
            $(pub const $name: Self = Self($value);)*
        }

        impl $kind {
            /// What the grammar says about this value.
            pub fn entry(self) -> Option<Entry> {
                Kind::$kind.by_value(self.0)
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&Kind::$kind.value_name(self.0))
            }
        }

        impl std::fmt::Debug for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        impl serde::Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&Kind::$kind.value_name(self.0))
            }
        }
    };
}
