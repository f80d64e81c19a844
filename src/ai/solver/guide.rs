//! Estimates, for every cell, what is left of the way to food.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::faces::Face;
use super::flood::Flood;
use super::network::Network;
use super::quest::Quest;
use super::timetable::{NEVER, Time};
use super::tolls::{Cost, Past, STEP};
use crate::grid::{Cell, Grid};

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
}

impl Guide {
    pub fn new(network: &Network) -> Self {
        Self { flood: Flood::new(network), hints: Grid::filled(network.size(), Hint::NONE) }
    }

    #[inline]
    pub fn hint(&self, cell: Cell) -> &Hint {
        &self.hints[cell]
    }

    /// The fewest steps in which the head might reach any of `food`, and have uncoiled.
    pub fn measure(&mut self, quest: &Quest, food: &[Cell]) -> Option<Time> {
        let (timetable, growing) = (quest.timetable, quest.timetable.growing());
        self.flood.run(quest, timetable.body(), growing, |at| timetable.clear()[at], |_, _| true);
        let soonest = food.iter().map(|&food| self.flood.time(food)).min()?;
        (soonest < NEVER).then_some(soonest.max(growing + 1))
    }

    /// Works out the hints, backward from `food`. It must follow [`Guide::measure`].
    pub fn survey(&mut self, quest: &Quest, food: &[Cell]) {
        self.hints.fill(Hint::NONE);
        let mut heap = BinaryHeap::new();
        for &food in food {
            self.hints[food] = Hint { cost: 0, steps: 0, ready: self.flood.time(food) };
            heap.push(Reverse((0, food)));
        }
        while let Some(Reverse((cost, cell))) = heap.pop() {
            let (hint, time) = (self.hints[cell], self.flood.time(cell));
            if cost > hint.cost || !(1..NEVER).contains(&time) {
                continue;
            }
            for way in quest.ways_into(cell) {
                let before = self.flood.time(way.from);
                if before >= NEVER {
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
