//! The label beside each player, against its results.

use clap::ValueEnum;

use super::PlayerKind::{Cautious, Greedy, Pathfinder, Regular, Rookie, Solver, Zigzag};
use super::*;

const LEVELS: [&str; 3] = ["Easy", "Normal", "Hard"];
const GAMES: u64 = 10;

fn labelled(label: &str) -> Vec<PlayerKind> {
    PlayerKind::ALL.into_iter().filter(|kind| kind.difficulty() == label).collect()
}

fn wins(pair: [PlayerKind; 2], name: &str, contact: Contact, games: u64) -> u64 {
    duel(pair.map(Entrant::from), name, contact, 1, games).seats[0].standing.wins
}

#[test]
fn each_level_beats_the_one_below_under_either_contact() {
    for &[lower, higher] in LEVELS.array_windows() {
        let (worse, better) = (labelled(lower), labelled(higher));
        assert!(!worse.is_empty() && !better.is_empty());
        for pair in better.iter().flat_map(|&it| worse.iter().map(move |&other| [it, other])) {
            for (name, contact) in [("classic", Contact::Pass), ("garden", Contact::Solid)] {
                let wins = wins(pair, name, contact, GAMES);
                assert!(wins >= GAMES * 7 / 10, "{pair:?} on {name}: {wins}");
            }
        }
    }
}

#[test]
fn a_player_for_watching_holds_no_level() {
    assert_eq!(labelled("For watching"), [Greedy, Zigzag, Cautious, Pathfinder, Solver]);
    for kind in [Greedy, Zigzag, Cautious] {
        let wins = wins([Rookie, kind], "11x11", Contact::Pass, GAMES);
        assert!(wins >= GAMES * 9 / 10, "rookie won {wins} against {kind}");
    }
    // These two outscore `regular`, but do not foresee where a solid opponent will go.
    for kind in [Pathfinder, Solver] {
        let passing = wins([kind, Regular], "garden", Contact::Pass, GAMES);
        let solid = wins([kind, Regular], "garden", Contact::Solid, 4 * GAMES);
        assert!(passing >= GAMES * 9 / 10 && solid <= 3 * GAMES, "{kind}: {passing} and {solid}");
    }
}

#[test]
fn a_label_is_short_and_the_command_line_shows_it() {
    for kind in PlayerKind::ALL {
        let help = kind.to_possible_value().unwrap().get_help().unwrap().to_string();
        assert!(kind.difficulty().len() <= 12 && help.contains(kind.difficulty()), "{help}");
    }
}
