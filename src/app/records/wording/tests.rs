//! The words for each kind of round.

use super::*;
use crate::games::Game;
use crate::rules::Ending::{self, *};
use crate::rules::{Contact, Rules, Twists};
use crate::store::{ReplayDetails, RoundNames};

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

/// The seat in 1st place wins, unless it shares that place or the ending has no winner.
fn result(players: &str, scores: &[usize], places: &[usize], ending: Ending) -> String {
    let has_winner = ending != Quit && places.iter().filter(|&&place| place == 1).count() == 1;
    let details = ReplayDetails {
        rules: Game::usual_rules(scores.len()),
        step_ms: 125,
        players: words(players),
        places: places.into(),
        winner: places.iter().position(|&place| has_winner && place == 1),
        elapsed: 338,
    };
    describe_result(&details, &RoundNames { humans: words("Ann Bo"), level: None }, scores, ending)
}

#[test]
fn a_lone_snake_has_its_score_or_its_time() {
    let alone = |ending| result("human", &[23], &[1], ending);
    assert_eq!(alone(Died), "Ann scored 23");
    assert_eq!(alone(Quit), "Ann scored 23, and left the round");
    assert_eq!(alone(Goal), "Ann reached the goal in 0:42.25");
    assert_eq!(result("solver", &[9], &[1], Cleared), "Solver cleared the board, and scored 9");
}

#[test]
fn of_two_snakes_the_winner_comes_first() {
    assert_eq!(result("human human", &[12, 7], &[1, 2], Time), "Ann beat Bo, 12 to 7");
    assert_eq!(result("rival human", &[7, 12], &[2, 1], Time), "Ann beat Rival, 12 to 7");
    assert_eq!(
        result("human rival", &[7, 1], &[2, 1], Survivor),
        "Rival outlasted Ann, with 1 point to 7"
    );
    assert_eq!(result("human human", &[7, 7], &[1, 1], Died), "Ann and Bo drew, 7 to 7");
    assert_eq!(
        result("human élan", &[3, 7], &[2, 1], Quit),
        "Ann and élan did not finish, at 3 to 7"
    );
}

#[test]
fn among_many_snakes_each_human_has_their_place() {
    let four = |players, places: [usize; 4], end| result(players, &[7, 71, 78, 31], &places, end);
    let (one, two) = ("human rival rival rival", "human human human rookie");
    assert_eq!(four(one, [4, 2, 1, 3], Survivor), "Ann came 4th of 4. Rival 2 won");
    assert_eq!(four(one, [1, 3, 2, 4], Survivor), "Ann won, with 7 points");
    assert_eq!(four(one, [3, 1, 1, 4], Died), "Ann came 3rd of 4. It was a draw");
    assert_eq!(four(one, [4, 2, 1, 3], Quit), "Ann stood 4th of 4. The round was not finished");
    assert_eq!(four(two, [3, 1, 2, 4], Time), "Bo won. Player 3 came 2nd and Ann 3rd of 4");
    assert_eq!(four("rival solver rival rival", [4, 1, 2, 3], Time), "Solver won, with 71 points");
}

#[test]
fn the_line_up_tells_any_two_seatings_apart() {
    let told = |players| (line_up(&words(players)), unusual_seating(&words(players)));
    assert_eq!(told("human"), ("one player".into(), None));
    assert_eq!(
        told("human rival rival rival"),
        ("one player against 3 Hard computers".into(), None)
    );
    assert_eq!(
        told("human human pathfinder rookie rookie").0,
        "2 players against one Pathfinder computer and 2 Easy computers"
    );
    assert_eq!(told("rival human").1.unwrap(), "seated Hard, player");
    assert_eq!(told("human rival rookie rival").1.unwrap(), "seated player, Hard, Easy, Hard");
}

#[test]
fn rules_are_named_by_their_game_or_their_twists_and_the_rest_is_listed() {
    let players = words("human rival");
    let told = |twists: &str, rules: Rules| {
        let twists =
            words(twists).iter().flat_map(|it| it.parse()).fold(rules.twists, Twists::with);
        let rules = Rules { twists, ..rules };
        let played = Played { map_name: "Yard", rules, step_ms: 130, players: &players };
        [vec![played.title(), played.clock()], played.custom_rules()].concat().join(" | ")
    };
    let usual = Game::usual_rules(2);
    let duel = Rules { food: 3, contact: Contact::Solid, clock: Some(693), ..usual };
    assert_eq!(told("bonus feast lives", duel), "Duel on Yard | 1:30 on the clock");
    assert_eq!(told("goal=50", usual), "Sprint to 50 on Yard | No clock");
    assert_eq!(
        told("", Rules { clock: Some(2308), ..usual }),
        "Classic on Yard | 5:00 on the clock"
    );
    assert_eq!(
        told("", Rules { clock: Some(2309), length: 2, ..usual }),
        "Custom rules on Yard | 2309 steps on the clock | start length 2"
    );
    assert_eq!(
        told("bonus lives=5", duel),
        "Bonus and 5 lives on Yard | 1:30 on the clock | 3 apples | solid snakes"
    );
    assert_eq!(
        told("bonus walls dark goal=9", usual),
        "Custom rules on Yard | No clock | bonus | walls | dark | goal of 9"
    );
}
