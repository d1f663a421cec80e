//! A directed graph over dense indexes, held in four flat lists.

/// What can number the nodes of a graph.
pub(crate) trait Node: Copy + Eq + From<usize> + Into<usize> {}
impl<N: Copy + Eq + From<usize> + Into<usize>> Node for N {}

pub(crate) struct Graph<N> {
    pub(super) forward: Adjacency<N>,
    pub(super) backward: Adjacency<N>,
}

impl<N: Node> Graph<N> {
    /// Each node's edges keep their order. One that is given twice counts once.
    pub fn new(node_count: usize, edges: &[(N, N)]) -> Self {
        Self {
            forward: Adjacency::new(node_count, edges, |(from, to)| (from, to)),
            backward: Adjacency::new(node_count, edges, |(from, to)| (to, from)),
        }
    }

    pub fn node_count(&self) -> usize {
        self.forward.node_count()
    }

    pub fn successors(&self, node: N) -> &[N] {
        self.forward.of(node)
    }

    pub fn predecessors(&self, node: N) -> &[N] {
        self.backward.of(node)
    }

    /// The nodes that `roots` reach. Each comes before its successors, but for edges that close a cycle.
    pub fn reverse_post_order(&self, roots: impl IntoIterator<Item = N>) -> Vec<N> {
        let (mut is_seen, mut order) = (vec![false; self.node_count()], Vec::new());
        for root in roots {
            self.forward.search(root, &mut is_seen, &mut |_, _| {}, &mut |node| order.push(node));
        }
        order.reverse();
        order
    }

    /// For each node, the first node of its strongly connected component in reverse post-order.
    pub fn components(&self) -> Vec<N> {
        let nodes = (0..self.node_count()).map(N::from);
        let (mut is_seen, mut leaders) = (vec![false; self.node_count()], nodes.clone().collect::<Vec<_>>());
        for leader in self.reverse_post_order(nodes) {
            self.backward.search(
                leader,
                &mut is_seen,
                &mut |node, _| leaders[node.into()] = leader,
                &mut |_| {},
            );
        }
        leaders
    }
}

/// The neighbours of each node in one direction.
pub(super) struct Adjacency<N> {
    /// Where each node's neighbours start, and then where the last ones end.
    starts: Vec<u32>,
    neighbours: Vec<N>,
}

impl<N: Node> Adjacency<N> {
    fn new(node_count: usize, edges: &[(N, N)], orient: fn((N, N)) -> (N, N)) -> Self {
        let mut starts = vec![0_u32; node_count + 1];
        for &edge in edges {
            starts[orient(edge).0.into()] += 1;
        }
        for node in 0..node_count {
            starts[node + 1] += starts[node];
        }
        let mut neighbours = vec![N::from(0); edges.len()];
        for (from, to) in edges.iter().rev().map(|&edge| orient(edge)) {
            starts[from.into()] -= 1;
            neighbours[starts[from.into()] as usize] = to;
        }
        let mut adjacency = Self { starts, neighbours };
        adjacency.remove_repeats();
        adjacency
    }

    fn remove_repeats(&mut self) {
        let (mut last_listed_by, mut kept) = (vec![usize::MAX; self.node_count()], 0);
        for node in 0..self.node_count() {
            let own = std::mem::replace(&mut self.starts[node], kept)..self.starts[node + 1];
            for index in own {
                let neighbour = self.neighbours[index as usize];
                if std::mem::replace(&mut last_listed_by[neighbour.into()], node) != node {
                    self.neighbours[kept as usize] = neighbour;
                    kept += 1;
                }
            }
        }
        self.starts[last_listed_by.len()] = kept;
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn of(&self, node: N) -> &[N] {
        &self.neighbours[self.starts[node.into()] as usize..self.starts[node.into() + 1] as usize]
    }

    /// Searches depth first through what is not yet seen. `enter` gets a node and the one it is reached from.
    pub fn search(
        &self,
        root: N,
        is_seen: &mut [bool],
        enter: &mut dyn FnMut(N, Option<N>),
        leave: &mut dyn FnMut(N),
    ) {
        if std::mem::replace(&mut is_seen[root.into()], true) {
            return;
        }
        enter(root, None);
        let mut path = vec![(root, self.of(root).iter())];
        while let Some((node, untried)) = path.last_mut() {
            match untried.find(|&&next| !std::mem::replace(&mut is_seen[next.into()], true)) {
                Some(&next) => {
                    enter(next, Some(*node));
                    path.push((next, self.of(next).iter()));
                }
                None => {
                    leave(*node);
                    path.pop();
                }
            }
        }
    }
}
