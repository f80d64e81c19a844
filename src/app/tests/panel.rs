//! The panel, the dialogs and the editor, clicked through egui_kittest.

use std::fs;

use bevy::input::keyboard::KeyCode::*;
use bevy_egui::egui::{self, accesskit::Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::ai::PlayerKind;
use crate::app::play::RoundInfo;
use crate::app::settings::Occupant::{Computer, Human};
use crate::app::state::Question;

pub struct Window(pub Harness<'static, Game>);

impl Window {
    pub fn sized(game: Game, size: [f32; 2]) -> Self {
        let frame = |ui: &mut egui::Ui, game: &mut Game| {
            game.frame(Duration::ZERO);
            ui::draw(ui, game.app.world_mut());
        };
        let mut window = Self(Harness::builder().with_size(size).build_ui_state(frame, game));
        window.settle();
        window
    }

    /// A new player's window, just past the welcome screen.
    pub fn new() -> Self {
        let mut window = Self::sized(Machine::new().run(default()), [1280.0, 720.0]);
        window.click("Play");
        window
    }

    pub fn settle(&mut self) {
        self.game().finish_disk_work();
        self.0.run_steps(8);
    }

    pub fn game(&mut self) -> &mut Game {
        self.0.state_mut()
    }

    /// The last widget whose text begins so, which is the one on top.
    fn widget(&self, text: &str) -> Option<egui_kittest::Node<'_>> {
        let text = text.to_owned();
        let named = move |label: String| {
            label == text || label.starts_with(&format!("{text} ")) || label == format!("⏺ {text}")
        };
        let widgets = self.0.query_all_by(move |node| {
            !matches!(node.role(), Role::Label | Role::TextRun)
                && node.label().into_iter().chain(node.value()).any(&named)
        });
        widgets.last()
    }

    #[track_caller]
    pub fn place_of(&self, text: &str) -> egui::Rect {
        self.widget(text).unwrap_or_else(|| panic!("nothing says {text}")).rect()
    }

    pub fn has_focus(&self, text: &str) -> bool {
        let focus = self.0.state().get::<ui::focus::Focus>().widget();
        focus.zip(self.widget(text)).is_some_and(|(focus, it)| focus.contains(it.rect().center()))
    }

    /// The widgets that the direction keys cannot get to.
    pub fn out_of_reach(&self) -> Vec<egui::Rect> {
        ui::focus::out_of_reach(self.context())
    }

    pub fn context(&self) -> &egui::Context {
        &self.0.ctx
    }

    /// Presses keys. In the real window, bevy_egui passes on those that end a text field too.
    pub fn press<const N: usize>(&mut self, keys: [KeyCode; N]) {
        let is_typing = self.game().get::<crate::app::controls::Typing>().0;
        self.game().press(keys);
        for (code, key) in [(Enter, egui::Key::Enter), (Escape, egui::Key::Escape)] {
            if is_typing && keys.contains(&code) {
                self.0.key_press(key);
            }
        }
        self.settle();
    }

    /// Types letters, which reach both the game and egui.
    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            let key = crate::app::settings::Key::try_from(letter.to_string()).unwrap();
            self.game().press([key.0]);
            self.0.event(egui::Event::Text(letter.into()));
            self.settle();
        }
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.widget(text).unwrap_or_else(|| panic!("nothing says {text}")).scroll_to_me();
        self.0.run_steps(4);
        self.widget(text).unwrap().click();
        self.0.step();
        self.settle();
    }

    pub fn click_first(&mut self, text: &str) {
        self.0.get_all_by_label(text).next().unwrap().click();
        self.0.step();
        self.settle();
    }

    pub fn rect_of(&self, text: &str) -> egui::Rect {
        self.0.get_by_label(text).rect()
    }

    pub fn says(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// Where each label is.
    pub fn texts(&self) -> Vec<egui::Rect> {
        self.0.query_all_by_role(Role::Label).map(|label| label.rect()).collect()
    }

    pub fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.0.hover_at(from.into());
        self.0.drag_at(from.into());
        self.0.hover_at(to.into());
        self.0.drop_at(to.into());
        self.settle();
    }

    #[track_caller]
    pub fn until(&mut self, done: fn(&Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < TIMEOUT, "it never happened");
            self.settle();
        }
    }

    pub fn into_game(self) -> Game {
        self.0.into_state()
    }
}

#[test]
fn the_buttons_start_pause_restart_help_and_quit() {
    let mut window = Window::new();
    for (button, phase) in [
        ("Start", Phase::Countdown),
        ("Pause", Phase::Paused),
        ("Continue", Phase::Countdown),
        ("Help", Phase::Paused),
    ] {
        window.click(button);
        assert_eq!(window.game().phase(), phase, "{button}");
    }
    assert!(window.says("W A S D"));
    window.click("Close");
    window.click("Restart");
    assert_eq!(window.game().phase(), Phase::Ready);
    window.0.get_by_label_contains("Quit").click();
    window.0.step();
    assert!(window.game().app.should_exit().is_some());
}

