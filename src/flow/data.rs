//! What flows into an instruction and out of it: through operands, and through variables.

use std::ops::Range;

use super::control::{blocks, body};
use super::digraph::Digraph;
use super::memory::{Accesses, Links, POINTER_OPERANDS};
use super::neighbourhood::{Extent, Neighbourhood};
use super::pointers::{Effect, effect, is_pointer, root};
use super::use_lists::UseLists;
use super::{Direction, EdgeKind, Graph, GraphEdge, function_holding};
use crate::binary::{Id, Instruction};
use crate::collections::sort_by_key;
use crate::grammar::{Class, Op};
use crate::module::Module;

/// A function or block has no data flow of its own, so the last value that it gives out stands for it.
pub(super) fn subject(module: &Module, instruction: Instruction) -> Option<u32> {
    let gives_out =
        |found: &Instruction| matches!(found.opcode(), Op::Store | Op::ReturnValue | Op::ImageWrite);
    let last = match instruction.opcode() {
        Op::Function => module
            .instructions_in(function_holding(module, instruction.index())?.instructions.clone())
            .rfind(gives_out),
        Op::Label => body(module, instruction.index()).filter(gives_out).last(),
        _ if !takes_part(module, instruction) => return None,
        _ => None,
    };
    Some(last.unwrap_or(instruction).index())
}

fn takes_part(module: &Module, instruction: Instruction) -> bool {
    !matches!(instruction.opcode().class(), Class::Annotation | Class::ModeSetting)
        && !module.is_debug_information(instruction)
}

pub(super) fn around(module: &Module, focus: u32, extent: Extent) -> Graph {
    let mut flow =
        DataFlow { module, focus, uses: UseLists::new(module), functions: Vec::new(), all_uses: None };
    let mut edges = |node, direction| flow.edges(node, direction);
    let mut shown = Neighbourhood::new(&mut edges, true);
    shown.grow(focus, extent);
    let mut graph = shown.into_graph(None);
    let nodes: Vec<_> = graph.nodes.iter().map(|node| node.instruction).collect();
    let drawn = Digraph::new(nodes, graph.edges.clone());
    // Every cycle has an edge that leads up the file, and that is the one that comes round a loop.
    for edge in graph.edges.iter_mut().filter(|edge| edge.to <= edge.from) {
        edge.is_back = drawn.has_path(edge.to, edge.from);
    }
    graph
}

struct DataFlow<'m> {
    module: &'m Module,
    focus: u32,
    /// The uses in `functions`.
    uses: UseLists,
    functions: Vec<OpenFunction>,
    /// The uses in the whole module, made only if the flow goes on through a constant or type.
    all_uses: Option<UseLists>,
}

/// A function that the graph has reached.
struct OpenFunction {
    instructions: Range<u32>,
    blocks: Digraph,
    variables: Vec<Accesses>,
}

