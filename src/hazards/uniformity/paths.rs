//! The ways that invocations can take through a function: where they part, and where they meet again.

use typed_index_collections::TiVec;

use crate::analysis::{ConstructKind, ControlFlow, Dominators, Graph};
use crate::binary::{BlockIndex, Id, Instruction, index_type, views};
use crate::grammar::Op;
use crate::module::{Constant, ConstantValue, Module};

index_type! {
    /// A loop among those of its function. One comes after those that hold it.
    LoopIndex
}

impl LoopIndex {
    /// Stands for the function, outside all its loops.
    pub const NONE: Self = Self(0);
}

pub(super) struct Loop {
    pub header: BlockIndex,
    pub parent: LoopIndex,
    /// It and the loops in it take the `size` positions from `first` in a pre-order.
    first: u32,
    size: u32,
}

impl Loop {
    fn new(header: BlockIndex, parent: LoopIndex) -> Self {
        Self { header, parent, first: 0, size: 1 }
    }
}

pub(super) struct Paths {
    /// The branches that can be taken. Every return leads to [`Self::exit`].
    pub branches: Graph<BlockIndex>,
    /// One more than the function's blocks.
    pub exit: BlockIndex,
    pub dominators: Dominators,
    /// The blocks that can run, in a pre-order of the dominator tree where only back edges go back.
    pub order: Vec<BlockIndex>,
    positions: TiVec<BlockIndex, u32>,
    /// From each block to those where what it stores meets what others store.
    pub joins: Graph<BlockIndex>,
    /// From each block to those whose branches decide whether it runs.
    pub deciders: Graph<BlockIndex>,
    pub loops: TiVec<LoopIndex, Loop>,
    pub innermost: TiVec<BlockIndex, LoopIndex>,
}

impl Paths {
    /// `None` if it would take more than `limit` steps.
    pub fn new(module: &Module, flow: &ControlFlow, limit: usize) -> Option<Self> {
        let (exit, count) = (flow.blocks.next_key(), flow.blocks.len() + 1);
        let edges = possible_branches(module, flow, |condition| !condition.is_specializable);
        let branches = Graph::new(count, &edges);
        let dominators = Dominators::forward(&branches);
        let meetings = Graph::new(count, &reconvergence(flow, &dominators, edges));
        let positions = positions(&branches, &dominators);
        let mut order: Vec<_> = dominators.top_down().collect();
        dominators.top_down().for_each(|block| order[positions[block] as usize] = block);
        let mut paths = Self {
            joins: dominators.frontiers(count, |block| branches.predecessors(block), limit)?,
            deciders: Dominators::backward(&meetings).frontiers(
                count,
                |block| meetings.successors(block),
                limit,
            )?,
            loops: vec![Loop::new(BlockIndex(0), LoopIndex::NONE)].into(),
            innermost: vec![LoopIndex::NONE; count].into(),
            branches,
            exit,
            dominators,
            order,
            positions,
        };
        paths.find_loops(flow);
        Some(paths)
    }

    pub fn comes_before(&self, first: BlockIndex, second: BlockIndex) -> bool {
        self.positions[first] < self.positions[second]
    }

    /// The predecessors that can run.
    pub fn predecessors(&self, block: BlockIndex) -> impl Iterator<Item = BlockIndex> {
        self.branches.predecessors(block).iter().copied().filter(|&from| self.dominators.contains(from))
    }

    /// The predecessors that branch back to a block.
    pub fn latches(&self, block: BlockIndex) -> impl Iterator<Item = BlockIndex> {
        self.predecessors(block).filter(move |&from| !self.comes_before(from, block))
    }

    /// Whether `inner` is `outer` or is nested in it. In a broken module, a loop may be another function's.
    #[inline]
    pub fn holds(&self, outer: LoopIndex, inner: LoopIndex) -> bool {
        let (Some(outer), Some(inner)) = (self.loops.get(outer), self.loops.get(inner)) else { return true };
        inner.first.wrapping_sub(outer.first) < outer.size
    }

    /// A structured loop holds all blocks up to its merge block, also those that break out of it. Any
    /// other holds those that lead back to its header.
    fn find_loops(&mut self, flow: &ControlFlow) {
        let merge_of = |header: BlockIndex| {
            flow.blocks.get(header)?.merge.filter(|merge| merge.continue_target.is_some())
        };
        let is_header = |block| self.latches(block).any(|latch| self.dominators.dominates(block, latch));
        let headers: Vec<_> = self.order.iter().copied().filter(|&block| is_header(block)).collect();
        let natural =
            headers.iter().any(|&header| merge_of(header).is_none()).then(|| self.natural_loops(&headers));
        let mut headers = headers.into_iter().peekable();
        for &block in &self.order {
            let around = match (&natural, self.dominators.immediate(block)) {
                (Some(natural), _) => natural[block].map_or(LoopIndex::NONE, |header| self.innermost[header]),
                (None, Some(dominator)) if block != self.exit => {
                    let inner = self.innermost[dominator];
                    let Loop { header, parent, .. } = self.loops[inner];
                    if merge_of(header).is_some_and(|merge| merge.block == Some(block)) {
                        parent
                    } else {
                        inner
                    }
                }
                (None, _) => LoopIndex::NONE,
            };
            self.innermost[block] = match headers.next_if_eq(&block) {
                Some(header) => self.loops.push_and_get_key(Loop::new(header, around)),
                None => around,
            };
        }
        for inner in self.loops.keys().skip(1).rev() {
            let Loop { parent, size, .. } = self.loops[inner];
            self.loops[inner].first = self.loops[parent].size;
            self.loops[parent].size += size;
        }
        for inner in self.loops.keys().skip(1) {
            self.loops[inner].first += self.loops[self.loops[inner].parent].first;
        }
    }

