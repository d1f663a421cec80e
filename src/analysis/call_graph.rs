//! Which function calls which, callbacks included.

use typed_index_collections::TiVec;

use super::Graph;
use crate::binary::{FunctionIndex, InstructionIndex, views};
use crate::collections::sort_by_key;
use crate::grammar::Op;
use crate::module::Module;

/// A bit for each of some functions that a search starts from.
pub(crate) type RootMask = u64;

/// The positions of the roots whose bits are set.
pub(crate) fn roots_in(mask: RootMask) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CallKind {
    /// `OpFunctionCall`.
    Direct,
    /// A function that the instruction runs on the way, such as for each element of a cooperative matrix.
    Callback,
    /// A kernel that runs later in invocations of its own. The caller does not reach it.
    Enqueued,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub site: InstructionIndex,
    pub caller: FunctionIndex,
    pub callee: FunctionIndex,
    pub kind: CallKind,
}

pub(crate) struct CallGraph {
    /// In file order.
    pub calls: Vec<Call>,
    by_callee: Vec<Call>,
    /// The calls that run within their caller.
    pub graph: Graph<FunctionIndex>,
    /// Every function, after all its callers but those in a recursion with it.
    pub callers_first: Vec<FunctionIndex>,
    /// The functions of one recursion share a value.
    components: TiVec<FunctionIndex, FunctionIndex>,
}

impl Module {
    pub(crate) fn call_graph(&self) -> &CallGraph {
        self.cached(CallGraph::new)
    }
}

impl CallGraph {
    fn new(module: &Module) -> Self {
        let mut calls = Vec::new();
        for &site in module.call_sites() {
            let (instruction, Some(caller)) = (module.at(site), module.function_holding(site.0)) else {
                continue;
            };
            let mut add = |id, kind| {
                calls.extend(module.function_index(id).map(|callee| Call { site, caller, callee, kind }));
            };
            match (instruction.view(), instruction.opcode()) {
                (Some(views::FunctionCall { function, .. }), _) => add(function.0, CallKind::Direct),
                (_, Op::EnqueueKernel) => {
                    module.for_each_used_id(instruction, &mut |id| add(id, CallKind::Enqueued))
                }
                _ => module.for_each_used_id(instruction, &mut |id| add(id, CallKind::Callback)),
            }
        }
        let mut by_callee = calls.clone();
        sort_by_key(&mut by_callee, |call| call.callee.0.into());
        let nested = calls.iter().filter(|call| call.kind != CallKind::Enqueued);
        let edges: Vec<_> = nested.map(|call| (call.caller, call.callee)).collect();
        let graph = Graph::new(module.functions().len(), &edges);
        let callers_first = graph.reverse_post_order(module.function_table().keys());
        Self { calls, by_callee, components: graph.components().into(), graph, callers_first }
    }

    /// In file order.
    pub fn calls_from(&self, caller: FunctionIndex) -> &[Call] {
        let rest = &self.calls[self.calls.partition_point(|call| call.caller < caller)..];
        &rest[..rest.partition_point(|call| call.caller == caller)]
    }

    /// In file order.
    pub fn calls_to(&self, callee: FunctionIndex) -> &[Call] {
        let rest = &self.by_callee[self.by_callee.partition_point(|call| call.callee < callee)..];
        &rest[..rest.partition_point(|call| call.callee == callee)]
    }

    /// The functions that one instruction runs.
    pub fn calls_at(&self, site: InstructionIndex) -> &[Call] {
        let rest = &self.calls[self.calls.partition_point(|call| call.site < site)..];
        &rest[..rest.partition_point(|call| call.site == site)]
    }

    /// Whether the callee can lead back to the caller.
    pub fn is_recursive(&self, call: &Call) -> bool {
        call.kind != CallKind::Enqueued && self.components[call.caller] == self.components[call.callee]
    }

    /// For each function, the union of the masks of the roots that reach it.
    ///
    /// A walk for each entry point is quadratic when thousands share a deep graph. This serves 64 at once.
    pub fn reach(
        &self,
        roots: &mut dyn Iterator<Item = (FunctionIndex, RootMask)>,
    ) -> TiVec<FunctionIndex, RootMask> {
        let mut masks: TiVec<FunctionIndex, RootMask> = vec![0; self.components.len()].into();
        for (root, mask) in roots {
            masks[root] |= mask;
        }
        let mut pending: Vec<_> = self.callers_first.iter().rev().copied().collect();
        let mut is_passed: TiVec<FunctionIndex, bool> = vec![false; masks.len()].into();
        while let Some(caller) = pending.pop() {
            is_passed[caller] = true;
            for &callee in self.graph.successors(caller) {
                let news = masks[caller] & !masks[callee];
                masks[callee] |= news;
                // Only a recursion leads back to a function that has had its turn.
                if news != 0 && is_passed[callee] {
                    pending.push(callee);
                }
            }
        }
        masks
    }
}
