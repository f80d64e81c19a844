//! Endings that come from outside the game: the close button, signals, and a lost X server.
//!
//! Each has the unsaved work saved, as Ctrl+Q does. Endings that drop the `World` are handled
//! by [`Disk`].

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use crate::app::actions::Action;
use crate::app::disk::{Disk, ExitSaver, print_error};
use crate::app::waking::Waker;

/// How long a signal waits for the frames to end the game. On Wayland a hidden window gets none.
const SIGNAL_TIMEOUT: Duration = Duration::from_secs(3);

pub fn plugin(app: &mut App) {
    let (exit_saver, signalled) =
        (app.world().resource::<Disk>().exit_saver(), Arc::new(AtomicBool::new(false)));
    catch_signals(signalled.clone(), app.world().resource::<Waker>().clone(), exit_saver.clone());
    #[cfg(target_os = "linux")]
    x11::catch_lost_connection(exit_saver);
    app.add_systems(PreUpdate, quit_on_close_button);
    app.add_systems(PreUpdate, move |mut commands: Commands| {
        if signalled.load(Ordering::Relaxed) {
            commands.trigger(Action::QuitAtOnce);
        }
    });
}

pub fn quit_on_close_button(
    mut requests: MessageReader<WindowCloseRequested>,
    mut commands: Commands,
) {
    if requests.read().count() > 0 {
        commands.trigger(Action::QuitAtOnce);
    }
}

/// Ctrl+C, a logout (SIGTERM) and a closed terminal (SIGHUP).
fn catch_signals(signalled: Arc<AtomicBool>, waker: Waker, exit_saver: ExitSaver) {
    // SAFETY: ignoring a signal installs no code.
    #[cfg(unix)]
    let ignore_hang_ups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let is_under_nohup = ignore_hang_ups() == libc::SIG_IGN;
    let caught = ctrlc::set_handler(move || {
        signalled.store(true, Ordering::Relaxed);
        waker.wake();
        std::thread::sleep(SIGNAL_TIMEOUT);
        exit_saver.save_everything();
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

    use super::{ExitSaver, print_error};

    static EXIT_SAVER: OnceLock<ExitSaver> = OnceLock::new();

    /// Left to itself, Xlib ends the process from within whichever call finds the server gone.
    pub fn catch_lost_connection(exit_saver: ExitSaver) {
        // A Wayland desktop may have no Xlib.
        if let (Ok(xlib), Ok(())) = (Xlib::open(), EXIT_SAVER.set(exit_saver)) {
            // SAFETY: the handler has the signature that Xlib asks for, and never returns.
            unsafe { (xlib.XSetIOErrorHandler)(Some(save_and_exit)) };
        }
    }

    extern "C" fn save_and_exit(_: *mut Display) -> c_int {
        EXIT_SAVER.get().inspect(|exit_saver| exit_saver.save_everything());
        print_error("the connection to the display was lost");
        std::process::exit(1)
    }
}
