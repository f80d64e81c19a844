//! Benchmarks of maps.

fn main() {
    divan::main();
}
