//! Buffers that widgets borrow while they are being described, so that declaring one allocates nothing.

use std::cell::RefCell;
use std::fmt::{self, Display, Write};
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// The free buffers of one thread.
///
/// The oldest free buffer is always lent first. A view that runs again therefore gets the same buffer
/// for the same job, already grown to the size that the job needs.
pub(crate) struct Pool<T> {
    /// Sorted with the oldest last.
    free: Vec<Box<Aged<T>>>,
    made: u32,
}

struct Aged<T> {
    age: u32,
    value: T,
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

/// A borrowed buffer, which goes back to its pool when dropped. It is one pointer, so a widget that holds some
/// is cheap to move through a chain of calls.
pub(crate) struct Pooled<T: Reusable>(Option<Box<Aged<T>>>);

const HELD: &str = "a buffer is held until it is dropped";

impl<T> Pool<T> {
    #[cold]
    fn make(&mut self, value: fn() -> T) -> Box<Aged<T>> {
        self.made = self.made.saturating_add(1);
        Box::new(Aged { age: self.made, value: value() })
    }

    #[inline]
    fn keep(&mut self, buffer: Box<Aged<T>>) {
        // Buffers mostly come back in the reverse of the order that they were lent in.
        if self.free.len() < MOST_KEPT && self.free.last().is_none_or(|last| last.age > buffer.age) {
            self.free.push(buffer);
        } else {
            self.keep_out_of_turn(buffer);
        }
    }

    #[inline(never)]
    fn keep_out_of_turn(&mut self, buffer: Box<Aged<T>>) {
        if self.free.len() < MOST_KEPT {
            let younger = self.free.iter().rposition(|free| free.age > buffer.age);
            self.free.insert(younger.map_or(0, |younger| younger + 1), buffer);
        }
    }
}

impl<T: Reusable> Pooled<T> {
    #[inline]
    pub(crate) fn take() -> Self {
        Self(Some(T::pool().with_borrow_mut(|pool| pool.free.pop().unwrap_or_else(|| pool.make(T::default)))))
    }
}

impl<T: Reusable> Deref for Pooled<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0.as_ref().expect(HELD).value
    }
}

impl<T: Reusable> DerefMut for Pooled<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0.as_mut().expect(HELD).value
    }
}

impl<T: Reusable> Drop for Pooled<T> {
    #[inline]
    fn drop(&mut self) {
        if let Some(buffer) = self.0.take() {
            give_back(buffer);
        }
    }
}

fn give_back<T: Reusable>(mut buffer: Box<Aged<T>>) {
    buffer.value.reset();
    // While the thread is ending the pool may be gone, and the buffer is simply freed.
    let _ = T::pool().try_with(|pool| pool.borrow_mut().keep(buffer));
}

impl Reusable for String {
    #[inline]
    fn pool() -> &'static LocalKey<RefCell<Pool<Self>>> {
        thread_local!(static POOL: RefCell<Pool<String>> = const { Pool::new() });
        &POOL
    }

    #[inline]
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
        Self::format(format_args!("{text}"))
    }

    fn format(text: fmt::Arguments) -> Self {
        let mut buffer = Pooled::<String>::take();
        // A `Display` that fails half way leaves what it wrote.
        let _ = buffer.write_fmt(text);
        Self(buffer)
    }
}

impl Deref for TextBuffer {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl Display for TextBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}
