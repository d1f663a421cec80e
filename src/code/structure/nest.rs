//! Writes the blocks out in their positions.

use std::mem::take;

use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;

use super::blocks::{Block, Edge, Exit};
use super::layout::Layout;
use crate::analysis::ControlFlow;
use crate::binary::BlockIndex;
use crate::code::Context;
use crate::code::tree::{Case, Expression, Local, Locals, Loop, Origin, Statement, StatementKind, ValueType};
use crate::limits;

/// Where each way of leaving a list of statements leads.
#[derive(Clone, Copy, Default)]
struct Exits {
    /// By running off its end.
    next: Option<BlockIndex>,
    by_break: Option<BlockIndex>,
    by_continue: Option<BlockIndex>,
    /// What follows the innermost loop, which `break` does not reach from a switch.
    after_loop: Option<BlockIndex>,
    /// Whether `break` leaves a switch that has only a default, as compilers write for early returns.
    is_in_scope_switch: bool,
    depth: usize,
}

impl Exits {
    fn deeper(self, next: Option<BlockIndex>) -> Self {
        Self { next, depth: self.depth + 1, ..self }
    }
}

pub(super) struct Nester<'a> {
    context: Context<'a>,
    flow: &'a ControlFlow,
    layout: Layout,
    /// Those not yet written.
    blocks: TiVec<BlockIndex, Option<Block>>,
    only_returns: TiVec<BlockIndex, bool>,
    locals: &'a mut Locals,
    /// The variable that tells, after the innermost switch, to leave the loop too.
    loop_flag: Option<Expression>,
}

impl<'a> Nester<'a> {
    pub fn new(
        context: Context<'a>,
        flow: &'a ControlFlow,
        layout: Layout,
        blocks: TiVec<BlockIndex, Block>,
        locals: &'a mut Locals,
    ) -> Self {
        let only_returns = |block: &Block| {
            matches!(block.statements[..], [Statement { kind: StatementKind::Return(None), .. }])
        };
        let only_returns = blocks.iter().map(only_returns).collect();
        Self {
            context,
            flow,
            layout,
            blocks: blocks.into_iter().map(Some).collect(),
            only_returns,
            locals,
            loop_flag: None,
        }
    }

    pub fn function(mut self, out: &mut Vec<Statement>) {
        // After the entry, these are the blocks that were nested too deep.
        for block in self.layout.order.clone() {
            self.sequence(vec![block], Exits::default(), out);
        }
        let unreachable = self.blocks.iter_mut().filter_map(Option::take).flat_map(|block| block.statements);
        let mut unreachable: Vec<_> = unreachable.collect();
        if !unreachable.iter().all(|statement| matches!(statement.kind, StatementKind::Return(_))) {
            unreachable.insert(0, StatementKind::Comment("No branch leads here.".into()).at(None));
            out.insert(0, Statement::when(Expression::boolean(false), unreachable, None));
        }
    }

    /// Writes the blocks in `upcoming`, from its end, with all that belongs to them.
    fn sequence(&mut self, mut upcoming: Vec<BlockIndex>, exits: Exits, out: &mut Vec<Statement>) {
        while let Some(index) = upcoming.pop() {
            let position = &mut self.layout.positions[index];
            if self.blocks[index].is_none() {
                continue;
            }
            if position.is_loop_header || !position.is_inline {
                out.push(self.label(index));
            }
            let position = &mut self.layout.positions[index];
            if take(&mut position.is_loop_header) {
                // The header's own statements come next, and have had their label.
                position.is_inline = true;
                upcoming.extend(position.loop_followers.iter().rev());
                self.repeat(index, upcoming.last().copied().or(exits.next), exits, out);
                continue;
            }
            let Some(Block { mut statements, exit, origin }) = self.blocks[index].take() else { continue };
            out.append(&mut statements);
            let exit = match exit {
                Exit::Switch(selector, edges) => {
                    let (arms, fall_through) = self.arrange_cases(index, edges);
                    upcoming.extend(self.layout.positions[index].followers.iter().rev());
                    let exits = Exits { next: upcoming.last().copied().or(exits.next), ..exits };
                    self.switch(selector, arms, &fall_through, origin, exits, out);
                    continue;
                }
                other => other,
            };
            upcoming.extend(self.layout.positions[index].followers.iter().rev());
            let exits = Exits { next: upcoming.last().copied().or(exits.next), ..exits };
            let onward = match exit {
                Exit::Jump(edge) => Some(edge),
                Exit::Fork(condition, edges) => self.fork(index, condition, edges, origin, exits, out),
                _ => None,
            };
            upcoming.extend(onward.and_then(|edge| self.follow(edge, origin, exits, out)));
        }
    }

