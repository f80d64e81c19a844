//! Draws at a steady rate while anything moves, and not at all while nothing does.

use std::time::Duration;

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::time::TimeReceiver;
use bevy::window::{Monitor, RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};

use crate::app::settings::Settings;
use crate::app::state::Phase;
use crate::app::waking::KeepAwake;

const USUAL_REFRESH_RATE: f64 = 60.0;
const SOFTWARE_FRAME_RATE: f64 = 30.0;

pub fn plugin(app: &mut App) {
    // Bevy would take each frame's time from the last render, which is stale after an idle spell.
    app.world_mut().remove_resource::<TimeReceiver>();
    app.add_systems(Last, (notice_activity, set_frame_rate).chain());
}

fn notice_activity(
    mut events: MessageReader<WindowEvent>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
    phase: Res<State<Phase>>,
    mut awake: ResMut<KeepAwake>,
) {
    // The mouse reports its motion even when it is over another program.
    let touched =
        events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count() > 0;
    // The requests are taken away, or winit would answer them at once and outrun the cap.
    if redraws.drain().count() > 0 || touched || phase.is_live() {
        awake.for_a_moment();
    }
}

fn set_frame_rate(
    mut awake: ResMut<KeepAwake>,
    settings: Res<Settings>,
    monitors: Query<&Monitor>,
    adapter: Res<RenderAdapterInfo>,
    mut winit: ResMut<WinitSettings>,
) {
    let mode = if awake.count_frame() {
        let millihertz = monitors
            .iter()
            .filter_map(|monitor| monitor.refresh_rate_millihertz)
            .filter(|&rate| rate > 0)
            .max();
        let display = millihertz.map_or(USUAL_REFRESH_RATE, |rate| f64::from(rate) / 1000.0);
        let in_software = format!("{:?}", adapter.device_type) == "Cpu";
        let wait =
            Duration::from_secs_f64(1.0 / frame_rate(display, settings.frame_cap, in_software));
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

#[cfg(test)]
mod tests {
    use super::frame_rate;

    #[test]
    fn frames_never_outrun_the_display_or_the_cap() {
        assert_eq!(frame_rate(144.0, 0, false), 144.0);
        assert_eq!(frame_rate(144.0, 0, true), 30.0);
        assert_eq!(frame_rate(144.0, 60, true), 60.0);
        assert_eq!(frame_rate(60.0, 240, false), 60.0);
    }
}
