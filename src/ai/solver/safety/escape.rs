//! Gets a snake of any shape on to a tour, by a depth-first search for moves that keep it alive
//! until its body has moved out of the way.

use super::tour::Tour;
use super::tour_builder::{TourBuilder, TourRequest};
use crate::ai::rng::PlayerRng;
use crate::ai::solver::graph::Graph;
use crate::ai::solver::search_groups;
use crate::grid::{Cell, CellSet, Direction, Grid};
use crate::rules::{Round, Segment, Snake};

/// How many cells one search may visit. It is cut when there are many snakes, as all may need a
/// search in the same step.
const MAX_WORK: usize = 100_000;

/// A path that ends on `tour`. With no tour, it is the first move of the longest survival found.
pub struct Escape {
    pub path: Vec<Segment>,
    pub tour: Option<Tour>,
}

/// Searches without a meal first, since the food that grows after one cannot be foreseen. But a
/// snake at its start takes to the lattice if it can, as much food would leave it no later chance.
pub fn find_escape(
    request: TourRequest,
    tour_builder: &mut TourBuilder,
    snake: &Snake,
    blocked_or_food: &CellSet,
    rng: &mut PlayerRng,
) -> Escape {
    let TourRequest { graph, round, blocked, .. } = request;
    let mut search = |off_limits| {
        let trial = TrialSnake::new(round, snake, off_limits);
        search(request, tour_builder, trial, rng)
    };
    if graph.left_out().is_some() && snake.body().len() <= 2 {
        let (start, _) = search(blocked);
        if start.tour.is_some() {
            return start;
        }
    }
    let (unfed, unfed_life) = search(blocked_or_food);
    if unfed.tour.is_some() {
        return unfed;
    }
    let (fed, fed_life) = search(blocked);
    let lasts = unfed_life >= fed_life.min(2 * round.map().floor());
    if lasts && fed.tour.is_none() { unfed } else { fed }
}

/// The best escape, and about how many steps it lasts if it ends on no tour.
fn search(
    request: TourRequest,
    tour_builder: &mut TourBuilder,
    mut trial: TrialSnake,
    rng: &mut PlayerRng,
) -> (Escape, usize) {
    let (first, limit) =
        (trial.history.len(), tour_builder.work() + MAX_WORK / search_groups(trial.round).pow(2));
    let graph = request.graph;
    let enough = 2 * trial.round.map().floor();
    let mut untried = vec![trial.moves(graph, rng)];
    let (mut longest, mut first_move) = (0, None);
    while let Some(moves) = untried.last_mut()
        && tour_builder.work() + trial.work < limit
        && longest < enough
    {
        let Some(next) = moves.pop() else {
            untried.pop();
            trial.undo_move();
            continue;
        };
        trial.play(next);
        let tour = tour_builder.tour_along(request, trial.body(), trial.length);
        if tour.is_some() {
            return (Escape { path: trial.history.split_off(first), tour }, usize::MAX);
        }
        let (can_wait, room) = trial.room_to_wait();
        if untried.len() + room > longest {
            (longest, first_move) = (untried.len() + room, Some(trial.history[first]));
        }
        untried.push(if can_wait { trial.moves(graph, rng) } else { Vec::new() });
    }
    (Escape { path: first_move.into_iter().collect(), tour: None }, longest)
}

/// A snake that can play moves and take them back.
struct TrialSnake<'a> {
    round: &'a Round,
    blocked: &'a CellSet,
    /// The real body from tail to head, and then the moves played.
    history: Vec<Segment>,
    length: usize,
    /// Where each cell last comes in `history`, counted from 1. It is 0 for a cell that never does.
    positions: Grid<usize>,
    /// For each move played, its cell's position and the length as they were before it.
    undo: Vec<(usize, usize)>,
    work: usize,
}

impl<'a> TrialSnake<'a> {
    fn new(round: &'a Round, snake: &Snake, blocked: &'a CellSet) -> Self {
        let history: Vec<_> = snake.segments().rev().collect();
        let mut positions = Grid::filled(round.map().size(), 0);
        history.iter().zip(1..).for_each(|(segment, position)| positions[segment.cell] = position);
        Self {
            round,
            blocked,
            history,
            length: snake.length(),
            positions,
            undo: Vec::new(),
            work: 0,
        }
    }

    fn body(&self) -> &[Segment] {
        &self.history[self.history.len().saturating_sub(self.length)..]
    }

    fn has_food(&self, cell: Cell) -> bool {
        self.round.has_food(cell) && self.positions[cell] == 0
    }

    fn play(&mut self, next: Segment) {
        self.undo.push((self.positions[next.cell], self.length));
        self.length += usize::from(self.has_food(next.cell));
        self.history.push(next);
        self.positions[next.cell] = self.history.len();
    }

    fn undo_move(&mut self) {
        if let Some(before) = self.undo.pop()
            && let Some(last) = self.history.pop()
        {
            (self.positions[last.cell], self.length) = before;
        }
    }

    /// In how many steps the head may enter `cell`.
    fn opening_step(&self, cell: Cell) -> usize {
        match self.positions[cell] {
            0 => 0,
            position => self.round.opening_step(self.length, self.history.len() - position),
        }
    }

    fn beside(&self, cell: Cell) -> impl Iterator<Item = Segment> {
        let step =
            move |heading| Some(Segment { cell: self.round.landing(cell, heading)?, heading });
        Direction::ALL.into_iter().filter_map(step).filter(|to| !self.blocked.contains(to.cell))
    }

    /// The moves that it survives, best last. Keeping to the walls leaves the most room for later.
    fn moves(&mut self, graph: &Graph, rng: &mut PlayerRng) -> Vec<Segment> {
        let head = self.history[self.history.len() - 1];
        let may_turn =
            |heading: Direction| heading != head.heading.opposite() || self.body().len() == 1;
        let survives = |to: &Segment| may_turn(to.heading) && self.opening_step(to.cell) <= 1;
        let mut moves: Vec<_> = self.beside(head.cell).filter(survives).collect();
        rng.shuffle(&mut moves);
        let uncoiling = self.history.len() < self.length;
        moves.sort_by_key(|to| {
            let exits =
                self.beside(to.cell).filter(|next| self.opening_step(next.cell) <= 2).count();
            let on_lattice = uncoiling && graph.is_lattice_edge(head.cell, to.cell);
            (on_lattice, !self.has_food(to.cell), graph.allows(head.cell, to.heading), 4 - exits)
        });
        moves
    }

    /// Whether the head has room to wait until the body around it opens, and how much room. This
    /// flood fill stops as soon as there is enough.
    fn room_to_wait(&mut self) -> (bool, usize) {
        let mut seen = CellSet::new(self.positions.size());
        let mut stack = vec![self.history[self.history.len() - 1].cell];
        let (mut room, mut soonest) = (0, self.length);
        while let Some(cell) = stack.pop()
            && room + 1 < soonest
        {
            for next in self.beside(cell) {
                match self.opening_step(next.cell) {
                    0 if seen.insert(next.cell) => {
                        room += 1;
                        stack.push(next.cell);
                    }
                    0 => {}
                    step => soonest = soonest.min(step),
                }
            }
        }
        self.work += room + 1;
        (room + 1 >= soonest, room)
    }
}
