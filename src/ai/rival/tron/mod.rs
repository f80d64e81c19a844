//! How `rival` plays under the twist `trails`, which is the game of Tron.
//!
//! Each step it copies the open cells around its head into a [`Graph`]. If an opponent is in that,
//! it fights for territory in [`combat`]. Otherwise it makes its room last, by [`SpaceFilling`].
//!
//! A unit of work is about what the Voronoi partition spends on one node.

mod alpha_beta;
mod chambers;
mod combat;
mod evaluate;
mod graph;
mod space_filling;
mod territory;
#[cfg(test)]
mod tests;

use evaluate::Evaluator;
use graph::{Graph, Head, MAX_NODES, START};
use space_filling::SpaceFilling;
use territory::{OTHERS, OWN, Territory};

use crate::ai::Plan;
use crate::ai::rng::PlayerRng;
use crate::ai::route::{self, Route};
use crate::grid::Direction;
use crate::rules::{Round, Seat};

/// The work of a step, before it is divided by the number of snakes. So a duel is searched deepest.
const TOTAL_WORK: usize = 280_000;
/// The most work for filling space. More gains almost nothing.
const MAX_FILLING_WORK: usize = 60_000;
/// The work for each node of the widest graph: enough to build it and to score each move once.
const WIDE_NODE_WORK: usize = 10;
/// The work for each node of the usual graph for filling space.
const FILLING_NODE_WORK: usize = 60;
/// If the widest graph holds no opponent, it waits this many steps before it looks again.
const SURVEY_STEPS: u64 = 16;

#[derive(Default)]
pub(super) struct TronPlanner {
    graph: Graph,
    evaluator: Evaluator,
    /// The moves that it expects to make.
    route: Route,
    /// The first step in which it builds the widest graph again.
    next_survey: u64,
}

impl TronPlanner {
    pub fn steer(&mut self, round: &Round, seat: Seat, rng: &mut PlayerRng) -> Direction {
        let snake = round.snake(seat);
        let turns: Vec<_> = rng.shuffled_turns(snake).collect();
        let path = self.best_path(round, seat, &turns);
        self.route = self.graph.route(&path);
        match self.route.pop_front() {
            Some(step) => step.heading,
            // The graph counts every head as a wall, but one may be about to leave a gap.
            None => snake.turns().find(|&it| !round.is_fatal(seat, it)).unwrap_or(snake.heading()),
        }
    }

    /// It is empty if the graph has no move.
    fn best_path(&mut self, round: &Round, seat: Seat, turns: &[Direction]) -> Vec<Head> {
        let work = TOTAL_WORK / round.living().len().max(2);
        let is_wide = !round.solid_opponents(seat).is_empty() && round.steps() >= self.next_survey;
        let node_work = if is_wide { WIDE_NODE_WORK } else { FILLING_NODE_WORK };
        self.graph.build(round, seat, work / node_work);
        if !self.graph.opponents.is_empty() {
            self.next_survey = 0;
            let (graph, evaluator) = (&mut self.graph, &mut self.evaluator);
            return combat::best_path(round, seat, turns, graph, evaluator, work);
        }
        if is_wide {
            self.next_survey = round.steps() + SURVEY_STEPS;
        } else if self.graph.is_partial && self.must_choose_a_room(turns) {
            // Two rooms that both go on beyond the graph would look alike.
            self.graph.build(round, seat, work / WIDE_NODE_WORK);
        }
        let work = work.saturating_sub(self.graph.build_work()).min(MAX_FILLING_WORK);
        let firsts = self.graph.first_moves(turns).collect();
        SpaceFilling::new(&mut self.graph, &mut self.evaluator.chambers, work).best_path(firsts)
    }

    /// Whether one of several moves leads to cells that the others do not, within the graph.
    fn must_choose_a_room(&mut self, turns: &[Direction]) -> bool {
        let firsts: Vec<_> = self.graph.first_moves(turns).map(|head| head.node).collect();
        let territory = &mut self.evaluator.territory;
        let is_cut_off = |&own: &_| {
            let with_side = |&node| (node, if node == own { OWN } else { OTHERS });
            territory.partition(&self.graph, firsts.iter().map(with_side));
            territory.is_separated()
        };
        firsts.len() > 1 && firsts.iter().any(is_cut_off)
    }

    pub fn plan(&self, round: &Round, seat: Seat) -> Plan {
        let (mut graph, mut territory) = (Graph::default(), Territory::default());
        graph.build(round, seat, MAX_NODES);
        let opponents = graph.opponents.iter().map(|head| (head.node, OTHERS));
        territory.partition(&graph, opponents.chain([(START, OWN)]));
        Plan {
            path: route::cells(round.snake(seat).head(), &self.route),
            ground: territory.nodes(OWN).map(|node| graph.cell(node)).collect(),
            ..Plan::default()
        }
    }
}
