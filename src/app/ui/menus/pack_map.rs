//! The map of a pack: a band for each world, with a tile for each of its levels.

use bevy::prelude::*;
use bevy_egui::egui::{self, Rect, RichText, ScrollArea, Sense, StrokeKind, Ui, vec2};

use super::level_tile::{self, View};
use crate::app::actions::Action;
use crate::app::campaign::{PlayerProgress, ShownPack};
use crate::app::settings::Control;
use crate::app::theme::Theme;
use crate::app::ui::levels::{achievement, place_title, world_title};
use crate::app::ui::{Game, focus, icons, widgets};
use crate::app::welcome::WelcomeChoice;
use crate::level::Stars;
use crate::level::campaign::WORLD_SIZE;
use crate::map::one_line;
use crate::rules::{Item, Seat};
use crate::store::packs::{Pack, Place};

/// The campaign's worlds fit without scrolling, unless their bands would be lower than the least.
const WORLDS_IN_VIEW: f32 = 5.0;
const BAND_HEIGHTS: std::ops::RangeInclusive<f32> = 68.0..=128.0;
const TITLE_WIDTH: f32 = 104.0;
const GAP: f32 = 12.0;
/// How many mistakes are listed above the map. Any other shows when its level is selected.
const LISTED_MISTAKES: usize = 3;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    (mut shown, progress): (ResMut<ShownPack>, Res<PlayerProgress>),
    mut last_selected: Local<Option<usize>>,
    mut commands: Commands,
) {
    let (pack, progress) = (&shown.pack.clone(), &progress.of(&shown.pack));
    let (theme, selected) = (&*game.theme, shown.selected);
    let view = View { pack, progress, theme, selected, current: progress.current() };
    let tab = if pack.is_campaign() { WelcomeChoice::Worlds } else { WelcomeChoice::Packs };
    let ui = &mut super::frame(ui, tab, &mut commands, |ui| {
        star_count(ui, theme, progress.total_stars(), pack.entries.len(), 18.0);
        if !pack.is_campaign() {
            let name = RichText::new(one_line(&pack.name, 24));
            ui.label(name.size(18.0));
        }
    });
    super::footer(ui, 62.0, |ui| details(ui, &view, &game.key(Control::Start), &mut commands));
    mistakes(ui, pack, theme);

    let spacing = ui.spacing().item_spacing.y;
    let height = (ui.available_height() + spacing) / WORLDS_IN_VIEW - spacing;
    let height = height.floor().clamp(*BAND_HEIGHTS.start(), *BAND_HEIGHTS.end());
    let has_moved = last_selected.replace(selected) != Some(selected);
    let area = ScrollArea::vertical().id_salt(&pack.id).auto_shrink(false).animated(false);
    area.show_rows(ui, height, pack.entries.len().div_ceil(WORLD_SIZE), |ui, worlds| {
        if has_moved {
            let down = ((selected / WORLD_SIZE) as f32 - worlds.start as f32) * (height + spacing);
            ui.scroll_to_rect(
                Rect::from_min_size(ui.cursor().min + vec2(0.0, down), vec2(1.0, height)),
                None,
            );
        }
        for world in worlds {
            let (band, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            for (index, rect) in world_band(ui, &view, world, band) {
                let response = level_tile::show(ui, &view, index, rect);
                // The selection follows the pointer only while that moves, or it would fight the keys.
                if index == selected {
                    focus::start_on(&response);
                }
                if response.clicked()
                    || focus::is_on(&response)
                    || response.hovered() && ui.input(|it| it.pointer.delta() != egui::Vec2::ZERO)
                {
                    (shown.selected, *last_selected) = (index, Some(index));
                }
                if response.clicked() {
                    commands.trigger(Action::Confirm);
                }
            }
        }
    });
}

/// Such as "★ 5 / 24".
fn star_count(ui: &mut Ui, theme: &Theme, earned: usize, levels: usize, size: f32) {
    let most = levels * usize::from(Stars::MOST);
    let text = RichText::new(format!("★ {} / {most}", earned.min(most)));
    ui.label(text.size(size).color(theme.gold.ui()));
}

fn mistakes(ui: &mut Ui, pack: &Pack, theme: &Theme) {
    let errors: Vec<_> = pack.entries.iter().filter_map(|it| it.summary.as_ref().err()).collect();
    for &error in errors.iter().take(LISTED_MISTAKES) {
        let text = RichText::new(error.clone().without_folder().to_string());
        widgets::cropped(ui, text.size(13.0).color(theme.danger.ui()));
    }
    if let Some(more @ 1..) = errors.len().checked_sub(LISTED_MISTAKES) {
        ui.small(format!("{more} more: select a level that is marked ! to see its mistake."));
    }
}

/// Draws a world's band, its title and the path through it. Gives the place of each level's tile.
fn world_band(ui: &mut Ui, view: &View, world: usize, band: Rect) -> Vec<(usize, Rect)> {
    let levels = world * WORLD_SIZE..view.pack.entries.len().min((world + 1) * WORLD_SIZE);
    let look = view.pack.entries[levels.start].summary.as_ref().ok().and_then(|it| it.look);
    let theme = &view.theme.with_look(look);
    let (title, tiles) =
        band.shrink2(vec2(0.0, 4.0)).split_left_right_at_x(band.left() + TITLE_WIDTH);
    // Only the title is filled. On a software adapter, filled bands would double a frame's cost.
    let title = title.with_max_x(title.right() - GAP - 4.0);
    let (fill, outline) =
        (theme.floor[0].toward(theme.wall, 0.3), (f32::from(theme.outlined), theme.wall.ui()));
    ui.painter().rect(title, 10, fill.ui(), outline, StrokeKind::Inside);
    let tiles = tiles.with_max_x(tiles.right() - 2.0);
    let words = Rect::from_center_size(title.center(), vec2(title.width(), 62.0));
    widgets::within(ui, words.expand2(vec2(0.0, 4.0))).vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        icons::icon(ui, theme, 26.0, |pen| pen.item(Item::APPLE));
        ui.label(RichText::new(world_title(view.pack, world)).size(16.0));
        let earned = levels.clone().map(|index| usize::from(view.progress.stars(index))).sum();
        star_count(ui, theme, earned, levels.len(), 12.5);
    });

    let pitch = (tiles.width() + GAP) / WORLD_SIZE as f32;
    let place = |index: usize| {
        let left = tiles.min + vec2((index % WORLD_SIZE) as f32 * pitch, 0.0);
        Rect::from_min_size(left, vec2(pitch - GAP, tiles.height()))
    };
    for index in levels.start..levels.end - 1 {
        let is_passed = view.progress.best(index).is_some();
        let stroke = if is_passed {
            (9.0, theme.snake(Seat::FIRST).ui())
        } else {
            (3.0, theme.wall.faded(0.6).ui())
        };
        ui.painter()
            .line_segment([place(index).right_center(), place(index + 1).left_center()], stroke);
    }
    levels.map(|index| (index, place(index))).collect()
}

