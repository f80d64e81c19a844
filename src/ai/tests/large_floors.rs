//! Floors that are too large to search at every step.

use super::PlayerKind::{Pathfinder, Regular, Rival, Rookie};
use super::*;

const SEARCHERS: [PlayerKind; 4] = [Rookie, Regular, Pathfinder, Rival];

/// Checks that a lone snake lives through three stretches of `steps`, and eats in each.
fn keeps_eating(kind: PlayerKind, length: usize, food: usize, steps: u64) {
    let map = map("72x72");
    let rules = Rules { length, food, clock: Some(3 * steps), ..Rules::usual(&map, 1) };
    let mut scores = Vec::new();
    let round = Arena::new(map, rules, [kind], 0).unwrap().watch(0, |round| {
        scores.extend(round.steps().is_multiple_of(steps).then(|| round.snakes()[0].score()));
    });
    assert_eq!(ending(&round), Ending::Time, "{kind}: {scores:?}");
    assert!(scores.is_sorted_by(|earlier, later| earlier < later), "{kind}: {scores:?}");
}

#[test]
fn a_snake_that_covers_nearly_half_the_floor_keeps_eating() {
    SEARCHERS.into_iter().for_each(|kind| keeps_eating(kind, 2_400, 1, 6_000));
}

#[test]
fn a_snake_among_dense_food_keeps_eating() {
    SEARCHERS.into_iter().for_each(|kind| keeps_eating(kind, Rules::LENGTH, 800, 2_000));
}

#[test]
fn rival_goes_round_a_wall_to_food_that_is_beyond_its_usual_search() {
    let row = |first: &str, middle: &str, last: &str| {
        format!("{first}{}{middle}{}{last}", ".".repeat(99), ".".repeat(99))
    };
    let mut rows = vec![row(".", "#", "."); 150];
    (rows[0], rows[149]) = (row(">", "#", "+"), row(".", ".", "."));
    let mut round = position("solid", &rows.join(" "), 6, "");
    let mut players = seated(Rival, &round, 0);
    while round.outcome().is_none() && round.snakes()[0].score() == 0 && round.steps() < 600 {
        play(&mut round, &mut players, &mut Listed(Vec::new().into_iter()));
    }
    assert_eq!((round.snakes()[0].score(), round.steps()), (1, 200 + 2 * 149));
}

#[test]
fn rival_outscores_the_shortest_way_with_estimated_distances() {
    let report = duel([Rival.into(), Pathfinder.into()], "128x128", Contact::Pass, 5, 4);
    let [rival, pathfinder] = [0, 1].map(|seat| report.seats[seat].standing.score.value);
    assert!(rival > pathfinder, "{report}");
}
