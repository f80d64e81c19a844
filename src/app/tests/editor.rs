//! The editor's ways out, and its files.

use std::fs;

use bevy::input::keyboard::KeyCode::*;

use super::panel::Window;
use super::*;
use crate::app::editor::Editor;
use crate::app::state::{AfterSave, Question};
use crate::map::Tile;
use crate::store::tests::once_unlocked;

const LEVEL: &str = "; my notes\nname = Big Yard\n\n........\n........\n........\n........\n";
/// Two places on the board, in any map's editor.
const HERE: [f32; 2] = [500.0, 300.0];
const THERE: [f32; 2] = [700.0, 400.0];

impl Window {
    fn with_new_map() -> Self {
        let mut window = Self::new();
        window.click("Garden");
        window.click("New map");
        window
    }

    /// Opens the player's only map, which is the first in the list.
    fn editing(file: &str, text: &str) -> Self {
        let mut window = Self::new();
        let machine = window.game().machine.clone();
        machine.write(machine.folders().map(file), text);
        window.click("Garden");
        window.until(|window| window.says("yours") || window.says(", column "));
        window.click(crate::map::Format::split(file).0);
        window.click_first("Edit");
        window
    }

    fn dab(&mut self, at: [f32; 2]) {
        self.drag(at, at);
    }

    fn walls(&mut self) -> usize {
        let tiles = &self.game().get::<Editor>().draft.sketch().tiles;
        tiles.iter().filter(|(_, tile)| **tile == Tile::Wall).count()
    }

    fn rename(&mut self, name: &str) {
        self.game().app.world_mut().resource_mut::<Editor>().draft.set_name(name);
    }

    /// The name and the text of each file in the maps folder.
    fn files(&mut self) -> Vec<(String, String)> {
        self.settle();
        files(&self.game().machine)
    }
}

fn files(machine: &Machine) -> Vec<(String, String)> {
    let entries = fs::read_dir(machine.folders().maps()).unwrap().flatten();
    let read = |file: fs::DirEntry| {
        (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())
    };
    let mut files: Vec<_> = entries.map(read).collect();
    files.sort();
    files
}

fn names(files: &[(String, String)]) -> Vec<&str> {
    files.iter().map(|(name, _)| name.as_str()).collect()
}

#[test]
fn it_paints_undoes_tries_and_saves_and_asks_before_anything_is_lost() {
    let mut window = Window::with_new_map();
    let machine = window.game().machine.clone();
    let file = machine.write(machine.folders().map("my-map.map"), "....");
    window.click("Line");
    window.drag([500.0, 200.0], [700.0, 200.0]);
    let line = window.walls();
    assert!(line >= 5);
    for (text, walls) in [
        ("Undo", 0),
        ("Redo", line),
        ("Try it", line),
        ("Back to the editor", line),
        ("Close", line),
        ("Keep editing", line),
    ] {
        window.click(text);
        assert_eq!(window.walls(), walls, "{text}");
    }
    window.click("Save Ctrl+S");
    assert_eq!(
        (window.game().dialog(), fs::read_to_string(&file).unwrap()),
        (Dialog::Ask(Question::ReplaceMap(AfterSave::Stay)), "....".into())
    );
    window.click("Replace");
    window.click("Close");
    assert_eq!(fs::read_to_string(&file).unwrap().matches('#').count(), line);
    assert_eq!(
        (window.game().round().map().name().to_owned(), window.files().len()),
        ("My map".into(), 1)
    );
}

#[test]
fn enter_saves_on_the_way_out_and_only_a_click_drops_changes() {
    for (way_out, saves) in [(Escape, true), (KeyQ, true), (Escape, false), (KeyQ, false)] {
        let mut window = Window::editing("level1.map", LEVEL);
        window.dab(HERE);
        window.game().press([way_out]);
        window.settle();
        if saves {
            window.game().press([Enter]);
        } else {
            window.click("Drop changes");
        }
        let [(name, text)] = &window.files()[..] else { panic!("not one file") };
        assert_eq!((&**name, text.contains('#')), ("level1.map", saves));
        assert!(
            text.starts_with("; my notes\n")
                && !window.game().app.world().contains_resource::<Editor>()
        );
        assert_eq!(window.game().has_quit, way_out == KeyQ);
    }
}

