//! The twist `dark`: a black sheet over the board, with holes around heads and apples.

use bevy::prelude::*;

use super::board_image::{self, BoardImage, BoardImages};
use super::cues::Pending;
use super::items::Motions;
use super::snakes::drawn_head;
use super::{DrawRound, Layer, RoundShown, centre};
use crate::app::play::{Interpolation, Round, RoundInfo};
use crate::rules::{Role, Seats, TwistKind};

/// How far each light reaches, in cells.
const HEAD_LIGHT: f32 = 5.5;
const ITEM_LIGHT: f32 = 2.4;
const RING_LIGHT: f32 = 1.0;
/// On a board with a longer side than this, lights grow with it, to keep their size on the screen.
const WIDEST_UNSCALED: f32 = 64.0;
/// The share of its reach that a light has at full strength.
const BRIGHT_SHARE: f32 = 0.4;
/// The sheet has about this many texels along its longer side, and one to four for a cell.
const TEXELS: i32 = 128;

pub fn plugin(app: &mut App) {
    let systems = (spawn_or_despawn_sheet, draw_lights).chain();
    app.add_systems(PostUpdate, systems.in_set(DrawRound));
}

#[derive(Component)]
struct Sheet;

/// The lights come on at the end, to show what happened.
fn spawn_or_despawn_sheet(
    round: Res<Round>,
    sheet: Option<Single<Entity, With<Sheet>>>,
    mut images: BoardImages,
    mut commands: Commands,
) {
    let is_dark = round.rules().twists.has(TwistKind::DARK) && round.outcome().is_none();
    match sheet {
        Some(sheet) if !is_dark => commands.entity(*sheet).despawn(),
        None if is_dark => {
            let blank = images.add(Image::default());
            commands.spawn((Name::new("Dark"), DespawnOnExit(RoundShown), Sheet, blank));
        }
        _ => {}
    }
}

fn draw_lights(
    sheet: Single<(&MeshMaterial2d<BoardImage>, &mut Transform), With<Sheet>>,
    (round, info): (Res<Round>, Res<RoundInfo>),
    (interpolation, pending): (Res<Interpolation>, Res<Pending>),
    mut images: BoardImages,
) -> Result {
    let (size, fraction) = (round.map().size(), interpolation.fraction());
    let cells = ivec2(size.width(), size.height());
    let mut shade = Shade::new(cells);
    let humans = info.humans().map(|(seat, _)| seat).collect::<Seats>().and(round.playing());
    for seat in if humans.is_empty() { round.playing() } else { humans } {
        let comeback = round.comeback(seat).map(|it| centre(size, it.start.cell));
        shade.light(comeback.unwrap_or(drawn_head(&round, &info, seat, fraction)), HEAD_LIGHT);
    }
    let motions = Motions::new(&round, fraction);
    for (cell, item) in round.items().chain(pending.uneaten()) {
        let (at, scale) = motions.of(&round, cell);
        if item.role != Role::Deadly {
            shade.light(at, ITEM_LIGHT * scale);
        }
    }
    round.marked_ring().iter().for_each(|&cell| shade.light(centre(size, cell), RING_LIGHT));

    let (material, mut transform) = sheet.into_inner();
    *transform = board_image::transform(Layer::Dark, cells);
    images.replace(material, board_image::image(shade.side, shade.texels))
}

/// Black texels, each as opaque as its place is dark.
struct Shade {
    texels: Vec<[u8; 4]>,
    side: IVec2,
    per_cell: f32,
    light_scale: f32,
}

impl Shade {
    fn new(cells: IVec2) -> Self {
        let per_cell = (TEXELS / cells.max_element()).clamp(1, 4);
        let side = cells * per_cell;
        let texels = vec![[0, 0, 0, u8::MAX]; side.element_product() as usize];
        let light_scale = (cells.max_element() as f32 / WIDEST_UNSCALED).max(1.0);
        Self { texels, side, per_cell: per_cell as f32, light_scale }
    }

    fn light(&mut self, at: Vec2, reach: f32) {
        let middle = (at * vec2(1.0, -1.0) + 0.5) * self.per_cell;
        let reach = reach * self.light_scale * self.per_cell;
        let first = (middle - reach).as_ivec2().max(IVec2::ZERO);
        let end = (middle + reach).ceil().as_ivec2().min(self.side);
        for y in first.y..end.y {
            for x in first.x..end.x {
                let alpha = &mut self.texels[(y * self.side.x + x) as usize][3];
                // With much food, most of the board is lit already.
                if *alpha == 0 {
                    continue;
                }
                let distance = (ivec2(x, y).as_vec2() + 0.5).distance(middle) / reach;
                let dim = ((distance - BRIGHT_SHARE) / (1.0 - BRIGHT_SHARE)).clamp(0.0, 1.0);
                // Blending is linear and the eye is not, so what is left of the light is squared.
                let opacity = 1.0 - (1.0 - EaseFunction::SmoothStep.sample_clamped(dim)).powi(2);
                *alpha = (f32::from(*alpha) * opacity) as u8;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_light_clears_its_middle_and_leaves_the_rest_dark_even_at_an_edge() {
        let mut shade = Shade::new(ivec2(256, 10));
        shade.light(vec2(0.0, -9.0), HEAD_LIGHT);
        let alpha = |x: usize| shade.texels[9 * 256 + x][3];
        assert_eq!([0, 8, 24, 255].map(alpha), [0, 0, 255, 255]);
        assert!((1..255).contains(&alpha(16)));
    }
}
