//! How a stored round came out.

use super::players::seat_names;
use super::{counted, listed};
use crate::clock::stopwatch;
use crate::rules::{Ending, Rules};
use crate::store::{ReplayDetails, RoundNames};

/// Such as "Ann beat Bo, 12 to 7". There is one of `scores` for each seat of `details`.
pub fn describe_result(
    details: &ReplayDetails,
    names: &RoundNames,
    scores: &[usize],
    ending: Ending,
) -> String {
    let result =
        RoundResult { details, names: seat_names(&details.players, names), scores, ending };
    match scores.len() {
        1 => result.of_one(),
        2 => result.of_two(),
        _ => result.of_many(),
    }
}

struct RoundResult<'a> {
    details: &'a ReplayDetails,
    /// By seat.
    names: Vec<String>,
    scores: &'a [usize],
    ending: Ending,
}

impl RoundResult<'_> {
    fn of_one(&self) -> String {
        let (name, score) = (&self.names[0], self.scores[0]);
        match self.ending {
            Ending::Goal => {
                let time = stopwatch(Rules::duration(self.details.elapsed, self.details.step_ms));
                format!("{name} reached the goal in {time}")
            }
            Ending::Cleared if self.details.winner.is_some() => {
                format!("{name} cleared the board, and scored {score}")
            }
            Ending::Quit => format!("{name} scored {score}, and left the round"),
            _ => format!("{name} scored {score}"),
        }
    }

    fn of_two(&self) -> String {
        let first = self.details.winner.unwrap_or(0);
        let [(name, score), (other, other_score)] =
            [first, 1 - first].map(|seat| (&self.names[seat], self.scores[seat]));
        match (self.details.winner, self.ending) {
            (Some(_), _) if score > other_score => {
                format!("{name} beat {other}, {score} to {other_score}")
            }
            (Some(_), _) => {
                format!("{name} outlasted {other}, with {} to {other_score}", points(score))
            }
            (None, Ending::Quit | Ending::Stalled) => {
                format!("{name} and {other} did not finish, at {score} to {other_score}")
            }
            (None, _) => format!("{name} and {other} drew, {score} to {other_score}"),
        }
    }

    /// It tells first how the humans did.
    fn of_many(&self) -> String {
        let winner = self.details.winner;
        let mut others: Vec<_> =
            self.details.human_seats().filter(|&seat| Some(seat) != winner).collect();
        others.sort_by_key(|&seat| self.details.places[seat]);
        let Some(winner) = winner else {
            let verdict = match self.ending {
                Ending::Quit | Ending::Stalled => "The round was not finished",
                _ => "It was a draw",
            };
            return self.places(&others).map_or(verdict.into(), |it| format!("{it}. {verdict}"));
        };
        let won = format!("{} won", self.names[winner]);
        match self.places(&others) {
            None => format!("{won}, with {}", points(self.scores[winner])),
            Some(places) if self.details.human_seats().any(|seat| seat == winner) => {
                format!("{won}. {places}")
            }
            Some(places) => format!("{places}. {won}"),
        }
    }

    /// Such as "Ann came 2nd and Bo 4th of 4".
    fn places(&self, seats: &[usize]) -> Option<String> {
        let first = *seats.first()?;
        let verb = if self.ending == Ending::Quit { " stood" } else { " came" };
        let place = |&seat: &usize| {
            let verb = if seat == first { verb } else { "" };
            format!("{}{verb} {}", self.names[seat], ordinal(self.details.places[seat]))
        };
        let places: Vec<_> = seats.iter().map(place).collect();
        Some(format!("{} of {}", listed(&places), self.scores.len()))
    }
}

fn points(score: usize) -> String {
    counted(score, "point")
}

/// For the places that a round has.
fn ordinal(place: usize) -> String {
    match place {
        1 => "1st".into(),
        2 => "2nd".into(),
        3 => "3rd".into(),
        _ => format!("{place}th"),
    }
}
