//! Measures how hard each level of the campaign is, or each level that is named.
//!
//! `cargo run --release --no-default-features --example difficulty [FIRST_SEED [LEVEL]...]`

mod person;

use std::error::Error;

use coil::ai::PlayerKind;
use coil::arena::{Arena, Entrant};
use coil::level::campaign::{self, WORLD_SIZE};
use coil::level::{Level, Stars};
use coil::store::packs::{LevelCatalogue, Wanted};
use person::Person;
use rayon::prelude::*;

const EXPERT_GAMES: u64 = 20;
const GAMES: u64 = 200;

/// How one player fared on one level.
struct Results {
    /// The share of the games with no star, and with one, two and three.
    shares: [f64; Stars::MOST as usize + 1],
    /// Over the games that it finished.
    median_seconds: u64,
    median_score: usize,
    mean_deaths: f64,
}

impl Results {
    fn of(level: &Level, player: Entrant, seed: u64, games: u64) -> Result<Self, Box<dyn Error>> {
        let arena = Arena::for_level(level, player, seed)?;
        let play = |game| {
            let round = arena.play(game);
            (level.finish(&round), f64::from(round.snakes()[0].deaths()))
        };
        let (finishes, deaths): (Vec<_>, Vec<_>) = (0..games).into_par_iter().map(play).unzip();
        let share = |stars| {
            let earned = finishes.iter().filter(|it| it.map_or(0, |it| it.stars) == stars);
            earned.count() as f64 / games as f64
        };
        Ok(Self {
            shares: [0, 1, 2, 3].map(share),
            median_seconds: median(finishes.iter().flatten().map(|it| it.time.as_secs())),
            median_score: median(finishes.iter().flatten().map(|it| it.score)),
            mean_deaths: deaths.iter().sum::<f64>() / games as f64,
        })
    }

    fn mean_stars(&self) -> f64 {
        self.shares.iter().zip(0..).map(|(share, stars)| share * f64::from(stars)).sum()
    }

    fn columns(&self) -> String {
        let [none, .., three] = self.shares.map(|share| 100.0 * share);
        let Self { median_seconds: seconds, median_score: score, mean_deaths: deaths, .. } = self;
        let (finished, stars) = (100.0 - none, self.mean_stars());
        format!("{finished:5.0}%{three:5.0}%{stars:6.2}{seconds:5}{score:6}{deaths:7.2}")
    }
}

fn stand_in(&Level { step_ms, .. }: &Level) -> Entrant {
    Entrant::new("person", move |seed, seat| Person::new(seed, seat, step_ms))
}

fn median<T: Ord + Copy + Default>(values: impl Iterator<Item = T>) -> T {
    let mut values: Vec<_> = values.collect();
    values.sort();
    values.get(values.len() / 2).copied().unwrap_or_default()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let seed = arguments.next().map_or(Ok(0), |seed| seed.parse())?;
    let mut wanted: Vec<_> = arguments.collect();
    let is_campaign = wanted.is_empty();
    if is_campaign {
        wanted.extend(campaign::files().iter().map(|&(id, _)| id.to_owned()));
    }
    let heading = "  done  ★★★ stars secs score deaths";
    println!("{:12}{:37}{:37}  a person's stand-in", "", "  rival or solver", "  regular");
    println!("{:12}{heading}  {heading}  {heading}", "level");
    let (catalogue, mut world) = (LevelCatalogue::new(None), Vec::new());
    for name in wanted {
        let Wanted::Level(place) = catalogue.locate(&name, jiff::ZonedDateTime::now().date())?
        else {
            return Err(format!("{name} is a folder").into());
        };
        let level = catalogue.load(&place)?;
        let expert = Results::of(&level, level.demonstrator().into(), seed, EXPERT_GAMES)?;
        let regular = Results::of(&level, PlayerKind::Regular.into(), seed, GAMES)?;
        let person = Results::of(&level, stand_in(&level), seed, GAMES)?;
        let label = name.rsplit('/').next().unwrap_or_default().trim_end_matches(".toml");
        println!("{label:12}{}  {}  {}", expert.columns(), regular.columns(), person.columns());
        world.push([expert, regular, person].map(|results| results.mean_stars()));
        if is_campaign && world.len() == WORLD_SIZE {
            let mean =
                |player: usize| world.iter().map(|it| it[player]).sum::<f64>() / WORLD_SIZE as f64;
            println!("{:12}{:18.2}{:38.2}{:38.2}\n", "world", mean(0), mean(1), mean(2));
            world.clear();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No level was tuned on these seeds.
    const SEED: u64 = 2_000_000;

    fn levels() -> impl Iterator<Item = (&'static str, Level)> {
        campaign::files().iter().map(|&(id, text)| (id, Level::parse(text).unwrap()))
    }

    #[test]
    fn an_expert_earns_three_stars_on_every_level() {
        for (id, level) in levels() {
            let arena = Arena::for_level(&level, level.demonstrator(), SEED).unwrap();
            let has_three = |game| level.finish(&arena.play(game)).is_some_and(|it| it.stars == 3);
            assert!((0..EXPERT_GAMES).any(has_three), "{id}");
        }
    }

    #[test]
    fn regular_earns_a_star_more_in_the_first_world_than_in_the_last() {
        let mean = |world: usize| {
            let levels = levels().skip(world * WORLD_SIZE).take(WORLD_SIZE);
            let results =
                levels.map(|(_, it)| Results::of(&it, PlayerKind::Regular.into(), SEED, 40));
            results.map(|results| results.unwrap().mean_stars()).sum::<f64>() / WORLD_SIZE as f64
        };
        assert!(mean(0) >= mean(4) + 1.0, "{} and {}", mean(0), mean(4));
    }

    #[test]
    fn a_person_finishes_the_first_world_nine_times_in_ten_and_every_level_sometimes() {
        for (index, (id, level)) in levels().enumerate() {
            let results = Results::of(&level, stand_in(&level), SEED, 100).unwrap();
            let most_failures = if index < WORLD_SIZE { 0.1 } else { 0.99 };
            assert!(results.shares[0] <= most_failures, "{id}: {:?}", results.shares);
            assert!(
                (30..=180).contains(&results.median_seconds),
                "{id}: {}",
                results.median_seconds
            );
        }
    }
}
