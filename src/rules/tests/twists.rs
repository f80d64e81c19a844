//! Twists as text and as a set, `goal`, and what a round lets any twist do.

use super::*;

const ROCK: &Item = &Item { name: "rock", points: 0, growth: 0, role: Role::Prize };
const PLUM: &Item = &Item { name: "plum", points: 3, growth: 2, role: Role::Prize };

pub fn with(twist: &str, rules: Rules) -> Rules {
    Rules { twists: rules.twists.with(twist.parse().unwrap()), ..rules }
}

#[test]
fn a_twist_is_read_as_people_type_it_and_a_mistake_is_named() {
    for text in ["goal", "goal=25", " Goal = 25 "] {
        assert_eq!(text.parse::<Twist>().unwrap().to_string(), "goal=25");
    }
    for (text, error) in [
        ("gaol", "unknown twist `gaol`, expected one of bonus, scissors"),
        ("goal=0", "from 1 to 65535"),
        ("goal=65536", "from 1 to 65535"),
        ("goal=", "from 1 to 65535"),
        ("bonus=1", "takes no number"),
    ] {
        assert!(text.parse::<Twist>().unwrap_err().to_string().contains(error), "{text}");
    }
}

#[test]
fn a_set_is_the_same_in_any_order_and_holds_one_twist_of_a_kind() {
    let set = |json| serde_json::from_str::<Twists>(json).map_err(|error| error.to_string());
    let both = set(r#"["goal=3", "walls", "goal=3"]"#).unwrap();
    assert_eq!(serde_json::to_string(&both).unwrap(), r#"["walls","goal=3"]"#);
    assert_eq!(Ok(both.without("goal".parse().unwrap())), set(r#"["walls"]"#));
    assert!(set(r#"["goal=3", "goal"]"#).unwrap_err().contains("give only one"));
}

#[test]
fn the_first_to_the_goal_wins_and_no_more_food_grows() {
    let game = Game::new(with("goal=2", pass(1)), ">++. >...").play("R R");
    assert_eq!(game.outcome(), None);
    let game = game.play("R R");
    assert_eq!((game.outcome(), game.food()), (Some((Ending::Goal, Some(0))), vec![]));
}

#[test]
fn the_goal_counts_for_a_snake_that_dies_on_it_and_reaching_it_together_is_a_draw() {
    let game = Game::new(with("goal=1", solid(1)), ">+< ...").play("R L");
    assert_eq!((game.outcome(), game.round.living().len()), (Some((Ending::Goal, None)), 0));
}

#[test]
fn an_item_does_what_its_kind_says_and_only_apples_are_topped_up() {
    let mut game = Game::new(pass(1), ">... ...+");
    game.round.place(game.cell((1, 0)), ROCK);
    game.round.place(game.cell((2, 0)), PLUM);
    game.round.place(game.cell((0, 0)), PLUM);
    assert_eq!((game.food(), game.round.items().count()), (vec![(3, 1), (2, 0)], 3));
    let game = game.play("R");
    assert_eq!((game.scores(), game.round.steps_since_meal()), (vec![0], 1));
    let game = game.play("R");
    assert_eq!((game.scores(), game.round.snake(seat(0)).length()), (vec![3], 3));
    assert_eq!(Vec::from_iter(game.round.items()), [(game.cell((3, 1)), Item::APPLE)]);
}

#[test]
fn an_added_wall_kills_a_head_lets_a_body_out_and_never_holds_food() {
    let mut game = Game::new(pass(3), ">.... ....+").play("RR");
    let walls = [(1, 0), (4, 1), (4, 0)].map(|xy| game.cell(xy));
    walls.into_iter().for_each(|cell| game.round.add_wall(cell));
    let game = game.play("R");
    assert_eq!(game.food(), [(3, 1)]);
    assert!(game.round.is_fatal(seat(0), Direction::Right));
    let game = game.play("R");
    assert_eq!(game.deaths(), [Some(Cause::Wall)]);
    assert!(walls.iter().all(|&cell| !game.round.free().contains(cell)));
    assert!(game.round.map().tile(walls[0]).is_floor(), "the map is not changed");
}

#[test]
fn a_portal_passes_over_an_exit_that_is_walled_up() {
    let mut game = Game::new(pass(1), ">A.a+ ....a");
    game.round.add_wall(game.cell((3, 0)));
    assert_eq!(game.play("R").body(0), [(4, 1)]);
}

#[test]
fn a_twists_picks_leave_the_foods_stream_as_it_was() {
    let map = Map::empty(crate::grid::Size::new(9, 9).unwrap());
    let free = map.fertile([Cell::from_index(0)]);
    let (mut plain, mut twisted) = (SeededFood::new(3), SeededFood::new(3));
    let foods: Vec<_> = (0..20).map(|_| plain.pick(&free)).collect();
    let both = |_| (twisted.pick_for(TwistKind::ALL[0], &free), twisted.pick(&free));
    let (own, beside): (Vec<_>, Vec<_>) = (0..20).map(both).unzip();
    assert!(beside == foods && own != foods);
}
