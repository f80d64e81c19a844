//! `rookie` and `regular`.

use super::PlayerKind::{Pathfinder, Regular, Rookie};
use super::*;

/// Goes round a small square, and so stays alive without looking for food.
struct Idler;

impl Player for Idler {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        let heading = round.snake(seat).heading();
        if round.steps() % 3 == 2 { heading.clockwise() } else { heading }
    }
}

#[test]
fn staying_alive_is_not_enough_to_beat_them() {
    for kind in [Rookie, Regular] {
        let report = duel(
            [Entrant::new("idler", |_, _| Idler), kind.into()],
            "classic",
            Contact::Pass,
            1,
            40,
        );
        let idler = report.seats[0].standing;
        assert!(idler.deaths == 0 && idler.win_rate.value < 0.1, "{report}");
    }
}

#[test]
fn regular_is_well_ahead_of_rookie_and_well_behind_the_shortest_way() {
    for pair in [[Regular, Rookie], [Pathfinder, Regular]] {
        let report = duel(pair.map(Entrant::from), "classic", Contact::Pass, 1, 10);
        let [better, worse] = [0, 1].map(|seat| report.seats[seat].standing.score.value);
        assert!(better > 1.3 * worse && worse > 5.0, "{report}");
    }
}
