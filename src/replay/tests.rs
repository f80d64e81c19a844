//! Replays: that true ones come back whole, and that no other gets through.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;
use rand::RngExt;
use serde_json::{Value, json};

use super::*;
use crate::grid::{Direction, Size};
use crate::map::Map;
use crate::map::samples::seeded;
use crate::rules::tests::random::RandomRound;
use crate::rules::{Ending, Round, Rules, Seat, SeededFood, TwistKind, Twists};

/// Format 1, which every later version must read.
pub(crate) const FIXTURE: &[u8] = include_bytes!("../../tests/fixtures/replay-1.json");

/// Bytes changed, dropped and repeated, or the end cut off.
pub(crate) fn damaged(whole: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), prop::sample::select(&b"0123456789-e[]{},\"UDLR#.Aa"[..])];
    prop::collection::vec((0..8, any::<Index>(), byte), 1..4).prop_map(move |blows| {
        let mut bytes = whole.to_vec();
        for (kind, place, byte) in blows {
            let at = place.index(bytes.len());
            match kind {
                0 => bytes.truncate(at + 1),
                1 if at > 0 => drop(bytes.remove(at)),
                2 => drop(bytes.splice(at..at, [byte; 19])),
                3 => bytes.insert(at, byte),
                _ => bytes[at] = byte,
            }
        }
        bytes
    })
}

fn verdict(json: &[u8]) -> Result<(), ReplayError> {
    Replay::from_json(json)?.check()
}

fn doctored(pointer: &str, value: Value) -> Vec<u8> {
    let mut file: Value = serde_json::from_slice(FIXTURE).unwrap();
    *file.pointer_mut(pointer).unwrap() = value;
    serde_json::to_vec(&file).unwrap()
}

/// All that a round holds.
fn state(round: &Round) -> String {
    let board = (round.snakes(), Vec::from_iter(round.items()), round.added_walls(), round.free());
    format!("{board:?} {:?}", (round.steps(), round.events(), round.outcome()))
}

/// A random round with handovers, perhaps left early, and its state after each step.
fn recorded(seed: u64) -> (Replay, Vec<String>) {
    let mut random = RandomRound::twisted(seed, &TwistKind::ALL);
    let seats = random.round.snakes().len();
    let mut recorder = Recorder::new(&random.round, seed, 130, vec!["greedy".into(); seats]);
    let mut states = Vec::new();
    while random.round.outcome().is_none() && random.rng.random_bool(0.995) {
        states.push(state(&random.round));
        while random.rng.random_bool(0.05) {
            let seat = Seat::new(random.rng.random_range(0..seats)).unwrap();
            let human = random.rng.random();
            random.round.set_human(seat, human);
            recorder.hand_over(&random.round, seat, if human { HUMAN } else { "solver" });
        }
        random.step();
        recorder.record(&random.round);
    }
    let replay = recorder.finish(&random.round);
    random.round.quit();
    states.push(state(&random.round));
    (replay, states)
}

/// A lone person's round in which the snake can circle for ever.
fn circling(side: usize) -> (Round, Recorder, impl FnMut(&mut Round, &mut Recorder)) {
    let (map, mut food) =
        (Arc::new(Map::empty(Size::new(side, side).unwrap())), SeededFood::new(1));
    let rules = Rules { length: 1, ..Rules::usual(&map, 1) };
    let mut round = Round::new(map, rules, 1, &mut food).unwrap();
    round.set_human(Seat::FIRST, true);
    let recorder = Recorder::new(&round, 1, 130, vec![HUMAN.into()]);
    let step = move |round: &mut Round, recorder: &mut Recorder| {
        round.step(&[Direction::ALL[round.steps() as usize % 4]], &mut food);
        recorder.record(round);
    };
    (round, recorder, step)
}

#[test]
fn a_playback_lists_every_death_in_order() {
    let mut all = 0;
    for seed in 0..200 {
        let playback = Playback::new(recorded(seed).0).unwrap();
        let (mut round, mut deaths) = (playback.start(), Vec::new());
        for step in 1..=playback.replay().steps() {
            let before: Vec<_> = round.snakes().iter().map(|snake| snake.deaths()).collect();
            playback.seek(&mut round, step);
            let died = round.seats().filter(|&it| round.snake(it).deaths() > before[it.index()]);
            deaths.extend(died.map(|seat| DeathMark { step, seat }));
        }
        assert_eq!(playback.deaths(), deaths, "seed {seed}");
        all += deaths.len();
    }
    assert!(all > 200);
}

