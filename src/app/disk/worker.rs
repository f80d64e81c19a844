//! The disk thread: jobs in the order of asking, and autosaves as they fall due.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::{Occasion, Report, Request, Save, Unsaved, print_error};
use crate::app::notices::Notices;
use crate::app::waking::Waker;

pub(super) struct Worker {
    done: Sender<Report>,
    waker: Waker,
    /// Each with the time of its next autosave, if it has changed since the last.
    held: BTreeMap<Unsaved, (Save, Option<Instant>)>,
}

impl Worker {
    pub fn new(done: Sender<Report>, waker: Waker) -> Self {
        Self { done, waker, held: BTreeMap::new() }
    }

    pub fn serve(mut self, requests: &Receiver<Request>) {
        loop {
            let due = self.held.values().filter_map(|&(_, due)| due).min();
            let wait =
                due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            match requests.recv_timeout(wait) {
                Ok(Request::Run(job)) => {
                    catch_panic(job).into_iter().for_each(|it| self.report(it))
                }
                Ok(Request::Hold(what, save)) => {
                    // Changes that never stop must not put the save off for good.
                    let earlier = self.held.remove(&what).and_then(|(_, due)| due);
                    let due = earlier.or(what.delay().map(|delay| Instant::now() + delay));
                    self.held.insert(what, (save, due));
                }
                Ok(Request::Forget(what)) => drop(self.held.remove(&what)),
                Ok(Request::Finish(_waiting)) => self.autosave(|_| true),
                Ok(Request::Close(_waiting)) => return self.save_for_the_last_time(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            self.autosave(|due| due <= Instant::now());
        }
    }

    fn autosave(&mut self, is_due: impl Fn(Instant) -> bool) {
        let mut notices = Vec::new();
        for (save, due) in self.held.values_mut() {
            if due.take_if(|due| is_due(*due)).is_some() {
                notices.extend(catch_panic(|| save(Occasion::Autosave)).unwrap_or_default());
            }
        }
        for notice in notices {
            self.report(Box::new(|world| world.resource_mut::<Notices>().tell_once(notice)));
        }
    }

    fn save_for_the_last_time(self) {
        for (mut save, _) in self.held.into_values() {
            catch_panic(|| save(Occasion::Exit))
                .unwrap_or_default()
                .into_iter()
                .for_each(print_error);
        }
    }

    fn report(&self, report: Report) {
        if self.done.send(report).is_ok() {
            self.waker.wake();
        }
    }
}

/// A job that panics must not cost the work that comes after it.
fn catch_panic<T>(job: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(job)).ok()
}
