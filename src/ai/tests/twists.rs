//! The players under twists.

use super::PlayerKind::{Greedy, Pathfinder, Regular, Rival, Rookie, Solver, Zigzag};
use super::*;
use crate::ai::virtual_snake::VirtualSnake;
use crate::games::Game;
use crate::rules::tests::random::RandomRound;
use crate::rules::{Event, Item, SeededFood, Segment, TwistKind};

/// The players that look before they eat.
const CAREFUL: [PlayerKind; 5] = [Pathfinder, Solver, Rookie, Regular, Rival];

fn arena(kinds: &[PlayerKind], name: &str, twist_names: &str, clock: Option<u64>) -> Arena {
    let (map, twists) = (map(name), twists(twist_names));
    let rules = Rules { twists, clock, contact: Contact::Solid, ..Rules::usual(&map, kinds.len()) };
    Arena::new(map, rules, kinds.iter().copied(), 0).unwrap()
}

/// How many of `item` appeared in three games alone, and how many were taken.
fn taken(kind: PlayerKind, twist_names: &str, item: &Item) -> (usize, usize) {
    let (arena, mut placed, mut eaten) = (arena(&[kind], "12x12", twist_names, Some(600)), 0, 0);
    for game in 0..3 {
        arena.watch(game, |round| {
            for event in round.events() {
                placed +=
                    usize::from(matches!(*event, Event::Placed { item: it, .. } if it == item));
                eaten += usize::from(matches!(*event, Event::Ate { item: it, .. } if it == item));
            }
        });
    }
    (placed, eaten)
}

#[test]
fn a_virtual_snake_moves_grows_and_flips_as_the_real_one() {
    let mut meals = 0;
    for seed in 0..600 {
        let mut game = RandomRound::twisted(seed, &TwistKind::ALL);
        while game.round.outcome().is_none() && game.round.steps() < 30 {
            let before = game.round.clone();
            game.step();
            for seat in before.living().and(game.round.living()) {
                let real = game.round.snake(seat);
                if real.deaths() > before.snake(seat).deaths() {
                    continue;
                }
                let heading = real.last_move();
                let cell = before.landing(before.snake(seat).head(), heading).unwrap();
                let moved = VirtualSnake::after(&before, seat, [Segment { cell, heading }]);
                assert!(moved.cells().into_iter().eq(real.body().rev()), "seed {seed}");
                assert_eq!(
                    (moved.length, moved.segments[0].heading, moved.is_gap(1)),
                    (real.length(), real.heading(), real.is_gap(1)),
                    "seed {seed}"
                );
                meals += usize::from(moved.has_fed());
            }
        }
    }
    assert!(meals > 1_000, "only {meals} meals were compared");
}

#[test]
fn everyone_goes_round_a_toadstool_or_a_wall_that_appears_on_its_way() {
    for (kind, name) in PlayerKind::ALL.into_iter().flat_map(|it| [(it, "poison"), (it, "walls")]) {
        let rows = "......... ......... >......+. ......... .........";
        let mut round = twisted_position(name, "solid", rows, 3, "");
        let (mut players, mut food) = (seated(kind, &round, 0), SeededFood::new(0));
        play(&mut round, &mut players, &mut food);
        let cell = round.map().size().cell(4, 2).unwrap();
        match name {
            "poison" => round.place(cell, Item::TOADSTOOL),
            _ => round.add_wall(cell),
        }
        (0..12).for_each(|_| play(&mut round, &mut players, &mut food));
        assert_eq!(round.outcome(), None, "{kind} under {name}");
    }
}

#[test]
fn nobody_careful_flips_on_to_a_tail_that_is_shut_in() {
    let rows = ".+........ .......... ..^....... .......... .......... ..........";
    let coiled = |names| twisted_position(names, "solid", rows, 12, "URDDLLUU");
    assert_eq!(choices(Pathfinder, &coiled("")), "U");
    for kind in CAREFUL {
        assert_eq!(choices(kind, &coiled("flip")), "L", "{kind}");
    }
}

#[test]
fn the_shortest_way_crosses_a_gap() {
    let rows = "........ ....+... .>...... ........ ........";
    let looped = |names| twisted_position(names, "solid", rows, 12, "RRRRDL");
    for kind in [Pathfinder, Rival] {
        assert_eq!(choices(kind, &looped("gaps")), "U", "{kind}");
        assert!(!choices(kind, &looped("")).contains('U'), "{kind}");
    }
}

#[test]
fn nobody_careful_warps_into_a_dead_end() {
    let rows = "............ ..........+. ............ >.....+..... ............";
    let mut round = twisted_position("warp", "solid", rows, 3, "RRRRR");
    let (size, twin) = (round.map().size(), round.food()[0]);
    Direction::ALL.iter().for_each(|&way| round.add_wall(size.beside(twin, way).unwrap()));
    assert_eq!(choices(Greedy, &round), "R");
    for kind in CAREFUL {
        assert!(!choices(kind, &round).contains('R'), "{kind}");
    }
}

#[test]
fn everyone_is_off_the_ring_when_it_closes() {
    for kind in PlayerKind::ALL {
        let arena = arena(&[kind], "16x16", "closing", Some(245));
        for game in 0..8 {
            let death = arena.play(game).snakes()[0].death();
            assert!(death.is_none_or(|death| death.step != 240), "{kind}, game {game}");
        }
    }
}

