//! Starting, restarting, quitting and handing over.

use bevy::input::keyboard::KeyCode::*;

use super::*;
use crate::app::editor::EditMap;
use crate::app::play::{Computer, Human};
use crate::app::state::Question;

#[test]
fn a_lone_human_starts_on_a_direction_key_and_two_get_a_countdown() {
    let mut game = Machine::new().run(default());
    assert_eq!(game.screen(), Screen::Welcome);
    game.press([Enter]);
    game.wait(Duration::from_secs(1));
    assert_eq!(
        (game.screen(), game.phase(), game.round().map().name()),
        (Screen::Play, Phase::Ready, "Garden")
    );
    game.press([KeyS]);
    assert_eq!((game.phase(), game.steps(1)), (Phase::Running, vec![Direction::Down]));

    let mut game = Machine::new().run(Launch { mode: Some(Mode::TwoPlayer), ..default() });
    game.press([Enter]);
    game.frame(Duration::from_secs(5));
    assert_eq!(game.phase(), Phase::Countdown, "a stall must not swallow it");
}

#[test]
fn restart_asks_first_then_resets_the_round_and_keeps_the_choices() {
    let mut game = started(Mode::Versus);
    game.steps(3);
    game.press([KeyR]);
    assert_eq!((game.phase(), game.dialog()), (Phase::Paused, Dialog::Ask(Question::Restart)));
    game.press([Escape]);
    assert_eq!((game.dialog(), game.round().steps()), (Dialog::None, 3));
    game.press([Space, KeyR, Enter]);
    assert_eq!(
        (game.round().steps(), game.round().snakes().len(), game.round().map().name()),
        (0, 2, "40x40")
    );
}

#[test]
fn q_asks_a_human_and_ctrl_q_never_does() {
    let mut game = started(Mode::Single);
    game.press([KeyQ]);
    assert_eq!((game.dialog(), game.app.should_exit()), (Dialog::Ask(Question::Quit), None));

    let mut game = started(Mode::Single);
    game.key(ControlLeft, ButtonState::Pressed, LogicalKey::Control, false);
    game.press([KeyQ]);
    assert_eq!(game.app.should_exit(), Some(AppExit::Success));

    let mut game = started(Mode::Watch);
    game.press([KeyQ]);
    assert_eq!(game.app.should_exit(), Some(AppExit::Success));
}

#[test]
fn the_autopilot_swaps_the_controller_and_gives_it_back_after_a_countdown() {
    let controllers = |game: &mut Game| {
        let world = game.app.world_mut();
        (
            world.query::<&Human>().iter(world).count(),
            world.query::<&Computer>().iter(world).count(),
        )
    };
    let mut game = started(Mode::Single);
    game.press([Digit1]);
    assert_eq!(controllers(&mut game), (0, 1));
    game.until(|game| game.snake(0).score() > 0);
    game.press([Digit1]);
    assert_eq!((controllers(&mut game), game.phase()), ((1, 0), Phase::Countdown));
}

#[test]
fn one_key_has_one_effect_though_it_changes_the_screen_or_closes_a_dialog() {
    let mut game = started(Mode::Single);
    game.press([F1]);
    game.press([Escape]);
    assert_eq!((game.dialog(), game.phase()), (Dialog::None, Phase::Paused));
    game.trigger(EditMap::blank());
    game.press([Enter]);
    assert_eq!(game.screen(), Screen::Editor);
    game.press([Enter]);
    assert_eq!((game.screen(), game.phase()), (Screen::Play, Phase::Ready));
}
