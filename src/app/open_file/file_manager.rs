//! Shows one of the player's folders in their file manager, or says where it is.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::prelude::*;

use crate::app::disk::UserFolders;
use crate::app::notices::Notices;
use crate::app::waking::Waker;
use crate::map::printable_path;
use crate::store::Folders;

pub fn plugin(app: &mut App) {
    let (sender, receiver) = channel();
    app.insert_resource(Unopened { sender, receiver: Mutex::new(receiver) })
        .add_systems(Update, tell_of_unopened)
        .add_observer(show_folder);
}

/// Shows one of the player's folders in the system's file manager.
#[derive(Event)]
pub struct ShowFolder(pub fn(&Folders) -> PathBuf);

/// The folders that no file manager has opened.
#[derive(Resource)]
struct Unopened {
    sender: Sender<PathBuf>,
    receiver: Mutex<Receiver<PathBuf>>,
}

fn show_folder(
    show: On<ShowFolder>,
    folders: Option<Res<UserFolders>>,
    (unopened, waker): (Res<Unopened>, Res<Waker>),
    mut notices: ResMut<Notices>,
) {
    let Some(folder) = folders.map(|folders| show.0(&folders)) else {
        return notices.tell("There is no home folder to open.");
    };
    let (unopened, waker) = (unopened.sender.clone(), waker.clone());
    // Not on the disk thread, because a launcher may run for as long as its file manager does.
    std::thread::spawn(move || {
        // It may have been deleted since the start. If it cannot be made, opening it fails too.
        let _ = std::fs::create_dir_all(&folder);
        if !open(&folder) && unopened.send(folder).is_ok() {
            waker.wake();
        }
    });
}

fn tell_of_unopened(unopened: Res<Unopened>, mut notices: ResMut<Notices>) {
    if let Some(folder) = unopened.receiver.lock().ok().and_then(|it| it.try_recv().ok()) {
        notices.tell(format!("No file manager opened. The folder is {}", printable_path(&folder)));
    }
}

#[cfg(not(target_os = "linux"))]
fn open(folder: &Path) -> bool {
    opener::open(folder).is_ok()
}

/// Here `opener` never learns whether xdg-open has failed.
#[cfg(target_os = "linux")]
fn open(folder: &Path) -> bool {
    if std::env::var_os("WSL_DISTRO_NAME").is_none() {
        return launchers::open(launchers::USUAL, folder);
    }
    // Explorer takes no Linux path, and its exit status means nothing.
    std::process::Command::new("explorer.exe").arg(".").current_dir(folder).status().is_ok()
}

#[cfg(target_os = "linux")]
mod launchers {
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    pub const USUAL: &[&[&str]] = &[&["xdg-open"], &["gio", "open"]];
    /// A launcher that fails later than this has shown a file manager, which has since gone wrong.
    const LATEST_FAILURE: Duration = Duration::from_secs(10);

    /// Tries each command in turn, and says whether one worked.
    pub fn open(launchers: &[&[&str]], folder: &Path) -> bool {
        launchers.iter().any(|words| {
            let (began, mut command) = (Instant::now(), Command::new(words[0]));
            command.args(&words[1..]).arg(folder);
            // In a group of its own, the file manager outlives a Ctrl+C in the game's terminal.
            command.process_group(0).stdin(Stdio::null()).stdout(Stdio::null());
            let status = command.stderr(Stdio::null()).status();
            status.is_ok_and(|status| status.success() || began.elapsed() > LATEST_FAILURE)
        })
    }

    #[test]
    fn a_launcher_that_is_absent_or_fails_gives_way_to_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let (absent, failing) = (&["/no/such/launcher"][..], &["false"][..]);
        assert!(!open(&[absent, failing], folder.path()));
        assert!(open(&[absent, failing, &["test", "-d"]], folder.path()));
    }
}
