//! Colours, read from the theme files in `assets/themes`.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use serde::{Deserialize, Deserializer, Serialize, de};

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

/// One of a theme's eight snakes. Each has a marking of its own too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SnakeColour {
    Green,
    Orange,
    Blue,
    Pink,
    Yellow,
    Violet,
    #[serde(alias = "gray")]
    Grey,
    Teal,
}

impl SnakeColour {
    pub const ALL: [Self; Seat::MAX] = {
        use SnakeColour::*;
        [Green, Orange, Blue, Pink, Yellow, Violet, Grey, Teal]
    };

    pub fn index(self) -> usize {
        self as usize
    }
}

/// The colour of the snake in each seat. No two are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatColours([SnakeColour; Seat::MAX]);

impl SeatColours {
    /// Grants each wish that no earlier one has taken. The other seats get what is left.
    pub fn new(wishes: impl IntoIterator<Item = (Seat, SnakeColour)>) -> Self {
        let mut granted = [None; Seat::MAX];
        for (seat, colour) in wishes {
            if !granted.contains(&Some(colour)) {
                granted[seat.index()] = Some(colour);
            }
        }
        let mut left = SnakeColour::ALL.into_iter().filter(|&it| !granted.contains(&Some(it)));
        Self(granted.map(|it| it.or_else(|| left.next()).expect("there is a colour for each seat")))
    }

    pub fn of(self, seat: Seat) -> SnakeColour {
        self.0[seat.index()]
    }
}

impl Default for SeatColours {
    fn default() -> Self {
        Self(SnakeColour::ALL)
    }
}

#[derive(Resource, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    #[serde(skip)]
    pub id: String,
    /// The look whose colours `floor`, `wall`, `food` and `leaf` have.
    #[serde(skip)]
    pub look: Option<Look>,
    /// Those of the round on the board.
    #[serde(skip)]
    pub seat_colours: SeatColours,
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
            None => Self { seat_colours: self.seat_colours, ..Self::named(&self.id) },
        }
    }

    /// The snake in a seat of the round on the board.
    pub fn snake(&self, seat: Seat) -> Paint {
        self.body(self.seat_colours.of(seat))
    }

    pub fn body(&self, colour: SnakeColour) -> Paint {
        self.snakes[colour.index()]
    }

    /// The colour of the pattern on a snake's back.
    pub fn markings(&self, colour: SnakeColour) -> Paint {
        let body = self.body(colour);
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
            for colour in SnakeColour::ALL {
                let (body, markings) = (theme.body(colour), theme.markings(colour));
                assert!(contrast(body, markings) >= 2.0, "{name}: {colour:?}");
            }
        }
    }

    #[test]
    fn no_two_seats_share_a_colour_and_the_first_wish_for_one_is_granted() {
        for first in SnakeColour::ALL {
            for second in SnakeColour::ALL {
                let seats = [1, 5].map(|index| Seat::new(index).unwrap());
                let colours = SeatColours::new(seats.into_iter().zip([first, second]));
                assert_eq!(colours.of(seats[0]), first);
                assert_eq!(colours.of(seats[1]) == second, first != second);
                assert!(SnakeColour::ALL.iter().all(|colour| colours.0.contains(colour)));
            }
        }
    }
}
