//! The empty cells that a snake can reach, and the ways through them.

use std::ops::RangeInclusive;

use super::stretch::{Stretch, Way};
use crate::ai::bottleneck::groups_around;
use crate::ai::virtual_snake::VirtualSnake;
use crate::grid::Direction;
use crate::rules::{Round, Segment};

/// How many places to join the body are tried.
const MAX_JOINS: usize = 3;

/// A move from the room on to the snake's own body.
#[derive(Clone, Copy)]
struct Join {
    /// The first step at which the body has left the cell.
    wait: usize,
    step: Segment,
    /// The way that the body leads on from there.
    onward: Direction,
    /// The index of the visit that it is made from.
    parent: usize,
}

#[derive(Default)]
pub(super) struct Room {
    /// For each cell, the first step at which the head may enter it.
    opens: Vec<u32>,
    is_visited: Vec<bool>,
    /// The head, and the moves of a breadth-first search, each with the index of the one before it.
    visits: Vec<(Segment, u32)>,
    /// Those where the body leaves soonest, in order.
    joins: Vec<Join>,
    stretch: Stretch,
}

impl Room {
    pub fn explore(&mut self, round: &Round, snake: &VirtualSnake) {
        snake.fill_opening_steps(round, &mut self.opens);
        self.is_visited.clear();
        self.is_visited.resize(self.opens.len(), false);
        self.joins.clear();
        self.visits.clear();
        self.visits.push((snake.segments[0], 0));
        let mut parent = 0;
        while let Some(&(from, _)) = self.visits.get(parent) {
            for heading in from.heading.onward() {
                let Some(cell) = round.landing(from.cell, heading) else { continue };
                let (step, wait) = (Segment { cell, heading }, self.opens[cell.index()] as usize);
                if wait > 0 {
                    let onward = body_onward(snake, step, wait);
                    self.joins.extend(onward.map(|onward| Join { wait, step, onward, parent }));
                } else if !std::mem::replace(&mut self.is_visited[cell.index()], true) {
                    self.visits.push((step, parent as u32));
                }
            }
            parent += 1;
        }
        // Of two moves on to one cell, the farther leaves more route to stretch.
        let rank = |join: &Join| (join.wait, usize::MAX - join.parent, join.step.heading);
        if self.joins.len() > MAX_JOINS {
            self.joins.select_nth_unstable_by_key(MAX_JOINS, rank);
            self.joins.truncate(MAX_JOINS);
        }
        self.joins.sort_by_key(rank);
    }

    pub fn cells(&self) -> usize {
        self.visits.len() - 1
    }

    /// The head, and a way from it that comes to the body some `spare` steps after that has left. It
    /// aims for the most, and settles for the least.
    pub fn way_to_body(
        &mut self,
        round: &Round,
        spare: RangeInclusive<usize>,
    ) -> Option<Vec<Segment>> {
        let (least, most) = spare.into_inner();
        for &Join { wait, step, onward, parent } in &self.joins {
            if wait + least > self.cells() + 1 {
                break;
            }
            let mut moves = self.moves_to(parent);
            moves.push(step);
            let shortest = Way { head: self.visits[0].0, moves, onward };
            let (way, steps) = self.stretch.lengthen(round, &self.opens, shortest, wait + most);
            if steps >= wait + least {
                return Some(way);
            }
        }
        None
    }

    /// Up to `count` ways toward the greater part of the room. Each ends just past a bottleneck.
    pub fn ways_past_bottlenecks(&self, round: &Round, count: usize) -> Vec<Vec<Segment>> {
        // For each visit: how many cells lie beyond it, and the next visit on the way to most.
        let mut cells_beyond = vec![0_u32; self.visits.len()];
        let mut heaviest = vec![None::<u32>; self.visits.len()];
        for (index, &(_, parent)) in self.visits.iter().enumerate().skip(1).rev() {
            let (cells, parent) = (cells_beyond[index], parent as usize);
            cells_beyond[parent] += 1 + cells;
            if heaviest[parent].is_none_or(|other| cells >= cells_beyond[other as usize]) {
                heaviest[parent] = Some(index as u32);
            }
        }
        let step = |from, way| round.landing(from, way).filter(|it| self.opens[it.index()] == 0);
        let mut was_narrow = true;
        let is_just_past = |&index: &u32| {
            let is_narrow = groups_around(self.visits[index as usize].0.cell, step) > 1;
            std::mem::replace(&mut was_narrow, is_narrow) && !is_narrow
        };
        let path = std::iter::successors(heaviest[0], |&index| heaviest[index as usize]);
        // One more move leaves a part of the body there to join.
        let ends = path.filter(is_just_past).filter_map(|index| heaviest[index as usize]);
        ends.take(count).map(|end| self.moves_to(end as usize)).collect()
    }

    fn moves_to(&self, mut index: usize) -> Vec<Segment> {
        let mut moves = Vec::new();
        while index > 0 {
            moves.push(self.visits[index].0);
            index = self.visits[index].1 as usize;
        }
        moves.reverse();
        moves
    }
}

/// The way that the body leads on, if `step` lands on the segment of `snake` that leaves at step
/// `wait`, and the head can follow the body from there.
fn body_onward(snake: &VirtualSnake, step: Segment, wait: usize) -> Option<Direction> {
    let index = snake.length.checked_sub(wait)?;
    let onward = snake.segments.get(index.checked_sub(1)?)?.heading;
    (snake.segments.get(index)?.cell == step.cell && onward != step.heading.opposite())
        .then_some(onward)
}
