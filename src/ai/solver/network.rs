//! Every move that the solver may make on a map, laid out for its searches.

use super::streets::{Streets, Turn};
use crate::grid::{Cell, Direction, Grid, Size};
use crate::map::Link;
use crate::rules::Round;

/// An area that streets enclose: a block, the point between four blocks, a wall or the border.
pub type Face = u32;

/// One move.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub from: Cell,
    pub to: Cell,
    pub direction: Direction,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A street with no crossing.
    Plain,
    /// One of the two ways over a crossing. The `other` way is left for the next pass.
    Crossing {
        other: Cell,
        touches: Face,
    },
    OffStreet,
}

/// Which moves a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freedom {
    Streets,
    Anywhere,
}

/// Lists of ways, one list per cell, with the streets first in each.
struct Lists {
    ways: Vec<Way>,
    /// Where each cell's list begins, where its streets end, and where it ends.
    spans: Grid<[u32; 3]>,
}

impl Lists {
    fn new(size: Size, mut ways: Vec<Way>, key: impl Fn(&Way) -> Cell) -> Self {
        ways.sort_by_key(|way| (key(way), way.kind == Kind::OffStreet));
        let mut end = 0;
        let spans = Grid::from_fn(size, |cell| {
            let start = end;
            let own = ways[start..].iter().take_while(|way| key(way) == cell);
            end += own.clone().count();
            let streets = own.filter(|way| way.kind != Kind::OffStreet).count();
            [start, start + streets, end].map(|index| index as u32)
        });
        Self { ways, spans }
    }

    #[inline]
    fn of(&self, cell: Cell, freedom: Freedom) -> &[Way] {
        let span = &self.spans[cell];
        &self.ways[span[0] as usize..span[1 + freedom as usize] as usize]
    }
}

pub struct Network {
    out: Lists,
    into: Lists,
    /// The faces on each cell's left and right.
    faces: Grid<[Face; 2]>,
    face_count: usize,
    complete: bool,
}

impl Network {
    pub fn new(round: &Round) -> Self {
        let (map, size) = (round.map(), round.map().size());
        let streets = Streets::new(map, round.fertile());
        let landing = |cell, direction| match map.link(cell, direction) {
            Link::To(to) | Link::Jump(to) => Some(to),
            Link::Blocked | Link::Fork(_) => None,
        };
        let street = |cell, direction| landing(cell, direction).expect("streets lie on floor");

        let mut sides = Groups::new(2 * size.area());
        let mut districts = Groups::new(size.area());
        for cell in size.cells() {
            let mut pave = |direction, kept: &[usize]| {
                let (from, to) = (cell.index(), street(cell, direction).index());
                kept.iter().for_each(|side| sides.join(2 * from + side, 2 * to + side));
                districts.join(from, to);
            };
            match (streets.onward(cell), streets.turn(cell)) {
                (Some(onward), Some((right, Turn::Crossing))) => {
                    pave(onward, &[0]);
                    pave(right, &[1]);
                }
                (onward, turn) => {
                    let both = onward.into_iter().chain(turn.map(|turn| turn.0));
                    both.for_each(|direction| pave(direction, &[0, 1]));
                }
            }
        }
        let (numbers, face_count) = sides.numbered();
        let faces = Grid::from_fn(size, |cell| [0, 1].map(|side| numbers[2 * cell.index() + side]));

        let mut ways = Vec::new();
        for from in size.cells().filter(|&cell| map.tile(cell).is_floor()) {
            for direction in Direction::ALL {
                let Some(to) = landing(from, direction) else { continue };
                let crossing = |other, side: usize| Kind::Crossing {
                    other: street(from, other),
                    touches: faces[to][side],
                };
                let kind = match (streets.onward(from), streets.turn(from)) {
                    (Some(on), Some((right, Turn::Crossing))) if direction == on => {
                        crossing(right, 1)
                    }
                    (Some(on), Some((right, Turn::Crossing))) if direction == right => {
                        crossing(on, 0)
                    }
                    (Some(on), _) if direction == on => Kind::Plain,
                    (_, Some((right, _))) if direction == right => Kind::Plain,
                    _ => Kind::OffStreet,
                };
                ways.push(Way { from, to, direction, kind });
            }
        }
        let mut homes = round.fertile().iter().map(|cell| districts.find(cell.index()));
        let first = homes.next();
        Self {
            complete: homes.all(|home| Some(home) == first),
            out: Lists::new(size, ways.clone(), |way| way.from),
            into: Lists::new(size, ways, |way| way.to),
            faces,
            face_count,
        }
    }

    pub fn size(&self) -> Size {
        self.faces.size()
    }

    #[inline]
    pub fn ways_from(&self, cell: Cell, freedom: Freedom) -> &[Way] {
        self.out.of(cell, freedom)
    }

    #[inline]
    pub fn ways_into(&self, cell: Cell, freedom: Freedom) -> &[Way] {
        self.into.of(cell, freedom)
    }

    #[inline]
    pub fn faces(&self, cell: Cell) -> [Face; 2] {
        self.faces[cell]
    }

    pub fn face_count(&self) -> usize {
        self.face_count
    }

    /// Whether streets lead from every cell where food can grow to every other.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    pub fn is_street(&self, from: Cell, to: Cell) -> bool {
        self.ways_from(from, Freedom::Streets).iter().any(|way| way.to == to)
    }
}

/// Union-find.
struct Groups(Vec<u32>);

impl Groups {
    fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other) as u32;
    }

    /// Each item's group, numbered from 0, and how many groups there are.
    fn numbered(mut self) -> (Vec<u32>, usize) {
        let (mut numbers, mut count) = (Vec::new(), 0);
        for item in 0..self.0.len() {
            let first = self.find(item);
            numbers.push(if first == item { count } else { numbers[first] });
            count += u32::from(first == item);
        }
        (numbers, count as usize)
    }
}
