//! The map of the next round.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::{MapLibrary, ReloadMaps};
use crate::app::actions::Action;
use crate::app::disk::Disk;
use crate::app::notices::Notices;
use crate::app::settings::Settings;
use crate::map::Map;
use crate::store::catalogue::{Catalogue, Entry, Located, MapError};

pub fn plugin(app: &mut App) {
    // After the panel, so that a new mode's map is there by the next frame.
    app.add_systems(Last, follow_settings).add_observer(choose_map).add_observer(reload_map);
}

/// A round keeps the map that it started with, whatever becomes of this.
#[derive(Resource)]
pub struct ChosenMap {
    /// Its name, path or size, as in the settings.
    name: String,
    map: Arc<Map>,
    /// Where it is from. `None` if it was not found.
    place: Option<Located>,
    /// What the player was last told is wrong with the file.
    error: Option<String>,
    /// Whether another map is being read to take its place.
    is_being_replaced: bool,
}

/// Makes a name, a path or a size the current mode's map, or says why it cannot be.
#[derive(Event)]
pub struct ChooseMap(pub String);

impl ChosenMap {
    /// The map that `--map` names, which may come down a pipe.
    pub fn from_option(name: &str, catalogue: &Catalogue) -> Result<Self, MapError> {
        let place = catalogue.locate(name)?;
        Ok(Self::new(name, catalogue.read_located(&place)?, Some(place)))
    }

    /// The map in the settings or, while that is missing or broken, the mode's first one.
    pub fn remembered(settings: &Settings, catalogue: &Catalogue) -> Self {
        let name = &settings.setup().map;
        Self::load(name, catalogue).unwrap_or_else(|error| {
            let map =
                catalogue.load(&settings.mode.classic().map).or_else(|_| catalogue.load("20x16"));
            let fallback =
                Self::new(name, map.expect("a size needs no file"), catalogue.locate(name).ok());
            Self { error: Some(error.to_string()), ..fallback }
        })
    }

    fn load(name: &str, catalogue: &Catalogue) -> Result<Self, MapError> {
        let place = catalogue.locate(name)?;
        place.check_is_regular()?;
        Ok(Self::new(name, catalogue.read_located(&place)?, Some(place)))
    }

    fn new(name: &str, map: Map, place: Option<Located>) -> Self {
        Self { name: name.into(), map: Arc::new(map), place, error: None, is_being_replaced: false }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// `None` if it was not found.
    pub fn place(&self) -> Option<&Located> {
        self.place.as_ref()
    }

    pub fn is(&self, entry: &Entry) -> bool {
        matches!(&self.place, Some(Located::Listed(chosen)) if chosen == entry)
    }

    pub fn is_named_in(&self, settings: &Settings) -> bool {
        self.name == settings.setup().map
    }

    /// Its file, if that is outside the maps folders.
    pub(super) fn outside_file(&self) -> Option<&PathBuf> {
        match &self.place {
            Some(Located::File(file)) => Some(file),
            _ => None,
        }
    }

    /// Tells the player what is wrong with the file, if anything is.
    pub fn report_error(&self, notices: &mut Notices) {
        if let Some(error) = &self.error {
            notices.tell(error);
        }
    }

    fn update(&mut self, read: Result<Map, MapError>, notices: &mut Notices) {
        let error = read.as_ref().err().map(ToString::to_string);
        if error != self.error {
            // The notice about the file goes away by itself once the file is mended.
            if let Some(old) = std::mem::replace(&mut self.error, error) {
                notices.dismiss(&old);
            }
            self.report_error(notices);
        }
        if let Ok(map) = read
            && map != *self.map
        {
            self.map = Arc::new(map);
        }
    }
}

fn choose_map(
    wanted: On<ChooseMap>,
    (library, settings): (Res<MapLibrary>, Res<Settings>),
    disk: Res<Disk>,
) {
    let (name, catalogue, mode) = (wanted.0.clone(), library.catalogue.clone(), settings.mode);
    disk.run(
        move || ChosenMap::load(&name, &catalogue),
        move |loaded, world| match loaded {
            Err(error) => world.resource_mut::<Notices>().tell(error),
            Ok(chosen) if world.resource::<Settings>().mode == mode => {
                world.resource_mut::<Settings>().setup_mut().map.clone_from(&chosen.name);
                world.insert_resource(chosen);
                world.trigger(Action::ApplySetup);
            }
            // The player has gone on to another mode meanwhile.
            Ok(_) => {}
        },
    );
}

/// Each mode has a map of its own.
fn follow_settings(
    (library, settings): (Res<MapLibrary>, Res<Settings>),
    mut chosen: ResMut<ChosenMap>,
    disk: Res<Disk>,
) {
    if chosen.is_named_in(&settings) || chosen.is_being_replaced {
        return;
    }
    chosen.is_being_replaced = true;
    let (settings, catalogue) = (settings.clone(), library.catalogue.clone());
    disk.run(
        move || ChosenMap::remembered(&settings, &catalogue),
        |loaded, world| {
            world.resource_mut::<ChosenMap>().is_being_replaced = false;
            if loaded.is_named_in(world.resource()) {
                // The old map's file may have been deleted, and what was wrong with it is over.
                if let Some(old) = world.resource_mut::<ChosenMap>().error.take() {
                    world.resource_mut::<Notices>().dismiss(&old);
                }
                loaded.report_error(&mut world.resource_mut());
                world.insert_resource(loaded);
            }
        },
    );
}

/// It is looked for afresh: a new file may have taken its name, or a deleted one given it back.
fn reload_map(
    _: On<ReloadMaps>,
    (library, chosen): (Res<MapLibrary>, Res<ChosenMap>),
    disk: Res<Disk>,
) {
    let (catalogue, name) = (library.catalogue.clone(), chosen.name.clone());
    let read = move || {
        let place = catalogue.locate(&name).ok().filter(|it| it.check_is_regular().is_ok())?;
        match catalogue.read_located(&place) {
            // An editor that is saving may leave the file missing for a moment.
            Err(MapError::Unreadable { .. }) => None,
            read => Some((name, place, read)),
        }
    };
    disk.run(read, |found, world| {
        world.resource_scope(|world, mut chosen: Mut<ChosenMap>| {
            if let Some((name, place, read)) = found
                && name == chosen.name
            {
                chosen.place = Some(place);
                chosen.update(read, &mut world.resource_mut::<Notices>());
            }
        });
    });
}
