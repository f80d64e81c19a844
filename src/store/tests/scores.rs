//! Tables of high scores, and a scores file that cannot be used.

use proptest::prelude::*;

use super::*;
use crate::map::samples::seeded;
use crate::map::{Edges, Map, Sketch, Tile};
use crate::replay::tests::damaged;
use crate::rules::{Rules, Twists};

/// Format 1, which every later version must read.
const SCORES: &[u8] = include_bytes!("../../../tests/fixtures/scores-1.json");

fn names(scores: &Scores) -> Vec<&str> {
    scores.table(&key(130)).iter().map(|score| score.name.as_str()).collect()
}

#[test]
fn format_1_is_read_and_written_as_it_was() {
    let (_root, folders) = folders();
    let first = HighScore { replay: Some("2027-01-03-120000.json".into()), ..high("Zo\u{eb}", 41) };
    Scores::add(&folders, &key(130), high("Player 1", 2)).unwrap();
    Scores::add(&folders, &key(130), first.clone()).unwrap();
    assert_eq!(fs::read(folders.scores()).unwrap(), SCORES);

    let (scores, notices) = Scores::load(&folders);
    assert_eq!(scores.table(&key(130)), [first, high("Player 1", 2)]);
    assert!(notices.is_empty());
    let table = &scores.tables()[0];
    assert_eq!(table.map_name(), "Pond");
    assert_eq!((table.key().rules(), table.key().step_ms()), (replay().rules(), 130));
    assert_eq!(table.key().players(), [HUMAN, "greedy"]);
}

#[test]
fn a_twist_adds_a_table_in_format_2_where_the_quickest_to_the_goal_stands_first() {
    let (_root, folders) = folders();
    fs::write(folders.scores(), SCORES).unwrap();
    let replay = replay();
    let rules =
        Rules { twists: Twists::default().with("goal=5".parse().unwrap()), ..replay.rules() };
    let race = ScoreKey::new(replay.map(), rules, 130, &[HUMAN.into(), "greedy".into()]);
    for (name, score, steps) in [("short", 4, None), ("slow", 5, Some(19)), ("quick", 5, Some(12))]
    {
        Scores::add(&folders, &race, HighScore { steps, ..high(name, score) }).unwrap();
    }
    let stored = fs::read(folders.scores()).unwrap();
    assert_eq!(stored, include_bytes!("../../../tests/fixtures/scores-2.json"));
    let (scores, _) = Scores::load(&folders);
    assert!(scores.table(&race).iter().map(|it| &it.name).eq(["quick", "slow", "short"]));
    assert_eq!(names(&scores), ["Zo\u{eb}", "Player 1"]);
}

#[test]
fn with_no_file_there_are_no_scores_and_nothing_is_written() {
    let (root, folders) = folders();
    assert_eq!(Scores::load(&folders), (Scores::default(), Vec::new()));
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 0);
}

#[test]
fn a_table_holds_the_best_ten_and_the_earlier_of_equals_first() {
    let (_root, folders) = folders();
    for (name, score) in "abcdefghijkl".chars().zip([5, 1, 9, 5, 2, 7, 3, 8, 4, 2, 6, 2]) {
        Scores::add(&folders, &key(130), high(&name.to_string(), score)).unwrap();
    }
    assert_eq!(names(&Scores::load(&folders).0).concat(), "chfkadigej");
}

#[test]
fn a_renamed_map_keeps_its_table_and_any_other_change_gets_a_fresh_one() {
    let (replay, players) = (replay(), [HUMAN.into(), "greedy".into()]);
    let (map, rules) = (replay.map(), replay.rules());
    let edited = |edit: fn(&mut Sketch)| {
        let mut sketch = map.sketch().clone();
        edit(&mut sketch);
        ScoreKey::new(&Map::new(sketch).unwrap(), rules, 130, &players)
    };
    assert_eq!(edited(|sketch| sketch.name = "Lake".into()), key(130));
    let others = [
        edited(|sketch| sketch.edges = Edges::Wrap),
        edited(|sketch| sketch.tiles[crate::grid::Cell::from_index(1)] = Tile::Wall),
        ScoreKey::new(map, Rules { clock: None, ..rules }, 130, &players),
        ScoreKey::new(map, rules, 130, &[HUMAN.into(), "rival".into()]),
        key(100),
    ];
    let (_root, folders) = folders();
    Scores::add(&folders, &key(130), high("old", 1)).unwrap();
    for other in others {
        let (scores, _) = Scores::add(&folders, &other, high("new", 2)).unwrap();
        assert_eq!((names(&scores), scores.table(&other).len()), (vec!["old"], 1));
    }
}

