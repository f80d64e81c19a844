//! The open cells nearest to a head, as a small graph. Every search runs on that, so its cost
//! depends neither on the size of the board nor on the length of a trail.

use crate::ai::route::Route;
use crate::grid::{Cell, Direction};
use crate::rules::{Round, Seat, Segment};

/// A cell's index in the graph.
pub(super) type Node = u16;

/// Stands for every wall, solid edge and trail.
pub(super) const WALL: Node = 0;
/// Stands for every open cell that the graph had no room for.
pub(super) const OUTSIDE: Node = 1;
/// The cell of the searching snake's head.
pub(super) const START: Node = 2;
/// The most nodes that a graph can have, with a few values left over to use as marks.
pub(super) const MAX_NODES: usize = 65_000;

/// Marks an opponent's head that the search has not come to yet.
const HEAD: Node = Node::MAX;

/// The closing step of a cell that stays open.
pub(super) const NEVER: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Head {
    pub node: Node,
    pub heading: Direction,
}

#[derive(Default)]
pub(super) struct Graph {
    /// Where each move from each node lands.
    pub moves: Vec<[Node; 4]>,
    /// For each node, the first step from now in which a head dies there. A search sets it to 0
    /// where it lays a trail.
    pub closes: Vec<u16>,
    /// Each node's colour on a chessboard, 0 or 1.
    pub colours: Vec<u8>,
    /// Whether every move changes colour. Portals and wrapping edges can break that.
    pub is_bipartite: bool,
    /// Whether any move leads `OUTSIDE`.
    pub is_partial: bool,
    /// The latest closing step of the cells that are marked to become wall, or 0.
    pub last_closing: u16,
    /// The heads of the solid opponents that it can reach, nearest first.
    pub opponents: Vec<Head>,
    cells: Vec<Cell>,
    /// Each cell's node, or `WALL` if it has none.
    nodes: Vec<Node>,
}

impl Graph {
    /// Takes in up to `max_nodes` cells, by a breadth-first search from the head in `seat`.
    pub fn build(&mut self, round: &Round, seat: Seat, max_nodes: usize) {
        self.clear(round);
        let (snake, solid) = (round.snake(seat), round.solid_opponents(seat));
        let blocking = solid.with(seat);
        let heads: Vec<_> = solid.map(|other| round.snake(other)).collect();
        heads.iter().for_each(|other| self.nodes[other.head().index()] = HEAD);
        self.add(snake.head(), 0, 0);
        while let Some(&from) = self.cells.get(self.moves.len()) {
            let is_start = self.moves.len() == usize::from(START);
            let colour = 1 - self.colours[self.moves.len()];
            let mut moves = [WALL; 4];
            for turn in Direction::ALL {
                let Some(cell) = round.landing(from, turn) else { continue };
                let has_room = self.cells.len() < max_nodes.min(MAX_NODES);
                moves[turn.index()] = match self.nodes[cell.index()] {
                    _ if is_start && !snake.can_turn(turn) => WALL,
                    WALL if !round.snakes_on(cell).and(blocking).is_empty() => WALL,
                    WALL if has_room => self.add(cell, colour, closing_step(round, cell)),
                    WALL => {
                        self.is_partial = true;
                        OUTSIDE
                    }
                    // Two heads side by side may still be in separate rooms.
                    HEAD if is_start => WALL,
                    HEAD => {
                        let node = self.add(cell, colour, 0);
                        let here = heads.iter().filter(|other| other.head() == cell);
                        self.opponents.extend(here.map(|it| Head { node, heading: it.heading() }));
                        node
                    }
                    node => {
                        self.is_bipartite &= self.colours[usize::from(node)] == colour;
                        node
                    }
                };
            }
            self.moves.push(moves);
        }
        heads.iter().for_each(|other| self.nodes[other.head().index()] = WALL);
    }

    /// Leaves only `WALL` and `OUTSIDE`.
    fn clear(&mut self, round: &Round) {
        self.cells.drain(..).for_each(|cell| self.nodes[cell.index()] = WALL);
        self.nodes.resize(round.map().size().area(), WALL);
        let reserved = usize::from(START);
        self.cells.resize(reserved, Cell::from_index(0));
        self.moves.splice(.., [[WALL; 4]; 2]);
        self.closes.splice(.., [0; 2]);
        self.colours.splice(.., [0; 2]);
        self.opponents.clear();
        (self.is_bipartite, self.is_partial, self.last_closing) = (true, false, 0);
    }

    #[inline]
    fn add(&mut self, cell: Cell, colour: u8, closes: u16) -> Node {
        let node = self.cells.len() as Node;
        self.nodes[cell.index()] = node;
        self.cells.push(cell);
        self.colours.push(colour);
        self.closes.push(closes);
        if closes != NEVER {
            self.last_closing = self.last_closing.max(closes);
        }
        node
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// The work that it took to build.
    pub fn build_work(&self) -> usize {
        3 * self.len()
    }

    pub fn cell(&self, node: Node) -> Cell {
        self.cells[usize::from(node)]
    }

    /// The head after a move in step `time`, unless that move is fatal or leaves the graph.
    #[inline]
    pub fn advance(&self, from: Node, turn: Direction, time: u16) -> Option<Head> {
        let node = self.moves[usize::from(from)][turn.index()];
        (time < self.closes[usize::from(node)]).then_some(Head { node, heading: turn })
    }

    /// The searching snake's head after each of `turns` that is not fatal.
    pub fn first_moves(&self, turns: &[Direction]) -> impl Iterator<Item = Head> {
        turns.iter().filter_map(|&turn| self.advance(START, turn, 1))
    }

    /// Whether a move from `node` leaves the graph.
    pub fn is_on_rim(&self, node: Node) -> bool {
        self.moves[usize::from(node)].contains(&OUTSIDE)
    }

    /// How many moves from `node` lead to an open cell.
    pub fn degree(&self, node: Node) -> usize {
        let is_open = |&&next: &&Node| next == OUTSIDE || self.closes[usize::from(next)] > 0;
        self.moves[usize::from(node)].iter().filter(is_open).count()
    }

    /// Sets a node's closing step, and returns the old one.
    #[inline]
    pub fn set_closing(&mut self, node: Node, closes: u16) -> u16 {
        std::mem::replace(&mut self.closes[usize::from(node)], closes)
    }

    /// The cells of a list of heads.
    pub fn route(&self, heads: &[Head]) -> Route {
        let segment = |head: &Head| Segment { cell: self.cell(head.node), heading: head.heading };
        heads.iter().map(segment).collect()
    }
}

#[inline]
fn closing_step(round: &Round, cell: Cell) -> u16 {
    round.steps_until_wall(cell).map_or(NEVER, |steps| steps as u16)
}
