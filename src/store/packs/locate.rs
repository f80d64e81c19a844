//! What a player means by a level's id, a path or a date.

use std::path::{Path, is_separator};
use std::sync::Arc;

use jiff::civil::Date;

use super::files::{self, is_level_file};
use super::{LevelCatalogue, Pack, PackError};
use crate::level::{Level, campaign, daily};
use crate::map::Format;

/// Where a level stands, which is also what its stars are kept under.
#[derive(Clone, Debug)]
pub enum Place {
    /// The entry with that index.
    InPack(Arc<Pack>, usize),
    Day(Date),
}

/// One level, or a folder of them.
#[derive(Clone, Debug)]
pub enum Wanted {
    Level(Place),
    Pack(Arc<Pack>),
}

pub(super) fn campaign_ids() -> String {
    campaign::files().iter().map(|&(id, _)| id).collect::<Vec<_>>().join(", ")
}

impl LevelCatalogue {
    /// Works out whether `wanted` is `daily`, a date, a level of the campaign, a path, or the name
    /// of a level or a pack in the player's folder.
    pub fn locate(&self, wanted: &str, today: Date) -> Result<Wanted, PackError> {
        let id = wanted.trim().to_lowercase().replace([' ', '_'], "-");
        let path = Path::new(wanted);
        if id == "daily" {
            return Ok(Wanted::Level(Place::Day(today)));
        }
        if let Some(index) = campaign::files().iter().position(|&(known, _)| known == id) {
            return Ok(Wanted::Level(Place::InPack(Pack::campaign(), index)));
        }
        if let Some(date) = date(&id) {
            let date = date.ok_or_else(|| PackError::Date(wanted.into()))?;
            return Ok(Wanted::Level(Place::Day(date)));
        }
        let own = self.own.as_ref().filter(|_| !id.is_empty()).map(|own| own.join(wanted));
        let own_file = own.iter().flat_map(|own| {
            let extensions = ["toml"].iter().chain(Format::EXTENSIONS);
            extensions.map(|extension| own.with_added_extension(extension)).chain([own.clone()])
        });
        let is_path =
            wanted.contains(is_separator) || is_level_file(path) || Format::of(path).is_some();
        match [path.to_owned()].into_iter().chain(own_file).find(|it| it.exists()) {
            Some(found) => self.at(&found),
            None if is_path => self.at(path),
            None => Err(PackError::Unknown(wanted.into())),
        }
    }

    /// A folder is a pack. A file is a level of its folder if that is one of the player's packs,
    /// and otherwise stands alone.
    pub fn at(&self, path: &Path) -> Result<Wanted, PackError> {
        if path.is_dir() {
            return Ok(Wanted::Pack(self.open(path)?.into()));
        }
        let absolute = std::path::absolute(path).map_err(|it| files::unreadable(path, &it))?;
        let own_pack = absolute.parent().filter(|&folder| self.is_own(folder));
        let in_own_pack = own_pack.and_then(|folder| {
            let pack = self.open(folder).ok()?;
            let index = pack.entries.iter().position(|entry| entry.is_from(path))?;
            Some(Place::InPack(pack.into(), index))
        });
        let alone = || Ok(Place::InPack(self.open(path)?.into(), 0));
        in_own_pack.map_or_else(alone, Ok).map(Wanted::Level)
    }

    /// The level in that place, as its file now is.
    pub fn load(&self, place: &Place) -> Result<Level, PackError> {
        match place {
            Place::InPack(pack, index) => self.read(&pack.entries[*index]),
            &Place::Day(date) => Ok(daily::level(date)),
        }
    }
}

/// `None` unless the text has the form of a date. Then, the date if there is such a day.
fn date(text: &str) -> Option<Option<Date>> {
    let [year, month, day] = text.split('-').collect::<Vec<_>>()[..] else { return None };
    let is_number = |it: &str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit());
    let make = || Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok();
    [year, month, day].into_iter().all(is_number).then(|| make().filter(|_| year.len() == 4))
}
