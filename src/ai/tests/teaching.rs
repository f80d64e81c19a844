//! `greedy`, `zigzag`, `cautious` and `pathfinder`, each against its description.

use super::PlayerKind::{Cautious, Greedy, Pathfinder, Zigzag};
use super::*;
use crate::rules::{Event, SeededFood};

#[test]
fn greedy_ends_as_near_the_food_as_it_can() {
    assert_eq!(choices(Greedy, &position("solid", "..... >.... ..... ..... ..+..", 2, "R")), "D");
    assert_eq!(choices(Greedy, &position("solid", "..... >.... ..... ...+.", 2, "R")), "RD");
}

#[test]
fn greedy_takes_the_short_way_across_a_wrapping_edge() {
    assert_eq!(
        choices(Greedy, &position("wrap", "..... >.... ..... ..... ..... .+...", 2, "R")),
        "U"
    );
}

#[test]
fn greedy_avoids_walls_and_itself() {
    assert_eq!(choices(Greedy, &position("solid", "..... ..... >.#+. ..... .....", 2, "R")), "UD");
    assert_eq!(
        choices(Greedy, &position("solid", "..+.. ..... >.... ..... .....", 6, "RRRDL")),
        "L"
    );
}

#[test]
fn greedy_takes_the_portal_only_when_the_food_is_in_the_other_room() {
    let arena = alone(Greedy, map("two-rooms"));
    let mut crossings = 0;
    for game in 0..5 {
        let mut was_apart = false;
        arena.watch(game, |round| {
            let is_left = |cell| round.map().size().xy(cell).0 < 30;
            if round.events().iter().any(|event| matches!(event, Event::UsedPortal { .. })) {
                assert!(was_apart, "game {game}, step {}", round.steps());
                crossings += 1;
            }
            let head = round.snakes()[0].head();
            was_apart = round.food().iter().all(|&food| is_left(food) != is_left(head));
        });
    }
    assert!(crossings >= 20, "{crossings}");
}

#[test]
fn cautious_chases_food_only_if_it_lies_one_way_from_the_whole_body() {
    let above = |row: &str| position("solid", &format!("{row} ....... >...... ......."), 4, "RRR");
    assert_eq!(choices(Cautious, &above("...+...")), "U");
    assert_eq!(choices(Cautious, &above(".+.....")), "R");
}

#[test]
fn cautious_turns_along_a_wall_toward_the_longer_run() {
    assert_eq!(choices(Cautious, &position("solid", ".+.. >... .... .... ....", 4, "RRR")), "D");
}

#[test]
fn zigzag_clears_every_empty_board_with_an_even_side() {
    for (width, height) in (4..=9).flat_map(|width| (4..=9).map(move |height| (width, height))) {
        let map = map(&format!("{width}x{height}"));
        for length in [1, 6, map.floor() / 2].into_iter().filter(|_| map.floor().is_multiple_of(2))
        {
            let rules = Rules { length, ..Rules::usual(&map, 1) };
            let arena = Arena::new(map.clone(), rules, [Zigzag], 0).unwrap();
            assert_eq!(ending(&arena.play(0)), Ending::Cleared, "{}, length {length}", map.name());
        }
    }
}

#[test]
fn zigzag_clears_maps_of_aligned_blocks() {
    for name in ["pond", "orbit", "orchard", "figure-eight"] {
        assert_eq!(ending(&alone(Zigzag, map(name)).play(0)), Ending::Cleared, "{name}");
    }
}

#[test]
fn zigzag_takes_over_a_snake_that_is_off_its_route() {
    for seed in 0..20 {
        let (map, mut food) = (map("8x8"), SeededFood::new(seed));
        let mut round = Round::new(map.clone(), Rules::usual(&map, 1), 1, &mut food).unwrap();
        let mut players = seated(Pathfinder, &round, seed);
        while round.outcome().is_none() {
            if round.steps() == 60 {
                players = seated(Zigzag, &round, seed);
            }
            play(&mut round, &mut players, &mut food);
        }
        assert_eq!(ending(&round), Ending::Cleared, "seed {seed}");
    }
}

#[test]
fn zigzag_plays_as_cautious_where_it_has_no_route_and_says_so() {
    let [zigzag, cautious] = [Zigzag, Cautious].map(|kind| alone(kind, map("9x9")).play(0));
    assert_eq!(zigzag.snakes(), cautious.snakes());
    let remark = |rows| {
        let mut player = Zigzag.create(0, Seat::FIRST);
        player.steer(&position("solid", rows, 1, ""), Seat::FIRST);
        player.remark()
    };
    assert!(remark(">.. ... ..+").unwrap().contains("plays as cautious"));
    assert_eq!(remark(">... ...+"), None);
}

#[test]
fn pathfinder_goes_round_a_wall_and_shows_its_virtual_snake() {
    let mut round = position("solid", "..... >.#+. ..#.. ..#.. .....", 3, "R");
    let mut players = seated(Pathfinder, &round, 0);
    play(&mut round, &mut players, &mut SeededFood::new(0));
    let plan = players[0].plan(&round, Seat::FIRST);
    let xy = |cells: &[Cell]| cells.iter().map(|&it| round.map().size().xy(it)).collect::<Vec<_>>();
    assert_eq!(xy(&plan.path), [(1, 0), (2, 0), (3, 0), (3, 1)]);
    assert_eq!(xy(&plan.ghost), xy(&plan.path));
}

#[test]
fn pathfinder_leaves_food_that_would_shut_it_in() {
    // The ring through the food is shorter than the snake, which would block the only way out.
    let round =
        position("solid", "......### ......#.. >.......+ ......### ......###", 8, "DDRRRUURR");
    assert_eq!(choices(Greedy, &round), "R");
    assert!(!choices(Pathfinder, &round).contains('R'));
}

#[test]
fn pathfinder_never_circles_forever_and_nearly_fills_the_board() {
    for (name, games) in [("6x6", 300), ("9x7", 100), ("12x12", 20)] {
        let (report, floor) = (alone(Pathfinder, map(name)).run(games), map(name).floor());
        assert!(report.endings.contains(&(Ending::Stalled, 0)), "{report}");
        let length = report.seats[0].standing.score.value + Rules::LENGTH as f64;
        assert!(length > 0.95 * floor as f64, "{report}");
    }
}
