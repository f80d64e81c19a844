//! What the window adds to the twists, and the games that it starts with.

use std::fs;

use bevy::input::keyboard::KeyCode::*;

use super::panel::Window;
use super::*;
use crate::ai::PlayerKind;
use crate::app::play::RoundInfo;
use crate::app::records::SplitsToBeat;
use crate::app::settings::Occupant::{Computer, Human};
use crate::app::view::DrawnMap;
use crate::app::viewer::{PlayFromHere, Seek, WatchFinishedRound};
use crate::games;
use crate::map::Tile;
use crate::rules::{Event, Rules, TwistKind};

fn twisted(twists: &[&str], food: usize) -> Launch {
    let twists = twists.iter().map(|twist| twist.parse().unwrap()).collect();
    let rules = RuleChoices { twists, food: Some(food), length: Some(2), ..default() };
    Launch { map: Some("40x40".into()), rules, start: true, ..default() }
}

/// The milliseconds until the next step.
fn time_to_step(game: &mut Game) -> u128 {
    let (step, began) = (game.round().steps(), game.get::<Time<Real>>().elapsed());
    game.until(|game| game.round().steps() > step);
    (game.get::<Time<Real>>().elapsed() - began).as_millis()
}

fn played(game: &mut Game) -> (Option<&'static str>, String, usize) {
    let chosen = game.settings().game().map(|chosen| chosen.id);
    (chosen, game.round().map().name().into(), game.round().snakes().len())
}

#[test]
fn a_new_player_duels_and_classic_is_one_click_away_in_every_mode() {
    let mut window = Window::new();
    for (mode, first, (map, seats, clock)) in [
        ("Two-player", "duel", ("Classic", 2, Some(2308))),
        ("Versus AI", "duel", ("Classic", 2, Some(2308))),
        ("Single", "classic", ("Garden", 1, Some(2308))),
        ("Watch AI", "classic", ("10x10", 1, None)),
    ] {
        window.click(mode);
        assert_eq!(played(window.game()).0, Some(first));
        window.click("Royale");
        assert_eq!(played(window.game()), (Some("royale"), "Colosseum".into(), 8));
        window.click("Classic");
        assert_eq!(played(window.game()), (Some("classic"), map.into(), seats));
        let round = window.game().round();
        assert_eq!(round.rules(), Rules { clock, ..Rules::usual(round.map(), seats) });
        if window.game().screen() == Screen::Lobby {
            window.click("Back");
        }
    }
}

#[test]
fn the_cards_stay_under_the_pointer_while_games_are_tried() {
    let mut window = Window::new();
    let first = window.rect_of("Cycles");
    for title in ["Royale", "Sprint", "Duel", "Classic"] {
        window.click(title);
        assert_eq!(window.rect_of("Cycles"), first, "{title}");
    }
}

#[test]
fn stored_settings_keep_their_rules_and_a_new_file_keeps_duel() {
    for text in [include_str!("../../../tests/fixtures/settings-1.toml"), "theme = \"light\""] {
        for mode in [Mode::TwoPlayer, Mode::Versus] {
            let machine = Machine::new();
            machine.write(machine.folders().settings(), text);
            let game = machine.run(Launch { mode: Some(mode), ..default() });
            assert!(game.round().rules().twists.is_empty());
        }
    }
    let mut game = Machine::new().run(default());
    game.settings().mode = Mode::Versus;
    let machine = game.quit();
    assert!(fs::read_to_string(machine.folders().settings()).unwrap().contains("lives=3"));
    assert_eq!(played(&mut machine.run(default())), (Some("duel"), "Courtyard".into(), 2));
}

#[test]
fn options_apply_on_top_of_a_game_and_win_over_stored_twists() {
    let game = games::Game::named("cycles").cloned();
    let launch = Launch { game, computers: vec![PlayerKind::Rival], ..twisted(&["lives=2"], 1) };
    let game = Machine::new().run(launch);
    assert_eq!(game.get::<RoundInfo>().seats, [Human, Computer(PlayerKind::Rival)]);
    assert_eq!(game.round().rules().describe(2), "solid contact, trails, lives=2");

    let game = Machine::new().run(Launch { mode: Some(Mode::Versus), ..twisted(&["trails"], 1) });
    assert_eq!(game.round().rules().describe(2), "solid contact, trails, lives=3");
}

