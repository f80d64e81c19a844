//! Delays each event of the rules until the drawn snakes get there.

use bevy::prelude::*;

use super::snakes::lead;
use crate::app::play::{Interpolation, Round, RoundInfo, RoundReplaced, StepEvent};
use crate::grid::Cell;
use crate::rules::{Event, Item};

/// The fraction of a step at which the drawn head reaches its cell.
pub const ARRIVAL: f32 = 0.6;
/// Flat out, a frame holds thousands of steps. Only the last few are seen and heard.
const LAST_STEPS: u64 = 4;

pub fn plugin(app: &mut App) {
    app.add_message::<Cue>()
        .init_resource::<Pending>()
        .add_systems(Update, release_cues.in_set(ReleaseCues))
        .add_observer(drop_cues);
}

/// Whatever reads the frame's [`Cue`]s comes after this.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReleaseCues;

/// Something that the player sees happen in this frame.
#[derive(Message, Clone, Copy)]
pub struct Cue(pub Event);

#[derive(Resource, Default)]
pub struct Pending(Vec<StepEvent>);

impl Pending {
    /// Items that the rules have taken away, and that the drawn head has yet to reach.
    pub fn uneaten(&self) -> impl Iterator<Item = (Cell, &'static Item)> {
        self.0.iter().filter_map(|held| match held.event {
            Event::Ate { cell, item, .. } => Some((cell, item)),
            Event::Warped { from, .. } => Some((from, Item::APPLE)),
            _ => None,
        })
    }
}

/// They may name a seat or a cell that the new round lacks.
fn drop_cues(
    _: On<RoundReplaced>,
    mut pending: ResMut<Pending>,
    (mut events, mut cues): (ResMut<Messages<StepEvent>>, ResMut<Messages<Cue>>),
) {
    events.clear();
    pending.0.clear();
    cues.clear();
}

fn release_cues(
    mut events: MessageReader<StepEvent>,
    mut pending: ResMut<Pending>,
    (round, interpolation, info): (Res<Round>, Res<Interpolation>, Res<RoundInfo>),
    mut cues: MessageWriter<Cue>,
) {
    pending.0.extend(events.read().filter(|held| held.step + LAST_STEPS > round.steps()));
    let reached = |held: &mut StepEvent| match held.event {
        Event::Ate { seat, .. } | Event::UsedPortal { seat, .. } | Event::Warped { seat, .. }
            if held.step == round.steps() =>
        {
            interpolation.fraction() + lead(seat, &info) >= ARRIVAL
        }
        _ => true,
    };
    cues.write_batch(pending.0.extract_if(.., reached).map(|held| Cue(held.event)));
}
