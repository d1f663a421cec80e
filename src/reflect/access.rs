//! What an entry point does with a variable.

use serde::Serialize;

use crate::analysis::Access;
use crate::binary::VariableId;

/// A variable that an entry point names somewhere in its call graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct VariableUse {
    /// The variable.
    pub id: VariableId,
    /// All that is done with it or any part of it.
    pub access: Access,
    /// The members of its struct that are used, by rising index.
    pub members: Vec<MemberUse>,
}

/// A member of a block that an entry point uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct MemberUse {
    /// The member's index in its struct.
    pub index: u32,
    /// All that is done with it.
    pub access: Access,
}
