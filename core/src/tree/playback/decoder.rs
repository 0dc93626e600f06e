//! Decodes the frames of animations. A decoder cannot move between threads, so each stays with a pool of one thread.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::{Rc, Weak};
use std::sync::mpsc::{Receiver, channel};

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use rustc_hash::FxHashMap;

use crate::AnimatedImage;
use crate::image::TimedFrame;
use crate::tree::Loading;

/// Up to this many animations have a thread each, so that one with slow frames holds up few others.
const MOST_THREADS: usize = 8;

thread_local! {
    /// The frames to come of this thread's animations, by the id of their first.
    static OPEN: RefCell<FxHashMap<u64, Box<dyn Iterator<Item = TimedFrame>>>> = RefCell::default();
}

/// Each sleeps between requests, and ends after its last decoder.
#[derive(Default)]
pub(super) struct Threads(Vec<Weak<ThreadPool>>);

/// Decodes the later frames of an animation, one for each request.
pub(super) struct Decoder {
    thread: Rc<ThreadPool>,
    animation: AnimatedImage,
}

impl Threads {
    pub(super) fn decoder(&mut self, animation: AnimatedImage) -> Option<Decoder> {
        self.0.retain(|thread| thread.strong_count() > 0);
        let start =
            || ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "image player".into()).build().ok();
        let new = (self.0.len() < MOST_THREADS).then(start).flatten().map(Rc::new);
        self.0.extend(new.as_ref().map(Rc::downgrade));
        let thread = new.or_else(|| self.0.iter().min_by_key(|thread| thread.strong_count())?.upgrade())?;
        Some(Decoder { thread, animation })
    }
}

impl Decoder {
    /// Where the next frame will come. After the last, it is closed instead.
    pub(super) fn request(&self, loading: Loading) -> Receiver<TimedFrame> {
        let ((reply, frame), animation) = (channel(), self.animation.clone());
        self.thread.spawn(move || {
            let next = || {
                let id = animation.first_frame().id();
                OPEN.with_borrow_mut(|open| {
                    open.entry(id).or_insert_with(|| Box::new(animation.later_frames())).next()
                })
            };
            // A decoder that panics at damage ends only its own animation.
            if let Ok(Some(frame)) = catch_unwind(AssertUnwindSafe(next)) {
                _ = reply.send(frame);
            }
            // A test waits for `loading` to be dropped, and so never finds a frame late.
            drop((reply, loading));
        });
        frame
    }
}

impl Drop for Decoder {
    fn drop(&mut self) {
        let id = self.animation.first_frame().id();
        self.thread.spawn(move || _ = OPEN.with_borrow_mut(|open| open.remove(&id)));
    }
}
