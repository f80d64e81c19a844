//! Maps with too little room for a tour that can be trusted.

use super::*;

fn ending(rows: &str, length: usize, food: usize, seed: u64) -> Ending {
    let text = format!("edges = solid\n{}", rows.replace(' ', "\n"));
    play(Map::parse(&text).unwrap(), length, food, seed).1
}

#[test]
fn it_refuses_meals_that_would_outgrow_its_only_loop() {
    assert_ne!(ending("..#.A .#... a#... #....", 5, 3, 1405), Ending::Died);
    assert_ne!(ending("###B Aa.# .... B..#", 4, 3, 4327), Ending::Died);
}

#[test]
fn it_does_not_stake_its_life_on_where_food_grows_while_it_uncoils() {
    assert_ne!(ending("#.a.Aa .#.... .#..## .....#", 6, 2, 809), Ending::Died);
    assert_ne!(ending("#.#a. ...A. ..... .#.#.", 6, 3, 890), Ending::Died);
}

#[test]
fn a_snake_too_long_for_any_loop_clears_the_board() {
    assert_eq!(ending("..#A. #.##. ...#a .##..", 6, 3, 90), Ending::Cleared);
    assert_eq!(ending(".A##. ##.a# .#.#. #.... ..#..", 5, 2, 389), Ending::Cleared);
}

#[test]
fn it_takes_the_best_chance_when_no_way_is_certain() {
    assert_ne!(ending("....#. .#...# #.a... #A.#..", 5, 3, 815), Ending::Died);
    assert_ne!(ending("A.a# .#.. .##. ...a #.#. .##.", 4, 1, 859), Ending::Died);
}
