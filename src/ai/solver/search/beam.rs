//! Beam search for cheap paths to food.
//!
//! It extends all paths one step at a time, so it knows which cells the tail will have left, and
//! can spend steps on waiting or on packing the body. The beam narrows as its paths grow long, so
//! that a wait of thousands of steps is still searched to its end.

use super::context::{SearchContext, is_food_plentiful};
use super::end_cost::EndCost;
use super::extensions::{Extension, Extensions};
use super::heuristic::Heuristic;
use super::layer::Layer;
use super::move_cost::{Cost, PathSoFar};
use super::occupancy::{NEVER, Time};
use super::pruning::Pruning;
use crate::ai::solver::graph::Graph;
use crate::grid::CellSet;
use crate::rules::{Round, Segment};

/// The most that the beam's width times the length of its paths may be, for one snake.
const EFFORT: usize = 20_000;
/// A search ends when it has added this many times its effort in moves.
const MOVES_PER_EFFORT: usize = 6;
/// A move takes twice as long when a path has this many words of bits to copy.
const SLOW_WORDS: usize = 1_000;
/// The narrowest beam.
const MIN_WIDTH: usize = 6;
/// The widest beam when food is plentiful.
const NARROW_WIDTH: usize = 8;
/// A search is put off while the food is more steps away than this. Most of them would be a wait.
const MAX_DISTANCE: usize = 6_000;
/// The most that the board's area times the paths whose ends are evaluated may be, for one snake.
const EVALUATED_CELLS: usize = 200_000;
/// A bound that no path comes near.
const NO_BOUND: Cost = 1 << 29;

/// A move counts as a visit to one cell for each this many words of a path's bits.
const WORDS_PER_VISIT: usize = 96;

/// The last move of a path, and the index in [`Beam::nodes`] of the move before.
#[derive(Clone, Copy)]
struct Node {
    at: Segment,
    parent_node: u32,
}

/// A path that ends on food.
#[derive(Clone, Copy)]
struct Arrival {
    /// The cost of its moves, or once it has been evaluated, of its steps and its end.
    cost: f64,
    last: Node,
}

#[derive(Clone)]
pub struct Beam {
    heuristic: Heuristic,
    end_cost: EndCost,
    /// The head, and then every move of every path. Those of `layer` come last.
    nodes: Vec<Node>,
    layer: Layer,
    extensions: Extensions,
    pruning: Pruning,
    arrivals: Vec<Arrival>,
    /// A path that is likely to cost more than this is dropped.
    bound: Cost,
    work: usize,
}

impl Beam {
    pub fn new(graph: &Graph, fertile: &CellSet) -> Self {
        Self {
            heuristic: Heuristic::new(graph),
            end_cost: EndCost::new(graph, fertile),
            nodes: Vec::new(),
            layer: Layer::new(graph),
            extensions: Extensions::new(graph.size()),
            pruning: Pruning::new(),
            arrivals: Vec::new(),
            bound: NO_BOUND,
            work: 0,
        }
    }

    /// The work of all its searches that grows with the board, in visits to cells.
    pub fn work(&self) -> usize {
        self.work + self.heuristic.work() + self.end_cost.work()
    }

    /// Takes the best path that is left from the last search. It ends on its only food.
    pub fn next_path(&mut self) -> Option<Vec<Segment>> {
        self.arrivals.pop().map(|arrival| path(&self.nodes, arrival.last))
    }

    /// Searches, and gives the fewest steps in which food might be reached.
    pub fn search(&mut self, context: &SearchContext, round: &Round) -> Option<Time> {
        self.arrivals.clear();
        let distance = self.heuristic.steps_to_food(context, round)?;
        if distance as usize > MAX_DISTANCE {
            return Some(distance);
        }
        // Among other snakes a plan soon becomes invalid, and all must search within one frame.
        let (snakes, is_plentiful) = (round.living().len(), is_food_plentiful(round));
        let effort = EFFORT * SLOW_WORDS / (SLOW_WORDS + self.layer.words()) / snakes;
        let width =
            if is_plentiful { NARROW_WIDTH } else { context.weights.beam.width as usize / snakes };
        self.heuristic.fill_estimates(context, round.food());
        if distance as usize * MIN_WIDTH <= effort * MOVES_PER_EFFORT {
            self.grow(context, distance, effort, width);
            self.work += self.nodes.len() * self.layer.words() / WORDS_PER_VISIT;
        }
        if self.arrivals.is_empty()
            && let Some(path) = self.heuristic.descend(context)
        {
            self.add_only_arrival(context, &path);
        }
        self.sort_arrivals();
        if !is_plentiful && self.arrivals.len() > 1 {
            self.evaluate_arrivals(context, snakes);
        }
        Some(distance)
    }

