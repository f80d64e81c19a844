//! `runaway`: apples move diagonally, and bounce.

use std::collections::BTreeMap;

use super::{Hooks, Twist};
use crate::grid::Cell;
use crate::rules::{FoodSource, Item, Round};

/// The diagonal that an apple follows, as columns and rows a hop: each 1 or -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drift(pub i32, pub i32);

pub type Drifts = BTreeMap<Cell, Drift>;

pub struct Runaway;

impl Hooks for Runaway {
    fn name(&self) -> &'static str {
        "runaway"
    }

    fn describe(&self, _: Twist) -> String {
        "Apples bounce around the board".into()
    }

    fn needs_apples(&self) -> bool {
        true
    }

    fn item_taken(&self, round: &mut Round, cell: Cell, _: &Item) {
        round.twist_state.drifts.remove(&cell);
    }

    fn before_feeding(&self, round: &mut Round, _: &mut dyn FoodSource) {
        if !Round::apples_hop_in(round.steps) {
            return;
        }
        for (from, drift) in std::mem::take(&mut round.twist_state.drifts) {
            let (to, onward) = round.next_hop(from, drift);
            round.twist_state.drifts.insert(to, onward);
            if to != from {
                round.move_apple(from, to, onward != drift);
            }
        }
    }

    /// A new apple sets off toward the middle of the board.
    fn after_feeding(&self, round: &mut Round, _: &mut dyn FoodSource) {
        let size = round.map.size();
        let inward = |at, side| if 2 * at < side { 1 } else { -1 };
        for apple in round.new_apples() {
            let (x, y) = size.xy(apple);
            let drift = Drift(inward(x, size.width()), inward(y, size.height()));
            round.twist_state.drifts.insert(apple, drift);
        }
    }
}

impl Round {
    /// Whether drifting apples hop at the end of that step of the round.
    pub fn apples_hop_in(step: u64) -> bool {
        step.is_multiple_of(2)
    }

    /// The way that the apple on `cell` is going, if it moves.
    pub fn drift(&self, cell: Cell) -> Option<Drift> {
        self.twist_state.drifts.get(&cell).copied()
    }

    /// Where an apple on `from` would hop as the board lies now, and its drift from there.
    pub fn next_hop(&self, from: Cell, drift: Drift) -> (Cell, Drift) {
        let (size, Drift(dx, dy)) = (self.map.size(), drift);
        let (x, y) = size.xy(from);
        let free = |x, y| size.cell(x, y).filter(|&cell| self.free().contains(cell));
        let hop = |(dx, dy)| {
            // It never squeezes between two corners, which could take it through a wall.
            free(x + dx, y).or(free(x, y + dy))?;
            Some((free(x + dx, y + dy)?, Drift(dx, dy)))
        };
        [(dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)]
            .into_iter()
            .find_map(hop)
            .unwrap_or((from, drift))
    }
}
