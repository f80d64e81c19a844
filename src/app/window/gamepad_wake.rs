//! Wakes an idle window when a gamepad is used, which winit does not hear of.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowFocused;
use gilrs::{EventType, GilrsBuilder};

use crate::app::waking::Waker;

/// A stick that drifts less than this does not keep the window awake.
const STICK_DRIFT: f32 = 0.25;

pub fn plugin(app: &mut App) {
    let (waker, background) = (app.world().resource::<Waker>().clone(), InBackground::default());
    app.insert_resource(background.clone()).add_systems(First, follow_focus);
    std::thread::spawn(move || listen_to_gamepads(&waker, &background));
}

/// Whether another program has the focus.
#[derive(Resource, Clone, Default, Deref)]
struct InBackground(Arc<AtomicBool>);

fn follow_focus(mut changes: MessageReader<WindowFocused>, background: Res<InBackground>) {
    if let Some(change) = changes.read().last() {
        background.store(!change.focused, Ordering::Relaxed);
    }
}

/// Bevy polls the gamepads once a frame. This second listener sleeps until one is touched.
fn listen_to_gamepads(waker: &Waker, background: &InBackground) {
    // Force feedback has a thread that wakes 20 times a second.
    let Ok(mut gamepads) = GilrsBuilder::new().with_force_feedback(false).build() else { return };
    loop {
        match gamepads.next_event_blocking(None).map(|event| event.event) {
            Some(EventType::AxisChanged(_, tilt, _)) if tilt.abs() < STICK_DRIFT => {}
            // The pad is being used in another program.
            Some(_) if background.load(Ordering::Relaxed) => {}
            Some(_) => waker.wake(),
            // A platform that cannot block must not spin.
            None => std::thread::sleep(Duration::from_millis(50)),
        }
    }
}
