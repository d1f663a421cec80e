//! Calls. A function is walked once, and each call applies a summary of it to its own arguments.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::graph::{Cause, Dependencies, Node, Role, Uniformity};
use super::paths::LoopIndex;
use super::stages::Stages;
use super::values::{Identity, Value, Values};
use super::variables::Slot;
use super::walk::Walk;
use crate::binary::{BlockIndex, FunctionId, Id, Instruction, InstructionIndex, views};

/// A way into or out of a function.
#[derive(Clone, Copy)]
pub(super) enum Port {
    Argument(usize),
    /// What the argument with this index points to.
    Pointee(usize),
    Global(Id),
    Result,
    Discarded,
}

pub(super) struct Summary {
    /// The invocations that call it.
    callers: Node,
    inputs: Vec<(Port, Value)>,
    outputs: Vec<(Port, Value)>,
    /// For each part of each output in turn.
    parts: Vec<OutputPart>,
}

/// Inputs are counted part by part.
enum OutputPart {
    Unchanged(usize),
    /// With the inputs that it depends on, and whether that is only through a subgroup operation.
    Computed(Vec<(usize, bool)>),
}

impl<'a> Walk<'a> {
    /// `None` for a function that is imported or recursive.
    fn summary_of(&self, function: FunctionId) -> Option<&'a Summary> {
        self.summaries[self.module.function_index(function)?].as_ref()
    }

    pub(super) fn expect_call(&mut self, block: BlockIndex, function: FunctionId, arguments: &[Id]) {
        let Some(summary) = self.summary_of(function) else {
            return arguments.iter().for_each(|&argument| self.expect_store(block, argument));
        };
        self.values.graph.spend(summary.outputs.len());
        for &(port, _) in &summary.outputs {
            match (port, port.pointer(arguments)) {
                (Port::Discarded, _) => self.variables.expect_store(self.paths, Slot::DISCARDED, None, block),
                (_, Some(pointer)) => self.expect_store(block, pointer),
                _ => {}
            }
        }
    }

    pub(super) fn call(&mut self, instruction: Instruction) -> Option<Value> {
        let (views::FunctionCall { function, arguments }, result) =
            (instruction.view()?, instruction.result_id()?);
        let Some(summary) = self.summary_of(function) else {
            let value = self.operation(instruction)?;
            arguments.iter().for_each(|&argument| self.write(argument, value, false));
            return Some(value);
        };
        let given = self.give(summary, arguments);
        let (mut parts, mut returned, at) = (summary.parts.iter(), None, self.at);
        for &(port, output) in &summary.outputs {
            let role = if matches!(port, Port::Discarded) { Role::Discarded } else { Role::Returned };
            let value = self.values.map(output, &mut |values, inner, _| match parts.next() {
                Some(&OutputPart::Unchanged(input)) => given[input].0,
                Some(OutputPart::Computed(inputs)) => {
                    let graph = &mut values.graph;
                    graph.spend(inputs.len());
                    let own = returned_node(graph, inner, role, at);
                    let node = inputs.iter().fold(own, |joined, &(input, is_shared)| {
                        let input = if is_shared {
                            graph.marked(given[input].1, Role::Shared, at)
                        } else {
                            given[input].1
                        };
                        graph.join(joined, input)
                    });
                    values.fresh(node)
                }
                None => Value::UNDEFINED,
            });
            match (port, port.pointer(arguments)) {
                (Port::Result, _) => returned = Some(self.named(value, result)),
                (Port::Discarded, _) => {
                    let among = self.values.node(value);
                    let gone = self.discard(among);
                    self.variables.set(Slot::DISCARDED, Value::Whole(gone, Identity(function.0)));
                }
                (_, Some(pointer)) => self.write(pointer, value, true),
                _ => {}
            }
        }
        returned
    }

    /// What this call gives each part of each input.
    fn give(&mut self, summary: &Summary, arguments: &[Id]) -> Vec<(Value, Node)> {
        let (at, runs) = (self.at, self.stages.contains(Stages::RUNS));
        let (control, mut given) = (self.control(), Vec::new());
        let mut links = vec![(summary.callers, self.values.graph.marked(control, Role::Call, at))];
        for &(port, input) in &summary.inputs {
            let value = match port {
                Port::Argument(index) => arguments.get(index).map(|&argument| self.value(argument)),
                _ => port.pointer(arguments).map(|pointer| self.read(pointer)),
            };
            self.values.zip(input, value.unwrap_or(Value::UNDEFINED), &mut |values, input, value| {
                let node = values.node(value);
                links.push((values.node(input), values.graph.marked(node, Role::Argument, at)));
                given.push((value, node));
            });
        }
        self.values.graph.spend(given.len());
        self.arguments.extend(links.into_iter().filter(|(_, node)| runs && !node.is_fixed()));
        given
    }

    /// The variables that outlive the function, as they are when it returns.
    pub(super) fn outputs(&mut self) -> Vec<(Slot, Value)> {
        let changed = self.variables.list.iter_enumerated().filter(|&(slot, variable)| {
            variable.is_stored() && (variable.incoming.is_some() || slot == Slot::RESULT)
        });
        let changed: Vec<_> = changed.map(|(slot, variable)| (slot, variable.value)).collect();
        changed.into_iter().map(|(slot, value)| (slot, self.seen_from(value, self.block))).collect()
    }

    pub(super) fn summary(
        self,
        parameters: Vec<(Id, Value)>,
        outputs: Vec<(Slot, Value)>,
    ) -> Option<Summary> {
        let mut summary =
            Summary { callers: self.callers, inputs: Vec::new(), outputs: Vec::new(), parts: Vec::new() };
        if self.module.call_graph().calls_to(self.function).is_empty() {
            return Some(summary);
        }
        let list = &self.variables.list;
        let mut ports: Vec<_> = list.iter().map(|variable| Port::Global(variable.id)).collect();
        ports[usize::from(Slot::RESULT)] = Port::Result;
        for (index, &(id, value)) in parameters.iter().enumerate() {
            summary.inputs.push((Port::Argument(index), value));
            if let Some(slot) = self.variables.slot(id) {
                ports[usize::from(slot)] = Port::Pointee(index);
            }
        }
        summary
            .inputs
            .extend(list.iter().zip(&ports).filter_map(|(variable, &port)| Some((port, variable.incoming?))));
        summary.outputs.extend(outputs.into_iter().map(|(slot, value)| (ports[usize::from(slot)], value)));
        summary
            .outputs
            .extend(self.discarded.map(|node| (Port::Discarded, Value::Whole(node, Identity::MIXED))));
        let [inputs, outputs] = [&summary.inputs, &summary.outputs].map(|ports| parts_of(self.values, ports));
        summary.parts = trace(&self.values.graph, self.callers, &inputs, &outputs)?;
        Some(summary)
    }
}

