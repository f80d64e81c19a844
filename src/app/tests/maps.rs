//! Swapping maps in while the game runs.

use bevy::input::keyboard::KeyCode::*;

use super::*;
use crate::app::actions::Action;
use crate::app::maps::{ChosenMap, MapLibrary};

fn map(name: &str) -> String {
    format!("name = {name}\n>.......\n........\n")
}

#[test]
fn a_saved_file_shows_at_once_but_a_round_in_progress_keeps_its_map() {
    let machine = Machine::new();
    for file in [machine.folders().maps().join("a #1.MAP"), machine.0.path().join("elsewhere.map")]
    {
        machine.write(file.clone(), map("One"));
        let wanted = if file.starts_with(machine.folders().maps()) {
            "a #1"
        } else {
            file.to_str().unwrap()
        };
        let mut game = machine.run(Launch { map: Some(wanted.into()), ..default() });
        machine.write(file.clone(), map("Second"));
        game.until(|game| game.round().map().name() == "Second");

        game.press([Enter, ArrowRight, Space]);
        machine.write(file.clone(), map("The third"));
        game.until(|game| game.get::<ChosenMap>().map().name() == "The third");
        assert_eq!(game.round().map().name(), "Second");
        game.press([KeyR]);
        assert_eq!(game.round().map().name(), "The third");

        machine.write(file.clone(), "..\n.?");
        game.until(|game| game.notices().iter().any(|notice| notice.contains(":2:2")));
        machine.write(file, map("Mended"));
        game.until(|game| game.round().map().name() == "Mended" && game.notices().is_empty());
    }
}

#[test]
fn a_new_file_is_listed_first_and_can_take_a_built_in_maps_name() {
    let mut game = Machine::new().run(default());
    game.trigger(Action::Open(Dialog::Maps));
    game.finish_disk_work();
    let first = |game: &mut Game| game.get::<MapLibrary>().entries[0].id.clone();
    assert_eq!(first(&mut game), "garden");
    game.machine.write(game.machine.folders().maps().join("new.map"), map("New"));
    game.until(|game| first(game) == "new");
    game.machine.write(game.machine.folders().maps().join("garden.map"), map("My own"));
    game.until(|game| game.round().map().name() == "My own");
}

#[test]
fn a_maps_folder_that_is_deleted_and_made_again_is_still_followed() {
    let machine = Machine::new();
    let file = machine.write(machine.folders().map("a.map"), map("One"));
    let mut game = machine.run(Launch { map: Some("a".into()), ..default() });
    for (folder, name) in [(machine.folders().maps(), "Two"), (machine.0.path().into(), "Three")] {
        std::fs::remove_dir_all(folder).unwrap();
        for name in [name.into(), format!("{name} again")] {
            machine.write(file.clone(), map(&name));
            game.until(|game| game.round().map().name() == name);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_map_that_is_a_symbolic_link_is_followed() {
    let (machine, elsewhere) = (Machine::new(), tempfile::tempdir().unwrap());
    let target = machine.write(elsewhere.path().join("target"), map("One"));
    std::fs::create_dir(machine.folders().maps()).unwrap();
    let links = [machine.folders().map("a.map"), machine.0.path().join("b.map")];
    for (link, wanted) in links.iter().zip(["a", links[1].to_str().unwrap()]) {
        std::os::unix::fs::symlink(&target, link).unwrap();
        let mut game = machine.run(Launch { map: Some(wanted.into()), ..default() });
        for name in ["Two", "Three"] {
            std::fs::write(&target, map(name)).unwrap();
            game.until(|game| game.round().map().name() == name);
        }
        std::fs::remove_file(link).unwrap();
    }
}

#[test]
fn a_dropped_map_is_chosen_and_a_broken_one_changes_nothing() {
    let mut game = Machine::new().run(default());
    for (file, text) in [("good.map", map("Dropped")), ("bad.map", "?".into())] {
        let path_buf = game.machine.write(game.machine.0.path().join(file), text);
        game.send(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
        game.finish_disk_work();
        assert_eq!(game.round().map().name(), "Dropped");
    }
    assert!(game.notices()[0].contains("bad.map:1:1"));
}

#[test]
fn frames_go_on_while_a_modes_map_is_read_and_no_round_shows_on_the_wrong_one() {
    let mut game = Machine::new().run(default());
    let (release, blocked) = std::sync::mpsc::channel::<()>();
    game.get::<disk::Disk>().run(move || blocked.recv(), |_, _| {});
    for mode in [Mode::Watch, Mode::TwoPlayer] {
        game.settings().mode = mode;
        game.trigger(Action::ApplySetup);
        game.wait(FRAME * 3);
        assert_eq!((game.round().map().name(), game.round().snakes().len()), ("Garden", 1));
    }
    drop(release);
    game.until(|game| game.round().map().name() != "Garden");
    assert_eq!((game.round().map().name(), game.round().snakes().len()), ("Courtyard", 2));
}

#[test]
fn a_remembered_map_that_is_gone_is_named_and_another_stands_in() {
    let machine = Machine::new();
    machine.write(machine.folders().settings(), "single.map = \"gone\"");
    let game = machine.run(default());
    assert!(game.round().map().name() == "Garden" && game.notices()[0].contains("gone"));
}

#[test]
fn a_map_with_one_cell_is_a_round_that_is_already_over() {
    let machine = Machine::new();
    machine.write(machine.folders().maps().join("dot.map"), "edges = solid\n.");
    let mut game = machine.run(Launch {
        mode: Some(Mode::TwoPlayer),
        map: Some("dot".into()),
        start: true,
        ..default()
    });
    game.press([Enter, KeyR, Digit1, KeyN]);
    assert_eq!((game.phase(), game.round().steps()), (Phase::Over, 0));
}
