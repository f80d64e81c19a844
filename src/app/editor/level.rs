//! Saves the drawing as a level, with the rules and the opponents that the player has chosen.

use std::sync::Arc;

use bevy::prelude::*;

use super::Editor;
use crate::app::actions::{Answered, OpenDialog};
use crate::app::disk::{Disk, UserFolders};
use crate::app::notices::Notices;
use crate::app::settings::Settings;
use crate::app::state::{Dialog, Question};
use crate::level::{Level, Look, Unplayable};
use crate::map::Map;
use crate::rules::{RuleChoices, Rules, Twist, TwistKind};
use crate::store::packs::SavedLevel;

pub fn plugin(app: &mut App) {
    app.add_observer(open_form).add_observer(save_level);
}

/// Asks for what a level has beyond its map and rules, and then saves it.
#[derive(Event)]
pub struct SaveAsLevel;

/// What the player is asked. It stays as it was left until the editor closes.
pub struct LevelForm {
    pub hint: String,
    pub look: Option<Look>,
    /// In points, or 0 for none.
    goal: u16,
    /// The level, but for its hint and its look.
    pub level: Result<Level, Unplayable>,
    map: Arc<Map>,
}

impl LevelForm {
    pub fn goal(&self) -> u16 {
        self.goal
    }

    pub fn set_goal(&mut self, goal: u16, settings: &Settings) {
        (self.goal, self.level) = (goal, level_on(&self.map, goal, settings));
    }
}

fn level_on(map: &Arc<Map>, goal: u16, settings: &Settings) -> Result<Level, Unplayable> {
    let setup = settings.setup();
    let twists = setup.rules.twist_set().without(TwistKind::GOAL);
    let rules = RuleChoices {
        length: setup.rules.length.map(|length| length.min(Rules::longest_start(map))),
        twists: twists.chain(TwistKind::GOAL.usual().with_number(goal)).collect(),
        ..setup.rules.clone()
    };
    Level::new(map.clone(), &rules, setup.opponents(), settings.step_ms)
}

fn open_form(
    _: On<SaveAsLevel>,
    (mut editor, settings): (If<ResMut<Editor>>, Res<Settings>),
    mut commands: Commands,
) {
    let Some(map) = editor.review().playable.clone() else { return };
    let chosen_goal = settings.setup().rules.twist_set().get(TwistKind::GOAL);
    // Alone and with no goal, a level would only be a wait for the clock.
    let usual_goal =
        if settings.setup().opponents().is_empty() { Level::usual_goal(&map) } else { 0 };
    let (hint, look, goal) = match editor.level_form.take() {
        Some(LevelForm { hint, look, goal, .. }) => (hint, look, goal),
        None => (String::new(), None, chosen_goal.map_or(usual_goal, Twist::number)),
    };
    let level = level_on(&map, goal, &settings);
    editor.level_form = Some(LevelForm { hint, look, goal, level, map });
    commands.trigger(OpenDialog(Dialog::Ask(Question::SaveLevel)));
}

fn save_level(
    answer: On<Answered>,
    editor: If<Res<Editor>>,
    (folders, disk): (Option<Res<UserFolders>>, Res<Disk>),
    mut notices: ResMut<Notices>,
) {
    let (Answered::Yes(Question::SaveLevel), Some(form)) = (*answer, &editor.level_form) else {
        return;
    };
    let (level, folders) = match (&form.level, folders) {
        (Ok(level), Some(folders)) => (level.clone(), folders.clone()),
        (Err(error), _) => return notices.tell(format!("The level is not saved: {error}.")),
        (_, None) => return notices.tell("There is no home folder to save the level in."),
    };
    let level = Level { hint: form.hint.clone(), look: form.look, ..level };
    let earlier = editor.saved_level.clone();
    disk.run(
        move || SavedLevel::save(&folders, &level, earlier.as_ref()),
        |saved, world| match (saved, world.get_resource_mut::<Editor>()) {
            (Ok(saved), Some(mut editor)) => editor.saved_level = Some(saved),
            (Ok(_), None) => {}
            (Err(error), _) => world.resource_mut::<Notices>().tell(error),
        },
    );
}
