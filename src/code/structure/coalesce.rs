//! Makes one variable of a phi and the values that flow into it, where no two are needed at once.
//!
//! An optimizer turns one variable into many values. This turns them back, as a register allocator would
//! (Chaitin, "Register allocation and spilling via graph coloring", 1982).

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;

use super::blocks::{Block, Exit};
use super::layout::Layout;
use crate::analysis::ControlFlow;
use crate::binary::BlockIndex;
use crate::code::tree::{Expression, Form, LocalIndex, Locals, Statement, ValueType};
use crate::limits;

type Blocks = TiVec<BlockIndex, Block>;

/// The target and the source of a statement that copies one variable to another.
fn as_copy(statement: &Statement) -> Option<(LocalIndex, LocalIndex)> {
    let assignment = statement.as_assignment()?;
    assignment.defined_local().zip(assignment.value.as_local())
}

fn lists(block: &Block) -> impl Iterator<Item = &Vec<Statement>> {
    std::iter::once(&block.statements).chain(block.exit.parts().1.iter().map(|edge| &edge.copies))
}

pub(super) fn merge_copies(flow: &ControlFlow, layout: &Layout, blocks: &mut Blocks, locals: &mut Locals) {
    let copies = removable_copies(layout, blocks, locals);
    let mut liveness = Liveness::default();
    for local in copies.iter().flat_map(|&(target, source)| [target, source]) {
        if !liveness.numbers.contains_key(&local) {
            liveness.numbers.insert(local, liveness.candidates.len());
            liveness.candidates.push(local);
        }
    }
    let count = liveness.candidates.len();
    let is_affordable = count > 0 && count.saturating_mul(count.max(blocks.len())) <= limits::LIVENESS_BITS;
    if !is_affordable || !liveness.solve(flow, layout, blocks) {
        return;
    }
    let merged = liveness.merge(&copies, locals);
    let mut rename = |whole: &mut Expression| {
        whole.rewrite(&mut |node| {
            if let Some(&local) = node.as_local().and_then(|local| merged.get(&local)) {
                node.form = Form::Local(local);
            }
        });
    };
    for block in blocks {
        let (value, edges) = block.exit.parts_mut();
        value.into_iter().for_each(&mut rename);
        for list in
            std::iter::once(&mut block.statements).chain(edges.iter_mut().map(|edge| &mut edge.copies))
        {
            list.iter_mut().for_each(|statement| statement.for_each_expression_mut(&mut rename));
            list.retain(|statement| as_copy(statement).is_none_or(|(target, source)| target != source));
        }
    }
}

/// The copies between results, the last first.
fn removable_copies(layout: &Layout, blocks: &Blocks, locals: &Locals) -> Vec<(LocalIndex, LocalIndex)> {
    // The phis of a case that another falls into are assigned before the switch.
    let is_shared =
        |target: BlockIndex| !(layout.positions[target].is_inline || layout.positions[target].is_declared);
    let switches = blocks.iter().filter(|block| matches!(block.exit, Exit::Switch(..)));
    let cases =
        switches.flat_map(|block| block.exit.parts().1).filter(|edge| edge.target.is_some_and(is_shared));
    let assigned_early: FxHashSet<_> = cases
        .flat_map(|edge| &edge.copies)
        .filter_map(|copy| copy.as_assignment()?.defined_local())
        .collect();

    let is_free = |local: LocalIndex| {
        locals[local].is_result && !locals[local].is_aliased && !assigned_early.contains(&local)
    };
    let statements = layout.order.iter().rev().flat_map(|&block| lists(&blocks[block])).flatten();
    let copies = statements.filter_map(as_copy).filter(|&(target, source)| {
        let (to, from) = (&locals[target], &locals[source]);
        // Other Booleans stay apart, to become `&&` and `||`.
        let is_wanted = to.value_type != ValueType::BOOL || to.outlives_iteration || from.outlives_iteration;
        is_wanted && is_free(target) && is_free(source) && to.value_type == from.value_type
    });
    copies.collect()
}

