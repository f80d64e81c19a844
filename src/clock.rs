//! Times and dates as a player reads them.

use std::time::Duration;

use jiff::civil::Date;

/// The date where the player is.
pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

/// Seconds as `4:05`.
pub fn minutes(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A time as `0:42.25`.
pub fn stopwatch(time: Duration) -> String {
    format!("{}.{:02}", minutes(time.as_secs()), time.subsec_millis() / 10)
}
