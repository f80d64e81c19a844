//! How a command fails: a message on standard error, and an exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::rules::SetupError;
use crate::store::packs::PackError;

pub(super) enum Failure {
    /// A bad file, or something that could not be done. Status 1.
    Error(String),
    /// Options that make no sense. Status 2.
    Usage(String),
    /// Whoever was reading the output has stopped, as `head` does. Status 0.
    OutputClosed,
}

impl Failure {
    pub fn error(message: impl Display) -> Self {
        Self::Error(message.to_string())
    }

    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Error(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::OutputClosed => return ExitCode::SUCCESS,
        };
        // With standard error closed too, the status is all that is left to say.
        let _ = writeln!(io::stderr(), "error: {message}");
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::error(error),
        }
    }
}

impl From<PackError> for Failure {
    fn from(error: PackError) -> Self {
        match error {
            PackError::Unknown(_) | PackError::Date(_) => Self::usage(error),
            _ => Self::error(error),
        }
    }
}

impl From<SetupError> for Failure {
    fn from(error: SetupError) -> Self {
        Self::usage(error)
    }
}
