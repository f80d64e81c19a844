//! How long the largest maps take to load and check, and a full folder to list.

use std::fs;

use coil::grid::{Cell, Size};
use coil::map::{Brush, Draft, Edges, Format, Map, Mirror, Shape, Sketch, Tile};
use coil::store::Folders;
use coil::store::catalogue::{BUILT_IN, Catalogue};
use divan::Bencher;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const SIDE: usize = Size::MAX_SIDE;

fn main() {
    divan::main();
}

/// The text of a 256x256 map with no drawn start, so that one has to be chosen too.
fn largest(kind: &str) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut character = |x: usize, y: usize| match kind {
        "rubble" | "portals in rubble" if random.random_ratio(4, 10) => '#',
        "one corridor" if y % 2 == 1 && x != (y / 2 % 2) * (SIDE - 1) => '#',
        "portals" | "portals in rubble" if random.random_ratio(1, 5) => {
            let letter: char = random.random_range('A'..='U');
            if random.random() { letter } else { letter.to_ascii_lowercase() }
        }
        _ => '.',
    };
    let rows = (0..SIDE).map(|y| (0..SIDE).map(|x| character(x, y)).chain(['\n']).collect());
    ["edges = solid\n".to_string()].into_iter().chain(rows).collect()
}

#[divan::bench(args = ["open", "rubble", "one corridor", "portals", "portals in rubble"])]
fn load_and_check_256x256(bencher: Bencher, kind: &str) {
    let text = largest(kind);
    bencher.bench(|| Map::read(text.as_bytes(), Format::Coil, kind).unwrap().barren());
}

#[divan::bench(args = ["portals", "portals in rubble"])]
fn look_for_a_trap_256x256(bencher: Bencher, kind: &str) {
    let map = Map::read(largest(kind).as_bytes(), Format::Coil, kind).unwrap();
    bencher.bench(|| map.trap());
}

#[divan::bench]
fn list_500_maps(bencher: Bencher) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    fs::create_dir(folders.maps()).unwrap();
    for number in 0..500 {
        fs::write(folders.maps().join(format!("map-{number}.map")), BUILT_IN[0].1).unwrap();
    }
    bencher.bench(|| Catalogue::new(Some(&folders)).entries());
}

#[divan::bench]
fn drag_a_mirrored_block_over_256x256(bencher: Bencher) {
    let size = Size::new(SIDE, SIDE).unwrap();
    let mut draft = Draft::new(Sketch::blank("", size, Edges::Solid));
    let brush = Brush { tile: Tile::Wall, shape: Shape::Block, mirror: Mirror::Both };
    draft.begin(brush, Cell::from_index(0));
    bencher.bench_local(|| draft.drag(Cell::from_index(size.area() - 1)));
}
