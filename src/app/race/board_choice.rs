//! The map of the next race, and the maps that are on offer. The disk thread reads them.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::actions::{Action, ScreenAction};
use crate::app::disk::Disk;
use crate::app::maps::MapLibrary;
use crate::app::notices::Notices;
use crate::app::settings::{RaceSetup, Settings};
use crate::app::state::Screen;
use crate::map::Map;
use crate::store::catalogue::{Catalogue, MapError};

pub fn plugin(app: &mut App) {
    app.init_resource::<RaceMap>()
        .add_systems(OnEnter(Screen::Race), list_maps)
        .add_systems(Last, follow_settings.run_if(in_state(Screen::Race)))
        .add_systems(OnExit(Screen::Race), |mut map: ResMut<RaceMap>| map.name = None)
        .add_observer(race_on_dropped_map);
}

#[derive(Resource)]
pub struct RaceMap {
    map: Arc<Map>,
    /// The name, path or size that was last asked for. `None` if the file may have changed since.
    name: Option<String>,
    /// The names of the player's maps and the built-in ones.
    listed: Vec<String>,
}

impl FromWorld for RaceMap {
    fn from_world(world: &mut World) -> Self {
        let catalogue = &world.resource::<MapLibrary>().catalogue;
        Self::load(&RaceSetup::default().map, catalogue).expect("a size needs no file")
    }
}

impl RaceMap {
    /// The map that `--map` names, which may come down a pipe.
    pub fn load(name: &str, catalogue: &Catalogue) -> Result<Self, MapError> {
        Ok(Self { map: catalogue.load(name)?.into(), name: Some(name.into()), listed: Vec::new() })
    }

    /// The map in the settings, as the game starts. `None` if it cannot be read.
    pub fn remembered(settings: &Settings, catalogue: &Catalogue) -> Option<Self> {
        let name = &settings.race.map;
        let map = read_regular(name, catalogue).ok()?.into();
        Some(Self { map, name: Some(name.clone()), listed: Vec::new() })
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn listed(&self) -> &[String] {
        &self.listed
    }
}

fn read_regular(name: &str, catalogue: &Catalogue) -> Result<Map, MapError> {
    let place = catalogue.locate(name)?;
    place.check_is_regular()?;
    catalogue.read_located(&place)
}

fn list_maps(library: Res<MapLibrary>, disk: Res<Disk>) {
    let catalogue = library.catalogue.clone();
    disk.run(
        move || catalogue.entries().into_iter().map(|entry| entry.id).collect(),
        |listed, world| world.resource_mut::<RaceMap>().listed = listed,
    );
}

/// A map that cannot be read leaves the last one in its place.
fn follow_settings(
    (library, settings): (Res<MapLibrary>, Res<Settings>),
    mut chosen: ResMut<RaceMap>,
    disk: Res<Disk>,
) {
    if chosen.name.as_ref() == Some(&settings.race.map) {
        return;
    }
    let (name, catalogue) = (settings.race.map.clone(), library.catalogue.clone());
    chosen.name = Some(name.clone());
    disk.run(
        move || read_regular(&name, &catalogue),
        |read, world| match read {
            Ok(map) if map == *world.resource::<RaceMap>().map => {}
            Ok(map) => world.resource_mut::<RaceMap>().map = map.into(),
            Err(error) => world.resource_mut::<Notices>().tell(error),
        },
    );
}

/// A file that is dropped on the window has become the current mode's map by now.
fn race_on_dropped_map(action: On<ScreenAction>, mut settings: ResMut<Settings>) {
    if action.on(Screen::Race) == Some(Action::ApplySetup) {
        settings.race.map = settings.setup().map.clone();
    }
}
