use std::io;
use std::process::ExitCode;

use super::usage_error::UsageError;
use crate::GpuError;
use crate::arcade::print_message;
use crate::arcade::storage::OutputError;

/// Of several statuses, the process exits with the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[must_use]
pub(super) enum ExitStatus {
    #[default]
    Success = 0,
    Failure = 1,
    UsageError = 2,
}

impl From<ExitStatus> for ExitCode {
    fn from(status: ExitStatus) -> Self {
        Self::from(status as u8)
    }
}

/// Prints each of `errors`, and returns the exit status that they imply.
pub(super) fn report_errors(errors: impl IntoIterator<Item = anyhow::Error>) -> ExitStatus {
    // A closed pipe only means that the reader of stdout needs no more output.
    let is_broken_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    let errors =
        errors.into_iter().filter(|error| !error.downcast_ref().is_some_and(is_broken_pipe));
    let statuses = errors.map(|error| {
        let message = format!("{error:#}");
        print_message(&message);
        #[cfg(windows)]
        crate::platform::windows_console::show_error_without_console("quadcade", &message);
        let is_conflict = matches!(error.downcast_ref(), Some(OutputError::Conflict { .. }));
        match error.downcast_ref() {
            Some(GpuError::InvalidSize { .. } | GpuError::NoSuchAdapter { .. }) => {
                ExitStatus::UsageError
            }
            _ if is_conflict || error.is::<UsageError>() => ExitStatus::UsageError,
            _ => ExitStatus::Failure,
        }
    });
    statuses.max().unwrap_or_default()
}
