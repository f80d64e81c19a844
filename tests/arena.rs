//! `coil arena`, run as a player runs it.

mod program;

use std::fs;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

fn arena_in(home: &TempDir, options: &str) -> (i32, String, String) {
    let arguments: Vec<_> = ["arena"].into_iter().chain(options.split_whitespace()).collect();
    program::coil(home, &arguments)
}

fn text(options: &str) -> String {
    let (status, output, errors) = arena_in(&tempdir().unwrap(), options);
    assert_eq!((status, errors.as_str()), (0, ""));
    output
}

fn report(options: &str) -> Value {
    serde_json::from_str(&text(&format!("{options} --json"))).unwrap()
}

/// The sum of a field over a list.
fn total(list: &Value, field: &str) -> f64 {
    list.as_array().unwrap().iter().map(|item| item[field].as_f64().unwrap()).sum()
}

#[test]
fn a_lone_snake_has_no_clock_and_wins_by_clearing_the_board() {
    let report = report("--map 6x6 --ai zigzag --games 5");
    assert_eq!((&report["games"], &report["draws"]), (&json!(5), &json!(0)));
    assert_eq!(report["rules"], json!({"length": 6, "food": 1, "contact": "pass", "steps": null}));
    assert_eq!(
        report["endings"],
        json!({"died": 0, "survivor": 0, "cleared": 5, "time": 0, "stalled": 0})
    );
    let seat = &report["seats"][0];
    assert_eq!(
        json!([seat["player"], seat["wins"], seat["deaths"], seat["mean_score"]]),
        json!(["zigzag", 5, 0, 30.0])
    );
    let [low, high] = [0, 1].map(|end| report["mean_steps_interval"][end].as_f64().unwrap());
    assert!((low..high).contains(&report["mean_steps"].as_f64().unwrap()));
}

#[test]
fn with_no_options_the_solver_plays_alone() {
    let report = report("--games 1");
    assert_eq!(json!([report["map"], report["seats"][0]["player"]]), json!(["10x10", "solver"]));
}

#[test]
fn several_snakes_get_the_usual_rules_unless_told_otherwise() {
    let rules = |options| {
        report(&format!("--map 8x8 --games 1 --ai greedy --ai greedy {options}"))["rules"].take()
    };
    assert_eq!(rules(""), json!({"length": 6, "food": 1, "contact": "pass", "steps": 2308}));
    assert_eq!(
        rules("--ai GREEDY"),
        json!({"length": 6, "food": 2, "contact": "solid", "steps": 2308})
    );
    assert_eq!(
        rules("--length 32 --food 999 --contact solid --steps 0"),
        json!({"length": 32, "food": 999, "contact": "solid", "steps": null})
    );
}

#[test]
fn a_goal_ends_the_games_and_the_clock_can_be_given_in_seconds() {
    let report = report("--map 8x8 --games 4 --ai solver --twist GOAL=5 --time 13");
    let rules =
        json!({"length": 6, "food": 1, "contact": "pass", "steps": 100, "twists": ["goal=5"]});
    assert_eq!(report["rules"], rules);
    let seat = &report["seats"][0];
    assert_eq!(
        json!([report["endings"]["goal"], seat["wins"], seat["mean_score"]]),
        json!([4, 4, 5.0])
    );
}

#[test]
fn a_game_gives_the_map_the_rules_and_the_seats_and_other_options_apply_on_top() {
    let duel = report("--game duel --games 1");
    let twists = ["bonus", "feast", "lives=3"];
    let rules = json!({"length": 6, "food": 3, "contact": "solid", "steps": 693, "twists": twists});
    assert_eq!((&duel["map"], &duel["rules"]), (&json!("Courtyard"), &rules));
    assert_eq!(duel["seats"][1]["player"], "regular");
    let royale =
        report("--game Royale --games 1 --map 12x12 --ai greedy --ai rookie --twist lives=2");
    assert_eq!(royale["rules"]["twists"], json!(["closing", "feast", "lives=2"]));
    assert_eq!((&royale["map"], royale["seats"].as_array().unwrap().len()), (&json!("12x12"), 2));
    assert_eq!(report("--game classic --games 3"), report("--games 3"));
}

#[test]
fn a_wrong_twist_or_two_clocks_are_wrong_usage() {
    for (options, advice) in [
        ("--twist gaol", "expected one of bonus, scissors"),
        ("--twist dark=2", "takes no number"),
        ("--twist lives=0", "from 1 to 99"),
        ("--game duel --twist trails", "`bonus` needs apples, and `trails` has none"),
        ("--game chess", "classic, duel, arcade, sprint, cycles, royale"),
        ("--twist goal=0", "from 1 to 65535"),
        ("--twist goal=3 --twist goal=4", "give only one"),
        ("--time 5 --steps 5", "cannot be used with"),
    ] {
        let (status, _, errors) = arena_in(&tempdir().unwrap(), options);
        assert!(status == 2 && errors.contains(advice), "{options}: {errors}");
    }
}

