//! A snake's length against steps, in a bounded number of samples.

/// A chart shows no more detail than this, however long the race.
const MOST_SAMPLES: usize = 256;

/// A snake's length after that many steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub step: u64,
    pub length: usize,
}

/// Evenly spaced samples. When there are too many, every other one goes and the spacing doubles.
#[derive(Clone, Debug)]
pub struct LengthCurve {
    /// The length at each multiple of `spacing`.
    lengths: Vec<usize>,
    spacing: u64,
    latest: Sample,
}

impl LengthCurve {
    pub(super) fn new(length: usize) -> Self {
        Self { lengths: vec![length], spacing: 1, latest: Sample { step: 0, length } }
    }

    /// Notes the length after one more step.
    pub(super) fn push(&mut self, length: usize) {
        self.latest = Sample { step: self.latest.step + 1, length };
        if self.latest.step.is_multiple_of(self.spacing) {
            self.lengths.push(length);
        }
        if self.lengths.len() > MOST_SAMPLES {
            self.lengths = self.lengths.iter().copied().step_by(2).collect();
            self.spacing *= 2;
        }
    }

    /// In order, from step 0 to the latest step.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        let steps = (0..).map(|index| index * self.spacing);
        let spaced = steps.zip(&self.lengths).map(|(step, &length)| Sample { step, length });
        spaced.filter(|sample| sample.step < self.latest.step).chain([self.latest])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn millions_of_steps_leave_few_samples_that_are_true_and_span_them_all() {
        let length_at = |step: u64| 1 + step.isqrt() as usize;
        let mut curve = LengthCurve::new(1);
        for step in 1..=3_000_001 {
            curve.push(length_at(step));
            if step < 1100 || step == 3_000_001 {
                let samples: Vec<_> = curve.samples().collect();
                assert!(samples.len() <= MOST_SAMPLES + 1);
                assert!(samples.len() > (MOST_SAMPLES / 2).min(step as usize));
                assert_eq!((samples[0].step, samples[samples.len() - 1].step), (0, step));
                assert!(samples.is_sorted_by(|earlier, later| earlier.step < later.step));
                assert!(samples.iter().all(|it| it.length == length_at(it.step)));
            }
        }
    }
}
