//! When steps are played, and that they are the rules' own.

use bevy::input::keyboard::KeyCode::*;

use super::*;
use crate::ai::PlayerKind;
use crate::app::play::{Interpolation, SetPace, Speed};
use crate::app::settings::Pace;
use crate::app::waking::KeepAwake;
use crate::rules::{self, Ending, SeededFood};

/// The round that the plain step gives, with the first seat turning by `script` if it is human.
fn plain(like: &Round, kinds: &[PlayerKind], script: Option<fn(u64) -> Direction>) -> rules::Round {
    let (mut food, humans) = (SeededFood::new(1), usize::from(script.is_some()));
    let mut round =
        rules::Round::new(like.map().clone(), like.rules(), humans + kinds.len(), &mut food)
            .unwrap();
    let mut players: Vec<_> = Seat::all()
        .skip(humans)
        .zip(kinds)
        .map(|(seat, kind)| (seat, kind.create(1, seat)))
        .collect();
    while round.steps() < like.steps() {
        let mut directions =
            [script.map_or(Direction::Up, |script| script(round.steps())); Seat::MAX];
        for (seat, player) in players.iter_mut().filter(|(seat, _)| round.living().contains(*seat))
        {
            directions[seat.index()] = player.steer(&round, *seat);
        }
        round.step(&directions, &mut food);
    }
    round
}

fn pace(game: &mut Game) -> Pace {
    game.app.world_mut().run_system_cached(|speed: Speed| speed.pace()).unwrap()
}

#[track_caller]
fn assert_same(app: &Round, plain: &rules::Round) {
    assert_eq!(
        (app.snakes(), app.food(), app.outcome()),
        (plain.snakes(), plain.food(), plain.outcome())
    );
}

#[test]
fn the_battery_saver_shows_a_whole_step_in_each_frame_and_loses_no_time() {
    let mut game = Machine::new().run(Launch {
        mode: Some(Mode::Watch),
        step_ms: Some(130),
        start: true,
        ..default()
    });
    game.settings().battery_saver = true;
    game.steps(2);
    let (first, began) = (game.round().steps(), game.get::<Time<Real>>().elapsed());
    for (step, late_ms) in (first + 1..first + 40).zip([2, 9, 3, 25].into_iter().cycle()) {
        let sleep = game.app.world_mut().resource_mut::<KeepAwake>().take_next_step().unwrap();
        game.frame(sleep + Duration::from_millis(late_ms));
        assert_eq!((game.round().steps(), game.get::<Interpolation>().fraction()), (step, 1.0));
    }
    let spent = (game.get::<Time<Real>>().elapsed() - began).as_millis();
    assert!(spent.abs_diff(39 * 130) <= 10, "{spent} ms");
}

#[test]
fn the_app_plays_the_plain_round_at_any_frame_rate() {
    let stairs = |step: u64| if step % 8 < 5 { Direction::Right } else { Direction::Down };
    let computers = vec![PlayerKind::Greedy, PlayerKind::Regular];
    for frame_ms in [7, 16, 33, 61] {
        let launch = Launch {
            computers: computers.clone(),
            map: Some("classic".into()),
            step_ms: Some(70),
            rules: RuleChoices { seconds: Some(7), ..Default::default() },
            start: true,
            ..default()
        };
        let mut game = Machine::new().run(launch);
        while game.phase() != Phase::Over {
            game.press([if stairs(game.round().steps()) == Direction::Right {
                ArrowRight
            } else {
                ArrowDown
            }]);
            game.frame(Duration::from_millis(frame_ms));
        }
        assert!(game.round().steps() == 100 && game.snake(1).score() > 0);
        assert_same(game.round(), &plain(game.round(), &computers, Some(stairs)));
    }
}

#[test]
fn flat_out_and_thinking_on_other_threads_change_nothing() {
    for map in ["12x12", "100x100"] {
        let computers = vec![PlayerKind::Pathfinder, PlayerKind::Rival];
        let launch = Launch {
            mode: Some(Mode::Watch),
            computers: computers.clone(),
            map: Some(map.into()),
            rules: RuleChoices { seconds: Some(20), ..Default::default() },
            start: true,
            ..default()
        };
        let mut game = Machine::new().run(launch);
        game.trigger(SetPace(Pace::FLAT_OUT));
        game.finish_round();
        assert_same(game.round(), &plain(game.round(), &computers, None));
    }
}

#[test]
fn a_stall_plays_no_burst_of_steps() {
    let mut game = started(Mode::Single);
    game.steps(2);
    game.frame(Duration::from_millis(500));
    assert_eq!(game.round().steps(), 3);
}

#[test]
fn a_fatal_step_waits_a_moment_for_a_lone_humans_key() {
    for (late_ms, lives) in [(130 + 50, true), (130 + 120, false)] {
        let mut game = started(Mode::Single);
        game.until(|game| game.round().is_fatal(Seat::FIRST, Direction::Right));
        game.wait(Duration::from_millis(late_ms));
        game.press([ArrowUp]);
        game.wait(Duration::from_millis(50));
        assert_eq!(game.snake(0).is_alive(), lives, "a key after {late_ms} ms");
    }
}

#[test]
fn the_clock_is_300_seconds_and_a_pause_stops_it() {
    let mut game = started(Mode::Single);
    assert_eq!(game.round().rules().clock, Some(2308));
    game.steps(2);
    game.press([Space]);
    game.wait(Duration::from_secs(1));
    assert_eq!((game.phase(), game.round().steps()), (Phase::Paused, 2));
}

#[test]
fn the_step_key_plays_one_step_of_a_computer() {
    let mut game = started(Mode::Watch);
    game.press([Space]);
    let before = game.round().steps();
    game.press([KeyN]);
    game.wait(Duration::from_millis(300));
    assert_eq!((game.phase(), game.round().steps()), (Phase::Paused, before + 1));
}

#[test]
fn a_player_who_is_out_can_skip_to_the_result() {
    let computers = vec![PlayerKind::Cautious, PlayerKind::Cautious];
    let launch = Launch {
        computers,
        game: crate::games::Game::named("classic").cloned(),
        map: Some("30x30".into()),
        rules: RuleChoices { contact: Some(rules::Contact::Pass), ..Default::default() },
        start: true,
        ..default()
    };
    let mut game = Machine::new().run(launch);
    game.until(|game| !game.snake(0).is_alive());
    game.press([Enter]);
    assert_eq!(pace(&mut game), Pace::FLAT_OUT);
    game.finish_round();
    assert_ne!(game.round().outcome().unwrap().ending, Ending::Quit);
    game.press([Enter]);
    assert_eq!(pace(&mut game), Pace(130));
}

#[test]
fn only_the_speed_of_a_round_of_computers_is_remembered() {
    let mut game = started(Mode::Watch);
    game.trigger(SetPace(Pace(500)));
    game.press([KeyR]);
    assert_eq!((pace(&mut game), game.settings().watch_step_ms), (Pace(500), Pace(500)));

    let mut game = started(Mode::Single);
    game.press([Digit1]);
    game.trigger(SetPace(Pace(500)));
    assert_eq!((pace(&mut game), game.settings().watch_step_ms), (Pace(500), Pace(32)));
    game.press([Digit1]);
    assert_eq!(pace(&mut game), Pace(130));
}
