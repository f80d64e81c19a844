//! The search for the longest path, for a snake that no opponent can reach.
//!
//! It is branch and bound with iterative deepening, and the tree of chambers gives the bound. It
//! tries the move with the fewest ways onward first (Warnsdorff's rule), which hugs the walls.

use super::chambers::Chambers;
use super::graph::{Graph, Head};

/// The work of playing a step, besides that of the bound.
const STEP_WORK: usize = 20;
const MAX_DEPTH: u16 = 64;

pub(super) struct SpaceFilling<'a> {
    graph: &'a mut Graph,
    chambers: &'a mut Chambers,
    /// The moves that are being tried.
    path: Vec<Head>,
    /// The best path of this iteration, and how many steps the snake would last by it.
    best_path: Vec<Head>,
    best_steps: i32,
    depth: u16,
    work_left: usize,
}

impl<'a> SpaceFilling<'a> {
    pub fn new(graph: &'a mut Graph, chambers: &'a mut Chambers, work: usize) -> Self {
        let (path, best_path) = Default::default();
        Self { graph, chambers, path, best_path, best_steps: 0, depth: 1, work_left: work }
    }

    /// The start of the longest path that it finds through one of `firsts`.
    pub fn best_path(mut self, mut firsts: Vec<Head>) -> Vec<Head> {
        if firsts.len() < 2 {
            return firsts;
        }
        firsts.sort_by_key(|head| self.graph.degree(head.node));
        let mut best_path = Vec::new();
        loop {
            self.best_steps = 0;
            if firsts.iter().try_for_each(|&head| self.visit(head, i32::MAX)).is_none() {
                return best_path;
            }
            best_path = std::mem::take(&mut self.best_path);
            if self.depth >= MAX_DEPTH || self.best_steps < i32::from(self.depth) {
                return best_path;
            }
            self.depth *= 2;
        }
    }

    /// Tries the paths that go on with `head`, of which none lasts more than `bound` steps. `None`
    /// if the work runs out.
    fn visit(&mut self, head: Head, bound: i32) -> Option<()> {
        if bound <= self.best_steps {
            return Some(());
        }
        // The first iteration always ends, so that no move is chosen blindly.
        if self.work_left == 0 && self.depth > 1 {
            return None;
        }
        let work = STEP_WORK + Chambers::NODE_WORK * self.graph.len();
        self.work_left = self.work_left.saturating_sub(work);
        let closes = self.graph.set_closing(head.node, 0);
        self.path.push(head);
        let result = self.extend(head, bound);
        self.path.pop();
        self.graph.set_closing(head.node, closes);
        result
    }

    /// Scores the path that ends at `head`, or goes on from there.
    fn extend(&mut self, head: Head, bound: i32) -> Option<()> {
        let time = self.path.len() as u16;
        let steps = i32::from(time) + self.chambers.max_steps(self.graph, head.node);
        let turns = head.heading.onward();
        let mut nexts = turns.map(|turn| self.graph.advance(head.node, turn, time + 1));
        let is_stuck = nexts.iter().all(Option::is_none);
        if time == self.depth || is_stuck || self.graph.is_on_rim(head.node) {
            let is_dead = is_stuck && !self.graph.is_on_rim(head.node);
            let steps = if is_dead { time.into() } else { steps.min(bound) };
            if steps > self.best_steps {
                self.best_steps = steps;
                self.best_path.clone_from(&self.path);
            }
            return Some(());
        }
        // Marked cells are not in the bound, and may lead to any of the others.
        let bound = if time + 1 < self.graph.last_closing { bound } else { steps.min(bound) };
        nexts.sort_by_key(|next| next.map(|next| self.graph.degree(next.node)));
        nexts.into_iter().flatten().try_for_each(|next| self.visit(next, bound))
    }
}
