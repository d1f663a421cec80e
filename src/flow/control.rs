//! A function's blocks, the branches between them, and the structure that it declares.

use super::digraph::Digraph;
use super::{Direction, EdgeKind, GraphEdge, GraphNode, NodeRole, defined_by, function_holding};
use crate::binary::{Id, Instruction, OperandValue};
use crate::collections::sort_by_key;
use crate::grammar::Op;
use crate::limits;
use crate::module::{Function, Module};

/// How many instructions from its end a block keeps, however long it is: they say where it leads.
const TAIL_INSTRUCTIONS: usize = 3;
/// An edge's label lists cases until it is this long.
const LABEL_BYTES: usize = 24;

/// The `OpLabel` of an instruction's block. What comes before the first block counts as in it.
pub(super) fn block_holding(module: &Module, instruction: u32) -> Option<u32> {
    let range = &function_holding(module, instruction)?.instructions;
    let earlier = module.instructions_in(range.start..instruction + 1).rev();
    let mut nearest_first = earlier.chain(module.instructions_in(instruction..range.end));
    nearest_first.find(|found| found.opcode() == Op::Label).map(Instruction::index)
}

/// The instructions after a label, up to the end of its block, debug information apart.
pub(super) fn body(module: &Module, label: u32) -> impl Iterator<Item = Instruction<'_>> {
    let later = module.instructions_in(label + 1..u32::MAX);
    let block =
        later.take_while(|found| !matches!(found.opcode(), Op::Label | Op::FunctionEnd | Op::Function));
    block.filter(|&found| !module.is_debug_information(found))
}

pub(super) fn describe(module: &Module, node: &mut GraphNode) {
    node.body = body(module, node.instruction).map(Instruction::index).collect();
    node.size = node.body.len() as u32;
    if node.body.len() > limits::BLOCK_INSTRUCTIONS {
        node.body.drain(limits::BLOCK_INSTRUCTIONS - TAIL_INSTRUCTIONS..node.body.len() - TAIL_INSTRUCTIONS);
    }
}

pub(super) fn blocks(module: &Module, function: &Function) -> Digraph {
    let mut builder = Builder { module, function, labels: Vec::new(), edges: Vec::new(), tags: Vec::new() };
    for instruction in module.instructions_in(function.instructions.clone()) {
        builder.visit(instruction);
    }
    let Builder { labels, mut edges, tags, .. } = builder;
    join_parallel(&mut edges);
    mark_declared_back_edges(module, &tags, &mut edges);
    let entry = labels.first().copied();
    let mut graph = Digraph::new(labels, edges);
    for (block, role, header) in tags {
        graph.tag(block, role, header);
    }
    // A kernel declares no loops, but has them all the same.
    for header in graph.search_from(entry.as_slice()) {
        graph.tag(header, NodeRole::LoopHeader, None);
    }
    for place in 0..graph.nodes().len() {
        let block = graph.nodes()[place];
        if place == 0 {
            graph.tag(block, NodeRole::Entry, None);
        }
        if graph.edges(block, Direction::Forward).next().is_none() {
            graph.tag(block, NodeRole::Exit, None);
        }
    }
    graph
}

struct Builder<'m> {
    module: &'m Module,
    function: &'m Function,
    labels: Vec<u32>,
    edges: Vec<GraphEdge>,
    /// A block, its role, and the header that gives it that role.
    tags: Vec<(u32, NodeRole, Option<Id>)>,
}

impl Builder<'_> {
    #[inline(always)]
    fn visit(&mut self, instruction: Instruction) {
        match (instruction.opcode(), instruction.operand_words()) {
            (Op::Label, _) => self.labels.push(instruction.index()),
            (Op::Branch, &[target, ..]) => self.branch(target, EdgeKind::Branch, ""),
            (Op::BranchConditional, &[_, if_true, if_false, ..]) => {
                self.branch(if_true, EdgeKind::True, "true");
                self.branch(if_false, EdgeKind::False, "false");
            }
            (Op::Switch, _) => self.switch(instruction),
            (Op::LoopMerge, &[merge, continue_target, ..]) => {
                self.tag_current(NodeRole::LoopHeader);
                self.declare(merge, EdgeKind::Merge, NodeRole::Merge);
                self.declare(continue_target, EdgeKind::Continue, NodeRole::Continue);
            }
            (Op::SelectionMerge, &[merge, ..]) => {
                let is_switch = body(self.module, instruction.index()).next().map(Instruction::opcode)
                    == Some(Op::Switch);
                self.tag_current(if is_switch { NodeRole::SwitchHeader } else { NodeRole::SelectionHeader });
                self.declare(merge, EdgeKind::Merge, NodeRole::Merge);
            }
            _ => {}
        }
    }

    /// The current block and the one that `target` labels, if that is in this function.
    fn ends(&self, target: u32) -> Option<(u32, u32)> {
        let to = defined_by(self.module, Id(target), Op::Label)?;
        self.function.instructions.contains(&to).then_some((*self.labels.last()?, to))
    }

    fn branch(&mut self, target: u32, kind: EdgeKind, label: &str) {
        if let Some((from, to)) = self.ends(target) {
            self.edges.push(GraphEdge { label: label.into(), ..GraphEdge::new(from, to, kind) });
        }
    }

    fn switch(&mut self, instruction: Instruction) {
        let mut case = String::from("default");
        for operand in self.module.operands(instruction).skip(1) {
            match operand.value {
                OperandValue::Id(target) => self.branch(target.0, EdgeKind::Case, &std::mem::take(&mut case)),
                OperandValue::Number(number) => case = number.to_assembly(),
                _ => {}
            }
        }
    }

    fn tag_current(&mut self, role: NodeRole) {
        self.tags.extend(self.labels.last().map(|&block| (block, role, None)));
    }

    fn declare(&mut self, target: u32, kind: EdgeKind, role: NodeRole) {
        let Some((from, to)) = self.ends(target) else { return };
        self.edges.extend((from != to).then(|| GraphEdge::new(from, to, kind)));
        self.tags.push((to, role, self.module.instruction(from).and_then(Instruction::result_id)));
    }
}

/// A search from the entry misses the back edge of a continue target that is never reached.
fn mark_declared_back_edges(module: &Module, tags: &[(u32, NodeRole, Option<Id>)], edges: &mut [GraphEdge]) {
    for &(target, _, header) in tags.iter().filter(|(_, role, _)| *role == NodeRole::Continue) {
        let Some(header) = header.and_then(|header| defined_by(module, header, Op::Label)) else { continue };
        let key = GraphEdge::new(target, header, EdgeKind::Branch).key();
        if let Ok(place) = edges.binary_search_by_key(&key, GraphEdge::key) {
            edges[place].is_back = true;
        }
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
