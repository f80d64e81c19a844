//! So much food that nearly every step is a meal, and the tail hardly moves.

use super::super::graph::Graph;
use super::*;

/// An empty board on which the snake starts at `(x, y)`.
fn starting_at(width: usize, height: usize, (x, y): (usize, usize)) -> Map {
    let mut rows = vec![".".repeat(width); height];
    rows[y].replace_range(x..=x, if x + 1 < width { ">" } else { "<" });
    solid(&rows.join(" "))
}

#[test]
fn boards_with_two_odd_sides_are_cleared() {
    let boards = [(9, 9, 60), (7, 7, 30), (5, 5, 10), (5, 5, 24), (7, 9, 50), (15, 11, 150)];
    for (width, height, food) in boards {
        for seed in 0..20 {
            let (_, ending) = play(rectangle(width, height, false), 6, food, seed);
            assert_eq!(ending, Ending::Cleared, "{width}x{height}, {food} foods, seed {seed}");
        }
    }
}

#[test]
fn a_board_full_of_food_is_cleared_from_every_start_that_has_a_hamiltonian_path() {
    for (width, height) in [(5, 5), (7, 5), (7, 9), (11, 11)] {
        let starts = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
        for start in starts.filter(|(x, y)| (x + y) % 2 == 0) {
            let (_, ending) = play(starting_at(width, height, start), 6, width * height, 0);
            assert_eq!(ending, Ending::Cleared, "{width}x{height} from {start:?}");
        }
    }
}

#[test]
fn from_any_other_start_it_clears_if_it_has_room_to_uncoil() {
    let endings = (0..40).map(|seed| play(starting_at(9, 9, (3, 4)), 6, 40, seed).1);
    assert!(endings.filter(|&ending| ending == Ending::Cleared).count() >= 38);
}

#[test]
fn the_lattice_leaves_out_only_the_start_on_the_largest_odd_board() {
    let round = alone(rectangle(255, 253, false), 6, 2, &mut SeededFood::new(0));
    let graph = Graph::new(&round);
    assert_eq!(graph.left_out(), Some(round.snake(seat()).head()));
    assert!(graph.is_lattice_connected());
}

#[test]
fn it_stops_eating_in_time_among_portals_with_two_exits() {
    for (food, seed) in [(8, 0), (8, 1), (20, 2), (20, 3), (200, 4)] {
        let (round, ending) = play(rooms_with_forks(), 6, food, seed);
        assert_eq!(ending, Ending::Stalled, "{food} foods, seed {seed}");
        assert!(share_filled(&round) > 40, "{food} foods: {}", share_filled(&round));
    }
}
