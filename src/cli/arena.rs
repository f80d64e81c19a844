//! `coil arena`.

use super::Failure;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Options {}

pub(super) fn run(_: Options) -> Result<(), Failure> {
    Err(Failure::error("`coil arena` is not built yet"))
}