impl DataFlow<'_> {
    fn edges(&mut self, node: u32, direction: Direction) -> Vec<GraphEdge> {
        let Some(instruction) = self.module.instruction(node) else { return Vec::new() };
        let mut edges = match direction {
            Direction::Backward => self.inputs(instruction),
            Direction::Forward => self.outputs(instruction),
        };
        sort_by_key(&mut edges, GraphEdge::key);
        edges.dedup_by_key(|edge| edge.key());
        edges
    }

    fn inputs(&mut self, instruction: Instruction) -> Vec<GraphEdge> {
        let (module, node) = (self.module, instruction.index());
        let Links { accesses: stores, reaches_entry } = self.linked(instruction, Direction::Backward);
        let mut edges: Vec<_> =
            stores.iter().map(|&store| GraphEdge::new(store, node, EdgeKind::Memory)).collect();
        module.for_each_used_id(instruction, &mut |id| {
            let Some(source) = module.definition(id).filter(|&source| is_varying(module, source)) else {
                return;
            };
            // A variable that is linked to all its loads and stores would hide what flows through it.
            let is_implied = match effect(module, instruction, id) {
                _ if !is_variable(source) => false,
                Some(Effect::Write) => true,
                Some(_) => !stores.is_empty() && !reaches_entry,
                None => module.function_holding(source.index()).is_some(),
            };
            if !is_implied {
                edges.push(GraphEdge::new(source.index(), node, EdgeKind::Value));
            }
        });
        edges
    }

    fn outputs(&mut self, instruction: Instruction) -> Vec<GraphEdge> {
        let (module, node) = (self.module, instruction.index());
        let users = instruction.result_id().map_or(Vec::new(), |id| self.users(node, id));
        let mut written = self.linked(instruction, Direction::Forward).accesses;
        for pointer in pointer_operands(module, instruction) {
            let variable = module.definition(root(module, pointer)).filter(|&found| is_variable(found));
            let global = variable.map(Instruction::index).filter(|&at| module.function_holding(at).is_none());
            let may_write = effect(module, instruction, pointer).is_some_and(|effect| effect != Effect::Read);
            written.extend(global.filter(|&global| may_write && global != self.focus));
        }
        let values = users.into_iter().map(|user| GraphEdge::new(node, user, EdgeKind::Value));
        values.chain(written.into_iter().map(|to| GraphEdge::new(node, to, EdgeKind::Memory))).collect()
    }

    fn users(&mut self, definition: u32, id: Id) -> Vec<u32> {
        let module = self.module;
        let is_local = module.instruction(definition).is_some_and(|found| found.opcode() != Op::Function);
        if is_local && self.open(definition).is_some() {
            return self.uses.users(id);
        }
        let mut users = if definition == self.focus {
            module.uses(id).map(Instruction::index).collect()
        } else if module.variable(id).is_some() {
            // A global variable that is written to ends the flow.
            Vec::new()
        } else {
            let index_all = || {
                let mut uses = UseLists::new(module);
                uses.add(module, 0..module.instruction_count());
                uses
            };
            self.all_uses.get_or_insert_with(index_all).users(id)
        };
        users.retain(|&user| module.instruction(user).is_some_and(|user| takes_part(module, user)));
        users
    }

    /// The stores that reach an instruction, or the loads that it reaches.
    fn linked(&mut self, instruction: Instruction, direction: Direction) -> Links {
        let (module, mut found) = (self.module, Links::default());
        let Some(place) = self.open(instruction.index()) else { return found };
        let OpenFunction { instructions, blocks, variables } = &mut self.functions[place];
        for pointer in pointer_operands(module, instruction) {
            let root = root(module, pointer);
            let place = variables.iter().position(|accesses| accesses.root == root).unwrap_or_else(|| {
                variables.push(Accesses::new(module, &self.uses, root, instructions));
                variables.len() - 1
            });
            variables[place].link(blocks, instruction.index(), direction, &mut found);
        }
        found
    }

    /// The place in `functions` of the one that holds an instruction. It is indexed when first reached.
    fn open(&mut self, instruction: u32) -> Option<usize> {
        let known = self.functions.iter().position(|function| function.instructions.contains(&instruction));
        known.or_else(|| {
            let function = function_holding(self.module, instruction)?;
            self.uses.add(self.module, function.instructions.clone());
            self.functions.push(OpenFunction {
                instructions: function.instructions.clone(),
                blocks: blocks(self.module, function),
                variables: Vec::new(),
            });
            Some(self.functions.len() - 1)
        })
    }
}

/// The pointers through which an instruction reads or writes.
fn pointer_operands(module: &Module, instruction: Instruction) -> Vec<Id> {
    let mut pointers = Vec::new();
    module.for_each_used_id(instruction, &mut |id| {
        if pointers.len() < POINTER_OPERANDS
            && is_pointer(module, id)
            && effect(module, instruction, id).is_some()
        {
            pointers.push(id);
        }
    });
    pointers
}

fn is_variable(instruction: Instruction) -> bool {
    matches!(instruction.opcode(), Op::Variable | Op::UntypedVariableKHR)
}

/// Whether a definition is a value that is worth a node. A plain constant is read off its name.
fn is_varying(module: &Module, definition: Instruction) -> bool {
    let constant = definition.result_id().and_then(|id| module.constant(id));
    definition.result_type().is_some()
        && definition.opcode() != Op::Function
        && constant.is_none_or(|constant| constant.is_specializable)
}
