//! Makes a way longer by path extension: again and again, three moves take the place of one.

use crate::ai::meals;
use crate::grid::{Cell, Direction};
use crate::map::Link;
use crate::rules::{Round, Segment};

/// How many steps to allow for a food on a way. It holds the tail up, and so may the next to grow.
pub(super) fn delay_per_food(round: &Round) -> usize {
    2 * meals::growth(round)
}

/// Moves from a head on to its own body.
pub(super) struct Way {
    pub head: Segment,
    pub moves: Vec<Segment>,
    /// The way that the body leads on from the last move.
    pub onward: Direction,
}

#[derive(Default)]
pub(super) struct Stretch {
    is_used: Vec<bool>,
}

impl Stretch {
    /// Bends `way` over the cells where `opens` is 0, until the tail moves `wanted` steps in its
    /// time or no bend is left. It gives the head with the new moves, and the tail's steps.
    pub fn lengthen(
        &mut self,
        round: &Round,
        opens: &[u32],
        way: Way,
        wanted: usize,
    ) -> (Vec<Segment>, usize) {
        let delay = delay_per_food(round) as isize;
        let gain = |step: &Segment| if round.has_food(step.cell) { 1 - delay } else { 1 };
        let Way { head, moves: mut ahead, onward } = way;
        ahead.reverse();
        self.is_used.clear();
        self.is_used.extend(opens.iter().map(|&step| step > 0));
        ahead.iter().for_each(|step| self.is_used[step.cell.index()] = true);
        let mut steps = 1 + ahead[1..].iter().map(gain).sum::<isize>();
        let mut done = vec![head];
        while let Some(to) = ahead.pop() {
            let (from, next) = (done[done.len() - 1], ahead.last().map_or(onward, |it| it.heading));
            // Next to a portal, a bend could make the snake turn straight back.
            let is_allowed = |&side: &Direction| side != from.heading.opposite() && side != next;
            let mut sides =
                [to.heading.clockwise(), to.heading.anticlockwise()].into_iter().filter(is_allowed);
            if steps < wanted as isize
                && let Some([aside, along, back]) =
                    sides.find_map(|side| self.bend(round, from.cell, to, side))
            {
                (self.is_used[aside.cell.index()], self.is_used[along.cell.index()]) = (true, true);
                steps += gain(&aside) + gain(&along);
                ahead.extend([back, along, aside]);
            } else {
                done.push(to);
            }
        }
        (done, steps.max(0) as usize)
    }

    /// Three moves over unused cells that replace one: aside, along and back.
    #[inline]
    fn bend(
        &self,
        round: &Round,
        from: Cell,
        to: Segment,
        side: Direction,
    ) -> Option<[Segment; 3]> {
        let go = |from: Cell, heading| match round.link(from, heading) {
            Link::To(cell) => Some(Segment { cell, heading }),
            _ => None,
        };
        let is_spare = |step: &Segment| !self.is_used[step.cell.index()];
        let aside = go(from, side).filter(is_spare)?;
        let along = go(aside.cell, to.heading).filter(is_spare)?;
        let back = go(along.cell, side.opposite()).filter(|back| back.cell == to.cell)?;
        Some([aside, along, back])
    }
}
