//! The few widgets that the parts share.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{
    self, Align, Button, DragValue, Frame, Id, Label, Layout, Pos2, Response, RichText, Sense,
    Stroke, TextEdit, Ui, UiBuilder, Widget, WidgetText, vec2,
};

use super::painting::paint;
use crate::app::settings::LONGEST_NAME;
use crate::app::theme::{SnakeColour, Theme};
use crate::clock::stopwatch;
use crate::map::printable;
use crate::rules::Seat;
use crate::store::{HighScore, ScoreKey};

const BUTTON_HEIGHT: f32 = 26.0;

/// The button that a player most likely wants, with its key.
pub fn primary<'a>(ui: &Ui, text: &str, key: &str) -> Button<'a> {
    let selection = ui.visuals().selection;
    let key = RichText::new(key).small().color(selection.stroke.color.gamma_multiply(0.8));
    let text = RichText::new(text).size(16.0).color(selection.stroke.color);
    Button::new(text).right_text(key).fill(selection.bg_fill).stroke(Stroke::NONE)
}

pub fn keyed<'a>(text: &'a str, key: &str) -> Button<'a> {
    Button::new(text).right_text(RichText::new(key).small().weak())
}

/// As [`keyed`], with the key beside the words, for a narrow button.
pub fn keyed_closely<'a>(text: &'a str, key: &str) -> Button<'a> {
    Button::new((text, RichText::new(key).small().weak()))
}

/// A button across the whole width.
pub fn wide(ui: &mut Ui, button: Button) -> Response {
    ui.add_sized([ui.available_width(), BUTTON_HEIGHT + 6.0], button.truncate())
}

/// Buttons of one width, that fill a row together.
pub fn row<const N: usize>(ui: &mut Ui, buttons: [Button; N]) -> [Response; N] {
    row_if(ui, buttons.map(|button| (button, true)))
}

/// A [`row`] in which each button says whether it is enabled.
pub fn row_if<const N: usize>(ui: &mut Ui, buttons: [(Button, bool); N]) -> [Response; N] {
    let width =
        ((ui.available_width() - ui.spacing().item_spacing.x * (N - 1) as f32) / N as f32).max(0.0);
    let add = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = if N > 2 { 1.0 } else { 6.0 };
        buttons.map(|(button, is_enabled)| {
            let sized = |ui: &mut Ui| ui.add_sized([width, BUTTON_HEIGHT], button.truncate());
            ui.add_enabled(is_enabled, sized)
        })
    };
    ui.horizontal(add).inner
}

/// A [`row`] of choices, of which the current one is lit. Says whether it was changed.
pub fn chips<T: PartialEq + Copy, const N: usize>(
    ui: &mut Ui,
    current: &mut T,
    choices: [(T, &str); N],
) -> bool {
    let responses =
        row(ui, choices.map(|(choice, text)| Button::new(text).selected(choice == *current)));
    let clicked = responses.iter().position(Response::clicked).map(|index| choices[index].0);
    clicked.is_some_and(|choice| std::mem::replace(current, choice) != choice)
}

/// A whole number. A key changes it by one, where egui would go by its speed under the mouse.
pub fn number(value: DragValue) -> impl Widget {
    |ui: &mut Ui| {
        let is_request =
            |event: &egui::Event| matches!(event, egui::Event::AccessKitActionRequest(_));
        let is_by_key = ui.input(|input| input.events.iter().any(is_request));
        ui.add(if is_by_key { value.speed(1.0) } else { value })
    }
}

/// A field for a person's name. Whatever is typed replaces the old one.
pub fn name_field(ui: &mut Ui, id: Id, name: &mut String, width: f32) -> Response {
    let field = TextEdit::singleline(name).id(id).char_limit(LONGEST_NAME).hint_text("Your name");
    let field = ui.add(field.desired_width(width).margin(egui::Margin::same(4)));
    if field.clicked() {
        replace_text(ui.ctx(), id);
    }
    if field.changed() {
        name.retain(|letter| printable(&letter.to_string()).chars().eq([letter]));
    }
    field
}

