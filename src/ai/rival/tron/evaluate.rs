//! The evaluation function of the search: what a position is worth to the searching snake.

use super::chambers::Chambers;
use super::graph::{Graph, Node, START};
use super::territory::{NEAREST, OTHERS, OWN, Territory};

/// The value of a cell of a Voronoi region, and of each of that cell's open neighbours.
const CELL_VALUE: i32 = 4;
const EDGE_VALUE: i32 = 1;
const OPEN_CELL_VALUE: i32 = CELL_VALUE + 4 * EDGE_VALUE;
/// The value of a step to live once a duel's snakes are separated. It is more, since it is sure.
const SURE_STEP_VALUE: i32 = 2 * OPEN_CELL_VALUE;

/// Scores positions by Voronoi regions and their chambers.
#[derive(Default)]
pub(super) struct Evaluator {
    pub territory: Territory,
    pub chambers: Chambers,
    /// Whether only two snakes are left, so that one's loss is the other's gain.
    pub is_duel: bool,
    /// Whether it leaves out the dead ends that a snake could not use. Separated snakes always do.
    pub counts_chambers: bool,
    /// What is left of this step's work.
    pub work_left: usize,
}

impl Evaluator {
    /// The value with the searching snake's head on `own` and the nearest opponent's on `nearest`.
    /// The other heads stay where they are.
    pub fn evaluate(&mut self, graph: &Graph, own: Node, nearest: Node) -> i32 {
        let others = graph.opponents[1..].iter().map(|head| (head.node, OTHERS));
        self.territory.partition(graph, [(own, OWN), (nearest, NEAREST)].into_iter().chain(others));
        self.spend(graph.len());
        let is_decided = self.is_duel && !graph.is_partial && self.territory.is_separated();
        let own = self.region_value(graph, own, OWN, is_decided);
        let nearest = self.region_value(graph, nearest, NEAREST, is_decided);
        // In a crowd, what one opponent loses may well go to another.
        if self.is_duel { own - nearest } else { own - nearest / 2 }
    }

    fn region_value(&mut self, graph: &Graph, head: Node, side: u8, is_decided: bool) -> i32 {
        let region = self.territory.region(side);
        if !is_decided && !self.counts_chambers {
            return CELL_VALUE * region.cells + EDGE_VALUE * region.edges;
        }
        self.spend(Chambers::NODE_WORK * region.cells as usize);
        if is_decided {
            return SURE_STEP_VALUE * self.chambers.max_steps(graph, head);
        }
        let cells = self.chambers.useful_cells(graph, head, self.territory.ground(side));
        CELL_VALUE * cells + EDGE_VALUE * region.edges
    }

    /// The value with the searching snake's head on `own`, before any opponent has moved.
    pub fn one_ply_value(&mut self, graph: &Graph, own: Node) -> i32 {
        self.evaluate(graph, own, graph.opponents[0].node)
    }

    /// The value of a move on which another head could meet this one.
    pub fn head_on_value(&mut self, graph: &Graph) -> i32 {
        if self.is_duel {
            // That is a draw, which it takes only when well behind.
            return -OPEN_CELL_VALUE * graph.len() as i32 / 8;
        }
        // That is a loss, but the opponent wants it no more. It counts as most of the territory.
        let value = self.one_ply_value(graph, START);
        value - OPEN_CELL_VALUE * self.territory.region(OWN).cells * 3 / 4
    }

    pub fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }
}
