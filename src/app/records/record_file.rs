//! `--record`: writes each round's replay to one file, when the round or the game ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;

use crate::app::disk::{Disk, Flush, Unsaved, print_error};
use crate::app::notices::Notices;
use crate::app::play::{Recording, Round, RoundEnded};
use crate::replay::Replay;
use crate::store::RecordFile;

pub fn plugin(app: &mut App) {
    let systems = (
        write_at_exit.run_if(resource_changed::<Round>).before(Flush),
        report_failure.run_if(on_message::<AppExit>).after(Flush),
    );
    app.add_systems(Last, systems.run_if(resource_exists::<RecordTo>)).add_observer(write_at_end);
}

/// The file that `--record` names.
#[derive(Resource, Clone)]
pub struct RecordTo {
    file: RecordFile,
    has_a_round: bool,
    /// Whether the latest write failed.
    failed: Arc<AtomicBool>,
}

impl RecordTo {
    pub fn new(file: RecordFile) -> Self {
        Self { file, has_a_round: false, failed: default() }
    }

    /// Gives what went wrong.
    fn write(&self, replay: &Replay) -> Option<String> {
        let error = self.file.write(replay).err();
        self.failed.store(error.is_some(), Ordering::Relaxed);
        error.map(|error| error.to_string())
    }
}

fn write_at_end(
    _: On<RoundEnded>,
    (round, recording): (Res<Round>, Option<Res<Recording>>),
    (record_to, disk): (Option<ResMut<RecordTo>>, Res<Disk>),
) {
    let (Some(mut record_to), Some(recording)) = (record_to, recording) else { return };
    record_to.has_a_round = true;
    let (record_to, replay) = (record_to.clone(), recording.lock().finish(&round));
    disk.cancel_autosave(Unsaved::RecordFile);
    disk.run(
        move || record_to.write(&replay).inspect(|error| print_error(error)),
        |error, world| {
            error.into_iter().for_each(|it| world.resource_mut::<Notices>().tell_once(it))
        },
    );
}

/// A round that has not begun leaves a file too, but never in place of one that was played.
fn write_at_exit(
    (round, recording): (Res<Round>, Option<Res<Recording>>),
    (record_to, disk): (Res<RecordTo>, Res<Disk>),
) {
    let is_under_way = round.steps() > 0 && round.outcome().is_none();
    let Some(recording) = recording.filter(|_| is_under_way || !record_to.has_a_round) else {
        return;
    };
    let (record_to, recording) = (record_to.clone(), recording.clone());
    disk.autosave(Unsaved::RecordFile, move |_| {
        let replay = recording.lock().so_far().clone();
        Vec::from_iter(record_to.write(&replay))
    });
}

fn report_failure(record_to: Res<RecordTo>, mut exits: MessageWriter<AppExit>) {
    if record_to.failed.load(Ordering::Relaxed) {
        exits.write(AppExit::error());
    }
}
