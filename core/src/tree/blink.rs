//! The blinking of a caret, which the compositor shows.

use std::time::Duration;

/// How long the caret is on, and then off.
const HALF_PERIOD: Duration = Duration::from_millis(500);
/// After this many changes the caret stays on, so that a window left alone goes to sleep.
const CHANGES: u32 = 20;

/// When a caret is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blink {
    pub(super) since: Duration,
}

impl Blink {
    fn changes_by(self, now: Duration) -> u32 {
        (now.saturating_sub(self.since).as_millis() / HALF_PERIOD.as_millis()).min(CHANGES.into()) as u32
    }

    /// Whether the caret shows at the time `now`.
    pub fn is_on(self, now: Duration) -> bool {
        self.changes_by(now).is_multiple_of(2)
    }

    /// When it next comes or goes, unless it has come to rest.
    pub fn next_change(self, now: Duration) -> Option<Duration> {
        let changes = self.changes_by(now);
        (changes < CHANGES).then(|| self.since + HALF_PERIOD * (changes + 1))
    }
}
