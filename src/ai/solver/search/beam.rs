//! The search for cheap ways to food.
//!
//! It grows all paths one step at a time, so it knows which cells the tail will have left, and
//! can spend steps on waiting or on tidying up. Of the paths that reach one cell at one time it
//! keeps the cheapest few. That leaves far more variety than keeping the cheapest overall.

use std::cmp::Reverse;

use super::guide::Guide;
use super::layer::Layer;
use super::outlook::Outlook;
use super::quest::Quest;
use super::timetable::{NEVER, Time};
use super::tolls::{Cost, Past, STEP};
use crate::ai::solver::network::Network;
use crate::grid::{Cell, Direction, Grid};
use crate::rules::{Round, Segment};

/// How many moves one search may lay, on a small board.
const EFFORT: usize = 40_000;
/// Enough to cross the largest board from corner to corner.
const LEAST_EFFORT: usize = 7_000;
/// The most paths of one length.
const WIDEST: usize = 128;
/// A search that could afford no more paths than this is put off until the food is nearer.
const NARROWEST: usize = 4;
/// The most paths that reach one cell at one time.
const PER_CELL: usize = 3;
/// Paths to one cell whose costs are closer than this are likely to be much alike.
const ALIKE: Cost = 15;
/// How far each path to a cell is set back for every better one there.
const CROWDING: Cost = 384;
/// How much dearer than the cheapest a path to food may be, and still get its outlook judged.
const LEEWAY: Cost = 1920;
/// The least that a step still to come is expected to cost.
const LIKELY_STEP: Cost = 88;
/// How many paths get their outlook judged, on a board of up to [`JUDGED_AREA`] cells.
const JUDGED: usize = 32;
const JUDGED_AREA: usize = 1000;

/// The last move of a path, and the place in [`Beam::traces`] of the move before.
#[derive(Clone, Copy)]
struct Trace {
    at: Segment,
    before: u32,
}

/// A way to lengthen a path, packed so that the cheaper is the smaller number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer(u64);

impl Offer {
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

#[derive(Clone)]
pub struct Beam {
    guide: Guide,
    outlook: Outlook,
    /// The head, and then every move laid. Those of `layer` come last.
    traces: Vec<Trace>,
    layer: Layer,
    spare: Layer,
    /// The best offers to each cell, cheapest first.
    offers: Grid<[Offer; PER_CELL]>,
    /// The cells that have any.
    offered: Vec<Cell>,
    /// The offers that make the next layer, each with its rank.
    chosen: Vec<(Cost, Cell, Offer)>,
    ranks: Vec<Cost>,
    /// The paths that end on food.
    arrivals: Vec<(Cost, Trace)>,
    /// A path that is likely to cost more than this is dropped.
    bound: Cost,
}

impl Beam {
    pub fn new(network: &Network) -> Self {
        Self {
            guide: Guide::new(network),
            outlook: Outlook::new(network),
            traces: Vec::new(),
            layer: Layer::new(network),
            spare: Layer::new(network),
            offers: Grid::filled(network.size(), [Offer::NONE; PER_CELL]),
            offered: Vec::new(),
            chosen: Vec::new(),
            ranks: Vec::new(),
            arrivals: Vec::new(),
            bound: 0,
        }
    }

    /// Takes the best path that is left from the last search. It ends on its only food.
    pub fn next_path(&mut self) -> Option<Vec<Segment>> {
        self.arrivals.pop().map(|arrival| path(&self.traces, arrival.1))
    }

    /// Searches, and gives the fewest steps in which food might be reached.
    pub fn search(&mut self, quest: &Quest, round: &Round) -> Option<Time> {
        self.arrivals.clear();
        let distance = self.guide.measure(quest, round)?;
        // A move takes longer to lay on a large board, as more marks are copied. Among other
        // snakes a plan is soon spoilt, and all of them have to think within one frame.
        let snakes = round.living().len();
        let effort = (EFFORT * 96 / (self.layer.words() + 72) / snakes).max(LEAST_EFFORT);
        let width = (effort / (2 * distance as usize + 32)).min(WIDEST);
        if width > NARROWEST {
            self.guide.survey(quest, round.food());
            self.grow(quest, effort, width);
            self.judge(quest, snakes);
        }
        Some(distance)
    }

    fn grow(&mut self, quest: &Quest, effort: usize, width: usize) {
        self.traces.clear();
        self.traces.push(Trace { at: quest.timetable.head(), before: 0 });
        self.layer.begin();
        self.bound = 1 << 29;
        let mut time = 0;
        while self.layer.len() > 0 && self.traces.len() < effort {
            time += 1;
            self.offer(quest, time);
            self.rank(time, self.arrivals.is_empty() && self.traces.len() > effort / 2);
            self.narrow(width);
            self.advance(quest.network);
        }
    }

