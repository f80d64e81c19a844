//! Which replays are listed, and which are deleted.

use std::time::{Duration, SystemTime};

use proptest::prelude::*;

use super::*;
use crate::map::samples::seeded;
use crate::replay::tests::damaged;
use crate::rules::Ending;

/// Format 1, which every later version must read.
const INDEX: &[u8] = include_bytes!("../../../tests/fixtures/replay-index-1.json");
/// What [`INDEX`] becomes once it is listed beside the high score of "Zoë".
const INDEX_3: &str = include_str!("../../../tests/fixtures/replay-index-3.json");
/// The name under which [`INDEX`] lists [`FIXTURE`].
const INDEXED: &str = "2027-01-04-104316.json";

fn folder_with_index(folders: &Folders, index: &[u8]) -> ReplayFolder {
    let folder = ReplayFolder::new(folders);
    fs::create_dir(folders.replays()).unwrap();
    fs::write(folder.path(INDEXED), FIXTURE).unwrap();
    fs::write(folders.replay_index(), index).unwrap();
    folder
}

fn save(folder: &ReplayFolder, count: usize) -> Vec<String> {
    let replay = replay();
    (0..count).map(|_| folder.save(&replay, &named(&["Ann"])).unwrap()).collect()
}

fn prune(folder: &ReplayFolder, files: &[String]) -> Vec<bool> {
    folder.prune().unwrap();
    files.iter().map(|file| folder.path(file).exists()).collect()
}

fn listed(folder: &ReplayFolder) -> Vec<String> {
    folder.list().into_iter().map(|listed| listed.file).collect()
}

#[test]
fn format_1_of_the_index_is_read() {
    let (_root, folders) = folders();
    let folder = folder_with_index(&folders, INDEX);
    let [listed] = &folder.list()[..] else { panic!("one replay is listed") };
    assert_eq!((listed.date, listed.kept), (date(2027, 1, 4).at(10, 43, 16, 379_730_672), false));
    // Its hash still marks the file as the game's own.
    save(&folder, ReplayFolder::RECENT);
    assert_eq!(prune(&folder, &[INDEXED.into()]), [false]);
}

#[test]
fn an_old_entry_gets_its_details_from_its_file_and_its_name_from_its_high_score() {
    let (_root, folders) = folders();
    let folder = folder_with_index(&folders, INDEX);
    let score = HighScore { replay: Some(INDEXED.into()), ..high("Zoë", 2) };
    Scores::add(&folders, &key(130), score).unwrap();
    let first = folder.list();
    assert_eq!(fs::read_to_string(folders.replay_index()).unwrap(), INDEX_3);
    fs::write(folder.path(INDEXED), "not looked at again").unwrap();
    assert_eq!(folder.list(), first);
}

#[test]
fn an_old_entry_whose_file_is_damaged_is_listed_as_it_was() {
    let (_root, folders) = folders();
    let folder = folder_with_index(&folders, INDEX);
    fs::write(folder.path(INDEXED), "damaged").unwrap();
    let [listed] = &folder.list()[..] else { panic!("one replay is listed") };
    assert_eq!((&*listed.map_name, &listed.details), ("Pond", &None));
    assert_eq!(fs::read(folders.replay_index()).unwrap(), INDEX);
}

#[test]
fn format_3_of_the_index_is_read_and_its_names_belong_to_that_file_alone() {
    let (root, folders) = folders();
    let folder = folder_with_index(&folders, INDEX_3.as_bytes());
    assert_eq!(folder.list()[0].details, Some(ReplayDetails::of(&replay())));
    assert_eq!(folder.names_of(&folder.path(INDEXED)), named(&["Zoë"]));
    let elsewhere = root.path().join(INDEXED);
    fs::write(&elsewhere, FIXTURE).unwrap();
    assert_eq!(folder.names_of(&elsewhere), named(&[]));
}

