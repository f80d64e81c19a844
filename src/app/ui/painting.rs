//! Paints the board's drawings with egui, so that an icon is the very thing that it stands for.
//!
//! Each is rasterised once into a texture. As polygons, the game cards alone would double the cost
//! of a frame on a software adapter.

use bevy::prelude::*;
use bevy_egui::egui::cache::FramePublisher;
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{self, Color32, ColorImage, TextureHandle, TextureOptions, Ui};

use crate::app::theme::Theme;
use crate::app::view::{Pen, Picture};

/// The texture of each picture, by its hash. One that a frame does not paint is dropped.
type Textures = FramePublisher<u64, TextureHandle>;

/// Paints what `draw` makes around the middle of `rect`, at `cell` points to a cell.
pub fn paint(ui: &Ui, theme: &Theme, rect: egui::Rect, cell: f32, draw: impl FnOnce(&mut Pen)) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let (mut picture, scale) = (Picture::default(), ui.pixels_per_point());
    draw(&mut Pen::new(&mut picture, theme).at(Vec2::ZERO, cell * scale));
    let texture = texture(ui.ctx(), &picture);
    let middle = rect.center().round_to_pixels(scale);
    let place = egui::Rect::from_center_size(middle, texture.size_vec2() / scale);
    let whole = egui::Rect::from_min_max(egui::pos2(0.0, 0.0), egui::pos2(1.0, 1.0));
    ui.painter().image(texture.id(), place, whole, Color32::WHITE);
}

fn texture(context: &egui::Context, picture: &Picture) -> TextureHandle {
    cached_texture(context, egui::util::hash(picture), TextureOptions::NEAREST, || {
        rasterise(picture)
    })
}

/// The texture with that key. It is made from `image` unless the last frame used it too.
pub fn cached_texture(
    context: &egui::Context,
    key: u64,
    options: TextureOptions,
    image: impl FnOnce() -> ColorImage,
) -> TextureHandle {
    let kept = context.memory_mut(|memory| memory.caches.cache::<Textures>().get(&key).cloned());
    let texture = kept.unwrap_or_else(|| context.load_texture("picture", image(), options));
    context.memory_mut(|memory| memory.caches.cache::<Textures>().set(key, texture.clone()));
    texture
}

/// An image of a picture whose unit is a pixel, with the origin in its middle.
fn rasterise(picture: &Picture) -> ColorImage {
    let reach = |bounds: Rect| bounds.min.abs().max(bounds.max.abs());
    let half = picture.shapes().map(|(it, _)| reach(it.bounds())).fold(Vec2::ONE, Vec2::max).ceil();
    let size = (2.0 * half).as_uvec2();
    let mut pixels = vec![Vec4::ZERO; size.element_product() as usize];
    let (shapes, mut coverage) = (Vec::from_iter(picture.shapes()), vec![0f32; pixels.len()]);
    // Shapes of one opaque colour are painted as one. In turn, their soft edges would add up to
    // a jagged one.
    for group in shapes.chunk_by(|(_, paint), (_, next)| paint.0 == next.0 && paint.alpha == 1.0) {
        let mut touched = Vec::new();
        for (shape, _) in group {
            let first = (shape.bounds().min + half).as_uvec2();
            let end = (shape.bounds().max + half).ceil().as_uvec2().min(size);
            for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
                let distance = shape.signed_distance(vec2(x as f32, y as f32) + 0.5 - half);
                let index = ((size.y - 1 - y) * size.x + x) as usize;
                coverage[index] = coverage[index].max((0.5 - distance).min(1.0));
                touched.push(index);
            }
        }
        let paint = group[0].1;
        let opaque = paint.linear().with_alpha(1.0).to_vec4();
        for index in touched {
            let share = paint.alpha * std::mem::take(&mut coverage[index]);
            pixels[index] = pixels[index].lerp(opaque, share);
        }
    }
    // Blending is done in linear light, so alpha is premultiplied there, or edges would be dark.
    let colour = |pixel| {
        let [red, green, blue, alpha] = Srgba::from(LinearRgba::from_vec4(pixel)).to_u8_array();
        Color32::from_rgba_premultiplied(red, green, blue, alpha)
    };
    ColorImage::new([size.x as usize, size.y as usize], pixels.into_iter().map(colour).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::theme::Paint;
    use crate::app::view::Shape;

    fn red(shapes: &[Shape]) -> Picture {
        let mut picture = Picture::default();
        shapes.iter().for_each(|&shape| picture.add(shape, Paint(Srgba::RED)));
        picture
    }

    #[test]
    fn a_shape_covers_its_area_however_it_is_turned() {
        let pi = std::f32::consts::PI;
        for (shape, area) in [
            (Shape::disc(vec2(3.3, -20.0), 10.0), 100.0 * pi),
            (Shape::disc(Vec2::ZERO, 10.0).hollow(4.0), 64.0 * pi),
            (Shape::square(vec2(-7.0, 2.0), 10.0, 0.0).turned(2.0), 400.0),
            (Shape::stroke(vec2(30.0, 0.0), vec2(0.0, 40.0), 6.0), 300.0 + 9.0 * pi),
        ] {
            let pixels = rasterise(&red(&[shape])).pixels;
            let covered: f32 = pixels.iter().map(|pixel| f32::from(pixel.a()) / 255.0).sum();
            assert!((covered / area - 1.0).abs() < 0.01, "{covered} for {area}");
        }
    }

    #[test]
    fn up_is_the_first_row_and_shapes_of_one_colour_overlap_with_no_seam() {
        let shapes = [Shape::square(vec2(0.0, 5.0), 5.0, 0.0), Shape::disc(vec2(0.0, 5.0), 3.3)];
        let image = rasterise(&red(&shapes));
        assert_eq!(image.pixels, [[Color32::RED; 100], [Color32::TRANSPARENT; 100]].concat());
    }

    #[test]
    fn an_edge_that_shapes_of_one_colour_share_stays_soft() {
        let disc = Shape::disc(Vec2::ZERO, 5.3);
        assert_eq!(rasterise(&red(&[disc; 6])).pixels, rasterise(&red(&[disc])).pixels);
    }

    #[test]
    fn a_picture_keeps_its_texture_for_as_long_as_it_is_painted() {
        let context = egui::Context::default();
        let frame = |radius| {
            let (picture, mut id) = (red(&[Shape::disc(Vec2::ZERO, radius)]), None);
            let mut output =
                context.run_ui(default(), |ui| id = Some(texture(ui.ctx(), &picture).id()));
            output.textures_delta.clear();
            id
        };
        let first = frame(4.0);
        assert_eq!(frame(4.0), first);
        assert_ne!(frame(5.0), first);
        assert_ne!(frame(4.0), first);
    }
}
