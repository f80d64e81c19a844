//! The AI system: computer players write the same `NextDirection` as the keyboard does.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;

use super::{NextDirection, Round, Seated, Stage, Step, Terms};
use crate::ai::{Player, PlayerKind};
use crate::app::notices::Notices;
use crate::grid::Direction;
use crate::rules::Seat;

/// Up to this many cells, the size of the largest built-in map, every decision fits in a frame.
const QUICK_AREA: usize = 64 * 48;
/// Takes over from a player that has panicked.
const STAND_IN: PlayerKind = PlayerKind::Cautious;

pub fn plugin(app: &mut App) {
    app.add_systems(Step, steer.in_set(Stage::Ai));
}

/// The controller of a snake that the computer steers.
#[derive(Component)]
pub struct Computer {
    pub kind: PlayerKind,
    /// Away while it thinks on another thread.
    player: Option<Box<dyn Player>>,
    thinking: Option<Mutex<Receiver<Thought>>>,
    decision: Option<Decision>,
}

/// `None` from a player that has panicked.
type Decision = Option<Direction>;
type Thought = (Box<dyn Player>, Decision);

/// A bug in a computer player must cost neither the round nor the other players' scores.
fn decide(player: &mut dyn Player, round: &Round, seat: Seat) -> Decision {
    catch_unwind(AssertUnwindSafe(|| player.steer(round, seat))).ok()
}

impl Computer {
    pub fn new(kind: PlayerKind, seed: u64, seat: Seat) -> Self {
        Self::with_player(kind, kind.create(seed, seat))
    }

    pub fn with_player(kind: PlayerKind, player: Box<dyn Player>) -> Self {
        Self { kind, player: Some(player), thinking: None, decision: None }
    }

    /// The player, unless it has already moved on to the next step.
    pub fn player(&self) -> Option<&dyn Player> {
        self.player.as_deref().filter(|_| self.decision.is_none())
    }

    pub fn remark(&self) -> Option<&'static str> {
        self.player.as_ref()?.remark()
    }

    fn start_thinking(&mut self, round: &Round, seat: Seat) {
        let searches =
            matches!(self.kind, PlayerKind::Pathfinder | PlayerKind::Solver | PlayerKind::Rival);
        let Some(mut player) = self.player.take_if(|_| searches && self.decision.is_none()) else {
            return;
        };
        let (round, (done, thought)) = (round.clone(), channel());
        self.thinking = Some(Mutex::new(thought));
        let think = async move {
            let decision = decide(&mut *player, &round, seat);
            // Let go of the round first, or the step that follows would have to copy it.
            drop(round);
            // Nobody is listening if the round was restarted meanwhile.
            let _ = done.send((player, decision));
        };
        AsyncComputeTaskPool::get().spawn(think).detach();
    }

    fn finish_thinking(&mut self, deadline: Instant) -> bool {
        let Some(Ok(thought)) = self.thinking.as_mut().map(Mutex::get_mut) else { return true };
        let Ok((player, decision)) =
            thought.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        else {
            return false;
        };
        (self.player, self.thinking, self.decision) = (Some(player), None, Some(decision));
        true
    }
}

/// Whether a search on this round's board might take longer than a frame.
pub fn may_be_slow(round: &Round) -> bool {
    round.map().size().area() > QUICK_AREA
}

/// Lets the players think on other threads until `deadline`, and says whether all have decided.
pub fn think_aside(
    In(deadline): In<Instant>,
    round: Res<Round>,
    mut snakes: Query<(&Seated, &mut Computer)>,
) -> bool {
    for (seat, mut computer) in &mut snakes {
        if round.living().contains(**seat) {
            computer.start_thinking(&round, **seat);
        }
    }
    snakes.iter_mut().all(|(_, mut computer)| computer.finish_thinking(deadline))
}

fn steer(
    (round, terms): (Res<Round>, Res<Terms>),
    mut snakes: Query<(&Seated, &mut Computer, &mut NextDirection)>,
    mut notices: ResMut<Notices>,
) {
    for (&Seated(seat), mut computer, mut next) in &mut snakes {
        let Computer { player: Some(player), decision, .. } = &mut *computer else { continue };
        if !round.living().contains(seat) {
            continue;
        }
        let decision = decision.take().unwrap_or_else(|| decide(&mut **player, &round, seat));
        next.0 = decision.unwrap_or_else(|| {
            let (failed, spare) = (computer.kind.name(), STAND_IN.name());
            notices
                .tell(format!("The player `{failed}` has failed, so `{spare}` takes its snake."));
            let mut player = STAND_IN.create(terms.seed, seat);
            let direction = player.steer(&round, seat);
            *computer = Computer::with_player(STAND_IN, player);
            direction
        });
    }
}
