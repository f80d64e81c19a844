//! `coil replay`.

use super::Failure;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Options {}

pub(super) fn run(_: Options) -> Result<(), Failure> {
    Err(Failure::error("`coil replay` is not built yet"))
}
