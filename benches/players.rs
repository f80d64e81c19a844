//! Benchmarks of players.

fn main() {
    divan::main();
}
