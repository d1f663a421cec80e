//! Where a block's dominance ends.

use super::{Dominators, Graph};
use crate::binary::BlockIndex;

impl Dominators {
    /// An edge from each block to the joins that it reaches without strictly dominating them. For
    /// post-dominators, `previous` gives successors, and the edges lead to the branches that decide
    /// whether a block runs.
    ///
    /// `None` if there are more than `limit`: nested loops can make the number quadratic.
    pub(crate) fn frontiers<'g>(
        &self,
        block_count: usize,
        previous: impl Fn(BlockIndex) -> &'g [BlockIndex],
        limit: usize,
    ) -> Option<Graph<BlockIndex>> {
        let (mut edges, mut last_join) = (Vec::new(), vec![None; block_count]);
        for join in self.top_down() {
            let dominator = self.immediate(join);
            for &start in previous(join).iter().filter(|&&start| self.contains(start)) {
                for block in std::iter::successors(Some(start), |&block| self.immediate(block)) {
                    if Some(block) == dominator || last_join[usize::from(block)].replace(join) == Some(join) {
                        break;
                    }
                    edges.push((block, join));
                }
            }
            if edges.len() > limit {
                return None;
            }
        }
        Some(Graph::new(block_count, &edges))
    }
}
