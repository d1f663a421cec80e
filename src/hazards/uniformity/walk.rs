//! One pass over a function, which gives each of its values and blocks a node.

use typed_index_collections::TiVec;

use super::calls::Summary;
use super::graph::{Node, Role};
use super::paths::{LoopIndex, Paths};
use super::stages::Stages;
use super::values::{Identity, Value, Values, element_count};
use super::variables::{Slot, Variables};
use super::{Results, Shared};
use crate::analysis::ControlFlow;
use crate::binary::{BlockIndex, FunctionIndex, Id, Instruction, InstructionIndex, TypeId, views};
use crate::grammar::Op;
use crate::hazards::suspects::Suspect;
use crate::module::Module;

pub(super) struct Walk<'a> {
    pub module: &'a Module,
    pub function: FunctionIndex,
    pub stages: Stages,
    pub flow: &'a ControlFlow,
    pub paths: &'a Paths,
    pub values: &'a mut Values,
    pub variables: &'a mut Variables,
    pub results: &'a mut Results,
    pub suspects: &'a mut Vec<Suspect>,
    pub summaries: &'a TiVec<FunctionIndex, Option<Summary>>,
    /// Each input of a callee, and what a call gives it.
    pub arguments: &'a mut Vec<(Node, Node)>,
    pub block: BlockIndex,
    pub at: InstructionIndex,
    /// The invocations that call the function.
    pub callers: Node,
    /// Those among them that run each block.
    pub controls: TiVec<BlockIndex, Node>,
    /// What each block branches on.
    pub conditions: TiVec<BlockIndex, Node>,
    pub loop_exits: TiVec<LoopIndex, Option<Node>>,
    /// The invocations that end in the function, if any can.
    pub discarded: Option<Node>,
    /// What back edges bring to headers: the header, its open value, and the value that comes round.
    carried: Vec<(BlockIndex, Value, Carried)>,
    /// All false between searches.
    pub is_listed: TiVec<BlockIndex, bool>,
}

#[derive(Clone, Copy)]
enum Carried {
    Value(Value),
    /// An operand of `OpPhi`, which is defined later.
    Id(Id),
}

impl<'a> Walk<'a> {
    pub fn new(
        module: &'a Module,
        function: FunctionIndex,
        (flow, paths): (&'a ControlFlow, &'a Paths),
        shared: &'a mut Shared,
    ) -> Self {
        let at = InstructionIndex(module.function_table()[function].instructions.start);
        let (count, graph) = (paths.branches.node_count(), &mut shared.values.graph);
        let callers = graph.add(Role::Silent, at, LoopIndex::NONE);
        let control = |block| match paths.deciders.successors(BlockIndex::from(block)) {
            [] => Node::UNIFORM,
            _ => graph.add(Role::Silent, at, LoopIndex::NONE),
        };
        Self {
            controls: (0..count).map(control).collect(),
            conditions: vec![Node::UNIFORM; count].into(),
            loop_exits: vec![None; paths.loops.len()].into(),
            is_listed: vec![false; count].into(),
            stages: shared.stages[function],
            values: &mut shared.values,
            variables: &mut shared.variables,
            results: &mut shared.results,
            suspects: &mut shared.suspects,
            summaries: &shared.summaries,
            arguments: &mut shared.arguments,
            block: BlockIndex(0),
            discarded: None,
            carried: Vec::new(),
            module,
            function,
            flow,
            paths,
            at,
            callers,
        }
    }

    /// `None` if the steps run out.
    pub fn run(mut self) -> Option<Summary> {
        let (module, paths) = (self.module, self.paths);
        self.variables.start_function(module.at(self.at).result_type());
        let parameters = module.parameters(self.function).filter_map(|found| self.parameter(found)).collect();
        for &block in &paths.order {
            self.for_each_instruction(block, |this, instruction| this.expect_stores(block, instruction));
        }
        let steps = self.variables.add_phis(paths, self.values.graph.steps_left());
        self.values.graph.spend(steps);
        let mut outputs = Vec::new();
        for &block in &paths.order {
            self.enter(block);
            self.for_each_instruction(block, Self::instruction);
            if block == paths.exit {
                outputs = self.outputs();
            }
            self.leave(block);
            if self.values.graph.is_spent() {
                return None;
            }
        }
        self.close_loops();
        self.connect_branches();
        self.summary(parameters, outputs)
    }

