//! Structs for the host program that match a block byte for byte.

mod c;
mod names;
mod plan;
mod rust;
mod shape;

use serde::Deserialize;

use super::{Block, Reflector};
use crate::binary::TypeId;
use crate::grammar::Decoration;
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
        self.host_source(&[id], language)
    }

    /// Like [`Self::host_struct`], but one file for every block of the [report](Self::report), with what
    /// they share declared once.
    ///
    /// # Errors
    /// If the blocks have more members than a report lists, or one takes 2 GiB or more.
    pub fn host_structs(&self, language: HostLanguage) -> Result<String, HostStructError> {
        let reflection = self.reflection();
        let of_descriptors = reflection.descriptors.iter().filter_map(|descriptor| descriptor.block.as_ref());
        let of_push_constants = reflection.push_constants.iter().map(|constant| &constant.block);
        let blocks = of_descriptors.chain(of_push_constants).chain(&reflection.layouts);
        // A block of stage outputs may give offsets to only some members, and is nothing for the host.
        let has_offset = |block: &Block, member| {
            self.member_decoration(block.type_id, member, Decoration::Offset).is_some()
        };
        let whole =
            blocks.filter(|block| (0..block.members.len() as u32).all(|member| has_offset(block, member)));
        self.host_source(&whole.map(|block| block.type_id).collect::<Vec<_>>(), language)
    }

    fn host_source(&self, roots: &[TypeId], language: HostLanguage) -> Result<String, HostStructError> {
        let structs = plan::host_structs(&Reflector::new(self), roots)?;
        Ok(match language {
            HostLanguage::C => c::Source(&structs).to_string(),
            HostLanguage::Rust => rust::Source(&structs).to_string(),
        })
    }
}
