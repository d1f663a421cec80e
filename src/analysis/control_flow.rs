//! A function's blocks, and the branches and merges between them.

use std::ops::Range;
use std::sync::OnceLock;

use typed_index_collections::TiVec;

use super::{ConstructKind, Constructs, Dominators, Graph};
use crate::binary::{BlockIndex, FunctionIndex, Id, Instruction, InstructionIndex, OperandValue, views};
use crate::grammar::Op;
use crate::module::Module;
use crate::number::Number;

pub(crate) struct Block {
    pub label: Id,
    /// From the `OpLabel` up to the next one or the `OpFunctionEnd`.
    pub instructions: Range<u32>,
    /// The first instruction that ends a block.
    pub terminator: Option<InstructionIndex>,
    pub merge: Option<Merge>,
}

/// What a header block declares. A target that is no block of the function is `None`.
#[derive(Clone, Copy)]
pub(crate) struct Merge {
    pub instruction: InstructionIndex,
    /// Never `Continue`.
    pub kind: ConstructKind,
    pub block: Option<BlockIndex>,
    pub continue_target: Option<BlockIndex>,
}

pub(crate) struct ControlFlow {
    /// In file order, so the first is the entry.
    pub blocks: TiVec<BlockIndex, Block>,
    /// The ways that control can take. Successors are in the order of the terminator's operands.
    pub branches: Graph<BlockIndex>,
    structural: OnceLock<Graph<BlockIndex>>,
    dominators: OnceLock<Dominators>,
    structural_dominators: OnceLock<Dominators>,
    structural_post_dominators: OnceLock<Dominators>,
    constructs: OnceLock<Constructs>,
}

impl Module {
    /// The cached control flow. A pass that looks at each function once saves memory with [`ControlFlow::new`].
    pub(crate) fn control_flow(&self, function: FunctionIndex) -> &ControlFlow {
        self.cached_for(function, ControlFlow::new)
    }

    /// The literal and the label of each case of an `OpSwitch`, the default apart.
    pub(crate) fn switch_cases<'m>(&'m self, switch: Instruction<'m>) -> impl Iterator<Item = (Number, Id)> {
        let mut values = self.operands(switch).skip(2).map(|operand| operand.value);
        std::iter::from_fn(move || match (values.next()?, values.next()?) {
            (OperandValue::Number(literal), OperandValue::Id(label)) => Some((literal, label)),
            _ => None,
        })
    }

    /// Visits the labels that a terminator may branch to, in the order of its operands.
    pub(crate) fn for_each_target(&self, terminator: Instruction, visit: &mut dyn FnMut(Id)) {
        if let Some(views::Branch { target }) = terminator.view() {
            visit(target);
        } else if let Some(views::BranchConditional { if_true, if_false, .. }) = terminator.view() {
            visit(if_true);
            visit(if_false);
        } else if let Some(views::Switch { default, .. }) = terminator.view() {
            visit(default);
            self.switch_cases(terminator).for_each(|(_, label)| visit(label));
        }
    }
}

impl ControlFlow {
    pub fn new(module: &Module, function: FunctionIndex) -> Self {
        let mut flow = Self {
            blocks: find_blocks(module, function),
            branches: Graph::new(0, &[]),
            structural: OnceLock::new(),
            dominators: OnceLock::new(),
            structural_dominators: OnceLock::new(),
            structural_post_dominators: OnceLock::new(),
            constructs: OnceLock::new(),
        };
        let mut edges = Vec::new();
        for index in flow.blocks.keys() {
            flow.link(module, index, &mut edges);
        }
        flow.branches = Graph::new(flow.blocks.len(), &edges);
        flow
    }

