//! Structs for the host program that match a block byte for byte.

mod c;
mod names;
mod plan;
mod rust;
mod shape;

use serde::Deserialize;

use super::Reflector;
use crate::binary::TypeId;
use crate::module::Module;

/// A language in which [`Module::host_struct`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum HostLanguage {
    /// C11.
    C,
    /// Rust 1.77 or later.
    Rust,
}

/// Why there is no host struct for a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HostStructError {
    /// The type has no layout that a host could rely on.
    #[error("{0} is not a struct whose members have offsets")]
    NoLayout(TypeId),
    /// The struct is larger than compilers accept, or has more members than a report lists.
    #[error("{0} is too large for a host struct: it takes 2 GiB or more, or holds too many members")]
    TooLarge(TypeId),
}

impl Module {
    /// Source code that declares a struct and all that it holds or points to, with explicit padding
    /// and compile-time assertions of each offset and size. It follows [`Module::specialize`].
    ///
    /// # Errors
    /// If the type is no struct with offsets, or takes 2 GiB or more.
    pub fn host_struct(&self, id: TypeId, language: HostLanguage) -> Result<String, HostStructError> {
        let structs = plan::host_structs(&Reflector::new(self), id)?;
        Ok(match language {
            HostLanguage::C => c::Source(&structs).to_string(),
            HostLanguage::Rust => rust::Source(&structs).to_string(),
        })
    }
}
