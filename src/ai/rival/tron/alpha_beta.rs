//! Alpha-beta search against the nearest opponent, deepened until the work is spent.
//!
//! Snakes move at the same time, so it makes the paranoid assumption that the opponent sees its
//! move before choosing.

use super::evaluate::Evaluator;
use super::graph::{Graph, Head};
use crate::grid::Direction;

/// The work of playing a step.
const STEP_WORK: usize = 20;
const MAX_DEPTH: u16 = 40;

const WIN: i32 = 100_000_000;
/// Values beyond this are certain.
const PROVEN: i32 = WIN / 2;

/// A move to choose from.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub head: Head,
    /// Whether any opponent could land on the same cell.
    pub is_contested: bool,
    /// What the cells beyond the graph add to the value of every position that follows it.
    pub far_value: i32,
}

pub(super) struct AlphaBeta<'a> {
    graph: &'a mut Graph,
    evaluator: &'a mut Evaluator,
    head_on_value: i32,
    /// That of the candidate being searched.
    far_value: i32,
    /// For move ordering: the move that last proved best from each node, for each of the snakes.
    own_moves: Vec<Option<Direction>>,
    replies: Vec<Option<Direction>>,
    /// How many steps the current iteration looks ahead.
    depth: u16,
}

impl<'a> AlphaBeta<'a> {
    /// The graph must hold an opponent.
    pub fn new(graph: &'a mut Graph, evaluator: &'a mut Evaluator, head_on_value: i32) -> Self {
        Self {
            head_on_value,
            far_value: 0,
            own_moves: vec![None; graph.len()],
            replies: vec![None; graph.len()],
            depth: 0,
            graph,
            evaluator,
        }
    }

    /// The best of `candidates`, and the moves that it expects to follow with. A tie goes to the
    /// first.
    pub fn best_path(mut self, mut candidates: Vec<Candidate>) -> Vec<Head> {
        let opponent = self.graph.opponents[0];
        let mut is_spent = candidates.len() < 2;
        while !is_spent && self.depth < MAX_DEPTH {
            self.depth += 1;
            let (mut best_value, mut best_index) = (-2 * WIN, 0);
            for (index, candidate) in candidates.iter().enumerate() {
                let limit = if candidate.is_contested { self.head_on_value } else { 2 * WIN };
                if limit <= best_value {
                    continue;
                }
                self.far_value = candidate.far_value;
                let Some(value) = self.reply(candidate.head, opponent, 1, best_value, limit) else {
                    is_spent = true;
                    break;
                };
                if value > best_value {
                    (best_value, best_index) = (value, index);
                }
            }
            // If every move loses against perfect play, it keeps the best move of the depth before.
            if best_value < -PROVEN && self.depth > 1 && !is_spent {
                break;
            }
            candidates[..=best_index].rotate_right(1);
            is_spent |= best_value > PROVEN;
        }
        self.principal_variation(candidates.first().map(|candidate| candidate.head))
    }

    /// `first`, and then the move that last proved best from each node.
    fn principal_variation(&self, first: Option<Head>) -> Vec<Head> {
        let (mut path, mut next) = (Vec::<Head>::new(), first);
        while let Some(head) = next.filter(|head| path.iter().all(|it| it.node != head.node)) {
            path.push(head);
            let turn = self.own_moves[usize::from(head.node)];
            next = turn.and_then(|turn| self.graph.advance(head.node, turn, 1));
        }
        path
    }

    /// The value before either snake has chosen its move of step `time`. `None` if the work runs
    /// out.
    fn choose(
        &mut self,
        own: Head,
        opponent: Head,
        time: u16,
        mut alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let mut is_stuck = true;
        for turn in ordered_turns(own, self.own_moves[usize::from(own.node)]) {
            let Some(next) = self.graph.advance(own.node, turn, time) else { continue };
            is_stuck = false;
            let value = self.reply(next, opponent, time, alpha, beta)?;
            if value > alpha {
                (alpha, self.own_moves[usize::from(own.node)]) = (value, Some(turn));
            }
            if alpha >= beta {
                break;
            }
        }
        if !is_stuck {
            return Some(alpha);
        }
        let mut replies = opponent.heading.onward().into_iter();
        let is_draw = self.evaluator.is_duel
            && replies.all(|turn| self.graph.advance(opponent.node, turn, time).is_none());
        Some(if is_draw { self.head_on_value } else { i32::from(time) - WIN })
    }

    /// The value once the searching snake has chosen to move to `own` in step `time`.
    fn reply(
        &mut self,
        own: Head,
        opponent: Head,
        time: u16,
        alpha: i32,
        mut beta: i32,
    ) -> Option<i32> {
        let mut is_stuck = true;
        for turn in ordered_turns(opponent, self.replies[usize::from(opponent.node)]) {
            let Some(next) = self.graph.advance(opponent.node, turn, time) else { continue };
            is_stuck = false;
            let value = self.play(own, next, time, alpha, beta)?;
            if value < beta {
                (beta, self.replies[usize::from(opponent.node)]) = (value, Some(turn));
            }
            if alpha >= beta {
                break;
            }
        }
        if !is_stuck {
            Some(beta)
        } else if self.graph.is_on_rim(opponent.node) {
            // It is not shut in, but has only moves that the graph does not hold.
            Some(beta.min(self.play(own, opponent, time, alpha, beta)?))
        } else {
            Some(beta.min(WIN - i32::from(time)))
        }
    }

    /// The value once both heads have landed in step `time`.
    fn play(&mut self, own: Head, opponent: Head, time: u16, alpha: i32, beta: i32) -> Option<i32> {
        // The first iteration always ends, so that no move is chosen blindly.
        if self.evaluator.work_left == 0 && self.depth > 1 {
            return None;
        }
        self.evaluator.spend(STEP_WORK);
        if own.node == opponent.node {
            return Some(self.head_on_value);
        }
        let nodes = [own.node, opponent.node];
        let before = nodes.map(|node| self.graph.set_closing(node, 0));
        let value = if time < self.depth && !self.graph.is_on_rim(own.node) {
            self.choose(own, opponent, time + 1, alpha, beta)
        } else {
            Some(self.evaluator.evaluate(self.graph, own.node, opponent.node) + self.far_value)
        };
        for (node, closes) in nodes.into_iter().zip(before) {
            self.graph.set_closing(node, closes);
        }
        value
    }
}

/// The turns that a head would obey, with `best` first.
fn ordered_turns(head: Head, best: Option<Direction>) -> [Direction; 3] {
    let mut turns = head.heading.onward();
    let best_index = turns.iter().position(|&turn| Some(turn) == best);
    turns.swap(0, best_index.unwrap_or(0));
    turns
}
