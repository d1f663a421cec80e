//! How deep each block lies in structured control flow, and the part that it plays there.

use super::outline::{Region, RegionKind};
use crate::binary::{Id, Instruction};
use crate::grammar::Op;
use crate::module::Module;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Construct {
    Loop,
    Selection,
    Switch,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nesting {
    /// `None` until a header or a branch has placed the block.
    depth: Option<u16>,
    /// The construct whose header this block is.
    pub heads: Option<Construct>,
    /// The label of the header whose merge block this is.
    pub merge_of: Option<Id>,
    /// The label of the loop header whose continue target this is.
    pub continue_of: Option<Id>,
}

impl Nesting {
    pub fn depth(&self) -> u16 {
        self.depth.unwrap_or(0)
    }
}

/// Depth is handed along branches, since a construct's blocks need not stand together. One pass is
/// enough: a block follows its dominators, so a header places its merge block before any break does.
pub(super) fn work_out(module: &Module, blocks: &mut [Region]) {
    let mut blocks = Blocks { module, regions: blocks };
    for place in 0..blocks.regions.len() {
        blocks.visit(place);
    }
}

struct Blocks<'a> {
    module: &'a Module,
    regions: &'a mut [Region],
}

impl Blocks<'_> {
    fn at(&mut self, place: usize) -> Option<&mut Nesting> {
        match &mut self.regions.get_mut(place)?.kind {
            RegionKind::Block(nesting) => Some(nesting),
            _ => None,
        }
    }

    /// Gives the block with this label a depth, unless it has one.
    fn place(&mut self, label: Option<Id>, depth: u16) -> Option<&mut Nesting> {
        let start = self.module.definition(label?)?.index();
        let nesting = self.at(self.regions.binary_search_by_key(&start, |block| block.start).ok()?)?;
        nesting.depth.get_or_insert(depth);
        Some(nesting)
    }

    fn visit(&mut self, place: usize) -> Option<()> {
        let module = self.module;
        let Region { start, end, .. } = self.regions[place];
        let depth = *self.at(place)?.depth.get_or_insert(0);
        let is_line =
            |instruction: &Instruction| matches!(instruction.opcode(), Op::Line | Op::NoLine | Op::ExtInst);
        let mut last_ones =
            module.instructions_in(start..end).rev().filter(|instruction| !is_line(instruction));
        let terminator = last_ones.next()?;
        let merge = last_ones.next()?;

        let heads = match (merge.opcode(), terminator.opcode()) {
            (Op::LoopMerge, _) => Some(Construct::Loop),
            (Op::SelectionMerge, Op::Switch) => Some(Construct::Switch),
            (Op::SelectionMerge, _) => Some(Construct::Selection),
            _ => None,
        };
        self.at(place)?.heads = heads;
        let inner_depth = depth.saturating_add(heads.is_some().into());
        let label = module.instruction(start)?.result_id();
        if heads.is_some()
            && let Some(block) = self.place(merge.id(0), depth)
        {
            block.merge_of = label;
        }
        if heads == Some(Construct::Loop)
            && let Some(block) = self.place(merge.id(1), inner_depth)
        {
            block.continue_of = label;
        }
        module.for_each_used_id(terminator, &mut |target| _ = self.place(Some(target), inner_depth));
        Some(())
    }
}
