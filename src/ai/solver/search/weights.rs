//! The search's weights, which were fitted by self-play and are kept in `weights.toml`.
//!
//! The file has them for a few sizes of floor, each at a few lengths of the snake. Those for any
//! other are interpolated. They use only arithmetic that IEEE 754 fixes, so play is the same on
//! every machine.

use std::sync::LazyLock;

use serde::Deserialize;

use super::occupancy::Occupancy;
use crate::ai::solver::graph::EdgeSet;

/// Declares a struct of weights, and a way to mix several of them field by field.
macro_rules! weights {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name<T = f32> {
            $($(#[$field_doc])* pub $field: T,)*
        }

        impl $name {
            fn blend(fits: [&$name<Curve>; 2], mix: &Mix) -> Self {
                Self { $($field: mix.value(fits.map(|fit| &fit.$field)),)* }
            }
        }
    };
}

weights! {
    /// For [`MoveCost`](super::move_cost::MoveCost), in steps.
    MoveWeights {
        step,
        /// For the life that a move adds to a crossing.
        crossing,
        /// Added to that at the rim, and for the life that the crossing had.
        crossing_rim,
        crossing_shared,
        /// For the life that the crossing had.
        beside_body,
        rim,
        /// For closing a ring.
        ring,
        /// For each step that its island lasts, their square, and those before the next meal.
        island,
        island_squared,
        island_soon,
        off_lattice,
        /// For the life that a move adds to the sides of its cell.
        exposure,
    }
}

weights! {
    /// For the [`Beam`](super::Beam). Margins are in the unit of
    /// [`SearchContext::margin`](super::SearchContext::margin).
    BeamWeights {
        /// The most paths of one length.
        width,
        /// The most paths whose ends are evaluated.
        evaluated,
        /// How much more than the cheapest a path to food may cost.
        margin,
        /// The shares of the heuristic's steps and cost that are added to a path's rank.
        rank_steps,
        rank_cost,
        /// The shares of those that the rest of a path is expected to cost at least.
        bound_steps,
        bound_cost,
        /// The margin added to a path's rank for each better path to the same cell.
        same_cell,
        /// Paths to one cell within this margin are much alike, so only the cheaper is kept.
        min_gap,
        /// The least that the heuristic charges for a move, in steps.
        min_move,
    }
}

weights! {
    /// For [`EndCost`](super::end_cost::EndCost) and [`Shape`](super::shape::Shape), in steps.
    EndWeights {
        step,
        /// For the mean way to an empty cell, and its steps beyond so many usual meals.
        distance,
        distance_over_half,
        distance_over_one,
        distance_over_two,
        distance_over_four,
        /// The same once the tail has moved on.
        later_distance,
        later_distance_over_one,
        later_distance_over_three,
        /// The same along the lattice, for a search that may leave it.
        lattice_distance,
        lattice_distance_over_two,
        /// For the lives of the body's moves off the lattice, and the longest of them.
        off_lattice,
        newest_off_lattice,
        perimeter,
        perimeter_squared,
        perimeter_soon,
        islands,
        islands_squared,
        islands_soon,
        /// For the 3×3 squares that the body is in, and the 5×5 ones.
        close,
        close_squared,
        near,
        near_squared,
        dead_ends,
        dead_ends_squared,
        /// For the moment of inertia of the empty floor.
        spread,
        /// For the time that the body touches the border.
        border,
    }
}

/// A weight's values at evenly spaced lengths of the snake. With none, the weight is 0.
#[derive(Clone, Default, Deserialize)]
struct Curve(Vec<f32>);

impl Curve {
    /// The value at `share` of the way from the first to the last.
    fn at(&self, share: f32) -> f32 {
        let Some(last) = self.0.len().checked_sub(1) else { return 0.0 };
        let position = share * last as f32;
        let index = position as usize;
        lerp(self.0[index], self.0[last.min(index + 1)], position.fract())
    }
}

/// The weights of one kind of search, on one size of floor.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Curves {
    moves: MoveWeights<Curve>,
    beam: BeamWeights<Curve>,
    end: EndWeights<Curve>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fit {
    floor: i32,
    lattice: Curves,
    all: Curves,
}

#[derive(Deserialize)]
struct Fits {
    /// In order of floor.
    fit: Vec<Fit>,
}

static FITS: LazyLock<Vec<Fit>> = LazyLock::new(|| {
    let fits: Fits =
        toml_edit::de::from_str(include_str!("weights.toml")).expect("the weights are valid");
    fits.fit
});

/// Where a search lies between two fits, and along their curves.
struct Mix {
    size_share: f32,
    length_share: f32,
}

impl Mix {
    fn value(&self, curves: [&Curve; 2]) -> f32 {
        let [smaller, larger] = curves.map(|curve| curve.at(self.length_share));
        lerp(smaller, larger, self.size_share)
    }
}

/// The weights of one search.
pub struct Weights {
    pub moves: MoveWeights,
    pub beam: BeamWeights,
    pub end: EndWeights,
}

impl Weights {
    pub fn new(occupancy: &Occupancy, edge_set: EdgeSet) -> Self {
        let floor = occupancy.floor();
        let larger = FITS.partition_point(|fit| fit.floor < floor).clamp(1, FITS.len() - 1);
        let fits = [&FITS[larger - 1], &FITS[larger]];
        let side = |floor: i32| (floor as f32).sqrt();
        let [low, high] = fits.map(|fit| side(fit.floor));
        let (curves, longest) = match edge_set {
            EdgeSet::Lattice => (fits.map(|fit| &fit.lattice), floor),
            EdgeSet::All => (fits.map(|fit| &fit.all), occupancy.longest_short()),
        };
        let mix = Mix {
            size_share: ((side(floor) - low) / (high - low)).clamp(0.0, 1.0),
            length_share: (occupancy.length() as f32 / longest as f32).min(1.0),
        };
        Self {
            moves: MoveWeights::blend(curves.map(|it| &it.moves), &mix),
            beam: BeamWeights::blend(curves.map(|it| &it.beam), &mix),
            end: EndWeights::blend(curves.map(|it| &it.end), &mix),
        }
    }
}

fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_is_interpolated_from_end_to_end() {
        let curve = Curve(vec![1.0, 3.0, -1.0]);
        assert_eq!([0.0, 0.25, 0.5, 0.75, 1.0].map(|at| curve.at(at)), [1.0, 2.0, 3.0, 1.0, -1.0]);
        assert_eq!(Curve(vec![2.0]).at(0.7), 2.0);
        assert_eq!(Curve::default().at(0.7), 0.0);
    }

    #[test]
    fn the_fits_are_in_order_of_floor() {
        assert!(FITS.len() >= 2 && FITS.is_sorted_by(|first, next| first.floor < next.floor));
    }
}
