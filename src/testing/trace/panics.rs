//! Hears of each panic, since a `Drop` is told neither its message nor its place.

use std::cell::RefCell;
use std::sync::Once;

#[derive(Clone, Default)]
pub(super) struct Panic {
    /// How many there have been on this thread.
    pub(super) number: usize,
    pub(super) message: String,
    /// The file, the line and the column.
    pub(super) site: Option<(String, u32, u32)>,
}

thread_local! {
    static LAST: RefCell<Panic> = RefCell::default();
}

/// Puts a hook ahead of the one that is there, which still runs.
pub(super) fn listen() {
    static ONCE: Once = Once::new();
    // A thread that unwinds may not change the hook.
    if std::thread::panicking() {
        return;
    }
    ONCE.call_once(|| {
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            restore(Panic {
                number: last().number + 1,
                message: info.payload_as_str().unwrap_or_default().to_owned(),
                site: info.location().map(|site| (site.file().to_owned(), site.line(), site.column())),
            });
            earlier(info);
        }));
    });
}

/// This thread's last panic. It is blank if the test has replaced the hook.
pub(super) fn last() -> Panic {
    LAST.try_with(|last| last.borrow().clone()).unwrap_or_default()
}

/// Makes this the last one.
pub(super) fn restore(panic: Panic) {
    _ = LAST.try_with(|last| last.replace(panic));
}