#[test]
fn snakes_are_placed_by_how_long_they_lasted_and_equals_share_a_place() {
    let lanes = "edges = solid\n>.#...\n>.....\n>.#...\n>..#..\n......";
    let (map, mut food) = (Arc::new(Map::parse(lanes).unwrap()), SeededFood::new(1));
    let twists = Twists::default().with(TwistKind::TRAILS.usual());
    let rules = Rules { twists, ..Rules::usual(&map, 4) };
    let mut round = Round::new(map, rules, 4, &mut food).unwrap();
    let mut recorder = Recorder::new(&round, 1, 130, vec!["greedy".into(); 4]);
    while round.outcome().is_none() {
        round.step(&[Direction::Right; 4], &mut food);
        recorder.record(&round);
    }
    assert_eq!(
        recorder.finish(&round).standings(),
        Standings { places: vec![3, 1, 3, 2], elapsed: 3 }
    );
    let untrue = Replay::from_json(&doctored("/result/scores", json!([2, 5]))).unwrap();
    assert_eq!(untrue.standings().places, [2, 1]);
}

#[test]
fn a_seat_that_a_person_ever_had_is_theirs() {
    let owners = |json: &[u8]| {
        let replay = Replay::from_json(json).unwrap();
        Vec::from_iter(replay.seats().map(|seat| replay.owner(seat).to_owned()))
    };
    assert_eq!(owners(&doctored("/seats/0/handovers", json!([[0, "solver"]]))), [HUMAN, "greedy"]);
    let taken_over = String::from_utf8(doctored("/seats/0/player", json!("rival"))).unwrap();
    assert_eq!(owners(taken_over.as_bytes()), ["rival", "greedy"]);
    assert_eq!(owners(taken_over.replace("solver", HUMAN).as_bytes()), [HUMAN, "greedy"]);
}

#[test]
fn format_1_is_read_and_written_as_it_was() {
    let replay = Replay::from_json(FIXTURE).unwrap();
    assert_eq!(replay.check(), Ok(()));
    assert_eq!(replay.summary().to_string(), "survivor at step 6, scores [2, 0], seat 0 wins");
    assert_eq!([2, 3].map(|step| replay.player_at(Seat::FIRST, step)), [HUMAN, "solver"]);
    assert_eq!(replay.to_json(), FIXTURE);
}

#[test]
fn format_2_is_read_and_written_as_it_was() {
    let goal = include_bytes!("../../tests/fixtures/replay-2.json");
    let fourteen_twists = include_bytes!("../../tests/fixtures/replay-2-twists.json");
    for stored in [&goal[..], fourteen_twists] {
        let replay = Replay::from_json(stored).unwrap();
        assert_eq!((replay.check(), replay.summary().ending), (Ok(()), Ending::Goal));
        assert_eq!(replay.to_json(), stored);
    }
}

#[test]
fn a_twist_that_is_not_known_is_refused_as_another_versions() {
    let text = include_str!("../../tests/fixtures/replay-2.json").replace("goal=", "wings=");
    let Err(ReplayError::Document(error)) = verdict(text.as_bytes()) else { panic!() };
    assert!(error.may_suit_another_version() && error.to_string().contains("`wings`"), "{error}");
}

