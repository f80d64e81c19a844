//! Gets a snake of any shape on to a tour: a depth-first search that plays for time.

use super::surveyor::{Margin, Surveyor};
use super::tour::Tour;
use crate::ai::rng::PlayerRng;
use crate::ai::solver::network::Network;
use crate::ai::solver::pairs;
use crate::grid::{Cell, CellSet, Direction, Grid};
use crate::rules::{Round, Segment, Snake};

/// How many cells one search may visit. In a crowd, many snakes may need one in the same step.
const EFFORT: usize = 100_000;

/// A path that ends on `tour`. Without one, it is the first move of the longest life in sight.
pub struct Escape {
    pub path: Vec<Segment>,
    pub tour: Option<Tour>,
}

/// It tries first without a meal, as the food that grows after one cannot be foreseen.
pub fn rescue(
    network: &Network,
    surveyor: &mut Surveyor,
    round: &Round,
    snake: &Snake,
    (blocked, fasting): (&CellSet, &CellSet),
    rng: &mut PlayerRng,
) -> Escape {
    let mut search = |off_limits| {
        let trial = Trial::new(round, snake, off_limits);
        search(network, surveyor, trial, blocked, rng)
    };
    let (lean, lean_life) = search(fasting);
    if lean.tour.is_some() {
        return lean;
    }
    let (fed, fed_life) = search(blocked);
    let lasts = lean_life >= fed_life.min(2 * round.map().floor());
    if lasts && fed.tour.is_none() { lean } else { fed }
}

/// The best escape, and about how many steps it lasts if it ends on no tour.
fn search(
    network: &Network,
    surveyor: &mut Surveyor,
    mut trial: Trial,
    blocked: &CellSet,
    rng: &mut PlayerRng,
) -> (Escape, usize) {
    let (first, limit) = (trial.trail.len(), surveyor.work() + EFFORT / pairs(trial.round).pow(2));
    let ample = 2 * trial.round.map().floor();
    let mut untried = vec![trial.moves(network, rng)];
    let (mut longest, mut opening) = (0, None);
    while let Some(moves) = untried.last_mut()
        && surveyor.work() + trial.work < limit
        && longest < ample
    {
        let Some(next) = moves.pop() else {
            untried.pop();
            trial.take_back();
            continue;
        };
        trial.play(next);
        let tour = surveyor.close(network, trial.body(), trial.length, blocked, Margin::Full);
        if tour.is_some() {
            return (Escape { path: trial.trail.split_off(first), tour }, usize::MAX);
        }
        let (hopeful, room) = trial.prospect();
        if untried.len() + room > longest {
            (longest, opening) = (untried.len() + room, Some(trial.trail[first]));
        }
        untried.push(if hopeful { trial.moves(network, rng) } else { Vec::new() });
    }
    (Escape { path: opening.into_iter().collect(), tour: None }, longest)
}

/// A snake that can play moves and take them back.
struct Trial<'a> {
    round: &'a Round,
    blocked: &'a CellSet,
    /// The real body from tail to head, and then the moves played.
    trail: Vec<Segment>,
    length: usize,
    /// Where each cell last comes in the trail, counted from 1.
    places: Grid<usize>,
    /// For each move played, its cell's place and the length as they were before it.
    undo: Vec<(usize, usize)>,
    work: usize,
}

impl<'a> Trial<'a> {
    fn new(round: &'a Round, snake: &Snake, blocked: &'a CellSet) -> Self {
        let trail: Vec<_> = snake.segments().iter().rev().copied().collect();
        let mut places = Grid::filled(round.map().size(), 0);
        trail.iter().zip(1..).for_each(|(segment, place)| places[segment.cell] = place);
        Self { round, blocked, trail, length: snake.length(), places, undo: Vec::new(), work: 0 }
    }

    fn body(&self) -> &[Segment] {
        &self.trail[self.trail.len().saturating_sub(self.length)..]
    }

    fn has_food(&self, cell: Cell) -> bool {
        self.round.has_food(cell) && self.places[cell] == 0
    }

    fn play(&mut self, next: Segment) {
        self.undo.push((self.places[next.cell], self.length));
        self.length += usize::from(self.has_food(next.cell));
        self.trail.push(next);
        self.places[next.cell] = self.trail.len();
    }

    fn take_back(&mut self) {
        if let Some(before) = self.undo.pop()
            && let Some(last) = self.trail.pop()
        {
            (self.places[last.cell], self.length) = before;
        }
    }

    /// In how many steps the head may enter `cell`.
    fn wait(&self, cell: Cell) -> usize {
        match self.places[cell] {
            0 => 0,
            place => self.round.opening_step(self.length, self.trail.len() - place),
        }
    }

    fn beside(&self, cell: Cell) -> impl Iterator<Item = Segment> {
        let step =
            move |heading| Some(Segment { cell: self.round.landing(cell, heading)?, heading });
        Direction::ALL.into_iter().filter_map(step).filter(|to| !self.blocked.contains(to.cell))
    }

    /// The moves that it survives, best last. Hugging walls leaves the most room for later.
    fn moves(&mut self, network: &Network, rng: &mut PlayerRng) -> Vec<Segment> {
        let head = self.trail[self.trail.len() - 1];
        let may_turn =
            |heading: Direction| heading != head.heading.opposite() || self.body().len() == 1;
        let survives = |to: &Segment| may_turn(to.heading) && self.wait(to.cell) <= 1;
        let mut moves: Vec<_> = self.beside(head.cell).filter(survives).collect();
        rng.shuffle(&mut moves);
        let uncoiling = self.trail.len() < self.length;
        moves.sort_by_key(|to| {
            let exits = self.beside(to.cell).filter(|next| self.wait(next.cell) <= 2).count();
            let tidy = uncoiling && network.is_street(head.cell, to.cell);
            (tidy, !self.has_food(to.cell), network.allows(head.cell, to.heading), 4 - exits)
        });
        moves
    }

    /// Whether the head has room to wait until the body round it opens, and how much room.
    fn prospect(&mut self) -> (bool, usize) {
        let mut seen = CellSet::new(self.places.size());
        let mut stack = vec![self.trail[self.trail.len() - 1].cell];
        let (mut room, mut soonest) = (0, self.length);
        while let Some(cell) = stack.pop()
            && room + 1 < soonest
        {
            for next in self.beside(cell) {
                match self.wait(next.cell) {
                    0 if seen.insert(next.cell) => {
                        room += 1;
                        stack.push(next.cell);
                    }
                    0 => {}
                    wait => soonest = soonest.min(wait),
                }
            }
        }
        self.work += room + 1;
        (room + 1 >= soonest, room)
    }
}
