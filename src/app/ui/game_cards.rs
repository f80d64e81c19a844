//! The cards from which a game is picked.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, FontId, Response, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType,
};

use super::painting::paint;
use super::{focus, widgets};
use crate::app::settings::Settings;
use crate::app::theme::{SnakeColour, Theme};
use crate::app::view::{Pen, Shape};
use crate::games::Game;
use crate::rules::Item;

const MARGIN: f32 = 5.0;
const TITLE_HEIGHT: f32 = 19.0;
const SUMMARY_HEIGHT: f32 = 32.0;

/// One row of cards, each with its line. Says whether a game was picked.
pub fn row(ui: &mut Ui, theme: &Theme, settings: &mut Settings) -> bool {
    cards(ui, theme, settings, Game::all(), true).iter().any(Response::clicked)
}

/// The same with no lines.
pub fn small_row(ui: &mut Ui, theme: &Theme, settings: &mut Settings) {
    cards(ui, theme, settings, Game::all(), false);
}

/// Small cards in two rows. Says whether a game was picked, and gives the one to describe.
pub fn grid(ui: &mut Ui, theme: &Theme, settings: &mut Settings) -> (bool, Option<&'static Game>) {
    let (mut described, mut is_picked) = (settings.game(), false);
    for games in Game::all().chunks(3) {
        for (game, card) in games.iter().zip(cards(ui, theme, settings, games, false)) {
            described = if card.hovered() || focus::is_on(&card) { Some(game) } else { described };
            is_picked |= card.clicked();
        }
    }
    (is_picked, described)
}

fn cards(
    ui: &mut Ui,
    theme: &Theme,
    settings: &mut Settings,
    games: &'static [Game],
    has_summary: bool,
) -> Vec<Response> {
    let gap = ui.spacing().item_spacing.x;
    let width = ((ui.available_width() + gap) / games.len() as f32 - gap).max(2.0 * MARGIN);
    let chosen = settings.game();
    let mut add = |ui: &mut Ui, game| {
        let card = card(ui, theme, game, width, chosen == Some(game), has_summary);
        if card.clicked() {
            settings.choose_game(game);
        }
        card
    };
    ui.horizontal(|ui| games.iter().map(|game| add(ui, game)).collect()).inner
}

fn card(
    ui: &mut Ui,
    theme: &Theme,
    game: &Game,
    width: f32,
    is_chosen: bool,
    has_summary: bool,
) -> Response {
    let scene = Scene::new(&game.picture);
    let cell = (width - 2.0 * MARGIN) / scene.size.x as f32;
    let picture_size = egui::vec2(scene.size.x as f32, scene.size.y as f32) * cell;
    let words = TITLE_HEIGHT + if has_summary { SUMMARY_HEIGHT + 4.0 } else { 0.0 };
    let size = egui::vec2(width, MARGIN + picture_size.y + words);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, &game.title));

    let fill = ui.style().interact(&response).bg_fill;
    let stroke = if is_chosen { (2.5, theme.accent.ui()) } else { (1.0, theme.outline.ui()) };
    ui.painter().rect(rect, 7, fill, stroke, StrokeKind::Inside);
    let picture = egui::Rect::from_min_size(rect.min + egui::Vec2::splat(MARGIN), picture_size);
    paint(ui, theme, picture, cell, |pen| scene.draw(pen));

    let font = FontId::proportional(if has_summary { 16.0 } else { 13.0 });
    let title = picture.center_bottom() + egui::vec2(0.0, 1.0);
    ui.painter().text(title, Align2::CENTER_TOP, &game.title, font, theme.text.ui());
    if has_summary {
        let words = rect.shrink(MARGIN).with_min_y(picture.bottom() + TITLE_HEIGHT + 2.0);
        let summary = RichText::new(&game.summary).size(11.5).weak();
        widgets::within(ui, words).vertical_centered(|ui| ui.label(summary));
    }
    response
}

/// A [`Game::picture`].
struct Scene<'a> {
    rows: Vec<&'a [u8]>,
    size: IVec2,
}

impl<'a> Scene<'a> {
    fn new(picture: &'a [String]) -> Self {
        let rows: Vec<_> = picture.iter().map(String::as_bytes).collect();
        let size = ivec2(rows.first().map_or(1, |row| row.len()) as i32, rows.len() as i32);
        Self { rows, size }
    }

    fn mark(&self, at: IVec2) -> Option<u8> {
        self.rows.get(usize::try_from(at.y).ok()?)?.get(usize::try_from(at.x).ok()?).copied()
    }

    fn draw(&self, pen: &mut Pen) {
        let floor = Rect::from_center_size(Vec2::ZERO, self.size.as_vec2());
        pen.add(Shape::block(floor, 0.3), pen.theme.floor[1]);
        let in_world = |way: IVec2| way.as_vec2() * vec2(1.0, -1.0);
        let places = (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| ivec2(x, y)));
        let mut marks: Vec<_> = places.filter_map(|at| Some((at, self.mark(at)?))).collect();
        // Heads go on top.
        marks.sort_by_key(|(_, mark)| mark.is_ascii_uppercase());
        for (at, mark) in marks {
            let mut pen = pen.at(in_world(2 * at + 1 - self.size) / 2.0, 1.0);
            match mark {
                b'#' => pen.wall(),
                b'+' => pen.at(Vec2::ZERO, 1.2).item(Item::APPLE),
                b'*' => pen.at(Vec2::ZERO, 1.2).item(Item::GOLDEN_APPLE),
                b'%' => pen.at(Vec2::ZERO, 1.2).item(Item::SCISSORS),
                b'!' => pen.at(Vec2::ZERO, 1.4).flag(),
                b'>' => pen.arrowhead([0.2, 0.0], Vec2::X, 0.3, pen.theme.weak_text),
                _ => {
                    let index = mark.to_ascii_lowercase().wrapping_sub(b'a');
                    let Some(&colour) = SnakeColour::ALL.get(usize::from(index)) else { continue };
                    let is_joined = |way: &IVec2| {
                        self.mark(at + *way).is_some_and(|it| it.eq_ignore_ascii_case(&mark))
                    };
                    let ways = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
                    for way in ways.into_iter().filter(is_joined).map(in_world) {
                        // Both cells of a pair see the join, and one draws it.
                        if way.x > 0.0 || way.y > 0.0 {
                            pen.line(&[Vec2::ZERO, way], 0.72, pen.theme.body(colour));
                        }
                        if mark.is_ascii_uppercase() {
                            pen.disc(Vec2::ZERO, 0.46, pen.theme.body(colour));
                            pen.eyes(-way);
                        }
                    }
                }
            }
        }
    }
}
