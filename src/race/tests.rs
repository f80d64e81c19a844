//! Whole races, checked against the arena.

use std::assert_matches;

use super::*;
use crate::ai::PlayerKind::{Greedy, Pathfinder, Solver, Zigzag};
use crate::arena::Arena;
use crate::grid::{Direction, Size};

fn empty(width: usize, height: usize) -> Arc<Map> {
    Map::empty(Size::new(width, height).unwrap()).into()
}

fn finish(mut race: Race) -> Race {
    while !race.is_over() {
        race.step();
    }
    race
}

fn places(racers: &[Racer]) -> Vec<(usize, usize)> {
    ranking(racers).iter().map(|rank| (rank.place, rank.lane)).collect()
}

/// Goes round a square of four cells for good.
struct Circling;

impl Player for Circling {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        use Direction::*;
        let (x, y) = round.map().size().xy(round.snake(seat).head());
        [[Right, Down], [Up, Left]][y as usize % 2][x as usize % 2]
    }
}

struct Broken;

impl Player for Broken {
    fn steer(&mut self, _: &Round, _: Seat) -> Direction {
        panic!("this player is broken on purpose")
    }
}

#[test]
fn racers_keep_in_step_and_each_plays_the_arena_s_game_of_that_seed() {
    let (map, kinds) = (empty(6, 6), [Solver, Greedy, Pathfinder, Zigzag]);
    let mut race = Race::new(map.clone(), &kinds, 5);
    for step in 1.. {
        race.step();
        race.plans();
        let mut playing = race.racers().iter().filter(|racer| racer.finish().is_none());
        assert!(playing.all(|racer| racer.steps() == step));
        if race.is_over() {
            break;
        }
    }
    let rules = Rules { length: 1, ..Rules::usual(&map, 1) };
    for (racer, kind) in race.racers().iter().zip(kinds) {
        let alone = Arena::new(map.clone(), rules, [kind], 5).unwrap().play(0);
        assert_eq!((racer.steps(), racer.round().snakes()), (alone.steps(), alone.snakes()));
        let last = Sample { step: alone.steps(), length: racer.length() };
        assert_eq!(racer.curve().samples().last(), Some(last));
    }
}

#[test]
fn clearing_in_few_steps_beats_clearing_in_many_which_beats_any_length() {
    let mut race = Race::new(empty(10, 10), &[Greedy, Greedy, Zigzag, Solver], 1);
    race.players[0] = Box::new(Broken);
    assert_eq!(places(race.racers()), [(1, 0), (1, 1), (1, 2), (1, 3)]);
    let race = finish(race);
    assert_matches!(
        race.racers().iter().flat_map(Racer::finish).collect::<Vec<_>>()[..],
        [Finish::Failed, Finish::Died(_), Finish::Cleared, Finish::Cleared]
    );
    assert_eq!(places(race.racers()), [(1, 3), (2, 2), (3, 1), (4, 0)]);
    assert_eq!(race.plans(), vec![Plan::default(); 4]);
}

#[test]
fn of_two_equally_long_the_one_that_grew_first_leads_and_twins_share_a_place() {
    let with_five_segments = |kind| {
        let mut alone = Race::new(empty(10, 10), &[kind], 1);
        while alone.racers[0].length() < 5 {
            alone.step();
        }
        alone.racers.remove(0)
    };
    let racers = [Zigzag, Pathfinder, Pathfinder].map(with_five_segments);
    assert_eq!(places(&racers), [(1, 1), (1, 2), (3, 0)]);
}

#[test]
fn a_racer_that_stops_eating_stalls_and_the_race_ends() {
    let map = Map::parse("edges = solid\n>.......\n........\n........\n........").unwrap();
    let mut race = Race::new(map.into(), &[Greedy, Solver], 3);
    race.players[0] = Box::new(Circling);
    assert_eq!(finish(race).racers()[0].finish(), Some(Finish::Stalled));
}

#[test]
fn a_record_stands_only_on_its_own_empty_board_with_solid_edges() {
    let steps = |map: &Map| PublishedRecord::on(map).map(|record| record.mean_steps);
    let sizes = [(8, 8), (10, 10), (30, 30), (8, 10), (10, 8), (12, 12)];
    assert_eq!(
        sizes.map(|(width, height)| steps(&empty(width, height))),
        [Some(468.5), Some(967.4), Some(46_415.0), None, None, None]
    );
    let drawn = |edges: &str, first_row: &str| {
        let text = format!("edges = {edges}\n{first_row}{}", "\n........".repeat(7));
        steps(&Map::parse(&text).unwrap())
    };
    assert_eq!(drawn("solid", "........"), Some(468.5));
    for (edges, first_row) in [("wrap", "........"), ("solid", "#......."), ("solid", "A....a..")] {
        assert_eq!(drawn(edges, first_row), None, "{edges} {first_row}");
    }
}
