//! Stars: which levels they open, and all that must not lose them.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;
use proptest::prelude::*;

use super::*;
use crate::level::Finish;
use crate::map::samples::seeded;
use crate::store::packs::{LevelCatalogue, Pack, Place};

const STORED: &str = include_str!("../../../tests/fixtures/progress-1.json");

fn finish(stars: u8, seconds: u64) -> Finish {
    Finish { stars, time: Duration::from_secs(seconds), score: 10 }
}

fn finished(pack: &Arc<Pack>, index: usize, finish: Finish) -> ProgressChange {
    let place = Place::InPack(pack.clone(), index);
    ProgressChange::Finished { place, finish, date: date(2027, 1, 8) }
}

/// The folder with just these levels, numbered in this order.
fn pack(folder: &Path, levels: &[impl AsRef<str>]) -> Arc<Pack> {
    let _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder).unwrap();
    for (number, text) in levels.iter().enumerate() {
        fs::write(folder.join(format!("{number}.toml")), text.as_ref()).unwrap();
    }
    LevelCatalogue::new(None).open(folder).unwrap().into()
}

fn stars(progress: &Progress, pack: &Pack) -> Vec<u8> {
    (0..pack.entries.len()).map(|index| progress.of(pack).stars(index)).collect()
}

#[test]
fn a_finished_level_opens_the_next_two_and_a_broken_one_blocks_none() {
    let root = TempDir::new().unwrap();
    let levels = [8, 9, 0, 10, 11, 12].map(|side| format!("map = '{side}x8'"));
    let (pack, mut progress) = (pack(root.path(), &levels), Progress::default());
    let mut after = |index: Option<usize>| {
        index.inspect(|&index| progress.apply(&finished(&pack, index, finish(1, 9))));
        let progress = progress.of(&pack);
        ((0..6).filter(|&index| progress.is_open(index)).collect::<Vec<_>>(), progress.current())
    };
    assert_eq!(after(None), (vec![0, 1], 0));
    assert_eq!(after(Some(1)), (vec![0, 1, 3, 4], 3));
    assert_eq!(after(Some(4)), (vec![0, 1, 3, 4, 5], 5));
    assert_eq!(after(Some(5)).1, 0);
}

#[test]
fn a_worse_round_takes_nothing_away() {
    let ((_root, folders), pack) = (folders(), Pack::campaign());
    for round in [finish(3, 40), finish(1, 30), finish(2, 50)] {
        Progress::store(&folders, &[finished(&pack, 0, round)]).unwrap();
    }
    assert_eq!(Progress::load(&folders).0.of(&pack).best(0), Some(finish(3, 30)));
}

#[test]
fn only_days_that_were_finished_on_the_day_make_a_streak() {
    let (mut progress, day) = (Progress::default(), |day| date(2027, 1, day));
    let mut play = |challenge: Date, date| {
        let place = Place::Day(challenge);
        progress.apply(&ProgressChange::Finished { place, finish: finish(2, 9), date });
        [5, 6, 7].map(|today| progress.streak(day(today)))
    };
    play(day(2), day(2));
    play(day(3), day(4));
    assert_eq!(play(day(4), day(4)), [1, 0, 0]);
    assert_eq!(play(day(5), day(5)), [2, 2, 0]);
    assert_eq!(play(day(4), day(6)), [2, 2, 0]);
}

#[test]
fn the_stored_format_is_read_whole_and_written_as_it_was() {
    let (_root, folders) = folders();
    fs::write(folders.progress(), STORED).unwrap();
    let (progress, notices) = Progress::load(&folders);
    assert_eq!((&stars(&progress, &Pack::campaign())[..3], notices), (&[3, 1, 0][..], vec![]));
    assert_eq!(progress.best(&Place::Day(date(2027, 1, 7))), Some(finish(2, 50)));
    assert_eq!((progress.streak(date(2027, 1, 8)), progress.stars_in("levels/set")), (1, 2));
    assert_eq!(progress.listed_folders(), [Path::new("/packs/caves")]);
    Progress::store(&folders, &[]).unwrap();
    assert_eq!(fs::read_to_string(folders.progress()).unwrap(), STORED);
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let change = [finished(&Pack::campaign(), 0, finish(1, 9))];
    for newer in [
        STORED.replace("\"format\": 1", "\"format\": 2"),
        STORED.replace("\"id\"", "\"medal\": 1, \"id\""),
    ] {
        let (_root, folders) = folders();
        fs::write(folders.progress(), &newer).unwrap();
        assert_eq!(Progress::load(&folders).1.len(), 1);
        assert!(Progress::store(&folders, &change).is_err());
        assert_eq!(fs::read_to_string(folders.progress()).unwrap(), newer);
    }
    let (root, folders) = folders();
    fs::write(folders.progress(), &STORED[..99]).unwrap();
    let (progress, notices) = Progress::store(&folders, &change).unwrap();
    assert_eq!((progress.stars_in("campaign"), notices.len()), (1, 1));
    assert_eq!(
        fs::read_to_string(root.path().join("progress.json.damaged-1")).unwrap(),
        STORED[..99]
    );
}

#[test]
fn writers_that_race_all_keep_their_stars() {
    let ((_root, folders), pack) = (folders(), Pack::campaign());
    std::thread::scope(|scope| {
        for first in 0..4 {
            let changes =
                (first..40).step_by(4).map(|index| [finished(&pack, index, finish(2, 9))]);
            scope.spawn(|| changes.for_each(|it| drop(Progress::store(&folders, &it).unwrap())));
        }
    });
    assert_eq!(stars(&Progress::load(&folders).0, &pack), [2; 40]);
}

#[test]
fn a_level_that_is_broken_or_away_for_a_while_keeps_its_stars() {
    let (root, mut progress) = (TempDir::new().unwrap(), Progress::default());
    let [a, b] = ["name = 'A'\nmap = '8x8'", "name = 'B'\nmap = '9x9'"];
    progress.apply(&finished(&pack(root.path(), &[a, b]), 1, finish(3, 9)));
    progress.apply(&finished(&pack(root.path(), &[a, "oops = 1"]), 0, finish(1, 9)));
    progress.apply(&finished(&pack(root.path(), &[a]), 0, finish(2, 9)));
    assert_eq!(stars(&progress, &pack(root.path(), &[b, a])), [3, 2]);
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Levels with no name of their own can be told apart only by their files.
    #[test]
    fn editing_and_reordering_never_costs_a_star(
        order in Just((0..6_usize).collect::<Vec<_>>()).prop_shuffle(),
        edits: [bool; 6],
        are_named: bool,
    ) {
        let (root, mut progress) = (TempDir::new()?, Progress::default());
        let earned = |level: usize| (level % 4) as u8;
        let text = |level: usize, is_edited: bool| {
            let name = if are_named { format!("name = 'L{level}'") } else { String::new() };
            format!("{name}\nmap = '{}x{}'", 8 + level, 8 + u8::from(is_edited))
        };
        let first = pack(root.path(), &Vec::from_iter((0..6).map(|level| text(level, false))));
        for level in (0..6).filter(|&level| earned(level) > 0) {
            progress.apply(&finished(&first, level, finish(earned(level), 9)));
        }
        let changed = order.iter().enumerate().map(|(place, &level)| {
            text(level, edits[level] && (are_named || place == level))
        });
        let second = pack(root.path(), &Vec::from_iter(changed));
        prop_assert_eq!(stars(&progress, &second), Vec::from_iter(order.into_iter().map(earned)));
    }
}
