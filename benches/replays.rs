//! Benchmarks of replays.

fn main() {
    divan::main();
}
