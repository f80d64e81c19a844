//! The calendar of daily challenges.

use bevy::prelude::*;
use jiff::Span;
use jiff::civil::Date;

use super::PlayLevel;
use crate::app::actions::{Action, ScreenAction};
use crate::app::play::{LeaveRound, RoundReplaced};
use crate::app::state::{Destination, Screen};
use crate::clock::today;
use crate::level::{Level, daily};
use crate::store::packs::Place;

pub fn plugin(app: &mut App) {
    let in_menu = |screen: Res<State<Screen>>| screen.is_menu();
    app.insert_resource(Today(today()))
        .add_systems(PreUpdate, (|mut date: ResMut<Today>| date.0 = today()).run_if(in_menu))
        .add_observer(|_: On<RoundReplaced>, mut date: ResMut<Today>| date.0 = today())
        .add_observer(handle_action);
}

/// The date. It stands still during a round, so one that passes midnight keeps its streak.
#[derive(Resource, Clone, Copy)]
pub struct Today(pub Date);

/// The day that [`Screen::Calendar`] has selected, and its challenge.
#[derive(Resource)]
pub struct Calendar {
    pub selected: Date,
    pub level: Level,
}

impl Calendar {
    pub fn at(selected: Date) -> Self {
        Self { selected, level: daily::level(selected) }
    }

    /// Moves the selection, but not past today.
    pub fn move_by(&mut self, span: Span, today: Today) {
        *self = Self::at(self.selected.checked_add(span).unwrap_or(self.selected).min(today.0));
    }
}

fn handle_action(action: On<ScreenAction>, calendar: If<Res<Calendar>>, mut commands: Commands) {
    match action.on(Screen::Calendar) {
        Some(action) if action.confirms() => {
            commands.trigger(PlayLevel(Place::Day(calendar.selected)));
        }
        Some(Action::Back) => commands.trigger(LeaveRound(Destination::Menu(Screen::Welcome))),
        _ => {}
    }
}
