//! How long levels take to read, and a full pack to open.

use std::fs;

use coil::level::{Level, campaign, daily};
use coil::store::packs::LevelCatalogue;
use divan::Bencher;
use jiff::civil::date;

fn main() {
    divan::main();
}

#[divan::bench]
fn read_the_campaign() -> Vec<Level> {
    campaign::files().iter().map(|(_, text)| Level::parse(text).unwrap()).collect()
}

#[divan::bench]
fn make_a_daily_challenge() -> Level {
    daily::level(divan::black_box(date(2027, 3, 14)))
}

#[divan::bench(args = [24, 96, 256], sample_count = 3)]
fn open_1000_maps_as_a_pack(bencher: Bencher, side: usize) {
    let folder = tempfile::tempdir().unwrap();
    let row = |y: usize| if y % 4 == 2 { "..#." } else { "...." }.repeat(side / 4) + "\n";
    let text: String = (0..side).map(row).collect();
    for number in 0..1000 {
        fs::write(folder.path().join(format!("{number}.map")), &text).unwrap();
    }
    bencher.bench(|| LevelCatalogue::new(None).open(folder.path()).unwrap());
}
