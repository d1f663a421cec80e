//! A graph that is held whole: the blocks of a function, or the functions of a module.

use super::neighbourhood::{Extent, Neighbourhood};
use super::{Direction, Graph, GraphEdge, NodeRole, NodeTag};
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
    /// Places in `edges`, sorted by target.
    by_target: Vec<u32>,
    tags: Vec<(u32, NodeTag)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    NotYet,
    Open,
    Done,
}

impl Digraph {
    /// The edges must be sorted by source, and lead only to these nodes.
    pub fn new(nodes: Vec<u32>, edges: Vec<GraphEdge>) -> Self {
        let mut by_target: Vec<_> = (0..edges.len() as u32).collect();
        sort_by_key(&mut by_target, |&place| edges[place as usize].to.into());
        Self { nodes, edges, by_target, tags: Vec::new() }
    }

    pub fn nodes(&self) -> &[u32] {
        &self.nodes
    }

    /// The place in [`Self::nodes`] of the last one that starts at or before an instruction.
    pub fn place(&self, instruction: u32) -> usize {
        self.nodes.partition_point(|&node| node <= instruction).saturating_sub(1)
    }

    pub fn tag(&mut self, node: u32, role: NodeRole, header: Option<Id>) {
        self.tags.push((node, NodeTag { role, header }));
    }

    fn first_edge_from(&self, node: u32) -> usize {
        self.edges.partition_point(|edge| edge.from < node)
    }

    pub fn edges(&self, node: u32, direction: Direction) -> impl Iterator<Item = &GraphEdge> {
        let first = match direction {
            Direction::Forward => self.first_edge_from(node),
            Direction::Backward => {
                self.by_target.partition_point(|&place| self.edges[place as usize].to < node)
            }
        };
        (first..).map_while(move |place| match direction {
            Direction::Forward => self.edges.get(place).filter(|edge| edge.from == node),
            Direction::Backward => {
                self.edges.get(*self.by_target.get(place)? as usize).filter(|edge| edge.to == node)
            }
        })
    }

    pub fn has_path(&self, from: u32, to: u32) -> bool {
        let (mut pending, mut is_reached) = (vec![from], vec![false; self.nodes.len()]);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_reached[self.place(node)], true) {
                pending.extend(self.edges(node, Direction::Forward).map(|edge| edge.to));
            }
        }
        is_reached[self.place(to)]
    }

    /// Searches depth first from the roots: marks the edges that close a cycle, and tags the nodes
    /// that are not reached. Returns the targets of those edges.
    pub fn search_from(&mut self, roots: &[u32]) -> Vec<u32> {
        let mut visits = vec![Visit::NotYet; self.nodes.len()];
        let mut cycle_heads = Vec::new();
        for &root in roots {
            self.search(root, &mut visits, &mut cycle_heads);
        }
        let unreached: Vec<_> = (0..visits.len()).filter(|&place| visits[place] == Visit::NotYet).collect();
        for place in unreached {
            self.tag(self.nodes[place], NodeRole::Unreachable, None);
            self.search(self.nodes[place], &mut visits, &mut cycle_heads);
        }
        cycle_heads
    }

    fn search(&mut self, root: u32, visits: &mut [Visit], cycle_heads: &mut Vec<u32>) {
        if visits[self.place(root)] != Visit::NotYet {
            return;
        }
        visits[self.place(root)] = Visit::Open;
        let mut path = vec![(root, self.first_edge_from(root))];
        while let Some((node, next_edge)) = path.pop() {
            let Some(edge) = self.edges.get(next_edge).filter(|edge| edge.from == node) else {
                visits[self.place(node)] = Visit::Done;
                continue;
            };
            path.push((node, next_edge + 1));
            let (target, visit) = (edge.to, &mut visits[self.place(edge.to)]);
            match visit {
                _ if edge.is_structural() => {}
                Visit::NotYet => {
                    *visit = Visit::Open;
                    path.push((target, self.first_edge_from(target)));
                }
                Visit::Open => {
                    self.edges[next_edge].is_back = true;
                    cycle_heads.push(target);
                }
                Visit::Done => {}
            }
        }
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
