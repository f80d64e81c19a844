//! Saving a round in several tries, and after a kill.

use super::*;

fn round() -> PlayedRound {
    PlayedRound::new(replay(), named(&["Ada"]), [(key(130), high("Ada", 2))])
}

fn table(folders: &Folders) -> Vec<HighScore> {
    Scores::load(folders).0.table(&key(130)).to_vec()
}

#[test]
fn a_second_try_stores_what_the_first_could_not_and_nothing_twice() {
    let (_root, folders) = folders();
    fs::write(folders.replays(), "a file where the folder should be").unwrap();
    let mut round = round();
    assert_eq!(round.save(&folders, Keep::AmongTheLatest).notices.len(), 1);
    assert_eq!((round.is_saved(), table(&folders)), (false, vec![high("Ada", 2)]));

    fs::remove_file(folders.replays()).unwrap();
    for _ in 0..2 {
        assert_eq!(round.save(&folders, Keep::AmongTheLatest).notices, [""; 0]);
    }
    round.rename(&folders, 0, 0, "Zoe".into());
    let [saved] = &ReplayFolder::new(&folders).list()[..] else { panic!("not one replay") };
    assert_eq!(table(&folders), [HighScore { replay: Some(saved.file.clone()), ..high("Zoe", 2) }]);
    assert_eq!((round.is_saved(), &saved.names), (true, &named(&["Zoe"])));
}

#[test]
fn a_backup_is_recovered_once_and_only_after_its_game_has_gone() {
    let (_root, folders) = folders();
    let mut backup = RoundBackup::default();
    backup.write(&folders, &round()).unwrap();
    PlayedRound::recover(&folders);
    assert_eq!(table(&folders), []);

    drop(backup);
    once_unlocked(|| {
        PlayedRound::recover(&folders);
        table(&folders).pop()
    });
    PlayedRound::recover(&folders);
    assert_eq!((table(&folders).len(), ReplayFolder::new(&folders).list().len()), (1, 1));
    assert_eq!(ReplayFolder::new(&folders).list()[0].names, named(&["Ada"]));
}

#[test]
fn a_backup_of_format_2_is_read_with_its_names() {
    let (_root, folders) = folders();
    let stored = include_bytes!("../../../tests/fixtures/round-2.json");
    write_atomically(&folders.recovery().join("round-2.json"), stored).unwrap();
    PlayedRound::recover(&folders);
    assert_eq!(ReplayFolder::new(&folders).list()[0].names, named(&["Ada"]));
}

#[test]
fn a_backup_of_format_1_is_read_and_one_with_an_unknown_rule_is_left_alone() {
    let stored = include_str!("../../../tests/fixtures/round-1.json");
    for (text, is_known) in [(stored.into(), true), (stored.replace("players", "lives"), false)] {
        let (_root, folders) = folders();
        let file = folders.recovery().join("round-1.json");
        write_atomically(&file, String::as_bytes(&text)).unwrap();
        PlayedRound::recover(&folders);
        assert_eq!((table(&folders).len(), file.exists()), (is_known.into(), !is_known));
    }
}
