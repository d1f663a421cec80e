//! Picks the part of a graph that is shown.

use super::{Direction, Graph, GraphEdge, GraphNode};
use crate::collections::sort_by_key;
use crate::limits;

/// How many neighbours one node brings in at a turn, so that a busy one does not crowd out the rest.
const FAN_OUT: usize = 6;
/// How many nodes an expansion adds.
const EXPANSION_NODES: usize = 12;

/// How much to show.
#[derive(Clone, Copy)]
pub(crate) struct Extent<'e> {
    /// The number of nodes around the focus.
    pub nodes: usize,
    /// Nodes around which more are added, in turn. One can be expanded several times.
    pub expanded: &'e [u32],
}

struct Shown {
    node: u32,
    /// Its edges in each direction that is followed, the nearest in the file first.
    sides: Vec<(Direction, Vec<GraphEdge>)>,
}

pub(super) struct Neighbourhood<'g> {
    edges: &'g mut dyn FnMut(u32, Direction) -> Vec<GraphEdge>,
    keeps_direction: bool,
    /// Sorted by node.
    shown: Vec<Shown>,
}

impl<'g> Neighbourhood<'g> {
    /// With `keeps_direction`, what is found in one direction is only followed on in that direction.
    pub fn new(edges: &'g mut dyn FnMut(u32, Direction) -> Vec<GraphEdge>, keeps_direction: bool) -> Self {
        Self { edges, keeps_direction, shown: Vec::new() }
    }

    pub fn grow(&mut self, focus: u32, extent: Extent) {
        self.add(focus, None);
        self.spread(focus, extent.nodes, FAN_OUT);
        for &node in extent.expanded {
            self.spread(node, self.shown.len() + EXPANSION_NODES, EXPANSION_NODES);
        }
    }

    /// Returns whether the node is new. It is followed in both directions unless one is given.
    pub fn add(&mut self, node: u32, only: Option<Direction>) -> bool {
        let Err(index) = self.index_of(node) else { return false };
        let mut sides = Vec::new();
        for direction in [Direction::Backward, Direction::Forward] {
            if only.is_none_or(|only| only == direction) {
                let mut edges = (self.edges)(node, direction);
                sort_by_key(&mut edges, |edge| edge.end(direction).abs_diff(node).into());
                sides.push((direction, edges));
            }
        }
        self.shown.insert(index, Shown { node, sides });
        true
    }

    fn has_room(&self, count: usize) -> bool {
        self.shown.len() < count.min(limits::GRAPH_NODES)
    }

    fn index_of(&self, node: u32) -> Result<usize, usize> {
        self.shown.binary_search_by_key(&node, |shown| shown.node)
    }

    /// Adds nodes breadth first until there are `count`, up to `fan_out` on each side of one at a turn.
    fn spread(&mut self, start: u32, count: usize, fan_out: usize) {
        let (mut queue, mut next) = (vec![start], 0);
        while let Some(&node) = queue.get(next).filter(|_| self.has_room(count)) {
            next += 1;
            let neighbours = self.hidden_neighbours(node, fan_out);
            for &(neighbour, direction) in &neighbours {
                if self.has_room(count) && self.add(neighbour, self.keeps_direction.then_some(direction)) {
                    queue.push(neighbour);
                }
            }
            queue.extend((neighbours.len() >= fan_out).then_some(node));
        }
    }

    /// Up to `count` on each side.
    fn hidden_neighbours(&self, node: u32, count: usize) -> Vec<(u32, Direction)> {
        let mut found = Vec::new();
        let Ok(index) = self.index_of(node) else { return found };
        for (direction, edges) in &self.shown[index].sides {
            let hidden =
                edges.iter().map(|edge| edge.end(*direction)).filter(|&end| self.index_of(end).is_err());
            found.extend(hidden.take(count).map(|end| (end, *direction)));
        }
        found
    }

    pub fn into_graph(self, node_count: Option<u32>) -> Graph {
        let mut edges = self.edges_among_shown();
        // Those that span the least come first, so the graph stays connected if some must go.
        sort_by_key(&mut edges, |edge| edge.from.abs_diff(edge.to).into());
        edges.truncate(limits::GRAPH_EDGES);
        sort_by_key(&mut edges, GraphEdge::key);
        let is_hidden = |edge: &&GraphEdge| {
            !edge.is_structural() && edges.binary_search_by_key(&edge.key(), GraphEdge::key).is_err()
        };
        let nodes = self.shown.iter().map(|shown| GraphNode {
            instruction: shown.node,
            hidden_edges: shown.sides.iter().flat_map(|(_, edges)| edges).filter(is_hidden).count() as u32,
            ..GraphNode::default()
        });
        Graph { nodes: nodes.collect(), edges, node_count, is_full: !self.has_room(usize::MAX) }
    }

    fn edges_among_shown(&self) -> Vec<GraphEdge> {
        let mut found = Vec::new();
        for (direction, edges) in self.shown.iter().flat_map(|shown| &shown.sides) {
            found.extend(edges.iter().filter(|edge| self.index_of(edge.end(*direction)).is_ok()).cloned());
        }
        // Most edges are met from both of their ends.
        sort_by_key(&mut found, GraphEdge::key);
        found.dedup_by_key(|edge| edge.key());
        found
    }
}
