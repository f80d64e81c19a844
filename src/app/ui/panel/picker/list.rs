//! The rows of the list. Each is one button, which selects its map.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Label, Rect, RichText, ScrollArea, Sense, StrokeKind, TextStyle, Ui, WidgetInfo, WidgetType,
    vec2,
};

use super::best_scores::BestScores;
use super::previews::{Fault, Previews};
use super::selection::Selection;
use crate::app::actions::Action;
use crate::app::maps::ChooseMap;
use crate::app::theme::Theme;
use crate::app::ui::{focus, thumbnail, widgets};
use crate::map::{Map, printable};
use crate::store::catalogue::{Entry, Origin};

const ROW_HEIGHT: f32 = 64.0;
const GAP: f32 = 5.0;
const PADDING: f32 = 7.0;
const PICTURE_WIDTH: f32 = 68.0;
const NAME_HEIGHT: f32 = 20.0;
/// How many rows past those in view are kept loaded, so that scrolling shows no gaps.
const SPARE_ROWS: usize = 8;

/// The selected row that the list last scrolled to.
#[derive(Resource, Default)]
pub struct Revealed(Option<Entry>);

#[derive(SystemParam)]
pub struct Rows<'w, 's> {
    selection: Selection<'w>,
    previews: Previews<'w>,
    best_scores: BestScores<'w>,
    theme: Res<'w, Theme>,
    commands: Commands<'w, 's>,
}

/// Where the rows are, from the top of the list. Only the selected one may be higher than usual.
struct RowLayout {
    selected: Option<usize>,
    extra_height: f32,
}

impl RowLayout {
    fn top(&self, row: usize) -> f32 {
        let is_below = self.selected.is_some_and(|selected| row > selected);
        row as f32 * (ROW_HEIGHT + GAP) + if is_below { self.extra_height } else { 0.0 }
    }

    fn rect(&self, row: usize, list: Rect) -> Rect {
        let (top, bottom) = (self.top(row), self.top(row + 1) - GAP);
        Rect::from_x_y_ranges(list.x_range(), list.top() + top..=list.top() + bottom)
    }

    /// Those in `view`, and `spare` more on either side.
    fn near(&self, view: Rect, spare: usize, count: usize) -> std::ops::Range<usize> {
        let row_at = |y: f32| (y / (ROW_HEIGHT + GAP)) as usize;
        let end = (row_at(view.bottom()) + 1 + spare).min(count);
        row_at(view.top() - self.extra_height).saturating_sub(spare).min(end)..end
    }
}

pub fn show(InMut(ui): InMut<Ui>, mut rows: Rows, mut revealed: ResMut<Revealed>) {
    rows.selection.update();
    rows.best_scores.forget_outdated();
    let library = Res::clone(&rows.selection.library);
    let entries = &library.entries;
    let selected = entries.iter().position(|entry| rows.selection.entry() == Some(entry));
    let extra_height = selected.map_or(0.0, |row| rows.extra_height(ui, &entries[row]));
    let layout = RowLayout { selected, extra_height };

    let mut area = ScrollArea::vertical().id_salt("maps").auto_shrink(false);
    let to_reveal = selected.filter(|&row| revealed.0.as_ref() != Some(&entries[row]));
    if let Some(row) = to_reveal
        && revealed.0.replace(entries[row].clone()).is_none()
    {
        let above = (ui.available_height() - ROW_HEIGHT).max(0.0) / 2.0;
        area = area.vertical_scroll_offset((layout.top(row) - above).max(0.0));
    }
    area.min_scrolled_height(0.0).show_viewport(ui, |ui, view| {
        let list = ui.max_rect();
        ui.set_height((layout.top(entries.len()) - GAP).max(0.0));
        let loaded = layout.near(view, SPARE_ROWS, entries.len()).chain(selected);
        rows.previews.keep_only(&loaded.map(|row| &entries[row]).collect::<Vec<_>>());
        if let Some(row) = to_reveal {
            ui.scroll_to_rect(layout.rect(row, list), None);
        }
        // A row just out of view is there too, so that the focus can move to it.
        for row in layout.near(view, 1, entries.len()) {
            rows.show(ui, layout.rect(row, list), &entries[row], selected == Some(row));
        }
    });
}

