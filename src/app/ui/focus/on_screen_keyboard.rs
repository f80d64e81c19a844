//! Letters to pick with a gamepad. They reach the text field as if they were typed.

use bevy_egui::egui::{self, Align2, Area, Button, Context, Id, Key, Modifiers, Order, vec2};

use crate::app::ui::widgets;

const ROWS: [&str; 4] = ["abcdefghij", "klmnopqrst", "uvwxyz-.'!", "1234567890"];
const KEY: f32 = 30.0;
const GAP: f32 = 5.0;

pub struct OnScreenKeyboard {
    field: Id,
    field_rect: egui::Rect,
    /// Whether the next letter is a capital, as the first of each word is.
    is_capital: bool,
}

impl OnScreenKeyboard {
    /// `None` unless a text field has the keyboard.
    pub fn for_focused_field(context: &Context) -> Option<Self> {
        let field = context.memory(|it| it.focused()).filter(|_| context.text_edit_focused())?;
        Some(Self { field, field_rect: context.read_response(field)?.rect, is_capital: true })
    }

    /// Adds what is picked to `typed`, and says whether the keyboard stays open.
    pub fn show(&mut self, context: &Context, typed: &mut Vec<egui::Event>) -> bool {
        let field = self.field_rect.expand2(vec2(0.0, 8.0));
        let (at, pivot) = match field.center().y < context.content_rect().center().y {
            true => (field.left_bottom(), Align2::LEFT_TOP),
            false => (field.left_top(), Align2::LEFT_BOTTOM),
        };
        let area =
            Area::new(Id::new("keyboard")).order(Order::Foreground).fixed_pos(at).pivot(pivot);
        context.move_to_top(area.layer());
        area.show(context, |ui| widgets::card(ui, 10).show(ui, |ui| self.keys(ui, typed)));
        context.memory(|memory| memory.has_focus(self.field))
    }

    fn keys(&mut self, ui: &mut egui::Ui, typed: &mut Vec<egui::Event>) {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
        ui.set_width(10.0 * (KEY + GAP) - GAP);
        let mut picked = None;
        for row in ROWS {
            let row = if self.is_capital { row.to_uppercase() } else { row.into() };
            ui.horizontal(|ui| {
                for letter in row.chars() {
                    if ui.add_sized([KEY, KEY], Button::new(letter.to_string())).clicked() {
                        picked = Some(letter);
                    }
                }
            });
        }
        let shift = Button::new("Shift").selected(self.is_capital);
        let done = widgets::primary(ui, "Done", "Start");
        let [shift, space, erase, done] =
            widgets::row(ui, [shift, Button::new("Space"), Button::new("Erase"), done]);
        if let Some(letter) = picked.or(space.clicked().then_some(' ')) {
            typed.push(egui::Event::Text(letter.into()));
            self.is_capital = letter == ' ';
        }
        self.is_capital ^= shift.clicked();
        typed.extend(erase.clicked().then(|| widgets::key_press(Key::Backspace, Modifiers::NONE)));
        typed.extend(done.clicked().then(|| widgets::key_press(Key::Enter, Modifiers::NONE)));
    }
}
