//! Beam search for cheap paths to food.
//!
//! It extends all paths one step at a time, so it knows which cells the tail will have left, and
//! can spend steps on waiting or on packing the body. Of the paths that reach one cell at one time
//! it keeps the cheapest few. That leaves far more variety than keeping the cheapest overall.

use std::cmp::Reverse;

use super::context::{SearchContext, is_food_plentiful};
use super::end_cost::EndCost;
use super::heuristic::Heuristic;
use super::layer::Layer;
use super::move_cost::{Cost, PathSoFar, STEP};
use super::occupancy::{NEVER, Time};
use crate::ai::solver::graph::Graph;
use crate::grid::{Cell, Direction, Grid};
use crate::rules::{Round, Segment};

/// How many moves one search may add to its paths, on a small board.
const MAX_MOVES: usize = 40_000;
/// Enough to cross the largest board from corner to corner.
const MIN_MOVES: usize = 7_000;
/// The widest beam: the most paths of one length.
const MAX_WIDTH: usize = 128;
/// The widest beam when food is plentiful.
const NARROW_WIDTH: usize = 8;
/// A search that could afford no wider a beam than this only follows its heuristic.
const MIN_WIDTH: usize = 4;
/// A search is put off while the food is more steps away than this. Most of them would be a wait.
const MAX_DESCENT: usize = 4_000;
/// The most paths that reach one cell at one time.
const PATHS_PER_CELL: usize = 3;
/// Paths to one cell whose costs are closer than this are likely to be much alike, so only the
/// cheaper is kept.
const MIN_COST_GAP: Cost = 15;
/// Added to a path's rank for each better path to the same cell.
const SAME_CELL_PENALTY: Cost = 384;
/// How much more than the cheapest a path to food may cost, and still have its end cost evaluated.
const COST_MARGIN: Cost = 1920;
/// The least that a step still to come is expected to cost.
const MIN_STEP_COST: Cost = 88;
/// How many paths have their end cost evaluated, on a board of up to [`EVALUATED_AREA`] cells.
const MAX_EVALUATED: usize = 32;
const EVALUATED_AREA: usize = 1000;

/// Copying this many words of a path's bits counts as a visit to one cell.
const WORDS_PER_VISIT: usize = 48;

/// The last move of a path, and the index in [`Beam::nodes`] of the move before.
#[derive(Clone, Copy)]
struct Node {
    at: Segment,
    parent_node: u32,
}

/// One more move for a path: its cost, parent and direction, packed so that the cheaper is the
/// smaller number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Extension(u64);

impl Extension {
    const NONE: Self = Self(u64::MAX);

    fn new(cost: Cost, parent: usize, direction: Direction) -> Self {
        Self((cost.max(0) as u64) << 32 | (parent << 2 | direction.index()) as u64)
    }

    fn cost(self) -> Cost {
        (self.0 >> 32) as Cost
    }

    fn parent(self) -> usize {
        self.0 as u32 as usize >> 2
    }

    fn direction(self) -> Direction {
        Direction::ALL[self.0 as usize & 3]
    }
}

/// An extension that may join the next layer.
#[derive(Clone, Copy)]
struct Chosen {
    /// Its cost so far plus an estimate of the rest. The lowest are kept.
    rank: Cost,
    cell: Cell,
    extension: Extension,
}

/// A path that ends on food.
#[derive(Clone, Copy)]
struct Arrival {
    cost: Cost,
    last: Node,
}

#[derive(Clone)]
pub struct Beam {
    heuristic: Heuristic,
    end_cost: EndCost,
    /// The head, and then every move of every path. Those of `layer` come last.
    nodes: Vec<Node>,
    layer: Layer,
    next_layer: Layer,
    /// The best extensions into each cell, cheapest first.
    extensions: Grid<[Extension; PATHS_PER_CELL]>,
    /// The cells that have any.
    extended_cells: Vec<Cell>,
    /// The extensions that make the next layer.
    chosen: Vec<Chosen>,
    ranks: Vec<Cost>,
    arrivals: Vec<Arrival>,
    /// A path that is likely to cost more than this is dropped.
    bound: Cost,
    work: usize,
}

