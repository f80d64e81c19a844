//! Finds tours, and lengthens them.

use std::collections::VecDeque;

use super::tour::{Capacity, Tour};
use crate::ai::solver::network::{Freedom, Kind, Network, Way};
use crate::grid::{Cell, CellSet, Grid};
use crate::rules::Segment;

/// So many meals in a row, with no chance to step round one, are not to be expected.
const RESERVE: usize = 24;

/// How much room to spare a loose tour must have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Margin {
    Full,
    /// Enough for a snake that does not eat.
    None,
}

/// Holds only scratch space.
#[derive(Clone)]
pub struct Surveyor {
    /// The search in which each cell was last reached, and the move that did it.
    reached: Grid<Option<(u64, Way)>>,
    search: u64,
    on_street: VecDeque<Way>,
    off_street: VecDeque<Way>,
    work: usize,
}

impl Surveyor {
    pub fn new(network: &Network) -> Self {
        Self {
            reached: Grid::filled(network.size(), None),
            search: 0,
            on_street: VecDeque::new(),
            off_street: VecDeque::new(),
            work: 0,
        }
    }

    /// How many cells it has visited in all.
    pub fn work(&self) -> usize {
        self.work
    }

    /// A tour along `body` that keeps off `blocked`. The body runs from tail to head, and will
    /// uncoil to `length`.
    pub fn close(
        &mut self,
        network: &Network,
        body: &[Segment],
        length: usize,
        blocked: &CellSet,
        margin: Margin,
    ) -> Option<Tour> {
        let funnels = network.funnels();
        self.work += body.len();
        if !body.windows(2).all(|pair| network.allows(pair[0].cell, pair[1].heading)) {
            return None;
        }
        // The portal may no longer lead to a tail in a funnel, so aim for where that comes out.
        let draining = body.iter().take_while(|at| funnels.direction(at.cell).is_some()).count();
        let body = if draining + 2 <= body.len() { &body[draining..] } else { body };
        let &[tail, .., head] = body else { return None };

        let mut tour = Tour::along(network.size(), body);
        let open = |way: &Way| !blocked.contains(way.to);
        let gap = self.route(network, Freedom::Anywhere, &tour, head, tail.cell, open)?;
        tour.lay(head.cell, &gap);
        let mut forks = body.iter().chain(&gap).zip(body.iter().chain(&gap).skip(1));
        let forks = forks.any(|(from, to)| funnels.is_entry(from.cell, to.heading));
        if body.len() == length && !forks {
            return Some(tour);
        }

        let stretch = if forks { funnels.stretch() } else { 0 };
        let reserve = reserve(network, length, forks);
        tour.limit(Capacity::Short(stretch + reserve));
        let wanted = length + stretch + if margin == Margin::Full { reserve } else { 0 };
        let open = |cell| !blocked.contains(cell);
        self.lengthen(network, &mut tour, (head, tail.cell), wanted, open).then_some(tour)
    }

    /// Widens `tour` between `start` and `end` over `open` cells, until it has `wanted` cells.
    pub fn lengthen(
        &mut self,
        network: &Network,
        tour: &mut Tour,
        (start, end): (Segment, Cell),
        wanted: usize,
        open: impl Fn(Cell) -> bool,
    ) -> bool {
        for freedom in [Freedom::Streets, Freedom::Anywhere] {
            let mut next = Some(start);
            while let Some(at) = next.filter(|at| at.cell != end && tour.len() < wanted) {
                if !self.widen(network, freedom, tour, at, &open) {
                    next = tour.after(at.cell);
                }
            }
        }
        tour.len() >= wanted
    }

    /// Replaces the tour's move from `from` by a longer way over `open` cells, if there is one.
    pub fn widen(
        &mut self,
        network: &Network,
        freedom: Freedom,
        tour: &mut Tour,
        from: Segment,
        open: impl Fn(Cell) -> bool,
    ) -> bool {
        let Some(to) = tour.after(from.cell) else { return false };
        let mut ways_in = network.ways_into(to.cell, freedom).iter();
        if network.funnels().is_entry(from.cell, to.heading)
            || !ways_in.any(|way| !tour.contains(way.from))
        {
            return false;
        }
        let detour = |way: &Way| {
            let leads_on = if way.to == to.cell { way.from != from.cell } else { open(way.to) };
            leads_on && way.kind != Kind::Fork
        };
        let route = self.route(network, freedom, tour, from, to.cell, detour);
        route.inspect(|route| tour.lay(from.cell, route)).is_some()
    }

    /// A route beside `tour`, by ways that are `open`, that joins it at `goal`. It keeps to the
    /// streets for as long as they lead anywhere new.
    fn route(
        &mut self,
        network: &Network,
        freedom: Freedom,
        tour: &Tour,
        start: Segment,
        goal: Cell,
        open: impl Fn(&Way) -> bool,
    ) -> Option<Vec<Segment>> {
        let against = tour.after(goal)?.heading.opposite();
        self.search += 1;
        self.on_street.clear();
        self.off_street.clear();
        let mut at = start;
        let last = 'search: loop {
            self.work += 1;
            for &way in network.ways_from(at.cell, freedom) {
                let joins = way.to == goal && way.direction != against;
                let back = way.direction == at.heading.opposite() || way.to == start.cell;
                if !back && (joins || !tour.contains(way.to)) && open(&way) {
                    let queue =
                        if way.is_street() { &mut self.on_street } else { &mut self.off_street };
                    queue.push_back(way);
                }
            }
            at = loop {
                let way = self.on_street.pop_front().or_else(|| self.off_street.pop_front())?;
                if way.to == goal {
                    break 'search way;
                }
                if self.reached[way.to].is_none_or(|(search, _)| search != self.search) {
                    self.reached[way.to] = Some((self.search, way));
                    break way.segment();
                }
            };
        };
        let before = |way: &Way| self.reached[way.from].filter(|_| way.from != start.cell);
        let back = std::iter::successors(Some(last), |way| Some(before(way)?.1));
        let mut route: Vec<_> = back.map(|way| way.segment()).collect();
        route.reverse();
        Some(route)
    }
}

/// How many cells a loose tour must have to spare.
fn reserve(network: &Network, length: usize, forks: bool) -> usize {
    let floor = network.longest_tour();
    // No snake outgrows a tour of the whole floor, but a tour leaves some lanes of a funnel out.
    if forks { RESERVE + floor / 32 } else { RESERVE.min(floor.saturating_sub(length)) }
}
