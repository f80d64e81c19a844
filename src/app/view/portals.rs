//! Portals: a dark hole for an entrance, a ring for an exit, and a dotted line between them.

use std::f32::consts::{FRAC_PI_4, TAU};

use bevy::prelude::*;

use super::shapes::{Canvas, Picture, Shape};
use super::{DrawBoard, DrawnMap, Layer, centre};
use crate::app::play::Round;
use crate::app::state::Screen;
use crate::app::theme::{Paint, Theme};
use crate::grid::{Cell, Direction, Size};
use crate::map::{Portal, PortalId};
use crate::rules;

/// Beyond this many entrances, the lines would hide the board, and colour and shape must do.
const MOST_LINES: usize = 16;
const DOT_SPACING: f32 = 0.9;
/// A dot's radius in cells on a small board, and as a share of a large one's longer side.
const DOT_RADIUS: f32 = 0.07;
const DOT_SHARE: f32 = 1.0 / 500.0;
/// The contrast ratio that a faint mark keeps against the floor.
const FAINT_CONTRAST: f32 = 2.4;

type LiveExit = (PortalId, Cell);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_portals.in_set(DrawBoard));
}

fn draw_portals(
    (drawn_map, theme, screen): (Res<DrawnMap>, Res<Theme>, Res<State<Screen>>),
    round: Res<Round>,
    mut drawn: Local<Vec<LiveExit>>,
    mut canvas: Canvas,
) {
    let in_play = **screen != Screen::Editor && round.map().size() == drawn_map.tiles.size();
    let live = if in_play { live_exits(&round) } else { Vec::new() };
    if live == *drawn
        && !drawn_map.is_changed()
        && !theme.is_changed()
        && !canvas.is_new(Layer::Portals)
    {
        return;
    }
    let (size, mut portals) = (drawn_map.tiles.size(), drawn_map.portals());
    // A closing ring may have taken a portal's entrances.
    portals.retain(|portal| !(in_play && portal.entrances.is_empty()));
    canvas.show(Layer::Links, links(size, &portals, &live, &theme));
    canvas.show(Layer::Portals, ends(size, &portals, &live, &theme));
    *drawn = live;
}

/// The exit in use, of each portal that has several.
pub fn live_exits(round: &rules::Round) -> Vec<LiveExit> {
    let forks = round.map().portals().iter().filter(|portal| portal.exits.len() > 1);
    forks.map(|portal| (portal.id, round.live_exit(portal.id))).collect()
}

fn live_exit(live: &[LiveExit], portal: &Portal) -> Option<Cell> {
    live.iter().find(|(id, _)| *id == portal.id).map(|&(_, exit)| exit)
}

/// The dotted lines.
pub fn links(size: Size, portals: &[Portal], live: &[LiveExit], theme: &Theme) -> Picture {
    let mut picture = Picture::default();
    if portals.iter().map(|portal| portal.entrances.len()).sum::<usize>() <= MOST_LINES {
        for portal in portals {
            let paint = faint(theme.portal(portal.id.index()), theme);
            draw_lines(&mut picture, size, portal, live_exit(live, portal), paint);
        }
    }
    picture
}

/// The entrances and the exits.
pub fn ends(size: Size, portals: &[Portal], live: &[LiveExit], theme: &Theme) -> Picture {
    let mut picture = Picture::default();
    for portal in portals {
        let paint = theme.portal(portal.id.index());
        for &exit in &portal.exits {
            let ring = outline(portal.id.index(), centre(size, exit), 0.52);
            match live_exit(live, portal) {
                Some(live) if live != exit => picture.add(ring.hollow(0.07), faint(paint, theme)),
                Some(_) => {
                    picture.add(
                        outline(portal.id.index(), centre(size, exit), 0.8).hollow(0.1),
                        paint.faded(0.5),
                    );
                    picture.add(ring.hollow(0.14), paint);
                }
                None => picture.add(ring.hollow(0.14), paint),
            }
        }
        for &entrance in &portal.entrances {
            let at = centre(size, entrance);
            picture.add(outline(portal.id.index(), at, 0.72), paint.faded(0.14));
            picture.add(outline(portal.id.index(), at, 0.56), paint);
            picture
                .add(outline(portal.id.index(), at, 0.38), paint.toward(Paint(Srgba::BLACK), 0.55));
            picture.add(outline(portal.id.index(), at, 0.22), Paint(Srgba::BLACK));
        }
    }
    picture
}

/// `paint`, as see-through as still shows on the floor. Blending is done in linear light, where a
/// dark mark on a light floor needs far more opacity than a light one on a dark floor.
pub(super) fn faint(paint: Paint, theme: &Theme) -> Paint {
    let opacity = |floor: Paint| {
        let (mark, floor) = (paint.luminance() + 0.05, floor.luminance() + 0.05);
        let wanted = if mark > floor { floor * FAINT_CONTRAST } else { floor / FAINT_CONTRAST };
        (wanted - floor) / (mark - floor)
    };
    paint.faded(opacity(theme.floor[0]).max(opacity(theme.floor[1])).clamp(0.3, 1.0))
}

/// Portals take turns at four outlines, so that colour is not all that tells them apart.
pub fn outline(number: usize, at: Vec2, radius: f32) -> Shape {
    let square = Shape::square(at, radius * 0.88, radius * 0.25);
    match number % 4 {
        0 => Shape::disc(at, radius),
        1 => square.turned(FRAC_PI_4),
        2 => square,
        _ => square.turned(TAU / 16.0),
    }
}

fn draw_lines(
    picture: &mut Picture,
    size: Size,
    portal: &Portal,
    live: Option<Cell>,
    paint: Paint,
) {
    let radius = (size.width().max(size.height()) as f32 * DOT_SHARE).clamp(DOT_RADIUS, 0.25);
    let entrances =
        if portal.is_two_way() { &portal.entrances[..1] } else { &portal.entrances[..] };
    // Entrances that touch share the line of the first among them.
    let follows =
        |cell, way| size.beside(cell, way).is_some_and(|other| entrances.contains(&other));
    for &entrance in entrances
        .iter()
        .filter(|&&cell| !follows(cell, Direction::Up) && !follows(cell, Direction::Left))
    {
        let exits =
            portal.landings(entrance).iter().filter(|&&exit| live.is_none_or(|live| live == exit));
        for &exit in exits.take(MOST_LINES) {
            let (from, to) = (centre(size, entrance), centre(size, exit));
            let dots = (from.distance(to) / DOT_SPACING) as u32;
            for dot in 1..dots {
                picture.add(Shape::disc(from.lerp(to, dot as f32 / dots as f32), radius), paint);
            }
        }
    }
}
