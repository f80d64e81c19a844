//! Looking after maps in the list, clicked through egui_kittest.

use std::fs;

use bevy::input::keyboard::KeyCode::*;
use bevy_egui::egui::{self, Key, Modifiers, OutputCommand};
use egui_kittest::kittest::{NodeT, Queryable};

use super::panel::Window;
use super::*;
use crate::app::actions::Action;
use crate::app::maps::{ChooseMap, ChosenMap, MapChanges};
use crate::map::{MAX_FILE_BYTES, Map};
use crate::store::{HighScore, ScoreKey, Scores};

const YARD: &str = "; my notes\r\nname = Yard\r\n\r\n>.......\r\n........\r\n........\r\n";
const SMALLEST: [f32; 2] = [800.0, 500.0];

/// A player whose Single and Versus are both on their own map, spelt in two ways.
fn with_yard() -> Machine {
    let machine = Machine::new();
    machine.write(machine.folders().map("yard.map"), YARD);
    machine.write(machine.folders().settings(), "single.map = 'yard'\nversus.map = 'YARD'");
    machine
}

impl Window {
    fn listing(machine: &Machine, launch: Launch) -> Self {
        let mut window = Self::sized(machine.run(launch), SMALLEST);
        window.click("Play");
        window.game().trigger(Action::Open(Dialog::Maps));
        window.until(|window| window.says("20x16"));
        window
    }

    fn map_name(&mut self) -> String {
        self.settle();
        self.game().round().map().name().into()
    }

    /// The maps of Single and Versus.
    fn mode_maps(&mut self) -> [String; 2] {
        let mut settings = self.game().settings().clone();
        [Mode::Single, Mode::Versus].map(|mode| {
            settings.mode = mode;
            settings.setup().map.clone()
        })
    }

    fn own_file(&mut self, name: &str) -> Option<String> {
        fs::read_to_string(self.game().machine.folders().map(name)).ok()
    }

    fn is_enabled(&self, button: &str) -> bool {
        !self.0.get_by_label(button).accesskit_node().is_disabled()
    }

    /// Sends the events within one frame, as bevy_egui does.
    fn input(&mut self, events: impl IntoIterator<Item = egui::Event>) {
        self.0.input_mut().events.extend(events);
        self.0.step();
    }

    fn type_and_press(&mut self, text: &str, key: Key) {
        self.input([egui::Event::Text(text.into())]);
        self.0.key_press(key);
        self.0.step();
        self.settle();
    }

    fn paste(&mut self, text: &str) {
        let key = |pressed| egui::Event::Key {
            key: Key::V,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        };
        self.input([key(true), egui::Event::Text(text.into()), key(false)]);
        self.settle();
    }
}

#[test]
fn typing_replaces_the_name_enter_confirms_and_every_mode_follows() {
    let mut window = Window::listing(&with_yard(), default());
    window.click("Rename");
    window.type_and_press("Lost", Key::Escape);
    assert_eq!((window.map_name(), window.game().dialog()), ("Yard".into(), Dialog::Maps));

    window.click("Rename");
    window.type_and_press("Big Field", Key::Enter);
    assert_eq!(window.map_name(), "Big Field");
    assert_eq!(window.mode_maps(), ["big-field"; 2]);
    assert_eq!(window.own_file("big-field.map"), Some(YARD.replace("Yard", "Big Field")));
    assert_eq!((window.own_file("yard.map"), window.game().notices()), (None, &[][..]));

    window.click("Rename");
    window.type_and_press("Classic", Key::Enter);
    assert!(window.says("That name is taken, so it is Classic 2."));
}

#[test]
fn the_name_field_stays_while_the_focus_is_elsewhere_and_goes_with_its_map() {
    let mut window = Window::listing(&with_yard(), default());
    let has_field = |it: &Window| it.0.query_by_role(egui::accesskit::Role::TextInput).is_some();
    window.click("Rename");
    window.0.ctx.memory_mut(|memory| memory.stop_text_input());
    window.settle();
    assert!(has_field(&window));
    window.game().trigger(ChooseMap("pond".into()));
    window.settle();
    assert!(!has_field(&window));
    assert_eq!(window.own_file("yard.map").as_deref(), Some(YARD));
}

