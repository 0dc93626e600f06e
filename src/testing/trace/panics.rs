//! Hears of each panic, since a `Drop` is told neither its message nor its place.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::sync::Once;

#[derive(Clone, Default)]
pub(in crate::testing) struct Panic {
    /// How many there have been on this thread.
    pub(in crate::testing) number: usize,
    pub(in crate::testing) message: String,
    /// The file, the line and the column.
    pub(in crate::testing) site: Option<(String, u32, u32)>,
}

thread_local! {
    static LAST: RefCell<Panic> = RefCell::default();
    static SEQUEL: Cell<Option<fn()>> = const { Cell::new(None) };
    static IS_MUTED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `sequel` after this thread's panics have been printed.
pub(super) fn follow_with(sequel: fn()) {
    SEQUEL.set(Some(sequel));
}

/// Puts a hook ahead of the one that is there, which still runs.
pub(in crate::testing) fn listen() {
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
            if !IS_MUTED.get() {
                earlier(info);
                SEQUEL.get().inspect(|sequel| sequel());
            }
        }));
    });
}

/// This thread's last panic. It is blank if the test has replaced the hook.
pub(in crate::testing) fn last() -> Panic {
    LAST.try_with(|last| last.borrow().clone()).unwrap_or_default()
}

/// The panic that has just been caught. The hook misses one that is resumed, as a task's is, and that has no site.
pub(in crate::testing) fn caught(payload: &dyn Any) -> Panic {
    let fixed = || payload.downcast_ref::<&str>().copied();
    let message = payload.downcast_ref::<String>().map(String::as_str).or_else(fixed).unwrap_or_default();
    let heard = last();
    if heard.number == 0 || heard.message != message {
        restore(Panic { number: heard.number + 1, message: message.to_owned(), site: None });
    }
    last()
}

/// Makes this the last one.
pub(in crate::testing) fn restore(panic: Panic) {
    _ = LAST.try_with(|last| last.replace(panic));
}

/// Sets whether this thread's panics are kept from the earlier hook, which prints them. Returns what it was.
pub(in crate::testing) fn mute(is_muted: bool) -> bool {
    IS_MUTED.replace(is_muted)
}