#[test]
fn details_that_were_edited_into_nonsense_are_read_again_and_the_names_stay() {
    let edits = [
        (r#""winner": 0"#, r#""winner": 2"#),
        (r#""human","#, ""),
        ("          1,", "          0,"),
    ];
    for (from, to) in edits {
        let (_root, folders) = folders();
        let edited = INDEX_3.replace(from, to).replace("Zoë", r"Zo\në");
        let listed = folder_with_index(&folders, edited.as_bytes()).list().remove(0);
        assert!(INDEX_3.contains(from));
        assert_eq!(listed.details, Some(ReplayDetails::of(&replay())));
        assert_eq!((listed.names, listed.kept), (named(&["Zo ë"]), false));
    }
}

#[test]
fn format_2_of_the_index_is_read() {
    let (_root, folders) = folders();
    let index = include_bytes!("../../../tests/fixtures/replay-index-2.json");
    let folder = folder_with_index(&folders, index);
    fs::write(folder.path(INDEXED), include_bytes!("../../../tests/fixtures/replay-2.json"))
        .unwrap();
    let [listed] = &folder.list()[..] else { panic!("not one") };
    assert_eq!((listed.ending, listed.kept), (Ending::Goal, false));
}

#[test]
fn saved_replays_are_listed_newest_first_without_being_read() {
    let (_root, folders) = folders();
    let folder = ReplayFolder::new(&folders);
    let files = save(&folder, 3);
    assert_eq!(read_replay(&folder.path(&files[0])).unwrap(), replay());
    fs::write(folder.path(&files[2]), "not looked at").unwrap();
    fs::remove_file(folder.path(&files[1])).unwrap();
    assert_eq!(listed(&folder), [files[2].as_str(), &files[0]]);
    let ListedReplay { map_name, scores, ending, kept, .. } = folder.list().remove(0);
    assert_eq!((&*map_name, scores, ending, kept), ("Pond", vec![2, 0], Ending::Survivor, false));
}

#[test]
fn pruning_leaves_the_latest_the_scored_the_kept_and_the_edited() {
    let (_root, folders) = folders();
    let folder = ReplayFolder::new(&folders);
    let files = save(&folder, ReplayFolder::RECENT + 5);
    let score = HighScore { replay: Some(files[0].clone()), ..high("best", 2) };
    Scores::add(&folders, &key(130), score).unwrap();
    folder.keep(&files[1], true).unwrap();
    fs::write(folder.path(&files[2]), [FIXTURE, b" "].concat()).unwrap();
    assert_eq!(prune(&folder, &files[..6]), [true, true, true, false, false, true]);
    assert_eq!(listed(&folder).len(), ReplayFolder::RECENT + 3);

    folder.keep(&files[1], false).unwrap();
    assert_eq!(prune(&folder, &files[..3]), [true, false, true]);
}

#[test]
fn files_that_the_game_did_not_write_are_never_deleted() {
    let (_root, folders) = folders();
    let folder = ReplayFolder::new(&folders);
    let others = ["2001-01-01-000000.json", "notes.json", "notes.txt"].map(String::from);
    for (file, contents) in others.iter().zip([FIXTURE, b"{}", FIXTURE]) {
        write_atomically(&folder.path(file), contents).unwrap();
    }
    assert_eq!(listed(&folder), others[..1]);
    folder.keep(&others[0], false).unwrap();
    assert!(folder.list()[0].kept);
    save(&folder, ReplayFolder::RECENT + 1);
    assert_eq!(prune(&folder, &others), [true; 3]);
    assert_eq!(listed(&folder).len(), ReplayFolder::RECENT + 1);
}

#[test]
fn replays_outlast_scores_that_are_newer_damaged_or_set_aside() {
    let (root, folders) = folders();
    let folder = ReplayFolder::new(&folders);
    let files = save(&folder, ReplayFolder::RECENT + 2);
    for contents in [r#"{"format": 3}"#, "damaged"] {
        fs::write(folders.scores(), contents).unwrap();
        assert_eq!(prune(&folder, &files[..2]), [true, true]);
    }
    Scores::add(&folders, &key(130), high("afresh", 1)).unwrap();
    assert_eq!(prune(&folder, &files[..2]), [true, true]);

    // One that was saved after the damage cannot be behind a lost score.
    let later = fs::File::options().write(true).open(folder.path(&files[1])).unwrap();
    later.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert_eq!(prune(&folder, &files[..2]), [true, false]);
    fs::remove_file(root.path().join("scores.json.damaged-1")).unwrap();
    assert_eq!(prune(&folder, &files[..2]), [false, false]);
}

#[test]
fn an_index_that_is_damaged_or_newer_loses_no_replay() {
    for (contents, kept_as) in [("{", ".damaged-1"), (r#"{"format": 4}"#, "")] {
        let (root, folders) = folders();
        let folder = ReplayFolder::new(&folders);
        save(&folder, 2);
        fs::write(folders.replay_index(), contents).unwrap();
        let report =
            PlayedRound::new(replay(), named(&[]), []).save(&folders, Keep::AmongTheLatest);
        assert!(
            matches!(&report.notices[..], [it] if it.contains("replay-index.json")),
            "{report:?}"
        );
        assert_eq!(listed(&folder).len(), 3);
        assert!(folder.list().iter().filter(|listed| listed.kept).count() >= 2);
        let kept = root.path().join(format!("replay-index.json{kept_as}"));
        assert_eq!(fs::read_to_string(kept).unwrap(), contents);
    }
}

#[test]
fn no_name_leads_out_of_the_folder() {
    let (_root, folders) = folders();
    for name in ["../scores.json", "/scores.json"] {
        assert_eq!(ReplayFolder::new(&folders).path(name), folders.replays().join("scores.json"));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_damage_to_the_index_hides_or_deletes_a_replay(bytes in prop_oneof![damaged(INDEX), damaged(INDEX_3.as_bytes())]) {
        let (_root, folders) = folders();
        let folder = folder_with_index(&folders, &bytes);
        assert_eq!(listed(&folder), [INDEXED]);
        // It refuses an index that the damage has made a newer one.
        let _ = folder.prune();
        assert_eq!(listed(&folder), [INDEXED]);
    }
}
