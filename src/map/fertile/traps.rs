//! Traps: parts of a map that a snake can enter and never leave, while food grows elsewhere.
//!
//! A trap is a strongly connected component of poses with no way on to another.

use super::{Directions, Place};
use crate::grid::{Cell, CellSet, Direction};
use crate::map::{Map, Tile};

/// Floor that a snake can live on for good, cut off from some of the food.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trap {
    /// A cell of the trap: a portal's exit, if it has one.
    pub inside: Cell,
    /// The fertile cells that cannot be reached from there, in reading order.
    pub cut_off: Vec<Cell>,
}

/// A place and a heading, as one number.
type Pose = usize;

const UNSEEN: u32 = u32::MAX;

enum Visit {
    Enter(Pose),
    Leave(Pose),
}

impl Map {
    /// A trap that a snake from one of the starts can get into, if there is any.
    pub fn trap(&self) -> Option<Trap> {
        // Only through a portal can a snake go somewhere and be unable to come back.
        if self.portals().is_empty() {
            return None;
        }
        let mut groups: Vec<(CellSet, Vec<Cell>)> = Vec::new();
        for start in self.starts_in_use() {
            let fertile = self.fertile([start]);
            match groups.iter_mut().find(|(same, _)| *same == fertile) {
                Some((_, starts)) => starts.push(start),
                None => groups.push((fertile, vec![start])),
            }
        }
        groups.iter().find_map(|(fertile, starts)| self.trap_from(starts, fertile))
    }

    /// Gabow's path-based algorithm for strongly connected components, with no recursion.
    fn trap_from(&self, starts: &[Cell], fertile: &CellSet) -> Option<Trap> {
        let mut order = vec![UNSEEN; 4 * self.places()];
        let mut component = order.clone();
        let (mut open, mut roots, mut seen) = (Vec::new(), Vec::<Pose>::new(), 0);
        let first_poses = starts.iter().flat_map(|start| 4 * start.index()..4 * start.index() + 4);
        let mut visits: Vec<_> = first_poses.map(Visit::Enter).collect();
        while let Some(visit) = visits.pop() {
            match visit {
                Visit::Enter(pose) if order[pose] == UNSEEN => {
                    (order[pose], seen) = (seen, seen + 1);
                    open.push(pose);
                    roots.push(pose);
                    visits.push(Visit::Leave(pose));
                    self.each_next_pose(pose, |next| visits.push(Visit::Enter(next)));
                }
                Visit::Enter(pose) if component[pose] == UNSEEN => {
                    roots.truncate(roots.partition_point(|&root| order[root] <= order[pose]));
                }
                Visit::Leave(root) if roots.last() == Some(&root) => {
                    roots.pop();
                    let first = open.partition_point(|&pose| order[pose] < order[root]);
                    open[first..].iter().for_each(|&pose| component[pose] = order[root]);
                    if self.is_final(&open[first..], &component)
                        && let Some(trap) = self.as_trap(&open[first..], fertile)
                    {
                        return Some(trap);
                    }
                    open.truncate(first);
                }
                Visit::Enter(_) | Visit::Leave(_) => {}
            }
        }
        None
    }

    /// Whether a snake can stay among `poses`, and can leave them only for a dead end.
    fn is_final(&self, poses: &[Pose], component: &[u32]) -> bool {
        let is_looping = |pose: Pose| self.looping()[pose / 4].contains(Direction::ALL[pose % 4]);
        let mut is_final = is_looping(poses[0]);
        for &pose in poses {
            self.each_next_pose(pose, |next| {
                is_final &= component[next] == component[pose] || !is_looping(next);
            });
        }
        is_final
    }

    fn as_trap(&self, poses: &[Pose], fertile: &CellSet) -> Option<Trap> {
        let mut cells = CellSet::new(self.size());
        poses
            .iter()
            .filter_map(|pose| self.cell_at(pose / 4))
            .for_each(|cell| _ = cells.insert(cell));
        let cut_off: Vec<_> = fertile.iter().filter(|&cell| !cells.contains(cell)).collect();
        let exit = cells.iter().find(|&cell| matches!(self.tile(cell), Tile::Exit(_)));
        let inside = exit.or(cells.iter().next())?;
        (!cut_off.is_empty()).then_some(Trap { inside, cut_off })
    }

    fn each_next_pose(&self, pose: Pose, mut visit: impl FnMut(Pose)) {
        let place: Place = pose / 4;
        let ways = self.ways_on(place, Directions::NONE.with(Direction::ALL[pose % 4]));
        self.each_move(place, ways, |next, heading| visit(4 * next + heading.index()));
    }
}
