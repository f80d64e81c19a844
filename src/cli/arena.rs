//! `coil arena`: plays many rounds between computer players, and reports on them.

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use super::Failure;
use super::map::NO_FOOD;
use super::round_options::RoundOptions;
use crate::ai::PlayerKind;
use crate::arena::{Arena, Tally, picture};
use crate::map::printable;
use crate::rules::{Round, RuleChoices, Rules};
use crate::store::catalogue::Catalogue;
use crate::store::{EarlierRun, Folders, RecordFolder};

/// Games are played this many at a time, so that boards print in order and memory stays flat.
const BATCH: u64 = 1024;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "With no --ai, solver plays alone, or regular takes each seat of a game \
    for several. With no --map or --game, a lone snake plays on 10x10 and several on classic. \
    With no --seed, the first game has seed 0. With --level, one --ai takes the human's \
    seat, and the first game has the level's own seed if it has one.")]
pub(super) struct Options {
    #[command(flatten)]
    round: RoundOptions,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZeroU64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Write each game's replay into this folder
    #[arg(long, value_name = "FOLDER", value_hint = clap::ValueHint::DirPath)]
    record: Option<PathBuf>,
    /// Replace the games of an earlier run in that folder
    #[arg(long, requires = "record")]
    force: bool,
    /// Print each final board: @ head, # body, - tail, + food, * prize, ! poison, X wall
    #[arg(long)]
    show: bool,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let (arena, games) = (options.arena()?, options.games.get());
    let earlier = if options.force { EarlierRun::Replace } else { EarlierRun::Refuse };
    let folder = options.record.as_ref().map(|path| RecordFolder::prepare(path, games, earlier));
    let folder = folder.transpose().map_err(Failure::error)?;
    for remark in arena.remarks() {
        writeln!(io::stderr(), "note: {remark}")?;
    }
    // More threads than cores would only cost memory.
    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let jobs = options.jobs.unwrap_or(cores).min(cores).get();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build().map_err(Failure::error)?;
    let (out, progress) = (&mut io::stdout().lock(), progress_bar(games));
    let (mut tally, mut boards) = (Tally::default(), Vec::new());
    for first in (0..games).step_by(BATCH as usize) {
        let batch = (first..games.min(first.saturating_add(BATCH))).into_par_iter().map(|game| {
            let round = play(&arena, game, folder.as_ref())?;
            progress.inc(1);
            Ok((arena.tally(game, &round), options.show.then(|| (game, picture(&round)))))
        });
        for (result, board) in pool.install(|| batch.collect::<Result<Vec<_>, Failure>>())? {
            tally = tally.merge(result);
            match board {
                Some((_, board)) if options.json => boards.push(board),
                Some((game, board)) => {
                    progress.suspend(|| writeln!(out, "game {game}\n{board}"))?
                }
                None => {}
            }
        }
    }
    drop(progress);
    let report = arena.report(&tally);
    if !options.json {
        return Ok(write!(out, "{report}")?);
    }
    let mut json = serde_json::json!(report);
    if options.show {
        json["boards"] = boards.into();
    }
    Ok(writeln!(out, "{json:#}")?)
}

impl Options {
    fn arena(&self) -> Result<Arena, Failure> {
        let RoundOptions { level, game, map, ai, seed, rules } = &self.round;
        if let Some(level) = level {
            return level_arena(level, ai, *seed);
        }
        let game = game.as_ref();
        let rules = game.map_or(rules.clone(), |game| rules.or(&game.rules));
        rules.check().map_err(Failure::usage)?;
        let players = match game.and_then(|game| game.snakes) {
            _ if !ai.is_empty() => ai.clone(),
            Some(snakes) => vec![PlayerKind::Regular; snakes],
            None => vec![PlayerKind::Solver],
        };
        let several = players.len() > 1;
        let wanted = map.as_deref().or(game.and_then(|game| game.map.as_deref()));
        let wanted = wanted.unwrap_or(if several { "classic" } else { "10x10" });
        let map = Catalogue::new(Folders::usual().as_ref()).load(wanted).map_err(Failure::error)?;
        let usual =
            RuleChoices { seconds: several.then_some(RuleChoices::SECONDS), ..Default::default() };
        let rules = rules.or(&usual).resolve(&map, players.len(), Rules::STEP_MS);
        let arena = Arena::new(map, rules, players, seed.unwrap_or(0))?;
        if !arena.has_food() {
            return Err(Failure::error(format!("{}: {NO_FOOD}", printable(wanted))));
        }
        Ok(arena)
    }
}

fn level_arena(wanted: &str, ai: &[PlayerKind], seed: Option<u64>) -> Result<Arena, Failure> {
    if ai.len() > 1 {
        return Err(Failure::usage("a level has its own opponents, so give --ai at most once"));
    }
    let level = super::level::load(wanted)?;
    let player = ai.first().copied().unwrap_or(level.demonstrator());
    Ok(Arena::for_level(&level, player, seed.or(level.seed).unwrap_or(0))?)
}

fn play(arena: &Arena, game: u64, folder: Option<&RecordFolder>) -> Result<Round, Failure> {
    let Some(folder) = folder else {
        return Ok(arena.play(game));
    };
    let (round, replay) = arena.record(game);
    folder.write(game, &replay).map_err(Failure::error)?;
    if replay.steps() < round.steps() {
        let steps = replay.steps();
        writeln!(
            io::stderr(),
            "game {game} is too long for a replay, which stops at step {steps}"
        )?;
    }
    Ok(round)
}

/// It draws on standard error, and only if that is a terminal.
fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")
        .expect("the template is well formed");
    let bar = ProgressBar::new(games).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}