impl Port {
    fn pointer(self, arguments: &[Id]) -> Option<Id> {
        match self {
            Self::Pointee(index) => arguments.get(index).copied(),
            Self::Global(variable) => Some(variable),
            _ => None,
        }
    }
}

/// What the callee's own sources make of an output. No argument has reached its nodes yet.
fn returned_node(graph: &mut Dependencies, inner: Node, role: Role, at: InstructionIndex) -> Node {
    let (uniformity, origin) = (graph.uniformity(inner), graph.nodes[inner].cause.origin);
    if uniformity == Uniformity::Uniform {
        return Node::UNIFORM;
    }
    let node = graph.add(role, at, LoopIndex::NONE);
    (graph.nodes[node].uniformity, graph.nodes[node].cause) = (uniformity, Cause { previous: inner, origin });
    node
}

fn parts_of(values: &mut Values, ports: &[(Port, Value)]) -> Vec<(Node, Identity)> {
    let mut parts = Vec::new();
    for &(_, value) in ports {
        values.zip(value, value, &mut |_, part, _| {
            if let Value::Whole(node, identity) = part {
                parts.push((node, identity));
            }
        });
    }
    parts
}

/// Which inputs reach each output, 64 at a time. The function's nodes are those from `first` on.
fn trace(
    graph: &Dependencies,
    first: Node,
    inputs: &[(Node, Identity)],
    outputs: &[(Node, Identity)],
) -> Option<Vec<OutputPart>> {
    let local = |node: Node| usize::from(node).checked_sub(first.into());
    let by_identity: FxHashMap<_, _> =
        inputs.iter().enumerate().map(|(index, &(node, Identity(id)))| ((node, id), index)).collect();
    let start = |&(node, Identity(id))| {
        by_identity
            .get(&(node, id))
            .map_or(OutputPart::Computed(Vec::new()), |&input| OutputPart::Unchanged(input))
    };
    let mut parts: Vec<_> = outputs.iter().map(start).collect();
    for (chunk, inputs) in inputs.chunks(64).enumerate() {
        // For each node, the inputs that reach it at all, and those that reach it with no subgroup operation between.
        let mut masks = vec![[0_u64; 2]; graph.nodes.len() - usize::from(first)];
        graph.spend(masks.len() / 8 + outputs.len());
        let mut pending = BinaryHeap::new();
        for (bit, &(node, _)) in inputs.iter().enumerate() {
            masks[local(node)?] = [1 << bit; 2];
            pending.push(Reverse(node));
        }
        while let Some(Reverse(node)) = pending.pop() {
            if pending.peek().is_some_and(|next| next.0 == node) {
                continue;
            }
            let [any, direct] = masks[local(node)?];
            for user in graph.users(node) {
                graph.spend(1);
                let direct = if graph.nodes[user].role == Role::Shared { 0 } else { direct };
                let mask = &mut masks[local(user)?];
                if std::mem::replace(mask, [mask[0] | any, mask[1] | direct]) != *mask {
                    pending.push(Reverse(user));
                }
            }
            if graph.is_spent() {
                return None;
            }
        }
        for (part, &(node, _)) in parts.iter_mut().zip(outputs) {
            let (OutputPart::Computed(reaching), Some([any, direct])) =
                (part, local(node).map(|at| masks[at]))
            else {
                continue;
            };
            graph.spend(any.count_ones() as usize);
            reaching.extend(
                (0..inputs.len())
                    .filter(|bit| any >> bit & 1 == 1)
                    .map(|bit| (chunk * 64 + bit, direct >> bit & 1 == 0)),
            );
        }
        if graph.is_spent() {
            return None;
        }
    }
    Some(parts)
}