    /// Offers each path's next moves to the cells that they lead to.
    fn offer(&mut self, quest: &Quest, time: Time) {
        let (timetable, first) = (quest.timetable, self.traces.len() - self.layer.len());
        let lone_head = time == 1 && timetable.body().len() == 1;
        for (parent, (cost, marks)) in self.layer.paths().enumerate() {
            let at = self.traces[first + parent].at;
            for way in quest.ways_from(at.cell) {
                let back = way.direction == at.heading.opposite() && !lone_head;
                let hint = self.guide.hint(way.to);
                let meal = hint.meal(time);
                if timetable.clear()[way.to] > time || marks.covers(way.to) || back || meal >= NEVER
                {
                    continue;
                }
                let cost = cost + quest.tolls.price(way, time, meal, &marks);
                if hint.steps > 0 {
                    let best = &mut self.offers[way.to];
                    if best[0] == Offer::NONE {
                        self.offered.push(way.to);
                    }
                    let mut offer = Offer::new(cost, parent, way.direction);
                    for kept in best {
                        (*kept, offer) = (offer.min(*kept), offer.max(*kept));
                    }
                } else if time >= timetable.earliest_meal() && cost <= self.bound {
                    let before = (first + parent) as u32;
                    self.arrivals.push((cost, Trace { at: way.segment(), before }));
                    self.bound = self.bound.min(cost + LEEWAY);
                }
            }
        }
    }

    /// Ranks the offers that are worth keeping. The guide's tolls mislead, as the best paths avoid
    /// them by taking their time, so they count only in a search that must `hurry`.
    fn rank(&mut self, time: Time, hurry: bool) {
        self.chosen.clear();
        for cell in self.offered.drain(..) {
            let hint = self.guide.hint(cell);
            let steps = hint.meal(time) - time;
            let mut handicap = if hurry { 3 * hint.cost } else { steps * STEP };
            let mut unlike = 0;
            for offer in std::mem::replace(&mut self.offers[cell], [Offer::NONE; PER_CELL]) {
                if offer == Offer::NONE || offer.cost() + steps * LIKELY_STEP > self.bound {
                    break;
                }
                if offer.cost() >= unlike {
                    self.chosen.push((offer.cost() + handicap, cell, offer));
                    handicap += CROWDING;
                    unlike = offer.cost() + ALIKE;
                }
            }
        }
    }

    /// Keeps the best `width` offers, and some that tie with them.
    fn narrow(&mut self, width: usize) {
        if self.chosen.len() > width {
            self.ranks.clear();
            self.ranks.extend(self.chosen.iter().map(|chosen| chosen.0));
            let worst = *self.ranks.select_nth_unstable(width - 1).1;
            self.chosen.retain(|chosen| chosen.0 <= worst);
            self.chosen.truncate(2 * width);
        }
    }

    /// Makes the chosen offers the next layer.
    fn advance(&mut self, network: &Network) {
        let first = self.traces.len() - self.layer.len();
        self.spare.clear();
        for &(_, cell, offer) in &self.chosen {
            self.spare.push(network, &self.layer, offer.parent(), cell, offer.cost());
            let at = Segment { cell, heading: offer.direction() };
            self.traces.push(Trace { at, before: (first + offer.parent()) as u32 });
        }
        std::mem::swap(&mut self.layer, &mut self.spare);
    }

    /// Adds its outlook to each of the cheapest arrivals, and puts the best last.
    fn judge(&mut self, quest: &Quest, snakes: usize) {
        let affordable = JUDGED * JUDGED_AREA / quest.network.size().area().max(JUDGED_AREA);
        self.arrivals.sort_by_key(|arrival| arrival.0);
        self.arrivals.truncate((affordable / snakes).max(2));
        self.outlook.prepare(quest);
        for (cost, last) in &mut self.arrivals {
            *cost += self.outlook.judge(quest, &path(&self.traces, *last));
        }
        self.arrivals.sort_by_key(|arrival| Reverse(arrival.0));
    }
}

/// The moves that lead up to `last`. The first of `traces` is the head, and no move.
fn path(traces: &[Trace], last: Trace) -> Vec<Segment> {
    let before = |trace: &Trace| (trace.before > 0).then(|| traces[trace.before as usize]);
    let mut path: Vec<_> = std::iter::successors(Some(last), before).map(|it| it.at).collect();
    path.reverse();
    path
}
