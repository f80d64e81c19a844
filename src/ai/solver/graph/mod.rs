//! The map as a directed graph, with an edge for every move that the solver may make.

mod exit_paths;
mod faces;
mod lattice;
mod rooms;
mod union_find;

use self::exit_paths::ExitPaths;
pub use self::faces::Face;
use self::faces::{Faces, LEFT, RIGHT};
use self::lattice::{Lattice, Turn};
pub use self::rooms::Rooms;
use crate::grid::{Cell, Direction, Grid, Size};
use crate::map::Link;
use crate::rules::{Round, Segment};

/// One move from a cell to another.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: Cell,
    pub to: Cell,
    pub direction: Direction,
    pub kind: EdgeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    /// On the lattice, and not at a crossing.
    Plain,
    /// One of the two lattice edges at a crossing. It leaves the cell `other` for the next pass,
    /// and brings the body up against the face `touches`.
    Crossing {
        other: Cell,
        touches: Face,
    },
    OffLattice,
    /// Through a portal with several exits, to the one that is live.
    Fork,
}

impl Edge {
    pub fn is_on_lattice(&self) -> bool {
        matches!(self.kind, EdgeKind::Plain | EdgeKind::Crossing { .. })
    }

    /// The segment that this move adds to a body.
    pub fn segment(&self) -> Segment {
        Segment { cell: self.to, heading: self.direction }
    }
}

/// Which edges a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeSet {
    Lattice,
    All,
}

/// A list of edges for each cell, with those of the lattice first.
#[derive(Clone)]
struct AdjacencyLists {
    edges: Vec<Edge>,
    spans: Grid<Span>,
}

/// Where one cell's list lies among all the edges.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    lattice_end: u32,
    end: u32,
}

impl AdjacencyLists {
    fn new(size: Size, mut edges: Vec<Edge>, key: impl Fn(&Edge) -> Cell) -> Self {
        edges.sort_by_key(|edge| (key(edge), !edge.is_on_lattice()));
        let mut end = 0;
        let spans = Grid::from_fn(size, |cell| {
            let start = end;
            let own = edges[start..].iter().take_while(|edge| key(edge) == cell);
            end += own.clone().count();
            let lattice_end = start + own.filter(|edge| edge.is_on_lattice()).count();
            Span { start: start as u32, lattice_end: lattice_end as u32, end: end as u32 }
        });
        Self { edges, spans }
    }

    #[inline]
    fn of(&self, cell: Cell, edge_set: EdgeSet) -> &[Edge] {
        let span = &self.spans[cell];
        let end = match edge_set {
            EdgeSet::Lattice => span.lattice_end,
            EdgeSet::All => span.end,
        };
        &self.edges[span.start as usize..end as usize]
    }
}

#[derive(Clone)]
pub struct Graph {
    outgoing: AdjacencyLists,
    incoming: AdjacencyLists,
    /// Whether each move is in the lists.
    allowed: Grid<[bool; 4]>,
    faces: Faces,
    exit_paths: ExitPaths,
    fertile: usize,
}

impl Graph {
    pub fn new(round: &Round) -> Self {
        let (map, size) = (round.map(), round.map().size());
        let exit_paths = ExitPaths::new(map);
        let mut open = round.fertile().clone();
        size.cells()
            .filter(|&at| exit_paths.direction(at).is_some())
            .for_each(|at| open.remove(at));
        let lattice = Lattice::new(map, &open);
        let faces = Faces::new(map, &lattice, round.fertile());
        let edge = |from, direction| {
            let to = round.landing(from, direction)?;
            let crossing = |other, side: usize| EdgeKind::Crossing {
                other: map.landings(from, other)[0],
                touches: faces.beside(to)[side],
            };
            let kind = match (lattice.onward(from), lattice.turn(from)) {
                _ if exit_paths.direction(from).is_some_and(|only| only != direction) => {
                    return None;
                }
                _ if exit_paths.is_entry(from, direction) => EdgeKind::Fork,
                _ if matches!(round.link(from, direction), Link::Fork(_)) => return None,
                (Some(on), Some((off, Turn::Crossing))) if direction == on => crossing(off, RIGHT),
                (Some(on), Some((off, Turn::Crossing))) if direction == off => crossing(on, LEFT),
                (Some(on), _) if direction == on => EdgeKind::Plain,
                (_, Some((off, _))) if direction == off => EdgeKind::Plain,
                _ => EdgeKind::OffLattice,
            };
            Some(Edge { from, to, direction, kind })
        };
        let floor = size.cells().filter(|&cell| map.tile(cell).is_floor());
        let edges = floor.flat_map(|from| Direction::ALL.map(|direction| edge(from, direction)));
        let edges: Vec<_> = edges.flatten().collect();
        let mut allowed = Grid::filled(size, [false; 4]);
        edges.iter().for_each(|edge| allowed[edge.from][edge.direction.index()] = true);
        Self {
            outgoing: AdjacencyLists::new(size, edges.clone(), |edge| edge.from),
            incoming: AdjacencyLists::new(size, edges, |edge| edge.to),
            fertile: round.fertile().len(),
            allowed,
            faces,
            exit_paths,
        }
    }

    /// Points each edge through a portal at the exit that is live now.
    pub fn follow_exits(&mut self, round: &Round) {
        let mut moved = false;
        for &(from, direction) in self.exit_paths.entries() {
            let Span { start, end, .. } = self.outgoing.spans[from];
            let mut edges = self.outgoing.edges[start as usize..end as usize].iter_mut();
            if let Some(edge) = edges.find(|edge| edge.direction == direction)
                && let Some(exit) = round.landing(from, direction)
            {
                moved |= std::mem::replace(&mut edge.to, exit) != exit;
            }
        }
        if moved {
            self.incoming =
                AdjacencyLists::new(self.size(), self.outgoing.edges.clone(), |edge| edge.to);
        }
    }

    pub fn size(&self) -> Size {
        self.allowed.size()
    }

    #[inline]
    pub fn edges_from(&self, cell: Cell, edge_set: EdgeSet) -> &[Edge] {
        self.outgoing.of(cell, edge_set)
    }

    #[inline]
    pub fn edges_into(&self, cell: Cell, edge_set: EdgeSet) -> &[Edge] {
        self.incoming.of(cell, edge_set)
    }

    pub fn allows(&self, from: Cell, direction: Direction) -> bool {
        self.allowed[from][direction.index()]
    }

    pub fn is_lattice_edge(&self, from: Cell, to: Cell) -> bool {
        self.edges_from(from, EdgeSet::Lattice).iter().any(|edge| edge.to == to)
    }

    /// Whether `body`, from tail to head, lies wholly along the lattice.
    pub fn follows_lattice(&self, body: &[Segment]) -> bool {
        body.windows(2).all(|pair| self.is_lattice_edge(pair[0].cell, pair[1].cell))
    }

    #[inline]
    pub fn faces(&self) -> &Faces {
        &self.faces
    }

    pub fn exit_paths(&self) -> &ExitPaths {
        &self.exit_paths
    }

    /// Whether the lattice leads from every cell where food can grow to every other.
    pub fn is_lattice_connected(&self) -> bool {
        self.faces.is_connected()
    }

    /// The most cells that a tour along the lattice can have. That is always an even number.
    pub fn longest_tour(&self) -> usize {
        self.fertile - self.fertile % 2
    }
}
