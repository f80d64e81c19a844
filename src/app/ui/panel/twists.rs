//! The list of twists. It takes the panel's place, so that the board shows each choice at once.

use bevy::prelude::*;
use bevy_egui::egui::{Checkbox, DragValue, RichText, Ui};

use crate::app::settings::Settings;
use crate::app::text::capitalised;
use crate::app::theme::Theme;
use crate::app::ui::{icons, widgets};
use crate::rules::{RuleChoices, TwistKind};

pub fn show(
    InMut(ui): InMut<Ui>,
    mut settings: ResMut<Settings>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    super::list_heading(ui, "Twists", &mut commands);
    super::scrolling(ui, |ui| {
        for kind in TwistKind::ALL {
            ui.horizontal(|ui| {
                icons::twist(ui, &theme, kind);
                ui.vertical(|ui| choice(ui, kind, &mut settings.setup_mut().rules));
            });
        }
    });
}

/// A checkbox for one twist, its number if it has one, and what it does or why it cannot.
fn choice(ui: &mut Ui, kind: TwistKind, rules: &mut RuleChoices) {
    let chosen = rules.twist_set();
    let (before, conflict) = (chosen.get(kind), chosen.conflict_with(kind));
    let (mut is_on, shown) = (before.is_some(), before.unwrap_or(kind.usual()));
    let mut number = shown.number();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        ui.add_enabled(conflict.is_none(), Checkbox::new(&mut is_on, capitalised(kind.name())));
        if let Some(setting) = kind.number() {
            ui.add_enabled(
                is_on,
                widgets::number(DragValue::new(&mut number).range(setting.range)),
            );
        }
    });
    let line =
        conflict.map_or(shown.describe(), |it| capitalised(&it.to_string().replace('`', "")));
    widgets::cropped(ui, RichText::new(line).small().weak());
    let after = is_on.then(|| shown.with_number(number).unwrap_or(shown));
    if after != before {
        rules.twists.retain(|twist| twist.kind() != kind);
        rules.twists.extend(after);
    }
}
