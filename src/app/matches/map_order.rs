//! The maps that a match goes through, when its maps rotate.

use std::sync::Arc;

use bevy::prelude::*;

use super::Match;
use crate::app::disk::Disk;
use crate::app::maps::{ChosenMap, MapLibrary};
use crate::app::settings::{FirstTo, Settings};
use crate::map::Map;
use crate::store::catalogue::{Catalogue, Origin};

/// Enough for the longest match of two snakes, with no draws.
const MOST_MAPS: usize = 19;
/// How many files are looked at, however many the player has.
const MOST_TRIED: usize = 100;
/// A map suits the match if its floor is within this factor of the chosen map's.
const SIZE_FACTOR: usize = 3;

pub fn plugin(app: &mut App) {
    app.init_resource::<MapOrder>().add_systems(Update, find_maps);
}

#[derive(Resource, Default)]
pub struct MapOrder {
    /// The map and the number of snakes that `others` were found for.
    wanted: Option<(Arc<Map>, usize)>,
    /// The round, counted from 0, that is played on that map.
    first_round: usize,
    others: Vec<Arc<Map>>,
}

impl MapOrder {
    /// The map for a round, counted from 0. `None` for the chosen one.
    pub fn for_round(&self, round: usize) -> Option<Arc<Map>> {
        let since_chosen = round.checked_sub(self.first_round).unwrap_or(round);
        self.others.get((since_chosen % (self.others.len() + 1)).checked_sub(1)?).cloned()
    }
}

fn find_maps(
    (settings, chosen, tally): (Res<Settings>, Res<ChosenMap>, Res<Match>),
    (library, disk): (Res<MapLibrary>, Res<Disk>),
    mut order: ResMut<MapOrder>,
) {
    let setup = settings.setup();
    let rotates = setup.rotate_maps && setup.first_to != FirstTo::One;
    let wanted = rotates.then(|| (chosen.map().clone(), setup.seats.len()));
    let address = |it: &Option<(Arc<Map>, usize)>| it.as_ref().map(|it| (Arc::as_ptr(&it.0), it.1));
    if tally.rounds_played() == 0 && order.first_round > 0 {
        order.first_round = 0;
    }
    if address(&wanted) == address(&order.wanted) {
        return;
    }
    *order = MapOrder { wanted: wanted.clone(), first_round: tally.rounds_played(), ..default() };
    let (Some((map, snakes)), catalogue) = (wanted.clone(), library.catalogue.clone()) else {
        return;
    };
    disk.run(
        move || maps_like(&map, snakes, &catalogue),
        move |others, world| {
            let mut order = world.resource_mut::<MapOrder>();
            if address(&order.wanted) == address(&wanted) {
                order.others = others;
            }
        },
    );
}

/// The listed maps of about the same size that have food, and starts for several snakes.
fn maps_like(chosen: &Map, snakes: usize, catalogue: &Catalogue) -> Vec<Arc<Map>> {
    let floors = (chosen.floor() / SIZE_FACTOR).max(snakes)..=chosen.floor() * SIZE_FACTOR;
    let suits = |map: &Map| {
        let starts = map.starts().iter().take(snakes).map(|start| start.cell);
        floors.contains(&map.floor())
            && map.starts().len() >= 2
            && map.sketch().tiles != chosen.sketch().tiles
            && !map.fertile(starts).is_empty()
    };
    // The player's own maps come first.
    let entries = catalogue.entries();
    let (own, built_in): (Vec<_>, Vec<_>) =
        entries.iter().partition(|it| it.origin == Origin::Player);
    let maps = own
        .into_iter()
        .take(MOST_TRIED)
        .chain(built_in)
        .filter_map(|entry| catalogue.read(entry).ok());
    maps.filter(suits).take(MOST_MAPS).map(Arc::new).collect()
}
