//! What holds for every player.

use std::collections::HashSet;

use super::PlayerKind::{Cautious, Greedy, Zigzag};
use super::*;
use crate::ai::Plan;
use crate::map::Start;
use crate::rules::tests::random::RandomRound;
use crate::rules::{SeededFood, TwistKind};

/// A random round, which has random twists if `seed` is not below `plain`.
fn random_round(seed: u64, plain: u64) -> RandomRound {
    if seed < plain { RandomRound::new(seed) } else { RandomRound::twisted(seed, &TwistKind::ALL) }
}

/// Shows `check` each decision that `kind` makes in random rounds, which it takes over part way.
fn decisions(kind: PlayerKind, mut check: impl FnMut(&Round, Seat, Direction) -> bool) {
    for seed in 0..400 {
        let mut game = random_round(seed, 80);
        (0..seed % 5).for_each(|_| _ = game.step());
        let RandomRound { mut round, mut food, .. } = game;
        let (mut players, mut directions) =
            (seated(kind, &round, seed), [Direction::Up; Seat::MAX]);
        while round.outcome().is_none() && round.steps() < 40 {
            for seat in round.living() {
                let turn = players[seat.index()].steer(&round, seat);
                assert!(check(&round, seat, turn), "{kind}, seed {seed}, step {}", round.steps());
                directions[seat.index()] = turn;
            }
            round.step(&directions, &mut food);
        }
    }
}

#[test]
fn no_player_dies_at_once_while_it_has_another_move() {
    for kind in PlayerKind::ALL {
        decisions(kind, |round, seat, turn| {
            let snake = round.snake(seat);
            let harmless = |turn| snake.can_turn(turn) && !round.is_fatal(seat, turn);
            harmless(turn) || !snake.turns().any(harmless)
        });
    }
}

/// Checks that the lines of `plan` begin at the head, are made of moves, and fit together.
fn check_plan(
    plan: &Plan,
    kind: PlayerKind,
    round: &Round,
    seat: Seat,
) -> Result<(), &'static str> {
    let map = round.map();
    // A portal may have had another exit when the line was planned.
    let is_move =
        |from, to| Direction::ALL.iter().any(|&way| map.landings(from, way).contains(&to));
    // A straight line to the food may cross walls.
    let is_straight = |from, to| {
        matches!(kind, Greedy | Cautious | Zigzag)
            && Direction::ALL.iter().any(|&way| map.ahead(from, way) == Some(to))
    };
    let are_moves = |line: &[Cell]| line.windows(2).all(|pair| is_move(pair[0], pair[1]));
    let are_distinct = |cells: &[Cell]| HashSet::<&Cell>::from_iter(cells).len() == cells.len();
    let require = |holds: bool, rule| if holds { Ok(()) } else { Err(rule) };

    let Plan { path, ghost, tour, ground } = plan;
    require(path.first() == Some(&round.snake(seat).head()), "the path begins at the head")?;
    let mut steps = path.windows(2).map(|pair| (pair[0], pair[1]));
    require(steps.all(|(a, b)| is_move(a, b) || is_straight(a, b)), "the path has no gaps")?;
    if !ghost.is_empty() {
        require(are_moves(ghost), "the virtual snake has no gaps")?;
        require(ghost.last() == path.last(), "the virtual snake ends where the path does")?;
    }
    if let (Some(&first), Some(&last)) = (tour.first(), tour.last()) {
        require(are_moves(tour) && is_move(last, first), "the tour is closed")?;
        require(are_distinct(tour), "the tour crosses no cell twice")?;
        require(tour.contains(&path[path.len() - 1]), "the path ends on the tour")?;
    }
    require(are_distinct(ground), "the region lists no cell twice")
}

#[test]
fn every_player_shows_a_path_to_food() {
    for kind in PlayerKind::ALL {
        for seed in 0..3 {
            let (map, mut food) = (map("garden"), SeededFood::new(seed));
            let mut round = Round::new(map.clone(), Rules::usual(&map, 1), 1, &mut food).unwrap();
            let (mut players, mut paths_to_food) = (seated(kind, &round, seed), 0);
            while round.outcome().is_none() && round.steps() < 200 {
                play(&mut round, &mut players, &mut food);
                let path = players[0].plan(&round, Seat::FIRST).path;
                paths_to_food += usize::from(path.last().is_some_and(|&at| round.has_food(at)));
            }
            assert!(paths_to_food >= 20, "{kind}, seed {seed}: {paths_to_food}");
        }
    }
}

#[test]
fn a_plan_is_made_of_moves_from_the_head_and_has_no_effect_on_play() {
    for (kind, seed) in PlayerKind::ALL.into_iter().flat_map(|kind| (0..60).map(move |n| (kind, n)))
    {
        let [plain, watched] = [false, true].map(|is_watched| {
            let RandomRound { mut round, mut food, .. } = RandomRound::new(seed);
            let mut players = seated(kind, &round, seed);
            while round.outcome().is_none() && round.steps() < 30 {
                play(&mut round, &mut players, &mut food);
                for seat in round.living().filter(|_| is_watched) {
                    let plan = players[seat.index()].plan(&round, seat);
                    assert_eq!(
                        check_plan(&plan, kind, &round, seat),
                        Ok(()),
                        "{kind}, seed {seed}"
                    );
                }
            }
            round
        });
        assert_eq!(plain.snakes(), watched.snakes(), "{kind}, seed {seed}");
    }
}

#[test]
fn twins_that_meet_on_one_cell_part_again() {
    let map = map("12x12");
    let start = |x, heading| Start { cell: map.size().cell(x, 6).unwrap(), heading };
    let starts = [start(4, Direction::Right), start(6, Direction::Left)];
    let rules = Rules::usual(&map, 2);
    for (kind, seed) in PlayerKind::ALL.into_iter().flat_map(|kind| (0..5).map(move |n| (kind, n)))
    {
        let mut food = SeededFood::new(seed);
        let mut round = Round::with_starts(map.clone(), rules, &starts, &mut food).unwrap();
        round.step(&starts.map(|start| start.heading), &mut food);
        // Once round a square together, until the bodies are alike too.
        for turn in Direction::ALL.into_iter().flat_map(|turn| [turn, turn]) {
            round.step(&[turn, turn], &mut food);
        }
        let as_one = |round: &Round| round.snakes()[0].head() == round.snakes()[1].head();
        assert!(as_one(&round));
        let mut players = seated(kind, &round, seed);
        while as_one(&round) && round.outcome().is_none() && round.steps() < 100 {
            play(&mut round, &mut players, &mut food);
        }
        assert!(!as_one(&round), "{kind}, seed {seed}");
    }
}

#[test]
fn every_player_eats_on_the_maps_with_portals() {
    for kind in PlayerKind::ALL.into_iter().filter(|&kind| kind != Zigzag) {
        for name in ["two-rooms", "wormhole", "islands"] {
            let rules = Rules { clock: Some(600), ..Rules::usual(&map(name), 1) };
            let report = Arena::new(map(name), rules, [kind], 0).unwrap().run(4);
            assert!(report.seats[0].standing.score.value >= 3.0, "{report}");
        }
    }
}
