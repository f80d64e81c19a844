//! The input system: a human's turns wait in a queue, and one is played each step.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;

use super::seats::NextDirection;
use super::timing::StepTiming;
use super::{PauseRound, Round, RoundInfo, Seated};
use crate::app::actions::{Action, ScreenAction};
use crate::app::settings::{Settings, Steering};
use crate::app::state::{PendingState, Phase, Screen};
use crate::grid::Direction;
use crate::rules::{Event, Snake};

/// Enough for a U-turn and one more. A longer queue would play presses that the player regrets.
const QUEUED_TURNS: usize = 3;
/// How long a fatal step waits for a lone human's late key.
const GRACE: Duration = Duration::from_millis(80);

/// How long the step after a lone human's flip waits, for them to find their new head.
const AFTER_FLIP: Duration = Duration::from_millis(500);
/// For this many steps after a death, a key was meant for the life that has ended.
const LATE_STEPS: u64 = 3;

pub fn plugin(app: &mut App) {
    app.add_observer(queue_turn).add_observer(forget_turns);
}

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
    fn press(&mut self, snake: &Snake, steering: Steering, key: Direction) {
        let (before, may_reverse) = match self.turns.back() {
            Some(&turn) => (turn, snake.length() == 1),
            None => (snake.heading(), snake.can_turn(snake.heading().opposite())),
        };
        let direction = steering.direction(before, key);
        let is_turn = direction != before && (direction != before.opposite() || may_reverse);
        if is_turn && self.turns.len() < QUEUED_TURNS {
            self.turns.push_back(direction);
        }
    }
}

/// Queues a turn for a person's snake.
fn queue_turn(
    action: On<ScreenAction>,
    (round, info, phase): (Res<Round>, Res<RoundInfo>, PendingState<Phase>),
    settings: Res<Settings>,
    mut snakes: Query<(&Seated, &mut Human)>,
) {
    let Some(Action::Steer(who, key)) = action.on(Screen::Play) else { return };
    if matches!(phase.get(), Phase::Paused | Phase::Over) {
        return;
    }
    for (&Seated(seat), mut human) in &mut snakes {
        let Some((_, owner)) = info.steered_by(who).filter(|&(own, _)| own == seat) else {
            continue;
        };
        let steering = settings.person(owner).steering;
        match round.snake(seat).death() {
            None => human.press(round.snake(seat), steering, key),
            // The way that it sets off when it comes back.
            Some(death) if round.steps() >= death.step + LATE_STEPS => {
                let heading = round.comeback(seat).map(|comeback| comeback.start.heading);
                human.turns = match steering {
                    Steering::FourKeys => [key].into(),
                    Steering::TwoKeys => {
                        heading.map(|it| steering.direction(it, key)).into_iter().collect()
                    }
                };
            }
            Some(_) => {}
        }
    }
}

/// After a pause, the keys pressed during the countdown are what the player means.
fn forget_turns(_: On<PauseRound>, mut humans: Query<&mut Human>) {
    humans.iter_mut().for_each(|mut human| human.turns.clear());
}

/// Postpones a step that would kill the only human, or that follows their flip. With several, the
/// wait would disturb the rest.
pub fn wait_for_late_key(
    round: Res<Round>,
    humans: Query<(&Seated, &Human)>,
    mut timing: ResMut<StepTiming>,
) {
    let mut living = humans.iter().filter(|(seat, _)| round.living().contains(seat.0));
    if let (Some((&Seated(seat), human)), None) = (living.next(), living.next()) {
        let is_fatal = round.is_fatal(seat, round.snake(seat).heading());
        let has_flipped = round.events().contains(&Event::Flipped { seat });
        timing.postponed = (has_flipped && timing.delay < AFTER_FLIP)
            || (is_fatal && human.next_turn().is_none() && timing.delay < GRACE);
    }
}

pub fn take_turns(round: Res<Round>, mut snakes: Query<(&Seated, &mut Human, &mut NextDirection)>) {
    for (seat, mut human, mut next) in &mut snakes {
        if round.living().contains(**seat) {
            next.0 = human.turns.pop_front().unwrap_or(round.snake(**seat).heading());
        }
    }
}

/// Turns that were meant for a head are dropped when that head is gone.
pub fn drop_stale_turns(round: Res<Round>, mut humans: Query<(&Seated, &mut Human)>) {
    for (&Seated(seat), mut human) in &mut humans {
        let gone = [Event::Flipped { seat }, Event::Died { seat }];
        if round.events().iter().any(|event| gone.contains(event)) {
            human.turns.clear();
        }
    }
}
