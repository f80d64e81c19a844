//! Where and when a snake can meet an apple that moves, and a route that gets there just then.

use super::distance::squared_distance;
use super::meals;
use super::rng::PlayerRng;
use super::route::Route;
use super::route_search::{RouteSearch, Visit};
use super::virtual_snake::VirtualSnake;
use crate::grid::{Cell, CellSet, Direction};
use crate::map::Link;
use crate::rules::{Round, Segment};

/// How many of the nearest foods are tracked.
const MAX_TRACKED: usize = 6;

/// A cell on which a food will lie, and from which step until which.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// Where the food lies now.
    pub food: Cell,
    pub cell: Cell,
    pub first: u32,
    pub last: u32,
}

/// The first stop of a food that the snake can get to in time, and its shortest way there.
pub(super) struct Meeting {
    pub stop: Stop,
    arrival: Visit,
}

impl Meeting {
    fn steps(&self) -> u32 {
        self.stop.first.max(self.arrival.steps)
    }
}

/// The meetings with up to `count` foods, soonest first.
pub(super) fn meetings(
    search: &mut RouteSearch,
    round: &Round,
    snake: &VirtualSnake,
    count: usize,
    rng: &mut PlayerRng,
) -> Vec<Meeting> {
    let mut foods = round.food().to_vec();
    if foods.len() > MAX_TRACKED {
        let distance = |&food: &Cell| (squared_distance(round.map(), snake.head(), food), food);
        foods.select_nth_unstable_by_key(MAX_TRACKED, distance);
        foods.truncate(MAX_TRACKED);
    }
    let stops: Vec<_> = foods.iter().flat_map(|&food| stops(round, food)).collect();
    let mut has_stop = CellSet::new(round.map().size());
    has_stop.extend(stops.iter().map(|stop| stop.cell));
    let (count, mut meetings) = (count.min(foods.len()).max(1), Vec::<Meeting>::new());
    search.explore(round, snake, rng, |arrival| {
        if has_stop.contains(arrival.step.cell) {
            let is_met =
                |stop: &&Stop| stop.cell == arrival.step.cell && arrival.steps <= stop.last;
            for &stop in stops.iter().filter(is_met) {
                let meeting = Meeting { stop, arrival };
                match meetings.iter_mut().find(|known| known.stop.food == stop.food) {
                    Some(known) if meeting.steps() < known.steps() => *known = meeting,
                    Some(_) => {}
                    None => meetings.push(meeting),
                }
            }
            meetings.sort_by_key(Meeting::steps);
        }
        meetings.get(count - 1).is_some_and(|last| last.steps() <= arrival.steps)
    });
    meetings.truncate(count);
    meetings
}

/// A route to the soonest meeting. A head that came early would turn the apple away, so the route
/// bends to use up the time.
pub(super) fn route(
    search: &mut RouteSearch,
    round: &Round,
    snake: &VirtualSnake,
    rng: &mut PlayerRng,
) -> Option<Route> {
    let meeting = meetings(search, round, snake, 1, rng).pop()?;
    let mut route = search.route_to(meeting.arrival);
    while route.len() < meeting.stop.first as usize
        && let Some((index, bend)) = find_bend(round, snake, &route)
    {
        route.remove(index);
        bend.into_iter().rev().for_each(|step| route.insert(index, step));
    }
    Some(route)
}

fn stops(round: &Round, food: Cell) -> Vec<Stop> {
    let steps = if round.drift(food).is_some() { meals::track_steps(round) } else { 1 };
    let mut stops = Vec::<Stop>::new();
    for (cell, step) in meals::track(round, food).take(steps).zip(1..) {
        match stops.last_mut() {
            Some(stop) if stop.cell == cell => stop.last = step,
            _ => stops.push(Stop { food, cell, first: step, last: step }),
        }
    }
    // A food that is farther off than the track goes is sought at the track's end.
    let end = stops.len() - 1;
    stops[end].last = meals::last_step(round, stops[end].cell).unwrap_or(u32::MAX);
    // The searches know a move into a `warp` apple by where it lands.
    stops[0].cell = round.twin(food).map_or(food, |twin| twin.cell);
    stops
}

/// The first move of `route` that three can replace: aside, along and back.
fn find_bend(round: &Round, snake: &VirtualSnake, route: &Route) -> Option<(usize, [Segment; 3])> {
    let go = |from: Cell, heading: Direction| match round.link(from, heading) {
        Link::To(cell) => Some(Segment { cell, heading }),
        _ => None,
    };
    let is_spare = |step: &Segment| {
        round.free().contains(step.cell) && route.iter().all(|other| other.cell != step.cell)
    };
    let bend = |from: Segment, to: Segment, side: Direction| {
        let aside = go(from.cell, side).filter(is_spare)?;
        let along = go(aside.cell, to.heading).filter(is_spare)?;
        let back = go(along.cell, side.opposite())?;
        (side != from.heading.opposite() && back.cell == to.cell).then_some([aside, along, back])
    };
    let moves = std::iter::once(&snake.segments[0]).chain(route).zip(route);
    moves.enumerate().find_map(|(index, (&from, &to))| {
        let sides = [to.heading.clockwise(), to.heading.anticlockwise()];
        Some((index, sides.into_iter().find_map(|side| bend(from, to, side))?))
    })
}
