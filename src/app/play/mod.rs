//! The round on the board: its life cycle, and the systems that play a step of it.

mod ai;
mod countdown;
mod history;
mod info;
mod input;
mod interpolation;
mod leaving;
mod level;
mod lifecycle;
mod new_round;
mod round_actions;
mod seats;
mod spawn;
mod speed;
mod step;
mod timing;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy::prelude::*;

use crate::rules;
pub use ai::Computer;
pub use countdown::Countdown;
pub use history::{Recording, ScoreHistory};
pub use info::{RoundInfo, Source};
pub use input::Human;
pub use interpolation::Interpolation;
pub use leaving::{LeaveConfirmed, LeaveRound};
pub use level::ChosenLevel;
pub use lifecycle::{PauseRound, RestartRound, RoundEnded, StartRound};
pub use new_round::{Choices, Demonstrate, FixedSeed, NewRound, Rotation, Trial};
pub use seats::Seated;
pub use spawn::{PreparedRound, RoundReplaced};
pub use speed::{SetPace, Speed};
pub use step::{ReportStep, Step, StepEvent};

pub fn plugin(app: &mut App) {
    // From a new round to its end.
    app.add_plugins((new_round::plugin, lifecycle::plugin, countdown::plugin, leaving::plugin));
    // What the player can do to it.
    app.add_plugins((round_actions::plugin, input::plugin, seats::plugin, speed::plugin));
    // Its steps.
    app.add_plugins((step::plugin, timing::plugin, interpolation::plugin, history::plugin));
}

/// The one owner of bodies, food, scores and the clock.
///
/// It is shared, not copied, with a computer player that thinks on another thread.
#[derive(Resource, Clone)]
pub struct Round(Arc<rules::Round>);

impl Deref for Round {
    type Target = rules::Round;

    fn deref(&self) -> &rules::Round {
        &self.0
    }
}

impl DerefMut for Round {
    fn deref_mut(&mut self) -> &mut rules::Round {
        Arc::make_mut(&mut self.0)
    }
}
