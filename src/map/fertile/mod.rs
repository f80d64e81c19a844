//! Where food may grow: wherever a snake can get in and out again.
//!
//! A snake cannot turn straight back, so routes run through *poses*: a cell, and the heading
//! with which it was entered. A portal with several exits is a junction of its own, so that
//! many entrances and many exits cost their sum and not their product.

#[cfg(test)]
mod tests;

use super::{Link, Map, PortalId};
use crate::grid::{Cell, CellSet, Direction, Grid};

/// A set of headings, one bit each.
pub(super) type Headings = u8;

/// A pose or a junction, numbered: four poses a cell, then four junctions a portal letter.
type Node = usize;

impl Map {
    /// The floor that snakes from `starts` can reach, and that lies on a loop or between loops.
    pub fn fertile(&self, starts: impl IntoIterator<Item = Cell>) -> CellSet {
        let looping = self.looping();
        let mut reached = vec![false; self.nodes()];
        let poses = |cell| Direction::ALL.map(|heading| pose(cell, heading));
        let mut stack: Vec<Node> = starts.into_iter().flat_map(poses).collect();
        let mut fertile = CellSet::new(self.size());
        stack.iter().for_each(|&node| reached[node] = true);
        while let Some(node) = stack.pop() {
            if node / 4 < self.size().area() {
                let cell = Cell::from_index(node / 4);
                if looping[cell] & (1 << (node % 4)) != 0 && self.tile(cell).is_floor() {
                    fertile.insert(cell);
                }
            }
            self.each_after(node, |next| {
                if !std::mem::replace(&mut reached[next], true) {
                    stack.push(next);
                }
            });
        }
        fertile
    }

    /// The floor that food never uses, in reading order: sealed rooms and dead ends. It goes by
    /// all the drawn starts or, if there are none, by the one that the game would choose.
    pub fn barren(&self) -> Vec<Cell> {
        let fertile = self.in_play();
        let barren = |&cell: &Cell| self.tile(cell).is_floor() && !fertile.contains(cell);
        self.size().cells().filter(barren).collect()
    }

    /// The floor that is not [barren](Self::barren).
    pub(super) fn in_play(&self) -> CellSet {
        match self.starts() {
            [] => self.fertile(self.starts_for(1).into_iter().flatten().map(|start| start.cell)),
            drawn => self.fertile(drawn.iter().map(|start| start.cell)),
        }
    }

    /// Whether a snake that enters `cell` with `heading` is on a loop, or between two.
    pub fn is_looping(&self, cell: Cell, heading: Direction) -> bool {
        self.looping()[cell] & (1 << heading.index()) != 0
    }

    /// Whether `cell` is floor that is on a loop or between two, with some heading.
    pub(super) fn is_on_a_route(&self, cell: Cell) -> bool {
        self.tile(cell).is_floor() && self.looping()[cell] != 0
    }

    /// What is left after peeling off, again and again, the poses with no way in or no way on.
    fn looping(&self) -> &Grid<Headings> {
        self.looping.get_or_init(|| {
            let fed = self.fed_by_a_loop();
            let leads = self.leads_to_a_loop();
            Grid::from_fn(self.size(), |cell| {
                let kept =
                    |&heading: &Direction| fed[pose(cell, heading)] && leads[pose(cell, heading)];
                Direction::ALL.into_iter().filter(kept).map(|heading| 1 << heading.index()).sum()
            })
        })
    }

    fn fed_by_a_loop(&self) -> Vec<bool> {
        let mut ways_in = vec![0_u32; self.nodes()];
        (0..self.nodes()).for_each(|node| self.each_after(node, |next| ways_in[next] += 1));
        let mut peeled: Vec<Node> = (0..self.nodes()).filter(|&node| ways_in[node] == 0).collect();
        while let Some(node) = peeled.pop() {
            self.each_after(node, |next| {
                ways_in[next] -= 1;
                if ways_in[next] == 0 {
                    peeled.push(next);
                }
            });
        }
        ways_in.into_iter().map(|count| count > 0).collect()
    }

    /// A depth-first search: a node leads to a loop if it meets the open path or such a node.
    fn leads_to_a_loop(&self) -> Vec<bool> {
        let mut seen = vec![false; self.nodes()];
        // True from when a node is opened until all that comes after it proves a dead end.
        let mut leads = vec![false; self.nodes()];
        let mut stack = Vec::new();
        for root in 0..self.nodes() {
            stack.push((root, false));
            while let Some((node, opened)) = stack.pop() {
                if opened {
                    leads[node] = false;
                } else if leads[node] {
                    stack.clear();
                } else if !std::mem::replace(&mut seen[node], true) {
                    leads[node] = true;
                    stack.push((node, true));
                    self.each_after(node, |next| stack.push((next, false)));
                }
            }
        }
        leads
    }

    fn nodes(&self) -> usize {
        4 * (self.size().area() + PortalId::COUNT)
    }

    #[inline]
    fn each_after(&self, node: Node, mut visit: impl FnMut(Node)) {
        let (place, heading, area) = (node / 4, Direction::ALL[node % 4], self.size().area());
        if let Some(letter) = place.checked_sub(area) {
            let portal = self.portals().iter().find(|portal| portal.id.index() == letter);
            portal
                .iter()
                .flat_map(|portal| &portal.exits)
                .for_each(|&exit| visit(pose(exit, heading)));
            return;
        }
        for direction in heading.onward() {
            match self.link(Cell::from_index(place), direction) {
                Link::Blocked => {}
                Link::To(cell) | Link::Jump(cell) => visit(pose(cell, direction)),
                Link::Fork(id) => visit(4 * (area + id.index()) + direction.index()),
            }
        }
    }
}

fn pose(cell: Cell, heading: Direction) -> Node {
    4 * cell.index() + heading.index()
}