impl Beam {
    pub fn new(graph: &Graph) -> Self {
        Self {
            heuristic: Heuristic::new(graph),
            end_cost: EndCost::new(graph),
            nodes: Vec::new(),
            layer: Layer::new(graph),
            next_layer: Layer::new(graph),
            extensions: Grid::filled(graph.size(), [Extension::NONE; PATHS_PER_CELL]),
            extended_cells: Vec::new(),
            chosen: Vec::new(),
            ranks: Vec::new(),
            arrivals: Vec::new(),
            bound: 0,
            work: 0,
        }
    }

    /// The work of all its searches that grows with the board, in visits to cells.
    pub fn work(&self) -> usize {
        self.work + self.heuristic.work()
    }

    /// Takes the best path that is left from the last search. It ends on its only food.
    pub fn next_path(&mut self) -> Option<Vec<Segment>> {
        self.arrivals.pop().map(|arrival| path(&self.nodes, arrival.last))
    }

    /// Searches, and gives the fewest steps in which food might be reached.
    pub fn search(&mut self, context: &SearchContext, round: &Round) -> Option<Time> {
        self.arrivals.clear();
        let distance = self.heuristic.steps_to_food(context, round)?;
        // A move takes longer on a large board, as more bits are copied. Among other snakes a plan
        // soon becomes invalid, and all of them must search within one frame.
        let snakes = round.living().len();
        let max_moves = (MAX_MOVES * 96 / (self.layer.words() + 72) / snakes).max(MIN_MOVES);
        let is_plentiful = is_food_plentiful(round);
        let max_width = if is_plentiful { NARROW_WIDTH } else { MAX_WIDTH };
        let width = (max_moves / (2 * distance as usize + 32)).min(max_width);
        if distance as usize > MAX_DESCENT {
            return Some(distance);
        }
        self.heuristic.fill_estimates(context, round.food());
        if width > MIN_WIDTH {
            self.grow(context, max_moves, width);
            self.work += self.nodes.len() * self.layer.words() / WORDS_PER_VISIT;
        }
        if self.arrivals.is_empty()
            && let Some(path) = self.heuristic.descend(context)
        {
            self.add_only_arrival(context, &path);
        }
        self.arrivals.sort_by_key(|arrival| arrival.cost);
        if !is_plentiful && self.arrivals.len() > 1 {
            self.add_end_costs(context, snakes);
        }
        self.arrivals.sort_by_key(|arrival| Reverse(arrival.cost));
        Some(distance)
    }

    fn add_only_arrival(&mut self, context: &SearchContext, path: &[Segment]) {
        self.nodes.clear();
        self.nodes.push(Node { at: context.occupancy.head(), parent_node: 0 });
        self.nodes.extend(path.iter().zip(0..).map(|(&at, parent_node)| Node { at, parent_node }));
        self.arrivals.push(Arrival { cost: 0, last: self.nodes[path.len()] });
    }

    fn grow(&mut self, context: &SearchContext, max_moves: usize, width: usize) {
        self.nodes.clear();
        self.nodes.push(Node { at: context.occupancy.head(), parent_node: 0 });
        self.layer.begin();
        self.bound = 1 << 29;
        let mut time = 0;
        while self.layer.len() > 0 && self.nodes.len() < max_moves {
            time += 1;
            self.expand(context, time);
            self.rank(time, self.arrivals.is_empty() && self.nodes.len() > max_moves / 2);
            self.prune(width);
            self.advance(context.graph);
        }
    }

