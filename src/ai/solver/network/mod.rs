//! Every move that the solver may make on a map, laid out for its searches.

mod faces;
mod funnels;
mod groups;
mod rooms;
mod streets;

pub use self::faces::Face;
use self::faces::{Faces, LEFT, RIGHT};
use self::funnels::Funnels;
pub use self::rooms::Rooms;
use self::streets::{Streets, Turn};
use crate::grid::{Cell, Direction, Grid, Size};
use crate::map::Link;
use crate::rules::{Round, Segment};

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
    /// One of the two ways over a crossing. It leaves the cell `other` for the next pass, and
    /// brings the body up against one new face.
    Crossing {
        other: Cell,
        touches: Face,
    },
    OffStreet,
    /// Through a portal with several exits, to the one that is live.
    Fork,
}

impl Way {
    pub fn is_street(&self) -> bool {
        matches!(self.kind, Kind::Plain | Kind::Crossing { .. })
    }

    /// The segment that this move lays.
    pub fn segment(&self) -> Segment {
        Segment { cell: self.to, heading: self.direction }
    }
}

/// Which moves a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freedom {
    Streets,
    Anywhere,
}

/// Lists of ways, one list per cell, with the streets first in each.
#[derive(Clone)]
struct Lists {
    ways: Vec<Way>,
    /// Where each cell's list begins, where its streets end, and where it ends.
    spans: Grid<[u32; 3]>,
}

impl Lists {
    fn new(size: Size, mut ways: Vec<Way>, key: impl Fn(&Way) -> Cell) -> Self {
        ways.sort_by_key(|way| (key(way), !way.is_street()));
        let mut end = 0;
        let spans = Grid::from_fn(size, |cell| {
            let start = end;
            let own = ways[start..].iter().take_while(|way| key(way) == cell);
            end += own.clone().count();
            let streets = own.filter(|way| way.is_street()).count();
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

#[derive(Clone)]
pub struct Network {
    out: Lists,
    into: Lists,
    /// Whether each move is in the lists.
    allowed: Grid<[bool; 4]>,
    faces: Faces,
    funnels: Funnels,
    fertile: usize,
}

impl Network {
    pub fn new(round: &Round) -> Self {
        let (map, size) = (round.map(), round.map().size());
        let funnels = Funnels::new(map);
        let mut open = round.fertile().clone();
        size.cells().filter(|&at| funnels.direction(at).is_some()).for_each(|at| open.remove(at));
        let streets = Streets::new(map, &open);
        let faces = Faces::new(map, &streets, round.fertile());
        let way = |from, direction| {
            let to = round.landing(from, direction)?;
            let crossing = |other, side: usize| Kind::Crossing {
                other: map.landings(from, other)[0],
                touches: faces.beside(to)[side],
            };
            let kind = match (streets.onward(from), streets.turn(from)) {
                _ if funnels.direction(from).is_some_and(|lane| lane != direction) => return None,
                _ if funnels.is_entry(from, direction) => Kind::Fork,
                _ if matches!(round.link(from, direction), Link::Fork(_)) => return None,
                (Some(on), Some((off, Turn::Crossing))) if direction == on => crossing(off, RIGHT),
                (Some(on), Some((off, Turn::Crossing))) if direction == off => crossing(on, LEFT),
                (Some(on), _) if direction == on => Kind::Plain,
                (_, Some((off, _))) if direction == off => Kind::Plain,
                _ => Kind::OffStreet,
            };
            Some(Way { from, to, direction, kind })
        };
        let floor = size.cells().filter(|&cell| map.tile(cell).is_floor());
        let ways = floor.flat_map(|from| Direction::ALL.map(|direction| way(from, direction)));
        let ways: Vec<_> = ways.flatten().collect();
        let mut allowed = Grid::filled(size, [false; 4]);
        ways.iter().for_each(|way| allowed[way.from][way.direction.index()] = true);
        Self {
            out: Lists::new(size, ways.clone(), |way| way.from),
            into: Lists::new(size, ways, |way| way.to),
            fertile: round.fertile().len(),
            allowed,
            faces,
            funnels,
        }
    }

    /// Points each way through a portal at the exit that is live now.
    pub fn follow_exits(&mut self, round: &Round) {
        let mut moved = false;
        for &(from, direction) in self.funnels.entries() {
            let [start, _, end] = self.out.spans[from].map(|index| index as usize);
            let mut ways = self.out.ways[start..end].iter_mut();
            if let Some(way) = ways.find(|way| way.direction == direction)
                && let Some(exit) = round.landing(from, direction)
            {
                moved |= std::mem::replace(&mut way.to, exit) != exit;
            }
        }
        if moved {
            self.into = Lists::new(self.size(), self.out.ways.clone(), |way| way.to);
        }
    }

    pub fn size(&self) -> Size {
        self.allowed.size()
    }

    #[inline]
    pub fn ways_from(&self, cell: Cell, freedom: Freedom) -> &[Way] {
        self.out.of(cell, freedom)
    }

    #[inline]
    pub fn ways_into(&self, cell: Cell, freedom: Freedom) -> &[Way] {
        self.into.of(cell, freedom)
    }

    pub fn allows(&self, from: Cell, direction: Direction) -> bool {
        self.allowed[from][direction.index()]
    }

    pub fn is_street(&self, from: Cell, to: Cell) -> bool {
        self.ways_from(from, Freedom::Streets).iter().any(|way| way.to == to)
    }

    /// Whether `body`, from tail to head, has kept to the streets.
    pub fn is_on_streets(&self, body: &[Segment]) -> bool {
        body.windows(2).all(|pair| self.is_street(pair[0].cell, pair[1].cell))
    }

    #[inline]
    pub fn faces(&self) -> &Faces {
        &self.faces
    }

    pub fn funnels(&self) -> &Funnels {
        &self.funnels
    }

    /// Whether streets lead from every cell where food can grow to every other.
    pub fn is_complete(&self) -> bool {
        self.faces.is_connected()
    }

    /// The most cells that a tour along streets can have. That is always an even number.
    pub fn longest_tour(&self) -> usize {
        self.fertile - self.fertile % 2
    }
}
