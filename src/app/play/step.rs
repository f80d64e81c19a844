//! The systems that play one step.

use bevy::ecs::schedule::{ScheduleBuildSettings, ScheduleLabel};
use bevy::prelude::*;

use super::seats::{NextDirection, Seated};
use super::timing::is_postponed;
use super::{Round, ai, history, input, lifecycle};
use crate::grid::Direction;
use crate::rules::{self, Seat, SeededFood};

pub fn plugin(app: &mut App) {
    // Flat out, this runs thousands of times a frame, so commands are applied only at its end.
    app.edit_schedule(Step, |step| {
        step.set_build_settings(ScheduleBuildSettings {
            auto_insert_apply_deferred: false,
            ..default()
        });
    });
    app.add_message::<StepEvent>().add_systems(
        Step,
        (
            // Either of these may postpone the step to a later frame.
            input::wait_for_late_key,
            ai::think_in_background,
            (
                // Humans and computers write the same `NextDirection`.
                (input::take_turns, ai::steer, move_snakes, collide, feed, history::record_step)
                    .chain()
                    .run_if(resource_exists::<FoodSupply>),
                (input::drop_stale_turns, announce_events, lifecycle::end_round_if_over)
                    .chain()
                    .in_set(ReportStep),
            )
                .chain()
                .run_if(not(is_postponed)),
        )
            .chain(),
    );
}

/// One step of the round. `timing.rs` decides when it runs.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step;

/// The end of a [`Step`], which tells the rest of the game what it did. In a replay, the viewer
/// moves the round on before this.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReportStep;

/// The round's generator. It is kept out of the [`Round`], where computer players could read the
/// future from it. A replay has none.
#[derive(Resource)]
pub struct FoodSupply(pub SeededFood);

/// Something that the rules announced, for sound and effects to react to.
#[derive(Message, Clone, Copy)]
pub struct StepEvent {
    pub step: u64,
    pub event: rules::Event,
}

fn move_snakes(mut round: ResMut<Round>, snakes: Query<(&Seated, &NextDirection)>) {
    let mut directions = [Direction::Right; Seat::MAX];
    for (seat, next) in &snakes {
        directions[seat.index()] = next.0;
    }
    round.advance(&directions);
}

fn collide(mut round: ResMut<Round>) {
    round.collide();
}

fn feed(mut round: ResMut<Round>, mut supply: ResMut<FoodSupply>) {
    round.feed(&mut supply.0);
}

fn announce_events(round: Res<Round>, mut events: MessageWriter<StepEvent>) {
    for &event in round.events() {
        events.write(StepEvent { step: round.steps(), event });
    }
}
