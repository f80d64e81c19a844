//! The focus, name entry, and screens that keep out of the way.

use bevy::input::keyboard::KeyCode::*;
use bevy_egui::egui;

use super::journeys::{Hands, Press};
use super::panel::Window;
use super::records::food_everywhere;
use super::*;
use crate::ai::PlayerKind;
use crate::app::editor::EditMap;
use crate::app::maps::MapLibrary;
use crate::app::records::FinishedRound;
use crate::app::view::{BoardArea, Fit};

/// The least room that the layout has, a tall window, and a wide one.
pub const SIZES: [[f32; 2]; 3] = [[800.0, 500.0], [800.0, 1085.0], [1460.0, 822.0]];

fn finished(size: [f32; 2]) -> Window {
    let mut game = food_everywhere(&Machine::new());
    game.finish_round();
    Window::sized(game, size)
}

impl Window {
    fn board(&mut self) -> egui::Rect {
        let (size, scale) = (self.game().round().map().size(), self.context().pixels_per_point());
        let fit = Fit::new(size, self.game().get::<BoardArea>().0);
        let cells = egui::vec2(size.width() as f32, size.height() as f32);
        egui::Rect::from_min_size(fit.top_left.to_array().into(), cells * fit.cell) / scale
    }

    fn name(&mut self) -> String {
        self.game().get::<FinishedRound>().placings[0].name.clone()
    }

    fn let_the_keys_rest(&mut self) {
        self.game().wait(Duration::from_millis(600));
    }
}

#[test]
fn the_direction_keys_reach_every_widget_of_every_screen() {
    for size in SIZES {
        let mut window = finished(size);
        let check = |window: &mut Window, what: &str| {
            assert_eq!(window.out_of_reach(), [], "{what} at {size:?}");
        };
        check(&mut window, "the result");
        for dialog in ["Scores", "Replays", "Settings", "Help", "Map", "Twists"] {
            window.click(match dialog {
                "Map" => "12x12",
                "Twists" => "None",
                other => other,
            });
            check(&mut window, dialog);
            window.press([Escape]);
        }
        let tour = [
            "Watch replay",
            "Close",
            "Players…",
            "Back",
            "Home",
            "AI race",
            "Back",
            "World map",
            "Daily challenge",
            "Your levels",
            "Draw a level",
        ];
        for button in tour {
            window.click(button);
            check(&mut window, button);
        }
    }
}

#[test]
fn typing_replaces_the_name_and_fires_no_shortcut_but_mashed_keys_type_nothing() {
    let mut window = finished([1280.0, 720.0]);
    for _ in 0..8 {
        window.type_text("wdrs");
        window.game().wait(Duration::from_millis(200));
    }
    assert_eq!(window.name(), "Player 1");
    window.let_the_keys_rest();
    window.type_text("maryq");
    assert_eq!(window.name(), "maryq");
    let game = window.game();
    assert_eq!((game.phase(), game.has_quit, game.settings().muted), (Phase::Over, false, false));
    window.press([Enter]);
    assert_eq!(window.game().phase(), Phase::Over, "the first Enter ends the name");
    window.press([Enter]);
    assert_eq!(window.game().phase(), Phase::Ready);
}

#[test]
fn with_the_name_left_alone_one_enter_plays_again() {
    let mut window = finished([1280.0, 720.0]);
    window.press([Enter]);
    assert_eq!(window.game().phase(), Phase::Ready);
    window.press([KeyS]);
    assert_eq!(window.game().phase(), Phase::Running);
}

#[test]
fn the_result_hides_no_cell_and_can_be_put_aside() {
    for size in SIZES {
        let mut window = finished(size);
        let card = window.context().memory(|memory| memory.area_rect("result")).unwrap();
        let board = window.board();
        assert!(!card.intersects(board), "{card:?} and {board:?}");
        window.click("Show the board");
        assert!(!window.says("Play again") && window.board().width() >= board.width());
        window.press([Escape]);
        assert!(window.says("Play again"));
    }
}

#[test]
fn a_tall_window_gives_the_board_its_width() {
    let mut window = Window::sized(started(Mode::Single), [800.0, 1085.0]);
    assert!(window.board().width() > 650.0 && window.says("AI opponents"));
}

#[test]
fn controls_keep_their_places_whatever_is_chosen() {
    for size in [[1280.0, 1100.0], [800.0, 1085.0]] {
        let mut window = Window::sized(Machine::new().run(default()), size);
        window.click("Play");
        let places = |window: &Window| {
            let top = window.place_of("Single").top();
            let fixed = ["AI opponents", "Restart", "Home"].map(|it| window.place_of(it).top());
            (fixed, ["Hard", "Endless", "Seats"].map(|it| window.place_of(it).top() - top))
        };
        let first = places(&window);
        for choice in ["AI opponents", "Royale", "Sprint", "Watch AI", "Duel", "Start"] {
            window.click(choice);
            assert_eq!(places(&window), first, "{choice}");
        }
    }
}

#[test]
fn escape_closes_an_open_list_and_does_nothing_else() {
    let mut window = Window::sized(started(Mode::Single), [1280.0, 1100.0]);
    window.press([Space]);
    window.click("Normal (130");
    assert!(window.says("Frantic"));
    window.press([Escape]);
    assert_eq!((window.says("Frantic"), window.game().phase()), (false, Phase::Paused));
}

