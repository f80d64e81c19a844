//! Spatial navigation: which widget lies in a direction from another.

use bevy_egui::egui::{Rangef, Rect};

use super::targets::Target;
use crate::grid::Direction;

/// By how many points neighbours may overlap.
const OVERLAP: f32 = 4.0;
/// How much a point to the side counts, against one that is straight ahead.
const SIDEWAYS_COST: f32 = 3.0;

/// The best widget that way. Past the top or the bottom, it is one at the other end.
pub fn neighbour(targets: &[Target], from: Target, way: Direction) -> Option<Target> {
    let visible = || targets.iter().copied().filter(|it| it.is_visible && it.id != from.id);
    let (start, side) = extent(from.rect, way);
    let cost = |target: &Target| {
        let (along, across) = extent(target.rect, way);
        let aside = (across.min - side.max).max(side.min - across.max).max(0.0);
        // Of those that are level with each other, it takes the one that starts nearest.
        (along.min - start.max) + SIDEWAYS_COST * aside + 0.01 * (across.min - side.min).abs()
    };
    let is_ahead = |target: &Target| extent(target.rect, way).0.min >= start.max - OVERLAP;
    let best = |choices: &mut dyn Iterator<Item = Target>| {
        choices.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    };
    match way {
        Direction::Up | Direction::Down => {
            // A card that is beside the panel, and not above it, is left by going sideways.
            let is_in_line = |it: &Target| it.rect.x_range().intersects(from.rect.x_range());
            let visible = || visible().filter(|it| it.layer == from.layer || is_in_line(it));
            best(&mut scrolled_away(targets, from, way).into_iter().filter(is_ahead))
                .or_else(|| best(&mut visible().filter(is_ahead)))
                .or_else(|| best(&mut visible().filter(|it| !it.shares_row(from))))
        }
        Direction::Left | Direction::Right => {
            let is_further =
                |it: &Target| extent(it.rect, way).0.center() > start.center() + OVERLAP;
            let row = targets
                .iter()
                .copied()
                .filter(|it| it.is_visible == from.is_visible && it.shares_row(from));
            // The last of these is the way out of a long list, to the buttons around it.
            best(&mut row.filter(is_ahead))
                .or_else(|| best(&mut visible().filter(is_ahead)))
                .or_else(|| best(&mut visible().filter(is_further)))
        }
    }
}

/// The hidden widgets that follow `from` in its own list. They lie under whatever is beyond the
/// list, so only the order of the layout tells them from that.
fn scrolled_away(targets: &[Target], from: Target, way: Direction) -> Vec<Target> {
    let index = targets.iter().position(|target| target.id == from.id).unwrap_or(0);
    let mut later: Vec<_> = match way {
        Direction::Up => targets[..index].iter().rev().copied().collect(),
        _ => targets.iter().skip(index + 1).copied().collect(),
    };
    let end = later.iter().position(|target| target.is_visible && !target.shares_row(from));
    later.truncate(end.unwrap_or(later.len()));
    later.retain(|target| !target.is_visible);
    later
}

/// A rectangle's range along `way`, rising in that direction, and its range across it.
fn extent(rect: Rect, way: Direction) -> (Rangef, Rangef) {
    let reversed = |range: Rangef| Rangef::new(-range.max, -range.min);
    match way {
        Direction::Right => (rect.x_range(), rect.y_range()),
        Direction::Left => (reversed(rect.x_range()), rect.y_range()),
        Direction::Down => (rect.y_range(), rect.x_range()),
        Direction::Up => (reversed(rect.y_range()), rect.x_range()),
    }
}

/// The one after `from`, or else the first.
pub fn following<'a>(targets: impl Iterator<Item = &'a Target> + Clone, from: Target) -> Target {
    let after = targets.clone().skip_while(|target| target.id != from.id).skip(1);
    after.chain(targets).next().copied().unwrap_or(from)
}

pub fn nearest(targets: &[Target], place: Rect) -> Option<Target> {
    let distance = |target: &Target| target.rect.distance_sq_to_pos(place.left_center());
    let visible = targets.iter().copied().filter(|target| target.is_visible);
    visible.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
