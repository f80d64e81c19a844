//! Colours, read from the theme files in `assets/themes`.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use serde::{Deserialize, Deserializer, de};

use crate::level::Look;
use crate::rules::{Item, Role, Seat};

pub const THEMES: [ThemeFile; 3] = [
    ThemeFile { id: "dark", title: "Dark", text: include_str!("../../assets/themes/dark.toml") },
    ThemeFile { id: "light", title: "Light", text: include_str!("../../assets/themes/light.toml") },
    ThemeFile {
        id: "high-contrast",
        title: "High contrast",
        text: include_str!("../../assets/themes/high-contrast.toml"),
    },
];

pub struct ThemeFile {
    /// Its name in the settings file.
    pub id: &'static str,
    pub title: &'static str,
    text: &'static str,
}

#[derive(Resource, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    #[serde(skip)]
    pub id: String,
    /// The look whose colours `floor`, `wall`, `food` and `leaf` have.
    #[serde(skip)]
    pub look: Option<Look>,
    pub dark: bool,
    /// Whether widgets have a line around them, as well as a fill.
    pub outlined: bool,
    pub backdrop: Paint,
    pub panel: Paint,
    pub widget: Paint,
    pub outline: Paint,
    pub text: Paint,
    pub weak_text: Paint,
    pub accent: Paint,
    pub on_accent: Paint,
    pub danger: Paint,
    pub floor: [Paint; 2],
    pub wall: Paint,
    pub food: Paint,
    pub leaf: Paint,
    pub gold: Paint,
    pub poison: Paint,
    pub scissors: Paint,
    snakes: [Paint; Seat::MAX],
    portals: [Paint; 5],
    looks: BTreeMap<Look, LookColours>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct LookColours {
    floor: [Paint; 2],
    wall: Paint,
    food: Paint,
    leaf: Paint,
}

impl Theme {
    pub fn named(id: &str) -> Self {
        let file = THEMES.iter().find(|file| file.id == id).unwrap_or(&THEMES[0]);
        let theme = toml_edit::de::from_str(file.text).expect("a test reads every built-in theme");
        Self { id: id.into(), ..theme }
    }

    /// The same theme with the colours of a level's look, or with its own.
    pub fn with_look(&self, look: Option<Look>) -> Self {
        match look.and_then(|look| self.looks.get(&look)) {
            Some(&LookColours { floor, wall, food, leaf }) => {
                Self { look, floor, wall, food, leaf, ..self.clone() }
            }
            None if self.look.is_none() => self.clone(),
            None => Self::named(&self.id),
        }
    }

    pub fn snake(&self, seat: Seat) -> Paint {
        self.snakes[seat.index()]
    }

    /// The colour of the pattern on a snake's back.
    pub fn markings(&self, seat: Seat) -> Paint {
        let body = self.snake(seat);
        let contrast = if body.luminance() > 0.16 { Srgba::BLACK } else { Srgba::WHITE };
        Paint(body.mix(&contrast, 0.5))
    }

    /// The colour of the portal, or the pair of apples, with that number.
    pub fn portal(&self, number: usize) -> Paint {
        self.portals[number % self.portals.len()]
    }

    pub fn item(&self, item: &Item) -> Paint {
        match item.role {
            Role::Apple => self.food,
            Role::Prize if item.is_food() => self.gold,
            Role::Prize => self.scissors,
            Role::Deadly => self.poison,
        }
    }
}

/// A colour that both Bevy and egui accept, written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Deref)]
pub struct Paint(pub Srgba);

impl Paint {
    pub fn faded(self, alpha: f32) -> Self {
        Self(self.with_alpha(alpha))
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        Self(self.mix(&other, share))
    }

    pub fn linear(self) -> LinearRgba {
        self.0.into()
    }

    pub fn ui(self) -> Color32 {
        let [red, green, blue, alpha] = self.to_u8_array();
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    }
}

impl<'de> Deserialize<'de> for Paint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Srgba::hex(String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The contrast ratio of the Web Content Accessibility Guidelines.
    fn contrast(a: Paint, b: Paint) -> f32 {
        let (a, b) = (a.luminance() + 0.05, b.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn every_theme_is_legible_in_every_look() {
        let looks = || Look::ALL.map(Some).into_iter().chain([None]);
        for (id, look) in THEMES.iter().flat_map(|file| looks().map(|look| (file.id, look))) {
            let (theme, name) = (Theme::named(id).with_look(look), format!("{id}, {look:?}"));
            assert_eq!(theme.look, look);
            for (text, background) in [
                (theme.text, theme.widget),
                (theme.weak_text, theme.panel),
                (theme.on_accent, theme.accent),
            ] {
                assert!(contrast(text, background) >= 4.5, "{name}: {text:?} on {background:?}");
            }
            let items = [theme.wall, theme.food, theme.gold, theme.poison, theme.scissors];
            for piece in theme.snakes.into_iter().chain(theme.portals).chain(items) {
                assert!(contrast(piece, theme.floor[1]) >= 2.4, "{name}: {piece:?} on the floor");
            }
            for seat in Seat::all() {
                assert!(
                    contrast(theme.snake(seat), theme.markings(seat)) >= 2.0,
                    "{name}: {seat:?}"
                );
            }
        }
    }
}