    fn label(&self, block: BlockIndex) -> Statement {
        let label = self.flow.blocks[block].label;
        StatementKind::Label(label).at(self.context.module.definition(label).map(|found| found.key()))
    }

    fn repeat(
        &mut self,
        header: BlockIndex,
        after: Option<BlockIndex>,
        outer: Exits,
        out: &mut Vec<Statement>,
    ) {
        let step = self.layout.positions[header].step;
        let next = step.or(Some(header));
        let exits = Exits {
            by_break: after,
            by_continue: next,
            after_loop: after,
            is_in_scope_switch: false,
            ..outer.deeper(next)
        };
        let mut repeat = Box::<Loop>::default();
        self.sequence(vec![header], exits, &mut repeat.body);
        self.sequence(
            step.into_iter().collect(),
            Exits { next: Some(header), by_continue: None, ..exits },
            &mut repeat.step,
        );
        let origin =
            self.flow.blocks[header].merge.map(|merge| merge.instruction).or(self.label(header).origin);
        out.push(StatementKind::Loop(repeat).at(origin));
    }

    /// The target of an edge, if it is to be written at the edge.
    fn inline_target(&self, edge: &Edge, exits: Exits) -> Option<BlockIndex> {
        let is_waiting =
            |target: BlockIndex| self.layout.positions[target].is_inline && self.blocks[target].is_some();
        edge.target.filter(|&target| is_waiting(target) && exits.depth < limits::CODE_DEPTH)
    }

    /// Writes an edge. Returns its target if that is to be written next.
    fn follow(
        &mut self,
        mut edge: Edge,
        origin: Origin,
        exits: Exits,
        out: &mut Vec<Statement>,
    ) -> Option<BlockIndex> {
        out.append(&mut edge.copies);
        let inline = self.inline_target(&edge, exits);
        match edge.target {
            None => out.push(StatementKind::Goto(edge.label).at(origin)),
            Some(target) if inline.is_none() => self.jump(target, origin, exits, out),
            Some(_) => {}
        }
        inline
    }

    fn jump(&mut self, block: BlockIndex, origin: Origin, exits: Exits, out: &mut Vec<Statement>) {
        let (target, only_returns) = (Some(block), self.only_returns[block]);
        let kind = match () {
            _ if target == exits.next => return,
            _ if target == exits.by_break && !(only_returns && exits.is_in_scope_switch) => {
                StatementKind::Break
            }
            _ if target == exits.by_continue => StatementKind::Continue,
            _ if only_returns => StatementKind::Return(None),
            _ if target == exits.after_loop && !self.context.plan.is_kernel => {
                let locals = &mut *self.locals;
                let new_flag =
                    || Expression::local(locals.push_and_get_key(Local::flag("leaveLoop")), ValueType::BOOL);
                let flag = self.loop_flag.get_or_insert_with(new_flag).clone();
                out.push(Statement::assign(flag, Expression::boolean(true), None));
                StatementKind::Break
            }
            _ => {
                // It needs its label now.
                self.layout.positions[block].is_inline = false;
                StatementKind::Goto(self.flow.blocks[block].label)
            }
        };
        out.push(kind.at(origin));
    }

    fn arm(&mut self, edge: Edge, origin: Origin, exits: Exits) -> Vec<Statement> {
        let mut arm = Vec::new();
        let first = self.follow(edge, origin, exits, &mut arm);
        self.sequence(first.into_iter().collect(), exits, &mut arm);
        arm
    }

    /// If one side only leaves, the other needs no nesting, and is returned.
    fn fork(
        &mut self,
        block: BlockIndex,
        condition: Expression,
        edges: [Edge; 2],
        origin: Origin,
        exits: Exits,
        out: &mut Vec<Statement>,
    ) -> Option<Edge> {
        let leaves = |edge: &Edge| match self.inline_target(edge, exits) {
            Some(target) => {
                self.flow.blocks[block].merge.is_none() && self.flow.branches.successors(target).is_empty()
            }
            None => edge.target != exits.next,
        };
        let [if_true, if_false] = edges;
        let (condition, leaving, onward) = match (leaves(&if_true), leaves(&if_false)) {
            (true, both) if !both || if_true.target != exits.by_continue => (condition, if_true, if_false),
            (_, true) => (condition.negated(), if_false, if_true),
            _ => {
                let [then, otherwise] =
                    [if_true, if_false].map(|edge| self.arm(edge, origin, exits.deeper(exits.next)));
                out.push(StatementKind::If { condition, then, otherwise }.at(origin));
                return None;
            }
        };
        out.push(Statement::when(condition, self.arm(leaving, origin, exits.deeper(None)), origin));
        Some(onward)
    }

