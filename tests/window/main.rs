//! The real binary in a real window, under Xvfb with whatever Vulkan driver is installed.

#![cfg(all(feature = "window", target_os = "linux"))]

mod desktop;
mod endings;
mod screenshot;
mod size;
mod soak;
mod starting;

use std::fs;

use desktop::Desktop;
use screenshot::{Area, CARD, FLOOR, FOOD, GREEN, ORANGE};
use serde_json::Value;

#[test]
fn two_players_click_start_and_steer_and_the_round_is_drawn_and_recorded() {
    let desktop = Desktop::new();
    let mut game = desktop.open(&["--record", "round.json", "--seed", "1"]);
    let play = game.find("the Play button shows", |screen| screen.lit_buttons().last().copied());
    desktop.click(play.point(0.5, 0.5));
    game.see("the garden is drawn", |it| it.on_board(FLOOR) > 100_000 && it.on_board(FOOD) > 300);
    let [start, single, ..] = desktop.screenshot().lit_buttons()[..] else {
        panic!("Start and Single are not both lit")
    };
    // Two-player is the next button to the right, and leads to the lobby.
    desktop.click(single.point(1.5, 0.5));
    game.see("the lobby shows", |it| it.board().is_none() && it.count(ORANGE, Area::SCREEN) > 1000);
    // Classic comes after Start, Back, two people's cards and two free places.
    desktop.xdotool(&format!("key {} Return Escape Escape", ["Tab"; 13].join(" ")));
    // That game has both its snakes start on the left.
    let near_start = game.find("the classic map is drawn", |it| {
        it.board().map(|board| board.left_part(0.1)).filter(|&left| it.count(ORANGE, left) > 0)
    });
    desktop.click(start.point(0.5, 0.5));
    // Both pairs of turns wait for the countdown, so none of this depends on timing.
    desktop.xdotool("sleep 0.5 key Down Left w d");
    game.see("the snakes have moved off", |screen| screen.count(ORANGE, near_start) == 0);
    game.quit();

    let replay: Value =
        serde_json::from_slice(&fs::read(desktop.file("round.json")).unwrap()).unwrap();
    let moves = [0, 1].map(|seat| replay["seats"][seat]["moves"].as_str().unwrap());
    assert!(moves[0].starts_with("DLL") && moves[1].starts_with("URR"), "{moves:?}");
    assert!(replay["map"].as_str().unwrap().contains("Classic"));
    assert!(
        desktop.coil().args(["replay", "round.json", "--check"]).output().unwrap().status.success()
    );
}

#[test]
fn a_round_is_steered_drawn_and_recorded_under_wayland() {
    let desktop = Desktop::with_wayland();
    let mut game = desktop.open(&["--mode", "single", "--map", "20x16", "--record", "round.json"]);
    game.see("the welcome screen shows", |screen| !screen.lit_buttons().is_empty());
    desktop.xdotool("key Return");
    game.see("the board is drawn", |it| it.on_board(GREEN) > 300 && it.on_board(FOOD) > 300);
    desktop.xdotool("key Down Left");
    game.see("the snake has hit the edge", |screen| screen.count(CARD, Area::SCREEN) > 20_000);
    game.quit();

    let replay: Value =
        serde_json::from_slice(&fs::read(desktop.file("round.json")).unwrap()).unwrap();
    let moves = replay["seats"][0]["moves"].as_str().unwrap();
    assert!(moves.starts_with('D') && moves.ends_with('L'), "{moves}");
}

#[test]
fn a_level_is_played_from_its_card_and_its_stars_are_stored() {
    let desktop = Desktop::new();
    let level = "map = '20x16'\nrules.twists = ['trails', 'goal=4']";
    fs::write(desktop.file("lane.toml"), level).unwrap();
    let mut game = desktop.open(&["--level", "lane.toml"]);
    game.see("the board is drawn", |it| it.on_board(FLOOR) > 100_000);
    desktop.xdotool("key Return Up");
    let stored =
        || fs::read_to_string(desktop.file(".local/share/coil/progress.json")).unwrap_or_default();
    game.see("three stars are stored", |_| stored().contains("\"stars\": 3"));
    game.quit();
}

#[test]
fn each_racer_is_drawn_on_a_board_of_its_own() {
    let desktop = Desktop::new();
    let mut game = desktop.open(&["--race", "--ai", "solver", "--ai", "zigzag", "--map", "6x6"]);
    let both =
        game.find("two boards are drawn", |it| it.board().filter(|_| it.on_board(FOOD) > 300));
    let left = both.left_part(0.5);
    game.see("each has an apple, and one of the snakes", |it| {
        let halves =
            |colour| (it.count(colour, left), it.count(colour, both) - it.count(colour, left));
        matches!([FOOD, GREEN, ORANGE].map(halves), [(300.., 300..), (300.., 0), (0, 300..)])
    });
    game.quit();
}
