//! Finds things on the screen by their colour, so that no test depends on the layout's numbers.

use crate::desktop::{HEIGHT, WIDTH};

/// Colours of the dark theme. The first snake's is also that of a lit button.
pub const GREEN: u32 = 0x4ade80;
pub const ORANGE: u32 = 0xffa53d;
pub const FLOOR: u32 = 0x19212e;
pub const WALL: u32 = 0x566a8c;
pub const CARD: u32 = 0x141a24;
pub const FOOD: u32 = 0xff5252;

/// Red, green and blue for each pixel, row by row.
pub struct Screenshot(pub Vec<u8>);

/// A rectangle of pixels, with both ends included.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    left: usize,
    top: usize,
    right: usize,
    bottom: usize,
}

impl Area {
    pub const SCREEN: Self = Self { left: 0, top: 0, right: WIDTH - 1, bottom: HEIGHT - 1 };

    fn around(pixels: impl IntoIterator<Item = (usize, usize)>) -> Option<Self> {
        let dots = pixels.into_iter().map(|(x, y)| Self { left: x, top: y, right: x, bottom: y });
        dots.reduce(|a, b| Self {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        })
    }

    /// The point at these shares of its width and height. Past 1, that is outside it.
    pub fn point(self, across: f32, down: f32) -> (usize, usize) {
        let along = |from: usize, to: usize, share| from + ((to - from) as f32 * share) as usize;
        (along(self.left, self.right, across), along(self.top, self.bottom, down))
    }

    /// That share of it, from its left side.
    pub fn left_part(self, share: f32) -> Self {
        Self { right: self.point(share, 0.0).0, ..self }
    }

    fn pixels(self) -> impl Iterator<Item = (usize, usize)> {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| (x, y)))
    }
}

impl Screenshot {
    fn has(&self, (x, y): (usize, usize), colour: u32) -> bool {
        let pixel = self.0.get(3 * (y * WIDTH + x)..).filter(|_| x < WIDTH && y < HEIGHT);
        let wanted = &colour.to_be_bytes()[1..];
        pixel.is_some_and(|pixel| pixel.iter().zip(wanted).all(|(a, b)| a.abs_diff(*b) <= 2))
    }

    pub fn count(&self, colour: u32, area: Area) -> usize {
        area.pixels().filter(|&pixel| self.has(pixel, colour)).count()
    }

    /// Where the board is, once one is drawn.
    pub fn board(&self) -> Option<Area> {
        // The edges of letters can have any colour, but not for several pixels in a row.
        let is_floor =
            |&(x, y): &(usize, usize)| (0..5).all(|ahead| self.has((x + ahead, y), FLOOR));
        let floor: Vec<_> = Area::SCREEN.pixels().filter(is_floor).collect();
        // A few dimmed buttons behind a dialog have the floor's colour too.
        if floor.len() < 50_000 { None } else { Area::around(floor) }
    }

    /// How many pixels of the board have that colour.
    pub fn on_board(&self, colour: u32) -> usize {
        self.board().map_or(0, |board| self.count(colour, board))
    }

    /// The buttons that are lit, from the top down: patches of green that are wide and filled.
    pub fn lit_buttons(&self) -> Vec<Area> {
        let (mut seen, mut buttons) = (vec![false; WIDTH * HEIGHT], Vec::new());
        for start in Area::SCREEN.pixels() {
            let (mut patch, mut stack) = (Vec::new(), vec![start]);
            while let Some((x, y)) = stack.pop() {
                if self.has((x, y), GREEN) && !std::mem::replace(&mut seen[y * WIDTH + x], true) {
                    patch.push((x, y));
                    stack.extend([(x + 1, y), (x, y + 1), (x.max(1) - 1, y), (x, y.max(1) - 1)]);
                }
            }
            let is_button = |area: &Area| {
                let (width, height) = (area.right - area.left, area.bottom - area.top);
                height >= 20 && width >= 2 * height && 2 * patch.len() > width * height
            };
            buttons.extend(Area::around(patch.iter().copied()).filter(is_button));
        }
        buttons
    }
}
