//! Endings that come from outside the game: signals, and the loss of the X server.
//!
//! Each has the unsaved work saved, as Ctrl+Q does. [`Disk`] sees to the endings that drop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;

use super::Waker;
use crate::app::controls::Action;
use crate::app::disk::{Closer, Disk, print_error};

/// How long a signal waits for the frames to end the game. On Wayland a hidden window gets none.
const PATIENCE: Duration = Duration::from_secs(3);

pub fn plugin(app: &mut App) {
    let (closer, signalled) =
        (app.world().resource::<Disk>().closer(), Arc::new(AtomicBool::new(false)));
    catch_signals(signalled.clone(), app.world().resource::<Waker>().clone(), closer.clone());
    #[cfg(target_os = "linux")]
    x11::catch_lost_connection(closer);
    app.add_systems(PreUpdate, move |mut commands: Commands| {
        if signalled.load(Ordering::Relaxed) {
            commands.trigger(Action::QuitAtOnce);
        }
    });
}

/// Ctrl+C, a logout (SIGTERM) and a closed terminal (SIGHUP).
fn catch_signals(signalled: Arc<AtomicBool>, waker: Waker, closer: Closer) {
    // SAFETY: ignoring a signal installs no code.
    #[cfg(unix)]
    let ignore_hang_ups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let is_under_nohup = ignore_hang_ups() == libc::SIG_IGN;
    let caught = ctrlc::set_handler(move || {
        signalled.store(true, Ordering::Relaxed);
        waker.wake();
        std::thread::sleep(PATIENCE);
        closer.save_everything();
        std::process::exit(0);
    });
    if let Err(error) = caught {
        print_error(format!("signals will end the game without saving: {error}"));
    }
    #[cfg(unix)]
    if is_under_nohup {
        ignore_hang_ups();
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use std::ffi::c_int;
    use std::sync::OnceLock;

    use x11_dl::xlib::{Display, Xlib};

    use super::{Closer, print_error};

    static CLOSER: OnceLock<Closer> = OnceLock::new();

    /// Left to itself, Xlib ends the process from within whichever call finds the server gone.
    pub fn catch_lost_connection(closer: Closer) {
        // A Wayland desktop may have no Xlib.
        if let (Ok(xlib), Ok(())) = (Xlib::open(), CLOSER.set(closer)) {
            // SAFETY: the handler has the signature that Xlib asks for, and never returns.
            unsafe { (xlib.XSetIOErrorHandler)(Some(save_and_exit)) };
        }
    }

    extern "C" fn save_and_exit(_: *mut Display) -> c_int {
        CLOSER.get().inspect(|closer| closer.save_everything());
        print_error("the connection to the display was lost");
        std::process::exit(1)
    }
}
