//! Fits the search against an opponent to the size of the graph.
//!
//! Depth wins fights, but only a wide view shows which side of an opponent has more room. So on a
//! large board it scores each move once on the wide graph, and searches a small one from there.

use std::cmp::Reverse;

use super::alpha_beta::{AlphaBeta, Candidate};
use super::evaluate::Evaluator;
use super::graph::{Graph, Head};
use crate::ai::risk::is_risky;
use crate::grid::Direction;
use crate::rules::{Round, Seat};

/// Chambers make a position three times as dear to score. With less work than this for each node,
/// the depth that they would cost is worth more.
const CHAMBERS_NODE_WORK: usize = 400;
/// With less work than this for each node, a graph is too wide to search.
const SEARCH_NODE_WORK: usize = 30;
/// The work for each node of the small graph that is searched instead, and its least size.
const SMALL_NODE_WORK: usize = 300;
const MIN_NODES: usize = 50;

/// The best path that begins with one of `turns`. The graph must hold an opponent, and the path is
/// in the graph as this leaves it.
pub(super) fn best_path(
    round: &Round,
    seat: Seat,
    turns: &[Direction],
    graph: &mut Graph,
    evaluator: &mut Evaluator,
    work: usize,
) -> Vec<Head> {
    evaluator.is_duel = round.living().len() == 2;
    evaluator.counts_chambers = graph.len() * CHAMBERS_NODE_WORK < work;
    evaluator.work_left = work.saturating_sub(graph.build_work());
    let head_on_value = evaluator.head_on_value(graph);
    let candidate = |head: Head| Candidate {
        head,
        is_contested: is_risky(round, seat, head.heading),
        far_value: 0,
    };
    let mut candidates: Vec<_> = graph.first_moves(turns).map(candidate).collect();
    if graph.len() * SEARCH_NODE_WORK > work {
        for candidate in &mut candidates {
            candidate.far_value = evaluator.one_ply_value(graph, candidate.head.node);
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.far_value));
        // Nodes are numbered outward from the head, so the candidates keep theirs.
        graph.build(round, seat, (evaluator.work_left / SMALL_NODE_WORK).max(MIN_NODES));
        if graph.opponents.is_empty() {
            return candidates.iter().take(1).map(|candidate| candidate.head).collect();
        }
        for candidate in &mut candidates {
            candidate.far_value -= evaluator.one_ply_value(graph, candidate.head.node);
        }
    }
    AlphaBeta::new(graph, evaluator, head_on_value).best_path(candidates)
}
