//! One snake: steering, growing, and what kills it.

use super::*;

const FIELD: &str = ">.... ..... ..... .....";

#[test]
fn a_snake_uncoils_from_one_segment_to_its_length() {
    let game = Game::new(pass(3), FIELD);
    assert_eq!(game.body(0), [(0, 0)]);
    let game = game.play("RR");
    assert_eq!(game.body(0), [(2, 0), (1, 0), (0, 0)]);
    assert_eq!(game.play("D").body(0), [(2, 1), (2, 0), (1, 0)]);
}

#[test]
fn a_turn_straight_back_is_ignored() {
    assert_eq!(Game::new(pass(2), FIELD).play("RL").body(0), [(2, 0), (1, 0)]);
}

#[test]
fn a_single_segment_may_turn_straight_back() {
    assert_eq!(Game::new(pass(1), FIELD).play("RL").body(0), [(0, 0)]);
    assert_eq!(Game::new(pass(3), ".>. ... ...").play("L").body(0), [(0, 0), (1, 0)]);
}

#[test]
fn every_edge_wraps() {
    let head = |moves| Game::with_edges("wrap", pass(1), FIELD).play(moves).body(0);
    assert_eq!(head("L"), [(4, 0)]);
    assert_eq!(head("U"), [(0, 3)]);
    assert_eq!(head("LR"), [(0, 0)]);
    assert_eq!(head("UD"), [(0, 0)]);
}

#[test]
fn every_solid_edge_kills() {
    for moves in ["U", "L", "RRRRR", "DDDD"] {
        let game = Game::new(pass(2), FIELD).play(moves);
        let step = moves.len() as u64;
        let death = Death { step, elapsed: step, cause: Cause::Edge, cell: None };
        assert_eq!(game.round.snake(seat(0)).death(), Some(death));
    }
}

#[test]
fn a_wall_kills_and_the_snake_leaves_the_board() {
    let game = Game::new(pass(2), ">..# .... ....").play("RRR");
    let death = Death { step: 3, elapsed: 3, cause: Cause::Wall, cell: Some(game.cell((3, 0))) };
    assert_eq!(game.round.snake(seat(0)).death(), Some(death));
    assert_eq!(game.body(0), [(2, 0), (1, 0)]);
    assert!(game.round.map().size().cells().all(|cell| game.round.snakes_on(cell).is_empty()));
}

#[test]
fn food_adds_a_point_and_a_segment_at_once() {
    let game = Game::new(pass(2), ">.+. .... ....").play("RR");
    assert_eq!((game.scores(), game.body(0)), (vec![1], vec![(2, 0), (1, 0), (0, 0)]));
    let ate = Event::Ate { seat: seat(0), cell: game.cell((2, 0)), item: Item::APPLE, points: 1 };
    let cell = game.cell((3, 2));
    let picked = Event::Picked { purpose: Purpose::Food, cell };
    assert_eq!(game.round.events(), [ate, picked, Event::Placed { cell, item: Item::APPLE }]);
}

#[test]
fn length_four_may_chase_its_tail_round_a_square_but_five_may_not() {
    assert_eq!(Game::new(pass(4), FIELD).play(&"RDLU".repeat(5)).deaths(), [None]);
    assert_eq!(Game::new(pass(5), FIELD).play("RDLU").deaths(), [Some(Cause::Itself)]);
}

#[test]
fn a_move_is_fatal_unless_the_tail_leaves_in_time() {
    let fatal = |length| {
        let game = Game::new(pass(length), FIELD).play("RDL");
        [Direction::Up, Direction::Left, Direction::Down].map(|to| game.round.is_fatal(seat(0), to))
    };
    assert_eq!(fatal(4), [false, true, false]);
    assert_eq!(fatal(5), [true, true, false]);
}

#[test]
fn rounds_that_cannot_be_played_are_refused() {
    let map = Arc::new(Map::parse(">.#\n...").unwrap());
    let refusal = |rules, cells: &[usize]| {
        let start =
            |&cell| crate::map::Start { cell: Cell::from_index(cell), heading: Direction::Up };
        let starts: Vec<_> = cells.iter().map(start).collect();
        Round::with_starts(map.clone(), rules, &starts, &mut SeededFood::new(0)).err()
    };
    assert_eq!(refusal(pass(2), &[0, 1]), None);
    assert_eq!(refusal(pass(3), &[0]), Some(SetupError::Length { length: 3, most: 2 }));
    assert_eq!(refusal(pass(0), &[0]), Some(SetupError::Length { length: 0, most: 2 }));
    assert_eq!(refusal(Rules { food: 0, ..pass(1) }, &[0]), Some(SetupError::NoFood));
    assert_eq!(refusal(Rules { clock: Some(0), ..pass(1) }, &[0]), Some(SetupError::NoTime));
    assert_eq!(refusal(pass(1), &[]), Some(SetupError::Seats(0)));
    assert_eq!(refusal(pass(1), &[0; 9]), Some(SetupError::Seats(9)));
    for cells in [&[2][..], &[6], &[1, 1]] {
        assert_eq!(refusal(pass(1), cells), Some(SetupError::Start));
    }
}
