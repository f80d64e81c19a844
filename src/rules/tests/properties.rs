//! What holds for every round.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::seq::SliceRandom;

use super::model::Model;
use super::random::RandomRound;
use super::*;
use crate::map::samples::seeded;

fn assert_agree(round: &Round, model: &Model) {
    assert_eq!(round.outcome().map(|it| (it.ending, it.winner.map(Seat::index))), model.outcome);
    assert_eq!(BTreeSet::from_iter(round.food().iter().copied()), model.food);
    for (snake, twin) in round.snakes().iter().zip(&model.snakes) {
        assert_eq!((snake.score(), snake.heading()), (twin.score, twin.heading));
        assert_eq!(snake.moves(), twin.died.unwrap_or(round.steps()));
        assert_eq!(snake.death().map(|death| death.step), twin.died);
        assert!(!snake.is_alive() || snake.body().map(Some).eq(twin.body.iter().copied()));
    }
    for cell in round.map().size().cells() {
        let covers = |&seat: &Seat| round.snake(seat).body().any(|part| part == cell);
        let (snakes, food) = (round.living().filter(covers).collect(), model.food.contains(&cell));
        assert_eq!((round.snakes_on(cell), round.has_food(cell)), (snakes, food));
        let free = round.fertile().contains(cell) && snakes.is_empty() && !food;
        assert_eq!(round.free().contains(cell), free);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_rules_agree_with_the_naive_model(seed: u64) {
        let mut random = RandomRound::twisted(seed, &["goal".parse()?]);
        let round = &random.round;
        let starts: Vec<_> = round.snakes().iter().map(Snake::start).collect();
        let sketch = round.map().sketch().clone();
        let mut model = Model::new(sketch, round.rules(), &starts, SeededFood::new(seed));
        assert_eq!(BTreeSet::from_iter(round.fertile().iter()), model.fertile, "{}", round.map());
        assert_agree(round, &model);
        while random.round.outcome().is_none() {
            model.step(&random.step());
            assert_agree(&random.round, &model);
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
            let fate = |it: &Snake| (Vec::from_iter(it.segments()), it.score(), it.death().map(|d| d.step));
            assert_eq!(fate(random.round.snake(seat)), fate(twin));
        }
        let Outcome { ending, winner } = other.outcome().unwrap();
        let winner = winner.map(|seat| order[seat.index()]);
        assert_eq!(random.round.outcome(), Some(Outcome { ending, winner }));
    }
}
