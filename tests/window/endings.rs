//! Real signals and a real loss of the display, each of which keeps what Ctrl+Q keeps.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::desktop::{Desktop, Game};
use crate::screenshot::{Area, CARD, FOOD, Screenshot, WALL};

const DATA: &str = ".local/share/coil";

/// The files in one of the game's folders, apart from those that are still being written.
fn files(desktop: &Desktop, folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(desktop.file(DATA).join(folder)).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|it| it == extension))
        .collect()
}

fn json(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(&path).unwrap_or_else(|_| panic!("no {path:?}"))).unwrap()
}

/// A round that scores at each step and has minutes to run. It is given once it has scored.
fn scoring_round(desktop: &Desktop) -> Game<'_> {
    fs::write(desktop.file("strip.map"), format!(">{}\n", ".".repeat(255)).repeat(2)).unwrap();
    let options = "--map strip.map --food 600 --step-ms 1000 --time 0 --record round.json --start";
    let mut game = desktop.open(&options.split(' ').collect::<Vec<_>>());
    game.see("the round is drawn", |screen| !screen.lit_buttons().is_empty());
    desktop.xdotool("key m");
    for _ in 0..3 {
        let before = desktop.screenshot();
        game.see("a frame that has the key is drawn", |screen| screen.0 != before.0);
    }
    game.until("the round is backed up", |_| !files(desktop, "recovery", "json").is_empty());
    game
}

/// Checks the one score, and gives it with the file of its replay.
#[track_caller]
fn stored_score(desktop: &Desktop) -> (Value, PathBuf) {
    let scores = json(desktop.file(DATA).join("scores.json"));
    let [score] = &scores["tables"][0]["scores"].as_array().unwrap()[..] else {
        panic!("{scores}")
    };
    let replay = desktop.file(DATA).join("replays").join(score["replay"].as_str().unwrap());
    assert_eq!(json(replay.clone())["result"]["scores"][0], score["score"]);
    assert!(
        desktop.coil().arg("replay").arg(&replay).arg("--check").output().unwrap().status.success()
    );
    (score["score"].clone(), replay)
}

#[track_caller]
fn assert_round_is_kept(desktop: &Desktop) {
    let (_, replay) = stored_score(desktop);
    assert_eq!(json(replay), json(desktop.file("round.json")));
    assert!(
        fs::read_to_string(desktop.file(".config/coil/settings.toml"))
            .unwrap()
            .contains("muted = true")
    );
    assert_eq!(files(desktop, "recovery", "json"), [""; 0].map(PathBuf::from));
}

#[test]
fn a_signal_in_mid_round_keeps_the_score_the_replay_the_recording_and_the_settings() {
    for signal in ["TERM", "HUP", "INT"] {
        let desktop = Desktop::new();
        let mut game = scoring_round(&desktop);
        game.signal(signal);
        game.until("the signal ends the game", |game| game.status().is_some());
        assert_round_is_kept(&desktop);
    }
}

#[test]
fn losing_the_display_keeps_the_same_and_says_why_the_game_ended() {
    let desktop = Desktop::new();
    let game = scoring_round(&desktop);
    desktop.stop_server();
    let (status, errors) = game.wait_for_any_end();
    assert!(status.code() == Some(1) && errors.contains("display was lost"), "{status}: {errors}");
    assert_round_is_kept(&desktop);
}

#[test]
fn losing_the_wayland_compositor_keeps_the_same() {
    let desktop = Desktop::with_wayland();
    let game = scoring_round(&desktop);
    desktop.stop_server();
    let (status, errors) = game.wait_for_any_end();
    assert!(status.code() == Some(1) && errors.contains("display"), "{status}: {errors}");
    assert_round_is_kept(&desktop);
}

#[test]
fn a_round_that_was_killed_is_saved_at_the_next_start() {
    let desktop = Desktop::new();
    drop(scoring_round(&desktop));
    assert!(!desktop.file(DATA).join("scores.json").exists());
    desktop.open(&[]).quit();
    assert!(stored_score(&desktop).0.as_u64() > Some(0));
}

#[test]
fn ctrl_c_ends_an_idle_window_cleanly() {
    let desktop = Desktop::new();
    let mut game = desktop.open(&[]);
    game.see("the welcome screen is whole", |screen| screen.count(FOOD, Area::SCREEN) > 0);
    // By then its logo has stopped growing, and no more frames are drawn.
    desktop.xdotool("sleep 2");
    game.signal("INT");
    let (status, errors) = game.wait_for_any_end();
    assert!(status.success() && !errors.contains("error"), "{status}: {errors}");
}

#[test]
fn a_long_stall_pauses_a_humans_round() {
    let desktop = Desktop::new();
    let mut game = scoring_round(&desktop);
    game.see("the choices are folded away", |it| it.lit_buttons().len() == 1);
    game.signal("STOP");
    desktop.xdotool("sleep 2");
    game.signal("CONT");
    let has_result = |it: &Screenshot| it.count(CARD, Area::SCREEN) > 20_000;
    game.see("a pause brings them back", |it| it.lit_buttons().len() > 1 && !has_result(it));
}

#[test]
fn a_drawing_outlives_a_signal_and_a_kill_and_is_offered_again() {
    let desktop = Desktop::new();
    let draft = desktop.file(DATA).join("maps/unsaved-1-big-yard.map");
    let note = desktop.file(DATA).join("recovery/drawing-1.json");
    coil::store::write_atomically(&draft, "....\n".repeat(4).as_bytes()).unwrap();
    coil::store::write_atomically(&note, include_bytes!("../fixtures/drawing-1.json")).unwrap();
    let walls = || fs::read_to_string(&draft).unwrap().matches('#').count();

    for (signal, across, drawn) in [("KILL", 0.4, 1), ("TERM", 0.6, 2)] {
        let mut game = desktop.open(&[]);
        game.see("the drawing is offered", |screen| screen.count(CARD, Area::SCREEN) > 20_000);
        desktop.xdotool("key Return");
        let board = game.find("the editor shows it", Screenshot::board);
        let before = desktop.screenshot().count(WALL, board);
        desktop.click(board.point(across, 0.4));
        game.see("the wall is drawn", |screen| screen.count(WALL, board) > before + 5000);
        if signal == "KILL" {
            game.until("the draft is saved", |_| walls() == drawn);
        }
        game.signal(signal);
        game.wait_for_any_end();
        assert_eq!(walls(), drawn, "{signal}");
    }
}
