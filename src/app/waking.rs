//! Asking for frames. The window draws none while nothing changes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, WinitUserEvent};

/// Time enough for a change to pass through the states, the panel, the assets and the renderer.
pub const MOMENT: Duration = Duration::from_millis(300);
/// Frames are counted as well, since on a busy machine that time may hold only one.
const MOMENT_FRAMES: u8 = 5;
/// How late the frame for a step may come under the battery saver, with no time lost to the game.
pub const WAKING_SLACK: Duration = Duration::from_millis(30);

pub fn plugin(app: &mut App) {
    app.init_resource::<KeepAwake>().add_systems(First, stay_awake_if_woken);
}

/// Keeps frames coming. Whatever animates says so here on each frame.
#[derive(Resource)]
pub struct KeepAwake {
    until: Instant,
    frames: u8,
    next_step: Option<Duration>,
}

impl Default for KeepAwake {
    fn default() -> Self {
        Self { until: Instant::now(), frames: MOMENT_FRAMES, next_step: None }
    }
}

impl KeepAwake {
    pub fn for_a_moment(&mut self) {
        (self.until, self.frames) = (Instant::now() + MOMENT, MOMENT_FRAMES);
    }

    /// Says how long after this frame a step is due. The battery saver draws nothing until then.
    pub fn expect_step(&mut self, after: Duration) {
        self.next_step = Some(after);
    }

    pub fn take_next_step(&mut self) -> Option<Duration> {
        self.next_step.take()
    }

    /// Counts a frame, and says whether another should follow it.
    pub fn count_frame(&mut self) -> bool {
        self.frames = self.frames.saturating_sub(1);
        self.frames > 0 || Instant::now() < self.until
    }
}

/// A handle with which any thread can ask for frames. With no window, it does nothing.
#[derive(Resource, Clone, Default)]
pub struct Waker {
    proxy: Arc<OnceLock<EventLoopProxy<WinitUserEvent>>>,
    called: Arc<AtomicBool>,
}

impl Waker {
    pub fn connect(&self, proxy: EventLoopProxy<WinitUserEvent>) {
        self.proxy.get_or_init(|| proxy);
    }

    pub fn wake(&self) {
        self.called.store(true, Ordering::Relaxed);
        if let Some(proxy) = self.proxy.get() {
            // This fails only once the window has closed.
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        }
    }
}

fn stay_awake_if_woken(waker: Res<Waker>, mut awake: ResMut<KeepAwake>) {
    if waker.called.swap(false, Ordering::Relaxed) {
        awake.for_a_moment();
    }
}
