//! Wakes an idle window for what winit does not hear of: gamepads, files and finished work.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use bevy::window::WindowFocused;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
use gilrs::{EventType, Gilrs};

use super::Awake;

/// A stick that drifts less than this does not keep the window awake.
const STICK_DRIFT: f32 = 0.25;

pub fn plugin(app: &mut App) {
    let waker = app.world().resource::<Waker>().clone();
    waker.proxy.get_or_init(|| (**app.world().resource::<EventLoopProxyWrapper>()).clone());
    std::thread::spawn(move || listen_to_gamepads(&waker));
    app.add_systems(First, (stay_awake, follow_focus));
}

/// A handle with which any thread can ask for frames. With no window, it does nothing.
#[derive(Resource, Clone, Default)]
pub struct Waker {
    proxy: Arc<OnceLock<EventLoopProxy<WinitUserEvent>>>,
    called: Arc<AtomicBool>,
    is_in_background: Arc<AtomicBool>,
}

impl Waker {
    pub fn wake(&self) {
        self.called.store(true, Ordering::Relaxed);
        if let Some(proxy) = self.proxy.get() {
            // This fails only once the window has closed.
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        }
    }
}

fn stay_awake(waker: Res<Waker>, mut awake: ResMut<Awake>) {
    if waker.called.swap(false, Ordering::Relaxed) {
        awake.for_a_moment();
    }
}

fn follow_focus(mut changes: MessageReader<WindowFocused>, waker: Res<Waker>) {
    if let Some(change) = changes.read().last() {
        waker.is_in_background.store(!change.focused, Ordering::Relaxed);
    }
}

/// Bevy polls the gamepads once a frame. This second listener sleeps until one is touched.
fn listen_to_gamepads(waker: &Waker) {
    let Ok(mut gamepads) = Gilrs::new() else { return };
    loop {
        match gamepads.next_event_blocking(None).map(|event| event.event) {
            Some(EventType::AxisChanged(_, tilt, _)) if tilt.abs() < STICK_DRIFT => {}
            // The pad is being used in another program.
            Some(_) if waker.is_in_background.load(Ordering::Relaxed) => {}
            Some(_) => waker.wake(),
            // A platform that cannot block must not spin.
            None => std::thread::sleep(std::time::Duration::from_millis(50)),
        }
    }
}
