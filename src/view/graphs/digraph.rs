//! A graph that is held whole: the blocks of a function, or the functions of a module.

use super::neighbourhood::{Extent, Neighbourhood};
use super::{Direction, Graph, GraphEdge, NodeRole, NodeTag};
use crate::analysis;
use crate::binary::Id;
use crate::collections::sort_by_key;
use crate::limits;

/// Only a broken function gives a block more roles.
const TAGS_PER_NODE: usize = 6;

pub(super) struct Digraph {
    /// In rising order.
    nodes: Vec<u32>,
    /// Sorted by source.
    edges: Vec<GraphEdge>,
    /// Indexes into `edges`, sorted by target.
    by_target: Vec<u32>,
    tags: Vec<(u32, NodeTag)>,
}

impl Digraph {
    /// The edges must be sorted by source, and lead only to these nodes.
    pub fn new(nodes: Vec<u32>, edges: Vec<GraphEdge>) -> Self {
        let mut by_target: Vec<_> = (0..edges.len() as u32).collect();
        sort_by_key(&mut by_target, |&index| edges[index as usize].to.into());
        Self { nodes, edges, by_target, tags: Vec::new() }
    }

    pub fn tag(&mut self, node: u32, role: NodeRole, header: Option<Id>) {
        self.tags.push((node, NodeTag { role, header }));
    }

    fn first_edge_from(&self, node: u32) -> usize {
        self.edges.partition_point(|edge| edge.from < node)
    }

    fn edges(&self, node: u32, direction: Direction) -> impl Iterator<Item = &GraphEdge> {
        let first = match direction {
            Direction::Forward => self.first_edge_from(node),
            Direction::Backward => {
                self.by_target.partition_point(|&index| self.edges[index as usize].to < node)
            }
        };
        (first..).map_while(move |index| match direction {
            Direction::Forward => self.edges.get(index).filter(|edge| edge.from == node),
            Direction::Backward => {
                self.edges.get(*self.by_target.get(index)? as usize).filter(|edge| edge.to == node)
            }
        })
    }

    /// The edges that control or data passes along, between indexes into `nodes`.
    fn indexed(&self) -> analysis::Graph<usize> {
        let passing = self.edges.iter().filter(|edge| !edge.is_structural());
        let edges: Vec<_> = passing.map(|edge| (self.index(edge.from), self.index(edge.to))).collect();
        analysis::Graph::new(self.nodes.len(), &edges)
    }

    fn index(&self, node: u32) -> usize {
        self.nodes.partition_point(|&other| other < node)
    }

    /// For each edge, whether it lies on a cycle.
    pub fn cyclic_edges(&self) -> impl Iterator<Item = bool> {
        let components = self.indexed().components();
        self.edges
            .iter()
            .map(move |edge| components[self.index(edge.from)] == components[self.index(edge.to)])
    }

    /// Tags the nodes that `roots` do not reach, and marks the edges that close a cycle. Returns their targets.
    pub fn mark_from(&mut self, roots: &[u32]) -> Vec<u32> {
        let (graph, count) = (self.indexed(), self.nodes.len());
        let roots: Vec<_> = roots.iter().map(|&root| self.index(root)).collect();
        let unreached_count = count - graph.reverse_post_order(roots.iter().copied()).len();
        // What a later root adds comes first in this order.
        let order = graph.reverse_post_order(roots.into_iter().chain(0..count));
        let mut ranks = vec![0; count];
        for (rank, index) in order.into_iter().enumerate() {
            ranks[index] = rank;
            if rank < unreached_count {
                self.tag(self.nodes[index], NodeRole::Unreachable, None);
            }
        }
        let mut edges = std::mem::take(&mut self.edges);
        let closes_cycle = |edge: &&mut GraphEdge| {
            !edge.is_structural() && ranks[self.index(edge.to)] <= ranks[self.index(edge.from)]
        };
        let mut heads = Vec::new();
        for edge in edges.iter_mut().filter(closes_cycle) {
            edge.is_back = true;
            heads.push(edge.to);
        }
        self.edges = edges;
        heads
    }

    pub fn around(mut self, focus: u32, extent: Extent) -> Graph {
        let mut edges = |node, direction| self.edges(node, direction).cloned().collect();
        let mut shown = Neighbourhood::new(&mut edges, false);
        if self.nodes.len() <= extent.nodes.min(limits::GRAPH_NODES) {
            for &node in &self.nodes {
                shown.add(node, None);
            }
        } else {
            shown.grow(focus, extent);
        }
        let mut graph = shown.into_graph(Some(self.nodes.len() as u32));
        sort_by_key(&mut self.tags, |(node, tag)| u64::from(*node) << 32 | tag.role as u64);
        self.tags.dedup_by_key(|(node, tag)| (*node, tag.role, tag.header));
        for node in &mut graph.nodes {
            let later = &self.tags[self.tags.partition_point(|(tagged, _)| *tagged < node.instruction)..];
            let own = later.iter().take_while(|(tagged, _)| *tagged == node.instruction);
            node.tags = own.take(TAGS_PER_NODE).map(|&(_, tag)| tag).collect();
        }
        graph
    }
}
