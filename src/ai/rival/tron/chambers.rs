//! How many steps a snake can last in a region, estimated from its tree of chambers.
//!
//! An articulation point is a cell whose loss cuts the region in two. A snake that passes one
//! cannot come back, so it can fill only one chain of the chambers between them. Tarjan's
//! depth-first search finds those chambers, the biconnected components.

use super::graph::{Graph, NEVER, Node, OUTSIDE};

/// What a node is to a region. The numbers stand in for its order of discovery.
#[derive(Clone, Copy)]
#[repr(u16)]
pub(super) enum Ground {
    /// Open, but beyond the region. It counts as discovered before the head, so the chambers that
    /// touch it are joined through it.
    Beyond = 0,
    Inside = u16::MAX - 1,
    Closed = u16::MAX,
}

const HEAD_ORDER: u16 = 1;

/// A node on the search's stack, and what is known of the part of a chamber below it.
#[derive(Clone, Copy)]
struct Frame {
    node: Node,
    /// The earliest order of discovery that this part has a move to.
    low: u16,
    /// Its cells of each colour.
    cells: [u16; 2],
    /// The most steps to be had in further chambers, by the colour of the cell that leads there.
    onward: [u16; 2],
}

impl Frame {
    fn leads_beyond(&self) -> bool {
        self.low == Ground::Beyond as u16
    }

    fn area(&self) -> i32 {
        (self.cells[0] + self.cells[1]).into()
    }

    fn dead_end(&self) -> i32 {
        self.onward[0].max(self.onward[1]).into()
    }

    /// The most steps from `entry` through this whole chamber and those after it.
    fn steps(&self, graph: &Graph, entry: Node) -> u16 {
        if !graph.is_bipartite {
            return (self.area() + self.dead_end()) as u16;
        }
        // A path alternates colours, so a surplus of one is of no use.
        let colour = usize::from(graph.colours[usize::from(entry)]);
        let (same, other) = (self.cells[colour], self.cells[1 - colour]);
        let ending_on_same = 2 * other.min(same) + self.onward[colour];
        let ending_on_other = 2 * other.min(same + 1) - 1 + self.onward[1 - colour];
        ending_on_same.max(ending_on_other)
    }
}

/// It holds the search's working memory.
#[derive(Default)]
pub(super) struct Chambers {
    order: Vec<u16>,
    stack: Vec<Frame>,
}

impl Chambers {
    /// The work of a search, for each node that it visits.
    pub const NODE_WORK: usize = 2;

    /// An upper bound on the steps from `head` through the nodes that stay open. A way out of the
    /// graph counts as half a graph more, in place of a dead end.
    pub fn max_steps(&mut self, graph: &Graph, head: Node) -> i32 {
        let ground = |&closes| if closes == NEVER { Ground::Inside } else { Ground::Closed };
        let mut best = 0;
        self.search(graph, head, graph.closes.iter().map(ground), |chamber| {
            best = best.max(match chamber.leads_beyond() {
                true => chamber.area() + chamber.dead_end().max(graph.len() as i32 / 2),
                false => chamber.steps(graph, head).into(),
            });
        });
        best
    }

    /// The cells of a Voronoi region that are of use: those on a way to its border, and the best
    /// chain of chambers among its dead ends.
    pub fn useful_cells(
        &mut self,
        graph: &Graph,
        head: Node,
        region: impl Iterator<Item = Ground>,
    ) -> i32 {
        let (mut open, mut dead_end) = (0, 0);
        self.search(graph, head, region, |chamber| {
            if chamber.leads_beyond() {
                open += chamber.area();
                dead_end = dead_end.max(chamber.dead_end());
            } else {
                dead_end = dead_end.max(chamber.steps(graph, head).into());
            }
        });
        open + dead_end
    }

    /// Calls `on_chamber` with each chamber that `head` can enter.
    #[inline]
    fn search(
        &mut self,
        graph: &Graph,
        head: Node,
        region: impl Iterator<Item = Ground>,
        mut on_chamber: impl FnMut(&Frame),
    ) {
        self.order.clear();
        self.order.extend(region.map(|ground| ground as u16));
        let order = &mut self.order[..];
        order[usize::from(OUTSIDE)] = Ground::Beyond as u16;
        order[usize::from(head)] = HEAD_ORDER;
        let mut top = Frame { node: head, low: HEAD_ORDER, cells: [0; 2], onward: [0; 2] };
        let mut discovered = HEAD_ORDER;
        loop {
            let moves = graph.moves[usize::from(top.node)];
            // Written without branches, which would be mispredicted half the time.
            let mut unvisited = 0u32;
            for (index, next) in moves.into_iter().enumerate() {
                let seen = order[usize::from(next)];
                top.low = top.low.min(seen);
                unvisited |= u32::from(seen == Ground::Inside as u16) << index;
            }
            if unvisited != 0 {
                let node = moves[unvisited.trailing_zeros() as usize];
                discovered += 1;
                order[usize::from(node)] = discovered;
                let colour = u16::from(graph.colours[usize::from(node)]);
                self.stack.push(top);
                top = Frame { node, low: discovered, cells: [1 - colour, colour], onward: [0; 2] };
                continue;
            }
            let Some(parent) = self.stack.pop() else { return };
            let child = std::mem::replace(&mut top, parent);
            if top.node == head {
                on_chamber(&child);
            } else if child.low >= order[usize::from(top.node)] {
                let onward = &mut top.onward[usize::from(graph.colours[usize::from(top.node)])];
                *onward = child.steps(graph, top.node).max(*onward);
            } else {
                top.low = top.low.min(child.low);
                for colour in 0..2 {
                    top.cells[colour] += child.cells[colour];
                    top.onward[colour] = top.onward[colour].max(child.onward[colour]);
                }
            }
        }
    }
}