#[test]
fn a_pad_works_lists_sliders_numbers_and_dialogs() {
    let window = &mut Window::new();
    let hands = Hands::pad(window);
    for choice in ["Normal (130", "Quick"] {
        hands.pick(window, choice);
    }
    assert!(window.has_focus("Quick (95") && !window.says("Frantic"));
    hands.go_to(window, "Computers");
    hands.press(window, Press::Way(Direction::Right));
    hands.press(window, Press::Way(Direction::Right));
    for choice in ["Rules", "300"] {
        hands.pick(window, choice);
    }
    hands.press(window, Press::Way(Direction::Down));
    hands.press(window, Press::Back);
    let settings = window.game().settings().clone();
    let chosen = (settings.step_ms, settings.setup().seats.len(), settings.clock_seconds());
    assert_eq!(chosen, (95, 3, 299));

    for choice in ["Settings", "W"] {
        hands.pick(window, choice);
    }
    hands.press(window, Press::Back);
    assert!(window.says("Pick a key"), "a pad backs out of waiting for a key");
    hands.press(window, Press::Back);
    assert!(window.has_focus("Settings"));
    hands.press(window, Press::Back);
    hands.press(window, Press::Way(Direction::Up));
    assert_eq!(window.game().phase(), Phase::Countdown);
}

#[test]
fn a_pad_goes_down_the_whole_map_list_and_renames_a_copy() {
    let window = &mut Window::sized(Machine::new().run(default()), SIZES[0]);
    let hands = Hands::pad(window);
    hands.press(window, Press::Pick);
    hands.pick(window, "Garden");
    let entries = window.game().get::<MapLibrary>().entries.clone();
    for entry in entries.iter().skip_while(|entry| entry.id != "garden").skip(1) {
        hands.press(window, Press::Way(Direction::Down));
        assert!(window.has_focus(&entry.id), "{}", entry.id);
    }
    for choice in ["Duplicate", "Rename", "Z", "Done"] {
        hands.pick(window, choice);
    }
    window.game().until(|game| game.machine.folders().map("z.map").is_file());
}

#[test]
fn a_question_s_other_answer_is_in_reach_of_the_keys() {
    let mut window = Window::new();
    window.game().trigger(EditMap::blank());
    window.settle();
    window.drag([600.0, 300.0], [700.0, 300.0]);
    for key in [Escape, ArrowDown, Enter] {
        window.press([key]);
    }
    assert_eq!(window.game().screen(), Screen::Play);
    assert_eq!(std::fs::read_dir(window.game().machine.folders().maps()).unwrap().count(), 0);
}

#[test]
fn in_play_the_steering_keys_only_steer_and_tab_pauses() {
    let mut window = Window::new();
    let hands = Hands::Keyboard;
    hands.go_to(&mut window, "Start");
    window.press([Enter]);
    window.press([ArrowDown]);
    assert_eq!(window.game().steps(1), [Direction::Down]);
    window.press([Tab]);
    assert!(window.game().phase() == Phase::Paused && window.has_focus("Continue"));
    window.press([ArrowRight]);
    window.press([Space]);
    assert_eq!((window.game().phase(), window.game().round().steps()), (Phase::Countdown, 1));
}

#[test]
fn a_friend_who_steers_on_into_a_pause_does_not_move_the_focus_to_restart() {
    let mut window = Window::sized(started(Mode::TwoPlayer), SIZES[2]);
    window.game().steps(3);
    let played = window.game().round().steps();
    for key in [Space, KeyD, Enter] {
        window.press([key]);
    }
    assert_eq!((window.game().phase(), window.game().round().steps()), (Phase::Countdown, played));
    window.press([Space]);
    window.let_the_keys_rest();
    window.press([KeyD]);
    assert!(window.has_focus("Restart"));
}

#[test]
fn whoever_is_out_is_told_so_and_why() {
    let (game, computers) =
        (crate::games::Game::named("classic").cloned(), vec![PlayerKind::Cautious; 2]);
    let launch = Launch { game, computers, map: Some("30x30".into()), start: true, ..default() };
    let mut game = Machine::new().run(launch);
    game.until(|game| !game.snake(0).is_alive());
    let window = Window::sized(game, [800.0, 500.0]);
    assert!(window.says("Player 1 is out") && window.says("hit the edge") && window.says("Skip"));
}

#[test]
fn enter_presses_what_has_the_ring_on_a_screen_with_nothing_to_start() {
    let mut window = Window::sized(Machine::new().run_with_no_options(), SIZES[0]);
    Hands::Keyboard.pick(&mut window, "Your levels");
    assert!(window.says("No packs yet"));
    window.press([Enter]);
    assert_eq!(window.game().screen(), Screen::Welcome);
}

#[test]
fn mute_shows_on_the_board_and_in_the_menus() {
    let mut window = Window::new();
    assert!(!window.says("Muted"));
    window.press([KeyM]);
    assert!(window.says("Muted"));
    window.click("Home");
    assert!(window.says("Muted"));
}
