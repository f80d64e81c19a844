//! Follows a chosen map file that lies outside the maps folders.
//!
//! Bevy watches whole trees, which for a file in a home folder would be far too much.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;

use super::ChosenMap;
use crate::app::notices::Notices;
use crate::app::window::Waker;
use crate::store::catalogue::{self, Located};

const LOOK_EVERY: Duration = Duration::from_millis(60);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_file);
}

/// A thread that looks at one file's date, for as long as this exists.
struct Lookout {
    file: PathBuf,
    changed: Arc<AtomicBool>,
}

impl Lookout {
    fn post(file: &Path, waker: Waker) -> Self {
        let lookout = Self { file: file.into(), changed: default() };
        let (file, changed) = (lookout.file.clone(), Arc::downgrade(&lookout.changed));
        let stamp = move || {
            std::fs::metadata(&file).and_then(|file| Ok((file.modified()?, file.len()))).ok()
        };
        let mut known = stamp();
        std::thread::spawn(move || {
            while let Some(changed) = changed.upgrade() {
                // An editor that is saving may leave the file missing or empty for a moment.
                if let Some(now) = stamp().filter(|&now| now.1 > 0 && Some(now) != known) {
                    known = Some(now);
                    changed.store(true, Ordering::Relaxed);
                    waker.wake();
                }
                std::thread::sleep(LOOK_EVERY);
            }
        });
        lookout
    }
}

fn follow_file(
    mut chosen: ResMut<ChosenMap>,
    mut lookout: Local<Option<Lookout>>,
    waker: Res<Waker>,
    mut notices: ResMut<Notices>,
) {
    let Some(Located::File(file)) = &chosen.place else {
        *lookout = None;
        return;
    };
    lookout.take_if(|lookout| lookout.file != *file);
    if lookout
        .get_or_insert_with(|| Lookout::post(file, waker.clone()))
        .changed
        .swap(false, Ordering::Relaxed)
    {
        let read = catalogue::read_file(file).map(Arc::new);
        chosen.update(read, &mut notices);
    }
}
