//! Portals of each kind, and which of several exits is live.

use super::*;

#[test]
fn a_head_lands_on_the_exit_and_keeps_its_heading() {
    let game = Game::new(pass(3), ">A.. .... .a.. ....").play("R");
    let (entrance, exit) = (game.cell((1, 0)), game.cell((1, 2)));
    assert_eq!(game.round.events(), [Event::UsedPortal { seat: seat(0), entrance, exit }]);
    assert_eq!(game.play("L").body(0), [(2, 2), (1, 2), (0, 0)]);
}

#[test]
fn an_exit_is_ordinary_floor() {
    assert_eq!(Game::new(pass(1), ">a.. .... .A..").play("R").body(0), [(1, 0)]);
}

#[test]
fn a_two_way_portal_works_both_ways_and_only_once_a_step() {
    let game = Game::new(pass(1), ">A.. .... .A.. ....").play("R");
    assert_eq!(game.body(0), [(1, 2)]);
    assert_eq!(game.play("RL").body(0), [(1, 0)]);
}

#[test]
fn only_the_landing_cell_is_judged() {
    // The first snake lies on the entrance that the second goes into.
    let game = Game::new(solid(3), ">A... ..... .A... ..... .^...").play("RR UU");
    assert_eq!((game.deaths(), game.body(1)[0]), (vec![None, None], (1, 0)));
    assert_eq!(Game::new(pass(4), ">a.A .... ....").play("RRR").deaths(), [Some(Cause::Itself)]);
}

#[test]
fn the_exit_with_the_shortest_walk_to_food_is_live() {
    let landing = |rows| Game::new(pass(1), rows).play("R").body(0)[0];
    assert_eq!(landing(">A..... ....... a+....a"), (0, 2));
    assert_eq!(landing(">A..... ....... a....+a"), (6, 2));
    assert_eq!(landing(">A..... ....... a..+..a"), (0, 2), "a tie goes to the first");
    assert_eq!(landing(">A..... .#..... a#+...a"), (6, 2), "walls lengthen the walk");
    assert_eq!(landing(">A..... .b..... aB..+.a ......."), (6, 2));
    assert_eq!(landing(">A..b+. ....... aB....a ......."), (0, 2), "portals shorten it");
}

#[test]
fn the_exit_follows_the_food_as_it_lay_before_the_step() {
    // The second snake eats the food near the left exit, and the next grows by the right one.
    let rows = ">A..... ....... a.....a >+..... .......";
    assert_eq!(Game::new(pass(1), rows).play("R R").body(0), [(0, 2)]);
    assert_eq!(Game::new(pass(1), rows).play("DUR RRR").body(0), [(6, 2)]);
}
