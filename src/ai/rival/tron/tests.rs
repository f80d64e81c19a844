//! `rival` under `trails`, on drawn boards and over whole rounds.

use std::sync::Arc;

use super::chambers::Chambers;
use super::graph::{Graph, MAX_NODES, START};
use crate::ai::PlayerKind::{Regular, Rival};
use crate::arena::Arena;
use crate::grid::{Cell, Direction, Size};
use crate::map::Map;
use crate::rules::{Contact, Round, Rules, Seat, SeededFood, TwistKind, Twists};

fn rules(map: &Map, twists: &[TwistKind]) -> Rules {
    let twists = twists.iter().chain(&[TwistKind::TRAILS]).map(|kind| kind.usual());
    let twists = twists.fold(Twists::default(), Twists::with);
    Rules { length: 1, contact: Contact::Solid, clock: None, twists, ..Rules::usual(map, 1) }
}

/// A round with a snake on each drawn start. Spaces part the rows.
fn drawn(rows: &str) -> Round {
    let map = Arc::new(Map::parse(&format!("edges = solid\n{}", rows.replace(' ', "\n"))).unwrap());
    Round::with_starts(map.clone(), rules(&map, &[]), map.starts(), &mut SeededFood::new(0))
        .unwrap()
}

fn assert_chooses(round: &Round, expected: Direction) {
    for seed in 0..4 {
        assert_eq!(Rival.create(seed, Seat::FIRST).steer(round, Seat::FIRST), expected);
    }
}

/// Plays to the end, with `rival` in every seat. It never dies while it has a safe move.
fn play_out(mut round: Round) -> Round {
    let mut players: Vec<_> = round.seats().map(|seat| Rival.create(0, seat)).collect();
    while round.outcome().is_none() {
        let mut turns = [Direction::Up; Seat::MAX];
        for seat in round.living() {
            let turn = players[seat.index()].steer(&round, seat);
            let is_doomed = round.snake(seat).turns().all(|turn| round.is_fatal(seat, turn));
            assert!(is_doomed || !round.is_fatal(seat, turn), "step {}", round.steps());
            turns[seat.index()] = turn;
        }
        round.step(&turns, &mut SeededFood::new(0));
    }
    round
}

fn max_steps(rows: &str) -> i32 {
    let mut graph = Graph::default();
    graph.build(&drawn(rows), Seat::FIRST, MAX_NODES);
    Chambers::default().max_steps(&graph, START)
}

#[test]
fn only_one_chain_of_chambers_counts() {
    // After two cells of corridor it is the four on the left or the six on the right.
    assert_eq!(max_steps("###v#### ###.#### ........ ..###... ########"), 2 + 1 + 6);
}

#[test]
fn a_surplus_of_one_colour_does_not_count() {
    assert_eq!(max_steps("v..# ...# ...# ####"), 8);
    assert_eq!(max_steps(".v.# ...# ...# ####"), 7);
}

#[test]
fn it_picks_the_larger_chamber_and_not_the_larger_area() {
    // The comb on the left has 15 cells, of which a snake can use 8. The room has 12.
    let round = drawn(".#.#.##... ......^... .#.#.##... .#.#.##...");
    assert_chooses(&round, Direction::Right);
}

#[test]
fn it_takes_a_cut_off() {
    // Passing the door shuts the other snake in the small room.
    let round = drawn("...#v...... ........... ...#....... >..#.......");
    assert_chooses(&round, Direction::Down);
    assert_eq!(play_out(round).outcome().unwrap().winner, Some(Seat::FIRST));
}

#[test]
fn it_fills_a_room_with_pillars() {
    let round = play_out(drawn(">....... ........ ..##.... ..##.... ......## ......##"));
    assert_eq!(round.snake(Seat::FIRST).score(), round.map().floor() - 1);
}

#[test]
fn it_picks_the_larger_of_two_rooms_that_go_on_beyond_its_graph() {
    let wall = format!("{}#{} ", ".".repeat(60), ".".repeat(90)).repeat(40);
    let door = format!("{}^{} ", ".".repeat(60), ".".repeat(90));
    assert_chooses(&drawn(format!("{wall}{door}{wall}").trim()), Direction::Right);
}

#[test]
fn it_takes_no_fatal_move_under_other_twists() {
    let map = Arc::new(Map::empty(Size::new(12, 10).unwrap()));
    for twist in [TwistKind::CLOSING, TwistKind::GAPS, TwistKind::LIVES] {
        for contact in [Contact::Solid, Contact::Pass] {
            let rules = Rules { contact, clock: Some(90), ..rules(&map, &[twist]) };
            play_out(Round::new(map.clone(), rules, 4, &mut SeededFood::new(0)).unwrap());
        }
    }
}

#[test]
fn it_wins_against_regular() {
    let map = Arc::new(Map::empty(Size::new(12, 10).unwrap()));
    let report = Arena::new(map.clone(), rules(&map, &[]), [Rival, Regular], 0).unwrap().run(6);
    assert!(report.seats[0].standing.wins >= 5, "{report}");
}

#[test]
fn the_overlay_shows_its_path_and_its_side_of_the_board() {
    let mut round = drawn(">......... .......... .......... .........<");
    let mut player = Rival.create(0, Seat::FIRST);
    let turn = player.steer(&round, Seat::FIRST);
    round.step(&[turn, Direction::Left], &mut SeededFood::new(0));
    let plan = player.plan(&round, Seat::FIRST);
    assert!(plan.path.len() > 1 && plan.path[0] == round.snake(Seat::FIRST).head());
    let has = |index| plan.ground.contains(&Cell::from_index(index));
    assert!(has(30) && !has(9));
}
