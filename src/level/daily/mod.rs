//! The daily challenge: a level made from the date alone, so that everyone gets the same one.
//!
//! A change here changes every day that people have played, so a test pins some of them.

mod board;

use std::ops::RangeInclusive;

use jiff::civil::{Date, Weekday};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Finish, Level, Look, Stars};
use crate::clock::stopwatch;
use crate::rules::{RuleChoices, Rules, TwistKind};

/// The twists that suit a lone snake with a goal, each with its advice.
const TWISTS: [(TwistKind, &str); 11] = [
    (TwistKind::BONUS, "Gold is worth most when it is fresh."),
    (TwistKind::SCISSORS, "Scissors score nothing, so take them only on your way."),
    (TwistKind::POISON, "Look for the toadstool before you turn."),
    (TwistKind::SPEED_UP, "The last few come fast."),
    (TwistKind::WALLS, "A way that was clear may not be any more."),
    (TwistKind::CLOSING, "Do not be on the marked ring when it closes."),
    (TwistKind::FLIP, "Before you eat, look where your tail points."),
    (TwistKind::GAPS, "Cut through your own gaps."),
    (TwistKind::WARP, "Before you eat one of a pair, look at the other."),
    (TwistKind::RUNAWAY, "Head for where the food will be."),
    (TwistKind::DARK, "Remember the walls that you have seen."),
];

/// The challenge of that day.
///
/// ```
/// use coil::level::daily;
/// use jiff::civil::date;
///
/// assert_eq!(daily::level(date(2027, 3, 14)), daily::level(date(2027, 3, 14)));
/// assert_ne!(daily::level(date(2027, 3, 14)).map, daily::level(date(2027, 3, 15)).map);
/// ```
pub fn level(date: Date) -> Level {
    let day = date.duration_since(Date::ZERO).as_hours() / 24;
    let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(day.cast_unsigned()));
    // The week gets harder, and its end has no spare lives.
    let (count, lives) = match date.weekday() {
        Weekday::Monday | Weekday::Tuesday => (1, true),
        Weekday::Wednesday | Weekday::Thursday | Weekday::Friday => (2, true),
        Weekday::Saturday | Weekday::Sunday => (3, false),
    };
    let mut unused = TWISTS.to_vec();
    let mut take = |_| unused.remove(dice.below(unused.len()));
    let picked: Vec<_> = (0..count).map(&mut take).collect();
    let has_bonus = picked.iter().any(|&(kind, _)| kind == TwistKind::BONUS);
    let goal = 5 * (dice.roll(4..=6) + 2 * i32::from(has_bonus) - i32::from(!lives));
    let kinds = picked.iter().map(|&(kind, _)| kind).chain(lives.then_some(TwistKind::LIVES));
    let twists =
        kinds.map(TwistKind::usual).chain(TwistKind::GOAL.usual().with_number(goal as u16));
    let rules = RuleChoices { twists: twists.collect(), ..RuleChoices::default() };
    let map = board::draw(format!("Daily {date}"), &mut dice);
    Level {
        hint: picked[0].1.into(),
        look: Some(Look::ALL[day.rem_euclid(Look::ALL.len() as i64) as usize]),
        seed: Some(dice.0.next_u32().into()),
        ..Level::new(map.into(), &rules, Vec::new(), Rules::STEP_MS)
            .expect("the board is open, and these twists all combine")
    }
}

/// A result in one line, to paste to a friend.
pub fn share_line(date: Date, finish: Finish, streak: usize) -> String {
    let level = level(date);
    let stars = (0..Stars::MOST).map(|star| if star < finish.stars { '★' } else { '☆' });
    let twists: Vec<_> = level.own_twists().map(|twist| twist.to_string()).collect();
    let streak = if streak > 1 { format!(", {streak}-day streak") } else { String::new() };
    let (stars, time) = (String::from_iter(stars), stopwatch(finish.time));
    format!("Coil daily {date} ({}): {stars} in {time}{streak}", twists.join(" + "))
}

/// Uses only the generator's raw output, which is the same in every release of rand.
struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below(range.clone().count()) as i32
    }
}
