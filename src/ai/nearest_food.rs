//! Picks the food to head for by straight-line distance, for players that search for no route.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::distance::{manhattan_distance, squared_distance};
use super::meals;
use crate::grid::{BreadthFirst, Cell, Direction};
use crate::map::Link;
use crate::rules::{Round, Seat};

/// Remembers a target: the nearest food in the snake's room, or else the portal that leads to food.
#[derive(Default)]
pub(super) struct NearestFood {
    target: Option<Cell>,
}

impl NearestFood {
    /// The cell to head for. Call it at every step, since it searches again only after a step with
    /// events.
    pub fn target(&mut self, round: &Round, seat: Seat) -> Cell {
        let head = round.snake(seat).head();
        if !round.events().is_empty() {
            self.target = None;
        }
        *self.target.get_or_insert_with(|| find_target(round, seat).unwrap_or(head))
    }

    /// The way to the target on a board with nothing in it, for the overlay.
    pub fn straight_line(&self, round: &Round, seat: Seat) -> Vec<Cell> {
        let (map, head) = (round.map(), round.snake(seat).head());
        let target = self.target.unwrap_or(head);
        let nearer = |&cell: &Cell| {
            if cell == target {
                return None;
            }
            let beside = Direction::ALL.into_iter().filter_map(|way| map.ahead(cell, way));
            beside.min_by_key(|&next| squared_distance(map, next, target))
        };
        std::iter::successors(Some(head), nearer).collect()
    }
}

/// A breadth-first search of room after room, those behind the fewest portals first, until one has
/// food. A room is floor that is joined without portals.
fn find_target(round: &Round, seat: Seat) -> Option<Cell> {
    let (map, head) = (round.map(), round.snake(seat).head());
    if map.floor() == map.size().area() {
        return best_of(round.food(), round, seat);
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
                if food.len() == round.food().len() {
                    break;
                }
            }
            for direction in Direction::ALL {
                if let Link::To(next) = map.link(cell, direction) {
                    if !round.is_wall(next) {
                        search.push(next, ());
                    }
                } else if let Some(exit) = round.landing(cell, direction) {
                    rooms.push_back((exit, portal.or(map.ahead(cell, direction))));
                }
            }
        }
        if let Some(food) = best_of(&food, round, seat) {
            return Some(portal.unwrap_or(food));
        }
    }
    None
}

/// Where to meet the nearest of `foods` that will last until then. A golden apple comes first.
fn best_of(foods: &[Cell], round: &Round, seat: Seat) -> Option<Cell> {
    let (map, head) = (round.map(), round.snake(seat).head());
    let rank = |&food: &Cell| {
        let worth = meals::worth(round, seat, food, manhattan_distance(map, head, food) as u32);
        (Reverse(worth), squared_distance(map, head, food))
    };
    foods.iter().copied().min_by_key(rank).map(|food| meals::lead(round, head, food))
}