/// The selected level in words, and its button.
fn details(ui: &mut Ui, view: &View, key: &str, commands: &mut Commands) {
    let (entry, is_open) =
        (&view.pack.entries[view.selected], view.progress.is_open(view.selected));
    let room = ui.available_rect_before_wrap();
    let (words, button) = room.split_left_right_at_x(room.right() - 170.0);
    let button = &mut widgets::within(ui, button.shrink2(vec2(0.0, 10.0)));
    if is_open && widgets::wide(button, widgets::primary(button, "Play", key)).clicked() {
        commands.trigger(Action::Confirm);
    }
    let ui = &mut widgets::within(ui, if is_open { words } else { room });
    ui.spacing_mut().item_spacing.y = 2.0;
    let level = match &entry.summary {
        Ok(level) => level,
        Err(error) => {
            let text = RichText::new(error.clone().without_folder().to_string());
            ui.label(text.color(view.theme.danger.ui()));
            return;
        }
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(&entry.key.name).size(20.0));
        let theme = &view.theme.with_look(level.look);
        for twist in &level.twists {
            icons::twist(ui, theme, twist.kind()).on_hover_text(icons::rule(theme, *twist));
        }
        widgets::cropped(
            ui,
            RichText::new(place_title(&Place::InPack(view.pack.clone(), view.selected))).weak(),
        );
    });
    let state = match view.progress.best(view.selected) {
        Some(best) => format!(" Your best is {}.", achievement(best, level.ranks_by_score)),
        None if is_open => String::new(),
        None => " To open it, finish either of the two levels before it.".into(),
    };
    widgets::cropped(ui, RichText::new(format!("{}.{state}", level.goal)).weak());
}
