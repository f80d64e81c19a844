//! Splits egui's triangles into batches, by how cheaply each can be filled.
//!
//! egui gives even a plain rectangle a texture and blending. On a software adapter, those make a
//! card cost several times what it needs to.

use std::ops::Range;

use bevy_egui::egui::TextureId;
use bevy_egui::egui::epaint::{Mesh, Vertex, WHITE_UV};

/// From this area in points, a cheaper fill saves more than the extra draw call costs.
const LARGE: f32 = 600.0;

/// A way to fill triangles. Each can do the work of those before it, and costs more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fill {
    Opaque,
    Blended,
    Textured,
}

impl Fill {
    pub const ALL: [Self; 3] = [Self::Opaque, Self::Blended, Self::Textured];

    fn cheapest(texture: TextureId, corners: &[Vertex; 3]) -> Self {
        if texture != TextureId::default() || corners.iter().any(|it| it.uv != WHITE_UV) {
            Self::Textured
        } else if corners.iter().all(|it| it.color.is_opaque()) {
            Self::Opaque
        } else {
            Self::Blended
        }
    }
}

/// Consecutive triangles that one draw call fills.
#[derive(Debug, PartialEq)]
pub struct Batch {
    pub fill: Fill,
    /// A part of the mesh's indices.
    pub indices: Range<u32>,
}

pub fn batches(mesh: &Mesh) -> Vec<Batch> {
    let mut batches = Vec::<Batch>::new();
    for (triangle, first) in mesh.indices.as_chunks::<3>().0.iter().zip((0..).step_by(3)) {
        let corners = triangle.map(|index| mesh.vertices[index as usize]);
        let cheapest = Fill::cheapest(mesh.texture_id, &corners);
        let fill = match batches.last() {
            _ if area(&corners) >= LARGE => cheapest,
            Some(last) if last.fill >= cheapest => last.fill,
            // Text usually follows.
            _ => Fill::Textured,
        };
        match batches.last_mut() {
            Some(last) if last.fill == fill => last.indices.end += 3,
            _ => batches.push(Batch { fill, indices: first..first + 3 }),
        }
    }
    batches
}

fn area([a, b, c]: &[Vertex; 3]) -> f32 {
    (b.pos - a.pos).dot((c.pos - a.pos).rot90()).abs() / 2.0
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Color32, Pos2, Rect, Vec2};
    use proptest::prelude::*;

    use super::*;

    fn add_square(mesh: &mut Mesh, side: f32, needs: Fill) {
        let square = |side| Rect::from_min_size(Pos2::ZERO, Vec2::splat(side));
        match needs {
            Fill::Opaque => mesh.add_colored_rect(square(side), Color32::RED),
            Fill::Blended => mesh.add_colored_rect(square(side), Color32::from_black_alpha(9)),
            Fill::Textured => mesh.add_rect_with_uv(square(side), square(1.0), Color32::RED),
        }
    }

    #[test]
    fn a_card_is_filled_plainly_and_all_that_is_small_on_it_shares_a_batch() {
        let mut mesh = Mesh::default();
        add_square(&mut mesh, 200.0, Fill::Opaque);
        for needs in [Fill::Blended, Fill::Textured, Fill::Opaque, Fill::Textured] {
            add_square(&mut mesh, 10.0, needs);
        }
        let card = Batch { fill: Fill::Opaque, indices: 0..6 };
        assert_eq!(batches(&mesh), [card, Batch { fill: Fill::Textured, indices: 6..30 }]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_triangle_is_drawn_once_and_in_order_with_a_fill_that_can_do_it(
            squares in prop::collection::vec((1f32..80.0, prop::sample::select(&Fill::ALL)), 0..30),
        ) {
            let mut mesh = Mesh::default();
            squares.iter().for_each(|&(side, needs)| add_square(&mut mesh, side, needs));
            let drawn = batches(&mesh).into_iter().flat_map(|it| it.indices.map(move |at| (at, it.fill)));
            let drawn: Vec<_> = drawn.collect();
            prop_assert_eq!(drawn.len(), mesh.indices.len());
            for (place, (index, fill)) in drawn.into_iter().enumerate() {
                prop_assert!(index as usize == place && fill >= squares[place / 6].1);
            }
        }
    }
}
