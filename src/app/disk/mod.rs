//! One thread that does the game's file work in order, so that no frame waits for a disk.
//!
//! It also holds the work that is not saved yet. That needs nothing from the `World`, so it can be
//! saved however the game ends, even where no last frame runs.

mod shared;
mod worker;

use std::io::Write;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use bevy::prelude::*;

use super::waking::Waker;
use crate::store::Folders;
pub use shared::Shared;
use worker::Worker;

/// How long a game that is being ended from outside waits for its last writes.
const LAST_WRITES: Duration = Duration::from_secs(10);

pub fn plugin(app: &mut App) {
    app.add_systems(First, deliver)
        .add_systems(Last, close.run_if(on_message::<AppExit>).in_set(Flush));
}

/// The wait for unfinished work as the game closes. Unsaved work is handed over before this.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Flush;

/// The player's folders. Absent for a user with no home, for whom nothing is stored.
#[derive(Resource, Clone, Deref)]
pub struct UserFolders(pub Folders);

/// The kinds of work that can be waiting to be saved, in the order in which they are at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unsaved {
    Drawing,
    Round,
    Settings,
    /// Last, because it may be a pipe that nobody reads.
    RecordFile,
}

impl Unsaved {
    /// From a change until it is on disk. A slider or a stroke makes one on every frame.
    fn delay(self) -> Option<Duration> {
        match self {
            Self::Settings => Some(Duration::from_millis(400)),
            Self::Drawing => Some(Duration::from_secs(1)),
            Self::Round => Some(Duration::from_secs(2)),
            Self::RecordFile => None,
        }
    }
}

/// Why unsaved work is being saved now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Autosave,
    Exit,
}

type Report = Box<dyn FnOnce(&mut World) + Send>;
type Job = Box<dyn FnOnce() -> Report + Send>;
/// Gives what the player should be told.
type Save = Box<dyn FnMut(Occasion) -> Vec<String> + Send>;

enum Request {
    Run(Job),
    Hold(Unsaved, Save),
    Forget(Unsaved),
    /// The sender is dropped once all earlier work, and every waiting autosave, is done.
    Finish(Sender<()>),
    /// The same, once everything is saved for the last time. The thread then ends.
    Close(Sender<()>),
}

#[derive(Resource)]
pub struct Disk {
    requests: Sender<Request>,
    reports: Mutex<Receiver<Report>>,
}

impl FromWorld for Disk {
    fn from_world(world: &mut World) -> Self {
        let ((requests, to_do), (done, reports)) = (channel(), channel());
        let worker = Worker::new(done, world.resource::<Waker>().clone());
        std::thread::spawn(move || worker.serve(&to_do));
        Self { requests, reports: Mutex::new(reports) }
    }
}

impl Disk {
    /// Runs `work` on the disk thread, and `then` with its result in a later frame.
    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut World) + Send + 'static,
    ) {
        self.send(Request::Run(Box::new(|| {
            let result = work();
            Box::new(|world| then(result, world))
        })));
    }

    /// Has `save` called soon, and again when the game ends, in place of the last one of its kind.
    /// It gives what the player should be told.
    pub fn autosave(
        &self,
        what: Unsaved,
        save: impl FnMut(Occasion) -> Vec<String> + Send + 'static,
    ) {
        self.send(Request::Hold(what, Box::new(save)));
    }

    pub fn cancel_autosave(&self, what: Unsaved) {
        self.send(Request::Forget(what));
    }

    pub fn exit_saver(&self) -> ExitSaver {
        ExitSaver(self.requests.clone())
    }

    fn send(&self, request: Request) {
        // This fails only once everything has been saved for the last time.
        let _ = self.requests.send(request);
    }

    fn wait_for(&self, request: fn(Sender<()>) -> Request) {
        let (sender, dropped) = channel();
        self.send(request(sender));
        let _ = dropped.recv();
    }
}

/// Cmd+Q on macOS, a lost GPU and a panic all drop the `World` without a last frame.
impl Drop for Disk {
    fn drop(&mut self) {
        self.exit_saver().save_everything();
    }
}

/// A handle with which any thread can have all unsaved work saved, before it ends the process.
#[derive(Clone)]
pub struct ExitSaver(Sender<Request>);

impl ExitSaver {
    pub fn save_everything(&self) {
        let (sender, dropped) = channel();
        if self.0.send(Request::Close(sender)).is_ok() {
            let _ = dropped.recv_timeout(LAST_WRITES);
        }
    }
}

/// Prints an error. `eprintln!` would panic once the terminal has been closed.
pub fn print_error(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "error: {message}");
}

fn next_report(world: &World) -> Option<Report> {
    world.resource::<Disk>().reports.lock().ok()?.try_recv().ok()
}

fn deliver(world: &mut World) {
    while let Some(report) = next_report(world) {
        report(world);
        world.flush();
    }
}

/// Waits until all the work is done, and any more that its results ask for.
pub fn finish(world: &mut World) {
    loop {
        world.resource::<Disk>().wait_for(Request::Finish);
        let Some(report) = next_report(world) else { return };
        report(world);
        world.flush();
    }
}

fn close(world: &mut World) {
    finish(world);
    world.resource::<Disk>().wait_for(Request::Close);
}
