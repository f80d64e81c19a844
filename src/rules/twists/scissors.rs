//! `scissors`: every tenth apple brings scissors, which cut a third off a snake.

use super::{Hooks, Twist, TwistKind};
use crate::grid::Cell;
use crate::rules::{Ending, Event, FoodSource, Item, Outcome, Role, Round, Snake};

const EVERY: usize = 10;

impl Item {
    pub const SCISSORS: &Self = &Self { name: "scissors", points: 0, growth: 0, role: Role::Prize };
}

/// The greatest length that any snake has had, and the step in which it got there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Longest {
    length: usize,
    since: u64,
}

pub struct Scissors;

impl Hooks for Scissors {
    fn name(&self) -> &'static str {
        "scissors"
    }

    fn describe(&self, _: Twist) -> String {
        "Scissors cut a third off your snake".into()
    }

    fn needs_apples(&self) -> bool {
        true
    }

    fn item_taken(&self, round: &mut Round, cell: Cell, _: &Item) {
        round.forget_timer(cell);
    }

    fn after_colliding(&self, round: &mut Round, _: Twist) {
        let length = round.snakes.iter().map(Snake::length).fold(0, usize::max);
        if length > round.twist_state.longest.length {
            round.twist_state.longest = Longest { length, since: round.steps };
        }
        for seat in round.eaters(|item| item == Item::SCISSORS).and(round.living) {
            let length = round.length_after_scissors(round.snake(seat).length);
            let snake = &mut round.snakes[seat.index()];
            snake.length = length;
            let vacated = snake.vacated;
            let whole = snake.body.len();
            while let Some(cell) = round.trim_tail::<true>(seat) {
                round.events.push(Event::Cut { seat, cell });
            }
            let snake = &mut round.snakes[seat.index()];
            snake.vacated = vacated.filter(|_| snake.body.len() == whole);
        }
    }

    /// A computer that keeps itself short could eat for ever, so it has to grow instead.
    fn outcome(&self, round: &Round, _: Twist) -> Option<Outcome> {
        let is_endless = round.rules.clock.is_none() && !round.rules.twists.has(TwistKind::GOAL);
        let has_stalled = round.steps - round.twist_state.longest.since >= round.stall_limit()
            && round.just_died().is_empty()
            && !round.has_playing_human();
        (is_endless && has_stalled).then_some(Outcome { ending: Ending::Stalled, winner: None })
    }

    fn before_feeding(&self, round: &mut Round, _: &mut dyn FoodSource) {
        round.remove_expired_items();
    }

    fn after_feeding(&self, round: &mut Round, source: &mut dyn FoodSource) {
        for _ in 0..round.times_due(EVERY) {
            round.place_timed(TwistKind::SCISSORS, Item::SCISSORS, source);
        }
    }
}

impl Round {
    /// What scissors leave of a snake of that length.
    pub fn length_after_scissors(&self, length: usize) -> usize {
        self.rules.length.max(length - length / 3)
    }
}