    /// Tries every next move of each path. It keeps the cheapest few into each cell, and the paths
    /// that reach food.
    fn expand(&mut self, context: &SearchContext, time: Time) {
        let (occupancy, first) = (context.occupancy, self.nodes.len() - self.layer.len());
        let lone_head = time == 1 && occupancy.body().len() == 1;
        for (parent, (cost, bits)) in self.layer.paths().enumerate() {
            let at = self.nodes[first + parent].at;
            for edge in context.edges_from(at.cell) {
                let back = edge.direction == at.heading.opposite() && !lone_head;
                let estimate = self.heuristic.estimate(edge.to);
                let meal_time = estimate.meal_time(time);
                if occupancy.opens()[edge.to] > time
                    || bits.covers(edge.to)
                    || back
                    || meal_time >= NEVER
                {
                    continue;
                }
                let cost = cost + context.move_cost.of(edge, time, meal_time, &bits);
                if estimate.steps > 0 {
                    let best = &mut self.extensions[edge.to];
                    if best[0] == Extension::NONE {
                        self.extended_cells.push(edge.to);
                    }
                    let mut extension = Extension::new(cost, parent, edge.direction);
                    for kept in best {
                        (*kept, extension) = (extension.min(*kept), extension.max(*kept));
                    }
                } else if time >= occupancy.earliest_meal() && cost <= self.bound {
                    let parent_node = (first + parent) as u32;
                    self.arrivals
                        .push(Arrival { cost, last: Node { at: edge.segment(), parent_node } });
                    self.bound = self.bound.min(cost + COST_MARGIN);
                }
            }
        }
    }

    /// Ranks the extensions that are worth keeping. The heuristic's costs mislead, since the best
    /// paths avoid them by waiting. So it ranks by steps alone, unless the search
    /// `is_short_of_work`.
    fn rank(&mut self, time: Time, is_short_of_work: bool) {
        self.chosen.clear();
        for cell in self.extended_cells.drain(..) {
            let estimate = self.heuristic.estimate(cell);
            let steps = estimate.meal_time(time) - time;
            let mut penalty = if is_short_of_work { 3 * estimate.cost } else { steps * STEP };
            let mut min_cost = 0;
            for extension in
                std::mem::replace(&mut self.extensions[cell], [Extension::NONE; PATHS_PER_CELL])
            {
                if extension == Extension::NONE
                    || extension.cost() + steps * MIN_STEP_COST > self.bound
                {
                    break;
                }
                if extension.cost() >= min_cost {
                    self.chosen.push(Chosen { rank: extension.cost() + penalty, cell, extension });
                    penalty += SAME_CELL_PENALTY;
                    min_cost = extension.cost() + MIN_COST_GAP;
                }
            }
        }
    }

    /// Keeps the best `width` extensions, and some that tie with them.
    fn prune(&mut self, width: usize) {
        if self.chosen.len() > width {
            self.ranks.clear();
            self.ranks.extend(self.chosen.iter().map(|chosen| chosen.rank));
            let worst = *self.ranks.select_nth_unstable(width - 1).1;
            self.chosen.retain(|chosen| chosen.rank <= worst);
            self.chosen.truncate(2 * width);
        }
    }

    /// Makes the chosen extensions the next layer.
    fn advance(&mut self, graph: &Graph) {
        let first = self.nodes.len() - self.layer.len();
        self.next_layer.clear();
        for &Chosen { cell, extension, .. } in &self.chosen {
            self.next_layer.push(graph, &self.layer, extension.parent(), cell, extension.cost());
            let at = Segment { cell, heading: extension.direction() };
            self.nodes.push(Node { at, parent_node: (first + extension.parent()) as u32 });
        }
        std::mem::swap(&mut self.layer, &mut self.next_layer);
    }

    /// Adds the end cost to each of the first arrivals, and drops the rest.
    fn add_end_costs(&mut self, context: &SearchContext, snakes: usize) {
        let affordable =
            MAX_EVALUATED * EVALUATED_AREA / context.graph.size().area().max(EVALUATED_AREA);
        self.arrivals.truncate((affordable / snakes).max(2));
        self.end_cost.prepare(context);
        for Arrival { cost, last } in &mut self.arrivals {
            *cost += self.end_cost.evaluate(context, &path(&self.nodes, *last));
            self.work += self.end_cost.visited();
        }
    }
}

/// The moves that lead up to `last`. The first of `nodes` is the head, and no move.
fn path(nodes: &[Node], last: Node) -> Vec<Segment> {
    let parent_node =
        |node: &Node| (node.parent_node > 0).then(|| nodes[node.parent_node as usize]);
    let mut path: Vec<_> = std::iter::successors(Some(last), parent_node).map(|it| it.at).collect();
    path.reverse();
    path
}
