//! The result card's lines for new high scores, which ask for a name.

use bevy::prelude::*;
use bevy_egui::egui::{Id, Key, RichText, Ui};

use super::{Game, widgets};
use crate::app::actions::Action;
use crate::app::controls::Device;
use crate::app::play::RoundInfo;
use crate::app::records::{FinishedRound, RoundScored, StoreNames};
use crate::app::settings::{FirstTo, Settings};
use crate::rules::Seat;

pub fn plugin(app: &mut App) {
    app.init_resource::<NameEntry>().add_observer(choose_who_is_asked);
}

#[derive(Resource, Default)]
pub struct NameEntry {
    /// The seats that get a field, if they have a high score.
    asked: Vec<Seat>,
    /// The field that is to take the keyboard, counted among those.
    next: Option<usize>,
    has_typed: bool,
}

/// Friends who have their names are not asked after every round, and nobody is within a match.
fn choose_who_is_asked(
    _: On<RoundScored>,
    (info, settings): (Res<RoundInfo>, Res<Settings>),
    mut entry: ResMut<NameEntry>,
) {
    let is_alone = info.humans().count() == 1;
    let asked = info.humans().filter(|&(_, human)| {
        info.first_to() == FirstTo::One && (is_alone || !settings.has_own_name(human))
    });
    *entry =
        NameEntry { asked: asked.map(|(seat, _)| seat).collect(), next: Some(0), has_typed: false };
}

impl NameEntry {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        finished: &mut FinishedRound,
        commands: &mut Commands,
    ) {
        let mut fields = 0;
        for placing in &mut finished.placings {
            let label = match placing.rank {
                _ if placing.is_record => {
                    RichText::new("★ New record!").size(17.0).color(game.theme.accent.ui())
                }
                rank => RichText::new(format!("No. {} in the top ten", rank + 1)),
            };
            let left = |ui: &mut Ui| {
                if game.info.humans().count() > 1 {
                    widgets::swatch(ui, &game.theme, placing.seat);
                }
                widgets::cropped(ui, label);
            };
            if !self.asked.contains(&placing.seat) {
                if placing.is_record {
                    widgets::sides(ui, left, |ui| ui.weak(&placing.name));
                }
                continue;
            }
            let id = Id::new(("name", placing.seat));
            if ui.is_enabled()
                && !ui.is_sizing_pass()
                && self.next.take_if(|next| *next == fields).is_some()
            {
                widgets::replace_text(ui.ctx(), id);
            }
            fields += 1;
            let field = widgets::sides(ui, left, |ui| {
                widgets::name_field(ui, id, &mut placing.name, 120.0)
            });
            if field.changed() {
                self.has_typed = true;
                commands.trigger(StoreNames);
            }
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if is_entered && game.navigation.device.is_none_or(|it| it == Device::Keyboard) {
                // With the name left as it was, Enter plays again at once.
                match self.has_typed {
                    true => self.next = Some(fields),
                    false => commands.trigger(Action::Confirm),
                }
            }
        }
        self.has_typed &= ui.ctx().text_edit_focused();
    }
}
