//! Plays animated pictures on the tree's clock. A frame repaints the boxes that show it, and runs no view.

mod decoder;

use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Content, Dirty, NodeId, Tree};
use crate::image::TimedFrame;
use crate::{AnimatedImage, Image};
use decoder::{Decoder, Threads};

/// How soon to look again for a frame that is late.
const RETRY: Duration = Duration::from_millis(8);

#[derive(Default)]
pub(crate) struct Playbacks {
    /// By the id of the first frame. Boxes that show one animation are in step.
    all: FxHashMap<u64, Playback>,
    threads: Threads,
    is_suspended: bool,
}

struct Playback {
    animation: AnimatedImage,
    frame: TimedFrame,
    /// The boxes that show it and some that no longer do, each with its count of runs when it last did.
    boxes: FxHashMap<NodeId, u32>,
    /// Whether one of them is on screen, if that is known.
    is_seen: Option<bool>,
    /// When the frame is over. It is `None` while nobody sees it, and at the end.
    due: Option<Duration>,
    /// With the next frame.
    decoder: Option<(Decoder, Receiver<TimedFrame>)>,
    has_ended: bool,
}

impl Playbacks {
    /// The frame for a box to show now.
    pub(crate) fn join(&mut self, id: NodeId, runs: u32, animation: &AnimatedImage) -> Image {
        let playback = self.all.entry(animation.first_frame().id()).or_insert_with(|| Playback {
            animation: animation.clone(),
            frame: animation.start(),
            boxes: FxHashMap::default(),
            is_seen: None,
            due: None,
            decoder: None,
            has_ended: false,
        });
        if playback.boxes.insert(id, runs).is_none() {
            playback.is_seen = None;
        }
        playback.frame.0.clone()
    }

    pub(super) fn next_deadline(&self) -> Option<Duration> {
        self.all.values().filter_map(|playback| playback.due).min().filter(|_| !self.is_suspended)
    }
}

impl Tree {
    /// Holds animated pictures still, and lets them ask for no frame, while the host cannot show the window.
    pub fn suspend_playback(&mut self, is_suspended: bool) {
        self.playbacks.is_suspended = is_suspended;
    }

    /// Starts the animations that show, pauses the others, and drops those that no box has.
    pub(super) fn review_playbacks(&mut self, has_moved: bool, shows: impl Fn(&Self, NodeId) -> bool) {
        let mut all = std::mem::take(&mut self.playbacks.all);
        all.retain(|_, playback| {
            let count = playback.boxes.len();
            playback.boxes.retain(|&id, runs| self.nodes.get(id).is_some_and(|node| node.runs == *runs));
            playback.is_seen.take_if(|_| has_moved || playback.boxes.len() != count);
            let plays = !(playback.has_ended || self.window.reduced_motion || self.window.settings.hidden)
                && *playback.is_seen.get_or_insert_with(|| playback.boxes.keys().any(|&id| shows(self, id)));
            playback.due = plays.then(|| playback.due.unwrap_or(self.clock.now + playback.frame.1));
            if plays && playback.decoder.is_none() {
                playback.decoder =
                    self.playbacks.threads.decoder(playback.animation.clone()).map(|decoder| {
                        let next = decoder.request(self.loading());
                        (decoder, next)
                    });
            }
            !playback.boxes.is_empty()
        });
        self.playbacks.all = all;
    }

    pub(super) fn step_playbacks(&mut self) {
        if self.playbacks.is_suspended {
            return;
        }
        let (mut all, now) = (std::mem::take(&mut self.playbacks.all), self.clock.now);
        for playback in all.values_mut() {
            let Some(due) = playback.due.filter(|due| *due <= now) else { continue };
            match playback.decoder.as_mut().map(|(decoder, next)| (next.try_recv(), decoder, next)) {
                Some((Ok((image, delay)), decoder, next)) => {
                    *next = decoder.request(self.loading());
                    playback.boxes.keys().for_each(|&id| self.swap_frame(id, &playback.frame.0, &image));
                    // After a stall it goes on from here, rather than hurry to catch up.
                    playback.due = Some(if due + delay > now { due + delay } else { now + delay });
                    playback.frame = (image, delay);
                }
                Some((Err(TryRecvError::Empty), ..)) => playback.due = Some(now + RETRY),
                _ => (playback.due, playback.decoder, playback.has_ended) = (None, None, true),
            }
        }
        self.playbacks.all = all;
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
