//! Whole evenings with only the keyboard's messages, and with only a pad's.

use bevy::input::keyboard::KeyCode::*;

use super::controls::push;
use super::panel::Window;
use super::*;
use crate::app::matches::Match;
use crate::app::records::HighScores;
use crate::app::settings::FirstTo;

/// One device, and how it does each thing.
pub enum Hands {
    Keyboard,
    Pad(Entity),
}

#[derive(Clone, Copy)]
pub enum Press {
    Way(Direction),
    Next,
    Pick,
    Back,
}

impl Hands {
    pub fn pad(window: &mut Window) -> Self {
        Self::Pad(window.game().app.world_mut().spawn_empty().id())
    }

    pub fn press(&self, window: &mut Window, press: Press) {
        let (key, button) = match press {
            Press::Way(Direction::Up) => (ArrowUp, GamepadButton::DPadUp),
            Press::Way(Direction::Right) => (ArrowRight, GamepadButton::DPadRight),
            Press::Way(Direction::Down) => (ArrowDown, GamepadButton::DPadDown),
            Press::Way(Direction::Left) => (ArrowLeft, GamepadButton::DPadLeft),
            Press::Next => (Tab, GamepadButton::North),
            Press::Pick => (Enter, GamepadButton::South),
            Press::Back => (Escape, GamepadButton::East),
        };
        match *self {
            Self::Keyboard => window.press([key]),
            Self::Pad(pad) => push(window.game(), pad, button),
        }
        window.settle();
    }

    /// Moves the focus on until it is on the last widget whose text begins so, and presses that.
    #[track_caller]
    pub fn pick(&self, window: &mut Window, text: &str) {
        self.go_to(window, text);
        self.press(window, Press::Pick);
    }

    #[track_caller]
    pub fn go_to(&self, window: &mut Window, text: &str) {
        for _ in 0..120 {
            if window.has_focus(text) {
                return;
            }
            self.press(window, Press::Next);
        }
        panic!("the focus never came to {text}");
    }

    /// Replaces the text of the field that the focus is on.
    fn write(&self, window: &mut Window, text: &str) {
        self.press(window, Press::Pick);
        if let Self::Keyboard = self {
            window.type_text(text);
            return self.press(window, Press::Pick);
        }
        text.chars().for_each(|letter| self.pick(window, &letter.to_string()));
        self.pick(window, "Done");
    }
}

/// Plays the round to its end with no steering, and lets the keys rest.
fn lose_round(window: &mut Window) {
    window.game().finish_round();
    window.settle();
    window.game().wait(Duration::from_secs(1));
    window.settle();
}

fn evening(hands: fn(&mut Window) -> Hands) {
    let window = &mut Window::sized(Machine::new().run_with_no_options(), [1280.0, 720.0]);
    let hands = hands(window);
    hands.press(window, Press::Way(Direction::Down));
    assert!(window.has_focus("Classic"));
    hands.pick(window, "Versus AI");
    assert_eq!(window.game().screen(), Screen::Lobby);

    hands.go_to(window, "Player 1");
    hands.write(window, "Mary");
    for choice in ["Green", "Cycles", "3", "Hard"] {
        hands.pick(window, choice);
    }
    hands.pick(window, "Start");
    assert_eq!((window.game().screen(), window.game().phase()), (Screen::Play, Phase::Countdown));
    assert_eq!(window.game().settings().setup().first_to, FirstTo::Three);

    lose_round(window);
    while window.game().get::<Match>().champion().is_none() {
        assert!(window.says("Mary has won") && window.says("Next round"));
        hands.press(window, Press::Pick);
        assert_eq!(window.game().phase(), Phase::Countdown);
        lose_round(window);
    }
    assert!(window.says("is the champion!") && window.says("Rematch"));

    hands.pick(window, "Watch replay");
    assert_eq!(window.game().screen(), Screen::Replay);
    hands.press(window, Press::Way(Direction::Right));
    assert_eq!((window.game().phase(), window.game().round().steps() > 0), (Phase::Paused, true));
    hands.press(window, Press::Back);
    assert_eq!(window.game().screen(), Screen::Play);
    assert_eq!(window.game().get::<Match>().rounds_played(), 0);

    // A single round asks for a name.
    hands.pick(window, "1");
    hands.pick(window, "Start");
    lose_round(window);
    if let Hands::Keyboard = hands {
        window.type_text("Quinn");
        hands.press(window, Press::Pick);
    } else {
        hands.go_to(window, "Mary");
        hands.write(window, "Quinn");
    }
    window.settle();
    let scores = window.game().get::<HighScores>().tables().iter().flat_map(|table| table.scores());
    let names: Vec<_> = scores.map(|score| score.name.clone()).collect();
    assert!(names.contains(&"Quinn".into()) && names.contains(&"Mary".into()), "{names:?}");
    assert_eq!((window.game().phase(), window.game().has_quit), (Phase::Over, false));
}

#[test]
fn a_match_a_name_and_a_replay_with_the_keyboard_alone() {
    evening(|_| Hands::Keyboard);
}

#[test]
fn a_match_a_name_and_a_replay_with_a_gamepad_alone() {
    evening(Hands::pad);
}
