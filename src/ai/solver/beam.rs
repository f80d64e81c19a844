//! The search for cheap ways to the food.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::k;
use super::network::{Freedom, Kind, Network, Way};
use super::timetable::{Flood, NEVER, Time};
use crate::grid::{Cell, CellSet, Grid};
use crate::rules::{Round, Seat, Segment};

pub type Cost = i32;
pub const STEP: Cost = 64;

#[derive(Clone, Copy)]
struct Node {
    at: Segment,
    slot: u32,
    cost: Cost,
    trace: u32,
}

#[derive(Clone, Copy)]
struct Hint {
    cost: Cost,
    wait: Time,
    steps: Time,
}

pub struct Beam {
    clear: Grid<Time>,
    touched: Vec<Time>,
    flood: Flood,
    hints: Grid<Hint>,
    traces: Vec<(u32, Segment)>,
    marks: Vec<u64>,
    crowd: Grid<u8>,
    body: Vec<Cell>,
    length: Time,
    growing: Time,
    free: i32,
    fresh: Cost,
    plain: Cost,
    off: Cost,
    island: i64,
    eta: Time,
    pub arrivals: Vec<(Cost, u32)>,
}

impl Beam {
    pub fn new(network: &Network) -> Self {
        let size = network.size();
        Self {
            clear: Grid::filled(size, 0),
            touched: vec![0; network.face_count()],
            flood: Flood::new(network),
            hints: Grid::filled(size, Hint { cost: 0, wait: 0, steps: 0 }),
            traces: Vec::new(),
            marks: Vec::new(),
            crowd: Grid::filled(size, 0),
            body: Vec::new(),
            length: 0,
            growing: 0,
            free: 0,
            fresh: 0,
            plain: 0,
            off: 0,
            island: 0,
            eta: 0,
            arrivals: Vec::new(),
        }
    }

    #[inline]
    fn island(&self, life: Time) -> Cost {
        let life = life.max(0) as i64;
        ((life * (life + k(14) as i64) * self.island) >> 16).min(1 << 20) as Cost
    }

    #[inline]
    fn price(&self, way: &Way, time: Time, eta: Time, own: impl Fn(usize) -> bool) -> Cost {
        match way.kind {
            Kind::Plain => STEP + self.plain,
            Kind::OffStreet => STEP + self.off,
            Kind::Crossing { other, touches } => {
                if own(other.index()) {
                    return STEP;
                }
                let held = self.clear[other];
                let fresh =
                    (self.fresh * (self.length - (held - time).clamp(0, self.length))) >> 10;
                let touched = if own(self.clear.size().area() + touches as usize) {
                    self.length + time
                } else {
                    self.touched[touches as usize]
                };
                let mut cost = STEP + fresh;
                if touched > held.max(eta) {
                    cost += self.island(touched - eta) - self.island(held - eta);
                }
                cost
            }
        }
    }

