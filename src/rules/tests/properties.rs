//! What holds for every round.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;
use rand::seq::SliceRandom;

use super::model::Model;
use super::random::RandomRound;
use super::*;
use crate::map::samples::seeded;

/// Rounds are followed this far, which is past the first ring of a lone snake.
const LONGEST: u64 = 300;

fn assert_agree(round: &Round, model: &Model) {
    assert_eq!(round.outcome().map(|it| (it.ending, it.winner.map(Seat::index))), model.outcome);
    assert_eq!(round.elapsed(), model.elapsed());
    let set = |cells: &[Cell]| BTreeSet::from_iter(cells.iter().copied());
    assert_eq!(set(round.food()), model.food());
    assert_eq!(
        (&set(round.added_walls()), &set(round.marked_ring())),
        (&model.walls, &model.marked)
    );
    assert_eq!(BTreeSet::from_iter(round.fertile().iter()), model.fertile);
    assert_eq!(BTreeSet::from_iter(round.free().iter()), model.free());
    assert_eq!(round.items().count(), model.items.len());
    for (cell, item) in round.items() {
        let twin = &model.items[&cell];
        let drift = round.drift(cell).map(|Drift(x, y)| (x, y));
        assert_eq!(
            (item.name, round.twin(cell).map(|it| it.cell), drift),
            (twin.name, twin.twin, twin.drift)
        );
        assert_eq!(round.timer(cell).map(|it| it.lifetime), twin.timer.map(|(_, stays)| stays));
    }
    for (seat, twin) in round.seats().zip(&model.snakes) {
        let snake = round.snake(seat);
        assert_eq!(
            (snake.score(), snake.heading(), snake.length()),
            (twin.score, twin.heading, twin.length)
        );
        assert_eq!((snake.moves(), snake.deaths()), (twin.moves, twin.deaths));
        assert_eq!(snake.death().map(|death| death.step), twin.died);
        assert_eq!(round.comeback(seat).map(|it| it.start), twin.comeback);
        assert_eq!(round.splits(seat), twin.splits);
        assert!(snake.body().map(Some).eq(twin.body.iter().map(|part| part.cell)));
        for cell in round.map().size().cells() {
            let is_solid = twin.died.is_none() && twin.is_solid_on(cell);
            assert_eq!(round.snakes_on(cell).contains(seat), is_solid);
        }
    }
}

/// Plays a round beside the model, and shows `watch` each step of it.
fn play_beside_model(mut random: RandomRound, seed: u64, mut watch: impl FnMut(&Round)) {
    let round = &random.round;
    let starts: Vec<_> = round.snakes().iter().map(Snake::start).collect();
    let sketch = round.map().sketch().clone();
    let mut model = Model::new(sketch, round.rules(), &starts, SeededFood::new(seed));
    assert_agree(round, &model);
    while random.round.outcome().is_none() && random.round.steps() < LONGEST {
        model.step(&random.step());
        assert_agree(&random.round, &model);
        watch(&random.round);
    }
}

