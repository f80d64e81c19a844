//! What each twist does, on a drawn board.

use super::twists::with;
use super::*;

/// Five apples in a row ahead of the snake, and room for what they bring.
const FIVE_AHEAD: &str = ">+++++.......... ................";
const FIELD: &str = ">+.+...... .......... .......... .......... .......... ..........";

impl Game {
    fn cells_of(&self, wanted: &Item) -> Vec<Xy> {
        self.cells(self.round.items().filter(|&(_, item)| item == wanted).map(|(cell, _)| cell))
    }

    /// The next pick, of any purpose.
    fn then_picking(mut self, xy: Xy) -> Self {
        self.food.0.push_back(self.cell(xy));
        self
    }
}

#[test]
fn the_fifth_apple_brings_a_golden_one_that_loses_points_and_then_goes() {
    let game = Game::new(with("bonus", pass(1)), FIVE_AHEAD).play("RRRR");
    assert_eq!(game.cells_of(Item::GOLDEN_APPLE), []);
    let game = game.then_picking((0, 1)).then_picking((7, 0)).play("R");
    let golden = game.cell((7, 0));
    assert_eq!(game.round.timer(golden), Some(Timer { steps_left: 12, lifetime: 12 }));
    let points: Vec<_> = (1..=13).map(|steps| game.round.points_at(golden, steps)).collect();
    assert_eq!(points, [5, 5, 5, 5, 5, 5, 4, 4, 3, 3, 2, 2, 0]);
    let eaten = Game { round: game.round.clone(), food: DrawnFood([].into()) }.play("RR");
    assert_eq!((eaten.scores(), eaten.body(0).len()), (vec![10], 7));
    let game = game.play("DRRRRRRRRRR");
    assert_eq!(game.cells_of(Item::GOLDEN_APPLE), [(7, 0)]);
    assert_eq!(game.play("U").cells_of(Item::GOLDEN_APPLE), []);
}

#[test]
fn the_tenth_apple_brings_scissors_which_cut_a_third_but_not_below_the_start() {
    for (start, cut) in [(2, 8), (24, 24)] {
        let rows = format!(">{}{} {}", "+".repeat(10), ".".repeat(19), ".".repeat(30));
        let game = Game::new(with("scissors", pass(start)), &rows);
        let game = game.then_picking((0, 1)).then_picking((11, 0)).play(&"R".repeat(11));
        assert_eq!((game.scores(), game.round.snake(seat(0)).length()), (vec![10], cut));
        assert_eq!(game.body(0).len(), cut.min(12));
    }
}

#[test]
fn a_computer_that_scissors_keep_short_stalls_unless_a_clock_will_end_the_round() {
    let ending = |clock| {
        let map = Map::empty(crate::grid::Size::new(8, 8).unwrap());
        let rules = Rules { clock, ..with("scissors", pass(1)) };
        let arena = crate::arena::Arena::new(map, rules, [crate::ai::PlayerKind::Zigzag], 0);
        arena.unwrap().play(0).outcome().unwrap().ending
    };
    assert_eq!([None, Some(5000)].map(ending), [Ending::Stalled, Ending::Time]);
}

#[test]
fn a_toadstool_kills_and_goes_with_its_apple() {
    let rows = ">....+.... .......... .....+.... .......... ..........";
    let game = || Game::new(with("poison", pass(1)), rows);
    assert_eq!(game().cells_of(Item::TOADSTOOL), [(5, 2)]);
    assert_eq!(game().play("DDRRRRR").deaths(), [Some(Cause::Poison)]);
    assert!(!game().play("RRRRR").cells_of(Item::TOADSTOOL).contains(&(5, 2)));
}

#[test]
fn steps_shorten_by_the_leaders_apples_down_to_half_and_the_clock_counts_real_time() {
    let rows = format!(">{}{} {}", "+".repeat(40), ".".repeat(59), ".".repeat(100));
    let rules = Rules { clock: Some(40), ..with("speed-up", pass(1)) };
    let game = Game::new(rules, &rows).play("RR");
    assert_eq!(game.round.step_share(), 0.9604);
    let game = game.play(&"R".repeat(32));
    assert!(game.round.step_share() > 0.5);
    let game = game.play("R");
    assert_eq!(game.round.step_share(), 0.5);
    let game = game.play(&"R".repeat(40));
    assert_eq!((game.outcome().unwrap().0, game.round.steps()), (Ending::Time, 65));

    let pair = Game::new(with("speed-up", pass(1)), ">++.. >..+. .....").play("RRR RRR");
    assert_eq!((pair.scores(), pair.round.step_share()), (vec![2, 1], 0.9604));
}

#[test]
fn every_second_apple_leaves_a_wall_with_floor_all_round() {
    let game = Game::new(with("walls", pass(1)), FIELD).play("RR");
    assert_eq!(game.round.added_walls(), []);
    let game = game.play("R");
    assert_eq!(game.cells(game.round.added_walls().iter().copied()), [(8, 4)]);
}

#[test]
fn a_ring_is_marked_twenty_steps_ahead_and_kills_a_head_but_lets_a_body_out() {
    let rows = ">....... ........ ........ ........ ........ ........";
    let circling =
        |steps| Game::new(with("closing", pass(3)), rows).play(&"RDLU".repeat(60)[..steps]);
    assert_eq!([219, 220].map(|steps| circling(steps).round.marked_ring().len()), [0, 12]);
    assert_eq!(circling(240).deaths(), [Some(Cause::Wall)]);
    let game = circling(239);
    assert!(game.round.is_fatal(seat(0), Direction::Up));
    let game = circling(238).play("RR").play(&"DLUR".repeat(70));
    assert_eq!((game.deaths(), game.round.added_walls().len()), (vec![None], 12));
    assert!(!game.round.has_rings_left(), "six by six is the middle");
}

