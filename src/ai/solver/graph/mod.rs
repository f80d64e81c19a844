//! The map as a directed graph, with an edge for every move that the solver may make.

mod exit_paths;
mod faces;
mod lattice;
mod rooms;
mod successors;
mod union_find;

use self::exit_paths::ExitPaths;
pub use self::faces::Face;
use self::faces::{Faces, LEFT, RIGHT};
use self::lattice::{Lattice, Turn};
pub use self::rooms::Rooms;
use self::successors::Successors;
use crate::grid::{Cell, CellSet, Direction, Grid, Size};
use crate::map::{Link, Tile};
use crate::rules::{Round, Segment};

/// One move from a cell to another.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: Cell,
    pub to: Cell,
    /// The column and row of `to`, or for a fork, of its first exit. It saves the beam a division.
    pub to_xy: [u8; 2],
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
    /// Groups `edges` by a counting sort, which keeps their order.
    fn new(size: Size, edges: &[Edge], key: impl Fn(&Edge) -> Cell) -> Self {
        let mut spans = Grid::filled(size, Span { start: 0, lattice_end: 0, end: 0 });
        for edge in edges {
            spans[key(edge)].lattice_end += u32::from(edge.is_on_lattice());
            spans[key(edge)].end += 1;
        }
        // Each end starts where its part of the list does, and moves up as that part is filled.
        let mut start = 0;
        for cell in size.cells() {
            let counts = spans[cell];
            spans[cell] = Span { start, lattice_end: start, end: start + counts.lattice_end };
            start += counts.end;
        }
        let mut sorted = edges.to_vec();
        for edge in edges {
            let span = &mut spans[key(edge)];
            let end = if edge.is_on_lattice() { &mut span.lattice_end } else { &mut span.end };
            sorted[*end as usize] = *edge;
            *end += 1;
        }
        Self { edges: sorted, spans }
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
    successors: Successors,
    /// Whether each move is in the lists.
    allowed: Grid<[bool; 4]>,
    faces: Faces,
    exit_paths: ExitPaths,
    fertile: usize,
    left_out: Option<Cell>,
}

impl Graph {
    pub fn new(round: &Round) -> Self {
        let (map, size) = (round.map(), round.map().size());
        let exit_paths = ExitPaths::new(map);
        let mut open = round.fertile().clone();
        size.cells()
            .filter(|&at| exit_paths.direction(at).is_some())
            .for_each(|at| open.remove(at));
        let (lattice, left_out) = match lattice_around_start(round, &open) {
            Some((lattice, start)) => (lattice, Some(start)),
            None => (Lattice::new(map, &open), None),
        };
        let mut covered = round.fertile().clone();
        left_out.into_iter().for_each(|start| covered.remove(start));
        let faces = Faces::new(map, &lattice, &covered);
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
                _ if left_out == Some(from) => EdgeKind::Plain,
                _ => EdgeKind::OffLattice,
            };
            let (x, y) = size.xy(to);
            Some(Edge { from, to, to_xy: [x as u8, y as u8], direction, kind })
        };
        // A head that goes through a two-way portal stands on its far end. Food does not grow
        // there, so a lattice that reaches all the food has no use for it.
        let is_used = |&cell: &Cell| match map.tile(cell) {
            Tile::Entrance(id) => map.portal(id).is_two_way() && !faces.is_connected(),
            tile => tile.is_floor(),
        };
        let mut edges = Vec::with_capacity(4 * size.area());
        for from in size.cells().filter(is_used) {
            edges.extend(Direction::ALL.into_iter().filter_map(|direction| edge(from, direction)));
        }
        let mut allowed = Grid::filled(size, [false; 4]);
        edges.iter().for_each(|edge| allowed[edge.from][edge.direction.index()] = true);
        let outgoing = AdjacencyLists::new(size, &edges, |edge| edge.from);
        Self {
            successors: Successors::new(&outgoing),
            outgoing,
            incoming: AdjacencyLists::new(size, &edges, |edge| edge.to),
            fertile: round.fertile().len(),
            left_out,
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
            self.incoming = AdjacencyLists::new(self.size(), &self.outgoing.edges, |edge| edge.to);
            self.successors = Successors::new(&self.outgoing);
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

    #[inline]
    pub fn successors(&self) -> &Successors {
        &self.successors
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

    /// The start, if the lattice covers every cell but that.
    pub fn left_out(&self) -> Option<Cell> {
        self.left_out
    }

    /// Whether the lattice leads from every cell where food can grow to every other, apart from
    /// one that is [left out](Self::left_out).
    pub fn is_lattice_connected(&self) -> bool {
        self.faces.is_connected()
    }

    /// The most cells that a tour along the lattice can have. That is always an even number.
    pub fn longest_tour(&self) -> usize {
        self.fertile - self.fertile % 2
    }
}

/// A lattice of all the `open` cells but the start, and that start, if the snake needs one.
///
/// Much food can keep a snake from ever uncoiling, so that its tail stays on the start. If the
/// number of cells is odd, it then clears the board only by a tour of all the others.
fn lattice_around_start(round: &Round, open: &CellSet) -> Option<(Lattice, Cell)> {
    let [snake] = round.snakes() else { return None };
    if round.rules().food == 1 || snake.growing() == 0 || open.len().is_multiple_of(2) {
        return None;
    }
    let mut others = open.clone();
    others.remove(snake.tail());
    Some((Lattice::around(round.map(), &others, snake.tail())?, snake.tail()))
}
