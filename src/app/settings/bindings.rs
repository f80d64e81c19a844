//! Which key does what. Keys are physical, so WASD stays in place on every layout.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant, Enum};
use bevy::reflect::{TypeInfo, Typed};
use serde::{Deserialize, Serialize};

use crate::app::actions::{Action, HumanId};
use crate::app::state::Dialog;
use crate::grid::Direction;
use crate::rules::Seat;

/// Each person's usual keys, in the order of [`Direction::ALL`].
const STEERING: [[KeyCode; 4]; HumanId::MAX] = {
    use KeyCode::*;
    [
        [ArrowUp, ArrowRight, ArrowDown, ArrowLeft],
        [KeyW, KeyD, KeyS, KeyA],
        [KeyI, KeyL, KeyK, KeyJ],
        [Numpad8, Numpad6, Numpad5, Numpad4],
    ]
};

/// A physical key, written by its name on a US keyboard: `W`, `1`, `ArrowUp`, `Numpad8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Key(pub KeyCode);

impl Key {
    /// Escape always goes back, and a key without a name cannot be stored.
    pub fn can_be_bound(self) -> bool {
        !matches!(self.0, KeyCode::Escape | KeyCode::Unidentified(_))
    }

    /// The way that an arrow key points.
    pub fn arrow(self) -> Option<Direction> {
        let mut ways = Direction::ALL.into_iter();
        ways.find(|way| STEERING[0][way.index()] == self.0)
    }
}

fn short(name: &str) -> &str {
    name.strip_prefix("Key").or(name.strip_prefix("Digit")).unwrap_or(name)
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        short(key.0.variant_name()).into()
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let names = match KeyCode::type_info() {
            TypeInfo::Enum(info) => info.variant_names(),
            _ => &[],
        };
        let mut names = names.iter().filter(|name| {
            [name, short(name)].iter().any(|name| name.eq_ignore_ascii_case(&written))
        });
        let code = names
            .find_map(|&name| KeyCode::from_reflect(&DynamicEnum::new(name, DynamicVariant::Unit)));
        code.map(Self)
            .filter(|key| key.can_be_bound())
            .ok_or(format!("{written:?} is not a key that can be bound"))
    }
}

/// Something that keys can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Control {
    Steer(HumanId, Direction),
    Start,
    Pause,
    Restart,
    Step,
    Overlay,
    Mute,
    FullScreen,
    Help,
    Quit,
    HandOver(Seat),
}

impl Control {
    pub fn action(self) -> Action {
        match self {
            Self::Steer(human, direction) => Action::Steer(human, direction),
            Self::Start => Action::Confirm,
            Self::Pause => Action::Pause,
            Self::Restart => Action::Restart,
            Self::Step => Action::SingleStep,
            Self::Overlay => Action::Overlay,
            Self::Mute => Action::Mute,
            Self::FullScreen => Action::FullScreen,
            Self::Help => Action::Open(Dialog::Help),
            Self::Quit => Action::Quit,
            Self::HandOver(seat) => Action::HandOver(seat),
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Steer(human, direction) => format!("{human} {direction:?}"),
            Self::HandOver(seat) => format!("Autopilot {}", seat.index() + 1),
            Self::FullScreen => "Full screen".into(),
            other => format!("{other:?}"),
        }
    }
}

impl From<Control> for String {
    fn from(control: Control) -> Self {
        control.title().to_lowercase().replace(' ', "_")
    }
}

impl TryFrom<String> for Control {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Bindings::default()
            .0
            .into_keys()
            .find(|&control| String::from(control) == name)
            .ok_or("there is no such control")
    }
}

/// The keys of one control. A single key may be written without the brackets of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a key such as \"W\" or \"ArrowUp\", or a list of keys")]
enum Keys {
    One(Key),
    Several(Vec<Key>),
}

impl Keys {
    fn all(&self) -> &[Key] {
        match self {
            Self::One(key) => std::slice::from_ref(key),
            Self::Several(keys) => keys,
        }
    }

    fn all_mut(&mut self) -> &mut [Key] {
        match self {
            Self::One(key) => std::slice::from_mut(key),
            Self::Several(keys) => keys,
        }
    }
}

