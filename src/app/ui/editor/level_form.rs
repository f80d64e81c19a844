//! What the editor asks before it saves a map as a level.

use bevy_egui::egui::{ComboBox, DragValue, Margin, RichText, TextEdit, Ui};

use crate::app::editor::LevelForm;
use crate::app::text::capitalised;
use crate::app::ui::Game;
use crate::app::ui::levels::stars;
use crate::app::ui::widgets::{field, number};
use crate::level::{Look, Stars};

pub fn show(ui: &mut Ui, game: &Game, form: &mut LevelForm) {
    let hint = TextEdit::singleline(&mut form.hint).char_limit(200).hint_text("One line of advice");
    field(ui, "Hint", |ui| ui.add(hint.desired_width(f32::INFINITY).margin(Margin::same(4))));
    let title = |look: Option<Look>| look.map_or("Plain".into(), |look| capitalised(look.name()));
    field(ui, "Look", |ui| {
        ComboBox::from_id_salt("look").selected_text(title(form.look)).show_ui(ui, |ui| {
            for look in [None].into_iter().chain(Look::ALL.map(Some)) {
                ui.selectable_value(&mut form.look, look, title(look));
            }
        })
    });
    let mut goal = form.goal();
    field(ui, "Goal", |ui| {
        if ui.add(number(DragValue::new(&mut goal))).changed() {
            form.set_goal(goal, &game.settings);
        }
        ui.weak("points, or 0 for none");
    });
    ui.separator();
    match &form.level {
        Ok(level) => {
            stars::requirements(ui, &game.theme, level, Stars::MOST);
            ui.small(capitalised(&level.describe()));
        }
        Err(error) => {
            ui.label(RichText::new(capitalised(&error.to_string())).color(game.theme.danger.ui()));
        }
    }
}
