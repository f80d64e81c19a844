//! A map as it is typed or drawn, which may still have problems.

use super::{Portal, PortalId};
use crate::grid::{Cell, Direction, Grid, Size};

/// What lies past the side of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edges {
    /// The other side.
    #[default]
    Wrap,
    /// A wall.
    Solid,
}

/// What is drawn on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Floor,
    Wall,
    /// Floor on which a snake starts, with its heading.
    Start(Direction),
    Entrance(PortalId),
    /// Floor on which a one-way portal puts a snake.
    Exit(PortalId),
}

impl Tile {
    /// Neither a wall nor a portal entrance.
    pub fn is_floor(self) -> bool {
        !matches!(self, Self::Wall | Self::Entrance(_))
    }
}

/// A [`Map`](super::Map) before it is validated: its settings and tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub name: String,
    /// Empty if unknown.
    pub author: String,
    pub edges: Edges,
    pub tiles: Grid<Tile>,
}

/// Why a sketch is not a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("the map has no floor")]
    NoFloor,
    #[error(
        "portal {0} has no partner: give it an exit `{exit}`, or draw exactly two `{0}`",
        exit = .0.exit_letter()
    )]
    NoExit(PortalId, Cell),
    #[error("exit `{exit}` has no entrance `{0}`", exit = .0.exit_letter())]
    NoEntrance(PortalId, Cell),
}

impl Problem {
    /// Where the problem is, if it is in one place.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::NoFloor => None,
            Self::NoExit(_, cell) | Self::NoEntrance(_, cell) => Some(cell),
        }
    }
}

impl Sketch {
    /// Nothing but floor.
    pub fn blank(name: impl Into<String>, size: Size, edges: Edges) -> Self {
        Self {
            name: name.into(),
            author: String::new(),
            edges,
            tiles: Grid::filled(size, Tile::Floor),
        }
    }

    /// Everything that keeps this from being a map, in reading order.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems: Vec<_> = self.portals().iter().filter_map(Portal::problem).collect();
        if !self.tiles.iter().any(|(_, tile)| tile.is_floor()) {
            problems.push(Problem::NoFloor);
        }
        problems.sort_by_key(|problem| problem.cell());
        problems
    }

    /// The portals that are drawn, whole or not, by letter.
    pub fn portals(&self) -> Vec<Portal> {
        let mut portals: Vec<_> = PortalId::all().map(Portal::new).collect();
        for (cell, tile) in self.tiles.iter() {
            match tile {
                Tile::Entrance(id) => portals[id.index()].entrances.push(cell),
                Tile::Exit(id) => portals[id.index()].exits.push(cell),
                _ => {}
            }
        }
        portals.retain(|portal| !portal.entrances.is_empty() || !portal.exits.is_empty());
        portals
    }
}
