//! The campaign: five worlds of eight levels, each a file in `assets/levels`.

macro_rules! embedded {
    ($($world:literal),*) => {
        [$(embedded!($world: 1 2 3 4 5 6 7 8)),*]
    };
    ($world:literal: $($number:literal)*) => {
        [$((
            concat!($world, "-", $number),
            include_str!(concat!("../../assets/levels/", $world, "-", $number, ".toml")),
        )),*]
    };
}

/// How many levels make a world, in the campaign and in any other pack.
pub const WORLD_SIZE: usize = 8;

const WORLDS: [[(&str, &str); WORLD_SIZE]; 5] =
    embedded!["meadow", "desert", "reef", "glacier", "volcano"];

/// The id and the text of each level, in order.
pub fn files() -> &'static [(&'static str, &'static str)] {
    WORLDS.as_flattened()
}
