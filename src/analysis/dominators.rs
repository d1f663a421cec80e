//! Dominator trees, by Lengauer and Tarjan's algorithm.
//!
//! petgraph has only the iterative algorithm, which is quadratic on some graphs and hashes every node.

use super::graph::{Adjacency, Graph};
use crate::binary::BlockIndex;

/// The number of a root above the real ones, and of a block that is not in the tree.
const TOP: u32 = 0;

/// Which blocks lie on every path from the entry to a block, or from a block to an exit.
pub(crate) struct Dominators {
    /// Each block's number, counted from 1 in depth-first order.
    numbers: Vec<u32>,
    /// By number.
    nodes: Vec<TreeNode>,
}

#[derive(Clone, Copy)]
struct TreeNode {
    block: BlockIndex,
    parent: u32,
    /// The subtree takes the `size` positions from `first` in a pre-order of the tree.
    first: u32,
    size: u32,
}

impl Dominators {
    /// From the first block.
    pub fn forward(graph: &Graph<BlockIndex>) -> Self {
        Self::new(&graph.forward, &graph.backward, &mut (0..graph.node_count().min(1)).map(BlockIndex::from))
    }

    /// From the blocks that have no successor. The last block of an endless loop counts as one.
    pub fn backward(graph: &Graph<BlockIndex>) -> Self {
        let blocks = (0..graph.node_count()).map(BlockIndex::from);
        let exits = blocks.clone().filter(|&block| graph.successors(block).is_empty());
        Self::new(&graph.backward, &graph.forward, &mut exits.chain(blocks.rev()))
    }

    fn new(
        next: &Adjacency<BlockIndex>,
        previous: &Adjacency<BlockIndex>,
        roots: &mut dyn Iterator<Item = BlockIndex>,
    ) -> Self {
        let top = TreeNode { block: BlockIndex(u32::MAX), parent: TOP, first: 0, size: 1 };
        let mut tree = Self { numbers: vec![TOP; next.node_count()], nodes: vec![top] };
        let mut is_seen = vec![false; next.node_count()];
        let mut enter = |block: BlockIndex, from: Option<BlockIndex>| {
            tree.numbers[usize::from(block)] = tree.nodes.len() as u32;
            tree.nodes.push(TreeNode { block, parent: from.map_or(TOP, |from| tree.number(from)), ..top });
        };
        for root in roots {
            next.search(root, &mut is_seen, &mut enter, &mut |_| {});
        }
        tree.find_parents(previous);
        tree.lay_out();
        tree
    }

    /// Turns the parents of the search into immediate dominators.
    fn find_parents(&mut self, previous: &Adjacency<BlockIndex>) {
        let count = self.nodes.len() as u32;
        let mut forest = Forest {
            ancestors: self.nodes.iter().map(|node| node.parent).collect(),
            lowest: (0..count).collect(),
            semi: (0..count).collect(),
            path: Vec::new(),
        };
        // Linked lists of the nodes that have each semidominator.
        let (mut heads, mut links) = (vec![TOP; count as usize], vec![TOP; count as usize]);
        for number in (1..count).rev() {
            let at = number as usize;
            let mut waiting = heads[at];
            while waiting != TOP {
                let lowest = forest.lowest_above(waiting, number);
                let is_semi = forest.semi[lowest as usize] == number;
                self.nodes[waiting as usize].parent = if is_semi { number } else { lowest };
                waiting = links[waiting as usize];
            }
            let mut semi = forest.ancestors[at];
            for from in previous.of(self.nodes[at].block).iter().map(|&block| self.number(block)) {
                if from != TOP {
                    let lowest = forest.lowest_above(from, number);
                    semi = semi.min(forest.semi[lowest as usize]);
                }
            }
            forest.semi[at] = semi;
            self.nodes[at].parent = semi;
            links[at] = std::mem::replace(&mut heads[semi as usize], number);
        }
        for at in 1..count as usize {
            let parent = self.nodes[at].parent;
            if parent != forest.semi[at] {
                self.nodes[at].parent = self.nodes[parent as usize].parent;
            }
        }
    }

    fn lay_out(&mut self) {
        for at in (1..self.nodes.len()).rev() {
            let TreeNode { parent, size, .. } = self.nodes[at];
            self.nodes[at].first = self.nodes[parent as usize].size;
            self.nodes[parent as usize].size += size;
        }
        for at in 1..self.nodes.len() {
            self.nodes[at].first += self.nodes[self.nodes[at].parent as usize].first;
        }
    }

    #[inline]
    fn number(&self, block: BlockIndex) -> u32 {
        self.numbers[usize::from(block)]
    }

    /// Whether any path leads to the block.
    #[inline]
    pub fn contains(&self, block: BlockIndex) -> bool {
        self.number(block) != TOP
    }

    /// The nearest other block that dominates this one.
    pub fn immediate(&self, block: BlockIndex) -> Option<BlockIndex> {
        let parent = self.nodes[self.number(block) as usize].parent;
        (parent != TOP).then(|| self.nodes[parent as usize].block)
    }

    /// In constant time. A block dominates itself; one that no path leads to has no other part in this.
    #[inline]
    pub fn dominates(&self, dominator: BlockIndex, block: BlockIndex) -> bool {
        let [outer, inner] = [dominator, block].map(|block| &self.nodes[self.number(block) as usize]);
        dominator == block || self.contains(dominator) && inner.first.wrapping_sub(outer.first) < outer.size
    }

    /// The blocks of the tree, each after its dominators.
    pub fn top_down(&self) -> impl DoubleEndedIterator<Item = BlockIndex> {
        self.nodes[1..].iter().map(|node| node.block)
    }
}

/// The part of the search tree that has had its turn, with paths compressed.
struct Forest {
    ancestors: Vec<u32>,
    /// The node with the least semidominator on the way to the ancestor.
    lowest: Vec<u32>,
    semi: Vec<u32>,
    path: Vec<u32>,
}

impl Forest {
    /// The node with the least semidominator from `node` up, among those numbered above `current`.
    fn lowest_above(&mut self, node: u32, current: u32) -> u32 {
        let mut at = node;
        while self.ancestors[at as usize] > current {
            self.path.push(at);
            at = self.ancestors[at as usize];
        }
        while let Some(below) = self.path.pop() {
            let (below, above) = (below as usize, self.ancestors[below as usize] as usize);
            if self.semi[self.lowest[above] as usize] < self.semi[self.lowest[below] as usize] {
                self.lowest[below] = self.lowest[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        self.lowest[node as usize]
    }
}
