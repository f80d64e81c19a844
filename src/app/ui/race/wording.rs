//! How a race went, in words.

use crate::app::text::{capitalised, grouped};
use crate::race::{Finish, PublishedRecord, Racer, ranking};
use crate::rules::Cause;

pub fn finish(racer: &Racer, finish: Finish) -> String {
    let steps = grouped(racer.steps());
    match finish {
        Finish::Cleared if racer.steps() == 0 => "No room for food".into(),
        Finish::Cleared => format!("Cleared in {steps} steps"),
        Finish::Died(Cause::Wall) => format!("Hit a wall at step {steps}"),
        Finish::Died(Cause::Edge) => format!("Hit the edge at step {steps}"),
        Finish::Died(_) => format!("Hit itself at step {steps}"),
        Finish::Stalled => format!("Stalled at step {steps}"),
        Finish::Failed => format!("Failed at step {steps}"),
    }
}

/// A headline and the reason for it, as soon as the first place is settled.
pub fn result(racers: &[Racer]) -> Option<(String, String)> {
    let ranks = ranking(racers);
    let best = &racers[ranks[0].lane];
    let has_cleared = best.finish() == Some(Finish::Cleared);
    if !has_cleared && racers.iter().any(|racer| racer.finish().is_none()) {
        return None;
    }
    if has_cleared && best.steps() == 0 {
        return Some(("No room for food".into(), "Choose another board".into()));
    }
    let headline = match ranks[1].place {
        1 => "It's a draw".into(),
        _ => format!("{} wins!", capitalised(best.kind().name())),
    };
    let reason = match has_cleared {
        true => finish(best, Finish::Cleared),
        false => format!("First to a length of {}", grouped(best.length() as u64)),
    };
    Some((headline, reason))
}

/// As its source gives it: `967.4`, or `46,415`.
pub fn mean_steps(record: PublishedRecord) -> String {
    match (record.mean_steps.fract() * 10.0).round() {
        0.0 => grouped(record.mean_steps as u64),
        tenths => format!("{}.{tenths}", grouped(record.mean_steps as u64)),
    }
}
