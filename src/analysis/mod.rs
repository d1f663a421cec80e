//! Facts that several features need. Each is worked out when it is first asked for, and then kept.
//!
//! They take any module, however broken, and use no recursion.

mod access;
mod call_graph;
mod constructs;
mod control_flow;
mod dominators;
mod effects;
mod frontiers;
mod graph;
mod pointers;
pub(crate) mod sections;
mod uses;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use access::Access;
pub(crate) use call_graph::{CallKind, RootMask, roots_in};
pub(crate) use constructs::{ConstructIndex, ConstructKind, Constructs};
pub(crate) use control_flow::{Block, ControlFlow, Merge};
pub(crate) use dominators::Dominators;
pub(crate) use graph::Graph;
pub(crate) use pointers::{AccessChain, Derivation, Part, PointerPath};
pub(crate) use uses::UseLists;
