//! A month of daily challenges, beside the selected one.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, Button, FontId, Rect, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType,
    vec2,
};
use jiff::ToSpan;
use jiff::civil::Date;

use crate::app::actions::Action;
use crate::app::campaign::{Calendar, PlayerProgress, Today};
use crate::app::settings::Control;
use crate::app::theme::Theme;
use crate::app::ui::levels::{achievement, place_title, stars};
use crate::app::ui::{Game, focus, icons, thumbnail, widgets};
use crate::app::welcome::WelcomeChoice;
use crate::level::{Finish, Stars, daily};
use crate::rules::TwistKind;
use crate::store::Progress;
use crate::store::packs::Place;

const DAY_WIDTH: f32 = 330.0;
const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/// The most that a month touches.
const WEEKS: f32 = 6.0;
/// For how many seconds the button says that it has copied.
const COPIED_SECONDS: f64 = 2.0;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    (mut calendar, progress, today): (ResMut<Calendar>, Res<PlayerProgress>, Res<Today>),
    mut commands: Commands,
) {
    let ui = &mut super::frame(ui, WelcomeChoice::Daily, &mut commands, |ui| {
        let text = match progress.streak(today.0) {
            0 => "Finish today's to start a streak".into(),
            days => format!("{days}-day streak"),
        };
        ui.label(RichText::new(text).size(18.0).color(game.theme.gold.ui()));
    });
    let room = ui.available_rect_before_wrap();
    let (left, right) = room.split_left_right_at_x(room.right() - DAY_WIDTH);
    let month_ui = &mut widgets::within(ui, left.with_max_x(left.right() - 20.0));
    month(month_ui, &game.theme, &mut calendar, &progress, *today, &mut commands);
    day(&mut widgets::within(ui, right), &game, &calendar, &progress, *today, &mut commands);
}

fn month(
    ui: &mut Ui,
    theme: &Theme,
    calendar: &mut Calendar,
    progress: &Progress,
    today: Today,
    commands: &mut Commands,
) {
    let first = calendar.selected.first_of_month();
    let title = |ui: &mut Ui| _ = ui.heading(first.strftime("%B %Y").to_string());
    widgets::sides(ui, title, |ui| {
        if ui.add_enabled(first.last_of_month() < today.0, Button::new("Later")).clicked() {
            calendar.move_by(1.month(), today);
        }
        if ui.button("Earlier").clicked() {
            calendar.move_by(-1.month(), today);
        }
    });
    let room = ui.available_rect_before_wrap();
    let (names, grid) = room.split_top_bottom_at_y(room.top() + 22.0);
    let cell = vec2(grid.width() / 7.0, (grid.height() / WEEKS).min(100.0));
    for (name, column) in WEEKDAYS.into_iter().zip(0_u8..) {
        let at = names.left_center() + vec2((f32::from(column) + 0.5) * cell.x, 0.0);
        ui.painter().text(
            at,
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(13.0),
            theme.weak_text.ui(),
        );
    }
    let dates = first.series(1.day()).take(first.days_in_month() as usize);
    for (date, place) in dates.zip(first.weekday().to_monday_zero_offset()..) {
        let corner = grid.min + vec2(f32::from(place % 7), f32::from(place / 7)) * cell;
        let rect = Rect::from_min_size(corner, cell).shrink(3.0);
        let sense = if date <= today.0 { Sense::click() } else { Sense::hover() };
        let response = ui.interact(rect, ui.id().with(date), sense);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, date <= today.0, date));
        let look = DayLook {
            date,
            today,
            is_selected: date == calendar.selected,
            is_hovered: response.hovered(),
        };
        look.paint(ui, rect, theme, progress);
        let is_picked =
            response.double_clicked() || (response.clicked() && focus::is_on(&response));
        if date == calendar.selected {
            focus::start_on(&response);
            if is_picked {
                commands.trigger(Action::Confirm);
            }
        } else if response.clicked() || focus::is_on(&response) {
            *calendar = Calendar::at(date);
        }
    }
}

