//! Who has won a round and why, in words.

use super::Game;
use crate::clock::stopwatch;
use crate::rules::{Cause, Ending, Outcome};

pub fn headline(game: &Game, outcome: Outcome) -> String {
    match (outcome.ending, outcome.winner, game.round.snakes().len()) {
        (Ending::Cleared, ..) if game.round.steps() == 0 => "No room for food".into(),
        (Ending::Cleared, _, 1) => "Board cleared!".into(),
        (Ending::Goal, _, 1) => "Goal reached!".into(),
        (Ending::Time, _, 1) => "Time's up".into(),
        (Ending::Stalled, ..) => "Stalled".into(),
        (Ending::Quit, ..) => "Round left".into(),
        (_, _, 1) => "Game over".into(),
        (_, Some(seat), _) => format!("{} wins!", game.name(seat)),
        (_, None, _) => "It's a draw".into(),
    }
}

pub fn reason(game: &Game, outcome: Outcome) -> String {
    let (round, several) = (&game.round, game.round.snakes().len() > 1);
    let deaths = round.seats().filter_map(|seat| {
        Some((seat, round.snake(seat).death().filter(|death| death.step == round.steps())?))
    });
    let deaths: Vec<_> = deaths
        .map(|(seat, death)| format!("{} {}.", game.name(seat), describe_death(game, death.cause)))
        .collect();
    let verdict = if outcome.winner.is_some() {
        "The highest score wins."
    } else {
        "The top scores are equal."
    };
    match outcome.ending {
        Ending::Goal => {
            let time = stopwatch(game.info.duration(round.elapsed()));
            match outcome.winner {
                Some(_) if several => format!("First to the goal, in {time}."),
                Some(_) => format!("It took {time}."),
                None => format!("They reached the goal together, in {time}."),
            }
        }
        Ending::Died if several => format!("The last snakes died together. {verdict}"),
        Ending::Died => deaths.concat(),
        Ending::Survivor if deaths.len() == 1 => {
            format!("{} The last snake alive wins.", deaths[0])
        }
        Ending::Survivor => "The last snake alive wins.".into(),
        Ending::Cleared if round.steps() == 0 => {
            "Food grows only where a snake can get in and out again.".into()
        }
        Ending::Cleared if several => format!("No room is left for food. {verdict}"),
        Ending::Cleared => format!("It took {} steps.", round.steps()),
        Ending::Time if several => format!("The clock ran out. {verdict}"),
        Ending::Time => "The clock ran out.".into(),
        Ending::Stalled => "No computer could get to the food, so nobody wins.".into(),
        Ending::Quit => "It was stopped before its end.".into(),
    }
}

pub fn describe_death(game: &Game, cause: Cause) -> String {
    match cause {
        Cause::Wall => "hit a wall".into(),
        Cause::Edge => "hit the edge".into(),
        Cause::Itself => "ran into their own body".into(),
        Cause::Poison => "ate a toadstool".into(),
        Cause::Body(other) => format!("ran into {}", game.name(other)),
        Cause::HeadOn(other) => format!("met {} head on", game.name(other)),
    }
}
