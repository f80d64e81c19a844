//! Items that go away unless they are taken in time, which `bonus` and `scissors` share.

use std::collections::BTreeMap;
use std::ops::Range;

use super::TwistKind;
use crate::grid::Cell;
use crate::rules::{FoodSource, Item, Purpose, Round};

/// Steps on top of twice the walk, to see the item and turn round.
const REACTION_STEPS: u64 = 8;

/// For each timed item, the step in which it appeared and the last in which it can be taken.
pub type Timers = BTreeMap<Cell, Range<u64>>;

/// How long an item stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    /// In how many more steps it can be taken.
    pub steps_left: u64,
    /// In how many it could when it appeared.
    pub lifetime: u64,
}

impl Round {
    /// The timer of the item on `cell`, if it has one.
    pub fn timer(&self, cell: Cell) -> Option<Timer> {
        let Range { start, end } = self.twist_state.timers.get(&cell)?;
        Some(Timer { steps_left: end - self.steps, lifetime: end - start })
    }

    /// Where the items with a timer lie, in reading order.
    pub fn timed_items(&self) -> impl Iterator<Item = Cell> {
        self.twist_state.timers.keys().copied()
    }

    /// Puts `item` on a random free cell, for about twice the nearest head's walk to it.
    pub(super) fn place_timed(
        &mut self,
        twist: TwistKind,
        item: &'static Item,
        source: &mut dyn FoodSource,
    ) {
        let Some(cell) = self.pick_cell(Purpose::Twist(twist), None, source) else { return };
        let walk = self.walk(self.heads_and_comebacks()).find(|it| it.cell == cell);
        let lifetime = 2 * walk.map_or(0, |it| it.steps) + REACTION_STEPS;
        self.place(cell, item);
        self.twist_state.timers.insert(cell, self.steps..self.steps + lifetime);
    }

    pub(super) fn forget_timer(&mut self, cell: Cell) {
        self.twist_state.timers.remove(&cell);
    }

    pub(super) fn remove_expired_items(&mut self) {
        let is_expired = |(_, time): &(&Cell, &Range<u64>)| time.end == self.steps;
        let expired = self.twist_state.timers.iter().filter(is_expired).map(|(&cell, _)| cell);
        expired.collect::<Vec<_>>().into_iter().for_each(|cell| self.remove_item(cell));
    }
}
