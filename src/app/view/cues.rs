//! Holds back what the rules announce until the drawn snakes get there.

use bevy::prelude::*;

use super::snakes::lead;
use crate::app::play::{Clock, Happened, Round, RoundReplaced, Terms};
use crate::grid::Cell;
use crate::rules::Event;

/// How far into a step a gliding head has its mouth on the food.
const BITE: f32 = 0.6;
/// Flat out, a frame holds thousands of steps. Only the last few are seen and heard.
const LAST_STEPS: u64 = 4;

pub fn plugin(app: &mut App) {
    app.add_message::<Cue>()
        .init_resource::<Pending>()
        .add_systems(
            RunFixedMainLoop,
            release
                .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
                .after(crate::app::play::Stepping),
        )
        .add_observer(
            |_: On<RoundReplaced>,
             mut pending: ResMut<Pending>,
             mut happened: ResMut<Messages<Happened>>,
             mut cues: ResMut<Messages<Cue>>| {
                // They may speak of a seat or a cell that the new round lacks.
                cues.clear();
                pending.0.clear();
                happened.clear();
            },
        );
}

/// Something that the player sees happen in this frame.
#[derive(Message, Clone, Copy)]
pub struct Cue(pub Event);

#[derive(Resource, Default)]
pub struct Pending(Vec<Happened>);

impl Pending {
    /// Food that the rules have taken away, and that the drawn head has yet to reach.
    pub fn uneaten(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().filter_map(|happened| match happened.event {
            Event::Ate { cell, .. } => Some(cell),
            _ => None,
        })
    }
}

fn release(
    mut happened: MessageReader<Happened>,
    mut pending: ResMut<Pending>,
    (round, clock, terms): (Res<Round>, Res<Clock>, Res<Terms>),
    mut cues: MessageWriter<Cue>,
) {
    pending.0.extend(happened.read().filter(|happened| happened.step + LAST_STEPS > round.steps()));
    let reached = |happened: &mut Happened| match happened.event {
        Event::Ate { seat, .. } | Event::UsedPortal { seat, .. }
            if happened.step == round.steps() =>
        {
            clock.glide() + lead(seat, &terms) >= BITE
        }
        _ => true,
    };
    cues.write_batch(pending.0.extract_if(.., reached).map(|happened| Cue(happened.event)));
}
