//! `coil level`: lists, shows and checks levels.

use std::io::{self, Write};

use serde::Serialize;

use super::Failure;
use super::map::{warnings, write_json};
use crate::level::Level;
use crate::level::campaign::WORLD_SIZE;
use crate::map::{printable, printable_path};
use crate::store::Folders;
use crate::store::packs::{LevelCatalogue, Pack, PackError, Place, Wanted};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Options {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the levels of the campaign, or of another pack
    List {
        /// A folder, or the name of one in your levels folder
        #[arg(value_hint = clap::ValueHint::DirPath)]
        pack: Option<String>,
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Print a level's file, with its map drawn in it
    Show {
        /// An id, a path, `daily`, or a date such as 2027-03-14
        #[arg(value_hint = clap::ValueHint::FilePath)]
        level: String,
    },
    /// Report mistakes in levels, and in every level of a folder
    Check {
        /// Ids, paths, `daily`, or dates such as 2027-03-14
        #[arg(required = true, value_name = "LEVEL", value_hint = clap::ValueHint::AnyPath)]
        levels: Vec<String>,
    },
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let out = &mut io::stdout().lock();
    match options.action {
        Action::List { pack: None, json } => {
            list(&Pack::campaign(), json, out)?;
            if let Some(folders) = Folders::usual().filter(|_| !json) {
                let folder = printable_path(&folders.levels());
                writeln!(io::stderr(), "\nYour own levels and packs go in {folder}")?;
            }
            Ok(())
        }
        Action::List { pack: Some(name), json } => match locate(&catalogue(), &name)? {
            Wanted::Pack(pack) => Ok(list(&pack, json, out)?),
            Wanted::Level(_) => {
                Err(Failure::usage(format!("{} is not a folder", printable(&name))))
            }
        },
        Action::Show { level } => Ok(write!(out, "{}", load(&level)?)?),
        Action::Check { levels } => check(&levels, out),
    }
}

fn catalogue() -> LevelCatalogue {
    LevelCatalogue::new(Folders::usual().as_ref())
}

fn locate(catalogue: &LevelCatalogue, wanted: &str) -> Result<Wanted, PackError> {
    catalogue.locate(wanted, crate::clock::today())
}

/// The one level that `wanted` names.
pub(super) fn load(wanted: &str) -> Result<Level, Failure> {
    let catalogue = catalogue();
    match locate(&catalogue, wanted)? {
        Wanted::Level(place) => Ok(catalogue.load(&place)?),
        Wanted::Pack(_) => {
            Err(Failure::usage(format!("{} is a pack: name one of its levels", printable(wanted))))
        }
    }
}

/// A line of `list`. A broken level has its error in place of a goal, and its id for a name.
#[derive(Serialize)]
struct Listed {
    id: String,
    name: String,
    world: usize,
    #[serde(flatten)]
    state: State,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Goal(String),
    Error(String),
}

fn list(pack: &Pack, json: bool, out: &mut impl Write) -> io::Result<()> {
    let listed = pack.entries.iter().enumerate().map(|(index, entry)| Listed {
        id: printable(&entry.key.id),
        name: entry.key.name.clone(),
        world: index / WORLD_SIZE + 1,
        state: match &entry.summary {
            Ok(summary) => State::Goal(summary.goal.clone()),
            Err(error) => State::Error(error.to_string()),
        },
    });
    let listed: Vec<_> = listed.collect();
    if json {
        return write_json(&listed, out);
    }
    let widest = |text: fn(&Listed) -> &str| listed.iter().map(|it| text(it).chars().count()).max();
    let [ids, names] = [widest(|it| &it.id), widest(|it| &it.name)].map(Option::unwrap_or_default);
    listed.iter().try_for_each(|Listed { id, name, state, .. }| match state {
        State::Goal(goal) => writeln!(out, "{id:ids$}  {name:names$}  {goal}"),
        State::Error(error) => writeln!(out, "{id:ids$}  {:names$}  {error}", "broken"),
    })
}

/// Checks every level, however many of them are broken.
fn check(levels: &[String], out: &mut impl Write) -> Result<(), Failure> {
    let (catalogue, mut errors, mut written) = (catalogue(), Vec::new(), Ok(()));
    for wanted in levels {
        let places = match locate(&catalogue, wanted) {
            Ok(Wanted::Level(place)) => vec![(wanted.clone(), place)],
            Ok(Wanted::Pack(pack)) => (pack.entries.iter().enumerate())
                .map(|(index, entry)| (entry.key.id.clone(), Place::InPack(pack.clone(), index)))
                .collect(),
            Err(error) => {
                errors.push(error);
                continue;
            }
        };
        for (label, place) in places {
            match catalogue.load(&place) {
                Ok(level) => written = written.and_then(|()| describe(&label, &level, out)),
                Err(error) => errors.push(error),
            }
        }
    }
    match errors.len() {
        0 => Ok(written?),
        1 => Err(errors.remove(0).into()),
        _ => {
            let errors: Vec<_> = errors.iter().map(PackError::to_string).collect();
            Err(Failure::error(errors.join("\nerror: ")))
        }
    }
}

fn describe(label: &str, level: &Level, out: &mut impl Write) -> io::Result<()> {
    let Level { name, map, stars, .. } = level;
    writeln!(out, "{}: {name}, {}, {}", printable(label), map.size(), level.describe())?;
    writeln!(out, "  1 star:  {}", level.goal())?;
    for (count, star) in [(2, stars.two), (3, stars.three)] {
        writeln!(out, "  {count} stars: {}", star.describe().unwrap_or("nothing more".into()))?;
    }
    warnings(map, &map.barren())
        .iter()
        .try_for_each(|warning| writeln!(out, "  warning: {warning}"))
}
