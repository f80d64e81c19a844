//! High scores, saved replays and the viewer.

use std::fs;

use bevy::input::keyboard::KeyCode::*;

use super::panel::Window;
use super::*;
use crate::app::actions::Action;
use crate::app::play::{RoundInfo, ScoreHistory};
use crate::app::records::{FinishedRound, HighScores, RoundScored, StoreNames};
use crate::app::viewer;
use crate::rules::Ending;
use crate::store::{ReplayFolder, read_replay};

/// A board so full of food that running into the edge scores.
pub fn food_everywhere(machine: &Machine) -> Game {
    machine.run(Launch {
        map: Some("12x12".into()),
        rules: RuleChoices { food: Some(200), ..Default::default() },
        start: true,
        ..default()
    })
}

fn table(game: &Game) -> Vec<(String, usize)> {
    let rows = game.get::<HighScores>().tables().iter().flat_map(|table| table.scores());
    rows.map(|row| (row.name.clone(), row.score)).collect()
}

#[test]
fn a_finished_round_leaves_a_named_score_and_a_true_replay() {
    let mut game = food_everywhere(&Machine::new());
    game.finish_round();
    let score = game.snake(0).score();
    assert_eq!((game.get::<FinishedRound>().placings[0].rank, score > 0), (0, true));
    for name in ["A", "Ada "] {
        game.app.world_mut().resource_mut::<FinishedRound>().placings[0].name = name.into();
        game.trigger(StoreNames);
    }
    let mut game = game.quit().run(default());
    game.finish_disk_work();
    assert_eq!(
        (table(&game), &*game.settings().name_of(HumanId::FIRST)),
        (vec![("Ada".into(), score)], "Ada")
    );
    let file = game.get::<HighScores>().tables()[0].scores()[0].replay.clone().unwrap();
    let replay = read_replay(&ReplayFolder::new(&game.machine.folders()).path(&file)).unwrap();
    assert!(replay.check().is_ok() && replay.summary().scores == [score]);
}

#[test]
fn a_goal_is_ranked_by_the_time_that_it_took() {
    let machine = Machine::new();
    // Food grows only in the room on the right. The niche on the way there costs two steps.
    machine.write(machine.folders().map("a.map"), "edges = solid\n##.#..\n>.....\n####..");
    let twists = vec!["goal=1".parse().unwrap()];
    let rules = RuleChoices { food: Some(9), length: Some(1), twists, ..default() };
    let mut game = machine.run(Launch { map: Some("a".into()), rules, start: true, ..default() });
    game.steps(2);
    game.press([ArrowUp, ArrowDown, ArrowRight]);
    game.finish_round();
    game.press([Enter, ArrowRight]);
    game.finish_round();
    assert_eq!(game.round().outcome().unwrap().ending, Ending::Goal);
    assert_eq!(game.get::<FinishedRound>().placings[0].rank, 0);
    let steps = game.get::<HighScores>().tables()[0].scores().iter().map(|row| row.steps);
    assert_eq!(Vec::from_iter(steps), [Some(4), Some(6)]);
}

#[test]
fn a_round_with_the_autopilot_sets_no_record() {
    let mut game = food_everywhere(&Machine::new());
    game.press([Digit1]);
    game.steps(2);
    game.press([Digit1]);
    game.finish_round();
    assert!(game.snake(0).score() > 0 && table(&game).is_empty());
    let replay = game.get::<FinishedRound>().replay.as_ref().unwrap();
    assert!(
        replay.check().is_ok()
            && (0..3).any(|step| replay.player_at(Seat::FIRST, step) == "solver")
    );
}

#[test]
fn a_computers_round_is_not_saved_unasked() {
    let mut game = Machine::new().run(Launch {
        mode: Some(Mode::Watch),
        map: Some("4x4".into()),
        start: true,
        ..default()
    });
    game.finish_round();
    assert_eq!(ReplayFolder::new(&game.machine.folders()).list(), []);
}

#[test]
fn record_writes_the_round_that_was_quit() {
    let machine = Machine::new();
    let file = machine.0.path().join("round.json");
    let mut game = machine.run(Launch { record: Some(file.clone()), start: true, ..default() });
    game.steps(3);
    let steps = game.round().steps();
    game.quit();
    let replay = read_replay(&file).unwrap();
    assert_eq!(
        (replay.check().is_ok(), replay.summary().ending, replay.steps()),
        (true, Ending::Quit, steps)
    );
}

#[test]
fn the_game_goes_on_and_says_once_what_it_cannot_save() {
    let machine = Machine::new();
    machine.write(machine.folders().replays(), "a file where the folder should be");
    let mut game = food_everywhere(&machine);
    game.finish_round();
    let notice = game.notices().to_vec();
    assert_eq!(notice.len(), 1);
    game.app.world_mut().resource_mut::<Notices>().dismiss(&notice[0]);
    game.press([Enter, ArrowUp]);
    game.finish_round();
    assert_eq!((game.notices(), table(&game).len()), (&[][..], 2));
}

