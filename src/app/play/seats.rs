//! Who steers each snake: whichever of [`Human`] and [`Computer`] its entity has.
//!
//! The rules and the replay follow that component through an observer, so handing a snake over is
//! just a swap of the two.

use bevy::prelude::*;

use super::{Computer, Human, Recording, Round, RoundInfo, RoundReplaced, StartRound};
use crate::ai::PlayerKind;
use crate::app::actions::{Action, ScreenAction};
use crate::app::settings::{Occupant, Settings};
use crate::app::state::{PendingState, Phase, Screen};
use crate::app::theme::Theme;
use crate::grid::Direction;
use crate::rules::Seat;

pub fn plugin(app: &mut App) {
    app.add_observer(toggle_autopilot).add_observer(follow_controller).add_observer(apply_colours);
}

/// The entity of the snake in a seat.
#[derive(Component, Clone, Copy, Deref)]
pub struct Seated(pub Seat);

/// Where a snake goes on the next step. Nothing that reads it knows who wrote it.
#[derive(Component, Clone, Copy)]
pub struct NextDirection(pub Direction);

fn follow_controller(
    inserted: On<Insert<(Human, Computer)>>,
    snakes: Query<(&Seated, Option<&Computer>)>,
    mut round: ResMut<Round>,
    recording: Res<Recording>,
) -> Result {
    let (&Seated(seat), computer) = snakes.get(inserted.entity)?;
    let steering = computer.map_or(Occupant::Human, |computer| Occupant::Computer(computer.kind));
    round.set_human(seat, steering == Occupant::Human);
    if round.playing().contains(seat) {
        recording.lock().hand_over(&round, seat, steering.name());
    }
    Ok(())
}

fn apply_colours(
    _: On<RoundReplaced>,
    (info, settings): (Res<RoundInfo>, Res<Settings>),
    mut theme: ResMut<Theme>,
) {
    let colours = info.colours(&settings);
    if theme.seat_colours != colours {
        theme.seat_colours = colours;
    }
}

fn toggle_autopilot(
    action: On<ScreenAction>,
    snakes: Query<(Entity, &Seated, Has<Human>)>,
    (round, info, phase): (Res<Round>, Res<RoundInfo>, PendingState<Phase>),
    mut commands: Commands,
) {
    let (seat, is_toggle) = match action.on(Screen::Play) {
        Some(Action::HandOver(seat)) => (Some(seat), true),
        // Steering takes the snake back.
        Some(Action::Steer(who, _)) => (info.steered_by(who).map(|(seat, _)| seat), false),
        _ => return,
    };
    let Some(seat) = seat else { return };
    let Some((snake, _, is_human)) = snakes.iter().find(|(_, seated, _)| seated.0 == seat) else {
        return;
    };
    if phase.get() == Phase::Over || info.owner(seat).is_none() || !round.playing().contains(seat) {
        return;
    }
    if is_human && is_toggle {
        let usual = if round.snakes().len() == 1 { PlayerKind::Solver } else { PlayerKind::Rival };
        let kind = info.level().map_or(usual, |level| level.demonstrator());
        commands.entity(snake).remove::<Human>().insert(Computer::new(kind, info.seed, seat));
    } else if !is_human {
        commands.entity(snake).remove::<Computer>().insert(Human::default());
        if phase.get().is_live() {
            commands.trigger(StartRound::AfterCountdown);
        }
    }
}
