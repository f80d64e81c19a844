//! Plays players alone on generated maps, which are like those that people draw.
//!
//! `cargo run --release --no-default-features --example map_survey -- --help`

use std::fmt;

use clap::{Args, Parser};
use coil::ai::PlayerKind;
use coil::arena::Arena;
use coil::map::{DoorWidth, Map};
use coil::rules::{Ending, Round, Rules};
use rayon::prelude::*;

/// Plays players alone on generated maps. A map's seed is also the seed of its first game.
#[derive(Parser)]
enum Command {
    /// The score in 2,308 steps with doors one cell wide, against that with doors two cells wide
    Score(Survey),
    /// The share of the floor that is filled with no clock, and solver's against rival's
    Fill(Survey),
    /// Print a map
    Show {
        seed: u64,
        /// Make the doors two cells wide
        #[arg(long)]
        wide: bool,
    },
}

#[derive(Args)]
struct Survey {
    /// A player; once for each. All of them if none is given
    #[arg(long)]
    ai: Vec<PlayerKind>,
    /// The first map's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many maps
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    maps: u64,
    /// How many games on each map. Maps are compared by their means
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    games: u16,
    /// How many apples are kept on the board
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    food: u16,
    /// Print a line for each game
    #[arg(long)]
    each: bool,
}

/// How one game went.
struct Game {
    seed: u64,
    ending: Ending,
    score: usize,
    steps: u64,
    /// The snake's length, in percent of the cells on which food grows.
    fill: f64,
}

impl Game {
    fn of(seed: u64, round: &Round) -> Self {
        let (snake, cells) = (&round.snakes()[0], round.fertile().len());
        Self {
            seed,
            ending: round.outcome().expect("the arena plays to the end").ending,
            score: snake.score(),
            steps: round.steps(),
            fill: 100.0 * snake.length().min(cells) as f64 / cells as f64,
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { ending, score, steps, fill, .. } = self;
        write!(f, "score {score:3}, filled {fill:5.1}%, {ending} at step {steps}")
    }
}

impl Survey {
    fn players(&self) -> &[PlayerKind] {
        if self.ai.is_empty() { &PlayerKind::ALL } else { &self.ai }
    }

    fn seeds(&self) -> impl Iterator<Item = u64> {
        (0..self.maps).map(|index| self.seed.wrapping_add(index))
    }

    fn play(
        &self,
        kind: PlayerKind,
        seeds: &[u64],
        doors: DoorWidth,
        clock: Option<u64>,
    ) -> Vec<Game> {
        let play = |&seed: &u64| {
            let map = Map::generate(seed, doors);
            let rules = Rules { clock, food: self.food.into(), ..Rules::usual(&map, 1) };
            let arena = Arena::new(map, rules, [kind], seed).expect("a generated map is playable");
            (0..self.games).map(move |game| Game::of(seed, &arena.play(game.into())))
        };
        seeds.par_iter().flat_map_iter(play).collect()
    }

    /// The number of maps on which the mean `value` of `games` is under `share` of that of `others`,
    /// and their seeds.
    fn behind(
        &self,
        games: &[Game],
        share: f64,
        others: &[Game],
        value: fn(&Game) -> f64,
    ) -> String {
        let maps = games.chunks(self.games.into()).zip(others.chunks(self.games.into()));
        let behind =
            maps.filter(|(games, others)| mean(games, value) < share * mean(others, value));
        let seeds: Vec<_> = behind.map(|(games, _)| games[0].seed).collect();
        format!("{} {seeds:?}", seeds.len())
    }

    fn print_scores(&self) {
        let has_doors = |&seed: &u64| {
            Map::generate(seed, DoorWidth::One) != Map::generate(seed, DoorWidth::Two)
        };
        let seeds: Vec<_> = self.seeds().filter(has_doors).collect();
        println!("{} of the {} maps have doors", seeds.len(), self.maps);
        if seeds.is_empty() {
            return;
        }
        println!("player      one cell  died  stalled  two cells  ratio  seeds under half");
        for &kind in self.players() {
            let [narrow, wide] = [DoorWidth::One, DoorWidth::Two]
                .map(|doors| self.play(kind, &seeds, doors, Some(Arena::CLOCK)));
            for (narrow, wide) in narrow.iter().zip(&wide).filter(|_| self.each) {
                println!("  map {}: {narrow}; with wide doors {}", narrow.seed, wide.score);
            }
            let [one, two] = [&narrow, &wide].map(|games| mean(games, |game| game.score as f64));
            println!(
                "{kind:10}{one:10.1}{:6}{:9}{two:11.1}{:7.2}  {}",
                count(&narrow, Ending::Died),
                count(&narrow, Ending::Stalled),
                one / two,
                self.behind(&narrow, 0.5, &wide, |game| game.score as f64),
            );
        }
    }

    fn print_fills(&self) {
        let seeds: Vec<_> = self.seeds().collect();
        let (mut solver, mut rival) = (Vec::new(), Vec::new());
        println!("player      mean fill   least  cleared  died  stalled");
        for &kind in self.players() {
            let games = self.play(kind, &seeds, DoorWidth::One, None);
            for game in games.iter().filter(|_| self.each) {
                println!("  map {}: {game}", game.seed);
            }
            println!(
                "{kind:10}{:10.1}%{:7.1}%{:9}{:6}{:9}",
                mean(&games, |game| game.fill),
                games.iter().map(|game| game.fill).fold(f64::INFINITY, f64::min),
                count(&games, Ending::Cleared),
                count(&games, Ending::Died),
                count(&games, Ending::Stalled),
            );
            match kind {
                PlayerKind::Solver => solver = games,
                PlayerKind::Rival => rival = games,
                _ => {}
            }
        }
        if !solver.is_empty() && !rival.is_empty() {
            let seeds = self.behind(&solver, 0.95, &rival, |game| game.fill);
            println!("maps on which solver fills under 95% of what rival does: {seeds}");
        }
    }
}

fn mean(games: &[Game], value: impl Fn(&Game) -> f64) -> f64 {
    games.iter().map(value).sum::<f64>() / games.len() as f64
}

fn count(games: &[Game], ending: Ending) -> usize {
    games.iter().filter(|game| game.ending == ending).count()
}

fn main() {
    match Command::parse() {
        Command::Score(survey) => survey.print_scores(),
        Command::Fill(survey) => survey.print_fills(),
        Command::Show { seed, wide } => {
            let doors = if wide { DoorWidth::Two } else { DoorWidth::One };
            print!("{}", Map::generate(seed, doors).sketch());
        }
    }
}
