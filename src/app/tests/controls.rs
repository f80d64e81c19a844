//! No key press is lost, and none kills by reversal.

use bevy::input::gamepad::{
    GamepadAxisChangedEvent, GamepadButtonChangedEvent, GamepadConnection, GamepadConnectionEvent,
    GamepadEvent,
};
use bevy::input::keyboard::KeyCode::*;

use super::*;
use crate::app::controls::{KeyLabels, Rebinding, Typing};
use crate::app::settings::{Bindings, Control, Key};
use crate::grid::Direction::{Down, Left, Right, Up};

/// A lone snake that has uncoiled, heading right.
fn moving() -> Game {
    let mut game = started(Mode::Single);
    game.steps(6);
    game
}

#[test]
fn two_turns_within_a_step_are_played_in_order() {
    let mut game = moving();
    game.press([ArrowUp, ArrowLeft]);
    assert_eq!(game.steps(3), [Up, Left, Left]);
    assert!(game.snake(0).is_alive());
}

#[test]
fn three_turns_queue_and_repeats_and_reversals_take_no_place() {
    let mut game = moving();
    game.key(ArrowDown, ButtonState::Pressed, LogicalKey::ArrowDown, true);
    game.press([
        ArrowLeft, ArrowRight, ArrowUp, ArrowUp, ArrowDown, ArrowRight, ArrowDown, ArrowLeft,
    ]);
    assert_eq!(game.steps(4), [Up, Right, Down, Down]);
}

#[test]
fn keys_in_a_pause_do_not_steer_but_those_in_the_countdown_do() {
    let mut game = moving();
    game.press([Escape, ArrowUp, KeyP]);
    assert_eq!(game.phase(), Phase::Countdown);
    game.press([ArrowDown]);
    game.wait(Duration::from_millis(600));
    assert_eq!(game.round().steps(), 6);
    assert_eq!(game.steps(2), [Down, Down]);
}

#[test]
fn the_same_physical_keys_steer_on_any_layout_and_help_learns_their_labels() {
    let mut game = moving();
    game.key(KeyW, ButtonState::Pressed, LogicalKey::Character("Z".into()), false);
    game.key(KeyA, ButtonState::Pressed, LogicalKey::Character("q".into()), false);
    assert_eq!(game.steps(2), [Up, Left]);
    assert_eq!(game.get::<KeyLabels>().steering(game.get::<Settings>(), HumanId(1)), "Z Q S D");
}

#[test]
fn each_of_four_humans_has_keys_of_their_own() {
    let mut game = Machine::new().run(Launch { map: Some("40x40".into()), ..default() });
    game.settings().setup_mut().seats = vec![crate::app::settings::Occupant::Human; 4];
    game.wait(FRAME);
    game.press([Enter, ArrowUp, KeyS, KeyJ, Numpad6]);
    game.steps(1);
    assert_eq!([0, 1, 2, 3].map(|seat| game.snake(seat).heading()), [Up, Down, Left, Right]);
}

#[test]
fn typing_a_name_is_not_playing() {
    let mut game = moving();
    game.app.insert_resource(Typing(true));
    game.press([KeyW, KeyQ, Space]);
    assert_eq!((game.steps(1), game.dialog()), (vec![Right], Dialog::None));
}

#[test]
fn rebinding_to_a_taken_key_swaps_the_two_and_says_so() {
    let mut game = moving();
    game.app.insert_resource(Rebinding { replacing: Some(Key(ArrowUp)), clash: None });
    game.press([KeyR]);
    assert_eq!(game.get::<Rebinding>().clash, Some(Control::Restart));
    assert_eq!(game.settings().keys.keys(Control::Restart), [Key(ArrowUp)]);
    game.press([KeyR]);
    assert_eq!(game.steps(1), [Up]);
}

#[test]
fn losing_the_focus_pauses_a_human_but_not_a_computer() {
    for (mode, phase) in [(Mode::Single, Phase::Paused), (Mode::Watch, Phase::Running)] {
        let mut game = started(mode);
        for focused in [true, false] {
            game.send(WindowFocused { window: Entity::PLACEHOLDER, focused });
        }
        assert_eq!(game.phase(), phase);
    }
}

pub fn push(game: &mut Game, pad: Entity, button: GamepadButton) {
    for (state, value) in [(ButtonState::Pressed, 1.0), (ButtonState::Released, 0.0)] {
        game.send(GamepadEvent::Button(GamepadButtonChangedEvent::new(pad, button, state, value)));
    }
}