struct DayLook {
    date: Date,
    today: Today,
    is_selected: bool,
    is_hovered: bool,
}

impl DayLook {
    fn paint(&self, ui: &Ui, rect: Rect, theme: &Theme, progress: &Progress) {
        let (painter, has_come) = (ui.painter(), self.date <= self.today.0);
        let fill = match progress.is_in_a_streak(self.date) {
            true => theme.widget.toward(theme.gold, 0.22),
            false if has_come => theme.widget,
            false => theme.panel,
        };
        let fill = fill.toward(theme.text, if self.is_hovered && has_come { 0.1 } else { 0.0 });
        let stroke = match self.is_selected {
            true => (3.0, theme.accent.ui()),
            false => (f32::from(theme.outlined && has_come), theme.outline.ui()),
        };
        painter.rect(rect, 7, fill.ui(), stroke, StrokeKind::Inside);
        let label =
            if self.date == self.today.0 { "Today".into() } else { self.date.day().to_string() };
        let colour = if has_come { theme.text } else { theme.weak_text.faded(0.5) };
        painter.text(
            rect.min + vec2(7.0, 5.0),
            Align2::LEFT_TOP,
            label,
            FontId::proportional(15.0),
            colour.ui(),
        );
        if let Some(best) = progress.best(&Place::Day(self.date)) {
            let stars =
                painter.layout_job(stars::row(theme, best.stars, (rect.width() / 4.0).min(22.0)));
            let at =
                Align2::CENTER_BOTTOM.align_size_within_rect(stars.size(), rect.shrink(6.0)).min;
            painter.galley(at, stars, theme.gold.ui());
        }
    }
}

fn day(
    ui: &mut Ui,
    game: &Game,
    calendar: &Calendar,
    progress: &Progress,
    today: Today,
    commands: &mut Commands,
) {
    let (Calendar { selected, level }, place) = (calendar, Place::Day(calendar.selected));
    let (theme, best) = (&game.theme.with_look(level.look), progress.best(&place));
    ui.heading(place_title(&place));
    let height = (ui.available_height() - 300.0).clamp(60.0, 240.0);
    let (picture, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    thumbnail::paint(ui, picture.shrink(1.0), level.map.sketch(), selected, theme);
    // The buttons keep their places, however many twists a day has.
    ui.allocate_ui(vec2(ui.available_width(), 74.0), |ui| {
        ui.set_min_height(74.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        level.rules.twists.without(TwistKind::GOAL).for_each(|it| icons::twist_line(ui, theme, it));
    });
    stars::requirements(ui, theme, level, Stars::MOST);
    ui.weak(match best {
        Some(best) => format!("Your best is {}.", achievement(best, false)),
        None if *selected == today.0 => "Everyone has this same challenge today.".into(),
        None => "A past day earns stars, but adds to no streak.".into(),
    });
    if widgets::wide(ui, widgets::primary(ui, "Play", &game.key(Control::Start))).clicked() {
        commands.trigger(Action::Confirm);
    }
    if let Some(best) = best {
        copy_result_button(ui, *selected, best, progress, today);
    }
}

pub fn copy_result_button(
    ui: &mut Ui,
    date: Date,
    finish: Finish,
    progress: &Progress,
    today: Today,
) {
    let (id, now) = (egui::Id::new(("copied", date)), ui.input(|input| input.time));
    let is_copied =
        ui.data(|data| data.get_temp(id)).is_some_and(|at: f64| now < at + COPIED_SECONDS);
    if is_copied {
        ui.ctx().request_repaint();
    }
    let text = if is_copied { "Copied. Paste it to a friend" } else { "Copy result" };
    if widgets::wide(ui, Button::new(text)).clicked() {
        let streak = if date == today.0 { progress.streak(date) } else { 0 };
        ui.ctx().copy_text(daily::share_line(date, finish, streak));
        ui.data_mut(|data| data.insert_temp(id, now));
    }
}