    /// Orders the cases so that each comes right after the one that falls into it, and returns those fallen into.
    fn arrange_cases(&mut self, header: BlockIndex, edges: Vec<Edge>) -> (Vec<Edge>, FxHashSet<BlockIndex>) {
        let positions: FxHashMap<_, _> =
            edges.iter().enumerate().filter_map(|(at, edge)| Some((edge.target?, at))).collect();
        let followers = &self.layout.positions[header].followers;
        let (mut successors, mut fall_through) = (vec![None; edges.len()], FxHashSet::default());
        // The last follower is where the cases meet.
        for &case in followers.iter().rev().skip(1).rev().filter(|&case| positions.contains_key(case)) {
            let Some(&from) = self.case_before(header, case).and_then(|from| positions.get(&from)) else {
                continue;
            };
            if successors[from].is_none() {
                successors[from] = Some(positions[&case]);
                fall_through.insert(case);
            }
        }
        self.layout.positions[header].followers.retain(|block| !fall_through.contains(block));
        let is_first = |edge: &Edge| edge.target.is_none_or(|target| !fall_through.contains(&target));
        let firsts = edges.iter().enumerate().filter(|(_, edge)| is_first(edge)).map(|(at, _)| at);
        let order: Vec<_> =
            firsts.flat_map(|first| std::iter::successors(Some(first), |&at| successors[at])).collect();
        let mut edges: Vec<_> = edges.into_iter().map(Some).collect();
        (order.into_iter().filter_map(|at| edges[at].take()).collect(), fall_through)
    }

    /// The block under `header` from which control falls into `case`.
    fn case_before(&self, header: BlockIndex, case: BlockIndex) -> Option<BlockIndex> {
        let (dominators, positions) = (self.flow.structural_dominators(), &self.layout.positions);
        let mut sources = self.flow.branches.predecessors(case).iter();
        let &source = sources.find(|&&from| {
            from != header && dominators.contains(from) && !dominators.dominates(case, from)
        })?;
        let above = std::iter::successors(Some(source), |&block| dominators.immediate(block));
        let top = above.take(limits::CASE_BLOCKS).take_while(|&block| block != header).last()?;
        (positions[top].rank < positions[case].rank && !positions[case].is_declared).then_some(top)
    }

    fn switch(
        &mut self,
        selector: Expression,
        edges: Vec<Edge>,
        fall_through: &FxHashSet<BlockIndex>,
        origin: Origin,
        outer: Exits,
        out: &mut Vec<Statement>,
    ) {
        let outer_flag = self.loop_flag.take();
        let exits = Exits { by_break: outer.next, is_in_scope_switch: edges.len() == 1, ..outer };
        let fallen_into = |edge: &Edge| edge.target.filter(|target| fall_through.contains(target));
        let (mut edges, mut cases) = (edges.into_iter().peekable(), Vec::new());
        while let Some(mut edge) = edges.next() {
            let exits = exits.deeper(edges.peek().map_or(outer.next, fallen_into));
            let (labels, mut body) = (take(&mut edge.cases), Vec::new());
            match fallen_into(&edge) {
                Some(target) => {
                    out.append(&mut edge.copies);
                    self.sequence(vec![target], exits, &mut body);
                }
                None => body = self.arm(edge, origin, exits),
            }
            cases.push(Case { labels, body });
        }
        let flag = std::mem::replace(&mut self.loop_flag, outer_flag);
        out.extend(flag.clone().map(|flag| Statement::assign(flag, Expression::boolean(false), None)));
        out.push(StatementKind::Switch { selector, cases }.at(origin));
        if let Some((flag, after_loop)) = flag.zip(outer.after_loop) {
            let mut leave = Vec::new();
            self.jump(after_loop, None, outer.deeper(None), &mut leave);
            out.push(Statement::when(flag, leave, None));
        }
    }
}
