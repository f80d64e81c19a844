//! The maps that are part of the program.

macro_rules! embedded {
    ($($id:literal),* $(,)?) => {
        &[$((
            concat!($id, ".map"),
            include_bytes!(concat!("../../../assets/maps/", $id, ".map")),
        )),*]
    };
}

/// Each built-in map's file name and bytes, in the order of the menu.
pub const BUILT_IN: &[(&str, &[u8])] = embedded![
    "garden",
    "classic",
    "two-rooms",
    "pond",
    "orbit",
    "orchard",
    "figure-eight",
    "wormhole",
    "courtyard",
    "hourglass",
    "pinwheel",
    "crossroads",
    "helix",
    "slalom",
    "colosseum",
    "manor",
    "junction",
    "islands",
    "downtown",
    "spiral",
    "labyrinth",
    "citadel",
    "cavern",
    "stadium",
];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;
    use std::sync::Arc;

    use super::*;
    use crate::grid::{Cell, Direction};
    use crate::map::{Edges, Map, Start, Tile};
    use crate::rules::{Contact, Round, Rules, Seat, SeededFood};
    use crate::store::catalogue::{decode, file_name_for};

    fn maps() -> impl Iterator<Item = Map> {
        BUILT_IN.iter().map(|(name, bytes)| decode(Path::new(name), bytes).unwrap())
    }

    #[test]
    fn every_file_in_the_assets_is_built_in_under_its_own_name() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/maps"));
        let files = folder.unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
        let files: BTreeSet<_> = files.filter(|name| !name.starts_with('.')).collect();
        assert_eq!(files, maps().map(|map| file_name_for(map.name())).collect());
    }

    #[test]
    fn food_uses_all_the_floor_from_any_start() {
        for map in maps() {
            for start in map.starts_for(Seat::MAX).unwrap() {
                assert_eq!(map.fertile([start.cell]).len(), map.floor(), "{}", map.name());
            }
        }
    }

    #[test]
    fn no_map_has_a_trap() {
        for map in maps() {
            assert_eq!(map.trap(), None, "{}", map.name());
        }
    }

    #[test]
    fn nobody_dies_by_going_straight_on_at_first() {
        for map in maps().map(Arc::new) {
            for seats in 1..=Seat::MAX {
                let rules = Rules { contact: Contact::Solid, ..Rules::usual(&map, seats) };
                let starts = map.starts_for(seats).unwrap();
                let headings: Vec<_> = starts.iter().map(|start| start.heading).collect();
                let food = &mut SeededFood::new(0);
                let mut round = Round::with_starts(map.clone(), rules, &starts, food).unwrap();
                let steps = if seats <= map.starts().len() { 6 } else { 3 };
                (0..steps).for_each(|_| round.step(&headings, food));
                assert_eq!(round.living(), round.seats(), "{seats} on {}", map.name());
            }
        }
    }

    #[test]
    fn a_half_turn_leaves_walls_and_starts_as_they_were_so_no_start_is_favoured() {
        for map in maps().skip(3) {
            let size = map.size();
            for (cell, opposite) in size.cells().zip(size.cells().rev()) {
                let alike = match (map.tile(cell), map.tile(opposite)) {
                    (Tile::Start(one), Tile::Start(other)) => one == other.opposite(),
                    (one, other) => std::mem::discriminant(&one) == std::mem::discriminant(&other),
                };
                assert!(alike, "{:?} on {}", size.xy(cell), map.name());
            }
        }
    }

    #[test]
    fn the_first_three_keep_the_layouts_that_scripts_rely_on() {
        let [garden, classic, two_rooms] = &maps().take(3).collect::<Vec<_>>()[..] else {
            panic!()
        };
        let outline = |map: &Map| (map.size().to_string(), map.edges());
        assert_eq!((outline(garden), garden.floor()), (("20x16".into(), Edges::Solid), 320));

        let at = |x, y| classic.size().cell(x, y).unwrap();
        let starts = [3, 30].map(|y| Start { cell: at(3, y), heading: Direction::Right });
        for map in [classic, two_rooms] {
            assert_eq!((outline(map), map.starts()), (("60x48".into(), Edges::Wrap), &starts[..]));
        }
        let is_dividing = |cell: Cell| [0, 30, 59].contains(&two_rooms.size().xy(cell).0);
        let mut tiles = two_rooms.sketch().tiles.iter();
        assert!(tiles.all(|(cell, &tile)| (tile == Tile::Wall) == is_dividing(cell)));
        assert_eq!(two_rooms.landings(at(2, 3), Direction::Left), [at(58, 7), at(58, 43)]);
        assert_eq!(two_rooms.landings(at(57, 3), Direction::Right), [at(1, 7), at(1, 43)]);
    }
}
