//! Ignores the steering keys that are still being hit as a round ends or someone pauses it, so that
//! they neither type a name nor move the focus.

use std::time::Duration;

use bevy::prelude::*;

use super::ReadControls;
use super::navigation::{Meaning, Pressed};
use crate::app::actions::Action;
use crate::app::play::{RoundEnded, RoundInfo, RoundReplaced, StartRound};
use crate::app::settings::{Control, Key, Settings};
use crate::app::state::Screen;
use crate::app::waking::KeepAwake;

/// The guard lasts at least this long after play stops, and until the keys have rested for `LULL`.
const AT_LEAST: Duration = Duration::from_millis(500);
const LULL: Duration = Duration::from_millis(300);

pub fn plugin(app: &mut App) {
    app.init_resource::<MashGuard>()
        .add_systems(PreUpdate, count_down.before(ReadControls).after(bevy::input::InputSystems))
        .add_observer(raise)
        .add_observer(prolong)
        .add_observer(|_: On<RoundReplaced>, mut guard: ResMut<MashGuard>| *guard = default())
        .add_observer(|_: On<StartRound>, mut guard: ResMut<MashGuard>| *guard = default());
}

#[derive(Resource, Default)]
pub struct MashGuard {
    left: Duration,
    is_round_over: bool,
}

impl MashGuard {
    pub fn is_up(&self) -> bool {
        !self.left.is_zero()
    }

    pub(super) fn raise_for_pause(&mut self) {
        *self = Self { left: AT_LEAST, is_round_over: false };
    }

    /// R and Q lie next to W A S D. In a level, a quick retry loses nothing.
    pub(super) fn blocks(&self, meaning: Meaning, info: &RoundInfo) -> bool {
        self.is_up()
            && match meaning {
                Meaning::Action(Action::Steer(..)) | Meaning::Arrow(_) => true,
                Meaning::Action(Action::Quit) => self.is_round_over,
                Meaning::Action(Action::Restart) => self.is_round_over && info.level().is_none(),
                _ => false,
            }
    }

    fn prolong(&mut self) {
        if self.is_up() {
            self.left = self.left.max(LULL);
        }
    }
}

fn raise(
    _: On<RoundEnded>,
    (info, screen): (Res<RoundInfo>, Res<State<Screen>>),
    mut guard: ResMut<MashGuard>,
) {
    if info.has_human() && **screen == Screen::Play {
        *guard = MashGuard { left: AT_LEAST, is_round_over: true };
    }
}

fn prolong(press: On<Pressed>, mut guard: ResMut<MashGuard>) {
    if let Meaning::Action(Action::Steer(..)) = press.meaning {
        guard.prolong();
    }
}

/// It looks at the keys themselves, since those that go to a text field are not [`Pressed`].
fn count_down(
    mut guard: ResMut<MashGuard>,
    (time, keys, settings): (Res<Time<Real>>, Res<ButtonInput<KeyCode>>, Res<Settings>),
    mut awake: ResMut<KeepAwake>,
) {
    if !guard.is_up() {
        return;
    }
    guard.left = guard.left.saturating_sub(time.delta());
    let steers =
        |&code: &KeyCode| matches!(settings.keys.control(Key(code)), Some(Control::Steer(..)));
    if keys.get_pressed().chain(keys.get_just_pressed()).any(steers) {
        guard.prolong();
    }
    awake.for_a_moment();
}