#[test]
fn leaving_the_list_by_done_keeps_a_name_that_was_typed() {
    let mut window = Window::listing(&with_yard(), default());
    window.click("Rename");
    window.input([egui::Event::Text("Field".into())]);
    window.click("Done");
    assert_eq!((window.map_name(), window.game().dialog()), ("Field".into(), Dialog::None));
}

#[test]
fn a_delete_moves_the_modes_to_their_usual_maps_and_undo_moves_them_back() {
    let mut window = Window::listing(&with_yard(), default());
    assert!(!window.is_enabled("Undo delete"));
    window.click("Delete");
    assert_eq!((window.map_name(), window.own_file("yard.map")), ("Garden".into(), None));
    assert_eq!(window.mode_maps(), ["garden", "classic"]);
    assert!(window.says("Deleted Yard."));

    window.click("Undo delete");
    assert_eq!(window.map_name(), "Yard");
    assert_eq!(window.mode_maps(), ["yard"; 2]);
    assert_eq!(window.own_file("yard.map").as_deref(), Some(YARD));
    assert!(!window.is_enabled("Undo delete") && window.game().notices().is_empty());
}

#[test]
fn undo_leaves_a_map_that_was_chosen_since_and_one_that_took_the_name() {
    let mut window = Window::listing(&with_yard(), default());
    window.click("Delete");
    window.paste("name = Yard\n....\n....");
    window.click("Undo delete");
    assert_eq!(window.mode_maps(), ["yard", "yard-2"]);
    assert_eq!(window.game().round().map().floor(), 8);
    assert_eq!(window.own_file("yard-2.map").as_deref(), Some(YARD));
}

#[test]
fn a_delete_can_be_undone_at_the_next_start() {
    let machine = with_yard();
    let mut window = Window::listing(&machine, default());
    window.click("Delete");
    drop(window);
    let mut window = Window::listing(&machine, default());
    assert!(window.says("Deleted Yard.") && window.game().notices().is_empty());
    window.click("Undo delete");
    assert_eq!(window.own_file("yard.map").as_deref(), Some(YARD));
}

#[test]
fn a_paused_round_keeps_its_map_when_that_is_deleted() {
    let mut window = Window::sized(with_yard().run(Launch { start: true, ..default() }), SMALLEST);
    window.game().press([Space]);
    window.game().trigger(Action::Open(Dialog::Maps));
    window.settle();
    window.click("Delete");
    assert_eq!((window.map_name(), window.game().phase()), ("Yard".into(), Phase::Paused));
    assert_eq!(window.game().get::<ChosenMap>().map().name(), "Garden");
}

#[test]
fn a_broken_file_can_be_selected_and_deleted_and_its_error_goes_with_it() {
    let machine = with_yard();
    machine.write(machine.folders().map("yard.map"), "..\n.?");
    machine.write(machine.folders().map("bad.map"), "..\n...");
    let mut window = Window::listing(&machine, default());
    assert_eq!(window.game().notices().len(), 1);
    window.click("Delete");
    window.settle();
    assert_eq!((window.own_file("yard.map"), window.game().notices()), (None, &[][..]));

    window.until(|window| window.says("this row's width"));
    window.click("bad");
    let buttons = ["Edit", "Rename", "Duplicate", "Copy as text", "Delete"];
    assert_eq!(buttons.map(|it| window.is_enabled(it)), [false, false, false, false, true]);
    window.click("Delete");
    assert_eq!((window.own_file("bad.map"), window.map_name()), (None, "Garden".into()));
}

#[test]
fn a_double_click_on_delete_deletes_one_map() {
    let machine = with_yard();
    machine.write(machine.folders().map("bad.map"), "..\n...");
    let mut window = Window::listing(&machine, default());
    window.until(|window| window.says("this row's width"));
    window.click("bad");
    let (pos, now) = (window.rect_of("Delete").center(), window.0.ctx.time());
    let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
    for click in [1.0, 1.1] {
        for pressed in [true, false] {
            window.0.input_mut().time = Some(now + click);
            let press = egui::Event::PointerButton { pos, button, pressed, modifiers };
            window.input([egui::Event::PointerMoved(pos), press]);
        }
        window.game().finish_disk_work();
        window.game().finish_disk_work();
    }
    assert_eq!(["bad.map", "yard.map"].map(|it| window.own_file(it).is_some()), [false, true]);
}

