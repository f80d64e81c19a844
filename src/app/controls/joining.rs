//! Who is who on the screen where people get ready.
//!
//! A person has a set of keys and a pad. If both are pressed here, two people are holding them, so
//! the pad goes to someone else.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Device;
use super::gamepad::Pads;
use super::navigation::{Meaning, Pressed};
use crate::app::actions::{Action, HumanId};
use crate::app::settings::Settings;
use crate::app::state::Screen;

pub fn plugin(app: &mut App) {
    app.init_resource::<Used>()
        .add_systems(OnExit(Screen::Lobby), |mut used: ResMut<Used>| *used = default());
}

/// The devices that have been pressed on this visit to the screen.
#[derive(Resource, Default)]
struct Used {
    keys: Vec<HumanId>,
    pads: Vec<Entity>,
}

#[derive(SystemParam)]
pub(super) struct Joining<'w> {
    used: ResMut<'w, Used>,
    pads: ResMut<'w, Pads>,
    settings: Res<'w, Settings>,
}

impl Joining<'_> {
    fn owner_of(&self, pad: Entity) -> HumanId {
        self.pads.owner(pad).unwrap_or(HumanId::FIRST)
    }

    /// Joins whoever has pressed, and says whether that was all that the press was for.
    pub fn take(&mut self, press: &mut Pressed, commands: &mut Commands) -> bool {
        match (press.device, &mut press.meaning) {
            (Device::Keyboard, &mut Meaning::Action(Action::Steer(human, _))) => {
                if !self.used.keys.contains(&human) {
                    self.used.keys.push(human);
                }
                if let Some(&pad) = self.used.pads.iter().find(|&&it| self.owner_of(it) == human) {
                    commands.trigger(Action::Join(self.separate(pad)));
                }
                false
            }
            (Device::Keyboard, _) => false,
            (Device::Pad(pad), Meaning::Action(Action::Back)) => {
                let human = self.owner_of(pad);
                // For the first person, this button leads back as it does everywhere.
                let leaves = self.settings.setup().people().iter().skip(1).any(|&it| it == human);
                if leaves {
                    self.used.pads.retain(|&used| used != pad);
                    commands.trigger(Action::Leave(human));
                }
                leaves
            }
            (Device::Pad(pad), meaning) => {
                let (is_new, human) = (!self.used.pads.contains(&pad), self.separate(pad));
                self.used.pads.extend(is_new.then_some(pad));
                match meaning {
                    Meaning::Action(Action::Steer(who, _)) => *who = human,
                    _ => commands.trigger(Action::Join(human)),
                }
                // Whoever presses A to join must not start the round for those who have yet to.
                is_new && *meaning == Meaning::Action(Action::Confirm)
            }
        }
    }

    /// Hands a pad on if its owner's keys are in use, and gives its owner.
    fn separate(&mut self, pad: Entity) -> HumanId {
        let (owner, Used { keys, pads }) = (self.owner_of(pad), &*self.used);
        let is_free = |&human: &HumanId| {
            !keys.contains(&human) && pads.iter().all(|&other| self.owner_of(other) != human)
        };
        let Some(other) = HumanId::all().find(is_free).filter(|_| keys.contains(&owner)) else {
            return owner;
        };
        self.pads.exchange(owner, other);
        other
    }
}