impl Rows<'_, '_> {
    /// A selected broken file's row grows to hold the whole of its error.
    fn extra_height(&self, ui: &Ui, entry: &Entry) -> f32 {
        let Some(Err(fault)) = self.previews.get(entry) else { return 0.0 };
        let (font, width) = (TextStyle::Small.resolve(ui.style()), ui.available_width());
        let text = ui.painter().layout(fault.message, font, default(), width - 2.0 * PADDING);
        (text.size().y + NAME_HEIGHT + 2.0 * PADDING - ROW_HEIGHT).max(0.0).ceil()
    }

    fn show(&mut self, ui: &mut Ui, rect: Rect, entry: &Entry, is_selected: bool) {
        let response = ui.interact(rect, ui.id().with(&entry.file_name), Sense::click());
        response
            .widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_selected, &entry.id));
        if is_selected {
            focus::start_on(&response);
            // Enter takes a map, and Enter again is done with the list.
            if response.clicked() && focus::is_on(&response) {
                self.commands.trigger(Action::Back);
            }
        }
        let theme = &self.theme;
        let fill = if response.hovered() { theme.widget } else { theme.panel };
        let stroke = if is_selected { (2.0, theme.accent.ui()) } else { (1.0, theme.outline.ui()) };
        ui.painter().rect(rect, 7, fill.ui(), stroke, StrokeKind::Inside);
        let inside = rect.shrink(PADDING);
        match self.previews.get(entry) {
            None => ui.ctx().request_repaint(),
            Some(Err(fault)) => {
                self.show_fault(ui, inside, entry, fault, is_selected);
                if response.clicked() {
                    self.selection.pick_broken(entry);
                }
            }
            Some(Ok(map)) => {
                self.show_map(ui, inside, entry, &map);
                if response.clicked() {
                    self.selection.follow_chosen();
                    // Choosing it again would offer to restart a paused round for nothing.
                    if !self.selection.chosen.is(entry) {
                        self.commands.trigger(ChooseMap(entry.id.clone()));
                    }
                }
            }
        }
    }

    fn show_map(&mut self, ui: &mut Ui, inside: Rect, entry: &Entry, map: &Arc<Map>) {
        let (picture, words) = inside.split_left_right_at_x(inside.left() + PICTURE_WIDTH);
        thumbnail::paint(ui, picture, map.sketch(), Arc::as_ptr(map), &self.theme);
        let ui = &mut widgets::within(ui, words.with_min_x(words.left() + 10.0));
        ui.spacing_mut().item_spacing.y = 1.5;
        line(ui, RichText::new(map.name()).size(16.0));
        let whose = if entry.origin == Origin::Player { ", yours" } else { "" };
        line(ui, RichText::new(format!("{}{whose}", map.size())).small().weak());
        if let Some(best) = self.best_scores.line(entry, map) {
            let colour =
                if best.is_for_these_rules { self.theme.accent } else { self.theme.weak_text };
            line(ui, RichText::new(best.text).small().color(colour.ui()));
        }
    }

    fn show_fault(
        &self,
        ui: &mut Ui,
        inside: Rect,
        entry: &Entry,
        fault: Fault,
        is_selected: bool,
    ) {
        line(
            &mut widgets::within(ui, inside),
            RichText::new(printable(&entry.file_name)).size(16.0),
        );
        let below = Rect::from_min_max(inside.min + vec2(0.0, NAME_HEIGHT), inside.max);
        let (font, colour) = (TextStyle::Small.resolve(ui.style()), self.theme.danger.ui());
        let mut job = LayoutJob::simple(fault.message, font, colour, below.width());
        job.wrap.max_rows = if is_selected { usize::MAX } else { 2 };
        let text = ui.painter().layout_job(job);
        widgets::within(ui, below).add(Label::new(text).show_tooltip_when_elided(false));
    }
}

fn line(ui: &mut Ui, text: RichText) {
    ui.add(Label::new(text).truncate().show_tooltip_when_elided(false));
}
