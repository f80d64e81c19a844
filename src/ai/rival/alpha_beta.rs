//! Alpha-beta search of the nearby snakes' moves, with iterative deepening until its work is spent.
//!
//! Snakes move at the same time, so it makes the paranoid assumption: the opponents see its move
//! before they choose theirs, and they act together.

use super::evaluate::Evaluator;
use super::forward_model::{ForwardModel, MAX_MOVERS, Mover};
use crate::ai::route::Route;
use crate::grid::{Cell, Direction};
use crate::rules::Segment;

/// The work of playing a step, counted as this many cells of a Voronoi partition.
const STEP_WORK: usize = 20;
const MAX_DEPTH: u16 = 24;

const WIN: i32 = 1_000_000;
/// Dying together: better than losing, worse than any position.
const DRAW: i32 = -WIN / 4;
/// Values beyond this are certain.
const PROVEN: i32 = WIN / 8;

pub(super) struct AlphaBeta<'a> {
    model: ForwardModel,
    evaluator: Evaluator<'a>,
    /// Whether the model holds every snake that plays, each on its last life, so that outliving them
    /// wins the round.
    has_every_snake: bool,
    /// For move ordering: the move that last proved best for each cell and mover, which is tried
    /// first.
    best_moves: Vec<[Option<Direction>; MAX_MOVERS]>,
    work_left: usize,
}

impl<'a> AlphaBeta<'a> {
    pub fn new(
        model: ForwardModel,
        evaluator: Evaluator<'a>,
        has_every_snake: bool,
        work: usize,
    ) -> Self {
        let best_moves = vec![[None; MAX_MOVERS]; model.opens.len()];
        Self { model, evaluator, has_every_snake, best_moves, work_left: work }
    }

    /// The best of `turns` for the first snake, and the moves that it expects to follow with. A tie
    /// goes to the first.
    pub fn best_route(mut self, turns: impl Iterator<Item = Direction>) -> Route {
        let open = turns.filter(|&turn| self.model.is_open(self.evaluator.move_table, 0, turn));
        let mut turns: Vec<_> = open.collect();
        let work = self.work_left;
        for depth in 1..=MAX_DEPTH {
            // Each step deeper costs about three times as much.
            if turns.len() < 2 || self.work_left < work * 2 / 3 {
                break;
            }
            let (mut best_value, mut best_index) = (-2 * WIN, 0);
            for (index, &turn) in turns.iter().enumerate() {
                match self.search(1, [turn; MAX_MOVERS], depth, best_value, 2 * WIN) {
                    Some(value) if value > best_value => (best_value, best_index) = (value, index),
                    Some(_) => {}
                    None => break,
                }
            }
            // If every move loses against perfect play, it keeps the best move of the depth before.
            if best_value < -WIN / 2 && depth > 1 {
                break;
            }
            turns[..=best_index].rotate_right(1);
            if best_value > PROVEN {
                break;
            }
        }
        self.principal_variation(turns.first().copied())
    }

    /// The route that the search expects: `turn`, and then the move that last proved best from each
    /// cell.
    fn principal_variation(&self, mut turn: Option<Direction>) -> Route {
        let (mut route, mut at) = (Route::new(), self.model.movers[0].head as usize);
        while let Some(heading) = turn {
            at = self.evaluator.move_table.moves[at][heading.index()] as usize;
            let cell = Cell::from_index(at);
            if route.iter().any(|step| step.cell == cell) {
                break;
            }
            route.push_back(Segment { cell, heading });
            turn = self.best_moves[at][0];
        }
        route
    }

    /// The value once `mover` and those after it have chosen, and `depth` steps are played.
    /// `None` if the work runs out.
    fn search(
        &mut self,
        mover: usize,
        mut chosen: [Direction; MAX_MOVERS],
        depth: u16,
        mut alpha: i32,
        mut beta: i32,
    ) -> Option<i32> {
        let Some(mover) = (mover..self.evaluator.movers).find(|&it| self.model.movers[it].alive)
        else {
            let undo = self.model.step(self.evaluator.move_table, chosen);
            let value = self.after_step(depth - 1, alpha, beta);
            self.model.undo(undo);
            return value;
        };
        let head = self.model.movers[mover].head as usize;
        let first = self.best_moves[head][mover].unwrap_or(self.model.movers[mover].heading);
        let mut stuck = true;
        for turn in [first, first.clockwise(), first.anticlockwise(), first.opposite()] {
            if !self.model.is_open(self.evaluator.move_table, mover, turn) {
                continue;
            }
            (chosen[mover], stuck) = (turn, false);
            let value = self.search(mover + 1, chosen, depth, alpha, beta)?;
            match mover {
                0 if value > alpha => alpha = value,
                1.. if value < beta => beta = value,
                _ => continue,
            }
            self.best_moves[head][mover] = Some(turn);
            if alpha >= beta {
                break;
            }
        }
        if stuck {
            chosen[mover] = self.model.movers[mover].heading;
            return self.search(mover + 1, chosen, depth, alpha, beta);
        }
        Some(if mover == 0 { alpha } else { beta })
    }

    /// The value of the position that a step has led to, with `depth` more steps to search.
    fn after_step(&mut self, depth: u16, alpha: i32, beta: i32) -> Option<i32> {
        self.work_left = self.work_left.checked_sub(STEP_WORK)?;
        let [own, others @ ..] = &self.model.movers;
        let opponents_dead = self.has_every_snake && others.iter().all(|other| !other.alive);
        let time = i32::from(self.model.time);
        Some(match (own.alive, opponents_dead) {
            (true, true) => WIN - time,
            (false, true) => {
                let score = |mover: &Mover| mover.score + mover.meals;
                let others = others[..self.evaluator.movers - 1].iter().map(score);
                match Some(score(own)).cmp(&others.max()) {
                    std::cmp::Ordering::Greater => WIN - time,
                    std::cmp::Ordering::Equal => DRAW + time,
                    std::cmp::Ordering::Less => time - WIN,
                }
            }
            (false, false) => time - WIN,
            _ if depth > 0 => self.search(0, [Direction::Up; MAX_MOVERS], depth, alpha, beta)?,
            _ => {
                let (value, work) = self.evaluator.evaluate(&self.model);
                self.work_left = self.work_left.saturating_sub(work);
                value
            }
        })
    }
}
