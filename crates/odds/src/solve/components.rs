//! Strongly connected components, by Pearce's form of Tarjan's search, without recursion.

use std::ops::Range;

use super::graph::{Graph, ROOT};

/// The components that the root leads to, each before all that lead to it.
pub(super) struct Components {
    /// Within a component, a node comes after those that the search reached from it.
    nodes: Vec<u32>,
    /// Where each component begins in `nodes`, and then where the last one ends.
    starts: Vec<u32>,
    /// For each component, the most others that play can pass through after it.
    heights: Vec<u32>,
    /// Each node's place in `nodes`, if it has one.
    places: Vec<u32>,
}

/// Nodes that all lead to each other.
#[derive(Clone, Copy)]
pub(super) struct Component<'a> {
    pub nodes: &'a [u32],
    /// Whether nothing leads out of it.
    pub is_closed: bool,
    start: u32,
    places: &'a [u32],
}

impl<'a> Component<'a> {
    /// A node's place in `nodes`.
    #[inline]
    pub fn place(&self, node: usize) -> Option<usize> {
        let place = self.places[node].wrapping_sub(self.start) as usize;
        (place < self.nodes.len()).then_some(place)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.nodes.iter().map(|&node| node as usize)
    }
}

const UNSEEN: u32 = 0;
/// A node whose component is known has this plus its height as its number, above every other.
const PLACED: u32 = 1 << 31;

struct Frame {
    node: u32,
    number: u32,
    edges: Range<u32>,
    /// The highest number that has been met from this node, or from those of its component below it.
    highest: u32,
}

impl Components {
    pub fn of(graph: &Graph) -> Self {
        Self::along(graph, |node| graph.all_edges(node))
    }

    /// The components if only these edges of each node are taken.
    pub fn along(graph: &Graph, edges: impl Fn(usize) -> Range<usize>) -> Self {
        let mut nodes = Vec::with_capacity(graph.len());
        let (mut starts, mut heights) = (vec![0], Vec::new());
        let mut low = vec![UNSEEN; graph.len()];
        let (mut waiting, mut seen) = (Vec::<u32>::new(), 0);
        let mut enter = |node: usize, low: &mut [u32]| {
            let edges = edges(node);
            seen += 1;
            low[node] = seen;
            Frame {
                node: node as u32,
                number: seen,
                edges: edges.start as u32..edges.end as u32,
                highest: PLACED - 1,
            }
        };
        let mut path = vec![enter(ROOT, &mut low)];
        'search: while let Some(frame) = path.last_mut() {
            let node = frame.node as usize;
            let (mut lowest, mut highest) = (low[node], frame.highest);
            for edge in frame.edges.clone() {
                let next = graph.targets[edge as usize] as usize;
                if low[next] == UNSEEN {
                    (low[node], frame.highest, frame.edges.start) = (lowest, highest, edge);
                    path.push(enter(next, &mut low));
                    continue 'search;
                }
                (lowest, highest) = (lowest.min(low[next]), highest.max(low[next]));
            }
            low[node] = lowest;
            waiting.push(frame.node);
            let number = frame.number;
            if low[node] == number {
                let outside = waiting.iter().rposition(|&n| low[n as usize] < number);
                for member in waiting.drain(outside.map_or(0, |place| place + 1)..) {
                    low[member as usize] = highest + 1;
                    nodes.push(member);
                }
                starts.push(nodes.len() as u32);
                heights.push(highest + 1 - PLACED);
            }
            path.pop();
            if let Some(parent) = path.last_mut() {
                parent.highest = parent.highest.max(highest);
            }
        }
        let mut places = low;
        for (place, &node) in nodes.iter().enumerate() {
            places[node as usize] = place as u32;
        }
        Self {
            nodes,
            starts,
            heights,
            places,
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Component<'_> {
        let (start, end) = (self.starts[index], self.starts[index + 1]);
        Component {
            nodes: &self.nodes[start as usize..end as usize],
            is_closed: self.heights[index] == 0,
            start,
            places: &self.places,
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Component<'_>> {
        (0..self.heights.len()).map(|index| self.get(index))
    }

    /// Each component's height and index. Those of one height do not lead to each other.
    pub fn heights(&self) -> impl Iterator<Item = (usize, u32)> + Clone {
        self.heights.iter().map(|&height| height as usize).zip(0..)
    }

    /// Whether some node leads back to itself, by the edges from which the components were found.
    pub fn has_loops(&self, graph: &Graph, edges: &dyn Fn(usize) -> Range<usize>) -> bool {
        let stays = |node: &u32| graph.targets[edges(*node as usize)].contains(node);
        self.heights.len() < self.nodes.len() || self.nodes.iter().any(stays)
    }
}