#[test]
fn a_damaged_scores_file_is_kept() {
    let machine = Machine::new();
    let file = machine.write(machine.folders().scores(), "{ not json");
    let mut game = food_everywhere(&machine);
    game.finish_round();
    let mut files = fs::read_dir(file.parent().unwrap()).unwrap().flatten();
    assert!(files.any(|file| fs::read(file.path()).is_ok_and(|bytes| bytes == b"{ not json")));
    assert_eq!((game.notices().len(), table(&game).len()), (1, 1), "{:?}", game.notices());
}

#[test]
fn a_dropped_replay_can_be_stepped_through_and_played_on_as_practice() {
    let mut game = food_everywhere(&Machine::new());
    game.finish_round();
    let (end, json) = (
        game.round().snakes().to_vec(),
        game.get::<FinishedRound>().replay.as_ref().unwrap().to_json(),
    );
    let path_buf = game.machine.write(game.machine.0.path().join("round.JSON"), json);
    game.send(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
    game.until(|game| game.screen() == Screen::Replay);
    game.finish_round();
    assert_eq!(game.round().snakes(), end);

    let last = game.round().steps();
    game.press([ArrowLeft, ArrowLeft, ArrowLeft, ArrowRight]);
    assert_eq!((game.round().steps(), game.phase()), (last - 2, Phase::Paused));
    game.trigger(viewer::PlayFromHere);
    assert_eq!(game.round().steps(), 0, "the death is less than two seconds from the start");
    game.press([ArrowUp]);
    game.finish_round();
    assert!(
        game.round().snakes() != end
            && game.get::<RoundInfo>().score_key.is_none()
            && table(&game).len() == 1
    );
    assert!(game.get::<FinishedRound>().replay.as_ref().unwrap().check().is_ok());
}

/// Whether each round so far was a record, and whether it was a victory.
#[derive(Resource, Default)]
struct Celebrations(Vec<(bool, bool)>);

fn note_celebrations(game: &mut Game) {
    let note = |scored: On<RoundScored>, mut all: ResMut<Celebrations>| {
        all.0.push((scored.is_record, scored.is_victory));
    };
    game.app.init_resource::<Celebrations>().add_observer(note);
}

/// Food is everywhere, so a snake scores a point a step until it hits the edge.
fn on_map(machine: &Machine, mode: Mode, rows: &str) -> Game {
    machine.write(machine.folders().map("yard.map"), format!("name = Yard\nedges = solid\n{rows}"));
    let rules = RuleChoices { food: Some(999), length: Some(1), ..default() };
    let (mode, game, map) =
        (Some(mode), crate::games::Game::named("classic").cloned(), Some("yard".into()));
    machine.run(Launch { mode, game, map, rules, start: true, ..default() })
}

/// The first snake crashes at step 30, and the second later.
fn two_lanes(machine: &Machine, mode: Mode) -> Game {
    let open = ".".repeat(40);
    on_map(machine, mode, &format!("{open}\n>{:.<29}#{:.<9}\n{open}\n>{:.<39}\n{open}", "", "", ""))
}

#[test]
fn only_beating_an_earlier_best_is_a_record() {
    let mut game =
        on_map(&Machine::new(), Mode::Single, ">....\n.....\n.....\n.....\n.....\n.....");
    note_celebrations(&mut game);
    game.finish_round();
    let first = &game.get::<FinishedRound>().placings[0];
    assert_eq!((first.rank, first.is_record), (0, false));
    for (key, is_record) in [(ArrowRight, false), (ArrowDown, true)] {
        game.trigger(Action::Restart);
        game.press([key]);
        game.finish_round();
        assert_eq!(game.get::<FinishedRound>().placings[0].is_record, is_record);
    }
    assert_eq!(game.get::<Celebrations>().0, [(false, false), (false, false), (true, false)]);
}

#[test]
fn a_humans_win_is_celebrated_and_a_loss_on_an_empty_table_is_not() {
    for (mode, is_victory) in [(Mode::Versus, false), (Mode::TwoPlayer, true)] {
        let mut game = two_lanes(&Machine::new(), mode);
        note_celebrations(&mut game);
        game.finish_round();
        assert_eq!(game.round().outcome().unwrap().winner, Seat::new(1));
        assert!(game.get::<FinishedRound>().placings.iter().any(|placing| placing.rank == 0));
        assert_eq!(game.get::<Celebrations>().0, [(false, is_victory)]);
    }
}

#[test]
fn typed_names_reach_the_list_the_viewer_and_the_practice_round() {
    let mut game = two_lanes(&Machine::new(), Mode::TwoPlayer);
    game.finish_round();
    for (index, name) in ["Ann", "Bo"].into_iter().enumerate() {
        game.app.world_mut().resource_mut::<FinishedRound>().placings[index].name = name.into();
    }
    game.trigger(StoreNames);
    game.settings().person_mut(HumanId::FIRST).name = "Cy".into();
    let names = |game: &mut Game| game.get::<RoundInfo>().human_names(game.get());
    game.trigger(viewer::WatchFinishedRound);
    game.until(|game| game.screen() == Screen::Replay);
    assert_eq!(names(&mut game), ["Ann", "Bo"]);
    assert_eq!(game.get::<viewer::Viewer>().result(), "Bo beat Ann, 30 to 29");

    let machine = game.quit();
    for (dialog, text) in [
        (Dialog::Replays, "Bo beat Ann, 30 to 29"),
        (Dialog::Scores, "Custom rules on Yard: 2 players"),
    ] {
        let mut window = Window::sized(machine.run(default()), [800.0, 500.0]);
        window.game().trigger(Action::Open(dialog));
        window.settle();
        assert!(window.says(text), "{text}");
        window.click("Watch");
        window.game().until(|game| game.screen() == Screen::Replay);
        assert_eq!(names(window.game()), ["Ann", "Bo"]);
        window.game().trigger(viewer::PlayFromHere);
        assert_eq!(
            (window.game().screen(), names(window.game())),
            (Screen::Play, vec!["Ann".into(), "Bo".into()])
        );
    }
}

#[test]
fn a_round_that_is_saved_at_exit_has_its_names() {
    let mut game = two_lanes(&Machine::new(), Mode::TwoPlayer);
    game.settings().person_mut(HumanId(1)).name = "Bo".into();
    game.steps(3);
    let listed = ReplayFolder::new(&game.quit().folders()).list();
    assert_eq!(listed[0].names.humans, ["Player 1", "Bo"]);
}

#[test]
fn the_timeline_jumps_to_a_death_and_play_goes_on_from_before_it_with_the_whole_chart() {
    let mut game = two_lanes(&Machine::new(), Mode::TwoPlayer);
    game.finish_round();
    let played = game.get::<ScoreHistory>().of(Seat::FIRST).to_vec();
    game.trigger(viewer::WatchFinishedRound);
    game.until(|game| game.screen() == Screen::Replay);
    let mut window = Window::sized(game, [800.0, 500.0]);
    window.click("Death");
    assert_eq!((window.game().round().steps(), window.game().phase()), (30, Phase::Over));
    window.click("Play from here");
    assert_eq!(window.game().round().steps(), 14);
    assert_eq!(window.game().get::<ScoreHistory>().of(Seat::FIRST), &played[..=14]);
}

#[test]
fn the_pages_of_scores_turn_under_buttons_that_stay_put() {
    let machine = Machine::new();
    for mode in [Mode::Versus, Mode::TwoPlayer] {
        two_lanes(&machine, mode).finish_round();
    }
    let mut window = Window::sized(machine.run(default()), [800.0, 500.0]);
    window.game().trigger(Action::Open(Dialog::Scores));
    window.settle();
    let shown = |it: &Window| (it.says("Yard: 2 players"), it.says("against one Normal computer"));
    let next = window.rect_of("Next");
    assert_eq!(shown(&window), (true, false));
    window.click("Next");
    assert_eq!(shown(&window), (false, true));
    window.click("All tables");
    assert_eq!((shown(&window), window.rect_of("Next")), ((true, true), next));
    window.click("Custom rules on Yard: 2");
    assert_eq!(shown(&window), (true, false));
}

#[test]
fn a_cleared_board_is_celebrated() {
    let (mode, map) = (Some(Mode::Watch), Some("4x4".into()));
    let mut game = Machine::new().run(Launch { mode, map, start: true, ..default() });
    note_celebrations(&mut game);
    game.finish_round();
    assert_eq!(game.get::<Celebrations>().0, [(false, true)]);
}

#[test]
fn a_level_with_all_its_stars_is_celebrated_and_listed_by_its_name() {
    let machine = Machine::new();
    let level = r#"name = "Lane"
        map = "edges = solid\n>.....\n......"
        rules.twists = ["trails", "goal=3"]"#;
    machine.write(machine.folders().levels().join("set/1.toml"), level);
    let mut game = machine.run(Launch { level: Some("set/1".into()), ..default() });
    note_celebrations(&mut game);
    game.press([Enter]);
    game.press([ArrowRight]);
    game.finish_round();
    assert_eq!(game.get::<Celebrations>().0, [(false, true)]);
    game.trigger(Action::Open(Dialog::Replays));
    let window = Window::sized(game, [800.0, 500.0]);
    assert!(window.says("Level “Lane”") && window.says("Player 1 reached the goal in 0:00."));
}
