//! `rival`.

use super::PlayerKind::{Cautious, Greedy, Pathfinder, Regular, Rival, Rookie};
use super::*;
use crate::rules::SeededFood;

#[test]
fn it_wins_against_the_teaching_players() {
    for opponent in [Greedy, Cautious, Pathfinder] {
        for (contact, food, games, least) in
            [(Contact::Solid, 1, 10, 9), (Contact::Pass, 1, 10, 6), (Contact::Pass, 5, 30, 21)]
        {
            let report = duel([Rival.into(), opponent.into()], "11x11", contact, food, games);
            assert!(report.seats[0].standing.wins >= least, "{report}");
        }
    }
}

#[test]
fn it_shuts_in_a_snake_that_runs_along_the_edge() {
    let rows = "....+... ........ ........ ........ ..>..... >.......";
    let mut round = position("solid", rows, 6, "RRRR RRRR");
    let mut players = seated(Rival, &round, 0);
    while round.outcome().is_none() && round.steps() < 12 {
        play(&mut round, &mut players, &mut SeededFood::new(0));
    }
    assert_eq!(round.outcome().and_then(|outcome| outcome.winner), Some(Seat::FIRST));
}

#[test]
fn nobody_careful_follows_a_tail_whose_snake_is_about_to_eat() {
    // The second snake's tail lies just below the first, and its head is far off, beside food.
    let floor = " ........................".repeat(10);
    let rows = format!(
        "............<........... .>...........+.......... .+......................{floor}"
    );
    let round = position("solid", &rows, 12, "LLLLLLLLLLL RRRRRRRRRRR");
    assert_eq!(choices(Greedy, &round), "D");
    for kind in [Rival, Regular, Rookie] {
        assert_eq!(choices(kind, &round), "L", "{kind}");
    }
}

#[test]
fn it_leaves_a_lost_race_for_food_that_it_can_win() {
    let floor = " ........................".repeat(10);
    let mut round = position("solid", &format!(".+.......v......+..<....{floor}"), 1, "");
    assert_eq!((choices(Pathfinder, &round), choices(Rival, &round)), ("R".into(), "L".into()));
    let mut players = seated(Rival, &round, 0);
    play(&mut round, &mut players, &mut SeededFood::new(0));
    let ground = players[0].plan(&round, Seat::FIRST).ground;
    assert!(ground.contains(&Cell::from_index(1)) && !ground.contains(&Cell::from_index(16)));
}
