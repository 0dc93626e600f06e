//! Buffers that widgets borrow while they are being described, so that declaring one allocates nothing.

use std::cell::RefCell;
use std::fmt::{self, Display, Write};
use std::ops::Deref;
use std::thread::LocalKey;

/// The free buffers of one thread.
///
/// The oldest free buffer is always lent first. A view that runs again therefore gets the same buffer
/// for the same job, already grown to the size that the job needs.
pub(crate) struct Pool<T> {
    /// Sorted with the oldest last.
    free: Vec<(u32, T)>,
    made: u32,
}

/// A burst of widgets held at once, such as a collected list, leaves at most this many buffers behind.
const MOST_KEPT: usize = 4096;

impl<T> Pool<T> {
    pub(crate) const fn new() -> RefCell<Self> {
        RefCell::new(Self { free: Vec::new(), made: 0 })
    }
}

/// A type with a pool on each thread.
pub(crate) trait Reusable: Default + 'static {
    fn pool() -> &'static LocalKey<RefCell<Pool<Self>>>;
    fn reset(&mut self);
}

/// A borrowed buffer, which goes back to its pool when dropped.
pub(crate) struct Pooled<T: Reusable> {
    age: u32,
    pub(crate) value: T,
}

impl<T: Reusable> Pooled<T> {
    pub(crate) fn take() -> Self {
        let (age, value) = T::pool().with_borrow_mut(|pool| {
            pool.free.pop().unwrap_or_else(|| {
                pool.made = pool.made.saturating_add(1);
                (pool.made, T::default())
            })
        });
        Self { age, value }
    }
}

impl<T: Reusable> Drop for Pooled<T> {
    fn drop(&mut self) {
        let mut value = std::mem::take(&mut self.value);
        value.reset();
        // While the thread is ending the pool may be gone, and the buffer is simply freed.
        let _ = T::pool().try_with(|pool| {
            let free = &mut pool.borrow_mut().free;
            if free.len() < MOST_KEPT {
                let index = free.iter().rposition(|(age, _)| *age > self.age).map_or(0, |older| older + 1);
                free.insert(index, (self.age, value));
            }
        });
    }
}

impl Reusable for String {
    fn pool() -> &'static LocalKey<RefCell<Pool<Self>>> {
        thread_local!(static POOL: RefCell<Pool<String>> = const { Pool::new() });
        &POOL
    }

    fn reset(&mut self) {
        self.clear();
    }
}

/// A widget's copy of a text argument. It reuses memory, so a view that runs again allocates nothing.
///
/// ```
/// # use tilepane_core::TextBuffer;
/// assert_eq!(&*TextBuffer::new(format_args!("{} files", 3)), "3 files");
/// ```
pub struct TextBuffer(Pooled<String>);

impl TextBuffer {
    /// Formats `text` at once.
    pub fn new(text: impl Display) -> Self {
        let mut buffer = Pooled::<String>::take();
        // A `Display` that fails half way leaves what it wrote.
        let _ = write!(buffer.value, "{text}");
        Self(buffer)
    }
}

impl Deref for TextBuffer {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0.value
    }
}

impl Display for TextBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}