#[test]
fn any_twists_agree_with_the_naive_model() {
    let mut seen = HashMap::new();
    for seed in 0..700 {
        let random = RandomRound::twisted(seed, &TwistKind::ALL);
        println!("seed {seed}: {:?}\n{}", random.round.rules(), random.round.map());
        play_beside_model(random, seed, |round| {
            for event in round.events() {
                seen.entry(std::mem::discriminant(event)).or_insert((*event, 0)).1 += 1;
            }
        });
    }
    assert_eq!(seen.len(), 18, "each kind of event has happened");
    assert!(seen.values().all(|&(_, count)| count >= 20), "{:?}", seen.values());
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_plain_rules_agree_with_the_naive_model(seed: u64) {
        play_beside_model(RandomRound::new(seed), seed, |_| {});
    }

    #[test]
    fn a_move_that_is_called_fatal_is_and_with_nobody_else_about_no_other_is(seed: u64) {
        let mut random = RandomRound::twisted(seed, &TwistKind::ALL);
        while random.round.outcome().is_none() {
            let before = random.round.clone();
            let directions = random.step();
            let has_turned = |seat: &Seat| before.snake(*seat).can_turn(directions[seat.index()]);
            for seat in before.living().filter(has_turned) {
                let is_fatal = before.is_fatal(seat, directions[seat.index()]);
                let has_died = random.round.just_died().contains(seat);
                // The longer of two heads that swap cells lives.
                let has_won_a_swap = before.solid_opponents(seat).any(|other| {
                    random.round.just_died().contains(other)
                        && before.snake(other).head() == random.round.snake(seat).head()
                });
                let has_flipped = random.round.events().contains(&Event::Flipped { seat });
                assert!(!is_fatal || has_died || has_won_a_swap || has_flipped);
                assert!(is_fatal || !has_died || !before.solid_opponents(seat).is_empty());
            }
        }
    }

    #[test]
    fn an_obstacle_appears_clear_of_heads_and_leaves_all_food_in_reach(seed: u64) {
        let kinds = [TwistKind::POISON, TwistKind::WALLS, TwistKind::CLOSING, TwistKind::RUNAWAY];
        let mut random = RandomRound::twisted(seed, &kinds);
        while random.round.outcome().is_none() {
            random.step();
            let round = &random.round;
            let is_ring = round.events().contains(&Event::RingClosed);
            let obstacles: Vec<_> = round.events().iter().filter_map(|event| match *event {
                Event::WallAdded { cell } if !is_ring => Some(cell),
                Event::Placed { cell, item } if item == Item::TOADSTOOL => Some(cell),
                _ => None,
            }).collect();
            if obstacles.is_empty() && !is_ring {
                continue;
            }
            let starts = round.snakes().iter().map(|snake| snake.start().cell);
            let heads: Vec<_> = round.living().map(|seat| round.snake(seat).head()).collect();
            let mut near = BTreeSet::from_iter(heads.clone());
            for _ in 0..3 {
                let ways = near.iter().flat_map(|&cell| Direction::ALL.map(|way| (cell, way)));
                let ways: Vec<_> = ways.filter(|&(cell, _)| !round.is_wall(cell)).collect();
                let was_floor = |cell| !round.is_wall(cell) || obstacles.contains(&cell);
                for (cell, way) in ways {
                    if round.map().ahead(cell, way).is_some_and(was_floor) {
                        near.extend(round.map().landings(cell, way));
                    }
                }
            }
            assert!(obstacles.iter().all(|cell| !near.contains(cell)));

            let is_open = |cell: &Cell| !round.is_wall(*cell) && !round.has_deadly_item(*cell);
            let mut open: Vec<_> = if is_ring { heads } else { starts.chain(heads).collect() };
            let mut reached = BTreeSet::from_iter(open.clone());
            while let Some(cell) = open.pop() {
                let landings = Direction::ALL.map(|way| round.map().landings(cell, way)).concat();
                open.extend(landings.into_iter().filter(is_open).filter(|&next| reached.insert(next)));
            }
            let has_closed = round.steps() >= round.ring_interval()
                && round.rules().twists.has(TwistKind::CLOSING);
            if round.outcome().is_none() && (is_ring || !has_closed) {
                assert!(round.food().iter().all(|cell| reached.contains(cell)));
            }
        }
    }

    #[test]
    fn the_board_stays_consistent_under_any_twists(seed: u64) {
        let mut random = RandomRound::twisted(seed, &TwistKind::ALL);
        while random.round.outcome().is_none() {
            random.step();
            let round = &random.round;
            for cell in round.map().size().cells() {
                let item = round.items().find(|&(at, _)| at == cell).map(|(_, item)| item);
                assert_eq!(round.item_at(cell), item);
                let is_food = item.is_some_and(Item::is_food);
                assert_eq!([round.has_food(cell), round.food().contains(&cell)], [is_food; 2]);
                let covers = |seat| round.snake(seat).body().any(|part| part == cell);
                let awaits = |seat| round.comeback(seat).is_some_and(|it| it.start.cell == cell);
                let is_taken = round.living().any(covers) || round.seats().any(awaits);
                assert!(!(is_taken && item.is_some()));
                let is_empty = item.is_none() && !is_taken;
                assert_eq!(round.free().contains(cell), is_empty && round.fertile().contains(cell));
                assert!(!(round.added_walls().contains(&cell) && round.fertile().contains(cell)));
            }
        }
    }

    #[test]
    fn the_order_of_seats_does_not_matter(seed: u64) {
        let mut random = RandomRound::twisted(seed, &TwistKind::ALL);
        let mut order: Vec<_> = random.round.seats().collect();
        order.shuffle(&mut random.rng);
        let (round, mut food) = (&random.round, SeededFood::new(seed));
        let starts: Vec<_> = order.iter().map(|&seat| round.snake(seat).start()).collect();
        let mut other = Round::with_starts(round.map().clone(), round.rules(), &starts, &mut food)?;
        while random.round.outcome().is_none() {
            let directions = random.step();
            let shuffled: Vec<_> = order.iter().map(|seat| directions[seat.index()]).collect();
            // The window calls the phases one by one.
            other.advance(&shuffled);
            other.collide();
            other.feed(&mut food);
        }
        for (&seat, twin) in order.iter().zip(other.snakes()) {
            let fate = |it: &Snake| (it.to_segments(), it.score(), it.death().map(|end| end.step));
            assert_eq!(fate(random.round.snake(seat)), fate(twin));
        }
        let Outcome { ending, winner } = other.outcome().unwrap();
        let winner = winner.map(|seat| order[seat.index()]);
        assert_eq!(random.round.outcome(), Some(Outcome { ending, winner }));
    }
}
