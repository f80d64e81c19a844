//! `coil map`: lists, shows and checks maps.

use std::io::{self, Write};

use serde::Serialize;

use super::Failure;
use crate::grid::Cell;
use crate::map::{Link, Map, Tile, Trap, printable, printable_path};
use crate::store::Folders;
use crate::store::catalogue::{Catalogue, Origin};

/// How many cells a warning names before it says "and so many more".
const CELLS_NAMED: usize = 6;
pub(super) const NO_FOOD: &str = "this map cannot be played, because no food can grow on it: \
    a snake needs a loop that it can reach from its start, and cannot turn round in a dead end";

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Options {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the built-in maps and your own
    List {
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Print a map in Coil's format, whatever format its file has
    Show {
        /// A name, a path, or a size such as 20x16
        #[arg(value_hint = clap::ValueHint::FilePath)]
        map: String,
    },
    /// Report errors in maps, traps, and floor that food will never use
    Check {
        /// Names, paths, or sizes such as 20x16
        #[arg(required = true, value_name = "MAP", value_hint = clap::ValueHint::FilePath)]
        maps: Vec<String>,
        /// Print JSON instead of text
        #[arg(long)]
        json: bool,
    },
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let catalogue = Catalogue::new(Folders::usual().as_ref());
    let out = &mut io::stdout().lock();
    match options.action {
        Action::List { json } => Ok(list(&catalogue, json, out)?),
        Action::Show { map } => {
            let text = catalogue.load(&map).map_err(Failure::error)?.to_string();
            Ok(out.write_all(text.as_bytes())?)
        }
        Action::Check { maps, json } => check(&catalogue, &maps, json, out),
    }
}

/// A line of `list`. A broken map has its error in place of a size, and its id for a name.
#[derive(Serialize)]
struct Listed {
    id: String,
    name: String,
    origin: &'static str,
    #[serde(flatten)]
    state: State,
}

#[derive(Serialize)]
#[serde(untagged)]
enum State {
    Sound { width: i32, height: i32 },
    Broken { error: String },
}

fn list(catalogue: &Catalogue, json: bool, out: &mut impl Write) -> io::Result<()> {
    let listed = catalogue.entries().into_iter().map(|entry| {
        let (name, state) = match catalogue.read(&entry) {
            Ok(map) => {
                let (width, height) = (map.size().width(), map.size().height());
                (map.name().into(), State::Sound { width, height })
            }
            Err(error) => (printable(&entry.id), State::Broken { error: error.to_string() }),
        };
        let origin = match entry.origin {
            Origin::Player => "player",
            Origin::Checkout => "checkout",
            Origin::BuiltIn => "built-in",
        };
        Listed { id: printable(&entry.id), name, origin, state }
    });
    let listed: Vec<_> = listed.collect();
    if json {
        return write_json(&listed, out);
    }
    let widest = listed.iter().map(|map| map.id.chars().count()).max().unwrap_or(0);
    for Listed { id, name, origin, state } in listed {
        let (size, text) = match state {
            State::Sound { width, height } => (format!("{width}x{height}"), name),
            State::Broken { error } => ("broken".into(), error),
        };
        writeln!(out, "{id:widest$}  {size:>7}  {origin:8}  {text}")?;
    }
    match catalogue.folder(Origin::Player) {
        Some(folder) => writeln!(io::stderr(), "\nYour own maps go in {}", printable_path(folder)),
        None => Ok(()),
    }
}

/// What `check` finds in a sound map.
#[derive(Serialize)]
struct Checked {
    /// As it was asked for.
    map: String,
    name: String,
    width: i32,
    height: i32,
    walls: usize,
    portals: usize,
    starts: usize,
    floor: usize,
    barren: usize,
    warnings: Vec<String>,
}

impl Checked {
    fn new(wanted: &str, map: &Map) -> Self {
        let barren = map.barren();
        Self {
            map: printable(wanted),
            name: map.name().into(),
            width: map.size().width(),
            height: map.size().height(),
            walls: map.size().cells().filter(|&cell| map.tile(cell) == Tile::Wall).count(),
            portals: map.portals().iter().map(|portal| portal.entrances.len()).sum(),
            starts: map.starts().len(),
            floor: map.floor(),
            barren: barren.len(),
            warnings: warnings(map, &barren),
        }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { map, name, width, height, .. } = self;
        let counts = [(self.walls, "wall"), (self.portals, "portal"), (self.starts, "start")];
        let counts = counts.map(|(count, noun)| counted(count, noun)).join(", ");
        writeln!(out, "{map}: {name}, {width}x{height}, {counts}")?;
        self.warnings.iter().try_for_each(|warning| writeln!(out, "  warning: {warning}"))
    }
}

/// Checks every map, however many of them are broken.
fn check(
    catalogue: &Catalogue,
    maps: &[String],
    json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (mut sound, mut errors) = (Vec::new(), Vec::new());
    for wanted in maps {
        match catalogue.load(wanted) {
            Ok(map) => {
                sound.push(Checked::new(wanted, &map));
                if !map.has_room_for_food() {
                    errors.push(format!("{}: {NO_FOOD}", printable(wanted)));
                }
            }
            Err(error) => errors.push(error.to_string()),
        }
    }
    let written = if json {
        write_json(&sound, out)
    } else {
        sound.iter().try_for_each(|checked| checked.write(out))
    };
    if errors.is_empty() { Ok(written?) } else { Err(Failure::error(errors.join("\nerror: "))) }
}

/// What is legal, but probably not meant.
pub(super) fn warnings(map: &Map, barren: &[Cell]) -> Vec<String> {
    let mut warnings = Vec::new();
    if !barren.is_empty() {
        let (count, places) = (counted(barren.len(), "floor cell"), places(map, barren));
        warnings.push(format!("food will never grow on {count}: {places}"));
    }
    if let Some(Trap { inside, cut_off }) = map.trap() {
        let (count, places) = (counted(cut_off.len(), "cell"), places(map, &cut_off));
        warnings.push(format!(
            "there is a trap: a snake that gets to {:?} can never return to {count} where food \
             grows: {places}",
            map.size().xy(inside)
        ));
    }
    let starved = map.starts_without_food();
    if !starved.is_empty() && map.has_room_for_food() {
        warnings
            .push(format!("no food can be reached from the start at {}", places(map, &starved)));
    }
    let blocked = map.starts().iter().filter(|it| map.link(it.cell, it.heading) == Link::Blocked);
    let blocked: Vec<_> = blocked.map(|start| start.cell).collect();
    if !blocked.is_empty() {
        warnings.push(format!("a start faces a wall at {}", places(map, &blocked)));
    }
    if [map.name(), &map.sketch().author].concat().contains(char::REPLACEMENT_CHARACTER) {
        warnings.push("letters of the name or author were lost: save the file in UTF-8".into());
    }
    warnings
}

fn places(map: &Map, cells: &[Cell]) -> String {
    let named = cells.iter().take(CELLS_NAMED).map(|&cell| format!("{:?}", map.size().xy(cell)));
    let named = named.collect::<Vec<_>>().join(", ");
    match cells.len().saturating_sub(CELLS_NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn write_json(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string_pretty(value)?)
}
