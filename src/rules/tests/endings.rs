//! Every ending, its winner, and which one counts when several apply.

use super::*;

const PAIR: &str = ">+... ..... >.... .....";

fn timed(steps: u64, rules: Rules) -> Rules {
    Rules { clock: Some(steps), ..rules }
}

#[test]
fn a_lone_snake_that_dies_wins_nothing() {
    assert_eq!(Game::new(pass(1), ">+ ..").play("RR").outcome(), Some((Ending::Died, None)));
}

#[test]
fn when_all_die_the_best_of_the_last_wins() {
    let outcome = |moves| Game::new(pass(1), PAIR).play(moves).outcome();
    assert_eq!(outcome("RU DD"), Some((Ending::Died, Some(0))));
    assert_eq!(outcome("U L"), Some((Ending::Died, None)));
    // The only one to score dies a step before the others.
    let game = Game::new(pass(1), ">+... >.... >.... .....").play("RUU RLL RLL");
    assert_eq!((game.scores(), game.outcome()), (vec![1, 0, 0], Some((Ending::Died, None))));
}

#[test]
fn the_survivor_wins_whatever_the_score() {
    let game = Game::new(pass(1), PAIR).play("RU RR");
    assert_eq!((game.scores(), game.outcome()), (vec![1, 0], Some((Ending::Survivor, Some(1)))));
}

#[test]
fn the_last_free_cell_gets_food_and_then_the_round_is_cleared() {
    let game = Game::new(pass(2), ">. +.").play("RDL");
    assert_eq!((game.food(), game.outcome()), (vec![(0, 0)], None));
    assert_eq!(game.play("U").outcome(), Some((Ending::Cleared, Some(0))));
}

#[test]
fn a_board_with_nowhere_for_food_ends_before_step_one_with_no_winner() {
    assert_eq!(Game::new(pass(1), ">...").outcome(), Some((Ending::Cleared, None)));
    assert_eq!(Game::new(pass(1), ">..<").outcome(), Some((Ending::Cleared, None)));
}

#[test]
fn at_time_the_best_of_the_living_wins() {
    let outcome = |rows, moves| Game::new(timed(3, pass(1)), rows).play(moves).outcome();
    assert_eq!(outcome(PAIR, "RR RR"), None);
    assert_eq!(outcome(PAIR, "RRR RRR"), Some((Ending::Time, Some(0))));
    assert_eq!(outcome(PAIR, "DRR RRR"), Some((Ending::Time, None)));
    assert_eq!(outcome(">+... >.... >.... .....", "RUU RRR RRR"), Some((Ending::Time, None)));
}

#[test]
fn computers_stall_ten_steps_a_floor_cell_after_the_last_meal() {
    let game = Game::new(pass(1), ">+. ... ..#").play(&"RDLU".repeat(20));
    assert_eq!(game.outcome(), None);
    assert_eq!(game.play("R").outcome(), Some((Ending::Stalled, None)));
}

#[test]
fn a_round_stalls_only_once_no_person_is_playing() {
    let mut game = Game::new(pass(1), ">.. ... ...");
    game.round.set_human(seat(0), true);
    let mut game = game.play(&"RDLU".repeat(50));
    assert_eq!(game.outcome(), None);
    game.round.set_human(seat(0), false);
    assert_eq!(game.play("R").outcome(), Some((Ending::Stalled, None)));
}

#[test]
fn the_earlier_ending_counts() {
    let ending = |steps, length, rows, moves: &str| {
        Game::new(timed(steps, pass(length)), rows).play(moves).outcome().unwrap().0
    };
    assert_eq!(ending(1, 1, PAIR, "U L"), Ending::Died);
    assert_eq!(ending(1, 1, PAIR, "U R"), Ending::Survivor);
    assert_eq!(ending(4, 2, ">. +.", "RDLU"), Ending::Cleared);
    assert_eq!(ending(90, 1, ">.. ... ...", &"RL".repeat(45)), Ending::Time);
}

#[test]
fn a_round_that_is_over_stays_as_it_is() {
    let mut game = Game::new(pass(1), PAIR).play("R R");
    game.round.quit();
    let game = game.play("R R");
    assert_eq!((game.round.steps(), game.body(0)[0]), (1, (1, 0)));
    assert_eq!(game.outcome(), Some((Ending::Quit, None)));

    let mut game = Game::new(pass(1), PAIR).play("U R");
    game.round.quit();
    assert_eq!(game.outcome(), Some((Ending::Survivor, Some(1))));
}
