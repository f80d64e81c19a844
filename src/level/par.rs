//! Stars for a level that names none, from an estimate of how long good play takes.
//!
//! No computer player is asked, so the same level has the same stars in every version.

use super::{Requirement, Stars};
use crate::grid::{BreadthFirst, Cell, CellSet, Direction};
use crate::map::{Link, Map, PortalId};
use crate::rules::{Rules, Twist, TwistKind};

/// How much slower than par the second star and the third may be.
const SLACK: [f64; 2] = [1.9, 1.35];
/// From how many cells the walks are measured.
const SAMPLES: usize = 5;
/// What twists do to the time that a point takes, as `rival` plays them.
const TWIST_SHARES: [(TwistKind, f64); 6] = [
    (TwistKind::BONUS, 0.65),
    (TwistKind::SPEED_UP, 0.8),
    (TwistKind::WARP, 0.75),
    (TwistKind::RUNAWAY, 0.92),
    (TwistKind::FLIP, 0.95),
    // A person has to find the way by feel.
    (TwistKind::DARK, 1.15),
];
/// Par for outlasting others, in seconds.
const CONTEST_SECONDS: f64 = 60.0;
/// Filling a board takes about the square of its cells, times this, in steps.
const FILLING_SHARE: f64 = 0.11;

pub(super) fn usual_stars(
    map: &Map,
    fertile: &CellSet,
    rules: Rules,
    seats: usize,
    step_ms: u32,
) -> Stars {
    let (step, cells) = (f64::from(step_ms) / 1000.0, fertile.len() as f64);
    let steps_a_point = steps_a_point(map, fertile, rules) * (seats as f64).sqrt();
    let goal = rules.twists.get(TwistKind::GOAL).map(Twist::number);
    let within = |seconds: f64| Requirement {
        seconds: Some(seconds.ceil() as u32),
        ..Requirement::default()
    };
    let [two, three] = SLACK.map(|slack| match (goal, rules.clock) {
        (Some(goal), _) => within(f64::from(goal) * steps_a_point * step * slack),
        (None, Some(clock)) => {
            let score = (clock as f64 / steps_a_point).min(cells / 2.0) / slack;
            Requirement { score: Some(score.ceil() as usize), ..Requirement::default() }
        }
        (None, None) if seats > 1 => within(CONTEST_SECONDS * slack),
        (None, None) => within(cells * cells * FILLING_SHARE * step * slack),
    });
    let deaths = rules.twists.has(TwistKind::LIVES).then_some(0);
    Stars { one: Requirement::default(), two, three: Requirement { deaths, ..three } }
}

fn steps_a_point(map: &Map, fertile: &CellSet, rules: Rules) -> f64 {
    if rules.twists.has(TwistKind::TRAILS) {
        return 1.0;
    }
    let samples = (0..SAMPLES).map(|sample| (2 * sample + 1) * fertile.len() / (2 * SAMPLES));
    // A prime stride keeps the samples out of one column.
    let starts = samples.zip(0..).filter_map(|(at, n)| fertile.nth((at + 7 * n) % fertile.len()));
    let walk = starts.map(|start| mean_walk(map, fertile, start)).sum::<f64>() / SAMPLES as f64;
    let shares = TWIST_SHARES.iter().filter(|(kind, _)| rules.twists.has(*kind));
    // The nearest of several foods is nearer, by the root of their number.
    (walk / (rules.food as f64).sqrt() + 1.0) * shares.map(|(_, share)| share).product::<f64>()
}

/// The mean number of moves from `start` to a fertile cell.
fn mean_walk(map: &Map, fertile: &CellSet, start: Cell) -> f64 {
    let (mut search, mut total, mut count) = (BreadthFirst::new(map.size()), 0_u64, 0_u32);
    // A portal may have thousands of entrances and exits, so its exits are queued only once.
    let mut portals_taken = [false; PortalId::COUNT];
    search.push(start, 0);
    while let Some((cell, steps)) = search.pop() {
        if fertile.contains(cell) {
            (total, count) = (total + steps, count + 1);
        }
        for way in Direction::ALL {
            if let Link::Fork(id) = map.link(cell, way)
                && std::mem::replace(&mut portals_taken[id.index()], true)
            {
                continue;
            }
            map.landings(cell, way).iter().for_each(|&next| search.push(next, steps + 1));
        }
    }
    total as f64 / f64::from(count)
}
