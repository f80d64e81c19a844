//! A person's way with `trails`: go straight, turn away from small spaces, and once shut in, keep
//! to the walls.

use crate::ai::risk::{ends_on_ring, is_risky};
use crate::ai::rng::PlayerRng;
use crate::ai::route::clear_run;
use crate::ai::route_search::RouteSearch;
use crate::ai::virtual_snake::VirtualSnake;
use crate::grid::{Cell, Direction};
use crate::rules::{Round, Seat, Segment};

/// It turns toward open ground for no other reason once in this many steps.
const WANDER_ONE_IN: u32 = 12;

/// How well a player reads the board.
pub(super) struct TrailSkill {
    /// Spaces of this many cells or more all look the same to it.
    pub sight: usize,
    /// Once in this many steps, it avoids only what is right in front of it.
    pub lapse_one_in: u32,
}

/// The space that a move leads into.
#[derive(Default)]
struct Room {
    cells: usize,
    /// Whether it can see all of it, and no opponent can come in.
    is_own: bool,
}

impl TrailSkill {
    pub fn steer(
        &self,
        round: &Round,
        seat: Seat,
        search: &mut RouteSearch,
        rng: &mut PlayerRng,
    ) -> Direction {
        let snake = round.snake(seat);
        let (has_lapse, wanders) = (rng.one_in(self.lapse_one_in), rng.one_in(WANDER_ONE_IN));
        let turns = rng.shuffled_turns(snake).filter(|&turn| !round.is_fatal(seat, turn));
        let rank = |&turn: &Direction| {
            let room =
                if has_lapse { Room::default() } else { self.room(round, seat, turn, search, rng) };
            let is_careful =
                has_lapse || !is_risky(round, seat, turn) && !ends_on_ring(round, seat, turn);
            let walls = if room.is_own { closed_sides(round, seat, turn) } else { 0 };
            // It turns a cell before an obstacle, which leaves it a way out.
            let run = clear_run(round, seat, turn).count() - 1;
            let keeps_on = turn == snake.heading() && run > 1 && !wanders;
            (is_careful && room.cells > 0, room.cells, walls, keeps_on, run)
        };
        turns.max_by_key(rank).unwrap_or(snake.heading())
    }

    fn room(
        &self,
        round: &Round,
        seat: Seat,
        heading: Direction,
        search: &mut RouteSearch,
        rng: &mut PlayerRng,
    ) -> Room {
        let Some(cell) = round.landing(round.snake(seat).head(), heading) else {
            return Room::default();
        };
        let next_cells = |other| {
            let other = round.snake(other);
            other.turns().filter_map(|turn| round.landing(other.head(), turn))
        };
        let contested: Vec<Cell> = round.solid_opponents(seat).flat_map(next_cells).collect();
        let moved = VirtualSnake::after(round, seat, [Segment { cell, heading }]);
        let (mut cells, mut is_shared) = (0, false);
        search.explore(round, &moved, rng, |visit| {
            cells += 1;
            is_shared |= contested.contains(&visit.step.cell);
            cells == self.sight
        });
        Room { cells, is_own: !is_shared && cells < self.sight }
    }
}

/// How many sides of the cell that a move ends on are wall or trail.
fn closed_sides(round: &Round, seat: Seat, turn: Direction) -> usize {
    let open = |from, way| round.landing(from, way).filter(|&to| round.snakes_on(to).is_empty());
    let sides = |cell| turn.onward().into_iter().filter(|&way| open(cell, way).is_none()).count();
    round.landing(round.snake(seat).head(), turn).map_or(0, sides)
}