#[test]
fn a_built_in_map_is_duplicated_but_neither_renamed_nor_deleted() {
    let mut window = Window::listing(&Machine::new(), default());
    let places = |window: &Window| ["Delete", "Open folder"].map(|it| window.rect_of(it));
    let before = places(&window);
    assert!(!window.is_enabled("Rename") && !window.is_enabled("Delete"));
    window.click("Duplicate");
    assert_eq!(window.map_name(), "Garden 2");
    assert!(window.own_file("garden-2.map").is_some());
    assert!(window.is_enabled("Rename") && window.is_enabled("Delete"));
    assert_eq!(places(&window), before);
}

#[test]
fn a_copied_map_is_pasted_by_another_player() {
    let mut sender = Window::listing(&with_yard(), default());
    sender.input([egui::Event::Copy]);
    let [OutputCommand::CopyText(text)] = &sender.0.output().platform_output.commands[..] else {
        panic!("nothing was copied")
    };
    let mut window = Window::listing(&Machine::new(), default());
    window.paste(&format!("Ann: mine!\n```\n{text}```").replace('\n', "\r\n"));
    assert_eq!(window.map_name(), "Yard");
    assert_eq!(**window.game().round().map(), Map::parse(YARD).unwrap());
    assert_eq!(window.own_file("yard.map").as_ref(), Some(text));
}

#[test]
fn a_paste_that_is_no_map_says_why_and_adds_nothing() {
    let machine = Machine::new();
    let mut window = Window::listing(&machine, default());
    window.click("Paste a map");
    assert!(window.says("no text on the clipboard"));
    for (text, cause) in [
        ("see you at eight", "is not a map"),
        ("....\n..?.", "line 2, column 3"),
        (&".".repeat(MAX_FILE_BYTES + 1), "at most 1 MiB"),
    ] {
        window.paste(text);
        assert!(matches!(window.game().notices(), [notice] if notice.contains(cause)), "{cause}");
    }
    assert_eq!(fs::read_dir(machine.folders().maps()).unwrap().count(), 0);
    window.paste(YARD);
    assert!(window.says("Added Yard.") && window.game().notices().is_empty());
}

#[test]
fn a_paste_into_the_name_field_adds_no_map() {
    let mut window = Window::listing(&with_yard(), default());
    window.click("Rename");
    window.paste("....\n....");
    assert_eq!(window.game().get::<MapChanges>().outcome, None);
    assert_eq!(window.map_name(), "Yard");
}

#[test]
fn a_map_from_elsewhere_is_added_in_one_click() {
    let machine = Machine::new();
    let file = machine.write(machine.0.path().join("download.map"), YARD);
    let map = Some(file.to_str().unwrap().into());
    let mut window = Window::listing(&machine, Launch { map, ..default() });
    assert!(!window.is_enabled("Delete"));
    window.click("Add to list");
    assert_eq!(window.own_file("yard.map").as_deref(), Some(YARD));
    assert!(window.game().settings().setup().map == "yard" && file.exists());
}

#[test]
fn the_best_score_says_whether_it_was_made_under_the_current_rules() {
    let machine = with_yard();
    let (map, settings) = (Map::parse(YARD).unwrap(), Settings::default());
    for (step_ms, score) in [(settings.step_ms, 7), (settings.step_ms, 9), (50, 41), (60, 12)] {
        let rules = settings.setup().rules(&map, 1, step_ms);
        let key = ScoreKey::new(&map, rules, step_ms, &["human".into()]);
        let (name, date) = ("Ann".into(), crate::clock::today());
        let score = HighScore { name, score, steps: None, splits: Vec::new(), date, replay: None };
        Scores::add(&machine.folders(), &key, score).unwrap();
    }
    let mut window = Window::listing(&machine, default());
    window.until(|window| window.says("yours"));
    assert!(window.says("Best, these rules: 9") && !window.says("other rules"));
    window.game().settings().step_ms = 200;
    window.settle();
    assert!(window.says("Best, other rules: 41") && !window.says("these rules"));
    machine.write(machine.folders().map("yard.map"), YARD.replace('>', "#"));
    window.until(|window| window.says("yours") && !window.says("Best"));
}
