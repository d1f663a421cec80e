//! A function's control flow, as it is drawn.

use super::digraph::Digraph;
use super::{EdgeKind, GraphEdge, GraphNode, NodeRole};
use crate::analysis::{Block, ConstructKind};
use crate::binary::{BlockIndex, FunctionIndex, Id, Instruction, views};
use crate::collections::sort_by_key;
use crate::limits;
use crate::module::Module;

/// How many instructions from its end a block keeps, however long it is: they say where it leads.
const TAIL_INSTRUCTIONS: usize = 3;
/// An edge's label lists cases until it is this long.
const LABEL_BYTES: usize = 24;

/// An instruction's block. What comes before the first block, or after the last, counts as in that.
pub(super) fn block_near(module: &Module, instruction: u32) -> Option<&Block> {
    let blocks = &module.control_flow(module.function_holding(instruction)?).blocks;
    let index = blocks.partition_point(|block| block.instructions.end <= instruction);
    blocks.get(index).or(blocks.last())
}

/// The instructions after a label, up to the end of its block, debug information apart.
pub(super) fn body(module: &Module, label: u32) -> impl Iterator<Item = Instruction<'_>> {
    let end = block_near(module, label).map_or(0, |block| block.instructions.end);
    module.instructions_in(label + 1..end).filter(|&found| !module.is_debug_information(found))
}

pub(super) fn describe(module: &Module, node: &mut GraphNode) {
    node.body = body(module, node.instruction).map(Instruction::index).collect();
    node.size = node.body.len() as u32;
    if node.body.len() > limits::BLOCK_INSTRUCTIONS {
        node.body.drain(limits::BLOCK_INSTRUCTIONS - TAIL_INSTRUCTIONS..node.body.len() - TAIL_INSTRUCTIONS);
    }
}

pub(super) fn blocks(module: &Module, function: FunctionIndex) -> Digraph {
    let flow = module.control_flow(function);
    let node = |block: BlockIndex| flow.blocks[block].instructions.start;
    let (mut edges, mut tags) = (Vec::new(), Vec::new());
    for (index, block) in flow.blocks.iter_enumerated() {
        let from = node(index);
        for (label, kind, text) in block.terminator.map_or(Vec::new(), |it| branches(module, module.at(it))) {
            let Some(target) = flow.block_labelled(module, label) else { continue };
            // A search from the entry misses the back edge of a continue target that is never reached.
            let is_back = flow.blocks[target].merge.is_some_and(|merge| merge.continue_target == Some(index));
            edges.push(GraphEdge { label: text, is_back, ..GraphEdge::new(from, node(target), kind) });
        }
        tags.extend((index.0 == 0).then_some((from, NodeRole::Entry, None)));
        tags.extend(flow.structural().successors(index).is_empty().then_some((from, NodeRole::Exit, None)));
        let Some(merge) = block.merge else { continue };
        let role = match merge.kind {
            ConstructKind::Switch => NodeRole::SwitchHeader,
            ConstructKind::Selection => NodeRole::SelectionHeader,
            ConstructKind::Loop | ConstructKind::Continue => NodeRole::LoopHeader,
        };
        tags.push((from, role, None));
        let declared = [
            (merge.block, EdgeKind::Merge, NodeRole::Merge),
            (merge.continue_target, EdgeKind::Continue, NodeRole::Continue),
        ];
        for (target, kind, role) in declared {
            let Some(to) = target.map(node) else { continue };
            edges.extend((from != to).then(|| GraphEdge::new(from, to, kind)));
            tags.push((to, role, Some(block.label)));
        }
    }
    join_parallel(&mut edges);
    let mut graph = Digraph::new(flow.blocks.keys().map(node).collect(), edges);
    for (block, role, header) in tags {
        graph.tag(block, role, header);
    }
    // A kernel declares no loops, but has them all the same.
    for header in graph.mark_from(flow.blocks.first_key().map(node).as_slice()) {
        graph.tag(header, NodeRole::LoopHeader, None);
    }
    graph
}

/// Each label that a terminator branches to, with the kind and the text of that edge.
fn branches(module: &Module, terminator: Instruction) -> Vec<(Id, EdgeKind, String)> {
    if let Some(views::BranchConditional { if_true, if_false, .. }) = terminator.view() {
        vec![(if_true, EdgeKind::True, "true".into()), (if_false, EdgeKind::False, "false".into())]
    } else if let Some(views::Switch { default, .. }) = terminator.view() {
        let cases = module.switch_cases(terminator).map(|(literal, label)| (label, literal.to_assembly()));
        let all = [(default, "default".into())].into_iter().chain(cases);
        all.map(|(label, text)| (label, EdgeKind::Case, text)).collect()
    } else {
        Vec::from_iter(
            terminator.view().map(|views::Branch { target }| (target, EdgeKind::Branch, String::new())),
        )
    }
}

/// Leaves one edge between two blocks. A branch wins over a declaration, and cases share a label.
fn join_parallel(edges: &mut Vec<GraphEdge>) {
    sort_by_key(edges, GraphEdge::key);
    edges.dedup_by(|next, kept| {
        if next.key() != kept.key() {
            return false;
        }
        if kept.is_structural() {
            std::mem::swap(next, kept);
        } else if !kept.label.ends_with('…') && !next.label.is_empty() {
            kept.label += ", ";
            kept.label += if kept.label.len() < LABEL_BYTES { &next.label } else { "…" };
        }
        true
    });
}
