//! `coil map`, run as a player runs it.

// The player's folder is moved by an XDG variable, which other systems do not read.
#![cfg(target_os = "linux")]

mod program;

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/maps");

/// A player with these files in their maps folder.
fn home(files: &[(&str, &str)]) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let maps = home.path().join("coil/maps");
    fs::create_dir_all(&maps).unwrap();
    files.iter().for_each(|(name, text)| fs::write(maps.join(name), text).unwrap());
    home
}

fn coil_map(home: &TempDir, arguments: &[&str]) -> (i32, String, String) {
    program::coil(home, &[&["map"], arguments].concat())
}

#[test]
fn list_has_a_broken_map_with_its_error_beside_the_others() {
    let home = home(&[("bad.map", ".?"), ("mine.MAP", "name = Mine\n..")]);
    let (status, output, _) = coil_map(&home, &["list", "--json"]);
    let listed: Vec<Value> = serde_json::from_str(&output).unwrap();
    let [garden, .., bad, mine] = &listed[..] else { panic!("{output}") };
    assert_eq!(
        (status, &garden["id"], &garden["origin"]),
        (0, &json!("garden"), &json!("built-in"))
    );
    assert!(bad["error"].as_str().unwrap().contains("bad.map:1:2: unknown character"));
    assert_eq!(
        *mine,
        json!({"id": "mine", "name": "Mine", "origin": "player", "width": 2, "height": 1})
    );
}

#[test]
fn a_file_name_cannot_steer_the_terminal() {
    let home = home(&[("a\u{1b}[2J.map", ".."), ("b\u{9b}2J.map", "?")]);
    for arguments in [&["list"][..], &["list", "--json"], &["check", "a-2j", "b-2j", "none"]] {
        let (_, output, errors) = coil_map(&home, arguments);
        let all = output + &errors;
        assert!(all.contains("2J") && !all.contains(['\u{1b}', '\u{9b}']), "{all:?}");
    }
}

#[test]
fn showing_what_was_shown_prints_the_same_text() {
    let home = home(&[]);
    for name in ["crossing.map", "warps.gnl", "yard.nsnake"] {
        let (status, shown, _) = coil_map(&home, &["show", &format!("{FIXTURES}/{name}")]);
        // A file in the current folder comes before the listed map of the same name.
        fs::write(home.path().join("garden.map"), &shown).unwrap();
        assert_eq!(status, 0);
        assert_eq!(coil_map(&home, &["show", "garden.map"]), (0, shown, String::new()));
    }
}

#[test]
fn check_counts_walls_portals_and_starts() {
    let (status, output, _) = coil_map(&home(&[]), &["check", "two-rooms", "--json"]);
    let expected = json!([{
        "map": "two-rooms", "name": "Two Rooms", "width": 60, "height": 48, "walls": 144,
        "portals": 2, "starts": 2, "floor": 2734, "barren": 0, "warnings": [],
    }]);
    assert_eq!((status, serde_json::from_str::<Value>(&output).unwrap()), (0, expected));
}

#[test]
fn check_warns_of_barren_floor_and_a_start_that_faces_a_wall() {
    let home = home(&[("shed.map", "edges = solid\n.>#.\n..#.")]);
    let expected = "shed: shed, 4x2, 2 walls, 0 portals, 1 start\n  \
                    warning: food will never grow on 2 floor cells: (3, 0), (3, 1)\n  \
                    warning: a start faces a wall at (1, 0)\n";
    assert_eq!(coil_map(&home, &["check", "shed"]), (0, expected.into(), String::new()));
}

#[test]
fn check_goes_on_past_broken_maps_and_fails() {
    let home = home(&[("bad.map", "..\nA.")]);
    let (status, output, errors) = coil_map(&home, &["check", "bad", "none.map", "8x8"]);
    assert_eq!((status, output.as_str()), (1, "8x8: 8x8, 8x8, 0 walls, 0 portals, 0 starts\n"));
    assert!(errors.contains("bad.map:2:1: portal A has no partner"), "{errors}");
    assert!(errors.ends_with("error: none.map: there is no such file\n"), "{errors}");
    assert_eq!(coil_map(&home, &["check"]).0, 2);
}

#[test]
fn check_fails_a_map_without_food_and_warns_of_a_trap_and_of_a_start_that_is_cut_off() {
    let home = home(&[
        ("maze.map", "edges = solid\n>....\n#.#.#"),
        ("trap.map", "edges = solid\n>.A#a.\n..##.."),
        ("cell.map", "edges = solid\nv#.<\n.#.."),
    ]);
    let (status, _, errors) = coil_map(&home, &["check", "maze"]);
    assert!(status == 1 && errors.contains("maze: this map cannot be played"), "{errors}");
    let (status, output, _) = coil_map(&home, &["check", "trap", "cell"]);
    assert_eq!(status, 0);
    for warning in [
        "a snake that gets to (4, 0) can never return to 4 cells where food grows: (0, 0), (1, 0)",
        "no food can be reached from the start at (0, 0)",
    ] {
        assert!(output.contains(warning), "{output}");
    }
}
