//! Where each block goes.
//!
//! A block that one branch leads to stands at that branch. Any other follows its immediate dominator, or
//! the loop that it leaves (as in Ramsey, "Beyond Relooper", 2022).

use typed_index_collections::TiVec;

use super::blocks::{Block, Exit};
use crate::analysis::{ConstructKind, ControlFlow};
use crate::binary::BlockIndex;
use crate::limits;

/// The longest block that becomes the third clause of a `for` without a merge instruction saying so.
const STEP_STATEMENTS: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Position {
    /// In reverse post-order.
    pub rank: usize,
    /// Whether it stands at the one branch that leads to it.
    pub is_inline: bool,
    /// Whether a merge instruction names it.
    pub is_declared: bool,
    pub is_loop_header: bool,
    /// The blocks that come after its branch, in order.
    pub followers: Vec<BlockIndex>,
    /// For a loop header, the blocks that come after the loop.
    pub loop_followers: Vec<BlockIndex>,
    /// For a loop header, the block that `continue` leads to, if that is not the header.
    pub step: Option<BlockIndex>,
}

pub(super) struct Layout {
    pub positions: TiVec<BlockIndex, Position>,
    /// The blocks that branches and merge instructions lead to, in reverse post-order.
    pub order: Vec<BlockIndex>,
}

impl Layout {
    pub fn new(flow: &ControlFlow, blocks: &TiVec<BlockIndex, Block>) -> Self {
        let order = flow.structural().reverse_post_order(flow.blocks.first_key());
        let mut layout = Self { positions: vec![Position::default(); blocks.len()].into(), order };
        layout.classify(flow);
        let loops = Loops::new(flow, &layout);
        let mut lone_exits: TiVec<BlockIndex, Vec<BlockIndex>> = vec![Vec::new(); blocks.len()].into();
        for block in layout.order.clone() {
            let Some(dominator) = flow.structural_dominators().immediate(block) else { continue };
            let merge = flow.blocks[dominator].merge.filter(|merge| merge.kind == ConstructKind::Loop);
            let is_inline = layout.positions[block].is_inline;
            match (merge, loops.left_between(dominator, block)) {
                (Some(merge), _) if merge.block == Some(block) => {
                    layout.positions[dominator].loop_followers.push(block)
                }
                (Some(merge), _) if merge.continue_target == Some(block) => {
                    layout.positions[dominator].step = Some(block)
                }
                (_, Some(header)) if is_inline => lone_exits[header].push(block),
                (_, Some(header)) => layout.positions[header].loop_followers.push(block),
                _ if is_inline => {}
                _ => match loops.stepped_by(flow, blocks, block) {
                    Some(header) => layout.positions[header].step = Some(block),
                    None => layout.positions[dominator].followers.push(block),
                },
            }
        }
        for (header, exits) in lone_exits.iter_enumerated() {
            if layout.positions[header].loop_followers.is_empty() && !loops.has_shared_exit[header] {
                layout.choose_exit(flow, header, exits);
            }
        }
        layout
    }

    fn classify(&mut self, flow: &ControlFlow) {
        for (rank, &block) in self.order.iter().enumerate() {
            let merge = flow.blocks[block].merge;
            for named in merge.iter().flat_map(|merge| [merge.block, merge.continue_target]).flatten() {
                self.positions[named].is_declared |= named != block;
            }
            let position = &mut self.positions[block];
            position.rank = rank;
            position.is_loop_header = merge.is_some_and(|merge| merge.kind == ConstructKind::Loop)
                || latches(flow, block).next().is_some();
        }
        let dominators = flow.structural_dominators();
        for &block in self.order.iter().skip(1) {
            let sources = flow.structural().predecessors(block).iter();
            let entries =
                sources.filter(|&&from| dominators.contains(from) && !dominators.dominates(block, from));
            self.positions[block].is_inline = !self.positions[block].is_declared && entries.count() == 1;
        }
    }

