//! One thread that does the game's file work in order, so that no frame waits for a disk.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::prelude::*;

use super::window::Waker;
use crate::store::Folders;

pub fn plugin(app: &mut App) {
    app.init_resource::<Disk>()
        .add_systems(First, deliver)
        .add_systems(Last, finish.run_if(on_message::<AppExit>).in_set(Flush));
}

/// The wait for unfinished work as the game closes. Last writes are queued before this.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Flush;

/// The player's folders. Absent for a user with no home, for whom nothing is stored.
#[derive(Resource, Clone, Deref)]
pub struct Home(pub Folders);

type Report = Box<dyn FnOnce(&mut World) + Send>;
type Job = Box<dyn FnOnce() -> Report + Send>;

#[derive(Resource)]
pub struct Disk {
    jobs: Sender<Job>,
    reports: Mutex<Receiver<Report>>,
    unfinished: usize,
}

impl FromWorld for Disk {
    fn from_world(world: &mut World) -> Self {
        let waker = world.resource::<Waker>().clone();
        let (jobs, to_do) = channel::<Job>();
        let (done, reports) = channel();
        std::thread::spawn(move || {
            for job in to_do {
                if done.send(job()).is_ok() {
                    waker.wake();
                }
            }
        });
        Self { jobs, reports: Mutex::new(reports), unfinished: 0 }
    }
}

impl Disk {
    /// Runs `work` on the disk thread, and `then` with its result in a later frame.
    pub fn run<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut World) + Send + 'static,
    ) {
        let job: Job = Box::new(|| {
            let result = work();
            Box::new(|world| then(result, world))
        });
        self.unfinished += usize::from(self.jobs.send(job).is_ok());
    }

    fn next_report(&mut self, wait: bool) -> Option<Report> {
        let reports = self.reports.get_mut().ok().filter(|_| self.unfinished > 0)?;
        let report = if wait { reports.recv().ok() } else { reports.try_recv().ok() }?;
        self.unfinished -= 1;
        Some(report)
    }
}

fn deliver(world: &mut World) {
    while let Some(report) = world.resource_mut::<Disk>().next_report(false) {
        report(world);
    }
}

/// Waits until all the work is done.
pub fn finish(world: &mut World) {
    while let Some(report) = world.resource_mut::<Disk>().next_report(true) {
        report(world);
    }
}
