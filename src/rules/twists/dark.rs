//! `dark`: only the ground near heads and apples is lit. It changes what is drawn, and no rule.

use super::{Hooks, Twist};

pub struct Dark;

impl Hooks for Dark {
    fn name(&self) -> &'static str {
        "dark"
    }

    fn describe(&self, _: Twist) -> String {
        "Only your head and apples give light".into()
    }
}
