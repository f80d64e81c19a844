//! Moves the modes that play on a file to another map, when that file is renamed or deleted.

use clap::ValueEnum;

use crate::app::settings::{Mode, Settings};
use crate::store::OwnMaps;
use crate::store::catalogue::Entry;

/// Some of the modes, each with the name, path or size that the settings gave as its map.
pub struct ModeMaps(Vec<(Mode, String)>);

impl ModeMaps {
    pub fn of(settings: &Settings) -> Self {
        let mut settings = settings.clone();
        let map = |mode| in_mode(&mut settings, mode, |it| (mode, it.setup().map.clone()));
        Self(Mode::value_variants().iter().copied().map(map).collect())
    }

    /// Those that play on `entry`, however they spell it. This reads the disk.
    pub fn playing_on(mut self, entry: &Entry, maps: &OwnMaps) -> Self {
        self.0.retain(|(_, map)| maps.find(map).is_some_and(|it| it.file_name == entry.file_name));
        self
    }

    /// A mode that has been given another map meanwhile keeps that.
    pub fn move_to(self, id: &str, settings: &mut Settings) {
        self.replace(settings, |_| id.into());
    }

    /// Gives each the map that its game starts on, and says which now have what.
    pub fn move_to_usual_maps(self, settings: &mut Settings) -> Self {
        self.replace(settings, |settings| {
            let of_game = settings.game().and_then(|game| game.map.clone());
            of_game.unwrap_or_else(|| settings.mode.classic().map)
        })
    }

    fn replace(mut self, settings: &mut Settings, new_map: impl Fn(&Settings) -> String) -> Self {
        self.0.retain_mut(|(mode, map)| {
            in_mode(settings, *mode, |settings| {
                let is_unchanged = settings.setup().map == *map;
                if is_unchanged {
                    *map = new_map(settings);
                    settings.setup_mut().map.clone_from(map);
                }
                is_unchanged
            })
        });
        self
    }
}

/// Calls `act` with `mode` as the current one.
fn in_mode<T>(settings: &mut Settings, mode: Mode, act: impl FnOnce(&mut Settings) -> T) -> T {
    let current = std::mem::replace(&mut settings.mode, mode);
    let result = act(settings);
    settings.mode = current;
    result
}