#[test]
fn they_aim_at_where_a_moving_apple_will_be() {
    let floor = " ................".repeat(9);
    let rows = format!("................ .+.............. ...............<{floor}");
    for kind in [Pathfinder, Rival] {
        let mut round = twisted_position("runaway", "solid", &rows, 3, "");
        let (mut players, mut food) = (seated(kind, &round, 0), SeededFood::new(0));
        play(&mut round, &mut players, &mut food);
        let path = players[0].plan(&round, Seat::FIRST).path;
        assert!(!round.has_food(path[path.len() - 1]), "{kind}");
        path[1..].iter().for_each(|_| play(&mut round, &mut players, &mut food));
        assert_eq!(round.snakes()[0].score(), 1, "{kind}");
    }
}

#[test]
fn they_take_most_golden_apples_and_scissors() {
    for kind in [Pathfinder, Regular, Rival] {
        for (name, item) in [("bonus", Item::GOLDEN_APPLE), ("scissors", Item::SCISSORS)] {
            let (placed, eaten) = taken(kind, name, item);
            assert!(2 * eaten > placed, "{kind} took {eaten} of {placed} under {name}");
        }
    }
}

#[test]
fn alone_they_live_and_score_under_each_twist() {
    for kind in [Regular, Rival] {
        let standing = |name| arena(&[kind], "20x16", name, Some(1_000)).run(4).seats[0].standing;
        let plain = standing("").score.value;
        for name in ["poison", "walls", "closing", "flip", "gaps", "warp", "runaway"] {
            let twisted = standing(name);
            assert!(
                twisted.deaths <= 1 && twisted.score.value > 0.7 * plain,
                "{kind} under {name}"
            );
        }
    }
}

#[test]
fn each_level_beats_the_one_below_with_trails_and_with_closing() {
    for (board, names) in [("16x16", "trails"), ("16x16", "closing feast"), ("17x16", "closing")] {
        for (pair, games) in [([Regular, Rookie], 60), ([Rival, Regular], 4)] {
            let report = arena(&pair, board, names, None).run(games);
            let [better, worse] = [0, 1].map(|seat| report.seats[seat].standing.wins);
            assert!(2 * better >= 3 * worse, "{report}");
        }
    }
}

#[test]
fn in_duel_two_regulars_each_eat_about_every_three_seconds_and_most_rounds_see_a_crash() {
    let (duel, games) = (Game::named("duel").unwrap(), 200);
    let map = map(duel.map.as_deref().unwrap());
    let rules = duel.rules.resolve(&map, 2, Rules::STEP_MS);
    let arena = Arena::new(map, rules, [Regular; 2], 1_000_000).unwrap();
    let (mut steps, mut meals, mut crashes) = (0, 0, 0);
    for game in 0..games {
        let is_meal = |event: &&Event| matches!(event, Event::Ate { .. });
        let end = arena.watch(game, |round| meals += round.events().iter().filter(is_meal).count());
        steps += end.steps();
        crashes += u64::from(end.snakes().iter().any(|snake| snake.deaths() > 0));
    }
    let seconds = (2 * steps) as f64 * Rules::STEP_MS as f64 / 1e3 / meals as f64;
    println!("a meal every {seconds:.1} s, and a crash in {crashes} of {games} rounds");
    assert!((2.0..3.5).contains(&seconds) && 3 * crashes > 2 * games);
}

#[test]
fn zigzag_and_solver_say_where_their_tours_do_not_hold() {
    let remarks = |kind, names| arena(&[kind], "8x8", names, None).remarks().len();
    for kind in [Zigzag, Solver] {
        assert_eq!(remarks(kind, "bonus scissors speed-up feast dark lives goal"), 0, "{kind}");
        for name in ["poison", "walls", "closing", "flip", "warp"] {
            assert_eq!(remarks(kind, name), 1, "{kind} under {name}");
        }
    }
    for name in ["trails", "gaps", "runaway"] {
        assert_eq!((remarks(Zigzag, name), remarks(Solver, name)), (0, 1), "{name}");
    }
}

#[test]
fn solver_stalls_rather_than_die() {
    for name in ["bonus", "poison", "walls", "closing", "flip", "gaps", "warp", "runaway"] {
        let report = arena(&[Solver], "8x8", name, None).run(3);
        let standing = report.seats[0].standing;
        assert!(standing.deaths == 0 && standing.score.value > 10.0, "{report}");
    }
}

#[test]
fn solver_clears_an_even_board_under_gaps() {
    let report = arena(&[Solver], "12x10", "gaps", None).run(10);
    assert_eq!(report.seats[0].standing.wins, 10, "{report}");
}

#[test]
fn a_snake_that_has_come_back_plays_on() {
    for kind in PlayerKind::ALL {
        let (map, mut food) = (map("8x8"), SeededFood::new(1));
        let rules = Rules { twists: twists("lives"), ..Rules::usual(&map, 1) };
        let mut round = Round::new(map, rules, 1, &mut food).unwrap();
        let mut players = seated(kind, &round, 0);
        (0..3).for_each(|_| play(&mut round, &mut players, &mut food));
        while round.snakes()[0].is_alive() {
            round.step(&[round.snakes()[0].heading()], &mut food);
        }
        (0..40).for_each(|_| play(&mut round, &mut players, &mut food));
        assert!(round.snakes()[0].is_alive() && round.snakes()[0].deaths() == 1, "{kind}");
    }
}