    /// Picks what follows a loop that declares no merge block. The other exits must need no `break`.
    fn choose_exit(&mut self, flow: &ControlFlow, header: BlockIndex, exits: &[BlockIndex]) {
        let mut open = exits.iter().filter(|&&exit| !flow.branches.successors(exit).is_empty());
        let chosen = match (open.next(), open.next()) {
            (Some(only), None) => Some(only),
            (None, _) => {
                exits.iter().find(|&&exit| flow.branches.predecessors(exit) == [header]).or(exits.last())
            }
            _ => None,
        };
        if let Some(&exit) = chosen {
            self.positions[exit].is_inline = false;
            self.positions[header].loop_followers.push(exit);
        }
    }
}

/// The blocks that branch back to a header.
fn latches(flow: &ControlFlow, header: BlockIndex) -> impl Iterator<Item = BlockIndex> {
    let sources = flow.branches.predecessors(header).iter().copied();
    sources.filter(move |&from| flow.structural_dominators().dominates(header, from))
}

/// The natural loops that no merge instruction declares.
struct Loops {
    /// The header of the innermost loop around each block. A header is not around itself.
    around: TiVec<BlockIndex, Option<BlockIndex>>,
    is_header: TiVec<BlockIndex, bool>,
    /// Whether a branch leaves the loop for a block that others lead to as well.
    has_shared_exit: TiVec<BlockIndex, bool>,
}

impl Loops {
    fn new(flow: &ControlFlow, layout: &Layout) -> Self {
        let is_undeclared = |(block, position): (BlockIndex, &Position)| {
            position.is_loop_header
                && flow.blocks[block].merge.is_none_or(|merge| merge.kind != ConstructKind::Loop)
        };
        let count = flow.blocks.len();
        let mut loops = Self {
            around: vec![None; count].into(),
            is_header: layout.positions.iter_enumerated().map(is_undeclared).collect(),
            has_shared_exit: vec![false; count].into(),
        };
        // Inner loops come first, and each then counts as its header alone.
        let mut outermost: TiVec<BlockIndex, BlockIndex> = flow.blocks.keys().collect();
        for &header in layout.order.iter().rev().filter(|&&block| loops.is_header[block]) {
            let mut pending: Vec<_> = latches(flow, header).collect();
            while let Some(mut block) = pending.pop() {
                while outermost[block] != block {
                    outermost[block] = outermost[outermost[block]];
                    block = outermost[block];
                }
                if block != header && flow.structural_dominators().dominates(header, block) {
                    (outermost[block], loops.around[block]) = (header, Some(header));
                    pending.extend(flow.structural().predecessors(block));
                }
            }
        }
        for &from in &layout.order {
            for &to in flow.branches.successors(from).iter().filter(|&&to| !layout.positions[to].is_inline) {
                if let Some(header) =
                    loops.innermost(from).filter(|&own| own != to && loops.around[to] != Some(own))
                {
                    loops.has_shared_exit[header] = true;
                }
            }
        }
        loops
    }

    fn innermost(&self, block: BlockIndex) -> Option<BlockIndex> {
        if self.is_header[block] { Some(block) } else { self.around[block] }
    }

    /// The outermost loop that holds `dominator` and not `block`.
    fn left_between(&self, dominator: BlockIndex, block: BlockIndex) -> Option<BlockIndex> {
        let holding = std::iter::successors(self.innermost(dominator), |&header| self.around[header]);
        holding.take(limits::CODE_DEPTH).take_while(|&header| Some(header) != self.around[block]).last()
    }

    /// The loop whose every iteration ends with this short block.
    fn stepped_by(
        &self,
        flow: &ControlFlow,
        blocks: &TiVec<BlockIndex, Block>,
        block: BlockIndex,
    ) -> Option<BlockIndex> {
        let is_short =
            matches!(blocks[block].exit, Exit::Jump(_)) && blocks[block].statements.len() <= STEP_STATEMENTS;
        self.around[block].filter(|&header| is_short && latches(flow, header).eq([block]))
    }
}
