//! The results of many games, as a table for people and as JSON for programs.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::tally::{ENDINGS, Totals};
use super::{Estimate, Tally};
use crate::rules::{Ending, Rules, TwistKind};

/// What an arena has measured. It displays as a table, and serialises as `coil arena --json`.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// The map's name.
    pub map: String,
    pub rules: Rules,
    /// The seed of the first game.
    pub seed: u64,
    pub games: u64,
    pub steps: Estimate,
    /// The games of several seats that had no winner.
    pub draws: u64,
    /// How many games ended each way.
    pub endings: Vec<(Ending, u64)>,
    /// In the order of the entrants.
    pub seats: Vec<SeatReport>,
    /// The same games by start position.
    pub starts: Vec<Standing>,
    /// On a level, in how many games the first seat earned 0, 1, 2 and 3 stars.
    pub stars: Option<[u64; 4]>,
}

/// How one entrant fared.
#[derive(Clone, Debug, PartialEq)]
pub struct SeatReport {
    pub player: String,
    pub standing: Standing,
}

/// The results of one seat, or of one start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub wins: u64,
    /// The games in which it died at least once.
    pub deaths: u64,
    pub win_rate: Estimate,
    pub death_rate: Estimate,
    pub score: Estimate,
}

impl Report {
    pub(super) fn new(
        map: &str,
        rules: Rules,
        seed: u64,
        players: impl Iterator<Item = String>,
        tally: &Tally,
    ) -> Self {
        let games = tally.games;
        let standing = |&Totals { wins, deaths, score }: &Totals| Standing {
            wins,
            deaths,
            win_rate: Estimate::share(wins, games),
            death_rate: Estimate::share(deaths, games),
            score: score.mean(games),
        };
        let seats = players.zip(tally.seats.iter().map(standing));
        let seats: Vec<_> =
            seats.map(|(player, standing)| SeatReport { player, standing }).collect();
        let is_possible =
            |&(ending, _): &_| ending != Ending::Goal || rules.twists.has(TwistKind::GOAL);
        Self {
            map: map.into(),
            rules,
            seed,
            games,
            steps: tally.steps.mean(games),
            draws: tally.draws,
            endings: ENDINGS.into_iter().zip(tally.endings).filter(is_possible).collect(),
            starts: tally.starts[..seats.len()].iter().map(standing).collect(),
            seats,
            stars: None,
        }
    }
}

impl Standing {
    fn to_json(self) -> Value {
        json!({
            "wins": self.wins,
            "win_rate_interval": self.win_rate.interval,
            "deaths": self.deaths,
            "death_rate_interval": self.death_rate.interval,
            "mean_score": self.score.value,
            "mean_score_interval": self.score.interval,
        })
    }

    fn row(&self, label: String) -> [String; 4] {
        [
            label,
            share(self.wins, self.win_rate),
            share(self.deaths, self.death_rate),
            mean(self.score),
        ]
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let seats = self.seats.iter().map(|seat| {
            let mut json = seat.standing.to_json();
            json["player"] = json!(seat.player);
            json
        });
        let endings = self.endings.iter().map(|&(ending, count)| (ending.to_string(), count));
        let mut json = json!({
            "map": self.map,
            "rules": self.rules,
            "seed": self.seed,
            "games": self.games,
            "mean_steps": self.steps.value,
            "mean_steps_interval": self.steps.interval,
            "draws": self.draws,
            "endings": endings.collect::<Value>(),
            "seats": seats.collect::<Value>(),
            "starts": self.starts.iter().map(|start| start.to_json()).collect::<Value>(),
        });
        if let Some(stars) = self.stars {
            json["stars"] = json!(stars);
        }
        json.serialize(serializer)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { map, games, seed, rules, .. } = self;
        let (several, plural) = (self.seats.len() > 1, if *games == 1 { "" } else { "s" });
        write!(f, "{games} game{plural} on {map} from seed {seed}: ")?;
        f.write_str(&rules.describe(self.seats.len()))?;
        match rules.clock {
            Some(steps) => writeln!(f, ", at most {steps} steps\n")?,
            None => writeln!(f, ", no clock\n")?,
        }
        let mut rows = vec![["player", "wins", "deaths", "mean score"].map(String::from)];
        rows.extend(self.seats.iter().map(|seat| seat.standing.row(seat.player.clone())));
        if several {
            rows.push(Default::default());
            rows.extend(self.starts.iter().zip(1..).map(|(it, n)| it.row(format!("start {n}"))));
        }
        table(f, &rows)?;
        let endings = self.endings.iter().filter(|(_, count)| *count > 0);
        let endings: Vec<_> = endings.map(|(ending, count)| format!("{count} {ending}")).collect();
        writeln!(f, "\nmean steps  {}\nendings     {}", mean(self.steps), endings.join(", "))?;
        if several {
            writeln!(f, "draws       {}", self.draws)?;
        }
        if let Some([none, one, two, three]) = self.stars {
            writeln!(f, "stars       {none} none, {one} one, {two} two, {three} three")?;
        }
        writeln!(f, "\nRanges are 95% confidence intervals.")
    }
}

fn table(f: &mut fmt::Formatter, rows: &[[String; 4]]) -> fmt::Result {
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let [a, b, c] = [0, 1, 2].map(|column| widest(column).unwrap_or(0));
    rows.iter().try_for_each(|[label, wins, deaths, score]| {
        writeln!(f, "{}", format!("{label:a$}   {wins:b$}   {deaths:c$}   {score}").trim_end())
    })
}

fn share(count: u64, rate: Estimate) -> String {
    let [low, high] = rate.interval.unwrap_or([0.0, 1.0]).map(|bound| 100.0 * bound);
    format!("{count} = {:.1}% ({low:.1} to {high:.1})", 100.0 * rate.value)
}

fn mean(Estimate { value, interval }: Estimate) -> String {
    match interval {
        Some([_, high]) => format!("{value:.1} ± {:.1}", high - value),
        None => format!("{value:.1}"),
    }
}
