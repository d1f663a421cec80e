//! Which function calls which.

use super::digraph::Digraph;
use super::{EdgeKind, GraphEdge, GraphNode, NodeRole, defined_by, function_holding};
use crate::collections::sort_by_key;
use crate::grammar::{Class, Decoration, Op};
use crate::module::{Function, Module};

pub(super) fn functions(module: &Module) -> Digraph {
    let nodes: Vec<_> = module.functions().iter().map(|function| function.instructions.start).collect();
    let edges = module.functions().iter().flat_map(|function| calls_from(module, function)).collect();
    let entries =
        module.entry_points().filter_map(|entry| defined_by(module, entry.function.into(), Op::Function));
    let entries: Vec<_> = entries.collect();
    // In a library, any function may be called from outside.
    let is_library = entries.is_empty()
        || module.all_decorations().any(|applied| applied.decoration == Decoration::LinkageAttributes);
    let roots = if is_library { [&entries[..], &nodes].concat() } else { entries.clone() };

    let mut graph = Digraph::new(nodes, edges);
    graph.search_from(&roots);
    for entry in entries {
        graph.tag(entry, NodeRole::Entry, None);
    }
    for function in module.functions().iter().filter(|function| function.block_count == 0) {
        graph.tag(function.instructions.start, NodeRole::Imported, None);
    }
    graph
}

pub(super) fn describe(module: &Module, node: &mut GraphNode) {
    if let Some(function) = function_holding(module, node.instruction) {
        let instructions = module.instructions_in(function.instructions.clone());
        node.size = instructions.filter(|&found| !module.is_debug_information(found)).count() as u32;
    }
}

fn calls_from(module: &Module, caller: &Function) -> Vec<GraphEdge> {
    let mut callees = Vec::new();
    for instruction in
        module.instructions_in(caller.instructions.clone()).filter(|found| may_call(found.opcode()))
    {
        module.for_each_used_id(instruction, &mut |id| callees.extend(defined_by(module, id, Op::Function)));
    }
    sort_by_key(&mut callees, |&callee| callee.into());
    let edge = |calls: &[u32]| GraphEdge {
        label: if calls.len() > 1 { format!("×{}", calls.len()) } else { String::new() },
        ..GraphEdge::new(caller.instructions.start, calls[0], EdgeKind::Call)
    };
    callees.chunk_by(|a, b| a == b).map(edge).collect()
}

/// Kernels that are enqueued and the callbacks of cooperative matrices count as called.
fn may_call(opcode: Op) -> bool {
    matches!(opcode.class(), Class::Function | Class::DeviceSideEnqueue | Class::Reserved)
        || matches!(opcode, Op::CooperativeMatrixReduceNV | Op::CooperativeMatrixLoadTensorNV)
}
