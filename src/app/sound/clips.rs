//! The sounds that there are, each from its file in `assets/sounds`.

use bevy::prelude::*;

macro_rules! sounds {
    ($($sound:ident: $file:literal,)*) => {
        #[derive(Event, Clone, Copy, Debug, PartialEq)]
        pub enum Sound { $($sound),* }

        /// In the order of [`Sound`].
        pub const FILES: &[&[u8]] =
            &[$(include_bytes!(concat!("../../../assets/sounds/", $file, ".wav"))),*];
    };
}

sounds! {
    Eat: "eat",
    Portal: "portal",
    Death: "death",
    Count: "count",
    Go: "go",
    Tick: "tick",
    Win: "win",
    Record: "record",
    Prize: "prize",
    Golden: "golden",
    Snip: "snip",
    Poison: "poison",
    Faster: "faster",
    Wall: "wall",
    Alarm: "alarm",
    Ring: "ring",
    Turn: "turn",
    Flip: "flip",
    Gap: "gap",
    Warp: "warp",
    Bounce: "bounce",
    Feast: "feast",
    Dark: "dark",
    Comeback: "comeback",
    Split: "split",
}
