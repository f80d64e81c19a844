//! Walls and portals: the board may not be cleared, but the snake lives.

use proptest::prelude::*;

use super::*;

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn scattered_walls_and_portals_never_kill(
        walls in prop::collection::vec(0..72_usize, 0..16),
        spots in Just((0..72).collect::<Vec<usize>>()).prop_shuffle(),
        portals in prop::sample::select(&["", "Aa", "AA", "Aaa", "AaBB", "AAaBbb"][..]),
        (wraps, food, seed) in (any::<bool>(), 1..=3_usize, any::<u64>()),
    ) {
        let mut tiles = ['.'; 72];
        walls.into_iter().for_each(|at| tiles[at] = '#');
        portals.chars().zip(spots).for_each(|(letter, at)| tiles[at] = letter);
        let rows: Vec<String> = tiles.chunks(9).map(String::from_iter).collect();
        let edges = if wraps { "wrap" } else { "solid" };
        let text = format!("edges = {edges}\n{}", rows.join("\n"));
        let (_, ending) = play(Map::parse(&text).unwrap(), 3, food, seed);
        prop_assert_ne!(ending, Ending::Died, "{}", text);
    }
}

#[test]
fn maps_of_aligned_blocks_are_cleared() {
    let text = "edges = solid
        ##......##
        ##......##
        ....##....
        ....##....
        ..........
        ..........";
    for seed in 0..10 {
        assert_eq!(play(Map::parse(text).unwrap(), 6, 1, seed).1, Ending::Cleared);
    }
}

#[test]
fn a_snake_spans_rooms_that_only_portals_with_two_exits_join() {
    for seed in 0..3 {
        let (round, ending) = play(rooms_with_forks(), 6, 1, seed);
        assert_eq!(ending, Ending::Stalled);
        assert!(share_filled(&round) > 75, "{}", share_filled(&round));
    }
}

#[test]
fn a_corner_that_only_a_two_way_portal_leads_out_of_is_filled() {
    let mut rows = [".........."; 10];
    (rows[0], rows[9]) = (".A........", "........A.");
    for seed in 0..4 {
        let (round, ending) = play(solid(&rows.join(" ")), 6, 1, seed);
        assert!(ending != Ending::Died && share_filled(&round) >= 95, "{}", share_filled(&round));
    }
}

#[test]
fn a_snake_leaves_the_dead_end_that_it_starts_in() {
    let text = "edges = solid
        #####....
        <........
        #####....
        #####....";
    assert_eq!(play(Map::parse(text).unwrap(), 4, 1, 0).1, Ending::Cleared);
}

#[test]
fn food_beyond_a_point_of_no_return_is_no_trap() {
    let text = "edges = solid
        >.....#a.
        .....A#..
        ......###";
    for seed in 0..20 {
        assert_ne!(play(Map::parse(text).unwrap(), 5, 1, seed).1, Ending::Died);
    }
}
