//! Snakes that touch.

use super::*;

fn head_on(with: usize) -> Option<Cause> {
    Some(Cause::HeadOn(seat(with)))
}

#[test]
fn under_pass_snakes_go_through_each_other() {
    let game = Game::new(pass(3), ">...< ..... .....").play("RR LL");
    assert_eq!(game.round.snakes_on(game.cell((2, 0))).len(), 2);
    let game = game.play("RR LL");
    assert_eq!(game.deaths(), [None, None]);
    assert_eq!(game.body(0), [(4, 0), (3, 0), (2, 0)]);
}

#[test]
fn a_head_dies_on_a_solid_body_however_long_it_is() {
    let game = Game::new(solid(3), ".v... .+... ..... >.... .....").play("DDD RRR");
    assert_eq!(game.deaths(), [Some(Cause::Body(seat(1))), None]);
}

#[test]
fn a_head_may_enter_the_cell_that_another_tail_leaves() {
    assert_eq!(Game::new(solid(1), ">>.. .... ....").play("RR RR").deaths(), [None, None]);
}

#[test]
fn a_tail_that_stays_for_a_meal_kills() {
    let game = Game::new(solid(1), ">>+. .... ....").play("R R");
    assert_eq!(game.deaths(), [Some(Cause::Body(seat(1))), None]);
}

#[test]
fn equal_heads_that_meet_or_swap_both_die() {
    for rows in [">...< ..... .....", ">..< .... ...."] {
        for length in [1, 2, 4] {
            let game = Game::new(solid(length), rows).play("RR LL");
            assert_eq!(game.deaths(), [head_on(1), head_on(0)], "{rows}, length {length}");
        }
    }
}

#[test]
fn the_longer_of_heads_that_meet_or_swap_lives() {
    let deaths = |rows| Game::new(solid(2), rows).play("RR LL").deaths();
    assert_eq!(deaths(">+..< ..... ....."), [None, head_on(0)]);
    assert_eq!(deaths(">..+< ..... ....."), [head_on(1), None]);
    assert_eq!(deaths(">+.< .... ...."), [None, head_on(0)]);
    assert_eq!(deaths(">.+< .... ...."), [head_on(1), None]);
}

#[test]
fn of_three_heads_only_a_strictly_longest_lives() {
    let living = |food, rows| {
        let game = Game::new(Rules { food, ..solid(2) }, rows).play("DD RR LL");
        game.round.living().map(Seat::index).collect::<Vec<_>>()
    };
    assert_eq!(living(1, "..v.. ..... >+..< ....."), [1]);
    assert_eq!(living(2, "..v.. ..... >+.+< ....."), [0_usize; 0]);
}

#[test]
fn two_heads_on_one_food_both_eat_even_if_they_die() {
    for rules in [pass(2), solid(2)] {
        let game = Game::new(rules, ">+< ... ...").play("R L");
        assert_eq!(game.scores(), [1, 1]);
        assert!(!game.round.has_food(game.cell((1, 0))));
    }
}

#[test]
fn a_dying_body_still_kills_in_that_step_and_is_gone_in_the_next() {
    let rows = "^<.. .... >... ....";
    let game = Game::new(solid(2), rows).play("U L R");
    assert_eq!(game.deaths(), [Some(Cause::Edge), Some(Cause::Body(seat(0))), None]);
    let game = Game::new(solid(2), "^.<. .... >... ....").play("UU LL RR");
    assert_eq!(game.deaths(), [Some(Cause::Edge), None, None]);
    assert_eq!(game.body(1)[0], (0, 0));
}