    fn begin(&mut self, context: &SearchContext) {
        self.nodes.clear();
        self.nodes.push(Node { at: context.occupancy.head(), parent_node: 0 });
    }

    fn add_only_arrival(&mut self, context: &SearchContext, path: &[Segment]) {
        self.begin(context);
        self.nodes.extend(path.iter().zip(0..).map(|(&at, parent_node)| Node { at, parent_node }));
        self.arrivals.push(Arrival { cost: 0.0, last: self.nodes[path.len()] });
    }

    fn grow(&mut self, context: &SearchContext, distance: Time, effort: usize, max_width: usize) {
        self.begin(context);
        self.layer.begin(context.occupancy.head());
        self.bound = NO_BOUND;
        let mut time = 0;
        while !self.layer.tips().is_empty() && self.nodes.len() < effort * MOVES_PER_EFFORT {
            time += 1;
            let first_parent = self.nodes.len() - self.layer.tips().len();
            self.expand(context, time, first_parent);
            self.pruning.rank(context, &self.heuristic, &mut self.extensions, time, self.bound);
            let width = (effort / time.max(distance) as usize).min(max_width).max(MIN_WIDTH);
            let best = self.pruning.best(width);
            self.nodes.extend(best.clone().map(|extension| Node {
                at: extension.segment(),
                parent_node: (first_parent + extension.parent()) as u32,
            }));
            self.layer.advance(context.graph, best);
        }
        self.arrivals.retain(|arrival| arrival.cost <= f64::from(self.bound));
    }

    /// Tries every next move of each path. It keeps the cheapest few into each cell, and the paths
    /// that reach food.
    fn expand(&mut self, context: &SearchContext, time: Time, first_parent: usize) {
        let occupancy = context.occupancy;
        let lone_head = time == 1 && occupancy.body().len() == 1;
        for (parent, tip) in self.layer.tips().iter().enumerate() {
            let bits = self.layer.bits(tip);
            for edge in context.edges_from(tip.at.cell) {
                let back = edge.direction == tip.at.heading.opposite() && !lone_head;
                let estimate = self.heuristic.estimate(edge.to);
                let meal_time = estimate.meal_time(time);
                // One branch for all four tests is quicker than one for each.
                if (occupancy.opens()[edge.to] > time)
                    | bits.covers(edge.to)
                    | back
                    | (meal_time >= NEVER)
                {
                    continue;
                }
                let cost =
                    (tip.cost + context.move_cost.of(edge, time, meal_time, &bits)).min(NO_BOUND);
                if estimate.steps > 0 {
                    self.extensions.offer(Extension::new(cost, parent, edge.segment()));
                } else if time >= occupancy.earliest_meal() && cost <= self.bound {
                    let last =
                        Node { at: edge.segment(), parent_node: (first_parent + parent) as u32 };
                    self.arrivals.push(Arrival { cost: f64::from(cost), last });
                    self.bound = self.bound.min(cost + context.margin(context.weights.beam.margin));
                }
            }
        }
    }

    /// Keeps the cheapest arrivals, and orders them by their steps and their ends instead.
    fn evaluate_arrivals(&mut self, context: &SearchContext, snakes: usize) {
        let affordable = EVALUATED_CELLS / context.graph.size().area();
        let kept = (affordable.min(context.weights.beam.evaluated as usize) / snakes).max(2);
        self.arrivals.drain(..self.arrivals.len().saturating_sub(kept));
        self.end_cost.prepare(context);
        for Arrival { cost, last } in &mut self.arrivals {
            *cost = self.end_cost.evaluate(context, &path(&self.nodes, *last));
        }
        self.sort_arrivals();
    }

    /// Puts the cheapest last.
    fn sort_arrivals(&mut self) {
        self.arrivals.sort_by(|first, second| second.cost.total_cmp(&first.cost));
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
