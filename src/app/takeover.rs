//! The step of a replay from which "Play from here" begins.

use std::time::Duration;

use crate::ai::is_trapped;
use crate::replay::{DeathMark, Playback};
use crate::rules::{Round, Seats};

/// How long the player gets before a death that the replay has coming.
const TIME_TO_REACT: Duration = Duration::from_secs(2);
/// How far before a death it is still worth looking for a step at which the snake was not trapped.
const LONGEST_TRAP: u64 = 1024;

/// Where the player takes a replay over.
pub struct Takeover {
    pub round: Round,
    pub humans: Seats,
}

impl Takeover {
    /// For a viewer at step `shown`. With no `humans`, the player gets the first snake that is
    /// playing. `None` for a round with no step to play.
    pub fn find(playback: &Playback, shown: u64, humans: Seats) -> Option<Self> {
        let last = playback.replay().steps().checked_sub(1)?;
        let mut round = playback.start();
        playback.seek(&mut round, shown.min(last));
        let humans = if humans.is_empty() { round.playing().take(1).collect() } else { humans };
        let deaths = playback.deaths().iter().filter(|death| humans.contains(death.seat));
        let reaction = steps_to_react(playback, &round);

        // A death that is past counts while the snake is off the board, unless it is long past and
        // another human plays on.
        let (step, is_anyone_left) = (round.steps(), !round.living().and(humans).is_empty());
        let is_at_hand = |death: &&DeathMark| {
            let is_current =
                round.snake(death.seat).death().is_some_and(|it| it.step == death.step);
            is_current && (!is_anyone_left || step < death.step + reaction)
        };
        let mut step = deaths.clone().rfind(is_at_hand).map_or(step, |death| death.step - 1);
        // Going back for one death may come too close to an earlier one.
        for death in deaths.rev() {
            if (step + 1..=step + reaction).contains(&death.step) {
                step = fatal_step(playback, &mut round, *death).saturating_sub(reaction);
            }
        }
        playback.seek(&mut round, step);
        Some(Self { round, humans })
    }
}

fn steps_to_react(playback: &Playback, round: &Round) -> u64 {
    let step =
        Duration::from_millis(playback.replay().step_ms().into()).mul_f64(round.step_share());
    (TIME_TO_REACT.div_duration_f64(step).ceil() as u64).max(1)
}

/// The step that settled `death`: the one that trapped the snake, or else its last.
fn fatal_step(playback: &Playback, round: &mut Round, death: DeathMark) -> u64 {
    let mut is_free = |step| {
        playback.seek(round, step);
        !is_trapped(round, death.seat)
    };
    // An exponential search, back from the death.
    let mut earlier = (0..=LONGEST_TRAP.ilog2()).map(|power| death.step.saturating_sub(1 << power));
    let Some(mut free) = earlier.find(|&step| is_free(step)) else { return death.step };
    let mut trapped = death.step;
    while trapped - free > 1 {
        let middle = free.midpoint(trapped);
        if is_free(middle) {
            free = middle;
        } else {
            trapped = middle;
        }
    }
    trapped
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction;
    use crate::map::Map;
    use crate::replay::{HUMAN, Recorder};
    use crate::rules::{Contact, Rules, Seat, SeededFood, Twists};

    /// Each snake goes straight on along a row of its own, until the wall that many cells ahead.
    fn lanes(lengths: &[usize], twist: &str, step_ms: u32) -> Playback {
        let lane = |&length: &usize| format!(">{:#<199}\n{:.<200}\n", ".".repeat(length - 1), "");
        let map =
            format!("edges = solid\n{}{:.<200}", String::from_iter(lengths.iter().map(lane)), "");
        straight_on(&map, lengths.len(), twist, step_ms)
    }

    fn straight_on(map: &str, seats: usize, twist: &str, step_ms: u32) -> Playback {
        let (map, mut food) = (Map::parse(map).unwrap(), SeededFood::new(1));
        let twists = twist.parse().into_iter().fold(Twists::default(), Twists::with);
        let rules = Rules { contact: Contact::Pass, twists, ..Rules::usual(&map, seats) };
        let mut round = Round::new(map.into(), rules, seats, &mut food).unwrap();
        let mut recorder = Recorder::new(&round, 1, step_ms, vec![HUMAN.into(); seats]);
        round.seats().for_each(|seat| round.set_human(seat, true));
        while round.outcome().is_none() {
            let headings: Vec<Direction> = round.snakes().iter().map(|it| it.heading()).collect();
            round.step(&headings, &mut food);
            recorder.record(&round);
        }
        Playback::new(recorder.finish(&round)).unwrap()
    }

    fn start(playback: &Playback, shown: u64, humans: usize) -> u64 {
        Takeover::find(playback, shown, Seat::all().take(humans).collect()).unwrap().round.steps()
    }

    #[test]
    fn at_or_just_before_a_death_it_goes_back_two_seconds() {
        let playback = lanes(&[60], "", 130);
        assert_eq!(
            [60, 59, 45, 44, 43, 0].map(|it| start(&playback, it, 1)),
            [44, 44, 44, 44, 43, 0]
        );
        assert_eq!(start(&playback, 60, 0), 44, "a computer's snake is taken over likewise");
        assert_eq!(start(&lanes(&[60], "", 65), 60, 1), 29);
        assert_eq!(start(&lanes(&[5], "", 130), 5, 1), 0);
    }

    #[test]
    fn after_the_last_human_has_died_it_goes_back_to_before_that() {
        let playback = lanes(&[40, 100, 150, 160], "", 130);
        assert_eq!([40, 90, 150].map(|shown| start(&playback, shown, 1)), [24; 3]);
        assert_eq!([45, 70, 100, 150].map(|shown| start(&playback, shown, 2)), [24, 70, 84, 84]);
    }

    #[test]
    fn two_deaths_close_together_both_get_their_time() {
        assert_eq!(start(&lanes(&[50, 60, 150, 160], "", 130), 60, 2), 34);
    }

    #[test]
    fn a_death_with_lives_left_counts_until_the_snake_is_back() {
        let playback = lanes(&[60], "lives=2", 130);
        let [first, second] = playback.deaths() else { panic!("not two deaths") };
        assert!(first.step == 60 && second.step > 100, "{second:?}");
        assert_eq!([60, 75, 77].map(|shown| start(&playback, shown, 1)), [44, 44, 77]);
    }

    #[test]
    fn it_goes_back_to_before_a_dead_end() {
        // Step 30 enters a corridor with no way out.
        let side = format!("{:.<30}{:#<20}\n", "", "");
        let map = format!("edges = solid\n{side}>{:.<49}\n{side}", "");
        let playback = straight_on(&map, 1, "", 500);
        assert_eq!((playback.replay().steps(), start(&playback, 50, 1)), (50, 30 - 4));
    }
}
