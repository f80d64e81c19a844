//! Saves the round that has just ended, and the names that are typed for it.

use bevy::prelude::*;

use super::celebration::Victory;
use super::high_scores::apply_report;
use super::placing::{Placing, Ranking};
use super::unfinished::Backup;
use crate::app::disk::{Disk, Shared, UserFolders};
use crate::app::notices::Notices;
use crate::app::play::{Recording, RoundEnded, RoundInfo, RoundReplaced};
use crate::app::settings::Settings;
use crate::map::printable;
use crate::replay::Replay;
use crate::rules::Ending;
use crate::store::{Folders, Keep, PlayedRound, RoundNames};

pub fn plugin(app: &mut App) {
    app.init_resource::<FinishedRound>()
        .add_observer(save_round)
        .add_observer(keep_replay)
        .add_observer(store_names)
        .add_observer(|_: On<RoundReplaced>, mut it: ResMut<FinishedRound>| *it = default());
}

/// What came of the round on the board.
#[derive(Resource, Default)]
pub struct FinishedRound {
    pub replay: Option<Replay>,
    /// Those of the replay, as they are stored.
    pub names: RoundNames,
    /// Whether the replay and the scores are stored, or on their way.
    pub is_saved: bool,
    pub placings: Vec<Placing>,
    played: Option<Shared<PlayedRound>>,
}

/// Follows `RoundEnded`, once the round has been compared with its table.
#[derive(Event)]
pub struct RoundScored {
    /// Whether a human has beaten the table's earlier best.
    pub is_record: bool,
    /// Whether a human has won, a board is cleared, or a level has earned all its stars.
    pub is_victory: bool,
}

impl RoundScored {
    /// Whether it deserves fireworks and a fanfare.
    pub fn is_celebrated(&self) -> bool {
        self.is_record || self.is_victory
    }
}

/// Saves the ended round for good, or tries again to save what could not be.
#[derive(Event)]
pub struct KeepReplay;

/// Stores the names that were typed into the [`FinishedRound::placings`].
#[derive(Event)]
pub struct StoreNames;

fn save_round(
    _: On<RoundEnded>,
    (ranking, victory, recording): (Ranking, Victory, Option<Res<Recording>>),
    (folders, disk, backup): (Option<Res<UserFolders>>, Res<Disk>, Res<Backup>),
    mut finished: ResMut<FinishedRound>,
    mut commands: Commands,
) {
    let placings = ranking.placings();
    let is_record = placings.iter().any(|it| it.is_record);
    commands.trigger(RoundScored { is_record, is_victory: victory.is_won() });
    let Some(recording) = recording else { return };
    let replay = recording.lock().finish(&ranking.round);
    let (names, scores) = (ranking.names(), ranking.high_scores(&placings));
    let played = Some(Shared::new(PlayedRound::new(replay.clone(), names.clone(), scores)));
    // A round that was given up is saved only if it has a high score.
    let was_quit = ranking.round.outcome().is_none_or(|outcome| outcome.ending == Ending::Quit);
    let is_wanted = ranking.info.has_human() && !(was_quit && placings.is_empty());
    *finished = FinishedRound { replay: Some(replay), names, is_saved: false, placings, played };
    Backup::stop_autosave(&disk);
    if is_wanted && let Some(folders) = folders {
        finished.save(Keep::AmongTheLatest, &folders, &disk);
    }
    backup.remove(&disk);
}

impl FinishedRound {
    fn save(&mut self, keep: Keep, folders: &Folders, disk: &Disk) {
        let Some(played) = self.played.clone() else { return };
        self.is_saved = true;
        let folders = folders.clone();
        let work = move || {
            let report = played.lock().save(&folders, keep);
            let is_saved = played.lock().is_saved();
            (report, is_saved, played)
        };
        disk.run(work, move |(report, is_saved, played), world| {
            // Whoever pressed the button is told each time that it fails.
            let tell = if keep == Keep::ForGood { Notices::tell } else { Notices::tell_once };
            apply_report(report, tell, world);
            let mut finished = world.resource_mut::<Self>();
            if finished.played.as_ref().is_some_and(|shown| shown.is(&played)) {
                finished.is_saved = is_saved;
            }
        });
    }
}

fn keep_replay(
    _: On<KeepReplay>,
    (folders, disk): (If<Res<UserFolders>>, Res<Disk>),
    mut finished: ResMut<FinishedRound>,
) {
    finished.save(Keep::ForGood, &folders, &disk);
}

fn store_names(
    _: On<StoreNames>,
    (folders, disk): (If<Res<UserFolders>>, Res<Disk>),
    info: Res<RoundInfo>,
    mut finished: ResMut<FinishedRound>,
    mut settings: ResMut<Settings>,
) {
    let Some(played) = finished.played.clone() else { return };
    let FinishedRound { placings, names, .. } = &mut *finished;
    for (index, placing) in placings.iter_mut().enumerate() {
        let name = printable(&placing.name).trim().to_owned();
        if name.is_empty() || name == placing.stored_name {
            continue;
        }
        let mut humans = info.humans().enumerate();
        let Some((number, (_, human))) = humans.find(|(_, (seat, _))| *seat == placing.seat) else {
            continue;
        };
        settings.person_mut(human).name = name.clone();
        names.humans[number] = name.clone();
        placing.stored_name = name.clone();
        let (folders, played) = (folders.clone(), played.clone());
        disk.run(
            move || played.lock().rename(&folders, index, number, name),
            |report, world| apply_report(report, Notices::tell_once, world),
        );
    }
}