#[test]
fn seats_and_starts_tally_the_same_games() {
    let report =
        report("--map garden --ai rookie --ai pathfinder --ai greedy --games 30 --steps 40");
    let (seats, starts) = (&report["seats"], &report["starts"]);
    assert_eq!([0, 1, 2].map(|seat| &seats[seat]["player"]), ["rookie", "pathfinder", "greedy"]);
    assert_eq!(total(seats, "wins") + report["draws"].as_f64().unwrap(), 30.0);
    for field in ["wins", "deaths", "mean_score"] {
        assert!((total(seats, field) - total(starts, field)).abs() < 1e-9, "{field}");
    }
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_jobs() {
    let options = "--map 9x9 --ai rival --ai regular --ai cautious --games 12 --steps 30 --show";
    let [one, two, reseeded] =
        ["--jobs 1", "--jobs 2", "--seed 1"].map(|more| text(&format!("{options} {more}")));
    assert_eq!(one, two);
    assert_ne!(one.split("games on").next(), reseeded.split("games on").next());
}

#[test]
fn game_g_has_the_seed_plus_g_even_past_the_largest() {
    let boards =
        |options: &str| report(&format!("--map 6x6 --ai greedy --show {options}"))["boards"].take();
    assert_eq!(boards("--seed 7 --games 3")[2], boards("--seed 9 --games 1")[0]);
    assert_eq!(
        boards(&format!("--seed {} --games 2", u64::MAX))[1],
        boards("--seed 0 --games 1")[0]
    );
}

#[test]
fn record_writes_a_true_replay_of_each_game_and_the_starts_rotate() {
    let home = tempdir().unwrap();
    let options = "--ai greedy --ai regular --games 2 --steps 50 --seed 5 --record new/folder";
    assert_eq!(arena_in(&home, options).0, 0);
    assert_eq!(fs::read_dir(home.path().join("new/folder")).unwrap().count(), 2);
    for (game, start) in [[3, 3], [3, 30]].into_iter().enumerate() {
        let file = format!("new/folder/game-{game}.json");
        let replay: Value =
            serde_json::from_slice(&fs::read(home.path().join(&file)).unwrap()).unwrap();
        let seat = &replay["seats"][0];
        assert_eq!(
            json!([replay["seed"], seat["player"], seat["start"]]),
            json!([5 + game, "greedy", start])
        );
        assert_eq!(program::coil(&home, &["replay", &file, "--check"]).0, 0);
    }
}

#[test]
fn an_earlier_run_is_replaced_only_by_force_and_nothing_else_ever_is() {
    let home = tempdir().unwrap();
    let record = |more: &str| arena_in(&home, &format!("--ai greedy --record runs {more}"));
    let file = |name: &str| home.path().join("runs").join(name);
    let files = || {
        let entries = fs::read_dir(file("")).unwrap().flatten();
        let mut names: Vec<_> = entries.flat_map(|it| it.file_name().into_string()).collect();
        names.sort();
        names
    };
    assert_eq!(record("--games 11").0, 0);
    fs::write(file("game-5.json"), "notes").unwrap();
    fs::write(file("game-99.json"), include_str!("fixtures/replay-1.json")).unwrap();
    fs::copy(file("game-03.json"), file("best.json")).unwrap();
    let before = files();
    for (more, cause) in [("--games 2", "--force"), ("--games 6 --force", "game-5.json")] {
        let (status, output, errors) = record(more);
        assert!(status == 1 && output.is_empty() && errors.contains(cause), "{errors}");
        assert_eq!(files(), before);
    }
    assert_eq!(record("--games 2 --force").0, 0);
    assert_eq!(files(), ["best.json", "game-0.json", "game-1.json", "game-5.json", "game-99.json"]);
    assert_eq!(fs::read_to_string(file("game-5.json")).unwrap(), "notes");
}

#[test]
fn show_draws_each_final_board() {
    let output = text("--map 6x4 --ai zigzag --games 2 --steps 5 --length 4 --show");
    for board in
        output.split("game ").skip(1).map(|text| text.lines().skip(1).take(4).collect::<String>())
    {
        assert_eq!(board.len(), 24);
        assert_eq!(["@", "-", "+"].map(|mark| board.matches(mark).count()), [1, 1, 1], "{board}");
        assert!(board.contains('#'));
    }
    assert!(output.starts_with("game 0\n") && output.contains("\ngame 1\n"));
}

#[test]
fn the_table_has_counts_and_intervals() {
    let output = text("--map 4x4 --ai zigzag --games 10");
    let row = "zigzag   10 = 100.0% (72.2 to 100.0)   0 = 0.0% (0.0 to 27.8)   10.0 ± 0.0";
    assert!(output.lines().any(|line| line == row), "{output}");
    assert!(output.contains("10 cleared"));
}

#[test]
fn a_player_that_cannot_use_its_method_says_so_once() {
    let (status, _, errors) =
        arena_in(&tempdir().unwrap(), "--map 5x5 --ai zigzag --ai zigzag --json");
    assert_eq!((status, errors.matches("plays as cautious").count()), (0, 1));
}

#[test]
fn mistakes_get_an_error_that_helps_and_no_results() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("taken"), "kept").unwrap();
    fs::write(home.path().join("maze.map"), "edges = solid\n>....\n#.#.#").unwrap();
    for (options, status, hint) in [
        ("--map maze.map", 1, "no food can grow"),
        ("--force", 2, "--record"),
        ("--ai wizard", 2, "pathfinder"),
        ("--map nowhere", 1, "two-rooms"),
        ("--map 3x3", 1, "4x4"),
        ("--map 4x4 --length 9", 2, "from 1 to 8"),
        ("--food 0", 2, "at least 1 food"),
        ("--games 0", 2, "--games"),
        ("--jobs 0", 2, "--jobs"),
        ("--contact soft", 2, "solid"),
        (&"--ai greedy ".repeat(9), 2, "1 to 8 snakes"),
        ("--record taken", 1, "taken"),
    ] {
        let result = arena_in(&home, options);
        assert!(
            result.0 == status && result.1.is_empty() && result.2.contains(hint),
            "{options}: {result:?}"
        );
    }
    assert_eq!(fs::read_to_string(home.path().join("taken")).unwrap(), "kept");
}
