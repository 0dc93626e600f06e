//! Windows gives its main thread 1 MiB of stack, where the others give 8. The view has to stay on that thread, and
//! the deepest nesting that it may declare takes 2 MiB in a build without optimisation, besides its own frames.

/// Runs `work` on this thread, with room for that. Only what is used of it takes memory.
#[cfg(all(windows, any(target_arch = "x86_64", target_arch = "x86")))]
pub(super) fn with_room<R>(work: impl FnOnce() -> R) -> R {
    match corosensei::stack::DefaultStack::new(16 << 20) {
        Ok(stack) => corosensei::on_stack(stack, work),
        Err(error) => {
            log::warn!("the view has only the thread's own stack: {error}");
            work()
        }
    }
}

#[cfg(not(all(windows, any(target_arch = "x86_64", target_arch = "x86"))))]
pub(super) fn with_room<R>(work: impl FnOnce() -> R) -> R {
    work()
}
