//! Limits how often a snake searches, so that steps stay quick on the largest boards.

/// How many cells the searches of all snakes may visit in a step, on average.
const WORK_PER_STEP: i64 = 12_000;
/// For how many steps unused work is saved up.
const SAVED_STEPS: i64 = 128;

/// A token bucket. It counts work, and not time, so that play is the same on every machine.
#[derive(Clone)]
pub struct WorkBudget {
    balance: i64,
}

impl WorkBudget {
    pub fn new() -> Self {
        Self { balance: 0 }
    }

    /// Adds one step's work, which is shared among `snakes`.
    pub fn refill(&mut self, snakes: usize) {
        let share = WORK_PER_STEP / snakes.max(1) as i64;
        self.balance = (self.balance + share).min(SAVED_STEPS * share);
    }

    pub fn spend(&mut self, work: usize) {
        self.balance -= work as i64;
    }

    pub fn has_work_left(&self) -> bool {
        self.balance > 0
    }
}
