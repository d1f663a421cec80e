//! What branches do to uniformity: to the blocks behind them, to values where paths meet, and to values
//! that leave a loop.

use super::graph::{Node, Role};
use super::paths::LoopIndex;
use super::values::Value;
use super::walk::Walk;
use crate::binary::{BlockIndex, InstructionIndex};

impl Walk<'_> {
    pub(super) fn label(&self, block: BlockIndex) -> InstructionIndex {
        let blocks = &self.flow.blocks;
        blocks.get(block).map_or(self.at, |block| InstructionIndex(block.instructions.start))
    }

    /// Makes each block and each loop's exit depend on the branches that decide them, now that all are known.
    pub(super) fn connect_branches(&mut self) {
        let paths = self.paths;
        for &block in &paths.order {
            for &decider in paths.deciders.successors(block) {
                self.values.graph.feed(self.controls[block], self.conditions[decider]);
                self.values.graph.feed(self.controls[block], self.controls[decider]);
            }
        }
        for (index, found) in paths.loops.iter_enumerated().skip(1) {
            let Some(exit) = self.loop_exits[index] else { continue };
            let starts = paths.latches(found.header).chain([found.header]).collect();
            for decider in self.deciders(starts, |this, block| this.is_in(block, index)) {
                self.values.graph.feed(exit, self.conditions[decider]);
            }
        }
    }

    /// What decides by which edge an invocation comes to `join` from among `predecessors`.
    pub(super) fn choice(&mut self, join: BlockIndex, predecessors: Vec<BlockIndex>) -> Node {
        let paths = self.paths;
        let Some(&first) = predecessors.first().filter(|_| predecessors.len() > 1) else {
            return Node::UNIFORM;
        };
        let is_back = !paths.comes_before(first, join);
        let top = if is_back { join } else { paths.dominators.immediate(join).unwrap_or(join) };
        let mut choice = Node::UNIFORM;
        for decider in self.deciders(predecessors, |_, block| paths.dominators.dominates(top, block)) {
            // An invocation that takes another way out, such as a return, has no say in the value.
            let ways = paths.branches.successors(decider).iter().filter(|&&next| {
                if is_back {
                    self.is_in(next, paths.innermost[join])
                } else {
                    self.leads_to(decider, next, top, join)
                }
            });
            if !self.conditions[decider].is_fixed() && ways.take(2).count() == 2 {
                let condition = self.conditions[decider];
                let condition = self.node_seen_from(condition, join);
                choice = self.values.graph.join(choice, condition);
            }
        }
        let label = self.label(join);
        self.values.graph.marked(choice, Role::Merge, label)
    }

    /// Whether the branch from `from` to `next` may go on to `join`, which `top` dominates.
    fn leads_to(&self, from: BlockIndex, next: BlockIndex, top: BlockIndex, join: BlockIndex) -> bool {
        let (paths, own_loop) = (self.paths, self.paths.innermost[from]);
        let is_outside = !self.is_in(join, own_loop);
        let is_on_the_way = |&block: &BlockIndex| {
            paths.comes_before(top, block) && !paths.comes_before(join, block)
                || is_outside && self.is_in(block, own_loop)
        };
        let is_join = paths.predecessors(next).nth(1).is_some();
        self.values.graph.spend(1 + paths.joins.successors(next).len());
        if is_join { is_on_the_way(&next) } else { paths.joins.successors(next).iter().any(is_on_the_way) }
    }

    /// `blocks`, and the blocks within a region that decide whether those run.
    fn deciders(
        &mut self,
        mut blocks: Vec<BlockIndex>,
        is_within: impl Fn(&Self, BlockIndex) -> bool,
    ) -> Vec<BlockIndex> {
        blocks.iter().for_each(|&block| self.is_listed[block] = true);
        let mut next = 0;
        while let Some(&block) = blocks.get(next).filter(|_| !self.values.graph.is_spent()) {
            for &decider in self.paths.deciders.successors(block) {
                self.values.graph.spend(1);
                if !self.is_listed[decider] && is_within(self, decider) {
                    self.is_listed[decider] = true;
                    blocks.push(decider);
                }
            }
            next += 1;
        }
        blocks.iter().for_each(|&block| self.is_listed[block] = false);
        blocks
    }

    fn is_in(&self, block: BlockIndex, outer: LoopIndex) -> bool {
        self.paths.holds(outer, self.paths.innermost[block])
    }

    /// A value as it is in `block`. One that changes in a loop is uniform after it only if all invocations
    /// leave in the same iteration.
    #[inline]
    pub(super) fn seen_from(&mut self, value: Value, block: BlockIndex) -> Value {
        match value {
            _ if self.paths.loops.len() == 1 => value,
            Value::Whole(node, identity) => Value::Whole(self.node_seen_from(node, block), identity),
            Value::Split { .. } => self.parts_seen_from(value, block),
        }
    }

    fn parts_seen_from(&mut self, value: Value, block: BlockIndex) -> Value {
        let parts = (0..value.length().unwrap_or(0)).map(|index| self.values.part(value, index));
        let is_unchanged = |part| matches!(part, Value::Whole(node, _) if self.is_in(block, self.values.graph.nodes[node].varies_in));
        if parts.clone().all(is_unchanged) {
            return value;
        }
        let old: Vec<_> = parts.collect();
        let new: Vec<_> = old.iter().map(|&part| self.seen_from(part, block)).collect();
        if old == new { value } else { self.values.build(new.len(), &mut |_, index| new[index]) }
    }

    #[inline]
    fn node_seen_from(&mut self, mut node: Node, block: BlockIndex) -> Node {
        loop {
            let left = self.values.graph.nodes[node].varies_in;
            if self.is_in(block, left) || self.values.graph.is_spent() {
                return node;
            }
            let (header, parent) = (self.label(self.paths.loops[left].header), self.paths.loops[left].parent);
            let graph = &mut self.values.graph;
            let exit =
                *self.loop_exits[left].get_or_insert_with(|| graph.add(Role::LoopExit, header, parent));
            let after = graph.add(Role::Silent, header, parent);
            graph.feed(after, node);
            graph.feed(after, exit);
            node = after;
        }
    }
}
