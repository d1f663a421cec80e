//! What flows into an instruction and out of it: through operands, and through variables.

use rustc_hash::FxHashMap;

use super::control::body;
use super::digraph::Digraph;
use super::memory::{Links, Touches, accessed_pointers, is_global_variable, overwrites};
use super::neighbourhood::{Extent, Neighbourhood};
use super::{Direction, EdgeKind, Graph, GraphEdge};
use crate::analysis::{Access, UseLists};
use crate::binary::{FunctionIndex, Id, Instruction};
use crate::collections::sort_by_key;
use crate::grammar::{Class, Op};
use crate::module::Module;

/// A function or block has no data flow of its own, so the last value that it gives out stands for it.
pub(super) fn subject(module: &Module, instruction: Instruction) -> Option<u32> {
    let gives_out =
        |found: &Instruction| matches!(found.opcode(), Op::Store | Op::ReturnValue | Op::ImageWrite);
    let last = match instruction.opcode() {
        Op::Function => {
            module.function_instructions(module.function_holding(instruction.index())?).rfind(gives_out)
        }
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
    let mut flow = DataFlow { module, focus, variables: FxHashMap::default(), all_uses: None };
    let mut edges = |node, direction| flow.edges(node, direction);
    let mut shown = Neighbourhood::new(&mut edges, true);
    shown.grow(focus, extent);
    let mut graph = shown.into_graph(None);
    let nodes: Vec<_> = graph.nodes.iter().map(|node| node.instruction).collect();
    let drawn = Digraph::new(nodes, graph.edges.clone());
    // Every cycle has an edge that leads up the file, and that is the one that comes round a loop.
    for (edge, is_cyclic) in graph.edges.iter_mut().zip(drawn.cyclic_edges()) {
        edge.is_back = is_cyclic && edge.to <= edge.from;
    }
    graph
}

struct DataFlow<'m> {
    module: &'m Module,
    focus: u32,
    /// The variables that the graph has reached.
    variables: FxHashMap<(FunctionIndex, Id), Touches<'m>>,
    /// The uses in the whole module, made only if the flow goes on through a constant or type.
    all_uses: Option<UseLists>,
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
        let Links { accesses: stores, unwritten } = self.linked(instruction, Direction::Backward);
        let mut edges: Vec<_> =
            stores.iter().map(|&store| GraphEdge::new(store, node, EdgeKind::Memory)).collect();
        let accessed = accessed_pointers(module, instruction);
        let mut add = |id| {
            let Some(source) = module.definition(id).filter(|&source| is_varying(module, source)) else {
                return;
            };
            // A variable that is linked to all its loads and stores would hide what flows through it.
            let is_implied = match accessed.iter().rfind(|(pointer, _)| *pointer == id) {
                _ if module.variable(id).is_none() => false,
                Some(&(_, access)) if overwrites(instruction, access) || access == Access::WRITE => true,
                Some(_) => !stores.is_empty() && !unwritten.contains(&id),
                None => !is_global_variable(module, id),
            };
            if !is_implied {
                edges.push(GraphEdge::new(source.index(), node, EdgeKind::Value));
            }
        };
        module.for_each_used_id(instruction, &mut add);
        // A call also takes in the global variables that its callee reads.
        accessed.iter().for_each(|&(pointer, _)| add(pointer));
        edges
    }

    fn outputs(&mut self, instruction: Instruction) -> Vec<GraphEdge> {
        let (module, node) = (self.module, instruction.index());
        let users = instruction.result_id().map_or(Vec::new(), |id| self.users(node, id));
        let mut written = self.linked(instruction, Direction::Forward).accesses;
        for (pointer, access) in accessed_pointers(module, instruction) {
            let root = module.pointer_root(pointer);
            if access.contains(Access::WRITE) && is_global_variable(module, root) {
                written
                    .extend(module.definition(root).map(Instruction::index).filter(|&at| at != self.focus));
            }
        }
        let values = users.into_iter().map(|user| GraphEdge::new(node, user, EdgeKind::Value));
        values.chain(written.into_iter().map(|to| GraphEdge::new(node, to, EdgeKind::Memory))).collect()
    }

    fn users(&mut self, definition: u32, id: Id) -> Vec<u32> {
        let module = self.module;
        let is_local = module.instruction(definition).is_some_and(|found| found.opcode() != Op::Function);
        if let Some(function) = module.function_holding(definition).filter(|_| is_local) {
            return module.use_lists(function).users(id).map(|user| user.0).collect();
        }
        let mut users = if definition == self.focus {
            module.uses(id).map(Instruction::index).collect()
        } else if module.variable(id).is_some() {
            // A global variable that is written to ends the flow.
            Vec::new()
        } else {
            let uses = self.all_uses.get_or_insert_with(|| UseLists::new(module, module.instructions()));
            uses.users(id).map(|user| user.0).collect()
        };
        users.retain(|&user| module.instruction(user).is_some_and(|user| takes_part(module, user)));
        users
    }

    /// The stores that reach an instruction, or the loads that it reaches.
    fn linked(&mut self, instruction: Instruction, direction: Direction) -> Links {
        let (module, mut found) = (self.module, Links::default());
        let Some(function) = module.function_holding(instruction.index()) else { return found };
        for (pointer, _) in accessed_pointers(module, instruction) {
            let root = module.pointer_root(pointer);
            let touches = self
                .variables
                .entry((function, root))
                .or_insert_with(|| Touches::new(module, function, root));
            touches.link(instruction.index(), direction, &mut found);
        }
        found
    }
}

/// Whether a definition is a value that is worth a node. A plain constant is read off its name.
fn is_varying(module: &Module, definition: Instruction) -> bool {
    let constant = definition.result_id().and_then(|id| module.constant(id));
    definition.result_type().is_some()
        && definition.opcode() != Op::Function
        && constant.is_none_or(|constant| constant.is_specializable)
}
