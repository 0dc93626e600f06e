//! Plays animated pictures on the tree's clock. A frame repaints the boxes that show it, and runs no view.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Content, Dirty, Loading, NodeId, Tree};
use crate::image::TimedFrame;
use crate::{AnimatedImage, Image};

/// How soon to look again for a frame that is late.
const RETRY: Duration = Duration::from_millis(8);

/// By the id of the first frame. Boxes that show one animation are in step.
#[derive(Default)]
pub(crate) struct Playbacks(FxHashMap<u64, Playback>);

struct Playback {
    animation: AnimatedImage,
    frame: TimedFrame,
    /// The boxes that show it and some that no longer do, each with its count of runs when it last did.
    boxes: FxHashMap<NodeId, u32>,
    /// When the frame is over. It is `None` while nobody sees it, and at the end.
    due: Option<Duration>,
    decoder: Option<Decoder>,
    has_ended: bool,
}

/// A thread that decodes one frame for each request, and sleeps in between. The decoders cannot move between
/// threads, so no pool can run them.
struct Decoder {
    requests: Sender<Loading>,
    frames: Receiver<Option<TimedFrame>>,
}

impl Decoder {
    fn start(animation: AnimatedImage, first_request: Loading) -> Option<Self> {
        let ((requests, queue), (sender, frames)) = (channel(), channel());
        let decode = move || {
            let mut later = animation.later_frames();
            // A test waits for the request to be dropped, and so never finds a frame late.
            std::iter::once(first_request).chain(queue).for_each(|_request| _ = sender.send(later.next()));
        };
        std::thread::Builder::new().name("image player".into()).spawn(decode).ok()?;
        Some(Self { requests, frames })
    }
}

impl Playbacks {
    /// The frame for a box to show now.
    pub(crate) fn join(&mut self, id: NodeId, runs: u32, animation: &AnimatedImage) -> Image {
        let playback = self.0.entry(animation.first_frame().id()).or_insert_with(|| Playback {
            animation: animation.clone(),
            frame: animation.start(),
            boxes: FxHashMap::default(),
            due: None,
            decoder: None,
            has_ended: false,
        });
        playback.boxes.insert(id, runs);
        playback.frame.0.clone()
    }

    pub(super) fn next_deadline(&self) -> Option<Duration> {
        self.0.values().filter_map(|playback| playback.due).min()
    }
}

impl Tree {
    /// Starts the animations that show, pauses the others, and drops those that no box has.
    pub(super) fn review_playbacks(&mut self, shows: impl Fn(&Self, NodeId) -> bool) {
        let mut playbacks = std::mem::take(&mut self.playbacks);
        playbacks.0.retain(|_, playback| {
            playback.boxes.retain(|&id, runs| self.nodes.get(id).is_some_and(|node| node.runs == *runs));
            let plays = !(playback.has_ended || self.window.reduced_motion || self.window.settings.hidden)
                && playback.boxes.keys().any(|&id| shows(self, id));
            playback.due = plays.then(|| playback.due.unwrap_or(self.clock.now + playback.frame.1));
            if plays && playback.decoder.is_none() {
                playback.decoder = Decoder::start(playback.animation.clone(), self.clock.loads.begin());
            }
            !playback.boxes.is_empty()
        });
        self.playbacks = playbacks;
    }

    pub(super) fn step_playbacks(&mut self) {
        let (mut playbacks, now) = (std::mem::take(&mut self.playbacks), self.clock.now);
        for playback in playbacks.0.values_mut() {
            let Some(due) = playback.due.filter(|due| *due <= now) else { continue };
            match playback.decoder.as_ref().map(|decoder| (decoder, decoder.frames.try_recv())) {
                Some((decoder, Ok(Some((image, delay))))) => {
                    _ = decoder.requests.send(self.clock.loads.begin());
                    playback.boxes.keys().for_each(|&id| self.swap_frame(id, &playback.frame.0, &image));
                    // After a stall it goes on from here, rather than hurry to catch up.
                    playback.due = Some(if due + delay > now { due + delay } else { now + delay });
                    playback.frame = (image, delay);
                }
                Some((_, Err(TryRecvError::Empty))) => playback.due = Some(now + RETRY),
                _ => (playback.due, playback.decoder, playback.has_ended) = (None, None, true),
            }
        }
        self.playbacks = playbacks;
    }

    fn swap_frame(&mut self, id: NodeId, old: &Image, new: &Image) {
        if let Some(Content::Image(image, _)) = self.nodes.get_mut(id).map(|node| &mut node.content)
            && image == old
        {
            *image = new.clone();
            self.mark(id, Dirty::PAINT);
        }
    }
}