#[test]
fn a_gamepad_is_enough_to_start_steer_pause_and_play_again() {
    let mut game = Machine::new().run(default());
    let pad = game.app.world_mut().spawn_empty().id();
    push(&mut game, pad, GamepadButton::South);
    push(&mut game, pad, GamepadButton::DPadUp);
    assert_eq!(game.steps(2), [Up, Up]);
    for tilt in [-0.3, -0.9, -0.7, -1.0] {
        game.send(GamepadEvent::Axis(GamepadAxisChangedEvent::new(
            pad,
            GamepadAxis::LeftStickX,
            tilt,
        )));
    }
    assert_eq!(game.steps(2), [Left, Left]);
    push(&mut game, pad, GamepadButton::Start);
    assert_eq!(game.phase(), Phase::Paused);
    push(&mut game, pad, GamepadButton::Start);
    game.finish_round();
    push(&mut game, pad, GamepadButton::South);
    assert_eq!((game.phase(), game.round().steps()), (Phase::Ready, 0));
}

#[test]
fn a_second_gamepad_steers_the_second_snake_and_unplugging_pauses() {
    let mut game =
        Machine::new().run(Launch { mode: Some(Mode::TwoPlayer), start: true, ..default() });
    let pads = [(); 2].map(|()| game.app.world_mut().spawn_empty().id());
    push(&mut game, pads[0], GamepadButton::DPadUp);
    push(&mut game, pads[1], GamepadButton::DPadDown);
    game.steps(1);
    assert_eq!([0, 1].map(|seat| game.snake(seat).heading()), [Up, Down]);
    game.send(GamepadEvent::Connection(GamepadConnectionEvent::new(
        pads[0],
        GamepadConnection::Disconnected,
    )));
    assert_eq!(game.phase(), Phase::Paused);
}

#[test]
fn a_gamepad_does_nothing_while_another_program_has_the_focus() {
    let mut game = moving();
    let (pad, window) = (game.app.world_mut().spawn_empty().id(), Entity::PLACEHOLDER);
    for focused in [true, false] {
        game.send(WindowFocused { window, focused });
    }
    push(&mut game, pad, GamepadButton::Select);
    // An idle window hears of this press only as it gets the focus back.
    game.app.world_mut().write_message(WindowFocused { window, focused: true });
    push(&mut game, pad, GamepadButton::Start);
    assert_eq!((game.phase(), game.round().steps()), (Phase::Paused, 6));
    push(&mut game, pad, GamepadButton::Start);
    assert_eq!(game.phase(), Phase::Countdown);
}

#[test]
fn escape_and_ctrl_go_by_meaning_wherever_the_layout_has_put_them() {
    let mut game = moving();
    game.key(Escape, ButtonState::Pressed, LogicalKey::CapsLock, false);
    game.frame(Duration::ZERO);
    assert_eq!(game.phase(), Phase::Running);
    game.key(CapsLock, ButtonState::Pressed, LogicalKey::Escape, false);
    game.frame(Duration::ZERO);
    assert_eq!(game.phase(), Phase::Paused);

    let mut game = moving();
    game.key(CapsLock, ButtonState::Pressed, LogicalKey::Control, false);
    game.press([KeyQ]);
    assert!(game.has_quit);
}

#[test]
fn keys_that_are_left_over_from_a_rebinding_steer_their_usual_way() {
    let usual = Bindings::default();
    let vim = [(Left, KeyH), (Down, KeyJ), (Up, KeyK), (Right, KeyL)];
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    for order in orders.filter(|order| (0..4).all(|index| order.contains(&index))) {
        for human in [HumanId(0), HumanId(1)] {
            let mut keys = usual.clone();
            for (way, code) in order.map(|index| vim[index]) {
                keys.rebind(keys.keys(Control::Steer(human, way))[0], Key(code));
            }
            for (way, code) in vim {
                assert_eq!(keys.keys(Control::Steer(human, way)), [Key(code)]);
                let left_over = usual.keys(Control::Steer(human, way));
                assert_eq!(keys.keys(Control::Steer(HumanId(2), way)), left_over, "{order:?}");
            }
        }
    }
}

#[test]
fn steering_takes_the_snake_back_from_the_autopilot() {
    let mut game = moving();
    game.press([Digit1]);
    game.steps(2);
    assert!(!game.round().has_playing_human());
    game.press([KeyW]);
    assert_eq!((game.round().has_playing_human(), game.phase()), (true, Phase::Countdown));
}
