//! The structured constructs of a function, and how they nest (specification, 2.11).

use typed_index_collections::TiVec;

use super::ControlFlow;
use crate::binary::{BlockIndex, index_type};

index_type! {
    /// A construct among those of its function. One comes after those that hold it.
    ConstructIndex
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConstructKind {
    Selection,
    Switch,
    Loop,
    /// It counts as nested in its loop. A header that is its own continue target has none.
    Continue,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Construct {
    pub kind: ConstructKind,
    /// The block whose merge instruction declares it.
    pub header: BlockIndex,
    pub parent: Option<ConstructIndex>,
    /// The number of selections, switches and loops that hold its blocks, itself included.
    pub depth: u32,
}

pub(crate) struct Constructs {
    pub list: TiVec<ConstructIndex, Construct>,
    innermost: TiVec<BlockIndex, Option<ConstructIndex>>,
}

impl Constructs {
    /// A header is the immediate structural dominator of its merge block and of its continue target,
    /// so each block's construct follows from its dominator's. Where that fails, the module is invalid.
    pub(super) fn new(flow: &ControlFlow) -> Self {
        let mut constructs = Self { list: TiVec::new(), innermost: vec![None; flow.blocks.len()].into() };
        let dominators = flow.structural_dominators();
        for block in dominators.top_down() {
            let mut current = None;
            if let Some(dominator) = dominators.immediate(block) {
                current = constructs.innermost[dominator];
                match flow.blocks[dominator].merge {
                    Some(merge) if merge.block == Some(block) => {
                        current = current.and_then(|ended| constructs.list[ended].parent);
                    }
                    Some(merge) if merge.continue_target == Some(block) => {
                        current = Some(constructs.add(ConstructKind::Continue, dominator, current));
                    }
                    _ => {}
                }
            }
            if let Some(merge) = flow.blocks[block].merge {
                current = Some(constructs.add(merge.kind, block, current));
            }
            constructs.innermost[block] = current;
        }
        constructs
    }

    fn add(
        &mut self,
        kind: ConstructKind,
        header: BlockIndex,
        parent: Option<ConstructIndex>,
    ) -> ConstructIndex {
        let outer_depth = parent.map_or(0, |parent| self.list[parent].depth);
        let depth = outer_depth + u32::from(kind != ConstructKind::Continue);
        self.list.push_and_get_key(Construct { kind, header, parent, depth })
    }

    /// The innermost construct that holds a block. A header is in the one that it declares.
    pub fn innermost(&self, block: BlockIndex) -> Option<ConstructIndex> {
        self.innermost[block]
    }

    /// The constructs that hold a block, from the innermost out.
    pub fn around(&self, block: BlockIndex) -> impl Iterator<Item = &Construct> {
        std::iter::successors(self.innermost(block), |&inner| self.list[inner].parent)
            .map(|index| &self.list[index])
    }
}
