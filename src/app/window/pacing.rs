//! Draws at a steady rate while anything moves, and not at all while nothing does.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::time::TimeReceiver;
use bevy::window::{Monitor, RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};

use crate::app::settings::Settings;
use crate::app::state::Phase;
use crate::app::waking::{KeepAwake, MOMENT};

const USUAL_REFRESH_RATE: f64 = 60.0;
const SOFTWARE_FRAME_RATE: f64 = 30.0;
/// Windows rounds a rate down, as 59.94 to 59, at which a frame would repeat each second.
const UNREPORTED_RATE: f64 = if cfg!(windows) { 1.0 } else { 0.0 };
/// A frame that came just too early for its step would need another.
const AFTER_STEP: Duration = Duration::from_millis(2);
/// Keys wait for the next frame, so however slow the steps are, the battery saver draws this often.
const LONGEST_SLEEP: Duration = Duration::from_millis(250);

pub fn plugin(app: &mut App) {
    // Bevy would take each frame's time from the last render, which is stale after an idle spell.
    app.world_mut().remove_resource::<TimeReceiver>();
    app.init_resource::<PointerUsed>().add_systems(Last, (notice_activity, set_frame_rate).chain());
}

/// When the mouse was last used on the window.
#[derive(Resource, Default)]
struct PointerUsed(Option<Instant>);

fn notice_activity(
    mut events: MessageReader<WindowEvent>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
    phase: Res<State<Phase>>,
    (mut awake, mut pointer): (ResMut<KeepAwake>, ResMut<PointerUsed>),
) {
    for event in events.read() {
        match event {
            // The mouse reports its motion even when it is over another program.
            WindowEvent::MouseMotion(_) => continue,
            WindowEvent::CursorMoved(_)
            | WindowEvent::MouseButtonInput(_)
            | WindowEvent::MouseWheel(_)
            | WindowEvent::WindowResized(_) => pointer.0 = Some(Instant::now()),
            _ => {}
        }
        awake.for_a_moment();
    }
    // The requests are taken away, or winit would answer them at once and outrun the cap.
    if redraws.drain().count() > 0 || phase.is_live() {
        awake.for_a_moment();
    }
}

fn set_frame_rate(
    mut awake: ResMut<KeepAwake>,
    (settings, pointer): (Res<Settings>, Res<PointerUsed>),
    monitors: Query<&Monitor>,
    adapter: Res<RenderAdapterInfo>,
    mut winit: ResMut<WinitSettings>,
) {
    // The panel has to follow the mouse smoothly, battery saver or not.
    let is_saving = settings.battery_saver && pointer.0.is_none_or(|at| at.elapsed() > MOMENT);
    let next_step = awake.take_next_step().filter(|_| is_saving);
    let mode = if awake.count_frame() {
        let millihertz = monitors
            .iter()
            .filter_map(|monitor| monitor.refresh_rate_millihertz)
            .filter(|&rate| rate > 0)
            .max();
        let display = millihertz
            .map_or(USUAL_REFRESH_RATE, |rate| f64::from(rate) / 1000.0 + UNREPORTED_RATE);
        let in_software = format!("{:?}", adapter.device_type) == "Cpu";
        let wait = wait(frame_rate(display, settings.frame_cap, in_software), next_step);
        // Events wait for the next frame, so that a busy mouse cannot raise the rate.
        UpdateMode::Reactive {
            wait,
            react_to_device_events: false,
            react_to_user_events: false,
            react_to_window_events: false,
        }
    } else {
        UpdateMode::reactive_low_power(Duration::from_secs(3600))
    };
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

fn frame_rate(display: f64, cap: u32, in_software: bool) -> f64 {
    match cap {
        0 if in_software => display.min(SOFTWARE_FRAME_RATE),
        0 => display,
        cap => display.min(cap.into()),
    }
}

/// The time from this frame to the next, which is for `next_step` if there is one.
fn wait(frame_rate: f64, next_step: Option<Duration>) -> Duration {
    let sleep = next_step.map_or_default(|step| (step + AFTER_STEP).min(LONGEST_SLEEP));
    sleep.max(Duration::from_secs_f64(1.0 / frame_rate))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_never_outrun_the_display_or_the_cap() {
        assert_eq!(frame_rate(144.0, 0, false), 144.0);
        assert_eq!(frame_rate(144.0, 0, true), 30.0);
        assert_eq!(frame_rate(144.0, 60, true), 60.0);
        assert_eq!(frame_rate(60.0, 240, false), 60.0);
    }

    #[test]
    fn the_battery_saver_sleeps_until_the_step_but_answers_keys_and_keeps_to_the_cap() {
        let ms = |step: Option<u64>| wait(50.0, step.map(Duration::from_millis)).as_millis();
        assert_eq!([None, Some(0), Some(128), Some(9000)].map(ms), [20, 20, 130, 250]);
    }
}
