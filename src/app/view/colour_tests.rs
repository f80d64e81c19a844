//! What has to stand apart on the board, in every theme and look.

use bevy::color::color_difference::EuclideanDistance;
use bevy::prelude::*;

use super::portals::faint;
use crate::app::theme::{SnakeColour, THEMES, Theme};
use crate::level::Look;
use crate::map::PortalId;

fn themes() -> impl Iterator<Item = Theme> {
    let looks = || Look::ALL.map(Some).into_iter().chain([None]);
    THEMES.iter().flat_map(move |file| looks().map(|look| Theme::named(file.id).with_look(look)))
}

#[test]
fn the_dotted_line_of_every_portal_shows_on_both_shades_of_floor() {
    for theme in themes() {
        for portal in PortalId::all() {
            let dot = faint(theme.portal(portal.index()), &theme).linear();
            for floor in theme.floor.map(|shade| shade.linear()) {
                let [drawn, floor] =
                    [floor.mix(&dot, dot.alpha), floor].map(|colour| colour.luminance() + 0.05);
                let contrast = drawn.max(floor) / drawn.min(floor);
                assert!(contrast > 2.39, "{}, {:?}, {portal}: {contrast}", theme.id, theme.look);
            }
        }
    }
}

#[test]
fn no_snake_has_the_colour_of_the_walls() {
    for theme in themes() {
        // In Oklab, about 0.02 can just be seen.
        let least = if theme.id == "high-contrast" { 0.16 } else { 0.12 };
        for colour in SnakeColour::ALL {
            let distance = Oklaba::from(*theme.body(colour)).distance(&(*theme.wall).into());
            assert!(distance >= least, "{}, {:?}, {colour:?}: {distance}", theme.id, theme.look);
        }
    }
}