#[test]
fn renaming_changes_one_score_and_names_stay_one_line() {
    let (_root, folders) = folders();
    let typed = high(" two\nlines ", 1);
    Scores::add(&folders, &key(130), typed.clone()).unwrap();
    Scores::add(&folders, &key(130), typed.clone()).unwrap();
    let (scores, _) =
        Scores::replace(&folders, &key(130), &typed, high("new\u{1b}name", 1)).unwrap();
    assert_eq!(names(&scores), ["two lines", "new name"]);
    assert_eq!(Scores::load(&folders).0, scores);
}

#[test]
fn a_damaged_file_is_set_aside_and_reported_once() {
    let (root, folders) = folders();
    fs::write(folders.scores(), &SCORES[..99]).unwrap();
    let (_, notices) = Scores::load(&folders);
    assert!(notices[0].contains("is cut short") && notices[0].contains("scores.json.damaged-1"));
    assert!(Scores::load(&folders).1.is_empty());

    fs::write(folders.scores(), "damaged in mid-game").unwrap();
    let (scores, notices) = Scores::add(&folders, &key(130), high("new", 1)).unwrap();
    assert_eq!((names(&scores), notices.len()), (vec!["new"], 1));
    assert_eq!(fs::read(root.path().join("scores.json.damaged-1")).unwrap(), &SCORES[..99]);
}

#[test]
fn a_newer_or_read_only_file_is_left_as_it_is() {
    let (_root, folders) = folders();
    let refused = |contents: &[u8], reason| {
        let error = Scores::add(&folders, &key(130), high("new", 99)).unwrap_err().to_string();
        assert!(error.contains(reason) && error.contains("scores.json"), "{error}");
        assert_eq!(fs::read(folders.scores()).unwrap(), contents);
    };
    let newer = br#"{"format": 3, "tables": "elsewhere"}"#;
    fs::write(folders.scores(), newer).unwrap();
    assert!(Scores::load(&folders).1[0].contains("newer version"));
    refused(newer, "newer version");

    fs::write(folders.scores(), SCORES).unwrap();
    make_read_only(&folders.scores());
    assert_eq!(names(&Scores::load(&folders).0).len(), 2);
    refused(SCORES, "read-only");
}

#[test]
fn a_file_with_an_unknown_rule_or_field_is_neither_merged_nor_rewritten() {
    let text = std::str::from_utf8(SCORES).unwrap();
    let added = ["tables", "board", "length", "date"]
        .map(|field| text.replace(&format!("\"{field}\""), &format!("\"lives\": 3, \"{field}\"")));
    for text in added.into_iter().chain([text.replace("solid", "lives")]) {
        let (_root, folders) = folders();
        fs::write(folders.scores(), &text).unwrap();
        let (scores, notices) = Scores::load(&folders);
        assert!(scores.tables().is_empty() && notices[0].contains("`lives`"), "{notices:?}");
        assert!(Scores::add(&folders, &key(130), high("new", 99)).is_err());
        assert_eq!(fs::read_to_string(folders.scores()).unwrap(), text);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damage_is_harmless_or_the_file_is_kept_and_named(bytes in damaged(SCORES)) {
        let (root, folders) = folders();
        fs::write(folders.scores(), &bytes)?;
        let (scores, notices) = Scores::load(&folders);
        let aside = root.path().join("scores.json.damaged-1");
        let kept = if aside.exists() { aside } else { folders.scores() };
        assert_eq!(fs::read(&kept)?, bytes);
        assert!(notices.iter().all(|notice| notice.contains(kept.to_str().unwrap())));
        assert!(!notices.is_empty() || scores.tables().len() == 1);
    }
}
