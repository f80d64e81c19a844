//! Where the food lies as the crow flies, for players that search for no path.

use std::collections::VecDeque;

use crate::grid::{BreadthFirst, Cell, Direction};
use crate::map::{Edges, Link, Map};
use crate::rules::{Round, Seat};

/// Points at the nearest food in the snake's region, or else at the portal that leads to food.
#[derive(Default)]
pub(super) struct Compass {
    target: Option<Cell>,
}

impl Compass {
    /// Must be asked at every step, since it looks again only when something has happened.
    pub fn aim(&mut self, round: &Round, seat: Seat) -> Cell {
        let head = round.snake(seat).head();
        if !round.events().is_empty() {
            self.target = None;
        }
        *self.target.get_or_insert_with(|| target(round, head).unwrap_or(head))
    }

    /// The way to the target on a board with nothing in it, for the overlay.
    pub fn beeline(&self, round: &Round, seat: Seat) -> Vec<Cell> {
        let (map, head) = (round.map(), round.snake(seat).head());
        let target = self.target.unwrap_or(head);
        let nearer = |&cell: &Cell| {
            let beside = Direction::ALL.into_iter().filter_map(|way| map.ahead(cell, way));
            beside
                .min_by_key(|&next| squared_distance(map, next, target))
                .filter(|_| cell != target)
        };
        std::iter::successors(Some(head), nearer).collect()
    }
}

/// The columns and rows from one cell to another, across a wrapping edge if that is shorter.
pub(super) fn offset(map: &Map, from: Cell, to: Cell) -> (i32, i32) {
    let size = map.size();
    let (from, to) = (size.xy(from), size.xy(to));
    let shorter = |gap: i32, side: i32| match map.edges() {
        Edges::Wrap if 2 * gap.abs() > side => gap - side * gap.signum(),
        _ => gap,
    };
    (shorter(to.0 - from.0, size.width()), shorter(to.1 - from.1, size.height()))
}

pub(super) fn squared_distance(map: &Map, from: Cell, to: Cell) -> i32 {
    let (dx, dy) = offset(map, from, to);
    dx * dx + dy * dy
}

/// Floods region after region, those behind the fewest portals first, until one has food.
fn target(round: &Round, head: Cell) -> Option<Cell> {
    let map = round.map();
    let nearest = |&food: &Cell| squared_distance(map, head, food);
    if map.floor() == map.size().area() {
        return round.food().iter().copied().min_by_key(nearest);
    }
    let mut search = BreadthFirst::new(map.size());
    // A cell of each room, with the first portal on the way to it.
    let mut rooms = VecDeque::from([(head, None)]);
    while let Some((landing, portal)) = rooms.pop_front() {
        let mut food = Vec::new();
        search.push(landing, ());
        while let Some((cell, ())) = search.pop() {
            if round.has_food(cell) {
                food.push(cell);
            }
            for direction in Direction::ALL {
                if let Link::To(next) = round.link(cell, direction) {
                    search.push(next, ());
                } else if let Some(exit) = round.landing(cell, direction) {
                    rooms.push_back((exit, portal.or(map.ahead(cell, direction))));
                }
            }
        }
        if let Some(food) = food.into_iter().min_by_key(nearest) {
            return Some(portal.unwrap_or(food));
        }
    }
    None
}
