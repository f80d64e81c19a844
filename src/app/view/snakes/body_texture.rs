//! Where cells are only a few pixels wide, the middles of long snakes are one texture.
//!
//! That costs the same to draw whatever their length, and changes only once in a chunk of steps.

use std::ops::Range;

use bevy::prelude::*;

use super::trail::Trail;
use crate::app::play::{Round, RoundReplaced};
use crate::app::view::board_image::{self, BoardImages};
use crate::app::view::{DrawRound, Layer, RoundShown};
use crate::rules::{self, Seat};

/// A cell's side in texels. A body is all but one of them wide.
const TEXELS: i32 = 4;

pub fn plugin(app: &mut App) {
    app.init_resource::<BodyTexture>()
        .add_systems(
            PostUpdate,
            draw_texture
                .in_set(DrawRound)
                .after(super::update_materials)
                .run_if(resource_changed::<BodyTexture>),
        )
        .add_systems(OnExit(RoundShown), |mut texture: ResMut<BodyTexture>| texture.0.clear())
        .add_observer(|_: On<RoundReplaced>, mut texture: ResMut<BodyTexture>| texture.0.clear());
}

#[derive(Resource, Default, PartialEq)]
pub struct BodyTexture(pub Vec<Stretch>);

#[derive(Component)]
struct BodyImage;

/// A stretch of one snake's trail.
#[derive(Clone, PartialEq)]
pub struct Stretch {
    pub seat: Seat,
    pub places: Range<u64>,
    pub fresh_starts: u32,
    pub colour: Srgba,
}

fn draw_texture(
    texture: Res<BodyTexture>,
    round: Res<Round>,
    mut images: BoardImages,
    old: Query<Entity, With<BodyImage>>,
    mut commands: Commands,
) {
    old.iter().for_each(|image| commands.entity(image).despawn());
    if !texture.0.is_empty() {
        let image = bundle(&round, &texture.0, &mut images);
        commands.spawn((DespawnOnExit(RoundShown), BodyImage, image));
    }
}

/// The components that show these stretches of a round's snakes.
pub fn bundle(
    round: &rules::Round,
    stretches: &[Stretch],
    images: &mut BoardImages,
) -> impl Bundle + use<> {
    let cells = IVec2::new(round.map().size().width(), round.map().size().height());
    let side = cells * TEXELS;
    let mut texels = vec![[0; 4]; side.element_product() as usize];
    for stretch in stretches {
        let colour = stretch.colour.to_u8_array();
        for run in Trail::new(round, stretch.seat, None)
            .runs(stretch.places.start..=stretch.places.end - 1)
        {
            let from = (run.origin * Vec2::new(1.0, -1.0)).as_ivec2();
            let to = from + IVec2::from(run.heading.offset()) * run.length as i32;
            let (first, end) = (
                (from.min(to) * TEXELS).max(IVec2::ZERO),
                (from.max(to) * TEXELS + TEXELS - 1).min(side),
            );
            for row in (first.y..end.y).map(|y| y * side.x) {
                texels[(row + first.x) as usize..(row + end.x) as usize].fill(colour);
            }
        }
    }
    let image = images.add(board_image::image(side, texels));
    // Half a texel in from the board's corner, which puts each body in the middle of its cells.
    let mut transform = board_image::transform(Layer::Bodies, cells);
    transform.translation += Vec3::new(0.5, -0.5, 0.0) / TEXELS as f32;
    (Name::new("Body texture"), image, transform)
}