#[derive(Default)]
struct Liveness {
    candidates: Vec<LocalIndex>,
    /// Each candidate's bit.
    numbers: FxHashMap<LocalIndex, usize>,
    /// For each candidate, those that are live where it is written.
    conflicts: Vec<FixedBitSet>,
}

impl Liveness {
    /// Returns false if it gave up.
    fn solve(&mut self, flow: &ControlFlow, layout: &Layout, blocks: &Blocks) -> bool {
        let none = FixedBitSet::with_capacity(self.candidates.len());
        self.conflicts = vec![none.clone(); self.candidates.len()];
        let mut live_in: TiVec<BlockIndex, _> = vec![none.clone(); flow.blocks.len()].into();
        (0..limits::LIVENESS_ROUNDS).any(|_| {
            let mut is_settled = true;
            for &block in layout.order.iter().rev() {
                let (mut live, (value, edges)) = (none.clone(), blocks[block].exit.parts());
                for edge in edges {
                    let mut on_edge = edge.target.map_or(&none, |target| &live_in[target]).clone();
                    self.step_back(&edge.copies, &mut on_edge);
                    live.union_with(&on_edge);
                }
                value.into_iter().for_each(|value| self.add_reads(value, &mut live));
                self.step_back(&blocks[block].statements, &mut live);
                is_settled &= live == live_in[block];
                live_in[block] = live;
            }
            is_settled
        })
    }

    fn add_reads(&self, value: &Expression, live: &mut FixedBitSet) {
        value.for_each_local(&mut |local| live.extend(self.numbers.get(&local).copied()));
    }

    fn step_back(&mut self, statements: &[Statement], live: &mut FixedBitSet) {
        for statement in statements.iter().rev() {
            let Some(assignment) = statement.as_assignment() else {
                statement.for_each_expression(&mut |value, _| self.add_reads(value, live));
                continue;
            };
            let number = |local: Option<LocalIndex>| self.numbers.get(&local?).copied();
            if let Some(written) = number(assignment.target.root().as_local()) {
                // A copy and its source hold the same, so they may share a variable though both live on.
                if let Some(source) = number(as_copy(statement).map(|(_, source)| source)) {
                    live.remove(source);
                }
                self.conflicts[written].union_with(live);
                live.remove(written);
            }
            if assignment.defined_local().is_none() {
                self.add_reads(&assignment.target, live);
            }
            self.add_reads(&assignment.value, live);
        }
    }

    /// Returns the variable that stands for each candidate.
    fn merge(
        mut self,
        copies: &[(LocalIndex, LocalIndex)],
        locals: &mut Locals,
    ) -> FxHashMap<LocalIndex, LocalIndex> {
        let count = self.candidates.len();
        let mut leaders: Vec<_> = (0..count).collect();
        let mut members = vec![FixedBitSet::with_capacity(count); count];
        members.iter_mut().enumerate().for_each(|(number, own)| own.insert(number));
        for (target, source) in copies {
            let [kept, gone] = [target, source].map(|local| leaders[self.numbers[local]]);
            let [kept_local, gone_local] = [kept, gone].map(|number| self.candidates[number]);
            let names = locals[kept_local].name.as_ref().zip(locals[gone_local].name.as_ref());
            if kept == gone
                || names.is_some_and(|(one, other)| one != other)
                || !self.conflicts[kept].is_disjoint(&members[gone])
                || !self.conflicts[gone].is_disjoint(&members[kept])
            {
                continue;
            }
            let (gone_members, gone_conflicts) =
                (std::mem::take(&mut members[gone]), std::mem::take(&mut self.conflicts[gone]));
            gone_members.ones().for_each(|member| leaders[member] = kept);
            members[kept].union_with(&gone_members);
            self.conflicts[kept].union_with(&gone_conflicts);
            let other = locals[gone_local].clone();
            let local = &mut locals[kept_local];
            local.outlives_iteration |= other.outlives_iteration;
            local.is_precise |= other.is_precise;
            if local.name.is_none() && other.name.is_some() {
                (local.id, local.name) = (other.id, other.name);
            }
        }
        self.candidates.iter().zip(leaders).map(|(&local, leader)| (local, self.candidates[leader])).collect()
    }
}