    /// Resolves the labels that a block names.
    #[inline(never)]
    fn link(&mut self, module: &Module, index: BlockIndex, edges: &mut Vec<(BlockIndex, BlockIndex)>) {
        let Block { terminator, merge, .. } = self.blocks[index];
        let terminator = terminator.map(|terminator| module.at(terminator));
        if let Some(terminator) = terminator {
            module.for_each_target(terminator, &mut |label| {
                edges.extend(self.block_labelled(module, label).map(|target| (index, target)));
            });
        }
        let Some(mut merge) = merge else { return };
        let instruction = module.at(merge.instruction);
        if let Some(views::LoopMerge { merge_block, continue_target, .. }) = instruction.view() {
            merge.kind = ConstructKind::Loop;
            merge.block = self.block_labelled(module, merge_block);
            merge.continue_target = self.block_labelled(module, continue_target);
        } else if let Some(views::SelectionMerge { merge_block, .. }) = instruction.view() {
            merge.block = self.block_labelled(module, merge_block);
            if terminator.is_some_and(|terminator| terminator.opcode() == Op::Switch) {
                merge.kind = ConstructKind::Switch;
            }
        }
        self.blocks[index].merge = Some(merge);
    }

    /// The block that holds the instruction with this index.
    pub fn block_holding(&self, instruction: u32) -> Option<BlockIndex> {
        let index = self.blocks.partition_point(|block| block.instructions.end <= instruction);
        self.blocks.get(index)?.instructions.contains(&instruction).then_some(index)
    }

    /// The block with this label, if it is in this function.
    pub fn block_labelled(&self, module: &Module, label: Id) -> Option<BlockIndex> {
        self.block_holding(module.definition(label)?.index())
            .filter(|&found| self.blocks[found].label == label)
    }

    pub fn is_reachable(&self, block: BlockIndex) -> bool {
        self.dominators().contains(block)
    }

    /// The branches, and an edge from each header to its merge block and continue target (2.2.5).
    pub fn structural(&self) -> &Graph<BlockIndex> {
        self.structural.get_or_init(|| {
            let mut edges = Vec::new();
            for (index, block) in self.blocks.iter_enumerated() {
                edges.extend(self.branches.successors(index).iter().map(|&target| (index, target)));
                if let Some(Merge { block, continue_target, .. }) = block.merge {
                    edges
                        .extend([block, continue_target].into_iter().flatten().map(|target| (index, target)));
                }
            }
            Graph::new(self.blocks.len(), &edges)
        })
    }

    pub fn dominators(&self) -> &Dominators {
        self.dominators.get_or_init(|| Dominators::forward(&self.branches))
    }

    pub fn structural_dominators(&self) -> &Dominators {
        self.structural_dominators.get_or_init(|| Dominators::forward(self.structural()))
    }

    pub fn structural_post_dominators(&self) -> &Dominators {
        self.structural_post_dominators.get_or_init(|| Dominators::backward(self.structural()))
    }

    pub fn constructs(&self) -> &Constructs {
        self.constructs.get_or_init(|| Constructs::new(self))
    }
}

/// The blocks, with their merges still to be resolved.
fn find_blocks(module: &Module, function: FunctionIndex) -> TiVec<BlockIndex, Block> {
    let mut blocks = TiVec::with_capacity(module.function_table()[function].block_count as usize);
    module.function_instructions(function).scan_each(|instruction| {
        let (opcode, index) = (instruction.opcode(), instruction.index());
        if let (Op::Label, Some(label)) = (opcode, instruction.operand_words().first()) {
            blocks.push(Block {
                label: Id(*label),
                instructions: index..index,
                terminator: None,
                merge: None,
            });
        }
        let Some(block) = blocks.last_mut().filter(|_| opcode != Op::FunctionEnd) else { return };
        block.instructions.end = index + 1;
        match opcode {
            _ if block.terminator.is_some() => {}
            Op::LoopMerge | Op::SelectionMerge => {
                let (instruction, kind) = (instruction.key(), ConstructKind::Selection);
                block.merge = Some(Merge { instruction, kind, block: None, continue_target: None });
            }
            _ if opcode.is_terminator() => block.terminator = Some(instruction.key()),
            _ => {}
        }
    });
    blocks
}