    pub fn search(
        &mut self,
        network: &Network,
        freedom: Freedom,
        round: &Round,
        seat: Seat,
        blocked: &CellSet,
    ) {
        let snake = round.snake(seat);
        let area = network.size().area();
        self.length = snake.length() as Time;
        self.growing = snake.growing() as Time;
        self.free = (round.fertile().len() as i32 - self.length).max(1);
        let fill = self.length * 256 / (self.length + self.free);
        let mix = |a: usize| (k(a) * (256 - fill) + k(a + 1) * fill) / 256;
        self.fresh = (mix(0) << 10) / self.length;
        self.plain = k(2);
        self.off = mix(0) + if network.is_complete() { k(3) } else { k(15) };
        self.island = ((mix(4) as i64) << 16) / (self.length + self.free) as i64;
        self.clear.fill(0);
        self.touched.fill(0);
        self.body.clear();
        self.body.extend(snake.body().rev());
        for cell in blocked.iter() {
            self.clear[cell] = NEVER;
        }
        for (time, &cell) in (self.growing + 1..).zip(&self.body) {
            self.clear[cell] = time;
            for face in network.faces(cell) {
                self.touched[face as usize] = time;
            }
        }
        self.arrivals.clear();
        let clear = &self.clear;
        self.flood.run(
            network,
            freedom,
            &self.body,
            self.growing,
            |cell| clear[cell],
            |_, _, _| true,
        );
        let Some(eta) =
            round.food().iter().map(|&food| self.flood.times[food]).min().filter(|&t| t < NEVER)
        else {
            return;
        };
        self.eta = eta;

        self.hints.fill(Hint { cost: Cost::MAX, wait: 0, steps: 0 });
        let mut heap = BinaryHeap::new();
        for &food in round.food() {
            self.hints[food] = Hint { cost: 0, wait: 0, steps: 0 };
            heap.push(Reverse((0, food)));
        }
        while let Some(Reverse((cost, cell))) = heap.pop() {
            let hint = self.hints[cell];
            let time = self.flood.times[cell];
            if cost > hint.cost || time >= NEVER || cell == snake.head() {
                continue;
            }
            for way in network.ways_into(cell, freedom) {
                let before = self.flood.times[way.from];
                if before >= NEVER {
                    continue;
                }
                let wait = (time - before - 1).max(0);
                let at = before + 1 + wait;
                let cost = cost
                    + wait * STEP
                    + self.price(way, at, at + hint.steps + hint.wait, |_| false);
                if cost < self.hints[way.from].cost {
                    let wait = wait + (hint.wait - (at - time)).max(0);
                    self.hints[way.from] = Hint { cost, wait, steps: hint.steps + 1 };
                    heap.push(Reverse((cost, way.from)));
                }
            }
        }

        let width = k(6) as usize;
        let words = (area + network.face_count()).div_ceil(64);
        self.marks.resize(words * width, 0);
        self.marks[..words].fill(0);
        self.traces.clear();
        let head = snake.segments()[0];
        let mut layer = vec![Node { at: head, slot: 0, cost: 0, trace: u32::MAX }];
        let mut spare: Vec<u32> = Vec::new();
        let mut offers: Vec<Node> = Vec::new();
        let mut ranks: Vec<u64> = Vec::new();
        let mut used = vec![false; width];
        let mut bound = Cost::MAX;
        let mut time = 0;
        while !layer.is_empty() && self.traces.len() < k(7) as usize {
            time += 1;
            offers.clear();
            ranks.clear();
            for node in &layer {
                let marks = &self.marks[node.slot as usize * words..][..words];
                let own = |bit: usize| marks[bit / 64] >> (bit % 64) & 1 != 0;
                for way in network.ways_from(node.at.cell, freedom) {
                    let hint = self.hints[way.to];
                    let back = way.direction == node.at.heading.opposite()
                        && (time > 1 || self.body.len() > 1);
                    if self.clear[way.to] > time
                        || own(way.to.index())
                        || back
                        || hint.cost == Cost::MAX
                    {
                        continue;
                    }
                    let waited = hint.wait.min(time - self.flood.times[way.to]);
                    let eta = time + hint.steps + hint.wait - waited;
                    let cost = node.cost + self.price(way, time, eta, own);
                    let rank = cost + (hint.cost - waited * STEP) * k(8) / 16;
                    if rank > bound {
                    } else if hint.steps > 0 {
                        ranks.push((rank as u64) << 32 | offers.len() as u64);
                        offers.push(Node { at: way.segment(), cost, ..*node });
                    } else if time > self.growing {
                        self.arrivals.push((cost, self.traces.len() as u32));
                        self.traces.push((node.trace, way.segment()));
                        bound = bound.min(cost + k(9) * STEP);
                    }
                }
            }
            ranks.sort_unstable();
            layer.clear();
            for &rank in &ranks {
                let node = offers[rank as u32 as usize];
                if (self.crowd[node.at.cell] as i32) < k(10) {
                    self.crowd[node.at.cell] += 1;
                    layer.push(node);
                    if layer.len() == width {
                        break;
                    }
                }
            }
            used.fill(false);
            for node in &layer {
                used[node.slot as usize] = true;
            }
            spare.clear();
            spare.extend((0..width as u32).filter(|&slot| !used[slot as usize]));
            for node in &mut layer {
                if !std::mem::take(&mut used[node.slot as usize]) {
                    let (from, to) = (node.slot as usize, spare.pop().unwrap());
                    self.marks.copy_within(from * words..(from + 1) * words, to as usize * words);
                    node.slot = to;
                }
            }
            for node in &mut layer {
                let marks = &mut self.marks[node.slot as usize * words..][..words];
                let [left, right] = network.faces(node.at.cell).map(|face| area + face as usize);
                for bit in [node.at.cell.index(), left, right] {
                    marks[bit / 64] |= 1 << (bit % 64);
                }
                self.crowd[node.at.cell] = 0;
                self.traces.push((node.trace, node.at));
                node.trace = self.traces.len() as u32 - 1;
            }
        }
        self.arrivals.sort_unstable();
        self.arrivals.truncate(k(11) as usize);
        for index in 0..self.arrivals.len() {
            let path = self.path(self.arrivals[index].1);
            self.arrivals[index].0 += self.outlook(network, freedom, &path);
        }
        self.arrivals.sort_unstable();
    }

    pub fn path(&self, trace: u32) -> Vec<Segment> {
        let back = std::iter::successors(self.traces.get(trace as usize), |step| {
            self.traces.get(step.0 as usize)
        });
        let mut path: Vec<_> = back.map(|step| step.1).collect();
        path.reverse();
        path
    }

    fn outlook(&mut self, network: &Network, freedom: Freedom, path: &[Segment]) -> Cost {
        let (steps, old) = (path.len() as Time, self.body.len());
        let saved: Vec<_> = path.iter().map(|segment| self.clear[segment.cell]).collect();
        for (time, segment) in (self.length + 1..).zip(path) {
            self.clear[segment.cell] = time;
            self.body.push(segment.cell);
        }
        let body = &self.body[self.body.len() - self.length as usize - 1..];
        let clear = &self.clear;
        let (mut left, mut sum, mut squares) = (self.free - 1, 0i64, 0i64);
        self.flood.run(
            network,
            freedom,
            body,
            0,
            |cell| clear[cell] + 1 - steps,
            |_, time, clear| {
                if clear <= 0 {
                    left -= 1;
                    sum += time as i64;
                    squares += time as i64 * time as i64;
                }
                left > 0
            },
        );
        let far = (self.length + self.free) as i64;
        sum += left.max(0) as i64 * far;
        self.body.truncate(old);
        path.iter().zip(saved).for_each(|(segment, time)| self.clear[segment.cell] = time);
        ((sum * k(12) as i64 + squares * k(13) as i64 / far) / (self.free as i64 - 1).max(1))
            as Cost
    }
}
