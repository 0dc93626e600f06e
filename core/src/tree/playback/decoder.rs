//! The threads that decode the frames of animations. A decoder cannot move between threads, so no pool can run it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::{Rc, Weak};
use std::sync::mpsc::{Receiver, Sender, channel};

use rustc_hash::FxHashMap;

use crate::AnimatedImage;
use crate::image::TimedFrame;
use crate::tree::Loading;

/// Up to this many animations have a thread each, so that one with slow frames holds up few others.
const MOST_THREADS: usize = 8;

enum Request {
    /// A test waits for the token to be dropped, and so never finds a frame late.
    Next(AnimatedImage, Sender<TimedFrame>, Loading),
    Forget(u64),
}

/// Each sleeps between requests, and ends after its last decoder.
#[derive(Default)]
pub(super) struct Threads(Vec<Weak<Sender<Request>>>);

/// Decodes the later frames of an animation, one for each request.
pub(super) struct Decoder {
    thread: Rc<Sender<Request>>,
    animation: AnimatedImage,
}

impl Threads {
    pub(super) fn decoder(&mut self, animation: AnimatedImage) -> Option<Decoder> {
        self.0.retain(|thread| thread.strong_count() > 0);
        let new = (self.0.len() < MOST_THREADS).then(start_thread).flatten();
        self.0.extend(new.as_ref().map(Rc::downgrade));
        let thread = new.or_else(|| self.0.iter().min_by_key(|thread| thread.strong_count())?.upgrade())?;
        Some(Decoder { thread, animation })
    }
}

fn start_thread() -> Option<Rc<Sender<Request>>> {
    let (requests, queue) = channel();
    std::thread::Builder::new().name("image player".into()).spawn(move || serve(queue)).ok()?;
    Some(requests.into())
}

fn serve(queue: Receiver<Request>) {
    let mut open = FxHashMap::default();
    for request in queue {
        match request {
            Request::Next(animation, reply, loading) => {
                let id = animation.first_frame().id();
                let frames = open.entry(id).or_insert_with(|| animation.later_frames());
                // A decoder that panics at damage ends only its own animation.
                if let Ok(Some(frame)) = catch_unwind(AssertUnwindSafe(|| frames.next())) {
                    _ = reply.send(frame);
                }
                drop((reply, loading));
            }
            Request::Forget(id) => _ = open.remove(&id),
        }
    }
}

impl Decoder {
    /// Where the next frame will come. After the last, it is closed instead.
    pub(super) fn request(&self, loading: Loading) -> Receiver<TimedFrame> {
        let (reply, frame) = channel();
        _ = self.thread.send(Request::Next(self.animation.clone(), reply, loading));
        frame
    }
}

impl Drop for Decoder {
    fn drop(&mut self) {
        _ = self.thread.send(Request::Forget(self.animation.first_frame().id()));
    }
}
