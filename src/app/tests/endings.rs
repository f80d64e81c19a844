//! However the game ends, the same work is kept, and a round ends only when the player agrees.

use std::{assert_matches, fs};

use bevy::input::keyboard::KeyCode::*;
use bevy::window::{Monitor, OnMonitor};

use super::records::food_everywhere;
use super::*;
use crate::app::editor::EditMap;
use crate::app::records::HighScores;
use crate::app::state::{Destination, Question};
use crate::app::{LaunchError, viewer};
use crate::rules::Ending;
use crate::store::{ReplayFolder, Scores, read_replay};

const REPLAY: &str = include_str!("../../../tests/fixtures/replay-1.json");

fn stored_scores(machine: &Machine) -> Vec<usize> {
    let (scores, _) = Scores::load(&machine.folders());
    scores.tables().iter().flat_map(|table| table.scores()).map(|row| row.score).collect()
}

#[test]
fn an_ending_with_no_last_frame_keeps_what_closing_the_window_keeps() {
    // Cmd+Q on macOS and a lost GPU clear the world. A panic drops it.
    let endings: [fn(Game); 3] =
        [|game| drop(game.quit()), |mut game| game.app.world_mut().clear_all(), drop];
    for end in endings {
        let machine = Machine::new();
        let file = machine.0.path().join("round.json");
        let mut game = machine.run(Launch {
            map: Some("12x12".into()),
            rules: RuleChoices { food: Some(200), ..Default::default() },
            record: Some(file.clone()),
            start: true,
            ..default()
        });
        game.steps(3);
        game.press([KeyM]);
        end(game);

        assert_eq!(stored_scores(&machine), [3]);
        let folder = ReplayFolder::new(&machine.folders());
        for file in [file, folder.path(&folder.list()[0].file)] {
            let replay = read_replay(&file).unwrap();
            assert_eq!(
                (replay.check(), replay.summary().ending, replay.steps()),
                (Ok(()), Ending::Quit, 3)
            );
        }
        let mut game = machine.run(default());
        game.finish_disk_work();
        assert_eq!((game.settings().muted, stored_scores(&machine)), (true, vec![3]));
    }
}

#[test]
fn a_round_that_the_autopilot_took_over_leaves_no_score_when_the_game_ends() {
    let mut game = food_everywhere(&Machine::new());
    game.steps(2);
    game.finish_disk_work();
    game.press([Digit1]);
    game.steps(1);
    let mut game = game.quit().run(default());
    game.finish_disk_work();
    assert_eq!(game.get::<HighScores>().tables(), []);
}

#[test]
fn record_replaces_only_a_replay() {
    let machine = Machine::new();
    let file = machine.0.path().join("file");
    let launch = || Launch { record: Some(file.clone()), start: true, ..default() };
    for text in ["name = Mine\n....", &REPLAY.replace("\"length\"", "\"lives\":3,\"length\"")] {
        machine.write(file.clone(), text);
        assert_matches!(launch().prepare(&mut App::new()), Err(LaunchError::Record(_)));
    }
    for text in ["", REPLAY] {
        machine.write(file.clone(), text);
        machine.run(launch()).quit();
        assert_eq!(read_replay(&file).unwrap().map().name(), "Garden");
    }
    let mut game = machine.run(launch());
    machine.write(file.clone(), "notes from during the round");
    game.send(WindowCloseRequested { window: Entity::PLACEHOLDER });
    assert_eq!(game.app.should_exit(), Some(AppExit::error()));
    assert_eq!(fs::read_to_string(file).unwrap(), "notes from during the round");
}

#[test]
fn the_editor_and_a_replay_ask_before_they_end_a_round() {
    let open_editor: fn(&mut Game) = |game| game.trigger(EditMap::blank());
    let drop_replay: fn(&mut Game) = |game| {
        let path_buf = game.machine.write(game.machine.0.path().join("round.json"), REPLAY);
        game.send(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
    };
    for mode in [Mode::Single, Mode::Watch] {
        for (leave, to, screen) in [
            (open_editor, Destination::Editor, Screen::Editor),
            (drop_replay, Destination::Replay, Screen::Replay),
        ] {
            let mut game = started(mode);
            game.steps(2);
            game.press([Space]);
            for (answer, expected) in [(Escape, (Screen::Play, 2)), (Enter, (screen, 0))] {
                leave(&mut game);
                game.finish_disk_work();
                assert_eq!(game.dialog(), Dialog::Ask(Question::Leave(to)));
                game.press([answer]);
                assert_eq!((game.screen(), game.round().steps()), expected);
            }
        }
    }
}

#[test]
fn a_change_that_was_put_off_waits_until_the_result_has_been_seen() {
    let mut game = food_everywhere(&Machine::new());
    game.steps(1);
    game.settings().mode = Mode::TwoPlayer;
    game.finish_disk_work();
    game.finish_round();
    game.wait(Duration::from_millis(100));
    assert_eq!((game.phase(), game.round().snakes().len()), (Phase::Over, 1));
    game.press([Enter]);
    assert_eq!(game.round().snakes().len(), 2);
}

#[test]
fn a_replay_can_be_opened_from_within_another() {
    let mut game = Machine::new().run(default());
    let file = game.machine.write(game.machine.0.path().join("round.json"), REPLAY);
    for _ in 0..2 {
        game.trigger(viewer::OpenReplay(file.clone()));
        game.finish_disk_work();
        assert!(game.app.world().contains_resource::<viewer::Viewer>());
        game.finish_round();
        assert_eq!((game.screen(), game.round().steps()), (Screen::Replay, 6));
    }
}

#[test]
fn losing_the_windows_monitor_pauses_the_round_and_keeps_the_window() {
    let mut game = started(Mode::Single);
    let world = game.app.world_mut();
    let monitor = Monitor {
        name: None,
        physical_height: 720,
        physical_width: 1280,
        physical_position: IVec2::ZERO,
        refresh_rate_millihertz: None,
        scale_factor: 1.0,
        video_modes: Vec::new(),
    };
    let monitor = world.spawn(monitor).id();
    let window = world.spawn(OnMonitor(monitor)).id();
    world.despawn(monitor);
    game.frame(FRAME);
    assert!(game.app.world().get_entity(window).is_ok());
    assert_eq!(game.phase(), Phase::Paused);
}
