//! The AI system: computer players write the same `NextDirection` as the keyboard does.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::seats::NextDirection;
use super::timing::StepTiming;
use super::{Round, RoundInfo, Seated};
use crate::ai::{Player, PlayerKind};
use crate::app::notices::Notices;
use crate::app::tasks::block_until;
use crate::grid::Direction;
use crate::rules::Seat;

/// Takes over from a player that has panicked.
const FALLBACK: PlayerKind = PlayerKind::Cautious;

/// The controller of a snake that the computer steers.
#[derive(Component)]
pub struct Computer {
    pub kind: PlayerKind,
    /// `None` while the task has it.
    player: Option<Box<dyn Player>>,
    task: Option<Task<(Box<dyn Player>, Decision)>>,
    /// What the task decided for the next step.
    decision: Option<Decision>,
}

/// `None` from a player that has panicked.
type Decision = Option<Direction>;

/// A bug in a computer player must cost neither the round nor the other players' scores.
fn decide(player: &mut dyn Player, round: &Round, seat: Seat) -> Decision {
    catch_unwind(AssertUnwindSafe(|| player.steer(round, seat))).ok()
}

impl Computer {
    pub fn new(kind: PlayerKind, seed: u64, seat: Seat) -> Self {
        Self::with_player(kind, kind.create(seed, seat))
    }

    pub fn with_player(kind: PlayerKind, player: Box<dyn Player>) -> Self {
        Self { kind, player: Some(player), task: None, decision: None }
    }

    /// The player, unless it has already moved on to the next step.
    pub fn player(&self) -> Option<&dyn Player> {
        self.player.as_deref().filter(|_| self.decision.is_none())
    }

    pub fn remark(&self) -> Option<&'static str> {
        self.player.as_ref()?.remark()
    }

    fn start_task(&mut self, round: &Round, seat: Seat) {
        if self.decision.is_none()
            && let Some(mut player) = self.player.take_if(|it| it.may_think_long(round, seat))
        {
            let round = round.clone();
            self.task = Some(AsyncComputeTaskPool::get().spawn(async move {
                let decision = decide(&mut *player, &round, seat);
                // Let go of the round first, or the step that follows would have to copy it.
                drop(round);
                (player, decision)
            }));
        }
    }

    /// Says whether the player is back from any task by `deadline`.
    fn finish_task(&mut self, deadline: Instant) -> bool {
        if let Some(task) = &mut self.task
            && let Some((player, decision)) = block_until(task, deadline)
        {
            (self.player, self.task, self.decision) = (Some(player), None, Some(decision));
        }
        self.task.is_none()
    }
}

/// A search that may take longer than a frame runs as a task. The step is postponed until every
/// player has decided.
pub fn think_in_background(
    round: Res<Round>,
    mut snakes: Query<(&Seated, &mut Computer)>,
    mut timing: ResMut<StepTiming>,
) {
    if timing.postponed {
        return;
    }
    for (&Seated(seat), mut computer) in &mut snakes {
        if round.living().contains(seat) {
            computer.start_task(&round, seat);
        }
    }
    timing.postponed = !snakes.iter_mut().all(|(_, mut it)| it.finish_task(timing.deadline));
}

pub fn steer(
    (round, mut info): (Res<Round>, ResMut<RoundInfo>),
    mut snakes: Query<(Entity, &Seated, &mut Computer, &mut NextDirection)>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    for (snake, &Seated(seat), mut computer, mut next) in &mut snakes {
        let Computer { kind, player: Some(player), decision, .. } = &mut *computer else {
            continue;
        };
        if !round.living().contains(seat) {
            continue;
        }
        // A round earns nothing once the computer has played a step for a human.
        if (info.score_key.is_some() || info.earns_stars) && info.owner(seat).is_some() {
            (info.score_key, info.earns_stars) = (None, false);
        }
        let decision = decision.take().unwrap_or_else(|| decide(&mut **player, &round, seat));
        next.0 = decision.unwrap_or_else(|| {
            notices
                .tell(format!("The player `{kind}` has failed, so `{FALLBACK}` takes its snake."));
            let mut player = FALLBACK.create(info.seed, seat);
            let direction = player.steer(&round, seat);
            commands.entity(snake).insert(Computer::with_player(FALLBACK, player));
            direction
        });
    }
}
