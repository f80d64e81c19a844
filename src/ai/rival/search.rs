//! Looks ahead over all the nearby snakes' moves, deeper and deeper until its work is spent.
//!
//! It is an alpha-beta search that assumes the worst: the opponents see each move before they
//! answer it, and they act together.

use super::judge::Judge;
use super::model::{MOVERS, Model};
use crate::ai::route::Route;
use crate::grid::{Cell, Direction};
use crate::rules::Segment;

/// The work of playing a step and judging it, beside that of the flood, in cells.
const STEP_WORK: usize = 20;
const DEEPEST: u16 = 24;

const WIN: i32 = 1_000_000;
/// Dying together: better than losing, worse than any position.
const DRAW: i32 = -WIN / 4;
/// Values beyond this are certain.
const PROVEN: i32 = WIN / 8;

pub(super) struct Search<'a> {
    model: Model,
    judge: Judge<'a>,
    /// Whether the model holds every living snake, so that outliving them wins the round.
    complete: bool,
    /// The move that last proved best, for each spot and mover. It is tried first.
    hints: Vec<[Option<Direction>; MOVERS]>,
    work_left: usize,
}

impl<'a> Search<'a> {
    pub fn new(model: Model, judge: Judge<'a>, complete: bool, work: usize) -> Self {
        let hints = vec![[None; MOVERS]; model.opens.len()];
        Self { model, judge, complete, hints, work_left: work }
    }

    /// The best of `turns` for the first snake, and the moves that it expects to follow with. Of
    /// equals, that is the first.
    pub fn best(mut self, turns: impl Iterator<Item = Direction>) -> Route {
        let open = turns.filter(|&turn| self.model.is_open(self.judge.atlas, 0, turn));
        let mut turns: Vec<_> = open.collect();
        let work = self.work_left;
        for depth in 1..=DEEPEST {
            // Each step deeper costs about three times as much.
            if turns.len() < 2 || self.work_left < work * 2 / 3 {
                break;
            }
            let mut best = (-2 * WIN, 0);
            for (place, &turn) in turns.iter().enumerate() {
                match self.choose(1, [turn; MOVERS], depth, best.0, 2 * WIN) {
                    Some(value) if value > best.0 => best = (value, place),
                    Some(_) => {}
                    None => break,
                }
            }
            // Lost against perfect play, it keeps the move that held out longest and looked best.
            if best.0 < -WIN / 2 && depth > 1 {
                break;
            }
            turns[..=best.1].rotate_right(1);
            if best.0 > PROVEN {
                break;
            }
        }
        self.line(turns.first().copied())
    }

    /// `turn`, and then the move that last proved best from each cell.
    fn line(&self, mut turn: Option<Direction>) -> Route {
        let (mut line, mut spot) = (Route::new(), self.model.movers[0].head as usize);
        while let Some(heading) = turn {
            spot = self.judge.atlas.moves[spot][heading.index()] as usize;
            let cell = Cell::from_index(spot);
            if line.iter().any(|step| step.cell == cell) {
                break;
            }
            line.push_back(Segment { cell, heading });
            turn = self.hints[spot][0];
        }
        line
    }

    /// The value once `mover` and those after it have chosen, and `depth` steps are played.
    /// `None` if the work runs out.
    fn choose(
        &mut self,
        mover: usize,
        mut chosen: [Direction; MOVERS],
        depth: u16,
        mut alpha: i32,
        mut beta: i32,
    ) -> Option<i32> {
        let Some(mover) = (mover..self.judge.movers).find(|&it| self.model.movers[it].alive) else {
            let mark = self.model.step(self.judge.atlas, chosen);
            let value = self.after_step(depth - 1, alpha, beta);
            self.model.undo(mark);
            return value;
        };
        let head = self.model.movers[mover].head as usize;
        let first = self.hints[head][mover].unwrap_or(self.model.movers[mover].heading);
        let mut stuck = true;
        for turn in [first, first.clockwise(), first.anticlockwise(), first.opposite()] {
            if !self.model.is_open(self.judge.atlas, mover, turn) {
                continue;
            }
            (chosen[mover], stuck) = (turn, false);
            let value = self.choose(mover + 1, chosen, depth, alpha, beta)?;
            match mover {
                0 if value > alpha => alpha = value,
                1.. if value < beta => beta = value,
                _ => continue,
            }
            self.hints[head][mover] = Some(turn);
            if alpha >= beta {
                break;
            }
        }
        if stuck {
            chosen[mover] = self.model.movers[mover].heading;
            return self.choose(mover + 1, chosen, depth, alpha, beta);
        }
        Some(if mover == 0 { alpha } else { beta })
    }

    fn after_step(&mut self, depth: u16, alpha: i32, beta: i32) -> Option<i32> {
        self.work_left = self.work_left.checked_sub(STEP_WORK)?;
        let [own, others @ ..] = &self.model.movers;
        let last = self.complete && others.iter().all(|other| !other.alive);
        let time = i32::from(self.model.time);
        Some(match (own.alive, last) {
            (true, true) => WIN - time,
            // All began equally long, so the longest has the highest score.
            (false, true) => {
                let others = others[..self.judge.movers - 1].iter().map(|other| other.length);
                match Some(own.length).cmp(&others.max()) {
                    std::cmp::Ordering::Greater => WIN - time,
                    std::cmp::Ordering::Equal => DRAW + time,
                    std::cmp::Ordering::Less => time - WIN,
                }
            }
            (false, false) => time - WIN,
            _ if depth > 0 => self.choose(0, [Direction::Up; MOVERS], depth, alpha, beta)?,
            _ => {
                let (value, work) = self.judge.value(&self.model);
                self.work_left = self.work_left.saturating_sub(work);
                value
            }
        })
    }
}
