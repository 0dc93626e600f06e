//! Room for layout's recursion. A level takes up to 10 KiB of stack, or 30 without optimisation, so the deepest nesting
//! would not fit a thread's own.

/// How much of the thread's own stack a layout uses.
const OWN_BYTES: usize = 256 << 10;

/// The address below which the stack in use counts as full.
#[derive(Clone, Copy)]
pub(super) struct StackLimit(usize);

fn here() -> usize {
    let local = 0_u8;
    (&raw const local).addr()
}

impl StackLimit {
    pub(super) fn of_thread() -> Self {
        Self(here().saturating_sub(OWN_BYTES))
    }

    /// Runs `work`, on another stack if this one is full, and gives it the limit that holds there.
    #[inline]
    pub(super) fn with_room<R>(self, work: impl FnOnce(Self) -> R) -> R {
        if here() > self.0 { work(self) } else { on_spare_stack(work) }
    }
}

#[cold]
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", unix)))]
fn on_spare_stack<R>(work: impl FnOnce(StackLimit) -> R) -> R {
    use std::cell::RefCell;

    use corosensei::stack::DefaultStack;

    const BYTES: usize = 2 << 20;
    /// For the last level, and for shaping its text.
    const MARGIN: usize = 512 << 10;
    // Every box at the limit comes here, so making a stack each time would be slow.
    thread_local!(static SPARE: RefCell<Vec<DefaultStack>> = const { RefCell::new(Vec::new()) });

    let Some(mut stack) = SPARE.with_borrow_mut(Vec::pop).or_else(|| DefaultStack::new(BYTES).ok()) else {
        return work(StackLimit(0));
    };
    let result = corosensei::on_stack(&mut stack, || work(StackLimit(here() - (BYTES - MARGIN))));
    SPARE.with_borrow_mut(|spare| spare.push(stack));
    result
}

#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", unix))))]
fn on_spare_stack<R>(work: impl FnOnce(StackLimit) -> R) -> R {
    work(StackLimit(0))
}
