//! Which endings count as a victory.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::play::{Computer, Round, RoundInfo, Seated};
use crate::level::Stars;
use crate::rules::{Ending, Outcome};

/// Judges the round on the board.
#[derive(SystemParam)]
pub struct Victory<'w, 's> {
    round: Res<'w, Round>,
    info: Res<'w, RoundInfo>,
    computers: Query<'w, 's, &'static Seated, With<Computer>>,
}

impl Victory<'_, '_> {
    /// Whether a level has earned all its stars, a human has beaten other snakes, or a board is
    /// cleared with no human beaten.
    pub fn is_won(&self) -> bool {
        let Self { round, info, computers } = self;
        if info.level().is_some() {
            return info.earned(round).is_some_and(|finish| finish.stars == Stars::MOST);
        }
        let Some(Outcome { ending, winner: Some(winner) }) = round.outcome() else { return false };
        if round.snakes().len() == 1 || !info.has_human() {
            return ending == Ending::Cleared;
        }
        // The autopilot's win is not the human's.
        info.owner(winner).is_some() && computers.iter().all(|seated| seated.0 != winner)
    }
}
