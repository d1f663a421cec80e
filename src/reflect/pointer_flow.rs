//! Carries accesses back from pointers and handles to the variables that they come from.
//!
//! Access chains and copies share the node of their source. Only where several sources can meet
//! (a parameter, a return value, `OpPhi`, `OpSelect`, a variable that holds a pointer) is there a
//! node with edges. A parameter's accesses go back to each caller's own argument, so two entry
//! points that hand different buffers to one function are kept apart.

use rustc_hash::FxHashMap;

use super::Access;
use super::budget::Budget;
use crate::binary::FunctionIndex;
use crate::collections::sort_by_key;

/// How much of a variable a pointer covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Part(pub u32);

impl Part {
    /// The variable or an element of it. An access chain can still narrow that to a member.
    pub const WHOLE: Self = Self(u32::MAX);
    /// Bytes that cannot be matched to a member.
    pub const ANY: Self = Self(u32::MAX - 1);
}

/// A global variable as one function sees it.
#[derive(Clone, Copy)]
pub(super) struct Mention {
    /// An index into the global variables.
    pub variable: u32,
    /// `None` before any function has named it.
    pub function: Option<FunctionIndex>,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// `None` where sources meet.
    pub mention: Option<Mention>,
    /// The node of the whole.
    root: u32,
    pub part: Part,
    pub access: Access,
}

/// Keeps the keys of parameters apart from those of parts.
const FUNCTION_KEY: u32 = 1 << 31;
/// How many steps along edges count as one item of the budget.
const STEPS_PER_ITEM: usize = 16;

#[derive(Default)]
pub(super) struct PointerFlow {
    pub nodes: Vec<Node>,
    /// By root and part, or by function and parameter.
    known: FxHashMap<(u32, u32), u32>,
    /// A root where sources meet, and one of its sources.
    edges: Vec<(u32, u32)>,
}

impl PointerFlow {
    pub fn add_root(&mut self, mention: Option<Mention>) -> u32 {
        let root = self.nodes.len() as u32;
        self.nodes.push(Node { mention, root, part: Part::WHOLE, access: Access::NONE });
        root
    }

    #[inline]
    pub fn node(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }

    #[inline]
    pub fn access(&mut self, node: u32, access: Access) {
        let node = &mut self.nodes[node as usize];
        node.access = node.access | access;
    }

    /// The node for a part of `node`. A member stays that member, however deep a chain goes into it.
    pub fn narrow(&mut self, node: u32, part: Part) -> u32 {
        let whole = *self.node(node);
        if whole.part != Part::WHOLE || part == Part::WHOLE {
            return node;
        }
        self.find_or_add((node, part.0), Node { part, access: Access::NONE, ..whole })
    }

    /// The node where the arguments for one parameter meet. `None` stands for the return value.
    pub fn parameter(&mut self, function: FunctionIndex, index: Option<u32>) -> u32 {
        let root =
            Node { mention: None, root: self.nodes.len() as u32, part: Part::WHOLE, access: Access::NONE };
        self.find_or_add((function.0 | FUNCTION_KEY, index.unwrap_or(u32::MAX)), root)
    }

    fn find_or_add(&mut self, key: (u32, u32), node: Node) -> u32 {
        self.known.get(&key).copied().unwrap_or_else(|| {
            let index = self.nodes.len() as u32;
            self.known.insert(key, index);
            self.nodes.push(node);
            index
        })
    }

    pub fn add_source(&mut self, node: u32, source: u32) {
        if self.node(node).mention.is_none() {
            self.edges.push((self.node(node).root, source));
        }
    }

    /// Hands every access on to the sources, until nothing changes.
    pub fn settle(&mut self, budget: &Budget) {
        let mut edges = std::mem::take(&mut self.edges);
        sort_by_key(&mut edges, |&(root, _)| root.into());
        let mut pending: Vec<_> =
            (0..self.nodes.len() as u32).filter(|&node| self.node(node).mention.is_none()).collect();
        while let Some(next) = pending.pop() {
            let Node { root, part, access, .. } = *self.node(next);
            let sources = &edges[edges.partition_point(|edge| edge.0 < root)..];
            let sources = &sources[..sources.partition_point(|edge| edge.0 == root)];
            let node_count = self.nodes.len();
            for &(_, source) in sources {
                let target = self.narrow(source, part);
                if target as usize >= node_count || !self.node(target).access.contains(access) {
                    self.access(target, access);
                    pending.push(target);
                }
            }
            if !budget.take(sources.len() / STEPS_PER_ITEM + self.nodes.len() - node_count) {
                return;
            }
        }
    }
}
