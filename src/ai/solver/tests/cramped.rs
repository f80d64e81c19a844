//! Maps with too little room for a safe tour, against a search of every move and every food.

use std::collections::HashMap;

use super::*;

/// The body, heading, length and food: all that a lone snake's future depends on.
type Position = (Vec<Cell>, Direction, usize, Vec<Cell>);

/// The chance of surviving with perfect play, from a search with no limit on its work.
#[derive(Default)]
struct Oracle(HashMap<Position, f64>);

impl Oracle {
    fn chance(&mut self, round: &Round) -> f64 {
        let (snake, mut food) = (round.snake(seat()), round.food().to_vec());
        if !snake.is_alive() {
            return 0.0;
        }
        if round.outcome().is_some() {
            return 1.0;
        }
        if food.len() < round.rules().food && !round.free().is_empty() {
            let with_food_at = |cell| {
                let mut fed = round.clone();
                fed.feed(&mut FoodAt(cell));
                self.chance(&fed)
            };
            return round.free().iter().map(with_food_at).sum::<f64>() / round.free().len() as f64;
        }
        food.sort();
        let position = (snake.body().collect(), snake.heading(), snake.length(), food);
        if let Some(&chance) = self.0.get(&position) {
            return chance;
        }
        // Moves that come back to this position can be repeated for ever.
        self.0.insert(position.clone(), 1.0);
        let mut best: f64 = 0.0;
        for turn in snake.turns() {
            if best < 1.0 {
                best = best.max(self.chance_after(round, turn));
            }
        }
        self.0.insert(position, best);
        best
    }

    fn chance_after(&mut self, round: &Round, turn: Direction) -> f64 {
        let mut next = round.clone();
        // A round with a human never stalls.
        next.set_human(seat(), true);
        next.advance(&[turn]);
        next.collide();
        // The head's cell is not free, so this only ends the round if it is over.
        next.feed(&mut FoodAt(next.snake(seat()).head()));
        self.chance(&next)
    }
}

/// How a game went.
struct Game {
    /// Whether perfect play was sure to survive from the start.
    was_certain: bool,
    ending: Ending,
}

/// Plays 50 seeds, and checks that every move has the best chance of survival that there is.
fn play_against_oracle(rows: &str, length: usize, food: usize) -> Vec<Game> {
    let map = solid(rows);
    let mut oracle = Oracle::default();
    let play = |seed| {
        let (mut source, mut solver) = (SeededFood::new(seed), Solver::new(seed));
        let mut round = alone(map.clone(), length, food, &mut source);
        let was_certain = oracle.chance(&round) == 1.0;
        while round.outcome().is_none() {
            let turn = solver.steer(&round, seat());
            let (best, taken) = (oracle.chance(&round), oracle.chance_after(&round, turn));
            let step = round.steps();
            assert!(taken > best - 1e-9, "{rows}, seed {seed}, step {step}: {taken} < {best}");
            round.step(&[turn], &mut source);
        }
        Game { was_certain, ending: round.outcome().unwrap().ending }
    };
    (0..50).map(play).collect()
}

fn all_survive(games: &[Game]) -> bool {
    games.iter().all(|game| game.ending != Ending::Died)
}

#[test]
fn it_refuses_meals_that_would_outgrow_its_only_loop() {
    assert!(all_survive(&play_against_oracle("###B Aa.# .... B..#", 4, 3)));
}

#[test]
fn it_does_not_stake_its_life_on_where_food_grows_while_it_uncoils() {
    assert!(all_survive(&play_against_oracle("#.a.Aa .#.... .#..## .....#", 6, 2)));
    assert!(all_survive(&play_against_oracle("#.#a. ...A. ..... .#.#.", 6, 3)));
}

#[test]
fn a_snake_too_long_for_any_loop_clears_the_board() {
    for (rows, length, food) in
        [("..#A. #.##. ...#a .##..", 6, 3), (".A##. ##.a# .#.#. #.... ..#..", 5, 2)]
    {
        let games = play_against_oracle(rows, length, food);
        assert!(games.iter().all(|game| game.ending == Ending::Cleared), "{rows}");
    }
}

#[test]
fn it_takes_the_best_chance_and_dies_only_where_no_way_is_certain() {
    for (rows, length, food) in [
        ("..#.A .#... a#... #....", 5, 3),
        ("....#. .#...# #.a... #A.#..", 5, 3),
        ("A.a# .#.. .##. ...a #.#. .##.", 4, 1),
    ] {
        let (certain, uncertain): (Vec<_>, Vec<_>) =
            play_against_oracle(rows, length, food).into_iter().partition(|game| game.was_certain);
        assert!(certain.len() >= 10 && uncertain.len() >= 10, "{rows} must give both kinds");
        assert!(all_survive(&certain), "{rows}");
    }
}