/// Gives a text field the keyboard, with all its text selected.
pub fn replace_text(context: &egui::Context, field: Id) {
    let mut state = TextEdit::load_state(context, field).unwrap_or_default();
    // egui cuts the range to the text.
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(usize::from(u16::MAX)),
    )));
    state.clear_undoer();
    state.store(context, field);
    context.memory_mut(|memory| memory.request_focus(field));
}

pub fn key_press(key: egui::Key, modifiers: egui::Modifiers) -> egui::Event {
    egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

/// A name in the margin, and its control beside it.
pub fn field<R>(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let both = |ui: &mut Ui| {
        let left = ui.cursor().left();
        ui.weak(name);
        ui.add_space((left + 62.0 - ui.cursor().left()).max(0.0));
        ui.spacing_mut().combo_width = ui.available_width();
        control(ui)
    };
    ui.horizontal(both).inner
}

/// One line with `right` at its end, and `left` in the room that remains.
pub fn sides<R>(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui) -> R) -> R {
    let both = |ui: &mut Ui| {
        let result = right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), left);
        result
    };
    let line = vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Center), both).inner
}

/// Text that may be of any length, such as a name.
pub fn cropped(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// Draws in `rect`, whatever the layout around it.
pub fn within(ui: &mut Ui, rect: egui::Rect) -> Ui {
    let mut inner =
        ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)));
    inner.shrink_clip_rect(rect);
    inner
}

/// The point of `room` that is nearest to `point`. Unlike `Rect::clamp`, this does not panic when a
/// tiny window leaves a room of negative size.
pub fn nearest_in(room: egui::Rect, point: Pos2) -> Pos2 {
    point.min(room.max).max(room.min)
}

/// The frame of everything that is shown over the board.
pub fn card(ui: &Ui, margin: i8) -> Frame {
    Frame::window(ui.style()).inner_margin(margin)
}

/// A piece of a seat's snake, with the marking that `skin.wesl` gives it.
pub fn swatch(ui: &mut Ui, theme: &Theme, seat: Seat) {
    coloured_swatch(ui, theme, theme.seat_colours.of(seat));
}

pub fn coloured_swatch(ui: &mut Ui, theme: &Theme, snake: SnakeColour) {
    const MARKINGS: [&[(f32, f32)]; Seat::MAX] = [
        &[(0.0, 0.0)],
        &[(0.0, -4.0), (0.0, 4.0)],
        &[(-2.5, 0.0), (0.0, 2.5), (2.5, 0.0), (0.0, -2.5), (-2.5, 0.0), (2.5, 0.0)],
        &[
            (-3.0, -1.3),
            (-3.0, 1.3),
            (-1.3, 3.0),
            (1.3, 3.0),
            (3.0, 1.3),
            (3.0, -1.3),
            (1.3, -3.0),
            (-1.3, -3.0),
            (-3.0, -1.3),
        ],
        &[(-2.0, -4.0), (2.0, 0.0), (-2.0, 4.0)],
        &[(-4.0, 0.0), (4.0, 0.0)],
        &[(-4.0, 0.0), (4.0, 0.0), (0.0, 0.0), (0.0, -4.0), (0.0, 4.0)],
        &[(0.0, -3.2), (0.0, 3.2)],
    ];
    const DOTTED: [usize; 2] = [0, 7];
    let (rect, _) = ui.allocate_exact_size(vec2(24.0, 14.0), Sense::hover());
    paint(ui, theme, rect, 1.0, |pen| {
        let (points, colour) = (MARKINGS[snake.index()], theme.markings(snake));
        pen.line(&[[-5.0, 0.0], [5.0, 0.0]], rect.height(), theme.body(snake));
        match DOTTED.contains(&snake.index()) {
            true => points.iter().for_each(|&point| pen.disc(point, 2.3, colour)),
            false => pen.line(points, 2.0, colour),
        }
    });
}

/// What a high score is ranked by: its time to the goal, or else its points.
pub fn achievement(score: &HighScore, table: &ScoreKey) -> String {
    score.steps.map_or(score.score.to_string(), |steps| stopwatch(table.duration(steps)))
}