    /// For each block, the header of the innermost loop around it. For a header, that is the next one out.
    fn natural_loops(&self, headers: &[BlockIndex]) -> TiVec<BlockIndex, Option<BlockIndex>> {
        let mut around: TiVec<BlockIndex, _> = vec![None; self.positions.len()].into();
        // Shortcuts from a block to the outermost loop that has been found around it.
        let mut outermost: TiVec<BlockIndex, BlockIndex> = self.positions.keys().collect();
        for &header in headers.iter().rev() {
            let mut pending: Vec<_> = self.latches(header).collect();
            while let Some(mut block) = pending.pop() {
                while outermost[block] != block {
                    outermost[block] = outermost[outermost[block]];
                    block = outermost[block];
                }
                if block != header && self.dominators.dominates(header, block) {
                    (around[block], outermost[block]) = (Some(header), header);
                    pending.extend(self.predecessors(block));
                }
            }
        }
        around
    }
}

/// The branches, but for those to `OpUnreachable` and those that a constant rules out where `is_settled`
/// accepts it. A return leads to one more block after the last.
pub(crate) fn possible_branches(
    module: &Module,
    flow: &ControlFlow,
    is_settled: fn(&Constant) -> bool,
) -> Vec<(BlockIndex, BlockIndex)> {
    let terminator = |block: BlockIndex| flow.blocks[block].terminator.map(|index| module.at(index));
    let is_dead_end = |block: BlockIndex| {
        flow.blocks[block].instructions.len() <= 4
            && terminator(block).is_some_and(|last| last.opcode() == Op::Unreachable)
    };
    let mut edges = Vec::new();
    for block in flow.blocks.keys() {
        let Some(last) = terminator(block) else { continue };
        if matches!(last.opcode(), Op::Return | Op::ReturnValue) {
            edges.push((block, flow.blocks.next_key()));
        }
        let only = only_target(module, last, is_settled);
        let targets = flow.branches.successors(block);
        let is_taken = |&&target: &&BlockIndex| match only {
            Some(label) => flow.blocks[target].label == label,
            None => targets.len() == 1 || !is_dead_end(target),
        };
        edges.extend(targets.iter().filter(is_taken).map(|&target| (block, target)));
    }
    edges
}

fn only_target(module: &Module, terminator: Instruction, is_settled: fn(&Constant) -> bool) -> Option<Id> {
    let value = |id: Id| Some(&module.constant(id).filter(|constant| is_settled(constant))?.value);
    if let Some(views::BranchConditional { condition, if_true, if_false, .. }) = terminator.view() {
        let &ConstantValue::Bool(is_true) = value(condition)? else { return None };
        return Some(if is_true { if_true } else { if_false });
    }
    let views::Switch { selector, default, .. } = terminator.view()?;
    let &ConstantValue::Number(number) = value(selector)? else { return None };
    let case = module.switch_cases(terminator).find(|(literal, _)| literal.unsigned() == number.unsigned());
    Some(case.map_or(default, |(_, label)| label))
}

/// Invocations that part in a construct are sure to meet again only at its merge block. One more edge to
/// that keeps the blocks on the way from post-dominating. For a loop it starts at the back edge, since
/// the header's own condition need have no say in who leaves.
fn reconvergence(
    flow: &ControlFlow,
    dominators: &Dominators,
    mut edges: Vec<(BlockIndex, BlockIndex)>,
) -> Vec<(BlockIndex, BlockIndex)> {
    edges.retain(|&(from, _)| dominators.contains(from));
    let merge_block = |header: BlockIndex, is_loop: bool| {
        flow.blocks.get(header)?.merge.filter(|merge| (merge.kind == ConstructKind::Loop) == is_loop)?.block
    };
    let back_edges = edges.iter().filter(|&&(from, to)| dominators.dominates(to, from));
    let of_loops: Vec<_> =
        back_edges.filter_map(|&(latch, header)| Some((latch, merge_block(header, true)?))).collect();
    edges.extend(of_loops);
    let of_selections =
        dominators.top_down().filter_map(|header| Some((header, merge_block(header, false)?)));
    edges.extend(of_selections.filter(|&(_, merge)| dominators.contains(merge)));
    edges
}

/// A pre-order of the dominator tree that takes children in reverse post-order.
fn positions(branches: &Graph<BlockIndex>, dominators: &Dominators) -> TiVec<BlockIndex, u32> {
    let order = branches.reverse_post_order([BlockIndex(0)]);
    let mut sizes: TiVec<BlockIndex, u32> = vec![1; branches.node_count()].into();
    let mut positions: TiVec<BlockIndex, u32> = vec![u32::MAX; branches.node_count()].into();
    for &block in order.iter().rev() {
        if let Some(parent) = dominators.immediate(block) {
            sizes[parent] += sizes[block];
        }
    }
    // From here on, a block's entry in `sizes` is the position of its next child.
    for &block in &order {
        positions[block] = dominators.immediate(block).map_or(0, |parent| {
            sizes[parent] += sizes[block];
            sizes[parent] - sizes[block]
        });
        sizes[block] = positions[block] + 1;
    }
    positions
}
