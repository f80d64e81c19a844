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
    "hourglass",
    "crossroads",
    "helix",
    "slalom",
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
