//! Which foods to take, and in what order, given when the opponents would take them.

/// How many of the nearest foods are weighed.
pub(super) const COURSES: usize = 6;

/// A time that never comes.
pub(super) const NEVER: u32 = u32::MAX / 4;

/// A few foods, and the race for each.
pub(super) struct Menu {
    /// The steps from each food to each other.
    between: Vec<Vec<u32>>,
    /// The last step at which each food can be had.
    pub deadlines: Vec<u32>,
    /// The usual number of steps between meals. Plans fade over a few of those, as new food grows.
    spacing: f32,
}

impl Menu {
    pub fn new(between: Vec<Vec<u32>>, spacing: f32) -> Self {
        Self { deadlines: vec![NEVER; between.len()], between, spacing }
    }

    /// Expects an opponent to go to its nearest food each time. It is `steps` from each, and
    /// `deadline` turns the steps that it needs into the last moment to beat it.
    pub fn expect(&mut self, steps: &[u32], deadline: impl Fn(u32) -> u32) {
        let mut left: Vec<usize> = (0..steps.len()).filter(|&food| steps[food] < NEVER).collect();
        let (mut from, mut time) = (steps, 0);
        while let Some(place) = (0..left.len()).min_by_key(|&place| from[left[place]]) {
            let food = left.swap_remove(place);
            time += from[food];
            from = &self.between[food];
            // It comes sooner if a food before this one is taken from it.
            let likely = steps[food] + time.saturating_sub(steps[food]) / 2;
            self.deadlines[food] = self.deadlines[food].min(deadline(likely));
        }
    }

    /// The worth of the best run of meals that begins with `food` at step `time`. `None` if that
    /// is too late.
    pub fn worth(&self, food: usize, time: u32) -> Option<f32> {
        self.worth_after(0, food, time)
    }

    fn worth_after(&self, eaten: u32, food: usize, time: u32) -> Option<f32> {
        if eaten & (1 << food) != 0 || time > self.deadlines[food] {
            return None;
        }
        let eaten = eaten | (1 << food);
        let onward = self.between[food].iter().enumerate();
        let rest = onward.filter_map(|(next, steps)| self.worth_after(eaten, next, time + steps));
        // A food that an opponent was about to have counts again, as a loss to them.
        let meal = self.weight(time) + self.weight(self.deadlines[food]);
        Some(meal + rest.fold(0.0, f32::max))
    }

    fn weight(&self, time: u32) -> f32 {
        let fade = 1.0 + time as f32 / (2.0 * self.spacing);
        1.0 / (fade * fade)
    }
}
