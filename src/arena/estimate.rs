//! Means and shares, with their 95% confidence intervals.

/// The normal distribution has 95% of its weight within this many deviations.
const Z: f64 = 1.959_964;

/// A measured value, and the interval that holds the true one with 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// `None` if there are too few games to tell.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// The share of `games` that `count` is. Wilson's interval holds at none and at all, too.
    pub(super) fn share(count: u64, games: u64) -> Self {
        let (n, value) = (games as f64, count as f64 / games.max(1) as f64);
        let interval = (games > 0).then(|| {
            let centre = (value + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
            let margin = Z * (n * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (n + Z * Z);
            [(centre - margin).clamp(0.0, value), (centre + margin).clamp(value, 1.0)]
        });
        Self { value, interval }
    }
}

/// Whole-number sums, so that the order in which games finish cannot change a result.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums {
    values: u128,
    squares: u128,
}

impl Sums {
    pub fn of(value: u64) -> Self {
        Self { values: value.into(), squares: u128::from(value).pow(2) }
    }

    pub fn add(&mut self, other: Self) {
        self.values += other.values;
        self.squares += other.squares;
    }

    pub fn mean(self, games: u64) -> Estimate {
        let value = self.values as f64 / games.max(1) as f64;
        let interval = (games > 1).then(|| {
            let n = games as f64;
            let spread = (u128::from(games) * self.squares - self.values.pow(2)) as f64;
            let margin = student(games - 1) * (spread / (n * n * (n - 1.0))).sqrt();
            [value - margin, value + margin]
        });
        Estimate { value, interval }
    }
}

/// What takes the place of `Z` when the deviation comes from the sample itself. Past the first
/// three, a series is within 1% of the true value.
fn student(degrees: u64) -> f64 {
    match degrees {
        1 => 12.706,
        2 => 4.303,
        3 => 3.182,
        _ => {
            let n = degrees as f64;
            Z + (2.372 + (2.823 + 2.556 / n) / n) / n
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(estimate: Estimate, expected: [f64; 2]) {
        let [low, high] = estimate.interval.unwrap();
        assert!((low - expected[0]).abs() + (high - expected[1]).abs() < 0.004, "{estimate:?}");
    }

    #[test]
    fn shares_have_wilson_intervals() {
        assert_near(Estimate::share(50, 100), [0.4038, 0.5962]);
        assert_near(Estimate::share(0, 10), [0.0, 0.2775]);
        assert_near(Estimate::share(10, 10), [0.7225, 1.0]);
    }

    #[test]
    fn means_have_student_intervals() {
        let mut sums = Sums::default();
        (1..=10).for_each(|value| sums.add(Sums::of(value)));
        assert_near(sums.mean(10), [3.334, 7.666]);
        assert_eq!(Sums::of(7).mean(1), Estimate { value: 7.0, interval: None });
    }
}