#[test]
fn ai_opponents_applies_at_once_between_rounds_and_offers_a_restart_within_one() {
    let mut window = Window::new();
    window.click("AI opponents");
    window.click("Hard");
    assert_eq!(window.game().get::<RoundInfo>().seats, [Human, Computer(PlayerKind::Rival)]);
    window.click("Start");
    window.click("AI opponents");
    assert_eq!(window.game().dialog(), Dialog::Ask(Question::ApplySetup));
    window.click("Later");
    assert_eq!(window.game().get::<RoundInfo>().seats.len(), 2);
    window.click("Restart to apply");
    assert_eq!(window.game().get::<RoundInfo>().seats, [Human]);
    window.click("AI opponents");
    assert_eq!(window.game().get::<RoundInfo>().seats, [Human, Computer(PlayerKind::Rival)]);
}

#[test]
fn seats_and_rules_are_chosen_in_the_folds() {
    let mut window = Window::sized(Machine::new().run(default()), [1280.0, 1000.0]);
    window.click("Play");
    for text in ["Seats", "Empty", "Zigzag", "Rules", "Solid", "Endless"] {
        window.click(text);
    }
    let rules = window.game().round().rules();
    assert_eq!((rules.contact, rules.clock), (crate::rules::Contact::Solid, None));
    assert_eq!(window.game().get::<RoundInfo>().seats, [Human, Computer(PlayerKind::Zigzag)]);
}

#[test]
fn each_mode_remembers_its_map_and_a_broken_map_is_listed_with_its_error() {
    let mut window = Window::new();
    let machine = window.game().machine.clone();
    machine.write(machine.folders().maps().join("bad.map"), "..\n.?");
    window.click("Garden");
    window.until(|window| window.says("Line 2, column 2") && window.says("Pond"));
    for (text, map) in [
        ("pond", "Pond"),
        ("Done", "Pond"),
        ("Versus AI", "Courtyard"),
        ("Back", "Courtyard"),
        ("Single", "Pond"),
    ] {
        window.click(text);
        assert_eq!(window.game().round().map().name(), map);
    }
}

#[test]
fn the_result_says_why_and_leads_to_the_replay() {
    let mut game = super::records::food_everywhere(&Machine::new());
    game.finish_round();
    let mut window = Window::sized(game, [800.0, 500.0]);
    assert!(window.says("Player 1 hit the edge.") && window.says("No. 1 in the top ten"));
    window.click("Watch replay");
    assert!(window.game().screen() == Screen::Replay && window.says("Play from here"));
    assert!(window.says("Speed: 8 steps a second"), "a human's replay has the speed slider too");
}

#[test]
fn saving_a_replay_can_be_tried_again() {
    let machine = Machine::new();
    let obstacle = machine.write(machine.folders().replays(), "a file where the folder should be");
    let launch =
        Launch { mode: Some(Mode::Watch), map: Some("4x4".into()), start: true, ..default() };
    let mut game = machine.run(launch);
    game.finish_round();
    let mut window = Window::sized(game, [1280.0, 720.0]);
    window.click("Save replay");
    assert!(window.says("Could not save"));
    fs::remove_file(obstacle).unwrap();
    window.click("Save replay");
    assert!(
        window.says("All replays")
            && crate::store::ReplayFolder::new(&machine.folders()).list()[0].kept
    );
}

#[test]
fn a_map_without_food_is_no_win() {
    let machine = Machine::new();
    machine.write(machine.folders().map("maze.map"), "edges = solid\n>....\n#.#.#");
    let game = machine.run(Launch { map: Some("maze".into()), start: true, ..default() });
    let window = Window::sized(game, [1280.0, 720.0]);
    assert!(window.says("No room for food") && !window.says("cleared"));
}

#[test]
fn the_main_buttons_stay_in_the_smallest_window_with_eight_snakes() {
    let game = Machine::new().run(Launch {
        computers: vec![PlayerKind::Greedy; 7],
        start: true,
        ..default()
    });
    let mut window = Window::sized(game, [800.0, 500.0]);
    assert!(window.says("Duel") && !window.says("Single"), "the choices hide in play");
    window.0.hover_at(egui::pos2(20.0, 20.0));
    window.settle();
    let rects = ["Pause", "AI opponents", "Single", "Scores", "Quit"]
        .map(|text| window.0.get_by_label_contains(text).rect());
    assert!(
        rects.windows(2).all(|pair| pair[0].bottom() <= pair[1].top())
            && rects[4].bottom() <= 500.0,
        "{rects:?}"
    );
}

#[test]
fn shrinking_the_window_to_nothing_leaves_the_round_intact() {
    let mut window = Window::sized(started(Mode::Versus), [1280.0, 720.0]);
    window.game().steps(3);
    window.game().press([Space]);
    let snakes = window.game().round().snakes().to_vec();
    for dialog in [
        Dialog::None,
        Dialog::Help,
        Dialog::Settings,
        Dialog::Maps,
        Dialog::Twists,
        Dialog::Scores,
        Dialog::Replays,
    ] {
        window.game().app.world_mut().resource_mut::<NextState<Dialog>>().set(dialog);
        for side in [300.0, 40.0, 1.0, 900.0] {
            window.0.set_size(egui::vec2(side, side));
            window.settle();
        }
    }
    assert_eq!(window.game().round().snakes(), snakes);
}
