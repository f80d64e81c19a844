//! Small drawings that the board and the panel share. Each fits a cell, and its outline alone
//! tells it from the others.

use std::f32::consts::{FRAC_PI_4, TAU};

use bevy::prelude::*;

use super::shapes::{Picture, Shape};
use crate::app::theme::{Paint, Theme};
use crate::rules::{Item, Role};

pub(super) const WHITE: Paint = Paint(Srgba::WHITE);
/// How many straight pieces make up a whole circle.
const ARC_PIECES: f32 = 28.0;

/// Draws into a picture, around an origin and to a scale of its own. `y` points up.
pub struct Pen<'a> {
    pub theme: &'a Theme,
    picture: &'a mut Picture,
    origin: Vec2,
    scale: f32,
}

impl<'a> Pen<'a> {
    pub fn new(picture: &'a mut Picture, theme: &'a Theme) -> Self {
        Self { theme, picture, origin: Vec2::ZERO, scale: 1.0 }
    }

    /// A pen for a drawing within this one's.
    pub fn at(&mut self, place: impl Into<Vec2>, scale: f32) -> Pen<'_> {
        let origin = self.origin + place.into() * self.scale;
        Pen { theme: self.theme, picture: self.picture, origin, scale: self.scale * scale }
    }

    pub fn add(&mut self, shape: Shape, paint: Paint) {
        self.picture.add(shape.placed(self.origin, self.scale), paint);
    }

    pub fn disc(&mut self, at: impl Into<Vec2>, radius: f32, paint: Paint) {
        self.add(Shape::disc(at.into(), radius), paint);
    }

    pub fn ring(&mut self, at: impl Into<Vec2>, radius: f32, width: f32, paint: Paint) {
        self.add(Shape::disc(at.into(), radius).hollow(width), paint);
    }

    /// Strokes through these points.
    pub fn line(&mut self, points: &[impl Into<Vec2> + Copy], width: f32, paint: Paint) {
        for pair in points.windows(2) {
            self.add(Shape::stroke(pair[0].into(), pair[1].into(), width), paint);
        }
    }

    /// A ring of which only `share` is left, clockwise from the top.
    pub fn timer(&mut self, radius: f32, share: f32, paint: Paint) {
        const WIDTH: f32 = 0.11;
        self.ring(Vec2::ZERO, radius + WIDTH / 4.0, WIDTH / 2.0, paint.faded(0.2));
        let end = share.clamp(0.0, 1.0) * ARC_PIECES;
        let point = |piece: u8| {
            Vec2::from_angle(TAU * (0.25 - f32::from(piece).min(end) / ARC_PIECES)) * radius
        };
        self.line(&Vec::from_iter((0..=end.ceil() as u8).map(point)), WIDTH, paint);
    }

    /// A `>` with its tip on `tip`.
    pub fn arrowhead(&mut self, tip: impl Into<Vec2>, way: Vec2, size: f32, paint: Paint) {
        let tip = tip.into();
        let wing = |side| tip - (way + way.perp() * side) * size;
        self.line(&[wing(1.0), tip, wing(-1.0)], size * 0.55, paint);
    }

    pub fn item(&mut self, item: &Item) {
        match item.role {
            Role::Deadly => self.toadstool(),
            _ if item == Item::GOLDEN_APPLE => self.golden_apple(),
            _ if item == Item::SCISSORS => self.scissors(),
            _ if item == Item::LEFTOVER => self.leftover(),
            _ => self.food(self.theme.food),
        }
    }

    /// A small apple with a bite out of it.
    fn leftover(&mut self) {
        let mut pen = self.at([0.0, 0.0], 0.82);
        pen.food(pen.theme.food);
        pen.disc([0.34, -0.04], 0.17, pen.theme.floor[1]);
    }

    fn golden_apple(&mut self) {
        let gold = self.theme.gold;
        for ray in 0..8 {
            let way = Vec2::from_angle(ray as f32 * FRAC_PI_4);
            self.line(&[way * 0.42, way * if ray % 2 == 0 { 0.54 } else { 0.48 }], 0.07, gold);
        }
        self.at([0.0, 0.03], 0.92).food(gold);
        self.line(&[[-0.13, -0.03], [0.13, -0.03]], 0.06, WHITE);
        self.line(&[[0.0, -0.16], [0.0, 0.1]], 0.06, WHITE);
    }

    fn scissors(&mut self) {
        for side in [-1.0, 1.0] {
            self.line(&[[side * 0.14, -0.14], [side * -0.24, 0.42]], 0.11, self.theme.text);
            self.ring([side * 0.21, -0.27], 0.19, 0.09, self.theme.scissors);
        }
        self.disc([0.0, 0.06], 0.04, self.theme.floor[0]);
    }

    fn toadstool(&mut self) {
        let cap = self.theme.poison;
        self.line(&[[0.0, 0.0], [0.0, -0.32]], 0.24, cap.toward(self.theme.text, 0.75));
        self.add(Shape::block(Rect::new(-0.46, -0.04, 0.46, 0.22), 0.12), cap);
        self.add(Shape::block(Rect::new(-0.34, -0.04, 0.34, 0.44), 0.24), cap);
        for (at, radius) in [([-0.24, 0.12], 0.07), ([0.0, 0.27], 0.08), ([0.24, 0.1], 0.06)] {
            self.disc(at, radius, WHITE);
        }
    }

    /// Wings for an apple, raised by `lift` from 0 to 1.
    pub fn wings(&mut self, lift: f32) {
        for side in [-1.0, 1.0] {
            for (feather, length) in [(0.0, 0.62), (-0.3, 0.52)] {
                let tip = Vec2::from_angle(0.15 + 0.6 * lift + feather) * length;
                self.line(&[[side * 0.25, 0.08], [side * tip.x, tip.y]], 0.13, self.theme.text);
            }
        }
    }

    pub fn heart(&mut self, paint: Paint) {
        self.add(Shape::square(vec2(0.0, -0.06), 0.25, 0.04).turned(FRAC_PI_4), paint);
        self.disc([-0.18, 0.12], 0.25, paint);
        self.disc([0.18, 0.12], 0.25, paint);
    }

    pub fn wall(&mut self) {
        self.add(Shape::square(Vec2::ZERO, 0.46, 0.2), self.theme.wall);
    }

    /// A chequered flag.
    pub fn flag(&mut self) {
        let ink = self.theme.text;
        self.line(&[[-0.34, -0.42], [-0.34, 0.4]], 0.09, ink);
        self.add(Shape::block(Rect::new(-0.34, -0.08, 0.42, 0.42), 0.0).hollow(0.05), ink);
        for (x, y) in [(-0.21, 0.295), (0.04, 0.045), (0.29, 0.295)] {
            self.add(Shape::square(vec2(x, y), 0.125, 0.0), ink);
        }
    }

    /// The eyes of a head on the origin, looking that way.
    pub fn eyes(&mut self, way: Vec2) {
        for side in [-1.0, 1.0] {
            let eye = way * 0.07 + way.perp() * side * 0.21;
            self.disc(eye, 0.18, WHITE);
            self.disc(eye + way * 0.06, 0.1, Paint(Srgba::BLACK));
        }
    }
}
