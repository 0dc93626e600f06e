use std::cell::Cell;
use std::fmt::Arguments;
use std::panic::Location;

use rustc_hash::FxHashSet;

/// Where in the user's source something was declared.
pub(crate) type Site = &'static Location<'static>;

/// A mistake in a view that tilepane works around.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Problem {
    DuplicateKey,
    BadNumber,
    BadEffect,
    NeverSettles,
    Refused,
}

thread_local! {
    static IS_MUTED: Cell<bool> = const { Cell::new(false) };
}

/// Sets whether [`warn`] is silent on this thread, and returns what it was. A tree still keeps its warnings.
pub fn mute_warnings(is_muted: bool) -> bool {
    IS_MUTED.replace(is_muted)
}

/// Logs a warning, or prints it if no logger is installed.
pub fn warn(message: Arguments) {
    if IS_MUTED.get() {
        return;
    }
    // Most small programs install no logger, and their authors need these the most.
    if log::max_level() == log::LevelFilter::Off {
        eprintln!("tilepane: {message}");
    }
    log::warn!("{message}");
}

/// Reports each problem once for each call site, however many frames repeat it.
#[derive(Default)]
pub(crate) struct Diagnostics {
    seen: FxHashSet<(Problem, Site)>,
    pub(crate) messages: Vec<String>,
}

impl Diagnostics {
    pub(crate) fn report(&mut self, problem: Problem, site: Site, message: Arguments) {
        if !self.seen.insert((problem, site)) {
            return;
        }
        let message = format!("{site}: {message}");
        warn(format_args!("{message}"));
        self.messages.push(message);
    }
}
