//! Pauses the round when the player cannot be following it: a lost focus or monitor, a hidden
//! window, or a long stall.

use std::time::{Duration, SystemTime};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{Monitor, OnMonitor, WindowFocused, WindowOccluded};
use bevy::winit::WINIT_WINDOWS;

use crate::app::actions::Action;
use crate::app::controls::ReadControls;
use crate::app::play::PauseRound;
use crate::app::state::{Phase, RacePhase};

/// A gap between two frames of play that is longer than this is a stall.
const STALL: Duration = Duration::from_millis(1500);
/// A countdown may be the first time that the board is drawn, which compiles its shaders.
const STALL_IN_COUNTDOWN: Duration = Duration::from_secs(5);
/// The first frames of all compile shaders too, and `--start` begins to play in them.
const WARM_UP_FRAMES: u32 = 10;

pub fn plugin(app: &mut App) {
    let is_running = in_state(Phase::Running).or_else(in_state(RacePhase(Phase::Running)));
    app.add_systems(PreUpdate, pause_after_stall.after(ReadControls))
        .add_systems(Update, pause_when_hidden.run_if(is_running))
        .add_plugins(focus_and_monitors);
}

/// The part that needs neither a real window nor real time.
pub fn focus_and_monitors(app: &mut App) {
    app.add_systems(PreUpdate, pause_without_focus).add_observer(detach_from_monitor).add_observer(
        |_: On<Remove<Monitor>>, mut commands: Commands| commands.trigger(PauseRound),
    );
}

fn pause_without_focus(
    mut changes: MessageReader<WindowFocused>,
    mut had_focus: Local<bool>,
    mut commands: Commands,
) {
    for change in changes.read() {
        // A new window may be told that it has no focus before it is given any.
        if std::mem::replace(&mut *had_focus, change.focused) && !change.focused {
            commands.trigger(Action::Interrupt);
        }
    }
}

/// Even computers stop playing when nobody can see them.
fn pause_when_hidden(
    mut occlusions: MessageReader<WindowOccluded>,
    window: Single<(Entity, &Window)>,
    mut commands: Commands,
    _: NonSendMarker,
) {
    let (entity, window) = *window;
    let minimised = || {
        WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.is_minimized())
            == Some(true)
    };
    if occlusions.read().last().is_some_and(|change| change.occluded)
        || (!window.focused && minimised())
    {
        commands.trigger(PauseRound);
    }
}

/// Bevy despawns a monitor's windows along with it, which would end the game as a lid closes.
fn detach_from_monitor(linked: On<Insert<OnMonitor>>, mut commands: Commands) {
    commands.entity(linked.entity).remove::<OnMonitor>();
}

/// It uses the system's clock, because Bevy's stands still while a laptop sleeps.
#[derive(Default)]
struct StallDetector {
    last_frame: Option<SystemTime>,
    frames: u32,
}

impl StallDetector {
    /// Notes a frame, and says whether it comes long after one that ended in `phase`.
    fn is_after_stall(&mut self, now: SystemTime, phase: Phase) -> bool {
        self.frames = self.frames.saturating_add(1);
        let gap = self.last_frame.replace(now).and_then(|last| now.duration_since(last).ok());
        let longest = match phase {
            Phase::Running => STALL,
            Phase::Countdown => STALL_IN_COUNTDOWN,
            Phase::Ready | Phase::Paused | Phase::Over => return false,
        };
        self.frames > WARM_UP_FRAMES && gap > Some(longest)
    }
}

fn pause_after_stall(
    mut detector: Local<StallDetector>,
    phase: Res<State<Phase>>,
    mut commands: Commands,
) {
    if detector.is_after_stall(SystemTime::now(), **phase) {
        commands.trigger(Action::Interrupt);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_gap_in_play_is_a_stall() {
        let (mut detector, mut now) = (StallDetector::default(), SystemTime::UNIX_EPOCH);
        let mut frame = |ms, phase| {
            now += Duration::from_millis(ms);
            detector.is_after_stall(now, phase)
        };
        assert!((0..WARM_UP_FRAMES).all(|_| !frame(9000, Phase::Running)));
        for (ms, phase, is_stall) in [
            (500, Phase::Running, false),
            (2000, Phase::Running, true),
            (2000, Phase::Countdown, false),
            (60_000, Phase::Countdown, true),
            (60_000, Phase::Paused, false),
        ] {
            assert_eq!(frame(ms, phase), is_stall, "{ms} ms in {phase:?}");
        }
    }
}
