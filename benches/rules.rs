//! Benchmarks of rules.

fn main() {
    divan::main();
}