/// The keys of every control. No key serves two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Control, Keys>);

impl Default for Bindings {
    fn default() -> Self {
        use KeyCode::*;
        let steering = STEERING.into_iter().enumerate().flat_map(|(human, codes)| {
            Direction::ALL.map(|direction| {
                (Control::Steer(HumanId(human), direction), codes[direction.index()])
            })
        });
        let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8];
        let others = [
            (Control::Restart, KeyR),
            (Control::Step, KeyN),
            (Control::Overlay, KeyO),
            (Control::Mute, KeyM),
            (Control::FullScreen, F11),
            (Control::Help, F1),
            (Control::Quit, KeyQ),
        ];
        let single = steering.chain(Seat::all().map(Control::HandOver).zip(digits)).chain(others);
        let double = [
            (Control::Start, [Enter, NumpadEnter]),
            (Control::Pause, [Space, KeyP]),
            // People reach for either as the pad's "down".
            (Control::Steer(HumanId(3), Direction::Down), [Numpad5, Numpad2]),
        ];
        let double = double.map(|(control, codes)| (control, Keys::Several(codes.map(Key).into())));
        Self(single.map(|(control, code)| (control, Keys::One(Key(code)))).chain(double).collect())
    }
}

impl Bindings {
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        self.0.keys().copied()
    }

    pub fn keys(&self, control: Control) -> &[Key] {
        self.0.get(&control).map_or(&[], Keys::all)
    }

    pub fn control(&self, key: Key) -> Option<Control> {
        self.controls().find(|&control| self.keys(control).contains(&key))
    }

    /// Puts `new` in the place of `old`. A control that had `new` gets another, and is returned.
    pub fn rebind(&mut self, old: Key, new: Key) -> Option<Control> {
        let rebound = self.control(old);
        let clash = self.control(new).filter(|&other| Some(other) != rebound);
        self.swap(old, new);
        if let Some(Control::Steer(human, _)) = rebound {
            self.sort_keys_left_by(human);
        }
        clash
    }

    /// Whoever has been left with a person's usual keys gets them the right way round, and gets
    /// the whole set once all of it is free. Otherwise the Up arrow could steer down.
    fn sort_keys_left_by(&mut self, human: HumanId) {
        let usual = STEERING[human.0].map(Key);
        for heir in HumanId::all().filter(|&other| other != human) {
            let is_to_be_had = |keys: &Self, key| match keys.control(key) {
                Some(Control::Steer(holder, _)) => holder == heir,
                other => other.is_none(),
            };
            let has = |keys: &Self, way| keys.keys(Control::Steer(heir, way)).first().copied();
            let is_heir = Direction::ALL
                .iter()
                .any(|&it| has(self, it).is_some_and(|key| usual.contains(&key)));
            let gets_all = is_heir && usual.iter().all(|&key| is_to_be_had(self, key));
            for way in Direction::ALL {
                let right = usual[way.index()];
                if let Some(key) = has(self, way).filter(|key| gets_all || usual.contains(key))
                    && is_to_be_had(self, right)
                {
                    self.swap(key, right);
                }
            }
        }
    }

    fn swap(&mut self, old: Key, new: Key) {
        for key in self.0.values_mut().flat_map(Keys::all_mut) {
            if *key == old {
                *key = new;
            } else if *key == new {
                *key = old;
            }
        }
    }

    /// Gives their default keys back to controls that share one, and says which.
    pub fn reset_clashes(&mut self) -> Vec<String> {
        let (defaults, mut problems) = (Self::default(), Vec::new());
        while let Some((key, first, second)) = self.clash() {
            let [key, a, b] = [key.into(), first.into(), String::from(second)];
            problems
                .push(format!("`{a}` and `{b}` are both on {key}, so they keep their usual keys."));
            self.0.extend([first, second].map(|control| (control, defaults.0[&control].clone())));
        }
        problems
    }

    fn clash(&self) -> Option<(Key, Control, Control)> {
        let mut bound = self
            .controls()
            .flat_map(|control| self.keys(control).iter().map(move |&key| (key, control)));
        bound.find_map(|(key, second)| {
            self.control(key).filter(|&first| first != second).map(|first| (key, first, second))
        })
    }
}