#[test]
fn an_edit_by_hand_is_asked_about_and_enter_keeps_both() {
    let mut window = Window::editing("level1.map", LEVEL);
    let (machine, by_hand) = (window.game().machine.clone(), format!("{LEVEL}; by hand\n"));
    machine.write(machine.folders().map("level1.map"), &by_hand);
    window.dab(HERE);
    window.click("Save Ctrl+S");
    assert!(window.says("level1.map was changed outside the editor"));
    window.game().press([Enter]);
    let files = window.files();
    assert_eq!((names(&files), &files[1].1), (vec!["big-yard-2.map", "level1.map"], &by_hand));
}

#[test]
fn a_new_name_renames_the_map_in_every_mode_and_a_copy_makes_two() {
    let mut window = Window::with_new_map();
    window.click("Save Ctrl+S");
    window.game().settings().mode = Mode::Versus;
    window.rename("Classic");
    window.click("Save Ctrl+S");
    assert_eq!(names(&window.files()), ["classic-2.map"]);
    window.click("Save a copy");
    assert_eq!(window.files().len(), 2);
    window.click("Close");
    window.click("Single");
    assert_eq!(window.game().round().map().name(), "Classic 2");
    assert_eq!(window.game().settings().setup().map, "classic-2");
    assert_eq!(window.game().notices(), [""; 0]);
}

#[test]
fn an_unfinished_map_is_saved_and_opened_again_but_not_chosen() {
    let mut window = Window::with_new_map();
    window.click("Portal entrance");
    window.dab(THERE);
    assert!(window.says("Place a Portal exit for portal A"));
    window.click("Save Ctrl+S");
    assert_eq!(window.game().settings().setup().map, "garden");
    let [(name, text)] = &window.files()[..] else { panic!("not one file") };
    assert!(Window::editing(name, text).says("Not ready: the Portal entrance in the red ring"));
}

#[test]
fn errors_name_the_tools_that_mend_them_and_no_letters_of_a_file() {
    for (grid, advice) in [
        ("..B.\n....", "Place a Portal exit for portal B, or give it exactly two entrances."),
        ("..c.\n....", "Place a Portal entrance for portal C."),
        ("####\n####", "Draw some Floor."),
    ] {
        let window = Window::editing("mine.map", grid);
        assert!(window.says(advice) && !window.says("`"), "{advice}");
    }
}

#[test]
fn a_map_without_food_and_a_trap_are_named() {
    assert!(Window::editing("a.map", "edges = solid\n>....\n#.#.#").says("no food can grow"));
    assert!(Window::editing("a.map", "edges = solid\n>.A#a.\n..##..").says("A trap"));
}

#[test]
fn unsaved_work_is_kept_as_a_map_and_offered_at_the_next_start() {
    for (answer, expected) in [(Enter, "level1.map"), (Escape, "level1.map unsaved-1-big-yard.map")]
    {
        let mut window = Window::editing("level1.map", LEVEL);
        window.dab(HERE);
        window.click("Portal entrance");
        window.dab(THERE);
        let drawn = window.game().get::<Editor>().draft.sketch().clone();
        let machine = window.into_game().quit();
        assert!(files(&machine)[1].1.contains('A'), "half a portal is kept too");

        let mut game = once_unlocked(|| {
            let mut game = machine.run(default());
            (0..2).for_each(|_| game.finish_disk_work());
            (game.dialog() == Dialog::Ask(Question::ResumeDrawing)).then_some(game)
        });
        game.press([answer]);
        if answer == Enter {
            assert_eq!(
                (game.screen(), game.get::<Editor>().draft.sketch()),
                (Screen::Editor, &drawn)
            );
            game.press([Escape, Enter]);
        }
        let mut game = game.quit().run(default());
        (0..2).for_each(|_| game.finish_disk_work());
        assert_eq!((game.dialog(), &*names(&files(&machine)).join(" ")), (Dialog::None, expected));
    }
}
