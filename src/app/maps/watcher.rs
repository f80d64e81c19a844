//! Watches the maps folders, and a chosen file elsewhere, for changes.
//!
//! A path is watched through the folder that holds it, so it is still followed after it has been
//! replaced or deleted and made again. So is every place that a symbolic link leads through.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::map::Format;
use crate::store::links_from;

/// Long enough for an editor to finish saving, and short enough to feel immediate.
const SETTLE: Duration = Duration::from_millis(25);

enum Request {
    Look(notify::Result<notify::Event>),
    Follow(Option<PathBuf>),
    Stop,
}

/// A thread that reports changes, for as long as this exists.
pub struct Watcher(Sender<Request>);

impl Watcher {
    /// Calls `on_change` once it is watching, and after each change. If the system has no watches
    /// left to give, it never does.
    pub fn start(folders: Vec<PathBuf>, on_change: impl Fn() + Send + 'static) -> Self {
        let (requests, to_do) = channel();
        let events = requests.clone();
        std::thread::spawn(move || {
            match notify::recommended_watcher(move |event| drop(events.send(Request::Look(event))))
            {
                Ok(watcher) => serve(watcher, &folders, &to_do, on_change),
                Err(error) => {
                    let note = "map files will not reload by themselves";
                    let _ = writeln!(std::io::stderr(), "note: {note}: {error}");
                }
            }
        });
        Self(requests)
    }

    /// Watches this file too, in place of the last one.
    pub fn follow(&self, file: Option<PathBuf>) {
        // The thread has ended if there was nothing to watch with.
        let _ = self.0.send(Request::Follow(file));
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.send(Request::Stop);
    }
}

fn serve(
    mut watcher: RecommendedWatcher,
    folders: &[PathBuf],
    requests: &Receiver<Request>,
    on_change: impl Fn(),
) {
    let (mut file, mut watched) = (None, Targets::default());
    loop {
        // A folder that was made again is another folder under the same name, so all start afresh.
        loop {
            watched.folders().for_each(|folder| drop(watcher.unwatch(folder)));
            watched = Targets::find(folders, file.as_deref());
            watched.folders().for_each(|it| drop(watcher.watch(it, RecursiveMode::NonRecursive)));
            if watched == Targets::find(folders, file.as_deref()) {
                break;
            }
        }
        on_change();
        let matters = |request: &Request| match request {
            Request::Look(Ok(event)) => watched.are_touched_by(event),
            Request::Look(Err(_)) => false,
            Request::Follow(_) | Request::Stop => true,
        };
        let first = requests.iter().find(matters);
        std::thread::sleep(SETTLE);
        for request in first.into_iter().chain(requests.try_iter()) {
            match request {
                Request::Look(_) => {}
                Request::Follow(new) => file = new,
                Request::Stop => return,
            }
        }
    }
}

/// The real places on the disk at which a change may change a map.
#[derive(Default, PartialEq)]
struct Targets {
    /// Folders in which every map file counts.
    map_folders: BTreeSet<PathBuf>,
    /// Single files and folders, which need not exist. The folder of each does.
    paths: BTreeSet<PathBuf>,
}

impl Targets {
    fn find(folders: &[PathBuf], file: Option<&Path>) -> Self {
        let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
        let links = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink()));
        let links: Vec<_> = links.map(|entry| entry.path()).collect();
        let followed = folders.iter().chain(&links).map(PathBuf::as_path).chain(file);
        Self {
            map_folders: folders.iter().flat_map(fs::canonicalize).collect(),
            paths: followed
                .flat_map(links_from)
                .filter_map(|path| nearest_visible(&path))
                .collect(),
        }
    }

    fn folders(&self) -> impl Iterator<Item = &Path> {
        let parents = self.paths.iter().filter_map(|path| path.parent());
        let all: BTreeSet<_> =
            self.map_folders.iter().map(PathBuf::as_path).chain(parents).collect();
        all.into_iter()
    }

    fn are_touched_by(&self, event: &notify::Event) -> bool {
        let is_write = match event.kind {
            EventKind::Access(kind) => kind == AccessKind::Close(AccessMode::Write),
            _ => true,
        };
        let is_target = |path: &PathBuf| {
            let is_listed = path.parent().is_some_and(|folder| self.map_folders.contains(folder));
            (is_listed && Format::of(path).is_some())
                || self.paths.iter().any(|it| it.starts_with(path))
        };
        event.need_rescan() || (is_write && event.paths.iter().any(is_target))
    }
}

/// `path` or, if its folder is missing, the first missing folder on the way to it.
fn nearest_visible(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors().find_map(|it| Some(it.parent()?.canonicalize().ok()?.join(it.file_name()?)))
}
