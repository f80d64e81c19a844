//! The validated map, with every move on it worked out in advance.

use std::sync::OnceLock;

use super::fertile::Directions;
use super::{Edges, Portal, PortalId, Problem, Sketch, Start, Tile, label};
use crate::grid::{Cell, Direction, Grid, Size};

/// Where one move leads, with edges, walls and portals taken into account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// A wall or a solid edge.
    Blocked,
    /// The next cell, perhaps across a wrapping edge.
    To(Cell),
    /// Through a portal that has this one landing.
    Jump(Cell),
    /// Through a portal with several exits, of which the round picks one.
    Fork(PortalId),
}

/// A board that has floor, and whose portals all lead somewhere.
///
/// ```
/// use coil::grid::Direction;
/// use coil::map::{Link, Map};
///
/// let map = Map::parse(
///     "edges = solid
///      >A#a
///      ..#.",
/// )?;
/// let cell = |x, y| map.size().cell(x, y).unwrap();
/// assert_eq!(map.link(cell(0, 0), Direction::Down), Link::To(cell(0, 1)));
/// assert_eq!(map.link(cell(0, 0), Direction::Right), Link::Jump(cell(3, 0)));
/// assert_eq!(map.link(cell(0, 0), Direction::Up), Link::Blocked);
/// # Ok::<(), coil::map::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    sketch: Sketch,
    portals: Vec<Portal>,
    starts: Vec<Start>,
    floor: usize,
    links: Grid<[Link; 4]>,
    /// Worked out when first needed, since listing a map does not need it.
    pub(super) looping: OnceLock<Vec<Directions>>,
}

impl Map {
    /// Validates a sketch, or gives its first problem. The name and the author are each made one
    /// short line with no control characters.
    pub fn new(mut sketch: Sketch) -> Result<Self, Problem> {
        sketch.name = label::name(&sketch.name);
        sketch.author = label::label(&sketch.author);
        match sketch.problems().first() {
            Some(&problem) => Err(problem),
            None => Ok(Self::from_valid(sketch)),
        }
    }

    /// An empty board with solid edges, named after its size.
    pub fn empty(size: Size) -> Self {
        Self::from_valid(Sketch::blank(size.to_string(), size, Edges::Solid))
    }

    fn from_valid(sketch: Sketch) -> Self {
        let (tiles, size) = (&sketch.tiles, sketch.tiles.size());
        let portals = sketch.portals();
        let link_into = Grid::from_fn(size, |cell| match tiles[cell] {
            Tile::Wall => Link::Blocked,
            Tile::Entrance(id) => match find_portal(&portals, id).landings(cell) {
                &[landing] => Link::Jump(landing),
                _ => Link::Fork(id),
            },
            _ => Link::To(cell),
        });
        let links = Grid::from_fn(size, |cell| {
            let link =
                |way| ahead(&sketch, cell, way).map_or(Link::Blocked, |next| link_into[next]);
            Direction::ALL.map(link)
        });
        let starts = tiles.iter().filter_map(|(cell, tile)| match *tile {
            Tile::Start(heading) => Some(Start { cell, heading }),
            _ => None,
        });
        Self {
            starts: starts.collect(),
            floor: tiles.iter().filter(|(_, tile)| tile.is_floor()).count(),
            looping: OnceLock::new(),
            links,
            portals,
            sketch,
        }
    }

    /// The map as drawn.
    pub fn sketch(&self) -> &Sketch {
        &self.sketch
    }

    pub fn name(&self) -> &str {
        &self.sketch.name
    }

    pub fn size(&self) -> Size {
        self.links.size()
    }

    pub fn edges(&self) -> Edges {
        self.sketch.edges
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        self.sketch.tiles[cell]
    }

    /// How many cells are neither wall nor portal entrance.
    pub fn floor(&self) -> usize {
        self.floor
    }

    /// The portals, by letter.
    pub fn portals(&self) -> &[Portal] {
        &self.portals
    }

    /// The portal that a [`Link`] or [`Tile`] of this map names.
    pub fn portal(&self, id: PortalId) -> &Portal {
        find_portal(&self.portals, id)
    }

    /// The starts that are drawn, in reading order.
    pub fn starts(&self) -> &[Start] {
        &self.starts
    }

    /// The cell that a move enters, be it floor, wall or portal. `None` past a solid edge.
    pub fn ahead(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        ahead(&self.sketch, cell, direction)
    }

    /// Where a move from `cell` leads.
    #[inline]
    pub fn link(&self, cell: Cell, direction: Direction) -> Link {
        self.links[cell][direction.index()]
    }

    /// Every cell on which a move may land: none, one, or all the exits of a portal.
    #[inline]
    pub fn landings(&self, cell: Cell, direction: Direction) -> &[Cell] {
        match &self.links[cell][direction.index()] {
            Link::Blocked => &[],
            Link::To(landing) | Link::Jump(landing) => std::slice::from_ref(landing),
            Link::Fork(id) => &self.portal(*id).exits,
        }
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.sketch == other.sketch
    }
}

#[inline]
fn ahead(sketch: &Sketch, cell: Cell, direction: Direction) -> Option<Cell> {
    let size = sketch.tiles.size();
    size.beside(cell, direction)
        .or_else(|| (sketch.edges == Edges::Wrap).then(|| size.wrapped(cell, direction)))
}

fn find_portal(portals: &[Portal], id: PortalId) -> &Portal {
    portals.iter().find(|portal| portal.id == id).expect("the letter is one of this map's")
}
