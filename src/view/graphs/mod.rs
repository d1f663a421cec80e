//! Graphs of control flow, data flow and calls, cut down to what can be drawn.
//!
//! A node is the index of an instruction: for a block its `OpLabel`, for a function its `OpFunction`.

mod calls;
mod control;
mod data;
mod digraph;
mod memory;
mod neighbourhood;

#[cfg(test)]
mod tests;

use serde::Serialize;

use crate::binary::{Id, Instruction};
use crate::module::Module;
pub(crate) use neighbourhood::Extent;

/// What a graph's nodes and edges stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum GraphKind {
    /// The blocks of a function.
    Control,
    /// What an instruction's operands come from, and what its result goes into.
    Data,
    /// The functions of the module.
    Calls,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Graph {
    /// In file order.
    nodes: Vec<GraphNode>,
    edges: Vec<GraphEdge>,
    /// The number of nodes in the whole graph. Data flow is only followed as far as it is shown.
    node_count: Option<u32>,
    /// Whether it has as many nodes as a graph may have.
    is_full: bool,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct GraphNode {
    instruction: u32,
    id: Option<Id>,
    tags: Vec<NodeTag>,
    /// The instructions in the block or function, debug information apart.
    size: u32,
    /// Of a block, its instructions. If there are fewer than `size`, those before the last few are missing.
    body: Vec<u32>,
    /// The edges into and out of it that are not shown.
    hidden_edges: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct NodeTag {
    role: NodeRole,
    /// For a merge block or continue target, the header that declares it.
    header: Option<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum NodeRole {
    /// The first block of a function, or a function that is an entry point.
    Entry,
    /// A block that has no successor.
    Exit,
    LoopHeader,
    SelectionHeader,
    SwitchHeader,
    Merge,
    Continue,
    Unreachable,
    /// A function that has no body.
    Imported,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct GraphEdge {
    from: u32,
    to: u32,
    kind: EdgeKind,
    /// The cases that take it, or the number of calls if there are several.
    label: String,
    /// Whether it closes a cycle: a loop, a recursion, or a variable that is both read and written.
    is_back: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum EdgeKind {
    Branch,
    True,
    False,
    Case,
    Call,
    /// A result that is used as an operand.
    Value,
    /// From a store to a load that can read what it wrote, or to the global variable that it changes.
    Memory,
    /// From a header to its merge block. Control does not pass along it.
    Merge,
    /// From a loop header to its continue target. Control does not pass along it.
    Continue,
}

impl GraphEdge {
    fn new(from: u32, to: u32, kind: EdgeKind) -> Self {
        Self { from, to, kind, label: String::new(), is_back: false }
    }

    fn is_structural(&self) -> bool {
        matches!(self.kind, EdgeKind::Merge | EdgeKind::Continue)
    }

    fn end(&self, direction: Direction) -> u32 {
        match direction {
            Direction::Backward => self.from,
            Direction::Forward => self.to,
        }
    }

    /// Orders by source and then by target.
    fn key(&self) -> u64 {
        u64::from(self.from) << 32 | u64::from(self.to)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    Backward,
    Forward,
}

/// The node that stands for an instruction, if this kind of graph has one.
pub(crate) fn node_of(module: &Module, kind: GraphKind, instruction: u32) -> Option<u32> {
    match kind {
        GraphKind::Control => Some(control::block_near(module, instruction)?.instructions.start),
        GraphKind::Data => data::subject(module, module.instruction(instruction)?),
        GraphKind::Calls => {
            Some(module.function_table()[module.function_holding(instruction)?].instructions.start)
        }
    }
}

/// All of a small graph, or the part of a large one that is around the node of `instruction`.
pub(crate) fn graph(module: &Module, kind: GraphKind, instruction: u32, extent: Extent) -> Option<Graph> {
    let focus = node_of(module, kind, instruction)?;
    let mut graph = match kind {
        GraphKind::Control => control::blocks(module, module.function_holding(focus)?).around(focus, extent),
        GraphKind::Calls => calls::functions(module).around(focus, extent),
        _ => data::around(module, focus, extent),
    };
    for node in &mut graph.nodes {
        node.id = module.instruction(node.instruction).and_then(Instruction::result_id);
        match kind {
            GraphKind::Control => control::describe(module, node),
            GraphKind::Calls => calls::describe(module, node),
            _ => {}
        }
    }
    Some(graph)
}
