//! The panel's buttons.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};

use super::actions;
use crate::app::actions::Action;
use crate::app::editor::{Editor, ShowEditor};
use crate::app::play::LeaveRound;
use crate::app::settings::Control;
use crate::app::state::{Destination, Dialog, Phase, Screen};
use crate::app::ui::widgets::{cropped, keyed, keyed_closely, primary, row, wide};
use crate::app::ui::{Game, focus};
use crate::app::viewer::{PlayFromHere, Viewer};

pub fn round(InMut(ui): InMut<Ui>, game: Game, mut commands: Commands) {
    let (text, control) = match **game.phase {
        Phase::Over if game.info.earned(&game.round).is_some() => ("Next", Control::Start),
        Phase::Ready | Phase::Over => ("Start", Control::Start),
        Phase::Countdown | Phase::Running => ("Pause", Control::Pause),
        Phase::Paused => ("Continue", Control::Pause),
    };
    let again = if game.info.level().is_some() { "Retry" } else { "Restart" };
    let main = primary(ui, text, &game.key(control));
    let [main, _] = actions(
        ui,
        &mut commands,
        [
            (main, Action::StartOrPause),
            (keyed(again, &game.key(Control::Restart)), Action::Restart),
        ],
    );
    focus::start_on(&main);
}

pub fn menus(
    InMut(ui): InMut<Ui>,
    game: Game,
    editor: Option<Res<Editor>>,
    mut commands: Commands,
) {
    let [home, dialogs @ ..] = row(ui, ["Home", "Scores", "Replays", "Settings"].map(Button::new));
    if home.clicked() && editor.is_some() {
        // Only the editor can close itself without losing the drawing.
        commands.trigger(ShowEditor);
    } else if home.clicked() {
        commands.trigger(LeaveRound(Destination::Menu(Screen::Welcome)));
    }
    for (button, dialog) in dialogs.iter().zip([Dialog::Scores, Dialog::Replays, Dialog::Settings])
    {
        if button.clicked() {
            commands.trigger(Action::Open(dialog));
        }
    }
    let others = [("Help / About", Control::Help), ("Quit", Control::Quit)];
    actions(
        ui,
        &mut commands,
        others.map(|(text, control)| (keyed_closely(text, &game.key(control)), control.action())),
    );
}

pub fn trial(InMut(ui): InMut<Ui>, mut commands: Commands) {
    ui.weak("This is a trial of your map. It sets no record.");
    if wide(ui, Button::new("Back to the editor")).clicked() {
        commands.trigger(ShowEditor);
    }
}

pub fn about_replay(InMut(ui): InMut<Ui>, viewer: Option<Res<Viewer>>) {
    let Some(viewer) = viewer else { return };
    cropped(ui, format!("Replay on {}", viewer.replay().map().name()));
    ui.weak(viewer.result());
}

pub fn replay(InMut(ui): InMut<Ui>, game: Game, mut commands: Commands) {
    let practise = wide(ui, primary(ui, "Play from here", focus::enter_key(ui)));
    focus::start_on(&practise);
    if practise
        .on_hover_text("Take over at this step. Such a round is practice, and sets no record.")
        .clicked()
    {
        commands.trigger(PlayFromHere);
    }
    actions(
        ui,
        &mut commands,
        [
            (keyed("Rewind", &game.key(Control::Restart)), Action::Restart),
            (keyed("Close", focus::back_key(ui)), Action::Back),
        ],
    );
}
