//! The round on the board, and the systems that play a step of it.

mod ai;
mod clock;
mod collision;
pub mod deal;
pub mod flow;
mod food;
mod handover;
mod history;
mod input;
pub mod leaving;
mod movement;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

use super::state::Screen;
use crate::grid::Direction;
use crate::rules::{self, Seat};
pub use ai::Computer;
pub use clock::{Clock, Stepping};
pub use deal::{FixedSeed, Terms};
pub use history::{Recording, ScoreHistory};
pub use input::{Human, Owner};

pub fn plugin(app: &mut App) {
    let playing = (Stage::Input, Stage::Ai, Stage::Movement, Stage::Collision, Stage::Food);
    app.add_message::<Happened>()
        .configure_sets(
            Step,
            (playing.chain().in_set(Stage::Rules), Stage::Report.after(Stage::Rules)),
        )
        .configure_sets(Step, Stage::Rules.run_if(not(in_state(Screen::Replay))))
        .add_systems(Step, announce.in_set(Stage::Report))
        .add_plugins((input::plugin, ai::plugin, movement::plugin, collision::plugin, food::plugin))
        .add_plugins((deal::plugin, flow::plugin, leaving::plugin, clock::plugin, history::plugin));
}

/// One step of the round. The [`Clock`] decides when it runs.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step;

/// The parts of a [`Step`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Input,
    Ai,
    Movement,
    Collision,
    Food,
    /// All of the above. The replay viewer has a system in their place.
    Rules,
    /// Tells the rest of the game what the step did.
    Report,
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

/// The entity of the snake in a seat. Its controller is a [`Human`] or a [`Computer`] component.
#[derive(Component, Clone, Copy, Deref)]
pub struct Seated(pub Seat);

/// Where a snake goes on the next step. Nothing that reads it knows who wrote it.
#[derive(Component, Clone, Copy)]
pub struct NextDirection(pub Direction);

/// Something that the rules announced, for sound and effects to react to.
#[derive(Message, Clone, Copy)]
pub struct Happened {
    pub step: u64,
    pub event: rules::Event,
}

/// The board holds another round than before, or has jumped to another step of it.
#[derive(Event)]
pub struct RoundReplaced;

/// The round has ended, or is being left.
#[derive(Event)]
pub struct RoundEnded;

fn announce(round: Res<Round>, mut happened: MessageWriter<Happened>) {
    for &event in round.events() {
        happened.write(Happened { step: round.steps(), event });
    }
}
