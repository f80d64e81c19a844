//! The input system: a human's turns wait in a queue, and one is played each step.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{NextDirection, Round, Seated, Stage, Step};
use crate::app::controls::HumanId;
use crate::grid::Direction;
use crate::rules::Snake;

/// Enough for a U-turn and one more. A longer queue would play presses that the player regrets.
const QUEUED_TURNS: usize = 3;

pub fn plugin(app: &mut App) {
    app.add_systems(Step, take_turns.in_set(Stage::Input));
}

/// The person whose snake this is, even while the computer steers it.
#[derive(Component, Clone, Copy)]
pub struct Owner(pub HumanId);

/// The controller of a snake that a person steers.
#[derive(Component, Default)]
pub struct Human {
    turns: VecDeque<Direction>,
}

impl Human {
    /// The turn that the next step will play.
    pub fn next_turn(&self) -> Option<Direction> {
        self.turns.front().copied()
    }

    /// Each turn is judged against the one before it, so two quick ones never add up to a reversal.
    fn press(&mut self, snake: &Snake, direction: Direction) {
        let (before, may_reverse) = match self.turns.back() {
            Some(&turn) => (turn, snake.length() == 1),
            None => (snake.heading(), snake.can_turn(snake.heading().opposite())),
        };
        let is_turn = direction != before && (direction != before.opposite() || may_reverse);
        if is_turn && self.turns.len() < QUEUED_TURNS {
            self.turns.push_back(direction);
        }
    }
}

/// Queues a turn for a person's snake. A lone human may use any set of keys, or any gamepad.
pub fn queue_turn(
    In((who, direction)): In<(HumanId, Direction)>,
    round: Res<Round>,
    mut snakes: Query<(&Seated, &Owner, Option<&mut Human>)>,
) {
    let alone = snakes.count() == 1;
    for (seat, owner, human) in &mut snakes {
        if let Some(mut human) = human.filter(|_| alone || owner.0 == who) {
            human.press(round.snake(**seat), direction);
        }
    }
}

/// After a pause, the keys pressed during the countdown are what the player means.
pub fn forget_turns(mut humans: Query<&mut Human>) {
    humans.iter_mut().for_each(|mut human| human.turns.clear());
}

fn take_turns(round: Res<Round>, mut snakes: Query<(&Seated, &mut Human, &mut NextDirection)>) {
    for (seat, mut human, mut next) in &mut snakes {
        next.0 = human.turns.pop_front().unwrap_or(round.snake(**seat).heading());
    }
}