#[test]
fn a_trail_stays_there_is_no_food_and_each_step_survived_scores() {
    let game = Game::new(with("trails", solid(1)), ">... .... ...<").play("RDL LUL");
    assert_eq!((game.food(), game.body(0).len()), (vec![], 4));
    assert_eq!((game.scores(), game.outcome()), (vec![3, 2], Some((Ending::Survivor, Some(0)))));
    let filled = Game::new(with("trails", pass(1)), ">. ..").play("RDL");
    assert_eq!(filled.outcome(), Some((Ending::Cleared, Some(0))));
}

#[test]
fn a_flip_swaps_the_ends_unless_the_tail_is_in_a_dead_end() {
    let game = Game::new(with("flip", pass(3)), ".>.. ..+. ....").play("RD");
    assert_eq!(game.body(0), [(1, 0), (2, 0), (2, 1)]);
    let snake = game.round.snake(seat(0));
    assert_eq!((snake.heading(), snake.last_move()), (Direction::Left, Direction::Down));
    assert_eq!(game.play("RD").body(0), [(0, 1), (0, 0), (1, 0), (2, 0)]);
    assert_eq!(Game::new(with("flip", pass(3)), ">.+. ##..").play("RR").body(0)[0], (2, 0));
}

#[test]
fn a_head_crosses_a_gap_but_not_the_segment_beside_it() {
    let game = || Game::new(with("gaps", pass(12)), "...... >..... ...... .....+");
    assert_eq!(game().play("RRDLUU").deaths(), [None]);
    assert_eq!(game().play("RRRDLU").deaths(), [Some(Cause::Itself)]);
    let fed = Game::new(with("gaps", pass(1)), FIELD).play("R");
    assert_eq!(fed.round.snake(seat(0)).length(), 3);
}

#[test]
fn a_head_that_enters_one_of_a_pair_comes_out_at_the_other_and_both_go() {
    let rows = "........ >....+.. ........ ..+..... ........";
    let game = Game::new(with("warp", pass(2)), rows).play("RRRR");
    assert_eq!(game.round.landing(game.cell((4, 1)), Direction::Right), Some(game.cell((2, 3))));
    let game = game.play("RR");
    assert_eq!((game.scores(), game.body(0)), (vec![1], vec![(3, 3), (2, 3), (4, 1)]));
    assert!(game.food().len() == 2 && !game.food().contains(&(5, 1)));
}

#[test]
fn an_apple_hops_diagonally_every_other_step_and_bounces() {
    let mut game = Game::new(with("runaway", pass(1)), ".+..... ....... ....... #####>. #####..");
    let mut places = Vec::new();
    for turn in "RDLURDLU".chars() {
        game = game.play(&turn.to_string());
        places.extend(game.food());
    }
    assert_eq!(places, [(1, 0), (2, 1), (2, 1), (3, 2), (3, 2), (4, 1), (4, 1), (5, 0)]);
}

#[test]
fn a_dead_snake_leaves_an_apple_on_every_third_cell_and_those_are_not_replaced() {
    let rows = ">...... >...... >.....+ .......";
    let game = Game::new(with("feast", pass(7)), rows).play("RRRRRRR RRRRRRU DRRRRUU");
    assert_eq!(game.round.living().len(), 2);
    assert_eq!(game.cells_of(Item::LEFTOVER), [(3, 0), (0, 0)], "the head's cell is covered");
    assert_eq!(game.cells_of(Item::APPLE).len(), 1);
}

#[test]
fn a_snake_with_a_life_left_keeps_its_score_and_comes_back_after_two_seconds() {
    let game = Game::new(with("lives=2", pass(3)), FIELD).play("RRRU");
    assert_eq!((game.outcome(), game.round.lives(seat(0))), (None, 1));
    let start = game.round.comeback(seat(0)).unwrap().start;
    let game = game.play(&"U".repeat(15));
    assert!(game.round.living().is_empty());
    let game = game.play("U");
    let snake = game.round.snake(seat(0));
    assert_eq!((snake.head(), snake.heading(), snake.length()), (start.cell, Direction::Left, 3));
    assert_eq!((game.scores(), game.round.shield_steps(seat(0))), (vec![2], 10));
    assert_eq!(game.play("DDD").outcome(), Some((Ending::Died, None)));

    let steps = |step_ms| with("lives", pass(1)).at_speed(step_ms).comeback_steps();
    assert_eq!([1, 65, 130, 220, 10_000].map(steps), [2000, 31, 16, 10, 1]);
}

#[test]
fn trails_is_refused_beside_each_twist_that_needs_apples_and_all_else_combines() {
    let mut refused = Vec::new();
    for (a, b) in TwistKind::ALL.into_iter().flat_map(|a| TwistKind::ALL.map(|b| (a, b))) {
        if let Err(error) = Twists::try_from(vec![a.usual(), b.usual()]) {
            assert!(error.to_string().ends_with("needs apples, and `trails` has none"));
            refused.extend((a == TwistKind::TRAILS).then_some(b.name()));
            assert!([a, b].contains(&TwistKind::TRAILS));
        }
    }
    assert_eq!(refused.join(" "), "bonus scissors poison speed-up walls flip warp runaway feast");
}
