//! The real game under the probe. `scenes [MAP [PLAYER... [TWIST...]]]` opens the welcome screen, a
//! map or a round of computers, and `scenes FILE.json STEP` a replay. `scenes long FILE` writes the
//! replay of a very long snake, and `scenes churn` looks for leaks. `scenes level ID` opens a level,
//! `scenes pack` the maps folder as a pack, and `scenes race MAP` a race.

mod churn;
mod probe;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use clap::ValueEnum;
use coil::ai::PlayerKind;
use coil::app::{self, Launch, Mode};
use coil::grid::{Cell, CellSet, Direction, Size};
use coil::map::{Map, Start};
use coil::replay::{Playback, Recorder, Replay};
use coil::rules::{Contact, FoodSource, Round, RuleChoices, Rules};
use coil::store::{Folders, read_replay};

const LONG: usize = 60_000;

fn main() {
    let launched = Instant::now();
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let mut launch = Launch { folders: Folders::usual(), seed: Some(1), ..Launch::default() };
    match &arguments[..] {
        [] => {}
        [long, file] if long == "long" => {
            return std::fs::write(file, long_snake().to_json()).unwrap();
        }
        [churn] if churn == "churn" => {
            let computers = vec![PlayerKind::Greedy; 4];
            let launch = Launch {
                mode: Some(Mode::Watch),
                computers,
                step_ms: Some(1),
                start: true,
                ..launch
            };
            return churn::run(app::build(launch).unwrap());
        }
        [file, step] if file.ends_with(".json") => {
            launch.replay = Some(Playback::new(read_replay(Path::new(file)).unwrap()).unwrap());
            launch.replay_from = step.parse().unwrap();
        }
        [level, id] if level == "level" => launch.level = Some(id.clone()),
        [race, map] if race == "race" => {
            launch = Launch { race: true, map: Some(map.clone()), start: true, ..launch };
        }
        [pack] if pack == "pack" => {
            launch.level = launch.folders.as_ref().map(|it| it.maps().display().to_string());
        }
        [map] => launch.map = Some(map.clone()),
        [map, words @ ..] => {
            let twists: Vec<_> = words.iter().filter_map(|word| word.parse().ok()).collect();
            let players = &words[..words.len() - twists.len()];
            let computers =
                players.iter().map(|name| PlayerKind::from_str(name, true).unwrap()).collect();
            // With `pass`, all of them are still on the board when the measuring ends.
            let rules =
                RuleChoices { contact: Some(Contact::Pass), twists, ..RuleChoices::default() };
            launch = Launch {
                mode: Some(Mode::Watch),
                map: Some(map.clone()),
                computers,
                rules,
                step_ms: Some(130),
                start: true,
                ..launch
            };
        }
    }
    probe::run(app::build(launch).unwrap(), launched);
}

/// Food that grows on the cells of a list, in order.
struct ListedFood<I>(I);

impl<I: Iterator<Item = Cell>> FoodSource for ListedFood<I> {
    fn pick(&mut self, _: &CellSet) -> Option<Cell> {
        self.0.next()
    }
}

/// A snake that eats its way along a Hilbert curve, so that it bends at four cells in five.
fn long_snake() -> Replay {
    let size = Size::new(256, 256).unwrap();
    let mut curve = vec![(0, 0)];
    for half in (0..8).map(|order| 1 << order) {
        let quarter = |part| {
            curve.iter().map(move |&(x, y)| {
                [(y, x), (x, y + half), (x + half, y + half), (2 * half - 1 - y, half - 1 - x)]
                    [part]
            })
        };
        curve = (0..4).flat_map(quarter).collect();
    }
    let cells: Vec<_> = curve.into_iter().map(|(x, y)| size.cell(x, y).unwrap()).collect();
    let heading = |pair: &[Cell]| {
        Direction::ALL.into_iter().find(|&way| size.beside(pair[0], way) == Some(pair[1])).unwrap()
    };
    let (map, start) =
        (Arc::new(Map::empty(size)), Start { cell: cells[0], heading: heading(&cells) });
    let (rules, mut food) = (
        Rules { length: 1, ..Rules::usual(&map, 1) },
        ListedFood(cells[1..LONG].iter().chain(cells.last()).copied()),
    );
    let mut round = Round::with_starts(map, rules, &[start], &mut food).unwrap();
    let mut recorder = Recorder::new(&round, 0, 130, vec!["solver".into()]);
    for pair in cells.windows(2).take(LONG + 2000) {
        round.step(&[heading(pair)], &mut food);
        recorder.record(&round);
    }
    recorder.finish(&round)
}
