//! Estimates, for every cell, what is left of the way to food.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::flood::Flood;
use super::quest::Quest;
use super::timetable::{NEVER, Time};
use super::tolls::{Cost, Past, STEP};
use crate::ai::solver::network::{Face, Network};
use crate::grid::{Cell, Grid};
use crate::rules::Round;

/// Divided by the board's area, how much longer than the shortest a way to food may be. This
/// keeps the search local on the largest boards, and hardly binds on the rest.
const SLACK: Time = 2_097_152;

/// The cheapest way from one cell to food, for a head that could wait where it liked.
#[derive(Clone, Copy)]
pub struct Hint {
    pub cost: Cost,
    pub steps: Time,
    /// The earliest end of that way, however soon it is begun.
    ready: Time,
}

impl Hint {
    const NONE: Self = Self { cost: 1 << 28, steps: NEVER, ready: NEVER };

    /// When a head that is here at `time` would eat.
    #[inline]
    pub fn meal(&self, time: Time) -> Time {
        self.ready.max(time + self.steps)
    }
}

/// The guide does not know how a path came to a cell.
struct Unknown;

impl Past for Unknown {
    fn covers(&self, _: Cell) -> bool {
        false
    }

    fn touches(&self, _: Face) -> bool {
        false
    }
}

#[derive(Clone)]
pub struct Guide {
    flood: Flood,
    hints: Grid<Hint>,
    /// Ways that end later than this are not looked at.
    horizon: Time,
}

impl Guide {
    pub fn new(network: &Network) -> Self {
        Self {
            flood: Flood::new(network),
            hints: Grid::filled(network.size(), Hint::NONE),
            horizon: 0,
        }
    }

    #[inline]
    pub fn hint(&self, cell: Cell) -> &Hint {
        &self.hints[cell]
    }

    /// The fewest steps in which the head might reach food.
    pub fn measure(&mut self, quest: &Quest, round: &Round) -> Option<Time> {
        let timetable = quest.timetable;
        let (growing, earliest) = (timetable.growing(), timetable.earliest_meal());
        let slack = SLACK / quest.network.size().area() as Time;
        let mut soonest = None;
        let visit = |cell, time: Time| {
            soonest = soonest.or_else(|| round.has_food(cell).then_some(time.max(earliest)));
            soonest.is_none_or(|soonest| time <= soonest + slack)
        };
        self.flood.run(quest, timetable.body(), growing, |at| timetable.clear()[at], visit);
        self.horizon = soonest? + slack;
        soonest
    }

    /// Works out the hints, backward from `food`. It must follow [`Guide::measure`].
    pub fn survey(&mut self, quest: &Quest, food: &[Cell]) {
        self.hints.fill(Hint::NONE);
        let mut heap = BinaryHeap::new();
        for &food in food.iter().filter(|&&food| self.flood.time(food) < NEVER) {
            let ready = self.flood.time(food).max(quest.timetable.earliest_meal());
            self.hints[food] = Hint { cost: 0, steps: 0, ready };
            heap.push(Reverse((0, food)));
        }
        while let Some(Reverse((cost, cell))) = heap.pop() {
            let (hint, time) = (self.hints[cell], self.flood.time(cell));
            if cost > hint.cost || time == 0 {
                continue;
            }
            for way in quest.ways_into(cell) {
                let before = self.flood.time(way.from);
                if before + hint.steps > self.horizon {
                    continue;
                }
                let at = time.max(before + 1);
                let ready = hint.meal(at);
                let price = quest.tolls.price(way, at, ready, &Unknown).max(STEP);
                let cost = cost + (at - before - 1) * STEP + price;
                if cost < self.hints[way.from].cost {
                    self.hints[way.from] = Hint { cost, steps: hint.steps + 1, ready };
                    heap.push(Reverse((cost, way.from)));
                }
            }
        }
    }
}
