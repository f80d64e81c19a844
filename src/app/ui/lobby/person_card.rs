//! A card for each person: their snake, name, colour and keys.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Id, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType};

use crate::app::actions::{Action, HumanId};
use crate::app::controls::KeyLabels;
use crate::app::lobby::{Lobby, PracticeSnake};
use crate::app::settings::{Settings, Steering};
use crate::app::theme::{Paint, Theme};
use crate::app::ui::painting::paint;
use crate::app::ui::widgets;
use crate::app::view::{Pen, Shape};

const MARGIN: f32 = 8.0;
/// The three rows under the snake.
const CONTROLS_HEIGHT: f32 = 88.0;
/// How long a card lights up for at a press.
const FLASH: Duration = Duration::from_millis(350);

pub fn row(
    InMut(ui): InMut<Ui>,
    mut settings: ResMut<Settings>,
    (lobby, theme, labels): (Res<Lobby>, Res<Theme>, Res<KeyLabels>),
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let (room, gap) = (ui.max_rect(), ui.spacing().item_spacing.x);
    let pitch = (room.width() + gap) / HumanId::MAX as f32;
    for human in HumanId::all() {
        let corner = room.min + egui::vec2(human.0 as f32 * pitch, 0.0);
        let rect = egui::Rect::from_min_size(corner, egui::vec2(pitch - gap, room.height()));
        let keys = labels.steering(&settings, human);
        ui.push_id(human, |ui| {
            if !settings.setup().people().contains(&human) {
                return invitation(ui, rect, human, &keys, &theme, &mut commands);
            }
            let (snake, colour) = (lobby.snake(human), theme.body(settings.person(human).colour));
            let age =
                snake.pressed_at.map_or(1.0, |at| (time.elapsed() - at).div_duration_f32(FLASH));
            let flash = (1.0 - age).max(0.0);
            if flash > 0.0 {
                ui.ctx().request_repaint();
            }
            // At rest it has no fill, which a software adapter would blend on every frame.
            let fill = colour.faded(if settings.reduced_motion { 0.0 } else { 0.15 * flash });
            ui.painter().rect(rect, 10, fill.ui(), (2.0, colour.ui()), StrokeKind::Inside);
            let inside = rect.shrink(MARGIN);
            let (board, rest) = inside.split_top_bottom_at_y(inside.bottom() - CONTROLS_HEIGHT);
            let board = board.with_max_y(board.bottom() - 6.0);
            let cells = PracticeSnake::BOARD.as_vec2();
            let cell = (board.width() / cells.x).min(board.height() / cells.y).floor();
            paint(ui, &theme, board, cell, |pen| draw(pen, snake, colour));
            controls(
                &mut widgets::within(ui, rest),
                human,
                &keys,
                &mut settings,
                &theme,
                &mut commands,
            );
        });
    }
}

fn invitation(
    ui: &mut Ui,
    rect: egui::Rect,
    human: HumanId,
    keys: &str,
    theme: &Theme,
    commands: &mut Commands,
) {
    let card = ui.interact(rect, ui.id().with("join"), Sense::click());
    card.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Join as {human}")));
    let line = if card.hovered() { theme.weak_text } else { theme.outline };
    ui.painter().rect_stroke(rect, 10, (1.5, line.ui()), StrokeKind::Inside);
    let words = egui::Rect::from_center_size(rect.center(), egui::vec2(rect.width(), 84.0));
    widgets::within(ui, words).vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.weak("To join, press");
        widgets::cropped(ui, RichText::new(keys).size(22.0));
        ui.weak("or a button on a pad");
    });
    if card.clicked() {
        commands.trigger(Action::Join(human));
    }
}

fn controls(
    ui: &mut Ui,
    human: HumanId,
    keys: &str,
    settings: &mut Settings,
    theme: &Theme,
    commands: &mut Commands,
) {
    ui.spacing_mut().item_spacing.y = 5.0;
    let is_alone = settings.setup().humans() == 1;
    let person = settings.person_mut(human);
    widgets::name_field(ui, Id::new(("person", human)), &mut person.name, f32::INFINITY);
    let (title, other) = match person.steering {
        Steering::FourKeys => ("4 keys", Steering::TwoKeys),
        Steering::TwoKeys => ("2 keys", Steering::FourKeys),
    };
    let [steering] = widgets::row(ui, [widgets::keyed(title, keys)]);
    if steering.on_hover_text("With two keys, they turn the snake to its left and right").clicked()
    {
        person.steering = other;
    }
    let (name, paint) = (format!("{:?}", person.colour), theme.body(person.colour));
    let colour = Button::new((RichText::new("⏺").color(paint.ui()), name));
    let [colour, leave] = widgets::row_if(ui, [(colour, true), (Button::new("Leave"), !is_alone)]);
    if colour.clicked() {
        settings.cycle_colour(human);
    } else if leave.clicked() {
        commands.trigger(Action::Leave(human));
    }
}

fn draw(pen: &mut Pen, snake: &PracticeSnake, colour: Paint) {
    let floor = Rect::from_center_size(Vec2::ZERO, PracticeSnake::BOARD.as_vec2());
    pen.add(Shape::block(floor, 0.3), pen.theme.floor[1]);
    let in_world = |way: IVec2| way.as_vec2() * vec2(1.0, -1.0);
    let middle = |cell: IVec2| in_world(2 * cell + 1 - PracticeSnake::BOARD) / 2.0;
    for (&cell, &behind) in snake.body.iter().zip(snake.body.iter().skip(1)) {
        // Cells on both sides of an edge are not joined.
        pen.disc(middle(behind), 0.36, colour);
        if cell.manhattan_distance(behind) == 1 {
            pen.line(&[middle(cell), middle(behind)], 0.72, colour);
        }
    }
    let mut head = pen.at(middle(snake.body[0]), 1.0);
    head.disc(Vec2::ZERO, 0.47, colour);
    head.eyes(in_world(snake.heading.offset().into()));
}
