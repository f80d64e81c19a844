//! `coil generate`.

use super::Failure;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Options {}

pub(super) fn run(_: Options) -> Result<(), Failure> {
    Err(Failure::error("`coil generate` is not built yet"))
}
