//! `coil level` and `coil arena --level`, as a user runs them.

mod program;

use std::fs;

use program::coil;
use serde_json::{Value, json};
use tempfile::TempDir;

fn json_of(home: &TempDir, arguments: &str) -> Value {
    let (status, output, errors) = coil(home, &arguments.split(' ').collect::<Vec<_>>());
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&output).unwrap()
}

#[test]
fn the_list_is_the_campaign_in_order() {
    let list = json_of(&TempDir::new().unwrap(), "level list --json");
    let place = |index: usize| json!([list[index]["id"], list[index]["world"]]);
    assert_eq!(list.as_array().unwrap().len(), 40);
    assert_eq!(
        json!([0, 8, 39].map(place)),
        json!([["meadow-1", 1], ["desert-1", 2], ["volcano-8", 5]])
    );
    assert_eq!(list[0]["name"], "First Bite");
}

#[test]
fn what_show_prints_plays_as_the_level_does() {
    let home = TempDir::new().unwrap();
    for level in ["meadow-8", "2027-03-14"] {
        fs::write(home.path().join("copy.toml"), coil(&home, &["level", "show", level]).1).unwrap();
        let report =
            |level| json_of(&home, &format!("arena --level {level} --ai regular --games 6 --json"));
        let (original, copy) = (report(level), report("copy.toml"));
        let stars: Vec<u64> = serde_json::from_value(original["stars"].clone()).unwrap();
        assert_eq!((stars.len(), stars.iter().sum::<u64>()), (4, 6));
        assert_eq!((&original["seats"][0]["player"], &original), (&json!("regular"), &copy));
    }
}

#[test]
fn the_player_keeps_the_first_start_and_the_replay_has_the_levels_speed() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("race.toml"), include_str!("fixtures/level-1.toml")).unwrap();
    assert_eq!(
        json_of(&home, "arena --level race.toml --games 2 --record games --json")["seed"],
        7
    );
    for file in fs::read_dir(home.path().join("games")).unwrap() {
        let replay: Value =
            serde_json::from_slice(&fs::read(file.unwrap().path()).unwrap()).unwrap();
        let seat = &replay["seats"][0];
        assert_eq!(
            json!([seat["player"], seat["start"], replay["rules"]["step_ms"]]),
            json!(["rival", [0, 0], 100])
        );
    }
}

#[test]
fn check_gives_each_mistake_and_still_describes_the_sound_levels() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("pack")).unwrap();
    fs::write(home.path().join("pack/a.toml"), "name = \"A\\u001b[31m\"\nmap = 'pond'").unwrap();
    fs::write(home.path().join("pack/b.toml"), "map = 'pond'\n\nspeed = 3").unwrap();
    let (status, output, errors) =
        coil(&home, &["level", "check", "pack", "missing.toml", "daily"]);
    assert_eq!(
        (status, output.matches("1 star:").count(), output.contains('\u{1b}')),
        (1, 2, false)
    );
    assert!(errors.contains("b.toml:3: unknown key `speed`"), "{errors}");
    assert!(errors.contains("missing.toml: there is no such file"), "{errors}");
}

#[test]
fn wrong_usage_is_status_2() {
    let home = TempDir::new().unwrap();
    for (arguments, advice) in [
        ("level show nowhere", "volcano-8"),
        ("level check 2027-13-01", "2027-03-14"),
        ("arena --level nowhere", "meadow-1"),
        ("arena --level daily --ai rival --ai rookie", "at most once"),
        ("arena --level daily --map pond", "cannot be used with"),
        ("arena --level daily --twist dark", "cannot be used with"),
        ("arena --level daily --time 5", "cannot be used with"),
    ] {
        let (status, _, errors) = coil(&home, &arguments.split(' ').collect::<Vec<_>>());
        assert!(status == 2 && errors.contains(advice), "{arguments}: {status} {errors}");
    }
}
