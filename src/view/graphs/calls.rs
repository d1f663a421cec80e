//! The call graph, as it is drawn.

use super::digraph::Digraph;
use super::{EdgeKind, GraphEdge, GraphNode, NodeRole};
use crate::binary::FunctionIndex;
use crate::collections::sort_by_key;
use crate::grammar::Decoration;
use crate::module::Module;

pub(super) fn functions(module: &Module) -> Digraph {
    let node = |function: FunctionIndex| module.function_table()[function].instructions.start;
    let calls = module.call_graph().calls.iter();
    let mut edges: Vec<_> =
        calls.map(|call| GraphEdge::new(node(call.caller), node(call.callee), EdgeKind::Call)).collect();
    sort_by_key(&mut edges, GraphEdge::key);
    let joined = edges.chunk_by(|a, b| a.key() == b.key()).map(|calls| GraphEdge {
        label: if calls.len() > 1 { format!("×{}", calls.len()) } else { String::new() },
        ..calls[0].clone()
    });
    let nodes: Vec<_> = module.function_table().keys().map(node).collect();
    let entries: Vec<_> =
        module.entry_points().filter_map(|entry| module.function_index(entry.function)).map(node).collect();
    // In a library, any function may be called from outside.
    let is_library =
        entries.is_empty() || module.decorations_with(Decoration::LinkageAttributes).next().is_some();
    let roots = if is_library { [&entries[..], &nodes].concat() } else { entries.clone() };

    let mut graph = Digraph::new(nodes, joined.collect());
    graph.mark_from(&roots);
    for entry in entries {
        graph.tag(entry, NodeRole::Entry, None);
    }
    for function in module.functions().iter().filter(|function| function.block_count == 0) {
        graph.tag(function.instructions.start, NodeRole::Imported, None);
    }
    graph
}

pub(super) fn describe(module: &Module, node: &mut GraphNode) {
    if let Some(function) = module.function_holding(node.instruction) {
        let instructions = module.function_instructions(function);
        node.size = instructions.filter(|&found| !module.is_debug_information(found)).count() as u32;
    }
}