    #[inline(always)]
    fn for_each_instruction(&mut self, block: BlockIndex, mut visit: impl FnMut(&mut Self, Instruction<'a>)) {
        let Some(block) = self.flow.blocks.get(block) else { return };
        let end = block.terminator.map_or(block.instructions.end, |last| last.0 + 1);
        self.module.instructions_in(block.instructions.start..end).scan_each(|instruction| {
            if !self.values.graph.is_spent() {
                self.at = instruction.key();
                visit(self, instruction);
            }
        });
    }

    fn parameter(&mut self, parameter: Instruction) -> Option<(Id, Value)> {
        let id = parameter.result_id()?;
        let value = self.open(parameter.result_type(), LoopIndex::NONE);
        self.results.insert(id, value);
        Some((id, value))
    }

    fn open(&mut self, type_id: Option<TypeId>, varies_in: LoopIndex) -> Value {
        self.values.open(self.module, type_id, &mut |graph| graph.add(Role::Silent, self.at, varies_in))
    }

    #[inline]
    pub fn value(&mut self, id: Id) -> Value {
        match self.results.get(id) {
            Some(value) => self.seen_from(value, self.block),
            None => Value::Whole(Node::UNIFORM, Identity(id)),
        }
    }

    #[inline]
    pub fn node(&mut self, id: Id) -> Node {
        let value = self.value(id);
        self.values.node(value)
    }

    /// The invocations that come this far, among those that call the function.
    pub fn local_control(&mut self) -> Node {
        let discarded = self.values.node(self.variables.list[Slot::DISCARDED].value);
        self.values.graph.join(self.controls[self.block], discarded)
    }

    /// The invocations that come this far.
    pub fn control(&mut self) -> Node {
        let local = self.local_control();
        self.values.graph.join(local, self.callers)
    }

    /// Gives the phis of variables and of instructions their values.
    fn enter(&mut self, block: BlockIndex) {
        let paths = self.paths;
        (self.block, self.at) = (block, self.label(block));
        self.variables.enter(block, paths.dominators.immediate(block));
        let instructions = self
            .module
            .instructions_in(self.flow.blocks.get(block).map_or(0..0, |found| found.instructions.clone()));
        let is_head = |found: &Instruction| {
            matches!(found.opcode(), Op::Label | Op::Phi | Op::Line | Op::NoLine | Op::ExtInst)
        };
        let mut phis = instructions.take_while(is_head).filter(|found| found.opcode() == Op::Phi).peekable();
        if phis.peek().is_none() && self.variables.phis[block].is_empty() {
            return;
        }
        let choice = self.choice(
            block,
            paths.predecessors(block).filter(|&from| paths.comes_before(from, block)).collect(),
        );
        let is_header = paths.latches(block).next().is_some();
        for index in 0..self.variables.phis[block].len() {
            let phi = self.variables.phis[block][index];
            let mut value = self.values.settle(phi.value, choice);
            if is_header {
                let variable = &self.variables.list[phi.slot];
                (value, self.variables.phis[block][index].value) =
                    self.carry(value, variable.type_id, variable.members_changed_in_loops);
            }
            self.variables.set(phi.slot, value);
        }
        for phi in phis {
            self.phi(phi, choice, is_header);
        }
    }

    fn phi(&mut self, phi: Instruction, choice: Node, is_header: bool) -> Option<()> {
        let (module, paths) = (self.module, self.paths);
        let (mut value, mut later) = (Value::UNDEFINED, Vec::new());
        for &[operand, label] in phi.view::<views::Phi>()?.incoming {
            let from =
                self.flow.block_labelled(module, label).filter(|&from| paths.dominators.contains(from));
            match from.filter(|_| module.definition(operand).is_some_and(|found| found.opcode() != Op::Undef))
            {
                Some(from) if paths.comes_before(from, self.block) => {
                    let incoming = self.value(operand);
                    value = self.values.either(value, incoming);
                }
                Some(_) => later.push(operand),
                None => {}
            }
        }
        value = self.values.settle(value, choice);
        if is_header {
            value = self.carry(value, phi.result_type(), u64::MAX).0;
            self.carried.extend(later.into_iter().map(|operand| (self.block, value, Carried::Id(operand))));
        }
        self.define(
            phi.result_id()?,
            if value == Value::UNDEFINED {
                Value::Whole(Node::UNIFORM, Identity(phi.result_id()?))
            } else {
                value
            },
        );
        Some(())
    }

    /// A value at the top of a loop, and the parts of it that back edges feed. Only `members` change.
    fn carry(&mut self, first: Value, type_id: Option<TypeId>, members: u64) -> (Value, Value) {
        let (module, own_loop) = (self.module, self.paths.innermost[self.block]);
        let is_partial = members != u64::MAX && members != 0;
        let Some((type_id, length)) =
            type_id.filter(|_| is_partial).and_then(|id| Some((id, element_count(module, id)?)))
        else {
            let open = self.open(type_id, own_loop);
            self.values.feed(open, first, Node::UNIFORM);
            return (open, open);
        };
        let parts: Vec<_> = (0..length)
            .map(|index| match self.values.part(first, index) {
                part if members >> index & 1 == 0 => (part, Value::UNDEFINED),
                part => self.carry(part, module.element_type(type_id, index as u32), u64::MAX),
            })
            .collect();
        (
            self.values.build(length, &mut |_, at| parts[at].0),
            self.values.build(length, &mut |_, at| parts[at].1),
        )
    }

    /// Hands the variables to the phis of the block's successors.
    fn leave(&mut self, block: BlockIndex) {
        for &next in self.paths.branches.successors(block) {
            self.values.graph.spend(self.variables.phis[next].len());
            for index in 0..self.variables.phis[next].len() {
                let phi = self.variables.phis[next][index];
                let value = self.seen_from(self.variables.list[phi.slot].value, next);
                if self.paths.comes_before(block, next) {
                    self.variables.phis[next][index].value = self.values.either(phi.value, value);
                } else {
                    self.carried.push((next, phi.value, Carried::Value(value)));
                }
            }
        }
    }

    fn close_loops(&mut self) {
        let mut choices: TiVec<BlockIndex, Option<Node>> = vec![None; self.controls.len()].into();
        for (header, open, carried) in std::mem::take(&mut self.carried) {
            self.block = header;
            let choice = *choices[header]
                .get_or_insert_with(|| self.choice(header, self.paths.latches(header).collect()));
            let value = match carried {
                Carried::Value(value) => value,
                Carried::Id(id) => self.value(id),
            };
            self.values.feed(open, value, choice);
        }
    }

    #[inline]
    pub fn define(&mut self, result: Id, value: Value) {
        if value != Value::Whole(Node::UNIFORM, Identity(result)) {
            self.results.insert(result, value);
        }
    }
}