#[test]
fn sprint_offers_three_goals_and_the_list_of_twists_refuses_a_senseless_set() {
    let mut window = Window::new();
    let twists = |window: &mut Window| window.game().round().rules().describe(1);
    window.click("Sprint");
    window.click("100");
    assert!(twists(&mut window).ends_with("food, goal=100"));
    assert_eq!(played(window.game()).0, Some("sprint"));
    for click in ["1 on", "Goal", "Trails", "Bonus"] {
        window.click(click);
    }
    assert_eq!(twists(&mut window), "trails");
    assert!(window.says("Bonus needs apples, and trails has none"));
}

#[test]
fn the_game_waits_after_a_lone_humans_flip_and_drops_the_old_heads_turns() {
    let mut game = Machine::new().run(twisted(&["flip"], 1600));
    game.press([ArrowDown, ArrowLeft]);
    game.until(|game| game.round().steps() == 1);
    assert!(game.round().events().contains(&Event::Flipped { seat: Seat::FIRST }));
    assert!((600..700).contains(&time_to_step(&mut game)));
    assert_eq!(game.snake(0).last_move(), Direction::Up);
}

#[test]
fn speed_up_shortens_the_windows_steps() {
    let mut game =
        Machine::new().run(Launch { map: Some("200x4".into()), ..twisted(&["speed-up"], 800) });
    game.steps(40);
    assert!((640..=660).contains(&(0..10).map(|_| time_to_step(&mut game)).sum::<u128>()));
}

#[test]
fn a_human_who_waits_for_a_life_can_choose_the_way_but_not_with_a_late_key() {
    let mut game = Machine::new().run(twisted(&["lives"], 1));
    for key in [None, Some(ArrowUp)] {
        game.until(|game| !game.snake(0).is_alive());
        let usual = game.round().comeback(Seat::FIRST).unwrap().start.heading;
        game.press([if usual == Direction::Down { ArrowLeft } else { ArrowDown }]);
        game.steps(5);
        key.into_iter().for_each(|key| game.press([key]));
        game.until(|game| game.snake(0).is_alive());
        assert_eq!(game.steps(1), [key.map_or(usual, |_| Direction::Up)]);
    }
}

#[test]
fn a_sprint_is_compared_with_the_best_run_even_once_it_has_become_that() {
    let mut game = Machine::new().run(twisted(&["goal=10"], 800));
    game.finish_round();
    let first = game.round().splits(Seat::FIRST).to_vec();
    assert_eq!((first.len(), &**game.get::<SplitsToBeat>()), (5, &vec![]));
    let mut game = game.quit().run(twisted(&["goal=10"], 800));
    game.finish_disk_work();
    assert_eq!(**game.get::<SplitsToBeat>(), first);
}

#[test]
fn the_board_shows_the_walls_of_the_step_that_a_replay_is_at_and_play_goes_on_from_there() {
    let drawn =
        |game: &Game| game.get::<DrawnMap>().tiles.iter().filter(|it| *it.1 == Tile::Wall).count();
    let mut game = Machine::new().run(twisted(&["walls", "lives=2", "dark"], 500));
    game.finish_round();
    assert!(drawn(&game) > 0 && drawn(&game) == game.round().added_walls().len());
    let death = game.round().snake(Seat::FIRST).death().unwrap().step;
    game.trigger(WatchFinishedRound);
    game.finish_disk_work();
    for step in (0..death).rev() {
        game.trigger(Seek(step));
        assert_eq!(drawn(&game), game.round().added_walls().len());
    }
    while game.snake(0).is_alive() {
        let next = game.round().steps() + 1;
        game.trigger(Seek(next));
    }
    game.trigger(PlayFromHere);
    game.press([Enter]);
    game.until(|game| game.snake(0).is_alive());
    assert!(game.screen() == Screen::Play && game.round().has_playing_human());
}

#[test]
fn the_panel_and_the_board_can_show_every_twist_at_once() {
    let all = TwistKind::ALL.map(TwistKind::name).into_iter().filter(|&name| name != "trails");
    let launch = Launch {
        mode: Some(Mode::Watch),
        computers: vec![PlayerKind::Greedy; 8],
        map: Some("wormhole".into()),
        ..twisted(&Vec::from_iter(all), 4)
    };
    let mut window = Window::sized(Machine::new().run(launch), [800.0, 500.0]);
    while window.game().phase() != Phase::Over {
        window.game().steps(3);
        window.settle();
    }
    assert!(
        window.game().round().steps() > 40 && window.says("Score over time") | window.says("wins")
    );
}
