//! Across which invocations each value and each block is uniform, and why.
//!
//! Each function is walked once, callees first, and adds to one graph of what depends on what. A call
//! applies the callee's summary, so its result is as uniform as its own arguments make it. Last, the
//! arguments of all calls flow into the callees, whose instructions must be right for every caller.

mod calls;
mod checks;
mod control;
mod explain;
mod graph;
mod instructions;
mod memory;
mod paths;
mod sources;
mod stages;
mod values;
mod variables;
mod walk;

use typed_index_collections::TiVec;

use calls::Summary;
use graph::{Cause, Dependencies};
pub(crate) use graph::{Node, Uniformity};
use paths::Paths;
pub(super) use paths::possible_branches;
use stages::Stages;
use values::{Value, Values};
use variables::Variables;
use walk::Walk;

use super::suspects::Suspect;
use crate::analysis::ControlFlow;
use crate::binary::{FunctionIndex, Id};
use crate::limits;
use crate::module::{IdMap, Module};

/// The value of each result, and the invocations that run each block by its label. Those that are
/// plainly uniform are left out.
struct Results {
    positions: IdMap,
    values: Vec<Value>,
}

impl Results {
    #[inline]
    fn get(&self, id: Id) -> Option<Value> {
        self.positions.get(id).map(|position| self.values[position as usize])
    }

    #[inline]
    fn insert(&mut self, id: Id, value: Value) {
        self.positions.insert(id, self.values.len() as u32);
        self.values.push(value);
    }
}

/// What the walks of all functions work on.
struct Shared {
    stages: TiVec<FunctionIndex, Stages>,
    values: Values,
    variables: Variables,
    results: Results,
    suspects: Vec<Suspect>,
    summaries: TiVec<FunctionIndex, Option<Summary>>,
    arguments: Vec<(Node, Node)>,
}

pub(super) struct Analysis {
    nodes: TiVec<Node, graph::Entry>,
    /// The causes before any argument reached a callee. They explain what a call gives back.
    own_causes: TiVec<Node, Cause>,
    /// The node of each result and label that may not be uniform, and where it is in that list.
    results: (IdMap, Vec<Node>),
    pub suspects: Vec<Suspect>,
    /// False if the steps ran out. What has been found to diverge still does, but the rest is not known.
    pub is_complete: bool,
}

impl Analysis {
    pub fn new(module: &Module) -> Self {
        let steps = (module.words().len() * limits::HAZARD_STEPS_PER_WORD)
            .clamp(*limits::HAZARD_STEPS.start(), *limits::HAZARD_STEPS.end());
        let mut shared = Shared {
            stages: Stages::of_functions(module),
            values: Values::new(Dependencies::new(steps)),
            variables: Variables::new(module.id_map()),
            results: Results { positions: module.id_map(), values: Vec::new() },
            suspects: Vec::new(),
            summaries: module.functions().iter().map(|_| None).collect(),
            arguments: Vec::new(),
        };
        let defined = |&&function: &&FunctionIndex| module.function_table()[function].block_count > 0;
        let is_complete = module.call_graph().callers_first.iter().rev().filter(defined).all(|&function| {
            let flow = ControlFlow::new(module, function);
            let Some(paths) = Paths::new(module, &flow, shared.values.graph.steps_left()) else {
                return false;
            };
            shared.summaries[function] = Walk::new(module, function, (&flow, &paths), &mut shared).run();
            !shared.values.graph.is_spent()
        });
        let Shared { mut values, results, suspects, arguments, .. } = shared;
        let own_causes = values.graph.nodes.iter().map(|entry| entry.cause).collect();
        for (input, argument) in arguments {
            values.graph.feed(input, argument);
        }
        let nodes = results.values.iter().map(|&value| values.least_uniform(value)).collect();
        Self {
            nodes: values.graph.nodes,
            own_causes,
            results: (results.positions, nodes),
            suspects,
            is_complete,
        }
    }

    pub fn uniformity(&self, node: Node) -> Uniformity {
        self.nodes[node].uniformity
    }

    /// The node of a result, or of the invocations that run the block with this label.
    pub fn node_of(&self, id: Id) -> Node {
        self.results.0.get(id).map_or(Node::UNIFORM, |position| self.results.1[position as usize])
    }
}
