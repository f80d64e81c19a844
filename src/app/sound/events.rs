//! Which sound goes with what happens in a round.

use super::clips::Sound;
use crate::rules::{Cause, Event, Item, Role, Round, Seat, TwistKind};

/// With more apples than this, their bouncing would never stop.
const MOST_BOUNCING: usize = 4;

/// `is_heard` says whose own doings make a sound. What changes the board for all always does.
pub fn sound_of(event: Event, round: &Round, is_heard: impl Fn(Seat) -> bool) -> Option<Sound> {
    let own = |seat, sound| is_heard(seat).then_some(sound);
    match event {
        Event::Ate { seat, item, .. } if item == Item::GOLDEN_APPLE => own(seat, Sound::Golden),
        Event::Ate { seat, item, .. } if item == Item::SCISSORS => own(seat, Sound::Snip),
        Event::Ate { seat, item, .. } if item.is_food() => own(seat, Sound::Eat),
        Event::UsedPortal { seat, .. } => own(seat, Sound::Portal),
        Event::Warped { seat, .. } => own(seat, Sound::Warp),
        Event::Flipped { seat } => own(seat, Sound::Flip),
        Event::CrossedGap { seat } => own(seat, Sound::Gap),
        Event::TrailTurned { seat } => own(seat, Sound::Turn),
        Event::CameBack { seat } => own(seat, Sound::Comeback),
        Event::Split { seat } => own(seat, Sound::Split),
        Event::Died { seat } => match round.snake(seat).death().map(|death| death.cause) {
            Some(Cause::Poison) => Some(Sound::Poison),
            _ => Some(Sound::Death),
        },
        Event::Placed { item, .. } if item.role == Role::Prize => Some(Sound::Prize),
        Event::Placed { item, .. } if item == Item::LEFTOVER => Some(Sound::Feast),
        Event::AppleMoved { bounced: true, .. } if round.food().len() <= MOST_BOUNCING => {
            Some(Sound::Bounce)
        }
        Event::WallAdded { .. } if round.rules().twists.has(TwistKind::WALLS) => Some(Sound::Wall),
        Event::RingMarked => Some(Sound::Alarm),
        Event::RingClosed => Some(Sound::Ring),
        Event::SpedUp => Some(Sound::Faster),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::rules::tests::random::RandomRound;

    /// `dark` changes no rule, so it has no event. Its sound goes with the first step.
    #[test]
    fn each_twist_makes_a_sound_that_no_other_does() {
        let heard = |kinds: &[TwistKind]| {
            let mut heard = BTreeSet::new();
            for seed in 0..120 {
                let mut random = RandomRound::twisted(seed, kinds);
                while random.round.outcome().is_none() && random.round.steps() < 300 {
                    random.step();
                    let sounds = random.round.events().iter();
                    let sounds = sounds.filter_map(|&it| sound_of(it, &random.round, |_| true));
                    heard.extend(sounds.map(|sound| sound as usize));
                }
            }
            heard
        };
        let mut known = heard(&[]);
        for kind in TwistKind::ALL.into_iter().filter(|&kind| kind != TwistKind::DARK) {
            let before = known.len();
            known.extend(heard(&[kind]));
            assert!(known.len() > before, "{kind:?} has no sound of its own");
        }
    }
}
