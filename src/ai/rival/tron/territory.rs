//! The Voronoi partition of the graph: each node belongs to the head that can be there first.
//!
//! No cell opens under `trails`, and a tie kills both snakes. So unlike the partition that food
//! play uses, this one needs no clock, and gives a tied cell to nobody.

use super::chambers::Ground;
use super::graph::{Graph, NEVER, Node};
use crate::rules::Seat;

/// The sides of a partition, as bits. A node that several reach at once has all of theirs.
pub(super) const OWN: u8 = 1;
pub(super) const NEAREST: u8 = 2;
pub(super) const OTHERS: u8 = 4;
const SIDE_SETS: usize = 8;

const UNREACHED: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Region {
    pub cells: i32,
    /// The sum of its cells' open neighbours. Open ground has more than a ragged strip.
    pub edges: i32,
    /// The sides whose cells it was seen to touch.
    touches: u8,
}

/// A breadth-first search from all heads at once. It holds the latest result.
#[derive(Default)]
pub(super) struct Territory {
    /// The steps to each node from the nearest head, or 0 if it is closed.
    distances: Vec<u16>,
    sides: Vec<u8>,
    queue: Vec<Node>,
    regions: [Region; SIDE_SETS],
}

impl Territory {
    /// Divides the nodes that stay open among `heads`, each of which comes with its side.
    pub fn partition(&mut self, graph: &Graph, heads: impl Iterator<Item = (Node, u8)>) {
        self.distances.clear();
        self.distances.extend(graph.closes.iter().map(|&it| UNREACHED * u16::from(it == NEVER)));
        self.sides.clear();
        self.sides.resize(graph.len(), 0);
        self.queue.resize(graph.len() + Seat::MAX, 0);
        let count = graph.len();
        let (distances, sides) = (&mut self.distances[..count], &mut self.sides[..count]);
        let (queue, mut end) = (&mut self.queue[..], 0);
        for (node, side) in heads {
            let index = usize::from(node);
            (queue[end], sides[index], distances[index]) = (node, side, 0);
            end += 1;
        }
        let (head_count, mut position) = (end, 0);
        self.regions = Default::default();
        while position < end {
            let node = usize::from(queue[position]);
            let (side, distance) = (sides[node], distances[node] + 1);
            let (mut edges, mut touches) = (0, 0);
            // Written without branches, which would be mispredicted half the time.
            for next in graph.moves[node] {
                let index = usize::from(next);
                let known = distances[index];
                distances[index] = known.min(distance);
                sides[index] |= side * u8::from(known >= distance);
                queue[end] = next;
                end += usize::from(known == UNREACHED);
                edges += i32::from(known > 0);
                touches |= sides[index] * u8::from(known > 0);
            }
            let region = &mut self.regions[usize::from(side) % SIDE_SETS];
            region.cells += i32::from(position >= head_count);
            region.edges += edges;
            region.touches |= touches;
            position += 1;
        }
    }

    pub fn region(&self, side: u8) -> Region {
        self.regions[usize::from(side)]
    }

    /// The nodes that `side` alone gets to first.
    pub fn nodes(&self, side: u8) -> impl Iterator<Item = Node> {
        let is_inside = |(ground, node)| matches!(ground, Ground::Inside).then_some(node);
        self.ground(side).zip(0..).filter_map(is_inside)
    }

    /// What each node is to the region of `side`.
    pub fn ground(&self, side: u8) -> impl Iterator<Item = Ground> {
        self.sides.iter().zip(&self.distances).map(move |(&sides, &distance)| {
            let open = if sides == side { Ground::Inside } else { Ground::Beyond };
            if distance == 0 { Ground::Closed } else { open }
        })
    }

    /// Whether no opponent can reach a cell that the searching snake can.
    pub fn is_separated(&self) -> bool {
        let mut regions = self.regions.iter().zip(0u8..);
        regions.all(|(region, side)| {
            let met = region.touches | side;
            region.touches == 0 || met == OWN || met & OWN == 0
        })
    }
}
