//! What depends on what, and how uniform each of those things is.

use std::cell::Cell;

use serde::Serialize;
use typed_index_collections::TiVec;

use super::paths::LoopIndex;
use super::sources::Source;
use crate::binary::{InstructionIndex, index_type};

/// The invocations that agree on a value, or that run a block together. Later ones are fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Uniformity {
    /// All those of a draw or a dispatch.
    Uniform,
    Workgroup,
    Subgroup,
    Quad,
    /// Each on its own.
    Divergent,
}

index_type! {
    /// Something that is more or less uniform: a value, or the set of invocations that run a block.
    Node
}

impl Node {
    pub const UNIFORM: Self = Self(0);
    /// What a variable holds before its first store. It counts as uniform.
    pub const UNDEFINED: Self = Self(1);

    pub fn is_fixed(self) -> bool {
        self <= Self::UNDEFINED
    }
}

/// The part that a node has in an explanation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It only joins its inputs.
    Silent,
    Source(Source),
    /// A subgroup operation, whose result is uniform across the subgroup whatever its inputs are.
    Shared,
    Branch,
    /// The label of a block where a value depends on the way that was taken to it.
    Merge,
    /// The header of a loop that invocations leave in different iterations.
    LoopExit,
    Argument,
    /// A call, for the invocations that make it.
    Call,
    /// A call, for what the callee gives back whatever it is given. The cause is in the callee.
    Returned,
    /// A call, for the invocations that end in it.
    Discarded,
}

/// Why a node is no more uniform than it is.
#[derive(Clone, Copy)]
pub(crate) struct Cause {
    pub previous: Node,
    /// The source at the far end of the chain.
    pub origin: Node,
}

pub(crate) struct Entry {
    pub uniformity: Uniformity,
    pub role: Role,
    pub instruction: InstructionIndex,
    /// The innermost loop with whose iterations it changes.
    pub varies_in: LoopIndex,
    pub cause: Cause,
    last_edge: u32,
}

/// An edge to a node that depends on another, in a linked list.
struct Edge {
    user: Node,
    earlier: u32,
}

const NO_EDGE: u32 = u32::MAX;

/// Each new edge is followed at once. A node can only become less uniform, and only four times, so all
/// that takes linear time.
pub(crate) struct Dependencies {
    pub nodes: TiVec<Node, Entry>,
    edges: Vec<Edge>,
    pending: Vec<Node>,
    steps_left: Cell<usize>,
}

impl Dependencies {
    pub fn new(steps: usize) -> Self {
        let mut graph =
            Self { nodes: TiVec::new(), edges: Vec::new(), pending: Vec::new(), steps_left: steps.into() };
        for _ in [Node::UNIFORM, Node::UNDEFINED] {
            graph.add(Role::Silent, InstructionIndex(0), LoopIndex::NONE);
        }
        graph
    }

    /// Counts work that is not bound to be linear in the module.
    pub fn spend(&self, steps: usize) {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
    }

    pub fn steps_left(&self) -> usize {
        self.steps_left.get()
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left() == 0
    }

    pub fn uniformity(&self, node: Node) -> Uniformity {
        self.nodes[node].uniformity
    }

    /// A node that is uniform until it is given inputs.
    pub fn add(&mut self, role: Role, instruction: InstructionIndex, varies_in: LoopIndex) -> Node {
        self.spend(1);
        let cause = Cause { previous: Node::UNIFORM, origin: self.nodes.next_key() };
        let uniformity = Uniformity::Uniform;
        self.nodes.push_and_get_key(Entry {
            uniformity,
            role,
            instruction,
            varies_in,
            cause,
            last_edge: NO_EDGE,
        })
    }

    pub fn source(&mut self, source: Source, uniformity: Uniformity, instruction: InstructionIndex) -> Node {
        if uniformity == Uniformity::Uniform {
            return Node::UNIFORM;
        }
        let node = self.add(Role::Source(source), instruction, LoopIndex::NONE);
        self.nodes[node].uniformity = uniformity;
        node
    }

    /// A node that stands for `input` in an explanation.
    pub fn marked(&mut self, input: Node, role: Role, instruction: InstructionIndex) -> Node {
        if input.is_fixed() {
            return Node::UNIFORM;
        }
        let node = self.add(role, instruction, self.nodes[input].varies_in);
        self.feed(node, input);
        node
    }

    /// What depends on both. Most often one of them can stand for that, which keeps the graph small.
    #[inline]
    pub fn join(&mut self, first: Node, second: Node) -> Node {
        if first.is_fixed() || first == second {
            return if second.is_fixed() { Node::UNIFORM } else { second };
        }
        if second.is_fixed() || self.uniformity(first) == Uniformity::Divergent {
            return first;
        }
        if self.uniformity(second) == Uniformity::Divergent {
            return second;
        }
        let varies_in = self.nodes[first].varies_in.max(self.nodes[second].varies_in);
        let node = self.add(Role::Silent, InstructionIndex(0), varies_in);
        self.feed(node, first);
        self.feed(node, second);
        node
    }

    /// Makes `user` depend on `input`.
    pub fn feed(&mut self, user: Node, input: Node) {
        if input.is_fixed() || user.is_fixed() || input == user {
            return;
        }
        self.spend(1);
        let earlier = std::mem::replace(&mut self.nodes[input].last_edge, self.edges.len() as u32);
        self.edges.push(Edge { user, earlier });
        self.pass_on(input, user);
        while let Some(changed) = self.pending.pop() {
            let mut next = self.nodes[changed].last_edge;
            while let Some(&Edge { user, earlier }) = self.edges.get(next as usize) {
                self.pass_on(changed, user);
                next = earlier;
            }
        }
    }

    fn pass_on(&mut self, input: Node, user: Node) {
        let (uniformity, origin) = (self.uniformity(input), self.nodes[input].cause.origin);
        let entry = &mut self.nodes[user];
        let uniformity =
            if entry.role == Role::Shared { uniformity.min(Uniformity::Subgroup) } else { uniformity };
        if uniformity > entry.uniformity {
            (entry.uniformity, entry.cause) = (uniformity, Cause { previous: input, origin });
            self.pending.push(user);
        }
    }

    pub fn users(&self, node: Node) -> impl Iterator<Item = Node> {
        let edge = |index: u32| self.edges.get(index as usize);
        std::iter::successors(edge(self.nodes[node].last_edge), move |later| edge(later.earlier))
            .map(|edge| edge.user)
    }
}