#[test]
fn a_twists_picks_are_checked_as_food_is() {
    let json = |seed| serde_json::from_slice::<Value>(&recorded(seed).0.to_json()).unwrap();
    let whole = (0..).map(json).find(|it| it["picks"]["walls"].as_array().is_some()).unwrap();
    let (first, start) = (&whole["picks"]["walls"], &whole["seats"][0]["start"]);
    let spare = [first.as_array().unwrap().clone(), vec![start.clone()]].concat();
    for (picks, expected) in [
        (json!([]), "a pick for `walls` is due at step"),
        (json!([[0, 0]]), "a pick for `walls` cannot be at"),
        (json!(spare), "cells for `walls`, but only"),
    ] {
        let mut file = whole.clone();
        file["picks"]["walls"] = picks;
        let error = verdict(file.to_string().as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_replay_that_an_editor_saved_reads_the_same() {
    let pretty = format!("{:#}", serde_json::from_slice::<Value>(FIXTURE).unwrap());
    let text = format!("\u{feff}{}\r\n\r\n", pretty.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(Replay::from_json(bytes), Replay::from_json(FIXTURE));
    }
}

#[test]
fn each_kind_of_doctoring_is_named() {
    let cases = [
        ("/format", json!(3), "newer version"),
        ("/format", json!(0), "no format 0"),
        ("/map", json!(">?"), "map is not valid at 1:2"),
        ("/rules/length", json!(u64::MAX), "start length"),
        ("/rules/length", json!(-1), "invalid value"),
        ("/rules/food", json!(0), "at least 1 food"),
        ("/rules/food", json!(u64::MAX), "cannot grow at (0, 0) at step 0"),
        ("/rules/step_ms", json!(0), "`step_ms` is 0"),
        ("/rules/steps", json!(5), "ends (time) at step 5"),
        ("/seats", json!([]), "from 1 to 8 snakes"),
        ("/seats/0/start", json!([5, 0]), "start at (5, 0), which is off the board"),
        ("/seats/0/start", json!([1, 1]), "floor cell of its own"),
        ("/seats/0/heading", json!("N"), "'N' for a direction"),
        ("/seats/0/moves", json!("RRRRR?"), "'?' for a direction"),
        ("/seats/0/moves", json!("RRRRR"), "no move for it"),
        ("/seats/0/moves", json!("RRRRRDD"), "claims 6 steps"),
        ("/seats/0/moves", json!("RLRRRD"), "straight back at step 2"),
        ("/seats/0/handovers", json!([[7, "solver"]]), "handovers of seat 0"),
        ("/seats/0/handovers", json!([[3, "solver"], [2, "human"]]), "handovers of seat 0"),
        ("/food", json!([[2, 0]]), "food is due at step 2"),
        ("/food", json!([[2, 0], [1, 2], [0, 0], [0, 1]]), "lists 4 cells for `food`, but only 3"),
        ("/food/1", json!([2, 0]), "cannot grow at (2, 0) at step 2"),
        ("/food/1", json!([1, 1]), "cannot grow at (1, 1)"),
        ("/food/1", json!([0, 4]), "off the board"),
        ("/result/steps", json!(u64::MAX), "longest list of moves has 6"),
        ("/result/scores", json!([3, 0]), "the rules give \"survivor at step 6, scores [2, 0]"),
        ("/result/scores", json!([2]), "does not fit"),
        ("/result/winner", json!(2), "does not fit"),
        ("/result/winner", json!(1), "the rules give"),
        ("/result/ending", json!("quit"), "the rules give"),
    ];
    for (pointer, value, expected) in cases {
        let error = verdict(&doctored(pointer, value)).unwrap_err().to_string();
        assert!(error.contains(expected), "{pointer}: {error}");
    }
}

#[test]
fn a_rule_that_is_not_known_is_refused_and_a_remark_is_not() {
    let whole: Value = serde_json::from_slice(FIXTURE).unwrap();
    let [remark, added @ ..] = ["", "/rules", "/seats/0"].map(|pointer| {
        let mut part = whole.pointer(pointer).unwrap().clone();
        part[if pointer.is_empty() { "remark" } else { "lives" }] = json!(3);
        doctored(pointer, part)
    });
    assert_eq!(verdict(&remark), Ok(()));
    for json in added.into_iter().chain([doctored("/rules/contact", json!("lives"))]) {
        let error = verdict(&json).unwrap_err().to_string();
        assert!(error.contains("does not know") && error.contains("`lives`"), "{error}");
    }
}

#[test]
fn a_round_without_food_that_0_1_0_stored_as_won_opens_with_no_winner() {
    let stored = include_bytes!("../../tests/fixtures/replay-1-no-food.json");
    let replay = Replay::from_json(stored).unwrap();
    assert_eq!((replay.check(), replay.summary().winner), (Ok(()), None));
}

#[test]
fn moves_after_a_death_are_refused() {
    let lived_on = |replay: &Replay| replay.tracks.iter().position(|it| it.moves.len() == 1);
    let replays = (0..).map(|seed| recorded(seed).0).filter(|replay| replay.steps() > 1);
    let (seat, mut replay) = replays.filter_map(|it| Some((lived_on(&it)?, it))).next().unwrap();
    replay.tracks[seat].moves.push(Direction::Up);
    assert_eq!(replay.check(), Err(ReplayError::MovesAfterDeath { seat, step: 1 }));
}

#[test]
fn a_replay_cut_anywhere_says_so() {
    assert_eq!(verdict(b""), Err(DocumentError::Empty.into()));
    for length in 1..FIXTURE.trim_ascii_end().len() {
        assert_eq!(verdict(&FIXTURE[..length]), Err(DocumentError::CutShort.into()), "{length}");
    }
}

#[test]
fn a_newer_format_is_recognised_whatever_its_shape() {
    assert_eq!(verdict(br#"{"map": 1, "format": 3}"#), Err(DocumentError::Newer(3).into()));
}

#[test]
fn text_from_a_file_is_short_and_cannot_steer_a_terminal() {
    let text = json!("\u{1b}[2J".repeat(1000));
    let error = verdict(&doctored("/result/ending", text.clone())).unwrap_err().to_string();
    let replay = Replay::from_json(&doctored("/seats/0/player", text)).unwrap();
    for shown in [&error, replay.player_at(Seat::FIRST, 0)] {
        assert!(shown.len() < 300 && !shown.contains('\u{1b}'), "{shown:?}");
    }
}

#[test]
fn only_a_person_may_circle_for_ever() {
    let (mut round, mut recorder, mut step) = circling(6);
    (0..1000).for_each(|_| step(&mut round, &mut recorder));
    let mut replay = recorder.finish(&round);
    assert_eq!(replay.check(), Ok(()));
    replay.tracks[0].handovers.push((900, "solver".into()));
    assert_eq!(replay.check(), Err(ReplayError::EndsEarly { ending: Ending::Stalled, step: 901 }));
}

#[test]
fn recording_stops_short_of_the_limit_and_the_file_ends_there() {
    let (mut round, mut recorder, mut step) = circling(6);
    // Handovers to the longest names fill a file far sooner than moves do.
    let names = ["\u{1f40d}", "\u{1f34e}"].map(|letter| letter.repeat(100));
    while !recorder.is_full() {
        recorder.hand_over(&round, Seat::FIRST, &names[round.steps() as usize % 2]);
        step(&mut round, &mut recorder);
    }
    let stopped = round.steps() - 1;
    round.step(&[Direction::Up], &mut SeededFood::new(0));
    recorder.record(&round);
    let replay = recorder.finish(&round);
    assert_eq!((replay.summary().ending, replay.steps()), (Ending::Quit, stopped));
    assert!((MAX_BYTES * 8 / 10..=MAX_BYTES).contains(&replay.to_json().len()));
}

#[test]
fn seeking_is_right_across_thinned_checkpoints() {
    let (mut round, mut recorder, mut step) = circling(256);
    (0..9_000_000).for_each(|_| step(&mut round, &mut recorder));
    let playback = Playback::new(recorder.finish(&round)).unwrap();
    let (start, mut shown) = (round.snake(Seat::FIRST).start().cell, playback.start());
    for step in [8_999_996, 1 << 16, 0, 4_500_000, (1 << 15) + 4] {
        playback.seek(&mut shown, step);
        assert_eq!((shown.steps(), shown.snake(Seat::FIRST).head()), (step, start));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_recorded_round_comes_back_from_its_file_at_any_step(seed: u64, steps: [Index; 12]) {
        let (replay, states) = recorded(seed);
        assert_eq!(Replay::from_json(&replay.to_json()).as_ref(), Ok(&replay));
        let playback = Playback::new(replay)?;
        let mut round = playback.start();
        for step in (0..states.len()).chain(steps.map(|step| step.index(states.len()))) {
            playback.seek(&mut round, step as u64);
            assert_eq!(state(&round), states[step]);
        }
        playback.seek(&mut round, u64::MAX);
        assert_eq!(Some(&state(&round)), states.last());
    }

    #[test]
    fn playing_on_from_any_step_makes_a_true_replay(seed: u64, step: Index) {
        let playback = Playback::new(recorded(seed).0)?;
        let step = step.index(playback.replay().steps() as usize + 1) as u64;
        let mut random = RandomRound { round: playback.start(), ..RandomRound::new(!seed) };
        playback.seek(&mut random.round, step);
        let mut recorder = playback.recorder_at(step);
        random.round.set_human(Seat::FIRST, true);
        recorder.hand_over(&random.round, Seat::FIRST, HUMAN);
        for _ in 0..20 {
            random.step();
            recorder.record(&random.round);
        }
        let replay = Replay::from_json(&recorder.finish(&random.round).to_json())?;
        assert_eq!((replay.check(), replay.steps()), (Ok(()), random.round.steps()));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    /// Some damage is harmless, such as to the seed. Then the round must still play to its end.
    #[test]
    fn damage_gives_a_one_line_error_or_a_true_replay(bytes in damaged(FIXTURE)) {
        match Replay::from_json(&bytes).and_then(Playback::new) {
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
            Ok(playback) => {
                let mut round = playback.start();
                playback.seek(&mut round, u64::MAX);
                assert_eq!(&Summary::of(&round), playback.replay().summary());
            }
        }
    }
}
